/** Holds records as columns of numbers, in about 40 bytes each. It is plain data, so it can pass between threads. */
import { type Column, setValue, valueIn } from '../../columns/column.ts';
import { type DigestColumns, newDigestColumns, setDigest } from '../../columns/digest.ts';
import { type Names, newNames, numberOfName } from '../../columns/names.ts';
import type { UsageRecord } from '../record.ts';
import { newTraitsList, numberOfTraits, type TraitsList, traitsOf } from './traits.ts';
import { newUsageColumns, setUsage, type UsageColumns } from './usage-columns.ts';

/** What few of a gateway's requests have stays an object. */
export type Details = Pick<UsageRecord, 'totals' | 'parts' | 'partPlace' | 'counters'>;

export interface RecordTable {
  length: number;
  /** Places in `traitsList.all` and in `detailsList`. */
  traits: Column;
  details: Column;
  line: Column;
  at: Column;
  /** From `at` to `endedAt`, which takes fewer bytes than a time. */
  duration: Column;
  loggedUsd: Column;
  usage: UsageColumns;
  body: Column;
  /** Numbers in `names`. */
  conversation: Column;
  thread: Column;
  /** For each field that is kept, numbers in `keptNames`. */
  kept: Column[];
  id: DigestColumns;
  trace: DigestColumns;
  span: DigestColumns;

  traitsList: TraitsList;
  detailsList: Details[];
  names: Names;
  keptNames: Names;
}

/** Two tables that share their names give one conversation the same number. */
export function newTable(namesFrom?: RecordTable): RecordTable {
  return {
    length: 0,
    traits: [],
    details: [],
    line: [],
    at: [],
    duration: [],
    loggedUsd: [],
    usage: newUsageColumns(),
    body: [],
    conversation: [],
    thread: [],
    kept: [],
    id: newDigestColumns(),
    trace: newDigestColumns(),
    span: newDigestColumns(),
    traitsList: newTraitsList(),
    detailsList: [{}],
    names: namesFrom?.names ?? newNames(),
    keptNames: namesFrom?.keptNames ?? newNames(),
  };
}

function setDetails({ details, detailsList }: RecordTable, place: number, record: UsageRecord): void {
  const { totals, parts, partPlace, counters } = record;
  const known = valueIn(details, place);
  if (known === 0 && (totals ?? parts ?? counters) === undefined) return;
  const number = known || detailsList.length;
  detailsList[number] = { totals, parts, partPlace, counters };
  setValue(details, place, number);
}

/** Its ids are held only as digests. */
export function setRecord(table: RecordTable, place: number, record: UsageRecord): void {
  const { at = 0, endedAt = at, kept = [] } = record;
  setValue(table.traits, place, numberOfTraits(table.traitsList, traitsOf(record)));
  setDetails(table, place, record);
  setValue(table.line, place, record.line);
  setValue(table.at, place, at);
  setValue(table.duration, place, endedAt - at);
  setValue(table.loggedUsd, place, record.loggedUsd ?? 0);
  setUsage(table.usage, place, record.usage);
  setValue(table.body, place, record.body ?? 0);
  setValue(table.conversation, place, numberOfName(table.names, record.conversation));
  setValue(table.thread, place, numberOfName(table.names, record.thread));
  while (table.kept.length < kept.length) table.kept.push([]);
  for (let field = 0; field < table.kept.length; field++)
    setValue(table.kept[field] as Column, place, numberOfName(table.keptNames, kept[field]));
  setDigest(table.id, place, record.id);
  setDigest(table.trace, place, record.trace);
  setDigest(table.span, place, record.span);
}

/** Gives the record's place. */
export function addRecord(table: RecordTable, record: UsageRecord): number {
  setRecord(table, table.length, record);
  return table.length++;
}

export function tableOf(records: Iterable<UsageRecord>): RecordTable {
  const table = newTable();
  for (const record of records) addRecord(table, record);
  return table;
}

/** Only merging needs the ids, which may be a third of a table's memory. */
export const withoutIds = (table: RecordTable): RecordTable => ({
  ...table,
  id: newDigestColumns(),
  trace: newDigestColumns(),
  span: newDigestColumns(),
});
