/** How long a plan takes in the library, in the command, and from an edit to the painted result on the page. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import type * as Library from '../src/library/index.ts';
import { table } from '../src/tools/command-line/terminal.ts';
import { hashOf } from '../src/tools/planner/budget/page-inputs.ts';
import type { PlanFile } from '../src/tools/planner/budget/plan-file.ts';
import { pageInputsOf } from '../src/tools/planner/budget/plan-link.ts';
import { launchChromium } from '../test/browser/support/chromium.ts';
import { medianEditTimes, medianTimes, numbersNear, SLOWDOWN, serveSite } from './measure.ts';
import { plansFor } from './plan/plans.ts';

const LIBRARY = new URL('../lib/library/index.js', import.meta.url).href;
const { planWorkload, planWorkloads }: typeof Library = await import(LIBRARY);

const EDITS = 5;
const FILE = '.cache/bench-plan.json';
/** Long enough for the ranking and the chart to start. */
const PAUSE = 600;
const MODELS = ['gpt-6.1-sol', 'claude-haiku-5-5', 'gemini-3.8-flash', 'deepseek-flash', 'claude-opus-5-5'];

// `node bench/plan.ts SEED WORDS` draws other sizes, and keeps the plans that have those words in their name.
const [seed = '1', wanted = ''] = process.argv.slice(2);
const plans = Object.entries(plansFor(Number(seed))).filter(([name]) => name.includes(wanted));

/** Each round has another volume, so that it cannot reuse the last one's cold starts. */
function inLibrary(plan: PlanFile): number[] {
  const grown = (round: number): PlanFile['workloads'] =>
    plan.workloads.map((each) => ({ ...each, workload: { ...each.workload, perDay: each.workload.perDay + round } }));
  return medianTimes(EDITS, [
    (round) => planWorkloads({ ...plan, workloads: grown(round) }),
    (round) =>
      grown(round + EDITS + 1)
        .slice(0, 1)
        .map(({ workload, canWait }) => planWorkload(workload, { canWait })),
  ]);
}

/** Over an empty Node program. */
function inCommand(plan: PlanFile): number {
  writeFileSync(FILE, JSON.stringify(plan));
  const runs = [
    ['-e', ''],
    ['lib/cli/main.js', 'plan', '--file', FILE],
  ];
  const [empty = 0, whole = 0] = medianTimes(
    3,
    runs.map((args) => () => execFileSync(process.execPath, args)),
  );
  return whole - empty;
}

const site = await serveSite();
const browser = await launchChromium();

/** With every model ranked. The last figure is the longest wait in the work that follows an edit. */
async function onPage(plan: PlanFile): Promise<number[]> {
  const page = await browser.newPage();
  await page.goto(`${site}planner/${hashOf(pageInputsOf(plan, Date.now()))}&plan.all=true`);
  await page.waitForLoadState('networkidle');
  const times = [];
  for (const control of ['#plan-prefix', '#plan-perDay']) {
    const texts = numbersNear(await page.inputValue(control), EDITS);
    times.push(await medianEditTimes(page, { control, texts }, PAUSE));
  }
  times.push(await medianEditTimes(page, { control: '#plan-model', texts: MODELS }, PAUSE));
  await page.close();
  return [...times.map(({ answer }) => answer), Math.max(...times.map(({ afterwards }) => afterwards))];
}

mkdirSync('.cache', { recursive: true });
const rows = [
  [
    'Median ms',
    'planWorkloads',
    'Every model',
    'Command',
    `Page at ${SLOWDOWN}x: prefix`,
    'Volume',
    'Model',
    'Afterwards',
  ],
];
for (const [name, plan] of plans) {
  const times = [...inLibrary(plan), inCommand(plan), ...(await onPage(plan))];
  rows.push([name, ...times.map((time) => time.toFixed(time < 10 ? 1 : 0))]);
}
await browser.close();
console.log(table(rows, 'lrrrrrrr'));
