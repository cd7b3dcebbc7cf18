// What real coding-agent sessions read and wrote, grouped by what the developer had just done.
// Usage: node bench/agent-habits.ts TRACES_FOLDER [--write]
// --write saves the token counts, which the agents page prices on every build.

import { createReadStream, globSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Cache, cachesAt } from '../src/core/engine/caches.ts';
import { groupBy, sumOf } from '../src/core/engine/collections.ts';
import { replay } from '../src/core/engine/replay.ts';
import { HOUR, MINUTE, type Time } from '../src/core/engine/time.ts';
import { promptTokens, type Usage } from '../src/core/engine/usage.ts';
import { mergeReadings } from '../src/core/usage/merge.ts';
import { readUsage } from '../src/core/usage/read.ts';
import { recordsIn } from '../src/core/usage/table/stored-record.ts';
import { modelWith, NOW, RATES, rowsOf } from './accuracy-planner/traces.ts';

const RESULTS = join(import.meta.dirname, '../src/site/guides/agents/habits.json');
const LIFETIMES = ['5m', '1h'];
/** A request missed if it lost more than both of these, of the prompt that it could have read. */
const MISS = { tokens: 2000, share: 0.1 };
/** The upper ends of the groups of prompt size, and of pauses in a session. */
const SIZES = [50_000, 100_000, 150_000, Infinity];
const PAUSES = [0, 2, Infinity];

type Habit = 'first' | 'toolResult' | 'message' | 'pause' | 'modelSwitch' | 'compaction';
interface Request {
  at: Time;
  usage: Usage;
  after: Habit;
  missed: boolean;
}

function sessionOf(rows: Record<string, string>[], lifetime: number): Request[] {
  const usages = rows.map((row) => ({
    input: Number(row.input),
    read: Number(row.cache_read),
    writes: { '5m': Number(row.cache_write_5m), '1h': Number(row.cache_write_1h) },
    // Most of these logs hold a placeholder for the output.
    output: 0,
  }));
  return rows.map((row, index) => {
    const [previous, usage, at] = [rows[index - 1], usages[index] as Usage, Number(row.start_ms)];
    if (!previous) return { at, usage, after: 'first', missed: false };
    const causes: [Habit, boolean][] = [
      ['compaction', row.after_compaction === '1'],
      ['pause', at - Number(previous.start_ms) >= lifetime],
      ['modelSwitch', row.model !== previous.model],
      ['message', row.after_human === '1'],
    ];
    const readable = Math.min(promptTokens(usage), promptTokens(usages[index - 1] as Usage));
    const missed = readable - usage.read > Math.max(MISS.tokens, MISS.share * readable);
    return { at, usage, after: causes.find(([, holds]) => holds)?.[0] ?? 'toolResult', missed };
  });
}

const inputOf = (requests: { usage: Usage }[]): Usage => ({
  input: sumOf(requests, ({ usage }) => usage.input),
  read: sumOf(requests, ({ usage }) => usage.read),
  writes: Object.fromEntries(LIFETIMES.map((id) => [id, sumOf(requests, ({ usage }) => usage.writes?.[id] ?? 0)])),
  output: 0,
});

const totalsOf = (requests: Request[]): { requests: number; missed: number; usage: Usage } => ({
  requests: requests.length,
  missed: requests.filter(({ missed }) => missed).length,
  usage: inputOf(requests),
});

/** The session under another lifetime. A miss that no pause explains happens under any lifetime. */
function replayed(session: Request[], cache: Cache): { usage: Usage }[] {
  const calls = session.map(({ at, usage, after, missed }) => ({
    at,
    prefix: promptTokens(usage) - usage.input,
    suffix: usage.input,
    output: 0,
    shared: missed && after !== 'pause' ? usage.read : undefined,
    // The tools and the system prompt, where other sessions had kept them cached.
    warm: missed || after === 'first' ? usage.read : 0,
  }));
  return replay(cache, calls);
}

/** Pauses that only the longer lifetime outlasts. */
const pausesIn = (session: Request[]): number =>
  session.slice(1).filter(({ at }, index) => {
    const pause = at - (session[index] as Request).at;
    return pause >= 5 * MINUTE && pause < HOUR;
  }).length;

/** `upTo` is null in the last group. */
function inBands<T, R>(items: T[], limits: number[], sizeOf: (item: T) => number, sum: (items: T[]) => R): object[] {
  const groups = groupBy(items, (item) => limits.find((limit) => sizeOf(item) <= limit));
  return limits.map((upTo) => ({ upTo, ...sum(groups.get(upTo) ?? []) }));
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { write: { type: 'boolean' } } });
const [traces] = positionals;
if (traces === undefined) {
  console.error('Usage: node bench/agent-habits.ts TRACES_FOLDER [--write]');
  process.exit(2);
}

const listed = rowsOf(traces, 'agent-sessions.csv');
const rows = groupBy(rowsOf(traces, 'agent-requests.csv.gz'), ({ session }) => session);
const sessions = listed.map(({ session, ttl_s }) => sessionOf(rows.get(session) ?? [], Number(ttl_s) * 1000));
const requests = sessions.flat();
const hits = requests.filter(({ after, missed }) => after !== 'first' && !missed);
const caches = cachesAt(modelWith(RATES), NOW);

const codexLogs = globSync(join(traces, 'codex/*.jsonl')).sort();
const codex = mergeReadings(
  await Promise.all(codexLogs.map((file) => readUsage(file, createReadStream(file)))),
).records;

const results = {
  sessions: sessions.length,
  developers: new Set(listed.map(({ developer }) => developer)).size,
  miss: MISS,
  all: totalsOf(requests),
  after: Object.fromEntries(
    [...groupBy(requests, ({ after }) => after)].map(([habit, group]) => [habit, totalsOf(group)]),
  ),
  hitsBySize: inBands(hits, SIZES, ({ usage }) => promptTokens(usage), totalsOf),
  byPauses: inBands(sessions, PAUSES, pausesIn, (group) => ({
    sessions: group.length,
    requests: group.flat().length,
    ...Object.fromEntries(
      caches.map((cache) => [cache.id, inputOf(group.flatMap((session) => replayed(session, cache)))]),
    ),
  })),
  codex: { sessions: codexLogs.length, requests: codex.length, usage: inputOf([...recordsIn(codex)]) },
};

const json = `${JSON.stringify(results, null, 2)}\n`;
console.log(json);
if (values.write) writeFileSync(RESULTS, json);
