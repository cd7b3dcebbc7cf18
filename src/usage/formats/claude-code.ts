/** Claude Code writes a row for each block of a response, and repeats the usage on each. */
import type { Collector } from '../collector.ts';
import { type Fields, fieldsOf, isFields, nameOf, numberOf } from '../fields.ts';
import type { Wanted } from '../json/pick.ts';
import type { UsageRecord } from '../record.ts';
import { setMarked, setModel, setService, setSpeedAndPlace } from '../terms.ts';
import { timeIn } from '../times.ts';
import { usageIn } from './counts.ts';
import { addIterations } from './iterations.ts';
import { ANTHROPIC } from './shapes.ts';

export const CLAUDE_CODE = 'Claude Code log';

const OTHER_ROWS = new Set<unknown>([
  'progress',
  'system',
  'summary',
  'file-history-snapshot',
  'queue-operation',
  'ai-title',
  'last-prompt',
  'mode',
  'permission-mode',
  'pr-link',
]);

const TURN: Wanted = {
  type: true,
  timestamp: 'time',
  message: { id: true, model: true, stop_reason: true, usage: true, content: { type: true } },
};

/** All that this reader looks at. The rest of a row, which is most of it, is never decoded. */
const WANTED: Wanted = {
  ...TURN,
  sessionId: true,
  isSidechain: true,
  agentId: true,
  subtype: true,
  isMeta: true,
  isCompactSummary: true,
  costUSD: true,
  usage: true,
  data: { agentId: true, message: TURN },
  // The names in the output of `claude -p`.
  session_id: true,
  parent_tool_use_id: true,
  modelUsage: true,
};

/** What the next request of a thread follows. */
interface Thread {
  name: string | undefined;
  promptedAt?: unknown;
  afterHuman?: boolean;
  afterCompaction?: boolean;
}

/** A request whose rows are still arriving. */
interface Request extends Thread {
  conversation: string | undefined;
  endedAt: unknown;
  /** The copy with the largest counts so far. */
  message: Fields;
  costUSD: unknown;
  line: number;
}

function sizeOf({ usage }: Fields): number {
  const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } = usage as Fields;
  const cached = numberOf(cache_read_input_tokens) + numberOf(cache_creation_input_tokens);
  return numberOf(input_tokens) + cached + numberOf(output_tokens);
}

export class ClaudeCodeReader {
  readonly wanted = WANTED;
  readonly #collector: Collector;
  #conversation: string | undefined;
  readonly #threads = new Map<string | undefined, Thread>();
  #unnamedAgents = 0;
  #request: Request | undefined;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  accepts(row: Fields): boolean {
    const { type } = row;
    if (type === 'assistant' || type === 'user') return isFields(row.message);
    if (row.usage !== undefined && type !== 'result') return false;
    if (OTHER_ROWS.has(type) || (typeof type === 'string' && row.isSidechain !== undefined)) return true;
    return type === 'result' ? isFields(row.modelUsage) : type === 'stream_event' && row.session_id !== undefined;
  }

  read(row: Fields, line: number): void {
    const conversation = nameOf(row.sessionId ?? row.session_id);
    if (conversation !== undefined && conversation !== this.#conversation) {
      this.#conversation = conversation;
      this.#threads.clear();
    }
    if (row.type === 'result') this.#readResult(row, line);
    else if (row.type !== 'progress') this.#readTurn(row, this.#agentOf(row), line);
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
    let thread = this.#threads.get(name);
    if (!thread) {
      thread = { name };
      this.#threads.set(name, thread);
    }
    const time = row.timestamp ?? outerTime;
    if (row.subtype === 'compact_boundary' || row.isCompactSummary === true) thread.afterCompaction = true;
    if (row.type === 'user') {
      thread.promptedAt = time;
      if (row.isMeta !== true) thread.afterHuman = !isToolResult(row);
    }
    const message = fieldsOf(row.message);
    if (row.type !== 'assistant' || !isFields(message.usage) || message.model === '<synthetic>') return;

    const open = this.#request;
    if (open && message.id !== undefined && open.message.id === message.id && open.name === name) {
      open.endedAt = time;
      if (sizeOf(message) < sizeOf(open.message)) return;
      open.message = message;
      open.costUSD = row.costUSD;
      open.line = line;
      return;
    }
    this.end();
    const { promptedAt = time, afterHuman, afterCompaction } = thread;
    const conversation = this.#conversation;
    const { costUSD } = row;
    this.#request = {
      name,
      promptedAt,
      afterHuman,
      afterCompaction,
      conversation,
      endedAt: time,
      message,
      costUSD,
      line,
    };
    thread.promptedAt = thread.afterHuman = thread.afterCompaction = undefined;
  }

  #recordOf(request: Request): UsageRecord {
    const { message } = request;
    const counts = message.usage as Fields;
    const record: UsageRecord = {
      format: CLAUDE_CODE,
      file: this.#collector.file,
      line: request.line,
      id: nameOf(message.id),
      at: timeIn(request.promptedAt, 'timestamp'),
      endedAt: timeIn(request.endedAt, 'timestamp'),
      model: undefined,
      spelling: undefined,
      usage: usageIn(counts, ANTHROPIC),
      partialOutput: !message.stop_reason,
      agent: true,
      conversation: request.conversation ?? this.#collector.file,
      thread: request.name,
      afterHuman: request.afterHuman === true,
      afterCompaction: request.afterCompaction === true,
    };
    const spelling = nameOf(message.model);
    if (spelling !== undefined) setModel(record, spelling);
    // Claude Code always sends cache markers.
    setMarked(record, true);
    setService(record, nameOf(counts.service_tier));
    setSpeedAndPlace(record, nameOf(counts.speed), nameOf(counts.inference_geo));
    if (typeof request.costUSD === 'number') record.loggedUsd = request.costUSD;
    addIterations(record, counts.iterations);
    return record;
  }

  /** `claude -p` ends with the totals of the run, which is all that its plain JSON output has. */
  #readResult(row: Fields, line: number): void {
    for (const [spelling, sums] of Object.entries(fieldsOf(row.modelUsage))) {
      const { inputTokens, cacheReadInputTokens, cacheCreationInputTokens, outputTokens } = fieldsOf(sums);
      const counts = {
        input_tokens: inputTokens,
        cache_read_input_tokens: cacheReadInputTokens,
        cache_creation_input_tokens: cacheCreationInputTokens,
        output_tokens: outputTokens,
      };
      const usage = usageIn(counts, ANTHROPIC);
      const { file } = this.#collector;
      const record: UsageRecord = { format: CLAUDE_CODE, file, line, usage, totals: { promptSize: 0 }, agent: true };
      setModel(record, spelling);
      setMarked(record, true);
      this.#collector.addSummary(record);
    }
  }
}

function isToolResult({ message }: Fields): boolean {
  const { content } = fieldsOf(message);
  return Array.isArray(content) && content.some((block) => block?.type === 'tool_result');
}
