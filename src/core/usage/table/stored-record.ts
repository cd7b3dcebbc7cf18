import { valueIn } from '../../columns/column.ts';
import { digestIn } from '../../columns/digest.ts';
import { List } from '../../columns/list.ts';
import { nameNumbered } from '../../columns/names.ts';
import type { Time } from '../../engine/time.ts';
import type { Usage } from '../../engine/usage.ts';
import type { Totals, UsageRecord } from '../record.ts';
import { type Details, newTable, type RecordTable, setRecord } from './record-table.ts';
import type { Traits } from './traits.ts';
import { usageAt } from './usage-columns.ts';

/** One record of a table. It is cheap to make, because each field is read only when it is asked for. */
export class StoredRecord {
  declare readonly table: RecordTable;
  declare readonly place: number;

  constructor(table: RecordTable, place: number) {
    this.table = table;
    this.place = place;
  }

  get traits(): Traits {
    return this.table.traitsList.all[valueIn(this.table.traits, this.place)] as Traits;
  }

  get details(): Details {
    return this.table.detailsList[valueIn(this.table.details, this.place)] as Details;
  }

  get totals(): Totals | undefined {
    return this.details.totals;
  }

  get line(): number {
    return valueIn(this.table.line, this.place);
  }

  get loggedAt(): Time | undefined {
    return this.traits.hasTime ? valueIn(this.table.at, this.place) : undefined;
  }

  get endedAt(): Time | undefined {
    const { at, duration } = this.table;
    return this.traits.hasEnd ? valueIn(at, this.place) + valueIn(duration, this.place) : undefined;
  }

  get loggedUsd(): number | undefined {
    return this.traits.hasCost ? valueIn(this.table.loggedUsd, this.place) : undefined;
  }

  get body(): number | undefined {
    return valueIn(this.table.body, this.place) || undefined;
  }

  get usage(): Usage {
    return usageAt(this.table.usage, this.place);
  }

  get input(): number {
    return valueIn(this.table.usage.input, this.place);
  }

  get read(): number {
    return valueIn(this.table.usage.read, this.place);
  }

  get written(): number {
    return valueIn(this.table.usage.written, this.place);
  }

  get output(): number {
    return valueIn(this.table.usage.output, this.place);
  }

  /** What it read and wrote. */
  get cached(): number {
    return this.read + this.written;
  }

  get prompt(): number {
    return this.input + this.read + this.written;
  }

  /** 0 where the log names no conversation. */
  get conversationNumber(): number {
    return valueIn(this.table.conversation, this.place);
  }

  /** 0 on the main thread. */
  get threadNumber(): number {
    return valueIn(this.table.thread, this.place);
  }

  get conversation(): string | undefined {
    return nameNumbered(this.table.names, this.conversationNumber);
  }

  get thread(): string | undefined {
    return nameNumbered(this.table.names, this.threadNumber);
  }

  get id(): string | undefined {
    return digestIn(this.table.id, this.place);
  }

  get trace(): string | undefined {
    return digestIn(this.table.trace, this.place);
  }

  get span(): string | undefined {
    return digestIn(this.table.span, this.place);
  }

  /** The value of one of the fields in `ReadOptions.keep`. */
  keptValue(field: number): string | undefined {
    const { kept, keptNames } = this.table;
    return nameNumbered(keptNames, valueIn(kept[field] ?? [], this.place));
  }

  /** All of it as an object, which is many times slower than one field. Its ids are digests. */
  toRecord(): UsageRecord {
    const { traits, details, table } = this;
    return {
      format: traits.format,
      file: traits.file,
      line: this.line,
      id: this.id,
      at: this.loggedAt,
      endedAt: this.endedAt,
      timeIsApproximate: traits.timeIsApproximate,
      model: traits.model,
      platform: traits.platform,
      defaultPlatform: traits.defaultPlatform,
      regional: traits.regional,
      service: traits.service,
      marked: traits.marked,
      usage: this.usage,
      parts: details.parts,
      partPlace: details.partPlace,
      totals: details.totals,
      partialOutput: traits.partialOutput,
      writesHidden: traits.writesHidden,
      loggedUsd: this.loggedUsd,
      samplePercent: traits.samplePercent,
      agent: traits.agent,
      conversation: this.conversation,
      trace: this.trace,
      span: this.span,
      hasSpanId: traits.hasSpanId,
      thread: this.thread,
      afterCompaction: traits.afterCompaction,
      afterHuman: traits.afterHuman,
      forkOf: traits.forkOf,
      counters: details.counters,
      kept: table.kept.length === 0 ? undefined : table.kept.map((_, field) => this.keptValue(field)),
      body: this.body,
    };
  }
}

export type Records = List<StoredRecord>;

export const recordsIn = (table: RecordTable): Records =>
  new List((place) => new StoredRecord(table, place), table.length);

export const asObjects = (records: Records): List<UsageRecord> => records.map((record) => record.toRecord());

/** Whether any record may pass the test. It looks at a few traits, and not at millions of records. */
export const mayHave = ({ traitsList }: RecordTable, test: (traits: Traits) => unknown): boolean =>
  traitsList.all.some(test);

type Change = (record: StoredRecord) => UsageRecord | undefined;

/** The records that `change` gives, in order. `into` may be the table itself, which saves a copy. */
export function rewritten(table: RecordTable, change: Change, into = newTable(table)): RecordTable {
  let length = 0;
  for (const stored of recordsIn(table)) {
    const record = change(stored);
    if (record) setRecord(into, length++, record);
  }
  into.length = length;
  return into;
}

export const without = (
  table: RecordTable,
  isLeftOut: (record: StoredRecord) => boolean,
  into?: RecordTable,
): RecordTable => rewritten(table, (record) => (isLeftOut(record) ? undefined : record.toRecord()), into);
