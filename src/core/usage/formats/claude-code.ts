/** Claude Code writes a row for each block of a response, and repeats the usage on each. */
import { upsert } from '../../engine/collections.ts';
import type { Time } from '../../engine/time.ts';
import type { Collector } from '../collector.ts';
import { Refusal } from '../messages.ts';
import type { UsageRecord } from '../record.ts';
import { setService, setSpeedAndPlace } from '../terms.ts';
import { timeIn } from '../times.ts';
import { type Fields, fieldsOf, isFields, nameOf, numberOf } from '../untrusted-values.ts';
import { accountFor, hasOnlyKeysOf } from './agent-accounting.ts';
import { OUTPUT_DETAILS, ROW, USAGE } from './claude-code-members.ts';
import { resultRecords } from './claude-result.ts';
import { usageIn } from './counts.ts';
import { withExtras, withIterations } from './iterations.ts';
import { ANTHROPIC, CLAUDE_CODE } from './shapes.ts';

/** Any other key makes the row's figures be accounted for one by one. */
const hasUsualKeys = hasOnlyKeysOf(USAGE);
const hasUsualDetails = hasOnlyKeysOf(OUTPUT_DETAILS);

const hasCacheCounts = (usage: Fields): boolean =>
  usage.cache_read_input_tokens !== undefined && usage.cache_creation_input_tokens !== undefined;

function isUsual(usage: Fields): boolean {
  const usesTools = isFields(usage.server_tool_use) && Object.values(usage.server_tool_use).some(Boolean);
  const details = usage.output_tokens_details ?? {};
  const areInOutput =
    isFields(details) && hasUsualDetails(details) && numberOf(details.thinking_tokens) <= numberOf(usage.output_tokens);
  return hasCacheCounts(usage) && !usesTools && areInOutput && hasUsualKeys(usage);
}

/** Rows that hold no usage, under names that only Claude Code uses. */
const OWN_ROWS = new Set<unknown>(
  `file-history-snapshot queue-operation ai-title custom-title last-prompt permission-mode pr-link
  bridge-session`.split(/\s+/),
);
/** Other loggers use such names too, so these count as Claude Code's only inside one of its conversations. */
const OTHER_ROWS = new Set<unknown>(['progress', 'system', 'summary', 'mode', 'agent-name']);

/** What the next request of a thread follows. */
interface Thread {
  name: string | undefined;
  promptedAt: Time | undefined;
  afterHuman: boolean;
  afterCompaction: boolean;
}

const newThread = (name?: string): Thread => ({
  name,
  promptedAt: undefined,
  afterHuman: false,
  afterCompaction: false,
});

/** A request whose rows are still arriving. */
interface OpenRequest {
  thread: Thread;
  conversation: string | undefined;
  startedAt: Time | undefined;
  endedAt: Time | undefined;
  /** The copy with the largest counts so far. */
  row: Fields;
  message: Fields;
  line: number;
}

function sizeOf({ usage }: Fields): number {
  const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } = usage as Fields;
  const cached = numberOf(cache_read_input_tokens) + numberOf(cache_creation_input_tokens);
  return numberOf(input_tokens) + cached + numberOf(output_tokens);
}

export class ClaudeCodeReader {
  readonly wanted = ROW;
  readonly #collector: Collector;
  #conversation: string | undefined;
  #main = newThread();
  readonly #agents = new Map<string, Thread>();
  #unnamedAgents = 0;
  #request: OpenRequest | undefined;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  accepts(row: Fields): boolean {
    const { type } = row;
    if (type === 'user') return isFields(row.message);
    if (type === 'assistant') return isFields(row.message) && isOwnMessage(row.message, row);
    if (row.usage !== undefined && type !== 'result') return false;
    if (typeof type === 'string' && row.isSidechain !== undefined) return true;
    if (type === 'progress' && isFields(fieldsOf(row.data).message)) return true;
    if (OWN_ROWS.has(type)) return true;
    if (OTHER_ROWS.has(type)) return this.#conversation !== undefined || row.leafUuid !== undefined;
    return type === 'result' ? isFields(row.modelUsage) : type === 'stream_event' && row.session_id !== undefined;
  }

  /** Without its usual cache counts, a row may have them in a member that is not picked. */
  needsWholeRow({ type, message }: Fields): boolean {
    const usage = type === 'assistant' ? fieldsOf(message).usage : undefined;
    return isFields(usage) && !hasCacheCounts(usage);
  }

  read(row: Fields, line: number): void {
    const conversation = nameOf(row.sessionId ?? row.session_id);
    if (conversation !== undefined && conversation !== this.#conversation) {
      this.#conversation = conversation;
      this.#main = newThread();
      this.#agents.clear();
    }
    if (row.type === 'result') {
      for (const record of resultRecords(row, line, this.#collector)) this.#collector.add(record);
    } else if (row.type !== 'progress') this.#readTurn(row, this.#agentOf(row), line);
    else {
      const { agentId, message } = fieldsOf(row.data);
      if (isFields(message)) this.#readTurn(message, nameOf(agentId) ?? 'sub-agent', line, row.timestamp);
    }
  }

  end(): void {
    const request = this.#request;
    this.#request = undefined;
    try {
      if (request) this.#collector.add(this.#recordOf(request));
    } catch (error) {
      this.#collector.refuse(error, request?.line);
    }
  }

  #agentOf(row: Fields): string | undefined {
    if (row.isSidechain !== true) return nameOf(row.parent_tool_use_id);
    if (row.agentId !== undefined) return nameOf(row.agentId);
    // Old logs do not name sub-agents. Each starts with a prompt that is not a tool result.
    if (row.type === 'user' && !isToolResult(row)) this.#unnamedAgents++;
    return `sub-agent ${this.#unnamedAgents}`;
  }

  #readTurn(row: Fields, name: string | undefined, line: number, outerTime?: unknown): void {
    const thread = name === undefined ? this.#main : upsert(this.#agents, name, () => newThread(name));
    if (row.subtype === 'compact_boundary' || row.isCompactSummary === true) thread.afterCompaction = true;
    const time = timeIn(row.timestamp ?? outerTime, 'timestamp');
    if (row.type === 'user') {
      thread.promptedAt = time;
      if (row.isMeta !== true) thread.afterHuman = !isToolResult(row);
    }
    const message = fieldsOf(row.message);
    if (row.type !== 'assistant' || !message.usage || message.model === '<synthetic>') return;
    if (!isFields(message.usage)) throw new Refusal('broken', 'message.usage is not an object of counts.');

    const open = this.#request;
    if (open && message.id !== undefined && open.message.id === message.id && open.thread.name === name) {
      open.endedAt = time;
      if (message.usage !== open.message.usage && sizeOf(message) < sizeOf(open.message)) return;
      open.message = message;
      open.row = row;
      open.line = line;
      return;
    }
    this.end();
    const startedAt = thread.promptedAt ?? time;
    this.#request = { thread, conversation: this.#conversation, startedAt, endedAt: time, message, row, line };
    if (name === undefined) this.#main = newThread();
    else this.#agents.delete(name);
  }

  #recordOf(request: OpenRequest): UsageRecord {
    const { row, message, thread } = request;
    const collector = this.#collector;
    const counts = message.usage as Fields;
    const record: UsageRecord = {
      format: CLAUDE_CODE,
      file: this.#collector.file,
      line: request.line,
      id: nameOf(message.id),
      at: request.startedAt,
      endedAt: request.endedAt,
      model: undefined,
      usage: usageIn(counts, ANTHROPIC),
      partialOutput: !message.stop_reason,
      agent: 'claude-code',
      // Claude Code always sends cache markers.
      marked: true,
      conversation: request.conversation ?? this.#collector.file,
      thread: thread.name,
      afterHuman: thread.afterHuman,
      afterCompaction: thread.afterCompaction,
    };
    collector.setModel(record, nameOf(message.model));
    setService(record, nameOf(counts.service_tier));
    setSpeedAndPlace(record, nameOf(counts.speed), nameOf(counts.inference_geo));
    if (typeof row.costUSD === 'number') record.loggedUsd = row.costUSD;
    if (collector.options.keep) record.kept = collector.targets.keptIn(row);
    const stepped = withIterations(record.usage, counts.iterations, record.model);
    if (stepped) record.usage = stepped.usage;
    const extras = isUsual(counts) ? undefined : accountFor(collector, row, counts, ANTHROPIC, request.line);
    if (extras) record.usage.extras = extras;
    if (stepped) record.parts = withExtras(stepped.parts, record.usage);
    return record;
  }
}

/** Other loggers also have rows of type `assistant`, with another provider's counts. */
function isOwnMessage({ usage }: Fields, row: Fields): boolean {
  const marked = row.isSidechain !== undefined || row.parent_tool_use_id !== undefined;
  if (!isFields(usage)) return marked || usage !== undefined;
  if (usage.input_tokens === undefined) return usage.prompt_tokens === undefined;
  return marked || usage.input_tokens_details === undefined;
}

function isToolResult({ message }: Fields): boolean {
  const { content } = fieldsOf(message);
  return Array.isArray(content) && content.some((block) => block?.type === 'tool_result');
}
