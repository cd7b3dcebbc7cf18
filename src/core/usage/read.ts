/** The way in: bytes or one parsed response in, records out. The format is never asked for. */

import type { Parsed } from '../text/parse.ts';
import { filesInTar, isTar } from './archive.ts';
import { type Chunks, openBytes } from './bytes.ts';
import { Collector } from './collector.ts';
import { Fingerprint } from './fingerprint.ts';
import { JsonReader } from './json/reader.ts';
import { Rows } from './json/rows.ts';
import { joinReadings, mergeReadings } from './merge.ts';
import { EXPECTED, NO_USAGE, Refusal } from './messages.ts';
import { type Bytes, makesIncomplete, type Reading, type ReadOptions, type UsageRecord } from './record.ts';
import { objectsIn } from './table/file-records.ts';
import { isFields } from './untrusted-values.ts';

interface Reader {
  line: number;
  readonly isAgentLog: boolean;
  push(chunk: Uint8Array): void;
  end(): void;
}

const STARTS_AS_JSON = /^\s*(\{|\[\s*[[{"\]]|data:|event:)/;
const JSON_LINES_NAME = /\.(jsonl|ndjson)(\.\w+)?$/;
const SPEAKS_OF_USAGE = /_tokens|tokens["':]|TokenCount|"usage"|"sessionId"|"payload"/i;
const NAMES_COUNTS = /(?<!max\w?)(input|prompt|output|completion)[_ -]?tokens/i;
const ROW_OF_NUMBERS = /^.*[,;\t]\d+[,;\t]\d+\r?$/m;
const OTHER_LAYOUT =
  'It names token counts, but not in a layout that can be read. Save it as JSON objects, or as a CSV with a header.';
const NO_HEADER =
  'It may be a table with no header. Add a first row such as time,model,fresh_input,cache_read,cache_write,output.';
const BINARY = 'It has token counts, but is not UTF-8 text. Save or export it as JSON or CSV.';

/** An agent's log shows what it is at once, and a folder holds thousands of them. */
const GLANCE_BYTES = 512;
const decoder = new TextDecoder();

async function readerFor(start: Uint8Array, collector: Collector): Promise<Reader> {
  const glance = decoder.decode(start.subarray(0, GLANCE_BYTES));
  const head = STARTS_AS_JSON.test(glance) && SPEAKS_OF_USAGE.test(glance) ? glance : decoder.decode(start);
  collector.related = SPEAKS_OF_USAGE.test(head);
  if (head.trim() === '') collector.ifEmpty = { kind: 'no-usage', message: 'It is empty.' };
  const isJson = STARTS_AS_JSON.test(head) || head.trim() === '';
  // A crash can leave a run of zero bytes in a log, and a cell can have a stray one.
  if (head.slice(0, 4).includes('\0') || (head.split(/\0+/, 10).length === 10 && !/^\{"/m.test(head))) {
    throw /token/i.test(head.replaceAll('\0', ''))
      ? new Refusal('unread', BINARY)
      : new Refusal('no-usage', 'It is not UTF-8 text.');
  }
  if (isJson) return new JsonReader(collector, true);

  // Loaded on demand, since most input is JSON.
  const { CsvReader, layoutOf } = await import('./csv/reader.ts');
  const layout = layoutOf(head, collector.targets);
  return layout ? new CsvReader(collector, layout) : new JsonReader(collector, JSON_LINES_NAME.test(collector.file));
}

/** What to say of a file in which the reader found nothing at all. */
function whyNothingIn(start: Uint8Array): Collector['ifEmpty'] {
  const head = decoder.decode(start);
  if (NAMES_COUNTS.test(head) && /\d\d|\W\d\W/.test(head)) return { kind: 'unread', message: OTHER_LAYOUT };
  return ROW_OF_NUMBERS.test(head) ? { kind: 'no-usage', message: NO_HEADER } : undefined;
}

async function readArchive(name: string, chunks: Chunks, options: ReadOptions): Promise<Reading> {
  const readings: Reading[] = [];
  try {
    for await (const { path, bytes } of filesInTar(chunks)) {
      if (mayHoldUsage(path)) readings.push(await readFile(`${name}/${path}`, bytes, options, false));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    readings.push(unreadFile(name, error.message));
  }
  const joined = joinReadings(readings);
  // As in a folder, files that hold no usage are normal.
  const problems = joined.problems.filter(({ kind }) => kind !== 'no-usage');
  const isEmpty = joined.records.length + problems.length === 0;
  return { ...joined, problems: isEmpty ? [{ kind: 'no-usage', file: name, message: NO_USAGE }] : problems };
}

async function readFile(name: string, bytes: Bytes, options: ReadOptions, mayBeArchive: boolean): Promise<Reading> {
  const collector = new Collector(name, options);
  const fingerprint = new Fingerprint();
  let reader: Reader | undefined;
  let whyNothing: Collector['ifEmpty'];
  try {
    const { head, chunks } = await openBytes(bytes, mayBeArchive ? options.onBytes : undefined);
    if (isTar(head) && mayBeArchive) return await readArchive(name, chunks, options);
    for await (const chunk of chunks) {
      if (!reader && isTar(head)) throw new Refusal('unread', 'This is an archive inside an archive. Unpack it first.');
      const isFirst = !reader;
      reader ??= await readerFor(head, collector);
      reader.push(chunk);
      collector.announceRecords();
      if (reader.isAgentLog) continue;
      fingerprint.add(chunk);
      if (isFirst) whyNothing = whyNothingIn(head);
    }
  } catch (error) {
    collector.related = true;
    collector.refuse(error, undefined);
  }
  try {
    reader?.end();
  } catch (error) {
    collector.refuse(error, reader?.line);
  }
  collector.announceRecords();
  if (!reader?.isAgentLog) collector.ifEmpty ??= whyNothing;
  const reading = collector.finish();
  // Records with ids are matched by those.
  const needsFingerprint = !reader?.isAgentLog && reading.records.length > 0 && collector.hasRecordsWithoutIds;
  return needsFingerprint ? { ...reading, fingerprints: new Map([[name, String(fingerprint)]]) } : reading;
}

/** Reads one file, for `mergeReadings`. Bad input never throws: it is listed in `problems`, and the rest is read. */
export const readUsage = (name: string, bytes: Bytes, options: ReadOptions = {}): Promise<Reading> =>
  readFile(name, bytes, options, true);

/** Stands for a file that could not be opened. */
export function unreadFile(file: string, message: string): Reading {
  return {
    records: [],
    problems: [{ kind: 'unread', file, message }],
    problemCount: 1,
    files: 1,
    duplicates: 0,
  };
}

/**
 * One response, usage object or log row, already parsed. If some of it was not understood there is a problem, and
 * `partial` has the rest.
 */
export function recordOf(value: unknown, options: ReadOptions = {}): Parsed<UsageRecord> & { partial?: UsageRecord } {
  const collector = new Collector('', options);
  const rows = new Rows(collector);
  if (isFields(value)) rows.read(value, 1);
  rows.end();
  const reading = collector.finish();
  const { records, problems } = reading.records.length > 1 ? mergeReadings([reading]) : reading;
  const [record] = objectsIn(records);
  if (records.length > 1) return { problem: `This holds ${records.length} records. Pass one at a time.` };
  const fault = problems.find(makesIncomplete);
  if (record) return fault ? { problem: fault.message, partial: record } : { value: record };
  const message = (fault ?? problems[0])?.message ?? NO_USAGE;
  return { problem: message === NO_USAGE ? `${message} ${EXPECTED}` : message };
}

const SKIPPED_FOLDERS =
  /(^|[/\\])(node_modules|\.git|tool-results|file-history|shell-snapshots|__pycache__|\.?venv|__MACOSX)[/\\]/;
/** Source code, prose and media. Anything else is opened, so that no log is passed over for its name. */
const NOT_DATA = new RegExp(
  `\\.(${`md mdx rst html? css s[ac]ss [cm]?[jt]sx? map vue svelte astro py[ci]? ipynb rb go rs java class jar kt swift [ch] [ch]pp cs php
  sh zsh ps1 bat sql toml ini cfg conf env lock pem key gitignore ds_store png jpe?g gif webp svg ico bmp heic pdf docx? pptx? mp[34] wav
  ogg mov webm woff2? [ot]tf wasm so dll dylib exe \\w+-shm \\w+-wal`.replace(/\s+/g, '|')})$`,
  'i',
);

/** Whether a file found inside a folder is worth opening. A file that was picked by name always is. */
export const mayHoldUsage = (pathInFolder: string): boolean =>
  !NOT_DATA.test(pathInFolder) && !SKIPPED_FOLDERS.test(pathInFolder);
