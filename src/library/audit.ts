import { lookUp } from '../core/engine/look-up.ts';
import type { Time } from '../core/engine/time.ts';
import { onlyFields } from '../core/text/field-names.ts';
import { listOf } from '../core/text/format.ts';
import { unpricedAdvice } from '../core/text/unpriced.ts';
import { type ColumnMap, OWN_COLUMNS } from '../core/usage/column-map.ts';
import { mergeReadings } from '../core/usage/merge.ts';
import { readUsage } from '../core/usage/read.ts';
import type { Bytes, Reading } from '../core/usage/record.ts';
import { type AuditRequest, auditRecords } from '../tools/audit/audit.ts';
import { bodyKeeper } from '../tools/audit/bodies/store/keeper.ts';
import { inputOf } from '../tools/audit/completeness.ts';
import { isBackwards, parseRangeEnd } from '../tools/audit/date-range.ts';
import { auditJson } from '../tools/audit/report/json.ts';
import type { AuditJson } from '../tools/audit/report/json-types.ts';
import { DATE_ORDERS, readOptionsOf } from '../tools/audit/settings.ts';
import { withPlan } from '../tools/audit/with-plan.ts';
import { checkPlatform, datasetFrom, type Options, timeFrom } from './options.ts';

/** The content of one file, which may be compressed. A `File` is named by its own name in problems and findings. */
export type UsageFile = string | Uint8Array | Blob | ReadableStream<Uint8Array> | AsyncIterable<string | Uint8Array>;

/** One file, a parsed response or log row, or a list of any of those. Text is always content, never a path. */
export type UsageInput = UsageFile | object | readonly (UsageFile | object)[];

export interface AuditOptions extends Options {
  /** The column or JSON path to group by, such as `feature` or `metadata.release`. */
  by?: string;
  from?: Options['date'];
  /** A day such as `2027-01-31` is included whole. Any other value is the first moment that is left out. */
  to?: Options['date'];
  /** Models to replay the requests on. */
  compare?: string[];
  /** The model of records that name none. */
  model?: string;
  /** The host of records that name none. */
  platform?: string;
  /** For each unknown model or host name in the log, the known one to read it as. */
  aliases?: Record<string, string>;
  /** For each of our columns, the column or JSON path of yours that holds it. */
  map?: ColumnMap;
  /** Columns or JSON paths that are not token counts, or that repeat other counts. */
  ignore?: string[];
  /** How to read a date such as 01/02/2027. */
  dateOrder?: 'day-first' | 'month-first';
}

const TEXT_OPTIONS = ['by', 'model', 'platform'] as const;
const LIST_OPTIONS = ['compare', 'ignore'] as const;
const OPTION_FIELDS = [
  'date',
  'dataset',
  'from',
  'to',
  'aliases',
  'map',
  'dateOrder',
  ...TEXT_OPTIONS,
  ...LIST_OPTIONS,
];

function checkShapes(options: AuditOptions): void {
  onlyFields('options', options, OPTION_FIELDS);
  const { map = {}, aliases = {}, dateOrder } = options;
  onlyFields('map', map, Object.keys(OWN_COLUMNS), { path: 'map.' });
  const areTexts = (values: unknown): boolean =>
    Array.isArray(values) && values.every((value) => typeof value === 'string' && value !== '');
  for (const name of TEXT_OPTIONS)
    if (!areTexts([options[name] ?? name])) throw new RangeError(`${name}: Give a name.`);
  for (const name of LIST_OPTIONS)
    if (!areTexts(options[name] ?? [])) throw new RangeError(`${name}: Give a list of names.`);
  for (const [name, names] of Object.entries({ map, aliases })) {
    if (typeof names !== 'object' || !areTexts(Object.values(names)))
      throw new RangeError(`${name}: Give an object whose values are names.`);
  }
  if (dateOrder !== undefined && !DATE_ORDERS.includes(dateOrder))
    throw new RangeError(`dateOrder: Use ${listOf([...DATE_ORDERS], 'or')}.`);
}

function momentOf(name: 'from' | 'to', date: Options['date']): Time | undefined {
  if (date === undefined) return undefined;
  try {
    return (name === 'to' && typeof date === 'string' && parseRangeEnd(date).value) || timeFrom({ date });
  } catch (error) {
    throw new RangeError((error as Error).message.replace('date', name));
  }
}

function requestOf(options: AuditOptions): AuditRequest {
  checkShapes(options);
  const { by, model, platform, aliases, map, ignore, dateOrder } = options;
  const [dataset, now] = [datasetFrom(options), timeFrom(options)];
  const range = { from: momentOf('from', options.from), until: momentOf('to', options.to) };
  if (isBackwards(range)) throw new RangeError('from: Use a time before `to`.');
  checkPlatform(dataset, platform);
  const compare = options.compare?.map((id) => {
    const { offering, unpriced } = lookUp(dataset, { model: id, at: now });
    if (unpriced) throw new RangeError(`compare: ${unpricedAdvice(dataset, unpriced, now)}`);
    return offering;
  });
  return { now, by, model, platform, aliases, map, ignore, dateOrder, compare, ...range };
}

const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);

async function* encodedChunks(chunks: AsyncIterable<string | Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield typeof chunk === 'string' ? encoded(chunk) : chunk;
}

/** Undefined for a value that is already parsed. */
function bytesOf(item: unknown): Bytes | undefined {
  if (typeof item === 'string') return [encoded(item)];
  if (typeof item !== 'object' || item === null)
    throw new RangeError('usage: Give text, bytes, a file or parsed records.');
  if (item instanceof Uint8Array) return [item];
  if (item instanceof ArrayBuffer) return [new Uint8Array(item)];
  if (item instanceof Blob) return item.stream();
  if ('getReader' in item) return item as ReadableStream<Uint8Array>;
  return Symbol.asyncIterator in item ? encodedChunks(item as AsyncIterable<string | Uint8Array>) : undefined;
}

function* jsonLines(values: unknown[]): Generator<Uint8Array> {
  for (const value of values) yield encoded(`${JSON.stringify(value)}\n`);
}

/** Parsed values are read together, as the lines of one file. */
function filesOf(usage: UsageInput): [name: string, bytes: Bytes][] {
  const files: [string, Bytes][] = [];
  const parsed: unknown[] = [];
  for (const item of Array.isArray(usage) ? usage : [usage]) {
    const bytes = bytesOf(item);
    if (bytes) files.push([(item instanceof File && item.name) || `file ${files.length + 1}`, bytes]);
    else parsed.push(item);
  }
  return parsed.length > 0 ? [...files, ['records', jsonLines(parsed)]] : files;
}

/**
 * The report of `cachemath audit --json`. Check `complete` before you trust its total.
 * It rejects with a `RangeError` when an option is wrong, or when no usage can be read.
 */
export async function auditUsage(usage: UsageInput, options: AuditOptions = {}): Promise<AuditJson> {
  const request = requestOf(options);
  const dataset = datasetFrom(options);
  const readings: Reading[] = [];
  const { onRequestBody, kept } = bodyKeeper();
  for (const [name, bytes] of filesOf(usage))
    readings.push(await readUsage(name, bytes, { ...readOptionsOf(request, dataset), onRequestBody }));
  const reading = mergeReadings(readings, { emptiesReadings: true });
  const { value, problem } = auditRecords(dataset, reading.records, {
    ...request,
    input: inputOf(reading),
    withoutUsage: reading.withoutUsage,
    keptBodies: kept(),
  });
  if (problem !== undefined) throw new RangeError(problem);
  return auditJson(withPlan(dataset, value));
}
