/** Codex logs running counters, repeats them, and in newer versions also logs each request a second way. */
import { upsert } from '../../engine/collections.ts';
import { SECOND, type Time } from '../../engine/time.ts';
import { promptTokens } from '../../engine/usage.ts';
import type { Collector } from '../collector.ts';
import { only, usually } from '../json/wanted.ts';
import { counterId } from '../merge/forks.ts';
import { Refusal } from '../messages.ts';
import type { UsageRecord } from '../record.ts';
import { setService } from '../terms.ts';
import { timeIn } from '../times.ts';
import { countIn, type Fields, fieldsOf, isFields, nameOf } from '../untrusted-values.ts';
import { accountFor, hasOnlyKeysOf } from './agent-accounting.ts';
import { usageIn } from './counts.ts';
import { CODEX } from './shapes.ts';

const ROWS = new Set<unknown>([
  'session_meta',
  'turn_context',
  'event_msg',
  'response_item',
  'compacted',
  'token_usage_record',
]);
const COUNTERS = ['input_tokens', 'cached_input_tokens', 'cache_write_input_tokens', 'output_tokens'];
const NO_CACHE_COUNT = 'This usage has no cached_input_tokens, so all of its input was priced as fresh.';
/** A fork writes the copy of its parent in one burst. The first pause this long ends it. */
const BURST_GAP = SECOND;

const USAGE = usually((member) => ({
  input_tokens: member(),
  cached_input_tokens: member(),
  cache_write_input_tokens: member(),
  output_tokens: member(),
  reasoning_output_tokens: member(),
  total_tokens: member(),
}));
const hasUsualKeys = hasOnlyKeysOf(USAGE);

const INFO = only((member) => ({ total_token_usage: member(USAGE), last_token_usage: member(USAGE) }));

const PAYLOAD = only((member) => ({
  type: member(),
  id: member(),
  forked_from_id: member(),
  source: member(),
  model: member(),
  model_provider: member(),
  service_tier: member(),
  role: member(),
  info: member(INFO),
  response_id: member(),
  usage: member(USAGE),
}));

/** All that this reader looks at. The rest of a row, which is most of it, is never decoded. */
const WANTED = only((member) => ({ type: member(), timestamp: member('time'), payload: member(PAYLOAD) }));

interface Session {
  id: string;
  startedAt?: Time;
  parent?: string;
  forkOf?: string;
  /** The time of the latest row, while those are still copies. */
  copyingAt?: Time;
  model?: string;
  host?: string;
  service?: string;
  counters: number[];
  /** The latest input, and the input that the response in progress answers. */
  prompt?: { at: Time | undefined; human: boolean };
  answering?: Session['prompt'];
  compacted?: boolean;
  /** The latest values of `ReadOptions.keep`, which Codex logs for the session or the turn. */
  kept?: (string | undefined)[];
}

const sizeKey = ({ usage }: UsageRecord): string => `${promptTokens(usage)} ${usage.output}`;

export class CodexReader {
  readonly wanted = WANTED;
  readonly #collector: Collector;
  #session: Session;
  /** Requests seen in the older form alone, and counts of those seen in the newer form alone, by their size. */
  readonly #onlyCounted = new Map<string, UsageRecord[]>();
  readonly #onlyRecorded = new Map<string, number>();
  #records: UsageRecord[] = [];

  constructor(collector: Collector) {
    this.#collector = collector;
    this.#session = { id: collector.file, counters: [] };
  }

  accepts(row: Fields): boolean {
    const inSession = this.#session.startedAt !== undefined && row.timestamp !== undefined;
    return (ROWS.has(row.type) || inSession) && isFields(row.payload);
  }

  read(row: Fields, line: number): void {
    const payload = row.payload as Fields;
    const time = timeIn(row.timestamp, 'timestamp');
    const session = this.#session;
    if (session.copyingAt !== undefined) {
      session.copyingAt = time !== undefined && Math.abs(time - session.copyingAt) < BURST_GAP ? time : undefined;
    }
    if (row.type === 'session_meta') this.#open(payload, time);
    else if (row.type === 'turn_context') {
      session.model = nameOf(payload.model) ?? session.model;
      session.service = nameOf(payload.service_tier);
    } else if (row.type === 'token_usage_record') this.#readRecord(payload, time, line);
    else if (payload.type === 'token_count') this.#readCount(fieldsOf(payload.info), time, line);
    else if (row.type === 'compacted') session.compacted = true;
    else if (payload.type === 'user_message') session.prompt = { at: time, human: true };
    else if (row.type === 'response_item') {
      if (nameOf(payload.type)?.endsWith('_output')) session.prompt = { at: time, human: false };
      else if (payload.type !== 'message' || payload.role === 'assistant') session.answering ??= session.prompt;
    }
    if (this.#collector.options.keep && (row.type === 'session_meta' || row.type === 'turn_context')) {
      const values = this.#collector.targets.keptIn({ ...payload, payload });
      this.#session.kept = values.map((value, at) => value ?? this.#session.kept?.[at]);
    }
  }

  end(): void {
    for (const record of this.#records) this.#collector.add(record);
    this.#records = [];
    this.#onlyCounted.clear();
    this.#onlyRecorded.clear();
  }

  #open(payload: Fields, time: Time | undefined): void {
    const id = nameOf(payload.id) ?? this.#collector.file;
    const { copyingAt, forkOf, startedAt = 0, id: current } = this.#session;
    // A fork repeats its ancestors' opening rows too.
    const copied = copyingAt !== undefined || (id === forkOf && (time ?? 0) >= startedAt);
    if (copied) this.#session.copyingAt = time;
    if (copied || id === current) return;
    this.end();
    const spawn = fieldsOf(fieldsOf(fieldsOf(payload.source).subagent).thread_spawn);
    const session: Session = { id, startedAt: time, parent: nameOf(spawn.parent_thread_id), counters: [] };
    session.host = nameOf(payload.model_provider);
    session.forkOf = nameOf(payload.forked_from_id);
    if (session.forkOf !== undefined) session.copyingAt = time;
    this.#session = session;
  }

  /** An event is a request only when the running total has moved. */
  #readCount(info: Fields, time: Time | undefined, line: number): void {
    if (!isFields(info.total_token_usage)) return;
    const total = info.total_token_usage;
    if (total.input_tokens === null) throw new Refusal('broken', 'total_token_usage has no count of input tokens.');
    const session = this.#session;
    const before = session.counters;
    const counters = COUNTERS.map((key) => countIn(total[key], key));
    if (counters.every((count, index) => count === before[index])) return;
    session.counters = counters;

    const moved = (): Fields =>
      Object.fromEntries(COUNTERS.map((key, at) => [key, (counters[at] ?? 0) - (before[at] ?? 0)]));
    const record = this.#recordOf(isFields(info.last_token_usage) ? info.last_token_usage : moved(), time, line);
    record.counters = counters.join();
    record.id = counterId(record.timeIsApproximate ? 'copy' : session.id, record.counters);
    const key = sizeKey(record);
    const recorded = this.#onlyRecorded.get(key) ?? 0;
    if (recorded > 0) return void this.#onlyRecorded.set(key, recorded - 1);
    upsert(this.#onlyCounted, key, () => []).push(record);
    this.#keep(record);
  }

  /** Where both forms cover one request, this one wins. */
  #readRecord(payload: Fields, time: Time | undefined, line: number): void {
    const record = this.#recordOf(fieldsOf(payload.usage), time, line);
    record.id = nameOf(payload.response_id);
    const key = sizeKey(record);
    const counted = this.#onlyCounted.get(key)?.pop();
    if (counted) Object.assign(counted, { id: record.id ?? counted.id, usage: record.usage, line });
    else {
      this.#onlyRecorded.set(key, (this.#onlyRecorded.get(key) ?? 0) + 1);
      this.#keep(record);
    }
  }

  #keep(record: UsageRecord): void {
    const session = this.#session;
    this.#records.push(record);
    if (session.prompt === (session.answering ?? session.prompt)) session.prompt = undefined;
    session.answering = session.compacted = undefined;
  }

  #recordOf(counts: Fields, time: Time | undefined, line: number): UsageRecord {
    const session = this.#session;
    const prompt = session.answering ?? session.prompt;
    const record: UsageRecord = {
      format: CODEX.name,
      file: this.#collector.file,
      line,
      at: prompt?.at ?? time,
      endedAt: time,
      timeIsApproximate: session.copyingAt !== undefined,
      usage: usageIn(counts, CODEX),
      agent: 'codex',
      conversation: session.parent ?? session.id,
      thread: session.parent === undefined ? undefined : session.id,
      forkOf: session.forkOf,
      afterHuman: prompt?.human === true,
      afterCompaction: session.compacted === true,
    };
    const collector = this.#collector;
    collector.setModel(record, session.model, session.host);
    if (session.kept) record.kept = session.kept;
    if (!hasUsualKeys(counts)) accountFor(collector, { usage: counts }, counts, CODEX, line);
    if (counts.cached_input_tokens === undefined) collector.reportOnce('incomplete', line, NO_CACHE_COUNT);
    setService(record, session.service);
    return record;
  }
}
