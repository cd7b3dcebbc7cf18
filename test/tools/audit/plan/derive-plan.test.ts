import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLink } from '../../../../src/core/text/link.ts';
import { tableOf } from '../../../../src/core/usage/table/record-table.ts';
import { planWorkloads } from '../../../../src/library/plan.ts';
import { derivePlan } from '../../../../src/tools/audit/plan/derive-plan.ts';
import { rowsOf } from '../../../../src/tools/audit/price.ts';
import { PAGE_FIELDS } from '../../../../src/tools/planner/budget/page-inputs.ts';
import { planOf } from '../../../../src/tools/planner/budget/plan-link.ts';
import { evidence, inventedDataset, MODES, NOW } from '../../../support/invented.ts';
import { arrivals, keyPicker, seeded } from '../../planner/seeded.ts';
import { request, turn, withSecondModel } from '../records.ts';

const DAY = 1440;
/** The minute of the made-up log at which a day starts. */
const MIDNIGHT = -720 - 7 * DAY;
const derived = (records, groupOf, dataset = inventedDataset()) =>
  derivePlan(dataset, rowsOf(dataset, tableOf(records), NOW), groupOf);
const usdOf = ({ options }, strategy) => Number(options.find((option) => option.strategy === strategy).usd);
const minutesOf = (random, days, perDay) =>
  arrivals(random, days, 86_400_000, () => perDay / 86_400_000).map((at) => MIDNIGHT + at / 60_000);

/** The log and the bill of questions on 80 documents behind 3,000 shared tokens, by the plain rule of a lifetime. */
function documents(lifetime, minutes, writePrice) {
  const random = seeded(3);
  const pick = keyPicker(random, 80, 1);
  const lastUse = new Map();
  let usd = 0;
  const records = minutesOf(random, 4, 900).map((minute) => {
    const key = pick();
    const size = 3000 + 8000 + 37 * key;
    const isWarm = (id) => minute - (lastUse.get(id) ?? -Infinity) < minutes;
    const read = isWarm(key) ? size : isWarm('shared') ? 3000 : 0;
    lastUse.set(key, minute).set('shared', minute);
    usd += (200 * 10 + read + (size - read) * writePrice + 300 * 50) / 1e6;
    return request(minute, { input: 200, read, write: size - read, lifetime, output: 300, kept: ['docs'] });
  });
  return { records, month: (usd * 30) / 4 };
}

const steady = Array.from({ length: 96 }, (_, index) =>
  request(MIDNIGHT + index * 30, { write: 20_000, input: 800, output: 400, kept: ['timer'] }),
);

describe('questions on documents', () => {
  const logs = { '5m': documents('5m', 5, 12.5), '1h': documents('1h', 60, 20) };

  test.each([
    ['5m', '1h'],
    ['1h', '5m'],
  ])('logged at %s come within 2% of their bill, and within 5% at %s', (logged, other) => {
    const { plan } = derived(logs[logged].records);
    const [result] = planWorkloads(plan, { dataset: inventedDataset() }).workloads;
    expect(plan.workloads).toMatchObject([
      { strategy: logged, workload: { sharedPrefix: 3000, input: 200, output: 300 } },
    ]);
    expect(Math.abs(usdOf(result, logged) / logs[logged].month - 1)).toBeLessThan(0.02);
    expect(Math.abs(usdOf(result, other) / logs[other].month - 1)).toBeLessThan(0.05);
  });

  test('are told apart from another feature, by a group or without one', () => {
    const records = [...logs['5m'].records, ...steady];
    expect(derived(records, (row) => row.keptValue(0)).plan.workloads.map(({ name }) => name)).toEqual([
      'docs',
      'timer',
    ]);
    expect(derived(records).plan.workloads.map(({ workload }) => workload.sharedPrefix)).toEqual([3000, undefined]);
  });

  test('open in the planner as the same plan', () => {
    const { plan, route } = derived([...logs['5m'].records, ...steady]);
    const { values, ignored } = readLink(route.slice(route.indexOf('#')), 'plan', PAGE_FIELDS);
    const usd = (file) => planWorkloads(file, { dataset: inventedDataset() }).usd;
    expect(ignored).toEqual([]);
    expect(
      usd(
        planOf({
          sharedPrefix: 0,
          skew: 0,
          bucketMinutes: 60,
          firstWeekday: 1,
          months: 1,
          monthlyGrowth: 0,
          ...values,
        }),
      ),
    ).toBe(usd(plan));
  });
});

test('a timer that always misses 5 minutes always hits an hour', () => {
  const { plan, fits } = derived(steady);
  const [result] = planWorkloads(plan, { dataset: inventedDataset() }).workloads;
  // 1,440 requests a month at $0.028 besides the prefix, which is $0.25 to write and $0.02 to read.
  expect([plan.workloads[0].workload.perDay, fits[0].poor]).toEqual([48, false]);
  expect(usdOf(result, '5m') / (1440 * 0.278)).toBeCloseTo(1, 1);
  expect(usdOf(result, '1h') / (1440 * 0.048)).toBeCloseTo(1, 1);
});

test('a prefix that changes on every request is not helped by a longer lifetime', () => {
  const records = Array.from({ length: 1440 }, (_, minute) => request(MIDNIGHT + minute, { write: 20_000 }));
  const [result] = planWorkloads(derived(records).plan, { dataset: inventedDataset() }).workloads;
  expect(usdOf(result, '1h') / (1440 * 30 * 0.4)).toBeCloseTo(1, 1);
});

const chat = (start, more) => [
  turn(start, { read: 8000, write: 2000, ...more }),
  turn(start + 0.1, { read: 10_000, write: 1000, ...more }),
  turn(start + 3, { read: 11_000, write: 1000, ...more }),
];

test.each([
  ['with their ids', (start) => ({ conversation: `secret-${start}` })],
  ['without ids', () => ({ conversation: undefined })],
])('conversations %s have their turns and growth, and nothing that names them', (_, named) => {
  const { plan, route, fits } = derived([0, 4, 8, 12].flatMap((start) => chat(start, named(start))));
  expect(plan.workloads).toMatchObject([
    { workload: { prefix: 8000, input: 2000, perDay: 4, conversation: { turns: 3, growth: 1000 } } },
  ]);
  expect(Math.abs(fits[0].error)).toBeLessThan(0.02);
  expect(route).not.toContain('secret');
});

test('a group that uses two models and a batch tier gets a workload for each', () => {
  const dataset = withSecondModel();
  dataset.providers[0].modifiers = [{ ...evidence, id: 'batch', name: 'Batch', service: ['batch'], factor: 0.5 }];
  dataset.providers[0].models[1].modifiers = ['batch'];
  const batch = steady.map((record) => ({ ...record, model: 'orchid-2', service: 'batch' }));
  const { plan, fits } = derived([...steady, ...batch], () => 'all', dataset);
  expect(plan.workloads.map(({ model, service }) => [model, service])).toEqual([
    ['orchid-1', undefined],
    ['orchid-2', 'batch'],
  ]);
  expect(fits.map(({ poor }) => poor)).toEqual([false, false]);
});

test('a cache that promises nothing gets the hit rate of the log', () => {
  const dataset = inventedDataset({ mode: MODES.free, cards: [{ write: undefined }] });
  const records = Array.from({ length: 2880 }, (_, index) =>
    request(MIDNIGHT + index / 2, index % 5 < 3 ? { read: 10_000, input: 500 } : { input: 10_500 }),
  );
  const [planned] = derived(records, undefined, dataset).plan.workloads;
  expect(planned).toMatchObject({ strategy: 'automatic', workload: { prefix: 10_000, input: 500 } });
  expect(planned.assumptions.hitRate).toBeCloseTo(0.6, 2);
});

test('it says what it guessed, what it left out, and where it fits poorly', () => {
  const uncached = steady.map((record) => ({ ...record, usage: { input: 20_800, read: 0, output: 400 } }));
  const { plan, warnings } = derived([...uncached, request(undefined, { input: 5 })]);
  expect(plan.workloads[0].strategy).toBe('none');
  expect(warnings).toEqual([
    expect.stringContaining('the prefix is a guess'),
    expect.stringContaining('leaves out 1 row'),
  ]);

  const risen = inventedDataset({ cards: [{}, { from: '2029-12-31', output: 500 }] });
  expect(derived(steady, undefined, risen).warnings).toEqual([expect.stringContaining('more than 5% off')]);
});

test('any log gives a plan that the planner accepts, with the cost that its fit states', () => {
  const tokens = fc.constantFrom(0, 0, 7, 2000, 2000, 5000, 7000, 300_000);
  const records = fc.array(
    fc.record({
      minute: fc.oneof(fc.nat(3), fc.nat(200), fc.nat(300_000)),
      ...{ input: tokens, read: tokens, write: tokens, output: tokens },
      lifetime: fc.constantFrom('5m', '1h', 'unstated'),
      conversation: fc.constantFrom(undefined, 'a', 'b'),
    }),
    { minLength: 1, maxLength: 12 },
  );
  const datasets = fc.constantFrom(
    inventedDataset({ model: { context: 'unknown' } }),
    inventedDataset({ mode: MODES.free, model: { context: 'unknown' } }),
  );
  const property = fc.property(records, datasets, fc.boolean(), (rows, dataset, isGrouped) => {
    const { plan, fits } = derived(
      rows.map(({ minute, ...rest }) => request(minute, rest)),
      isGrouped ? () => ' ' : undefined,
      dataset,
    );
    const { workloads } = planWorkloads(JSON.parse(JSON.stringify(plan)), { dataset });
    const days = new Set(rows.map(({ minute }) => Math.floor((minute + 720) / DAY))).size;
    workloads.forEach(({ usd }, place) => {
      if (plan.workloads[place].strategy) expect((usd * days) / 30).toBeCloseTo(Number(fits[place].planned) / 1e18, 6);
    });
  });
  return fc.assert(property, { seed: 2, numRuns: Number(process.env.SWEEP_RUNS ?? 60) });
});

test('records with no times give no plan', () => {
  expect(derived([request(undefined, { write: 5000 })])).toBeUndefined();
});
