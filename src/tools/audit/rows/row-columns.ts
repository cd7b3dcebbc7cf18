import type { Column } from '../../../core/columns/column.ts';
import { List } from '../../../core/columns/list.ts';
import type { Cache } from '../../../core/engine/caches.ts';
import type { Time } from '../../../core/engine/time.ts';
import type { UsageRecord } from '../../../core/usage/record.ts';
import { addRecord, newTable, type RecordTable } from '../../../core/usage/table/record-table.ts';
import { CauseColumns } from './cause-columns.ts';
import { PricedRow, type Rows } from './priced-row.ts';
import { Pricings } from './pricings.ts';

/** What one audit knows of each row, by the row's number. The logged records are never changed. */
export class RowColumns {
  /** The first rows are these records. */
  readonly logged: RecordTable;
  /** The later rows stand in for logged ones, as the parts of a request do. */
  readonly added: RecordTable;
  /** For records with no time of their own. */
  readonly date: Time;

  /** Places in `pricings.all` and in `caches`. */
  readonly pricing: Column = [];
  readonly cache: Column = [];
  readonly prefix: Column = [];
  readonly causes = new CauseColumns();

  readonly pricings = new Pricings();
  readonly caches: (Cache | undefined)[] = [undefined];

  constructor(logged: RecordTable, date: Time) {
    this.logged = logged;
    this.added = newTable(logged);
    this.date = date;
  }

  get loggedRows(): Rows {
    return new List((number) => new PricedRow(this, number), this.logged.length);
  }

  add(record: UsageRecord): PricedRow {
    return new PricedRow(this, this.logged.length + addRecord(this.added, record));
  }
}
