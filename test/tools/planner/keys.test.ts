import { describe, expect, test } from 'vitest';
import { arrivalsOf } from '../../../src/tools/planner/arrivals/arrivals.ts';
import { busiestShare, keyBands, skewFor } from '../../../src/tools/planner/arrivals/key-bands.ts';
import { describeWorkload } from '../../../src/tools/planner/describe-inputs.ts';
import { inventedModel, MODES } from '../../support/invented.ts';
import { cost, counted, exact, optionOf, planOne, SHAPE, warningOf } from './support.ts';

const marked = inventedModel();
const sum = (values) => values.reduce((a, b) => a + b, 0);
const missesOf = (workload, strategy = '5m') => optionOf(planOne(marked, workload), strategy).misses;

function sharesOf(keys, skew) {
  const weights = Array.from({ length: keys }, (_, key) => (key + 1) ** -skew);
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

describe('uneven keys', () => {
  test.each([0.3, 1, 1.7, 5])(
    'a billion keys of skew %d are a few dozen bands that hold all keys and all traffic',
    (skew) => {
      const bands = keyBands(1e9, skew);
      expect(bands.length).toBeLessThan(90);
      expect(sum(bands.map(({ keys }) => keys))).toBe(1e9);
      expect(sum(bands.map(({ share }) => share))).toBeCloseTo(1, 9);
    },
  );

  test.each([
    [400, 1, 3000],
    [5000, 0.6, 500_000],
    [30, 2, 20_000],
  ])('%i keys of skew %d miss as often as each key worked out alone', (keys, skew, perDay) => {
    const alone = sum(sharesOf(keys, skew).map((share) => share * Math.exp((-perDay * share) / 288)));
    expect(missesOf({ ...SHAPE, perDay, keys, skew, traffic: { kind: 'random' } }) / 30 / perDay).toBeCloseTo(alone, 2);
  });

  test('in working hours too', () => {
    const workload = { ...SHAPE, traffic: { kind: 'office' } };
    const alone = sum(sharesOf(40, 1).map((share) => missesOf({ ...workload, perDay: 600 * share }, '1h')));
    expect(missesOf({ ...workload, perDay: 600, keys: 40, skew: 1 }, '1h') / alone).toBeCloseTo(1, 1);
  });

  test('and so do their pings', () => {
    const pingsOf = (perDay, bands) => arrivalsOf({ kind: 'office' }, perDay, bands).pings(48 * 60_000, 60);
    const alone = sum(sharesOf(40, 1).map((share) => pingsOf(600 * share, keyBands(1, 0))));
    expect(Math.abs(pingsOf(600, keyBands(40, 1)) / alone - 1)).toBeLessThan(0.03);
  });

  test.each([5, 60, 720])('and so does a lifetime of %i minutes that does not renew', (minutes) => {
    const writesOf = (perDay, bands) =>
      arrivalsOf({ kind: 'office' }, perDay, bands).coldStartsUnrenewed(minutes * 60_000);
    const alone = sum(sharesOf(20, 1).map((share) => writesOf(600 * share, keyBands(1, 0))));
    expect(Math.abs(writesOf(600, keyBands(20, 1)) / alone - 1)).toBeLessThan(0.03);
  });

  test('the share of the busiest tenth and the skew say the same thing', () => {
    expect(busiestShare(1000, 1)).toBeCloseTo(sum(sharesOf(1000, 1).slice(0, 100)), 4);
    expect(sum(sharesOf(500, skewFor(500, 0.6)).slice(0, 50))).toBeCloseTo(0.6, 3);
    expect(skewFor(500, 0.1)).toBe(0);
    expect(describeWorkload({ ...SHAPE, perDay: 1, keys: 2, skew: 1 })).toContain(
      'the busiest key gets 67% of the traffic',
    );
  });

  test('it says when evenness decides whether caching pays', () => {
    const tenants = { ...SHAPE, perDay: 3000, keys: 500, traffic: { kind: 'random' } };
    expect(warningOf(planOne(marked, tenants), 'key-skew')).toMatch(
      /If the busiest tenth of the keys get 66% .* the 5-minute cache saves money/,
    );
    expect(warningOf(planOne(marked, { ...tenants, perDay: 1e8 }), 'key-skew')).toBeUndefined();
  });
});

describe('bursts', () => {
  const bursts = (perDay, count, minutes) => ({
    ...SHAPE,
    perDay,
    traffic: { kind: 'bursts', perDay: count, minutes },
  });

  test('busy bursts start cold once each, unless the lifetime bridges the gap between them', () => {
    expect(missesOf(bursts(1e5, 3))).toBeCloseTo(90, 3);
    expect(missesOf(bursts(1e5, 0.5))).toBeCloseTo(15, 3);
    expect(missesOf(bursts(1e5, 24, 10))).toBeCloseTo(720, 3);
    expect(missesOf(bursts(1e5, 24, 10), '1h')).toBe(1);
  });

  test('one burst of an hour is the same as counts with one busy hour', () => {
    const counts = Array.from({ length: 24 }, (_, hour) => (hour === 10 ? 40 : 0));
    // 1 − e^(−10/3) in the first five minutes, and e^(−10/3) of the 36⅔ requests after them.
    const expected = 30 * (1 + (110 / 3 - 1) * Math.exp(-10 / 3));
    expect(missesOf(bursts(40, 1))).toBeCloseTo(expected, 6);
    expect(missesOf({ ...SHAPE, perDay: 40, traffic: { kind: 'hourly', counts } })).toBeCloseTo(expected, 6);
  });

  test('bursts that do not fit in a day are refused', () => {
    expect(() => missesOf(bursts(40, 30))).toThrow('48 minutes or less');
  });
});

describe('layers', () => {
  // 3,000 requests, none of which finds its own key warm. The shared prefix is cold once.
  const layered = { ...SHAPE, sharedPrefix: 5000, perDay: 100, keys: 1e9, traffic: { kind: 'even' } };
  const result = planOne(marked, layered, { noPings: true });

  test('the shared prefix is read when a key misses', () => {
    // $0.06 of fresh input and output and a $0.20 write on each; one $0.10 write and 2,999 reads at $0.005.
    expect(exact(result, '1h')).toBe('795.095');
    expect(optionOf(result, '1h')).toMatchObject({ misses: 3000, sharedMisses: 1 });
  });

  test('each layer can have its own lifetime, or none', () => {
    expect([exact(result, '1h/5m'), exact(result, '1h/none')]).toEqual(['570.095', '495.095']);
    expect(result.best.strategy).toBe('1h/none');
  });

  test('on one key, two layers cost the same as one', () => {
    const one = { ...SHAPE, perDay: 100 };
    expect(cost(planOne(marked, { ...one, sharedPrefix: 4000, prefix: 6000 }), '5m')).toBeCloseTo(
      cost(planOne(marked, one), '5m'),
      6,
    );
  });

  test('a shared prefix under the minimum is not shared', () => {
    const short = planOne(marked, { ...layered, sharedPrefix: 900 });
    expect(exact(short, '5m')).toBe(exact(planOne(marked, { ...layered, sharedPrefix: 0, prefix: 10_900 }), '5m'));
    expect(warningOf(short, 'short-shared-prefix')).toContain('100 tokens under');
  });

  test('one stored copy of the shared prefix can stand in for a copy for each key', () => {
    // $0.16 and a $0.005 read on each request, one creation at $0.05, and 720 hours at $0.01.
    expect(exact(planOne(inventedModel({ mode: MODES.stored }), layered), 'stored/none')).toBe('502.25');
  });
});

describe('conversations of different lengths', () => {
  const chat = (conversation) => planOne(marked, { ...SHAPE, perDay: 1, traffic: counted(0), conversation });

  test('an average of 1.5 turns is half of one length and half of the other', () => {
    // Prompts of 11,000 and 13,000 cost $0.16 and $0.18 with their replies.
    expect(exact(chat({ turns: 1.5 }), 'none')).toBe('7.5');
  });

  test('lengths from 1 to 3 cost more than always 2, because long ones send more history', () => {
    // An even spread: all, two thirds and one third send turns of $0.16, $0.18 and $0.20.
    expect(cost(chat({ turns: 2, maxTurns: 3 }), 'none')).toBeCloseTo(30 * (0.16 + 0.12 + 0.2 / 3), 4);
  });

  test('a reply that is larger than the growth gets a warning', () => {
    expect(warningOf(chat({ turns: 5, growth: 300 }), 'output-over-growth')).toContain('grows by only 300');
  });
});
