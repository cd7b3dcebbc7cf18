/** What every reader produces. All of it is plain data, so it can pass between workers. No prompt text is kept. */

import type { Directory } from '../engine/dataset.ts';
import type { Time } from '../engine/time.ts';
import type { Usage } from '../engine/usage.ts';
import type { ColumnMap, OwnColumn } from './column-map.ts';
import type { FileRecords } from './table/file-records.ts';
import type { RecordTable } from './table/record-table.ts';
import type { DateOrder } from './times.ts';

/** A step of a request that is priced on its own: its prompt picks its tier, and it may use another model. */
export interface Part {
  kind: 'message' | 'compaction' | 'advisor';
  /** As it was logged. Left out when it is the record's model. */
  model?: string;
  usage: Usage;
}

/** What a row holds when it adds up many requests. Such a row has no gaps to replay and is never one prompt. */
export interface Totals {
  /** Left out when the report does not count them. */
  requests?: number;
  /** The prompt size that picks the tier: 0, unless the row's own fields show that its prompts were longer. */
  promptSize: number;
  /** Set on a row of a roll-up, which states the sizes of its prompts. `promptSize` is then the shortest. */
  longestPrompt?: number;
  /** The columns that its report is split by, with this row's values. */
  grouping?: Record<string, string>;
  /** It adds up requests that may also be listed (`sum`), or repeats one of them in less detail (`echo`). */
  summary?: 'sum' | 'echo';
  /** The conversation or trace that it adds up, whose requests may also be listed. */
  run?: string;
  /** The result of `claude -p` that it is one model of, and the prompt tokens of that result's own turn. */
  result?: { name: string; turn: number };
  /** The span of a workflow, which adds up its agents' spans. */
  workflow?: boolean;
}

export type Agent = 'claude-code' | 'codex' | 'gemini-cli' | 'copilot' | 'opencode' | 'pi' | 'cursor' | 'amp' | 'cline';

/** One request, or one row of totals. Whatever the log does not say is left out. */
export interface UsageRecord {
  /** The format's name, for people: `Claude Code log`. */
  format: string;
  file: string;
  /** From 1. In a JSON document, the line where the enclosing value starts. */
  line: number;
  /** Records with the same id are copies of one request. */
  id?: string;

  /** When the request started, as nearly as the log shows. For totals, the start of the period. */
  at?: Time;
  /** When the response ended. For totals, the end of the period. */
  endedAt?: Time;
  /** The time is good enough to pick a price, but not to measure a gap: keep it out of findings and replays. */
  timeIsApproximate?: boolean;

  /** The model as the log spells it, with any host's or gateway's decoration. */
  model?: string;
  /** The host or provider as the log names it, known or not. */
  platform?: string;
  /** The host to assume where neither `platform` nor `model` names one. */
  defaultPlatform?: string;
  regional?: boolean;
  /** A service tier such as `batch`. Left out for the standard one. */
  service?: string;
  /** The request used cache markers, as far as the log shows. */
  marked?: boolean;

  /** Every token of the request, its parts included. */
  usage: Usage;
  /** Where present, these add up to `usage`, and each is priced in its place. */
  parts?: Part[];
  /** Set where the record stands for only one of its `parts`, whose usage and model it then has. */
  partPlace?: number;
  totals?: Totals;
  /** The output count is a placeholder from before the response ended, so its cost is a lower bound. */
  partialOutput?: boolean;
  /** The format has no write count, so any writes are inside `usage.input`. */
  writesHidden?: boolean;
  /** Dollars, as the log states them. Only for comparison: it is never the price. */
  loggedUsd?: number;

  /** It is from a sample of this share of all conversations, so it is no part of any other file's total. */
  samplePercent?: number;

  /** The coding agent that logged it, whose user may pay by subscription. */
  agent?: Agent;
  conversation?: string;
  /** The telemetry trace that it belongs to. */
  trace?: string;
  /** Its key in `Reading.links`, where that is not `id`. */
  span?: string;
  /** Its row has an id of its own, beside that of the response. */
  hasSpanId?: boolean;
  /** Names a sub-agent of the conversation, which has a prompt of its own. Left out on the main thread. */
  thread?: string;
  /** The first request since the history was compacted. */
  afterCompaction?: boolean;
  /** Prompted by a person, not by a tool result. */
  afterHuman?: boolean;
  /** The conversation that this one was forked from, and whose requests its log repeats. */
  forkOf?: string;
  /** The log's running counters after it, by which a fork's copy of it is known. */
  counters?: string;
  /** The values of `ReadOptions.keep`, in that order. */
  kept?: readonly (string | undefined)[];
  /** The number under which `ReadOptions.onRequestBody` has kept the request's body. */
  body?: number;
}

export const isSampled = ({ samplePercent }: Pick<UsageRecord, 'samplePercent'>): boolean =>
  samplePercent !== undefined;

/** A column or JSON path in the user's file, with one value from it. The value is never prompt text. */
export interface FieldSample {
  name: string;
  sample: string;
}

/** What the user can tell us so that the file is read in full. Each kind is answered in `ReadOptions`. */
export type Question =
  | {
      /** Answered by `map` and `ignore`. */
      kind: 'columns';
      /** Figures that may be tokens, and whose meaning is not known. */
      unclear: FieldSample[];
      /** Counts that every request has, and that were not found. */
      missing: OwnColumn[];
      /** How the other counts were read. */
      understood: ColumnMap;
      /** Every field of the row that can be mapped. */
      candidates: FieldSample[];
    }
  | {
      /** Answered by `dateOrder`. */
      kind: 'date-order';
      field: FieldSample;
    };

export interface Problem {
  /**
   * These make the total incomplete:
   * - `broken`: a line or file that cannot be parsed.
   * - `impossible`: counts that cannot be true.
   * - `limit`: too long or too deep.
   * - `incomplete`: a request whose usage was not logged, or only in part.
   * - `unclear`: a figure that may be tokens, and whose meaning is not known.
   * - `unread`: a file that may hold usage, in a form that cannot be read.
   * - `overlap`: rows that may count the same requests twice, or may be different requests that were counted once.
   *
   * These do not:
   * - `no-usage`: a file that holds none, which is normal inside a folder.
   * - `note`: how an odd record was read.
   */
  kind: 'broken' | 'impossible' | 'limit' | 'incomplete' | 'unclear' | 'unread' | 'overlap' | 'no-usage' | 'note';
  file: string;
  /** Left out when it is about the whole file. */
  line?: number;
  /** A whole sentence that names the cause. */
  message: string;
  question?: Question;
}

export const makesIncomplete = ({ kind }: Pick<Problem, 'kind'>): boolean => kind !== 'note' && kind !== 'no-usage';

export interface Page {
  file: string;
  line: number;
  isLast: boolean;
}

/** What one file held. */
export interface Reading {
  records: FileRecords;
  /** The first few of each file. */
  problems: Problem[];
  /** How many problems make the total incomplete, listed or not. The records are the whole usage only when it is 0. */
  problemCount: number;
  files: number;
  /** Columns and JSON paths that hold short text, such as `feature`. They are what `keep` can usefully name. */
  fields?: string[];
  /** Requests that were logged with a body and no usage. Only kept for `ReadOptions.onRequestBody`. */
  withoutUsage?: FileRecords;
  /** For merging: the parent of each span. */
  links?: Map<string, string>;
  /** For merging: a hash of each file that has records without ids. */
  fingerprints?: Map<string, string>;
  /** For merging: the pages of reports that say whether another follows. */
  pages?: Page[];
  /** For merging: the names in `ReadOptions.map` that no row had. */
  namesNotFound?: string[];
  /** Copies of a request that were dropped. */
  duplicates: number;
}

/** What many files held, with each request counted once. */
export interface MergedReading extends Reading {
  records: RecordTable;
  withoutUsage: RecordTable;
}

/** `file.stream()` in a browser; any iterable of chunks in Node, which may reuse its buffer. It may be gzipped. */
export type Bytes = ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface ReadOptions {
  /** Called with the size of each chunk as it is taken, before any unzipping. */
  onBytes?: (count: number) => void;
  /** Called after each chunk with the number of records that it added. If it throws, the reading ends with that error. */
  onRecords?: (count: number) => void;
  /** The model of records that name none. It also settles formats whose counts depend on the provider. */
  model?: string;
  /** The dataset's directory. It says which makers leave reasoning out of their count of output. */
  directory?: Directory;
  /** The host of records that name none. */
  platform?: string;
  /** The name to read in place of a model or host, by the name that the log has. Letter case does not matter. */
  aliases?: Record<string, string>;
  /** Which of the user's columns or JSON paths holds each of our columns. */
  map?: ColumnMap;
  /** Columns or JSON paths that the user says are not token counts, or repeat other counts. */
  ignore?: string[];
  /** How to read a date such as 01/02/2027, where no other date in the file shows it. */
  dateOrder?: DateOrder;
  /** Columns or JSON paths, such as `metadata.release`, whose values go into each record's `kept`. */
  keep?: string[];
  /** Called for each row that holds the request's body, before its record is stored. */
  onRequestBody?: (record: UsageRecord, body: Record<string, unknown>, url: string | undefined) => void;
}
