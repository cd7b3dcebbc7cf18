/** Two logs can hold the same requests without sharing ids: exports of overlapping spans, or an app and its gateway. */
import { type Column, setValue, valueIn } from '../../columns/column.ts';
import { numbering } from '../../columns/numbering.ts';
import { upsert } from '../../engine/collections.ts';
import { MINUTE, type Time } from '../../engine/time.ts';
import { countOf } from '../../text/format.ts';
import type { Problem, UsageRecord } from '../record.ts';
import type { RecordTable } from '../table/record-table.ts';
import { mayHave, type Records, recordsIn, rewritten, type StoredRecord } from '../table/stored-record.ts';
import type { Traits } from '../table/traits.ts';
import { isSameModel } from '../terms.ts';
import { combined, isTranscript } from './distinct.ts';

/** One logger may note when a request starts, and another when it ends. */
const LONGEST_REQUEST = 10 * MINUTE;
/** Requests of one size that are compared with each new one, which keeps the work linear. */
const MOST_COMPARED = 8;

/** The requests that two sources seem to share. */
interface Pair {
  first: StoredRecord;
  second: StoredRecord;
  matches: number;
  /** The places of each match's two records. */
  originals: Column;
  copies: Column;
}

const timeOf = ({ loggedAt = 0 }: StoredRecord): Time => loggedAt;
const sourceOf = ({ traits: { file, format } }: StoredRecord): string => `${file}\n${format}`;
const isSameSource = (one: Traits, other: Traits): boolean => one.file === other.file && one.format === other.format;

/** An agent's transcript and its telemetry name the same conversation. The transcript may lack the final output. */
const isSameTurn = (one: StoredRecord, other: StoredRecord): boolean =>
  one.traits.format !== other.traits.format &&
  one.conversationNumber !== 0 &&
  one.conversationNumber === other.conversationNumber;

function isSameRequest(one: StoredRecord, other: StoredRecord): boolean {
  const [own, others] = [one.traits, other.traits];
  if (isSameSource(own, others) || one.read !== other.read) return false;
  if (!isSameModel(own, others) || (isTranscript(own) && isTranscript(others))) return false;
  if (isSameTurn(one, other)) return true;
  if (own.file === others.file || one.output !== other.output) return false;
  if (own.format !== others.format) return true;
  if (one.loggedAt !== other.loggedAt || (own.hasId && others.hasId)) return false;
  return one.conversationNumber === other.conversationNumber || one.conversation === own.file;
}

/** Records of equal size and near in time, for each two sources. `timed` is in time order. */
function pairsIn(timed: Records): Pair[] {
  const sizeNumber = numbering();
  // Each is a chain of places in `timed`, plus 1: the requests of one size from the latest, and the copies of one.
  const [latestOfSize, before, nextCopy] = [[], [], []] as [Column, Column, Column];

  function isMatchedIn({ traits }: StoredRecord, link: number): boolean {
    for (let copy = valueIn(nextCopy, link); copy !== 0; copy = valueIn(nextCopy, copy))
      if (isSameSource(timed.get(copy - 1).traits, traits)) return true;
    return false;
  }

  function earliestMatch(record: StoredRecord, latest: number): number {
    let found = 0;
    for (let link = latest, tries = 0; link !== 0 && tries < MOST_COMPARED; link = valueIn(before, link), tries++) {
      const other = timed.get(link - 1);
      if (timeOf(record) - timeOf(other) > LONGEST_REQUEST) break;
      if (isSameRequest(other, record) && !isMatchedIn(record, link)) found = link;
    }
    return found;
  }

  const pairs = new Map<string, Pair>();
  for (let link = 1; link <= timed.length; link++) {
    const second = timed.get(link - 1);
    const size = sizeNumber(second.prompt);
    const match = earliestMatch(second, valueIn(latestOfSize, size));
    if (match === 0) {
      setValue(before, link, valueIn(latestOfSize, size));
      setValue(latestOfSize, size, link);
      continue;
    }
    setValue(nextCopy, link, valueIn(nextCopy, match));
    setValue(nextCopy, match, link);
    const first = timed.get(match - 1);
    const name = [sourceOf(first), sourceOf(second)].sort().join();
    const pair = upsert(pairs, name, () => ({ first, second, matches: 0, originals: [], copies: [] }));
    setValue(pair.originals, pair.matches, first.place);
    setValue(pair.copies, pair.matches++, second.place);
  }
  return [...pairs.values()];
}

/** Whether the two exports have just the same rows, for as long as both run. */
function agreeThroughout({ first, second, matches }: Pair, bySource: Map<string, Records>): boolean {
  const logs = [first, second].map((record) => bySource.get(sourceOf(record)) as Records);
  const from = Math.max(...logs.map((log) => timeOf(log.get(0))));
  const to = Math.min(...logs.map((log) => timeOf(log.get(log.length - 1))));
  const isInside = (record: StoredRecord): boolean => timeOf(record) >= from && timeOf(record) <= to;
  return !first.traits.timeIsApproximate && logs.every((log) => log.count(isInside) === matches);
}

/** A transcript knows the lifetimes and threads, and telemetry the final output. */
function joined(original: UsageRecord, copy: UsageRecord): UsageRecord {
  const transcript = [original, copy].find(isTranscript);
  if (!transcript) return combined(original, copy);
  const output = Math.max(original.usage.output, copy.usage.output);
  return { ...transcript, usage: { ...transcript.usage, output }, partialOutput: false };
}

export function withoutOverlappingLogs(table: RecordTable, problems: Problem[]): RecordTable {
  const records = recordsIn(table);
  const hasOtherSource = mayHave(table, (traits) => !isSameSource(traits, records.first?.traits ?? traits));
  if (!hasOtherSource || !mayHave(table, (traits) => !isTranscript(traits))) return table;
  const timed = records.filter(({ traits, totals }) => traits.hasTime && (!totals || totals.grouping)).sortedBy(timeOf);
  const pairs = pairsIn(timed);
  const bySource = pairs.length > 0 ? timed.groupBy(sourceOf) : new Map();
  // For an original, its copy's place plus 1. For a copy, -1.
  const copyOf: Column = [];
  for (const pair of pairs) {
    const { first, second, matches, originals, copies } = pair;
    const shared = `${countOf(matches, 'row')} here and in ${first.traits.file} have the same model and counts at the same time.`;
    const where = { file: second.traits.file, line: second.line };
    const isSameFormat = first.traits.format === second.traits.format;
    if (isSameTurn(first, second) || (isSameFormat && agreeThroughout(pair, bySource))) {
      for (let match = 0; match < matches; match++) {
        setValue(copyOf, valueIn(originals, match), valueIn(copies, match) + 1);
        setValue(copyOf, valueIn(copies, match), -1);
      }
      problems.push({ kind: 'note', ...where, message: `${shared} They were counted once.` });
    } else if (!first.totals && !second.totals) {
      problems.push({
        kind: 'overlap',
        ...where,
        message: `${shared} Both were counted. If they are the same requests, give only one of the files.`,
      });
    }
  }
  if (copyOf.length === 0) return table;
  return rewritten(table, (record) => {
    const copy = valueIn(copyOf, record.place);
    if (copy < 0) return undefined;
    return copy === 0 ? record.toRecord() : joined(record.toRecord(), records.get(copy - 1).toRecord());
  });
}
