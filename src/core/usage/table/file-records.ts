/** The records of one file, until it is merged. A log may be a million files of one request each. */
import type { UsageRecord } from '../record.ts';
import { addRecord, newTable, type RecordTable, tableOf } from './record-table.ts';
import { asObjects, recordsIn } from './stored-record.ts';

/** A few records stay objects, because even the smallest table takes 6 kB. */
export type FileRecords = RecordTable | UsageRecord[];

const FEW = 16;

export const objectsIn = (records: FileRecords): Iterable<UsageRecord> =>
  Array.isArray(records) ? records : asObjects(recordsIn(records));

export const compact = (table: RecordTable): FileRecords => (table.length > FEW ? table : [...objectsIn(table)]);

export const asTable = (records: FileRecords): RecordTable => (Array.isArray(records) ? tableOf(records) : records);

/** The same records in the same order, with those of neighbouring short files in one table. None is empty. */
export function asTables(files: FileRecords[]): RecordTable[] {
  const tables: RecordTable[] = [];
  let shared: RecordTable | undefined;
  for (const records of files.filter(({ length }) => length > 0)) {
    shared = Array.isArray(records) ? (shared ?? newTable()) : undefined;
    const table = shared ?? asTable(records);
    if (shared) for (const record of objectsIn(records)) addRecord(shared, record);
    if (table !== tables.at(-1)) tables.push(table);
  }
  return tables;
}

export function joinRecords(files: FileRecords[]): RecordTable {
  const filled = files.filter(({ length }) => length > 0);
  if (filled.length === 1) return asTable(filled[0] as FileRecords);
  const joined = newTable();
  for (const records of filled) for (const record of objectsIn(records)) addRecord(joined, record);
  return joined;
}
