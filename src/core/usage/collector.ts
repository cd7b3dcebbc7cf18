import { type Column, setValue, valueIn } from '../columns/column.ts';
import { totalTokens, type Usage } from '../engine/usage.ts';
import { FIELDS_LISTED, PROBLEMS_LISTED_PER_FILE } from './limits.ts';
import { DistinctRecords, mayReuseId } from './merge/distinct.ts';
import { NO_USAGE, Refusal } from './messages.ts';
import {
  type FieldSample,
  makesIncomplete,
  type Page,
  type Problem,
  type Question,
  type Reading,
  type ReadOptions,
  type UsageRecord,
} from './record.ts';
import { Targets } from './rows/mapping.ts';
import { compact } from './table/file-records.ts';
import { addRecord, newTable, type RecordTable } from './table/record-table.ts';
import { mayHave, type Records, recordsIn, StoredRecord, without } from './table/stored-record.ts';
import { aliased } from './terms.ts';

const SUMS_LEFT_OUT = 'Totals such as this were left out, because the file also lists single requests.';
const SUM_IS_LARGER = 'This total is larger than the requests that the file lists, so some requests are missing.';

const REUSED_ID =
  'An earlier row has the same id and input, but another time and output. They were counted as one request. If the id ' +
  'does not name one request, use --map id=NAME with a field that does.';

/** A span's link or a row of totals is held as an object, and counts as this many records. */
const RECORDS_PER_OBJECT = 4;

/** A failed call or an idle period has nothing to bill. */
export const isEmpty = ({ usage }: UsageRecord): boolean => totalTokens(usage) === 0 && !usage.extras;

const countsText = ({ input, read, writes = {}, output, extras = {} }: Usage): string =>
  JSON.stringify([input, read, writes, output, extras]);

/** A sum that names no run counts only if its file lists no request. */
const isLooseSum = ({ totals }: Pick<UsageRecord, 'totals'>): boolean => !!totals?.summary && totals.run === undefined;

/** Gathers the records and problems of one file. */
export class Collector {
  readonly file: string;
  readonly options: ReadOptions;
  readonly targets: Targets;
  /** What to say if the file turns out to have no records and no other problem. */
  ifEmpty: Omit<Problem, 'file'> | undefined;
  /** A file that never speaks of tokens is unrelated, so its faults of syntax are not worth reporting. */
  related = true;
  /** The values came as server-sent events. */
  eventStream = false;
  /** The latest one that a row without usage named. */
  conversation: string | undefined;
  /** The parent of each span. */
  readonly links = new Map<string, string>();
  readonly pages: Page[] = [];
  #withoutUsage: RecordTable | undefined;
  readonly #distinct = new DistinctRecords((known, copy) => {
    this.#duplicates++;
    if (mayReuseId(known, copy)) this.reportOnce('overlap', copy.line, REUSED_ID);
  });
  readonly #problems: Problem[] = [];
  readonly #said = new Set<string>();
  readonly #fields = new Set<string>();
  readonly #removed: Column = [];
  #duplicates = 0;
  #problemCount = 0;
  #announced = 0;

  constructor(file: string, options: ReadOptions = {}) {
    this.file = file;
    this.options = options;
    this.targets = new Targets(options);
  }

  /** Sets the model and host as they were logged, or as the user named them. */
  setModel(record: UsageRecord, spelling: string | undefined, host?: string): void {
    const { options } = this;
    const model = aliased(spelling, options) ?? options.model;
    if (model !== undefined) record.model = model;
    if (host !== undefined) record.platform = aliased(host, options);
    if (options.platform !== undefined) record.defaultPlatform = options.platform;
  }

  addFields(samples: FieldSample[]): void {
    for (const { name, sample } of samples)
      if (/^\D/.test(sample) && this.#fields.size < FIELDS_LISTED) this.#fields.add(name);
  }

  /** Those added so far, with copies combined. */
  get records(): Records {
    return recordsIn(this.#distinct.table);
  }

  get hasRecordsWithoutIds(): boolean {
    return mayHave(this.#distinct.table, ({ hasId }) => !hasId);
  }

  /** Gives the record as it is stored, which may be combined with an earlier copy. Later changes to it are not seen. */
  add(record: UsageRecord): StoredRecord | undefined {
    if (isEmpty(record)) {
      this.ifEmpty ??= { kind: 'no-usage', message: 'Its token counts are all zero.' };
      return undefined;
    }
    const twin = record.totals && record.id !== undefined ? this.#distinct.find(record.id) : undefined;
    // Within one file, rows for one period with different counts were split by a column that is not there.
    if (twin && countsText(twin.usage) !== countsText(record.usage)) record.id += countsText(record.usage);
    return new StoredRecord(this.#distinct.table, this.#distinct.add(record));
  }

  /** For a request that was logged with a body and no usage. */
  addWithoutUsage(record: UsageRecord): void {
    this.#withoutUsage ??= newTable();
    addRecord(this.#withoutUsage, record);
  }

  /** Tells the caller how many more records are in memory, so that it can stop before the memory is full. */
  announceRecords(): void {
    const { length, detailsList } = this.#distinct.table;
    const objects = Math.max(this.links.size, detailsList.length - 1);
    const held = length + (this.#withoutUsage?.length ?? 0) + objects * (RECORDS_PER_OBJECT - 1);
    this.options.onRecords?.(held - this.#announced);
    this.#announced = held;
  }

  remove({ place }: StoredRecord): void {
    setValue(this.#removed, place, 1);
  }

  isRemoved({ place }: StoredRecord): boolean {
    return valueIn(this.#removed, place) === 1;
  }

  report(kind: Problem['kind'], line: number | undefined, message: string, question?: Question): void {
    if (makesIncomplete({ kind }) && ++this.#problemCount > PROBLEMS_LISTED_PER_FILE) return;
    this.#problems.push({ kind, file: this.file, line, message, ...(question && { question }) });
  }

  /** For a problem that every row of one layout has. */
  reportOnce(kind: Problem['kind'], line: number | undefined, message: string, ask?: () => Question): void {
    if (this.#said.has(message)) return;
    const isListed = this.#problemCount < PROBLEMS_LISTED_PER_FILE;
    if (isListed || kind === 'note') this.#said.add(message);
    this.report(kind, line, message, isListed ? ask?.() : undefined);
  }

  /** Reports a refusal. Any other error is a bug, and is thrown on. */
  refuse(error: unknown, line: number | undefined): void {
    if (!(error instanceof Refusal)) throw error;
    const { kind, message, question } = error;
    if (kind === 'no-usage') this.ifEmpty = { kind, message };
    else this.report(kind, line, message, question);
  }

  #removeLooseSums(): void {
    if (!mayHave(this.#distinct.table, ({ isTotal }) => isTotal)) return;
    const parts = this.records.groupBy(isLooseSum);
    const [sums, listed] = [parts.get(true), parts.get(false)];
    if (!sums || !listed) return;
    const output = listed.sum((record) => record.output);
    const larger = sums.find((sum) => sum.output > output);
    if (larger) this.report('incomplete', larger.line, SUM_IS_LARGER);
    else this.report('note', sums.get(0).line, SUMS_LEFT_OUT);
    for (const sum of sums) this.remove(sum);
  }

  /** The one problem of a file that gave nothing. */
  #whyEmpty(): Problem {
    const { kind = 'no-usage', message = NO_USAGE, question } = this.ifEmpty ?? {};
    const line = this.#problems.find((problem) => problem.kind === 'broken')?.line;
    const text = line === undefined ? message : `${message} Line ${line} is not valid JSON.`;
    return { kind, file: this.file, message: text, ...(question && { question }) };
  }

  finish(): Reading {
    this.#removeLooseSums();
    const { table } = this.#distinct;
    const records = this.#removed.length > 0 ? without(table, (record) => this.isRemoved(record), table) : table;
    const reading: Reading = {
      records: compact(records),
      problems: this.#problems,
      problemCount: this.#problemCount,
      files: 1,
      duplicates: this.#duplicates,
    };
    const isQuiet = this.#problems.every(({ kind }) => kind === 'note' || (kind === 'broken' && !this.related));
    if (records.length === 0 && isQuiet && !this.#withoutUsage) {
      const problem = this.#whyEmpty();
      Object.assign(reading, { problems: [problem], problemCount: Number(makesIncomplete(problem)) });
    }
    if (this.links.size > 0) reading.links = this.links;
    if (this.pages.length > 0) reading.pages = this.pages;
    if (this.#fields.size > 0) reading.fields = [...this.#fields];
    if (this.#withoutUsage) reading.withoutUsage = compact(this.#withoutUsage);
    const mapped = Object.values(this.options.map ?? {});
    if (mapped.length > 0) reading.namesNotFound = mapped.filter((name) => name && !this.targets.met.has(name));
    return reading;
  }
}
