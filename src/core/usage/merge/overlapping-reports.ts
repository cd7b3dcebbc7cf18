/** A report's totals may cover the same requests as another report, or as a log. */
import { countBefore, upsert } from '../../engine/collections.ts';
import { DAY, HOUR, type Time } from '../../engine/time.ts';
import type { Problem } from '../record.ts';
import { isSameSize, usageOfAll } from '../sums.ts';
import type { RecordTable } from '../table/record-table.ts';
import { mayHave, type Records, recordsIn, type StoredRecord, without } from '../table/stored-record.ts';
import type { Traits } from '../table/traits.ts';
import { modelKey } from '../terms.ts';

/** The rows of one report for one model and period. */
interface Block {
  rows: Records;
  first: StoredRecord;
  from: Time;
  to: Time;
}

/** The rows of one model, or of none, in order of time. */
interface Timeline {
  model: string | undefined;
  records: Records;
  times: Float64Array;
}

/** Above any context window, so a row with a prompt this large is a total. */
const LARGEST_PROMPT = 2_100_000;

/** A row that has a day and no time of day may be that day's total without saying so. */
const isDayRow = ({ timeIsApproximate, agent, isTotal }: Traits): boolean => !!timeIsApproximate && !agent && !isTotal;
const isStatedTotal = ({ totals }: StoredRecord): boolean =>
  !!totals?.grouping || (totals?.summary === 'sum' && totals.run === undefined);
const keyOf = ({ traits: { model } }: StoredRecord): string | undefined => model && modelKey(model);
const timeOf = ({ loggedAt = 0 }: StoredRecord): Time => loggedAt;

/** With no end, a period that starts at midnight is taken for a day, and any other for an hour. */
function periodOf(record: StoredRecord): [Time, Time] {
  const { loggedAt: at, endedAt, totals, traits } = record;
  if (at === undefined) return [-Infinity, Infinity];
  if (!totals?.grouping && !isDayRow(traits)) return [at, Math.max(endedAt ?? at, at + 1)];
  return [at, endedAt ?? at + (at % DAY === 0 ? DAY : HOUR)];
}

/** Rows with different values in a column that both have, such as two projects, are different traffic. */
function sharesTrafficWith({ rows, first }: Block): (other: StoredRecord) => boolean {
  const valuesIn = ({ totals }: StoredRecord, columns: string[]): string =>
    columns.map((name) => totals?.grouping?.[name]).join();
  // An empty cell leaves a column out of its row, so only the columns of every row can tell traffic apart.
  const own = Object.keys(first.totals?.grouping ?? {}).filter((name) =>
    rows.every(({ totals }) => totals?.grouping?.[name] !== undefined),
  );
  const indexes = new Map<string, Set<string>>();
  return (other) => {
    const common = own.filter((name) => other.totals?.grouping?.[name] !== undefined);
    const index = upsert(indexes, common.join(), () => new Set(rows.map((row) => valuesIn(row, common))));
    return index.has(valuesIn(other, common));
  };
}

/** One file may hold days and their hours, or a report and a log. Otherwise its rows are distinct. */
function isOtherSource(other: StoredRecord, { first, from, to }: Block): boolean {
  if (other.traits.file !== first.traits.file) return true;
  // A roll-up lists the rows that it could not add up beside those that it did.
  if (!first.totals?.grouping || first.totals.longestPrompt !== undefined) return false;
  if (!other.totals?.grouping) return other.traits.format !== first.traits.format;
  return first.endedAt !== undefined && (other.endedAt ?? Infinity) - timeOf(other) < to - from;
}

/** The records that start inside the block's period and may be part of its rows, or else one that has no time. */
function within(block: Block, timelines: Timeline[]): Records {
  const { first, from, to, rows } = block;
  const sharesTraffic = sharesTrafficWith(block);
  const model = keyOf(first);
  const ofModel = timelines.filter((each) => model === undefined || each.model === undefined || each.model === model);
  const partsAmong = (some: (timeline: Timeline) => Records): Records =>
    rows
      .slice(0, 0)
      .concat(...ofModel.map(some))
      .filter((other) => isOtherSource(other, block) && sharesTraffic(other));
  const timed = partsAmong(({ records, times }) => records.slice(countBefore(times, from), countBefore(times, to)));
  return timed.length > 0
    ? timed
    : partsAmong(({ records }) => records.slice(0, 1).filter(({ traits }) => !traits.hasTime));
}

/** Rows of one source cannot overlap each other. */
function sourceOf({ traits: { file, format }, totals, loggedAt: at = 0, endedAt = at }: StoredRecord): string {
  return `${file} ${format} ${totals?.grouping ? Math.round((endedAt - at) / HOUR) : ''}`;
}

export function withoutOverlappingReports(table: RecordTable, problems: Problem[]): RecordTable {
  if (!mayHave(table, (traits) => traits.isTotal || isDayRow(traits))) return table;
  const records = recordsIn(table);
  const reportRows = records.filter((record) => isStatedTotal(record) || isDayRow(record.traits));
  const source = reportRows.first && sourceOf(reportRows.first);
  if (source === undefined || records.every((record) => sourceOf(record) === source)) return table;

  const timelines = Array.from(records.sortedBy(timeOf).groupBy(keyOf), ([model, ofModel]) => ({
    model,
    records: ofModel,
    times: ofModel.values(timeOf),
  }));
  const blocks = Array.from(
    reportRows.groupBy((row) => `${row.traits.file} ${keyOf(row)} ${periodOf(row)}`).values(),
    (rows): Block => {
      const first = rows.get(0);
      const [from, to] = periodOf(first);
      return { rows, first, from, to };
    },
  );

  const dropped = new Set<number>();
  const said = new Map<string, Problem>();
  // The longest periods first, so that a day gives way to its hours before they give way to their requests.
  for (const block of blocks.sort((a, b) => b.to - b.from - (a.to - a.from) || a.rows.length - b.rows.length)) {
    const inside = within(block, timelines).filter(({ place }) => !dropped.has(place));
    const other = inside.first?.traits;
    if (!other) continue;
    const total = usageOfAll(block.rows);
    const details = [inside, ...inside.groupBy(({ traits }) => traits.file).values()];
    const isRepeat = details.some((detail) => {
      const sum = usageOfAll(detail);
      return isSameSize(total, sum) && total.read === sum.read;
    });
    const isTotal = block.rows.some(({ traits, prompt }) => !isDayRow(traits) || prompt > LARGEST_PROMPT);
    if (!isTotal && !(isRepeat && inside.length > block.rows.length)) continue;
    if (isRepeat) for (const { place } of block.rows) dropped.add(place);
    const {
      line,
      traits: { file },
    } = block.first;
    const message = isRepeat
      ? `Totals such as this equal the rows of ${other.file} for the same period, so only those rows were counted.`
      : `These totals cover the same period as ${other.file}. Both were counted, so any shared requests count twice. ` +
        'If the traffic is the same, give only one of the files.';
    const pair = `${[file, other.file].sort()} ${isRepeat}`;
    if (!said.has(pair)) said.set(pair, { kind: isRepeat ? 'note' : 'overlap', file, line, message });
  }
  for (const problem of said.values()) problems.push(problem);
  return dropped.size === 0 ? table : without(table, ({ place }) => dropped.has(place));
}
