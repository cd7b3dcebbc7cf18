import { expect, test } from 'vitest';
import { scenarioOf } from '../../../src/tools/planner/scenario.ts';
import { finish } from '../../../src/tools/planner/steps.ts';
import { sweepVolume } from '../../../src/tools/planner/sweep.ts';
import { evidence, inventedModel, MODES, NOW } from '../../support/invented.ts';
import { counted, planOne, SHAPE, warningOf } from './support.ts';

const sweep = (scenario, model) => finish(sweepVolume(scenario, model));

// 3,000 requests that all read: $210.
const warm = { ...SHAPE, perDay: 100, traffic: counted(0) };
const warning = (kind, model, change) => warningOf(planOne(inventedModel(model), { ...warm, ...change }), kind);
const doubled = { input: 20, read: 2, write: { '5m': 25, '1h': 40 }, output: 100 };

test('an ordinary workload has no warnings', () => {
  expect(planOne(inventedModel(), warm).warnings).toEqual([]);
});

test('a short prefix is told whether padding pays', () => {
  // 900 fresh tokens cost $0.009 and 1,000 read cost $0.001.
  expect(warning('below-minimum', {}, { prefix: 900 })).toMatch(/100 tokens under the minimum of 1,000.*save \$24\.00/);
  expect(warning('below-minimum', {}, { prefix: 50 })).toContain('would not pay');
});

test('a cliff is priced when it is crossed, and when it is near', () => {
  const tiered = (above) => ({ cards: [{ tiers: [{ above, ...doubled }] }] });
  expect(warning('over-cliff', tiered(10_999))).toContain('adds $210.00 a month');
  expect(warning('over-cliff', tiered(11_000))).toBeUndefined();
  expect(warning('near-cliff', tiered(11_000))).toMatch(/1 token short.*\$420\.06, not \$210\.00/);
  expect(warning('near-cliff', tiered(20_000))).toBeUndefined();
});

test('the reply counts toward the context window', () => {
  expect(warning('context-window', { model: { context: 12_000 } })).toBeUndefined();
  expect(warning('context-window', { model: { context: 11_999 } })).toMatch(/11,000 tokens.*at most 10,999/);
});

test('an announced rise gives its day and the new bill, and a cut is no warning', () => {
  const from = '2030-02-01';
  expect(warning('price-rise', { cards: [{}, { from, ...doubled }] })).toBe(
    'Prices rise on 1 Feb 2030. From then this costs $420.00 a month, 100% more.',
  );
  expect(warning('price-rise', { cards: [{}, { from, output: 1 }] })).toBeUndefined();
  expect(warning('price-rise', { cards: [{}, { from, platform: 'cloud', ...doubled }] })).toBeUndefined();
});

test('a retirement counts the days', () => {
  expect(warning('retirement', { model: { retires: { ...evidence, on: '2030-01-17' } } })).toBe(
    'Orchid 1 retires on 17 Jan 2030, in 10 days.',
  );
});

test('a model that has no price yet says that it was not on sale', () => {
  expect(warning('retirement', { cards: [{ from: '2030-02-01' }] })).toBe(
    'Orchid 1 was not yet on sale on 7 Jan 2030.',
  );
});

test('more cold starts than expiry can explain mean a changing prefix', () => {
  expect(warning('changing-prefix', {}, { perDay: 1000, traffic: counted(288) })).toBeUndefined();
  expect(warning('changing-prefix', {}, { perDay: 1000, traffic: counted(289) })).toContain('at most 288');
  expect(warning('changing-prefix', {}, { perDay: 1000, keys: 2, traffic: counted(289) })).toBeUndefined();
});

test('a default that charges for unread writes is priced', () => {
  // 11,000 tokens at $2.50 a million extra, 3,000 times.
  expect(
    warning('costly-default', { mode: { ...MODES.marked, placement: 'prompt-end', onByDefault: true } }),
  ).toContain('$82.50 more');
});

test('fan-out is told what sending one first saves', () => {
  const result = planOne(inventedModel(), { ...warm, fanOut: 50, traffic: counted(1) }, { noPings: true });
  // 49 writes become reads, at $0.115 each, on 30 days.
  expect(warningOf(result, 'fan-out')).toContain('$169.05');
});

test('the sweep follows a batch strategy at volumes where another batch strategy is cheaper', () => {
  const modifiers = [{ ...evidence, id: 'batch', name: 'Batch', service: ['batch'], factor: 0.5 }];
  const scenario = scenarioOf({ ...warm, traffic: { kind: 'random' } }, { at: NOW, canWait: true });
  const { curves } = sweep(scenario, inventedModel({ provider: { modifiers } }));
  const { points } = curves.find(({ option }) => option.strategy === 'batch');
  expect([points[0], points.at(-1)]).toEqual([
    [1, expect.closeTo(80, 6)],
    [10_000, expect.closeTo(80, 6)],
  ]);
});

test('the sweep finds the volume at which caching starts to pay', () => {
  const model = inventedModel({ cards: [{ write: { '5m': 12.5 } }] });
  const { leaders } = sweep(scenarioOf({ ...warm, traffic: { kind: 'random' } }, { at: NOW, noPings: true }), model);
  // It pays once the miss share is under 9 / 11.5, which is from 288 × ln(11.5 / 9) = 70.6 a day.
  expect(leaders.map(({ option, from }) => [option.strategy, from])).toEqual([
    ['none', 1],
    ['5m', 71],
  ]);
});

test('the sweep gives up pings at the volume where they save under 1%', () => {
  const { leaders } = sweep(scenarioOf({ ...warm, traffic: { kind: 'random' } }, { at: NOW }), inventedModel());
  const [pinged, plain] = leaders.slice(-2);
  expect([pinged.option.strategy, plain.option.strategy]).toEqual(['1h+pings', '1h']);
  // With n a day, the 1-hour cache misses e^(-n/24) of them, at $0.19 each on top of $0.07. Pings prevent nearly
  // all of that, so they save 1% until e^(-n/24) is near 0.07 / 19, which is at 134 a day.
  expect(plain.from).toBeGreaterThanOrEqual(130);
  expect(plain.from).toBeLessThanOrEqual(140);
});
