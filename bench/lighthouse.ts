/** Lighthouse's mobile scores. npm fetches Lighthouse, which is too large to be a dependency. */
import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { median } from '../src/core/engine/collections.ts';
import { table } from '../src/tools/command-line/terminal.ts';
import { CHROMIUM_FLAGS, findChromium } from '../test/browser/support/chromium.ts';
import { serveSite } from './measure.ts';

// `node bench/lighthouse.ts RUNS ROUTE…` measures only those routes.
const [runs = '5', ...asked] = process.argv.slice(2);
const ROUTES = [
  '',
  'learn/',
  'learn/choosing-a-lifetime/',
  'providers/openai/',
  'compare/',
  'planner/',
  'audit/',
  'check/',
];
const CATEGORIES = ['performance', 'accessibility', 'best-practices', 'seo'];

interface Report {
  categories: Record<string, { score: number }>;
  audits: Record<string, { score: number | null; scoreDisplayMode: string; numericValue?: number }>;
}

// Lighthouse splits its flags at spaces.
const flags = [
  '--headless',
  ...CHROMIUM_FLAGS.filter((flag) => !flag.includes(' ')),
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

async function report(url: string): Promise<Report> {
  const options = `--quiet --output=json --no-enable-error-reporting --only-categories=${CATEGORIES} --chrome-flags="${flags.join(' ')}"`;
  const env = { ...process.env, CHROME_PATH: findChromium() };
  const { stdout } = await promisify(exec)(`npm exec --yes -- lighthouse@13.8.0 ${url} ${options}`, {
    env,
    maxBuffer: 1e8,
  });
  return JSON.parse(stdout);
}

const site = await serveSite();
const rows = [['Page', ...CATEGORIES, 'LCP ms', 'TBT ms', 'Failed audits']];
for (const route of asked.length > 0 ? asked : ROUTES) {
  const reports: Report[] = [];
  for (let run = 0; run < Number(runs); run++) reports.push(await report(site + route));
  const scores = CATEGORIES.map((name) =>
    median(reports.map(({ categories }) => (categories[name]?.score ?? 0) * 100)),
  );
  const times = ['largest-contentful-paint', 'total-blocking-time'].map((name) =>
    median(reports.map(({ audits }) => audits[name]?.numericValue ?? 0)),
  );
  const failed = Object.entries(reports[0]?.audits ?? {}).filter(
    ([, audit]) => audit.score === 0 && audit.scoreDisplayMode === 'binary',
  );
  rows.push([
    `/${route}`,
    ...[...scores, ...times].map((value) => value.toFixed(0)),
    failed.map(([name]) => name).join(' '),
  ]);
}
console.log(table(rows, 'lrrrrrrl'));
