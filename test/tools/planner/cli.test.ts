import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const BOT = '--prefix 20k --input 800 --output 400 --per-day 3,000';

function plan(args, input) {
  const command = ['src/cli/main.ts', 'plan', '--date', '2026-11-04', ...args.split(' ').filter(Boolean)];
  return spawnSync(process.execPath, command, { encoding: 'utf8', input });
}
const json = (args, input) => JSON.parse(plan(`${args} --json`, input).stdout);
const usdOf = ({ options }, strategy) => options.find((option) => option.strategy === strategy).usd;

test('the support bot costs the worked figures, as exact strings', () => {
  const result = json(`${BOT} --model claude-sonnet-5-5 --cold-starts 24`);
  expect(['none', '5m', '1h'].map((strategy) => usdOf(result, strategy))).toEqual(['4104', '718.56', '740.16']);
});

test('without a model, every model on sale is listed, cheapest first, each with "none"', () => {
  const { options } = json(BOT);
  const costs = options.map(({ usd }) => Number(usd));
  expect(costs).toEqual(costs.toSorted((a, b) => a - b));
  const models = new Set(options.map(({ model }) => model));
  expect(options.filter(({ strategy }) => strategy === 'none')).toHaveLength(models.size);
  expect([models.has('claude-haiku-4-5'), models.has('claude-sonnet-5-6')]).toEqual([true, false]);
});

test('the table opens with the answer, and says when the prefix is changing', () => {
  const { stdout } = plan(`${BOT} --model claude-sonnet-5-5 --cold-starts 2000`);
  expect(stdout.split('\n')[0]).toBe(
    'On Claude Sonnet 5.5, the cheapest way is the 5-minute cache: $3,564.00 a month, which saves $540.00 (13%).',
  );
  expect(stdout).toContain('the prefix is changing');
});

test('a conversation grows by its input and output on each turn', () => {
  // Prompts of 1,100, 1,400 and 1,700 tokens at $2, and 600 output tokens at $10, 30 times.
  const result = json('--model claude-sonnet-5-5 --prefix 1000 --input 100 --output 200 --per-day 1 --turns 3');
  expect(usdOf(result, 'none')).toBe('0.432');
});

test('flags change a preset, and a service tier changes every price', () => {
  expect(usdOf(json('--preset support-bot --per-day 300 --model claude-sonnet-5-5 --service batch'), 'none')).toBe(
    '205.2',
  );
});

test('hourly counts come from standard input', () => {
  const { options } = json(
    `--preset low-traffic --model claude-sonnet-5-5 --hourly - --utc-offset -5`,
    `3000${' 0'.repeat(23)}`,
  );
  expect(options.find(({ strategy }) => strategy === '1h').misses).toBeCloseTo(30, 6);
  expect(usdOf({ options }, 'none')).toBe('4104');
});

const SONNET = '--model claude-sonnet-5-5 --prefix 20k --input 800 --output 400';
const TEN_AN_HOUR = `hour,requests,errors\n${Array.from({ length: 24 }, (_, hour) => `${hour}:00,10,1`).join('\n')}`;

test('a table counts requests, which are shared out among the turns of a conversation', () => {
  const { workload, trafficRead } = json(`${SONNET} --turns 8 --hourly -`, TEN_AN_HOUR);
  expect([workload.perDay, trafficRead[0]]).toEqual([30, expect.stringContaining('240 requests on the average day')]);
});

test('a table that is unclear names the flag that settles it', () => {
  const unclear = TEN_AN_HOUR.replace('requests,errors', 'web,app');
  expect(plan(`${SONNET} --hourly -`, unclear).stderr).toContain('Add --hourly-column with "web", "app" or "all"');
  expect(json(`${SONNET} --hourly - --hourly-column app`, unclear).workload.perDay).toBe(24);
});

test('months and growth give a budget, from flags and from a file alike', () => {
  const growth = '--months 2 --monthly-growth 50';
  const workload = { prefix: 20_000, input: 800, output: 400, perDay: 3000 };
  const file = JSON.stringify({
    format: 1,
    workloads: [{ name: 'Bot', model: 'claude-sonnet-5-5', strategy: 'none', workload }],
  });
  expect(json(`${SONNET} --per-day 3000 --strategy none ${growth}`).budget.usd).toBe('10260');
  expect(plan(`--file - ${growth}`, file).stdout).toMatch(
    /^This plan costs \$10,260\.00 for 2 months\.[\s\S]*20,000-token prefix/,
  );
});

test('an audit’s report opens with the warnings on its plan', () => {
  const workload = { prefix: 20_000, input: 800, output: 400, perDay: 3000 };
  const saved = { format: 1, workloads: [{ name: 'Bot', model: 'claude-sonnet-5-5', workload }] };
  const report = JSON.stringify({ format: 1, plan: saved, planFit: { warnings: ['It is 40% off.\u001b[2J'] } });
  expect(plan('--file -', report)).toMatchObject({ status: 0, stderr: 'cachemath: It is 40% off.\\u001b[2J\n' });
  expect(plan('--file -', JSON.stringify(saved)).stderr).toBe('');
});

test('the help names the flags', () => {
  expect(plan('--help').stdout).toMatch(/--cold-starts[\s\S]*--turns/);
});

test.each([
  ['', 'Give --prefix, --input, --output and --per-day'],
  [`${BOT} --per-day 0`, '--per-day "0": Use at least 0.01.'],
  [`${BOT} --input -5`, '--input "-5": It cannot be negative.'],
  [`${BOT} --prefix 1e99`, 'Use at most 10,000,000.'],
  [`${BOT} --output lots`, 'That is not a number.'],
  [`${BOT} --model claude-sonet-5-5`, 'Did you mean claude-sonnet-5-5,'],
  [`${BOT} --traffic spiky`, 'Use typical, random, even, office'],
  [`${BOT} --traffic even --cold-starts 3`, 'only one of'],
  [`${BOT} --cold-starts 4000`, 'at most 3,000 times a day'],
  [`${BOT} --growth 100`, '--growth needs --turns.'],
  [`${BOT} --price-input 1`, '--price-input needs --model.'],
  [`${BOT} --hourly missing.csv`, 'no such file'],
  [`${BOT} --bursts 30`, '--burst-minutes: That many bursts fit'],
  [`${BOT} --keys 50 --skew 1 --busiest-tenth 60`, 'Give only one'],
  [`${BOT} --months 6`, '--months needs --model.'],
  [`${BOT} --platform attic`, '--platform: There are no prices for the host "attic"'],
  [`${BOT} --counted-on claude-sonet-5-5`, '--counted-on: There is no model'],
  ['--file package.json', '--file "package.json": format: A plan starts with'],
  ['--file plan.json --prefix 5', '--prefix cannot be used with --file'],
  [`${BOT} --service gold`, 'Use standard, batch'],
])('bad input exits 2 with one line: %s', (args, message) => {
  const { status, stdout, stderr } = plan(args);
  expect([status, stdout, stderr.trimEnd().split('\n').length]).toEqual([2, '', 1]);
  expect(stderr).toContain(message);
});
