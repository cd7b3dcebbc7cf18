import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dollars, exactDollars } from '../../../src/core/engine/money.ts';
import { FieldError } from '../../../src/core/text/field-names.ts';
import { randomMissShare, varyingMissShare } from '../../../src/tools/planner/arrivals/traffic.ts';
import { assumptionsOf, exclusions } from '../../../src/tools/planner/notes.ts';
import { plan } from '../../../src/tools/planner/plan.ts';
import { PRESETS } from '../../../src/tools/planner/presets.ts';
import { headline, runnerUp } from '../../../src/tools/planner/wording.ts';
import { evidence, inventedModel, MODES, NOW } from '../../support/invented.ts';
import { realModel } from '../../support/real-dataset.ts';
import { cost, counted, exact, optionOf, planOne, SHAPE } from './support.ts';

const marked = inventedModel();
const free = inventedModel({ mode: MODES.free, cards: [{ write: undefined }] });
const stored = inventedModel({ mode: MODES.stored });
const busy = { ...SHAPE, perDay: 100, traffic: counted(10) };

describe('the support bot', () => {
  const at = Date.parse('2026-11-04');
  const bot = (id, coldStarts = 24) =>
    planOne(realModel(id, at), { ...PRESETS[0].workload, traffic: counted(coldStarts) }, { at });

  test.each([
    ['claude-sonnet-5-5', '5m', '4104', '718.56'],
    ['claude-opus-5-5', '5m', '8208', '1437.12'],
    ['claude-haiku-4-5', '5m', '2052', '448.56'],
    ['claude-fable-5-1', '5m', '20520', '3146.4'],
    ['gpt-6.1-sol', '30m', '4104', '718.56'],
  ])('costs the worked figures on %s', (id, lifetime, uncached, cached) => {
    expect([exact(bot(id), 'none'), exact(bot(id), lifetime)]).toEqual([uncached, cached]);
  });

  test('writes a 12-hour cache at most twice a day', () => {
    // 60 writes at $0.10 replace 60 reads at $0.002, on $684 if every request read.
    expect(exact(bot('gpt-6.1-sol'), '12h')).toBe('689.88');
  });

  test("is priced at the documented worst case in OpenAI's default mode", () => {
    expect(exact(bot('gpt-6.1-sol'), 'automatic-30m')).toBe('5040');
    expect(assumptionsOf(bot('gpt-6.1-sol')).join()).toContain('documented worst case');
  });

  test('applies a count too high to be expiry to every lifetime, and offers no pings', () => {
    const result = bot('claude-sonnet-5-5', 2000);
    expect([exact(result, '5m'), exact(result, '1h')]).toEqual(['3564', '5364']);
    expect(result.options.some(({ maxPings }) => maxPings)).toBe(false);
  });

  test('loses money on the 5-minute cache from 45 keys', () => {
    const over = (keys) =>
      planOne(
        realModel('claude-sonnet-5-5', at),
        { ...PRESETS[0].workload, keys, traffic: { kind: 'random' } },
        { at },
      );
    expect(cost(over(44), '5m')).toBeLessThan(4104);
    expect(cost(over(45), '5m')).toBeGreaterThan(4104);
  });
});

describe('traffic', () => {
  test('one random request per lifetime misses 1 in e, and 1 in 4 at typical burstiness', () => {
    expect(randomMissShare(288, 300_000)).toBeCloseTo(1 / Math.E, 12);
    expect(varyingMissShare(288, 300_000, 1)).toBeCloseTo(0.25, 12);
    expect(varyingMissShare(288, 300_000, 0)).toBeCloseTo(1 / Math.E, 12);
  });

  test('evenly spaced requests exactly a lifetime apart always write, and closer ones write once', () => {
    const misses = (perDay) => optionOf(planOne(marked, { ...SHAPE, perDay, traffic: { kind: 'even' } }), '5m').misses;
    expect([misses(288), misses(289)]).toEqual([288 * 30, 1]);
  });

  test('busy office hours start cold once each working day', () => {
    const result = planOne(marked, { ...SHAPE, perDay: 1e6, traffic: { kind: 'office' } });
    expect(optionOf(result, '1h').misses).toBeCloseTo((30 * 5) / 7, 3);
  });

  test('a lifetime that never renews expires in steady traffic too', () => {
    const model = realModel('gpt-6.1-sol', Date.parse('2026-11-04'));
    const result = planOne(model, { ...SHAPE, perDay: 1e6, traffic: counted(0) }, { at: Date.parse('2026-11-04') });
    expect(optionOf(result, '12h').misses).toBeCloseTo(60, 2);
    expect(optionOf(result, '30m').misses).toBe(0);
  });

  test('every parallel request pays for a write, unless one goes first', () => {
    const misses = (more) =>
      optionOf(planOne(marked, { ...busy, traffic: counted(2), fanOut: 50, ...more }), '5m').misses;
    expect([misses(), misses({ oneGoesFirst: true })]).toEqual([3000, 60]);
  });
});

describe('strategies', () => {
  test('pings after the last turn of a conversation are paid for', () => {
    const workload = { ...SHAPE, perDay: 1, traffic: counted(1), conversation: { turns: 2, pauseShare: 0 } };
    const result = planOne(marked, workload);
    // One ping reads the last prompt of 13,000 tokens, 30 times.
    expect(cost(result, '5m+pings') - cost(result, '5m')).toBeCloseTo(0.39, 9);
    expect(planOne(marked, workload, { noPings: true }).options.map(({ strategy }) => strategy)).toEqual([
      '5m',
      'none',
      '1h',
    ]);
  });

  test('a held cache is paid for through idle time', () => {
    // 30 reads at $0.07, one creation at $0.10, and 720 hours at $0.02.
    expect(exact(planOne(stored, { ...SHAPE, perDay: 1 }), 'stored')).toBe('16.6');
  });

  test('each turn is priced in the tier of its own size', () => {
    const tier = { above: 12_000, input: 100, read: 10, write: { '5m': 125, '1h': 200 }, output: 500 };
    const model = inventedModel({ cards: [{ tiers: [tier] }] });
    // Prompts of 11,000 and 13,000 average 12,000, which is under the threshold. $0.16 + $1.80, 30 times.
    expect(exact(planOne(model, { ...SHAPE, perDay: 1, conversation: { turns: 2 } }), 'none')).toBe('58.8');
  });

  test('a best-effort cache has a range from every hit to none', () => {
    const { total, low, high } = optionOf(planOne(free, busy), 'automatic').bill;
    // 2,700 warm requests could each save $0.09 of $480.
    expect([low, total, high].map(exactDollars)).toEqual(['237', '285.6', '480']);
    expect(exact(planOne(free, busy, { assumptions: { hitRate: 0.5 } }), 'automatic')).toBe('358.5');
  });

  test('no cache is only a baseline where caching cannot be switched off, even in a tie', () => {
    const result = planOne(free, { ...busy, traffic: counted(100) });
    expect(optionOf(result, 'none').baseline).toBe(true);
    expect(result.best.strategy).toBe('automatic');
    expect(headline(result)).toContain('saves nothing');
  });

  test('it says when caching loses money', () => {
    const result = planOne(marked, { ...SHAPE, perDay: 100, keys: 1e6, traffic: counted(100) });
    expect(headline(result)).toBe(
      'On Orchid 1, caching loses money: no cache costs $480.00 a month, and the 5-minute cache would add $75.00.',
    );
  });

  test('a tie goes to the simpler strategy, and is named', () => {
    const result = planOne(marked, { ...busy, traffic: counted(0) });
    expect(result.best.strategy).toBe('5m');
    expect(runnerUp(result)).toBe('The 1-hour cache costs the same.');
  });

  test('pings that save under 1% are listed first and mentioned, but not recommended', () => {
    // 10 cold starts a day cost $1.15, and 30 pings on the 1-hour cache $0.30, beside $0.07 a request.
    const slight = planOne(marked, { ...busy, perDay: 10_000 });
    expect([slight.options[0].strategy, slight.best.strategy]).toEqual(['1h+pings', '5m']);
    expect(headline(slight)).toContain('the best way is the 5-minute cache: $21,034.50 a month');
    expect(runnerUp(slight)).toBe('The 1-hour cache with keep-alive pings would be under 1% cheaper.');

    const worthIt = planOne(marked, busy);
    expect(headline(worthIt)).toContain('the cheapest way is the 1-hour cache with keep-alive pings');
    expect(runnerUp(worthIt)).toBe('Without pings, the best is the 5-minute cache, at $244.50.');
  });

  test('a stored cache still expires when the cold starts were counted on a cache that renews', () => {
    const at = Date.parse('2026-11-04');
    const workload = { ...SHAPE, perDay: 1e6, traffic: counted(0) };
    const result = planOne(realModel('gemini-3.8-flash', at), workload, { at, assumptions: { duration: 7_200_000 } });
    expect(optionOf(result, 'stored-1h').misses).toBeCloseTo(30 * 24, 1);
  });

  test('a strategy with an unpublished price is never ranked', () => {
    const result = planOne(inventedModel({ cards: [{ write: { '5m': 'unknown', '1h': 20 } }] }), busy);
    expect(result.unpriced.map(({ strategy }) => strategy)).toEqual(['5m', '5m+pings']);
    expect(optionOf(result, '5m')).toBeUndefined();
  });

  test('models that are unpriced or too small come last, and out of the options', () => {
    const unpriced = inventedModel({ cards: [{ input: 'unknown' }], model: { id: 'a', name: 'A' } });
    const small = inventedModel({ cards: [{ output: 1 }], model: { id: 'b', name: 'B', context: 11_999 } });
    const { models, options } = plan([unpriced, small, marked], busy, { at: NOW });
    expect(models[0].model).toBe(marked);
    expect(options.every(({ model }) => model === marked)).toBe(true);
    expect(exclusions(models)).toEqual(['The prompt is too long for B.', 'No price is published for A.']);
  });
});

describe('prices', () => {
  const withBatch = (cache) =>
    inventedModel({
      provider: { modifiers: [{ ...evidence, id: 'batch', name: 'Batch', service: ['batch'], factor: 0.5, cache }] },
    });

  test('a batch is offered only when the work can wait, and its hits are not promised', () => {
    expect(planOne(withBatch('stacks'), busy).options.some(({ wait }) => wait)).toBe(false);
    const { best } = planOne(withBatch('stacks'), busy, { canWait: true });
    // Half of: 2,160 reads at $0.07 and 840 writes at $0.185.
    expect([best.strategy, exactDollars(best.bill.total)]).toEqual(['batch+5m', '153.3']);
    expect(best.bill.high).toBeGreaterThan(best.bill.total);
  });

  test('a tier that loses the cache is priced as fresh input', () => {
    expect(exact(planOne(withBatch('lost'), busy, { canWait: true }), 'batch')).toBe('240');
    expect(planOne(withBatch('lost'), busy, { service: 'batch' }).options).toHaveLength(1);
  });

  test('a tier that no model offers is refused, and one that is only assumed says so', () => {
    expect(() => planOne(withBatch('stacks'), busy, { service: 'gold' })).toThrow('Use standard or batch, not "gold".');
    expect(exact(planOne(marked, busy, { service: 'standard' }), 'none')).toBe('480');
    const guess = { ...evidence, grade: 'assumed', id: 'batch', name: 'Batch', service: ['batch'], factor: 0.5 };
    const result = planOne(inventedModel({ provider: { modifiers: [guess] } }), busy, { canWait: true });
    expect(assumptionsOf(result)).toContain('Batch: its price is assumed, not confirmed by the provider.');
  });

  test('a discount and own prices replace the list prices', () => {
    expect(exact(planOne(marked, busy, { discount: 0.25 }), 'none')).toBe('360');
    // 300 writes at $0.10 and 2,700 free reads, beside $0.06 of fresh input and output on each request.
    expect(exact(planOne(marked, busy, { prices: { read: 0, write: 10 } }), '5m')).toBe('210');
  });

  describe('on DeepSeek', () => {
    const outputOnly = { prefix: 1, input: 0, output: 1e6, perDay: 1 };
    const peakShare = (day, traffic, options) => {
      const at = Date.parse(day);
      const result = planOne(realModel('deepseek-flash', at), { ...outputOnly, traffic }, { at, ...options });
      // 30 million tokens cost $18 off-peak and $36 at peak.
      return dollars(result.best.bill.total) / 18 - 1;
    };

    test('peak hours are weighted by the calendar', () => {
      // 22 working days of 7 peak hours from 4 November, and 17 from 1 October, after the holiday week.
      expect(peakShare('2026-11-04', { kind: 'random' })).toBeCloseTo((22 * 7) / 720, 5);
      expect(peakShare('2026-10-01', { kind: 'random' })).toBeCloseTo((17 * 7) / 720, 5);
    });

    test("and by the traffic, in the reader's time zone", () => {
      expect(peakShare('2026-11-04', { kind: 'office', utcOffset: 8 })).toBeCloseTo(6 / 8, 5);
      expect(peakShare('2026-11-04', { kind: 'office', utcOffset: -5 })).toBeCloseTo(0, 5);
      expect(peakShare('2026-11-04', { kind: 'office', utcOffset: 8 }, { canWait: true })).toBeCloseTo(0, 5);
    });

    test('each cold start misses twice', () => {
      const at = Date.parse('2026-11-04');
      expect(planOne(realModel('deepseek-flash', at), busy, { at }).best.misses).toBe(600);
    });
  });
});

describe('input', () => {
  test.each([
    [{ prefix: 0 }, 'prefix: Use a whole number from 1 to 10,000,000, not 0.'],
    [{ perDay: Number.NaN }, 'perDay: Use a number from 0.01 to 1,000,000,000, not NaN.'],
    [{ input: '800' }, 'not "800"'],
    [{ output: undefined }, 'output:'],
    [{ keys: -1 }, 'keys:'],
    [{ traffic: { kind: 'spiky' } }, 'traffic: Use typical'],
    [{ traffic: counted(101) }, 'at most 100 times a day'],
    [{ traffic: { kind: 'hourly', counts: [1, 2] } }, 'There are 2.'],
    [{ conversation: { turns: 5, pause: 60 } }, 'pause: The conversation can have turns,'],
    [{ traffic: { kind: 'random', burstiness: 3 } }, 'burstiness: The random traffic can have kind.'],
    [{ oneGoesFirst: 'no' }, 'Use true or false, not "no".'],
    [{ conversation: null }, 'conversation: Give an object with turns.'],
    [{ conversation: {} }, 'turns:'],
    [{ conversation: { turns: 5, pauseShare: 50 } }, 'pauseShare:'],
    [{ conversation: { turns: 5, compactAt: 100 } }, 'Use at least 18,000'],
  ])('%j is refused with its cause', (change, message) => {
    expect(() => planOne(marked, { ...busy, ...change })).toThrow(FieldError);
    expect(() => planOne(marked, { ...busy, ...change })).toThrow(message);
  });

  test.each([
    [{ prices: { cacheRead: 1 } }, 'cacheRead: The prices can have input, read,'],
    [{ assumptions: { lifetime: 60 } }, 'lifetime: The assumptions can have'],
    [{ assumptions: { duration: 60 } }, 'duration: Use a number from 60,000'],
    [{ canWait: 'false' }, 'canWait: Use true or false'],
  ])('the option %j is refused with its cause', (options, message) => {
    expect(() => planOne(marked, busy, options)).toThrow(message);
  });

  test('any valid workload gives ordered, finite bills, and a free cache never costs more', async () => {
    const size = fc.integer({ min: 0, max: 7 }).chain((power) => fc.integer({ min: 1, max: 10 ** power }));
    const share = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
    const workloads = fc.record({
      prefix: size,
      input: size,
      output: size,
      perDay: size.map((count) => count * 100).chain((count) => fc.constantFrom(count, count / 1000)),
      keys: size,
      fanOut: fc.constantFrom(1, 2, 100_000),
      traffic: fc.constantFrom(...['typical', 'random', 'even', 'office'].map((kind) => ({ kind })), counted(0)),
      conversation: fc.option(
        fc.record({
          turns: fc.integer({ min: 1, max: 40 }),
          pauseShare: share,
          editShare: share,
          pauseMinutes: fc.nat(2000),
          fixedPauses: fc.boolean(),
        }),
        { nil: undefined },
      ),
    });
    await fc.assert(
      fc.property(workloads, (workload) => {
        for (const { model, options, uncached } of plan([marked, free, stored], workload, { at: NOW }).models) {
          for (const { bill, misses, requests } of options) {
            expect(0n <= bill.low && bill.low <= bill.total && bill.total <= bill.high).toBe(true);
            expect(misses).toBeLessThanOrEqual(requests * (1 + 1e-9));
            if (model === free) expect(dollars(bill.total)).toBeLessThanOrEqual(dollars(uncached.bill.total) * 1.001);
          }
        }
      }),
      { seed: 4, numRuns: 300 },
    );
  });
});
