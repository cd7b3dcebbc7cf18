/** Counts each request once, however many rows and files repeat it, and names any overlap that cannot be settled. */

import { groupBy, sumOf } from '../engine/collections.ts';
import { totalTokens } from '../engine/usage.ts';
import { FIELDS_LISTED, PROBLEMS_LISTED_PER_FILE } from './limits.ts';
import { DistinctRecords, isTranscript } from './merge/distinct.ts';
import { forkedCopiesIn } from './merge/forks.ts';
import { withoutOverlappingLogs } from './merge/overlapping-logs.ts';
import { withoutOverlappingReports } from './merge/overlapping-reports.ts';
import { keyOf, type Links, linksOf, withoutParents } from './merge/parents.ts';
import { hasRuns, withRunsSettled } from './merge/summaries.ts';
import {
  isSampled,
  type MergedReading,
  makesIncomplete,
  type Page,
  type Problem,
  type Reading,
  type UsageRecord,
} from './record.ts';
import { asTable, asTables, compact, joinRecords } from './table/file-records.ts';
import { newTable, type RecordTable } from './table/record-table.ts';
import { asObjects, mayHave, recordsIn, type StoredRecord, without } from './table/stored-record.ts';

/** All of the readings but their records, links and fingerprints. */
function sideBySide(readings: Reading[]): Omit<MergedReading, 'records'> {
  const lists = readings.flatMap(({ namesNotFound }) => (namesNotFound ? [namesNotFound] : []));
  return {
    problems: readings.flatMap(({ problems }) => problems),
    problemCount: sumOf(readings, ({ problemCount }) => problemCount),
    files: sumOf(readings, ({ files }) => files),
    duplicates: sumOf(readings, ({ duplicates }) => duplicates),
    fields: [...new Set(readings.flatMap(({ fields = [] }) => fields))].slice(0, FIELDS_LISTED),
    withoutUsage: joinRecords(readings.map(({ withoutUsage = [] }) => withoutUsage)),
    pages: readings.flatMap(({ pages = [] }) => pages),
    namesNotFound: lists[0]?.filter((name) => lists.every((list) => list.includes(name))),
  };
}

/** Makes one reading of several, and settles nothing. */
export function joinReadings(readings: Reading[]): Reading {
  const union = (key: 'links' | 'fingerprints'): Map<string, string> =>
    new Map(readings.flatMap((reading) => [...(reading[key] ?? [])]));
  const records = joinRecords(readings.map((reading) => reading.records));
  return { ...sideBySide(readings), records, links: union('links'), fingerprints: union('fingerprints') };
}

/** Two files may have one name, so each reading is looked at apart. */
function withoutCopiedFiles(readings: Reading[], problems: Problem[]): Reading[] {
  const originals = new Map<string, string>();
  return readings.map((reading) => {
    const copies = new Set<string>();
    for (const [file, fingerprint] of reading.fingerprints ?? []) {
      const original = originals.get(fingerprint);
      if (original === undefined) originals.set(fingerprint, file);
      else {
        copies.add(file);
        problems.push({
          kind: 'note',
          file,
          message: `This file has the same contents as ${original}, so it counts once.`,
        });
      }
    }
    if (copies.size === 0) return reading;
    const records = without(asTable(reading.records), ({ traits }) => copies.has(traits.file));
    return {
      ...reading,
      records: compact(records),
      duplicates: reading.duplicates + reading.records.length - records.length,
    };
  });
}

const clashOf = (first: UsageRecord, { file, line }: UsageRecord): Problem => ({
  kind: 'overlap',
  file,
  line,
  message:
    `${first.file} has other counts for this period and grouping, and only the larger were counted. If one file is an ` +
    'earlier export, leave it out. If they are from different organisations, audit them apart.',
});

const notFound = (name: string): Problem => ({
  kind: 'unclear',
  file: '--map',
  message: `No row has a column or field named "${name}". Check its spelling.`,
});

function missingPages(pages: Page[]): Problem[] {
  const { file = '', line } = pages.findLast(({ isLast }) => !isLast) ?? {};
  if (line === undefined) return [];
  return pages.some(({ isLast }) => isLast)
    ? [{ kind: 'note', file, line, message: 'This report has several pages. Check that you gave every page.' }]
    : [
        {
          kind: 'incomplete',
          file,
          line,
          message: 'This page of the report says that another follows. Give every page.',
        },
      ];
}

/** One file has each of its ids once already, and is then not copied. */
const isOneLog = (readings: Reading[], tables: RecordTable[]): boolean =>
  sumOf(readings, ({ files, records }) => records.length && files) === 1 &&
  !tables.some((table) => mayHave(table, (traits) => isSampled(traits) || traits.forkOf !== undefined));

/** The records with each id once. A sample repeats other files on purpose, so it is a table apart. */
function distinctTables(tables: RecordTable[], found: Problem[], emptiesTables: boolean): RecordTable[] {
  const isForkedCopy = forkedCopiesIn(tables);
  let clash: Problem | undefined;
  function onCopy(known: UsageRecord, copy: UsageRecord): void {
    if (copy.totals?.grouping && totalTokens(known.usage) !== totalTokens(copy.usage)) clash ??= clashOf(known, copy);
  }
  const [billed, sample] = [new DistinctRecords(onCopy), new DistinctRecords(onCopy)];
  for (const table of tables) {
    const isForked = (record: StoredRecord): boolean => isForkedCopy?.(record) ?? false;
    billed.addFrom(table, (record) => isSampled(record.traits) || isForked(record));
    if (mayHave(table, isSampled)) sample.addFrom(table, (record) => !isSampled(record.traits) || isForked(record));
    if (emptiesTables) Object.assign(table, newTable());
  }
  if (clash) found.push(clash);
  return [billed.table, sample.table];
}

/** Each step gives a new table only if it changes something. */
function countedOnce(
  distinct: RecordTable,
  transcriptCopies: UsageRecord[],
  links: Links,
  found: Problem[],
): Pick<Reading, 'records' | 'duplicates'> {
  const calls = withoutParents(distinct, links, found);
  const settled = withRunsSettled(calls, transcriptCopies, (record) => links.has(keyOf(record)), found);
  const logs = withoutOverlappingLogs(settled, found);
  return { records: withoutOverlappingReports(logs, found), duplicates: settled.length - logs.length };
}

const transcriptsIn = (table: RecordTable): UsageRecord[] => [
  ...asObjects(recordsIn(table).filter(({ traits }) => isTranscript(traits))),
];

/**
 * Records stay in the order of the readings and of their lines. The readings are not changed, unless the caller lets
 * them be emptied one by one, so that a large log is never in memory twice.
 */
export function mergeReadings(given: Reading[], { emptiesReadings = false } = {}): MergedReading {
  const found: Problem[] = [];
  const readings = withoutCopiedFiles(given, found);
  const { pages = [], namesNotFound = [], ...joined } = sideBySide(readings);
  const links = linksOf(readings);
  const tables = asTables(readings.map(({ records }) => records));
  const transcriptCopies = tables.some(hasRuns) ? tables.flatMap(transcriptsIn) : [];
  const all = sumOf(tables, ({ length }) => length);
  const distinct = isOneLog(readings, tables) ? tables : distinctTables(tables, found, emptiesReadings);
  const copies = all - sumOf(distinct, ({ length }) => length);
  const parts = distinct.map((table) => countedOnce(table, transcriptCopies, links, found));
  found.push(...namesNotFound.map(notFound), ...missingPages(pages));

  const listed = [...groupBy(found, ({ file }) => file).values()].flatMap((ofFile) =>
    ofFile.slice(0, PROBLEMS_LISTED_PER_FILE),
  );
  return {
    ...joined,
    records: joinRecords(parts.map(({ records }) => records)),
    problems: joined.problems.concat(listed),
    problemCount: joined.problemCount + found.filter(makesIncomplete).length,
    duplicates: joined.duplicates + copies + sumOf(parts, ({ duplicates }) => duplicates),
  };
}
