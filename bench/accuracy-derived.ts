// How closely a plan that is derived from a log comes to that log's bill, and to the bill at another lifetime.
// Usage: node bench/accuracy-derived.ts TRACES_FOLDER [--seed N] [--write]
// --write saves the figures that the accuracy page shows. It exits 1 when a median is over its goal.

import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { loadDataset } from '../src/core/catalog/load.ts';
import type { Dataset } from '../src/core/engine/dataset.ts';
import { dollars } from '../src/core/engine/money.ts';
import { DAY, DAYS_IN_MONTH } from '../src/core/engine/time.ts';
import { formatPercent } from '../src/core/text/format.ts';
import type { UsageRecord } from '../src/core/usage/record.ts';
import { tableOf } from '../src/core/usage/table/record-table.ts';
import { derivePlan, GOOD_FIT } from '../src/tools/audit/plan/derive-plan.ts';
import { billRow, rowsOf } from '../src/tools/audit/price.ts';
import { table } from '../src/tools/command-line/terminal.ts';
import { budgetOf } from '../src/tools/planner/budget/budget.ts';
import { dateOf } from '../src/tools/planner/budget/plan-file.ts';
import { SEEDED_PRODUCTS } from './accuracy-derived/seeded-traffic.ts';
import { ANYWHERE, LIFETIMES, logOf, MARKED, type Sent } from './accuracy-derived/simulated-logs.ts';
import { apiClients, developersLogs, mooncake, proxiedAgents } from './accuracy-derived/traced-traffic.ts';
import { errorOf, NOW, quantile, rounded } from './accuracy-planner/traces.ts';

const GOALS = { logged: GOOD_FIT, other: 0.1 };
const PRODUCTS_OF_EACH_KIND = 12;

const { values: flags, positionals } = parseArgs({
  options: { write: { type: 'boolean' }, seed: { type: 'string', default: '5000' } },
  allowPositionals: true,
});
const [folder] = positionals;
if (!folder) {
  console.error('Usage: node bench/accuracy-derived.ts TRACES_FOLDER [--seed N] [--write]');
  process.exit(2);
}

interface Errors {
  logged: number[];
  other: number[];
}

const billOf = (dataset: Dataset, log: UsageRecord[]): number =>
  rowsOf(dataset, tableOf(log), NOW).sum((row) => dollars(billRow(row).total));

/** Derives a plan from the log of each lifetime, and prices it under both. */
function simulatedErrors(dataset: Dataset, traffic: Sent[]): Errors {
  const logs = LIFETIMES.map((lifetime) => logOf(dataset, traffic, lifetime));
  const errors: Errors = { logged: [], other: [] };
  for (const log of logs) {
    const plan = derivePlan(dataset, rowsOf(dataset, tableOf(log), NOW))?.plan;
    if (!plan) throw new Error('No plan was derived.');
    const days = new Set(log.map(({ at = 0 }) => Math.floor(at / DAY))).size;
    logs.forEach((truth, index) => {
      const workloads = plan.workloads.map((each) => (truth === log ? each : { ...each, strategy: LIFETIMES[index] }));
      const month = dollars(budgetOf(dataset, { ...plan, workloads }, dateOf(plan) ?? NOW).plans[0].total.total);
      errors[truth === log ? 'logged' : 'other'].push(errorOf((month * days) / DAYS_IN_MONTH, billOf(dataset, truth)));
    });
  }
  return errors;
}

/** A real bill shows only the lifetime that was used. */
function billedErrors(dataset: Dataset, log: UsageRecord[]): Errors {
  const fits = derivePlan(dataset, rowsOf(dataset, tableOf(log), NOW))?.fits ?? [];
  return { logged: fits.map(({ error }) => Math.abs(error)), other: [] };
}

function summary(
  errors: number[],
  goal: number,
): { plans: number; median: number; worst: number; met: number } | undefined {
  if (errors.length === 0) return undefined;
  const met = errors.filter((error) => error <= goal).length;
  return { plans: errors.length, median: rounded(quantile(errors, 0.5)), worst: rounded(Math.max(...errors)), met };
}

const real = loadDataset('data');
const seeds = Array.from({ length: PRODUCTS_OF_EACH_KIND }, (_, index) => Number(flags.seed) + index);
const sources: [string, Errors[]][] = [
  ['Claude Code, as billed', developersLogs(folder).map((log) => billedErrors(real, log))],
  ['Claude Code, through a proxy (WEKA)', proxiedAgents(folder).map((traffic) => simulatedErrors(MARKED, traffic))],
  ['API clients (ServeGen)', apiClients(folder).map((traffic) => simulatedErrors(MARKED, traffic))],
  ['Chat with no conversation ids (Mooncake)', [simulatedErrors(ANYWHERE, mooncake(folder))]],
  ...Object.entries(SEEDED_PRODUCTS).map(([name, make]): [string, Errors[]] => [
    `Made up: ${name.toLowerCase()}`,
    seeds.map((seed) => simulatedErrors(MARKED, make(seed))),
  ]),
];
const rows = sources.map(([name, errors]) => ({
  name,
  logged: summary(
    errors.flatMap(({ logged }) => logged),
    GOALS.logged,
  ),
  other: summary(
    errors.flatMap(({ other }) => other),
    GOALS.other,
  ),
}));

const saved = `${import.meta.dirname}/../src/site/accuracy/derived-accuracy.json`;
if (flags.write) writeFileSync(saved, `${JSON.stringify({ goals: GOALS, rows }, null, 2)}\n`);
process.exitCode = Number(
  rows.some(({ logged, other }) => (logged?.median ?? 0) > GOALS.logged || (other?.median ?? 0) > GOALS.other),
);

const cells = (each: ReturnType<typeof summary>): string[] =>
  each
    ? [`${formatPercent(each.median, 1)} / ${formatPercent(each.worst, 1)}`, `${each.met} of ${each.plans}`]
    : ['', ''];
console.log(
  table(
    [
      [
        'Error, median / worst',
        'As logged',
        `Within ${formatPercent(GOALS.logged)}`,
        'Other lifetime',
        `Within ${formatPercent(GOALS.other)}`,
      ],
      ...rows.map(({ name, logged, other }) => [name, ...cells(logged), ...cells(other)]),
    ],
    'lrrrr',
  ),
);
