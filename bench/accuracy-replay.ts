// How closely the audit's replay reproduces the input cost of real agent logs.
// Usage: node bench/accuracy-replay.ts TRACES_FOLDER [--write]
// --write saves the figures that the accuracy page shows. It exits 1 when a limit is missed.

import { createReadStream, globSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadDataset } from '../src/core/catalog/load.ts';
import { groupBy, median, quantile, sumOf } from '../src/core/engine/collections.ts';
import { dollars } from '../src/core/engine/money.ts';
import { replay } from '../src/core/engine/replay.ts';
import { HOUR, MINUTE } from '../src/core/engine/time.ts';
import { formatPercent } from '../src/core/text/format.ts';
import { mergeReadings } from '../src/core/usage/merge.ts';
import { readUsage } from '../src/core/usage/read.ts';
import { type RecordTable, tableOf } from '../src/core/usage/table/record-table.ts';
import { examine } from '../src/tools/audit/examine.ts';
import { Ledger } from '../src/tools/audit/ledger.ts';
import { inputCost } from '../src/tools/audit/replay/policies.ts';
import { replayAsLogged } from '../src/tools/audit/replay/replay-run.ts';
import { idleBefore, type Run, runsOf } from '../src/tools/audit/replay/runs.ts';
import { ledgerOf } from '../src/tools/audit/summary.ts';
import { table } from '../src/tools/command-line/terminal.ts';
import { developersLogs } from './accuracy-derived/traced-traffic.ts';

const LEAST_REQUESTS = 10;
const LIMITS = { total: 0.03, median: 0.06, p90: 0.25 };
const RESULTS = join(import.meta.dirname, '../src/site/accuracy/replay-accuracy.json');

const { positionals, values } = parseArgs({ allowPositionals: true, options: { write: { type: 'boolean' } } });
const [traces] = positionals;
if (traces === undefined) {
  console.error('Usage: node bench/accuracy-replay.ts TRACES_FOLDER [--write]');
  process.exit(2);
}
const dataset = loadDataset(join(import.meta.dirname, '../data'));
const runsIn = (records: RecordTable): Run[] => [...runsOf(examine(dataset, records, { now: Date.now() }))];
/** Each developer's requests are audited together and apart from the others', as that developer would. */
const agentRuns = (folder: string): Run[] => developersLogs(folder).map(tableOf).flatMap(runsIn);

async function logRuns(folder: string): Promise<Run[]> {
  const files = globSync(join(folder, 'claude-code/*.jsonl')).sort();
  return runsIn(mergeReadings(await Promise.all(files.map((file) => readUsage(file, createReadStream(file))))).records);
}

/** A harder test, with no limits: after a run's first request, the replay is told nothing of what was read. */
function replayBlind(run: Run): Ledger {
  const calls = run.requests.map(({ at, prefix, prompt, usage, traits, tariff }, index) => {
    const common = idleBefore(run, at) < run.cache.duration ? run.common : 0;
    const rewritten = traits.afterCompaction || prompt < (run.requests.at(index - 1)?.prompt ?? 0);
    const warm = index === 0 ? usage.read : common;
    return { at, prefix, suffix: prompt - prefix, output: usage.output, shared: rewritten ? 0 : prefix, warm, tariff };
  });
  const ledger = new Ledger();
  for (const { call, usage } of replay(run.cache, [...calls])) ledger.add(call.tariff, usage);
  return ledger;
}

const rounded = (share: number): number => Number(share.toFixed(4));

function errorsOf(
  runs: Run[],
  play: (run: Run) => Ledger,
): typeof LIMITS & { conversations: number; requests: number } {
  const cost = (ledger: Ledger): number => dollars(inputCost(ledger.bill()));
  const conversations = [...groupBy(runs, ({ first }) => first.conversation).values()]
    .map((group) => ({
      requests: sumOf(group, ({ requests }) => requests.length),
      actual: sumOf(group, ({ requests }) => cost(ledgerOf(requests))),
      replayed: sumOf(group, (run) => cost(play(run))),
    }))
    .filter(({ requests }) => requests >= LEAST_REQUESTS);
  const errors = conversations.map(({ actual, replayed }) => Math.abs(replayed / actual - 1));
  return {
    conversations: conversations.length,
    requests: sumOf(conversations, ({ requests }) => requests),
    total: rounded(sumOf(conversations, ({ replayed }) => replayed) / sumOf(conversations, ({ actual }) => actual) - 1),
    median: rounded(median(errors)),
    p90: rounded(quantile(errors, 0.9)),
  };
}

/** A what-if takes a longer lifetime to bridge every pause inside it. This is how often it really did. */
function bridgedPauses(runs: Run[]): { pauses: number; hitShare: number } {
  const bridged = runs.flatMap(({ requests }) =>
    [...requests].filter(({ at, cause }, index) => {
      const previous = requests.at(index - 1);
      if (previous?.cache.duration !== HOUR || cause?.kind === 'compaction' || cause?.kind === 'model-switch')
        return false;
      return at - previous.at >= 5 * MINUTE && at - previous.at < HOUR;
    }),
  );
  const hits = bridged.filter(({ cause }) => cause?.kind !== 'prefix-changed');
  return { pauses: bridged.length, hitShare: rounded(hits.length / bridged.length) };
}

const [agent, logs] = [agentRuns(traces), await logRuns(traces)];
const results = {
  limits: LIMITS,
  leastRequests: LEAST_REQUESTS,
  agent: { audit: errorsOf(agent, (run) => replayAsLogged(run).all), blind: errorsOf(agent, replayBlind) },
  oddLogs: { audit: errorsOf(logs, (run) => replayAsLogged(run).all), blind: errorsOf(logs, replayBlind) },
  bridged: bridgedPauses(agent),
};

const percents = ({ total, median, p90 }: typeof LIMITS): string[] =>
  [total, median, p90].map((share) => formatPercent(share, 1));
const rows = (['agent', 'oddLogs'] as const).flatMap((set) =>
  Object.entries(results[set]).map(([mode, errors]) => [set, mode, String(errors.conversations), ...percents(errors)]),
);
const header = ['Traces', 'Replay', 'Conversations', 'Total', 'Median', '90th'];
console.log(table([header, ...rows, ['agent', 'limit for audit', '', ...percents(LIMITS)]], 'llrrrr'));
const { pauses, hitShare } = results.bridged;
console.log(`\nOf ${pauses} pauses of 5 to 60 minutes under a 1-hour lifetime, ${formatPercent(hitShare)} hit.`);
if (values.write) writeFileSync(RESULTS, `${JSON.stringify(results, null, 2)}\n`);

const { total, median: middle, p90 } = results.agent.audit;
if (!(Math.abs(total) <= LIMITS.total && middle <= LIMITS.median && p90 <= LIMITS.p90)) {
  console.error('The replay misses a limit.');
  process.exitCode = 1;
}
