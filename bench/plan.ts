/** How long a plan takes, in the library and from an edit to the painted result on the page. */
import { loadDataset } from '../src/core/catalog/load.ts';
import { allModels, isOnSale } from '../src/core/engine/models.ts';
import { table } from '../src/tools/command-line/terminal.ts';
import { hashOf } from '../src/tools/planner/budget/page-inputs.ts';
import { pageInputsOf } from '../src/tools/planner/budget/plan-link.ts';
import { plannerQuery } from '../src/tools/planner/link.ts';
import { plan } from '../src/tools/planner/plan.ts';
import { PRESETS } from '../src/tools/planner/presets.ts';
import { SUPPORT_BOT_MODEL } from '../src/tools/planner/support-bot.ts';
import type { Workload } from '../src/tools/planner/workload.ts';
import { launchChromium } from '../test/browser/support/chromium.ts';
import { medianEditTime, medianTimes, SLOWDOWN, serveSite } from './measure.ts';

const EDITS = 15;

const bot = PRESETS[0].workload;
const agent = PRESETS.find(({ id }) => id === 'coding-agent')?.workload ?? bot;
const month = Array.from({ length: 28 * 24 }, (_, hour) => 1 + ((hour * 7) % 23));
const year = Array.from({ length: 365 * 24 }, (_, hour) => (hour * 7) % 23);
const layered: Workload = { ...bot, sharedPrefix: 9000, keys: 100_000, skew: 1, traffic: { kind: 'office' } };
const CASES: [string, Workload, boolean?][] = [
  ['Support bot, 40 a day', { ...bot, perDay: 40 }],
  ['Support bot, a billion a day', { ...bot, perDay: 1e9 }],
  ['Support bot that can wait', bot, true],
  ['28 days of hourly counts', { ...bot, perDay: 40, traffic: { kind: 'hourly', counts: month } }],
  ['100,000 uneven keys in layers', layered],
  ['The same, on a year of hourly counts', { ...layered, traffic: { kind: 'hourly', counts: year } }],
  ['Coding agent', agent],
  ['Coding agent, 2,000 turns', { ...agent, conversation: { ...agent.conversation, turns: 2000 } }],
];

const at = Date.now();
const models = allModels(loadDataset('data')).filter((model) => isOnSale(model, at));

const inLibrary = medianTimes(
  EDITS,
  CASES.map(
    ([, workload, canWait]) =>
      (round) =>
        plan(models, { ...workload, prefix: workload.prefix + round }, { at, canWait }),
  ),
);

const site = await serveSite();
const browser = await launchChromium();
const prefixes = Array.from({ length: EDITS }, (_, edit) => String(18_000 + edit * 37));

/** With the current models ranked, and then with all of them. */
async function onPage(hash: string): Promise<number[]> {
  const page = await browser.newPage();
  await page.goto(`${site}planner/${hash}`);
  await page.locator('astro-island:not([ssr])').waitFor({ state: 'attached' });
  const current = await medianEditTime(page, 'plan-prefix', prefixes);
  await page.locator('#plan-all').dispatchEvent('click');
  const all = await medianEditTime(page, 'plan-prefix', prefixes);
  await page.close();
  return [current, all];
}

const rows = [
  ['Median ms', `Library, ${models.length} models`, `Page at ${SLOWDOWN}x, current models`, 'Page, all models'],
];
for (const [index, [name, workload, canWait]] of CASES.entries()) {
  const times = [inLibrary[index] ?? 0, ...(await onPage(plannerQuery(workload, { canWait })))];
  rows.push([name, ...times.map((time) => time.toFixed(1))]);
}
const workloads = [layered, ...PRESETS.slice(1, 5).map(({ workload }) => workload)].map((workload, index) => ({
  name: `Workload ${index + 1}`,
  model: SUPPORT_BOT_MODEL,
  workload,
}));
const budget = hashOf(pageInputsOf({ format: 1, months: 12, monthlyGrowth: 0.05, workloads }, at));
rows.push(['Five workloads for a year', '', ...(await onPage(budget)).map((time) => time.toFixed(1))]);
await browser.close();
console.log(table(rows, 'lrrr'));
