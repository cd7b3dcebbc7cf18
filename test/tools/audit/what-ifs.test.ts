import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cachesAt } from '../../../src/core/engine/caches.ts';
import { withPings } from '../../../src/core/engine/keep-alive.ts';
import { allModels } from '../../../src/core/engine/models.ts';
import { exactDollars } from '../../../src/core/engine/money.ts';
import { billSteps, replay } from '../../../src/core/engine/replay.ts';
import { tableOf } from '../../../src/core/usage/table/record-table.ts';
import { examine } from '../../../src/tools/audit/examine.ts';
import { modelWhatIf } from '../../../src/tools/audit/replay/what-ifs.ts';
import { evidence, inventedDataset, inventedModel, MODES, NOW } from '../../support/invented.ts';
import { auditOf, LONG_TIER, request, START, turn, withSecondModel } from './records.ts';

const P = 100_000;
const costs = (records, dataset) =>
  Object.fromEntries(auditOf(records, dataset).whatIfs.map(({ id, cost }) => [id, exactDollars(cost)]));
const everyTenMinutes = [0, 10, 20, 30].map((minute) => turn(minute, { write: P }));

test('a longer lifetime pays one dearer write, and pings are paid for after the last request too', () => {
  expect(costs(everyTenMinutes)).toEqual({
    '1h': '2.3',
    // One write, three reads, two pings in each of three pauses, and then the whole allowance.
    '5m+3-pings': '2.45',
    '5m+14-pings': '3.55',
    none: '4',
    today: '5',
  });
  expect(auditOf(everyTenMinutes).changes[0].sentence).toBe(
    'Use the 1-hour lifetime. That would have saved about $2.70, 54% of the bill.',
  );
});

test('a shorter lifetime wins when there are no pauses', () => {
  const records = [turn(0, { write: P, lifetime: '1h' }), turn(1, { read: P }), turn(2, { read: P })];
  expect(costs(records)['5m']).toBe('1.45');
});

test('a prefix that changed in the log misses under every lifetime', () => {
  expect(costs([turn(0, { write: P }), turn(1, { write: P })])['1h']).toBe('4');
});

test('sub-agents get a what-if of their own, with the setting that Claude Code uses for them', () => {
  const format = 'Claude Code log';
  const records = everyTenMinutes.map((record) => ({ ...record, thread: 'x', format, agent: 'claude-code' }));
  expect(auditOf(records).changes[0]).toMatchObject({
    name: 'Use the 1-hour lifetime for sub-agents',
    howTo: expect.stringContaining('subagentPromptCacheTtl'),
  });
});

test('the error of the replay is not passed off as a saving', () => {
  // The log rewrote 1,000 tokens, too few to be a miss, which the replay reads instead.
  const records = [turn(0, { write: P }), turn(1, { read: P - 1000, write: 1000 })];
  const { replay: result, whatIfs } = auditOf(records);
  expect([result.fit.actual, result.fit.replayed].map(exactDollars)).toEqual(['1.3615', '1.35']);
  expect(result.sentence).toContain('0.8% under');
  expect(exactDollars(whatIfs.find(({ id }) => id === '1h').saving)).toBe('-0.75');
});

test('today’s prices reprice the logged tokens', () => {
  const dataset = inventedDataset({ cards: [{}, { from: '2030-01-07', read: 0.5 }] });
  expect(costs([request(0, { read: 1_000_000 })], dataset).today).toBe('0.5');
});

test('a tier that is new today is chosen for each request', () => {
  const dataset = inventedDataset({ cards: [{}, { from: '2030-01-07', tiers: [LONG_TIER] }] });
  expect(costs([request(0, { input: P }), request(0, { input: 2 * P })], dataset).today).toBe('5');
});

test('another model is replayed on its cheapest cache, and prompts that would not fit are named', () => {
  const dataset = withSecondModel({ input: 1, read: 0.1, write: { '5m': 1.25, '1h': 2 } }, { context: 50_000 });
  const whatIf = modelWhatIf(examine(dataset, tableOf(everyTenMinutes), { now: NOW }), allModels(dataset)[1]);
  expect([whatIf.cost, whatIf.saving].map(exactDollars)).toEqual(['0.23', '4.77']);
  expect(whatIf.working).toContain('1-hour cache');
  expect(whatIf.warning).toMatch(/4 prompts would not fit.*splits text into tokens/);
});

test('a model with no published price gives no what-if', () => {
  const dataset = withSecondModel({ input: 'unknown', read: 'unknown', write: undefined });
  expect(modelWhatIf(examine(dataset, tableOf(everyTenMinutes), { now: NOW }), allModels(dataset)[1])).toBeUndefined();
});

test('from a log under one lifetime, the what-if finds the bill of the same traffic under the other, and with pings', async () => {
  const model = inventedModel();
  const caches = cachesAt(model, NOW);
  const steps = fc.array(
    fc.tuple(fc.oneof(fc.integer({ min: 6, max: 320 }), fc.integer({ min: 6, max: 5000 })), fc.nat(3000)),
    { minLength: 2, maxLength: 30, size: 'max' },
  );
  await fc.assert(
    fc.property(steps, fc.boolean(), fc.boolean(), (gaps, fromShort, isConversation) => {
      let [at, prefix] = [START, 20_000];
      const calls = gaps.map(([seconds, growth]) => {
        at += seconds * 1000;
        prefix += isConversation ? growth : 0;
        return { at, prefix, suffix: 50, output: 100 };
      });
      const [logged, other] = fromShort ? caches : caches.toReversed();
      const conversation = isConversation ? 'a' : undefined;
      const records = replay(logged, calls).map(({ call, usage }) => ({
        ...request(0),
        at: call.at,
        usage,
        conversation,
      }));
      const result = auditOf(records);
      expect(result.replay.fit.error).toBe(0);
      const costOf = (whatIf) => result.whatIfs.find(({ id }) => id === whatIf).cost;
      const billOf = (cache, sent) => billSteps(model, cache, replay(cache, sent)).total;
      expect(costOf(other.id)).toBe(billOf(other, calls));
      expect(costOf('5m+3-pings')).toBe(billOf(caches[0], withPings(caches[0], calls, 3)));
    }),
    { seed: 6, numRuns: 150 },
  );
});

test('an export that lists the newest first gives the same what-ifs, though two requests have one time', () => {
  const records = [
    turn(0, { write: 2000 }),
    turn(0, { read: 2000, write: 20_000 }),
    turn(10, { write: 40_000 }),
    turn(11, { read: 40_000 }),
  ];
  const savings = (list) => auditOf(list).whatIfs.map(({ id, saving }) => [id, saving]);
  expect(savings(records.toReversed())).toEqual(savings(records));
  // A step back from one file to the next says nothing of the order inside them.
  const newer = { ...records[2], file: 'newer' };
  expect(savings([newer, records[0], records[1]])).toEqual(savings([records[0], records[1], newer]));
});

describe('a batch log', () => {
  const batch = { ...evidence, id: 'batch', name: 'Batch', service: ['batch'], factor: 0.5, cache: 'stacks' };
  const records = [0, 1].map((minute) => request(minute, { input: 100, output: 1000, service: 'batch' }));
  function compared(place, entry) {
    const dataset = withSecondModel({ input: 20, output: 100 }, entry);
    dataset.providers[0].modifiers = [batch];
    dataset.providers[0].models[0].modifiers = ['batch'];
    return modelWhatIf(examine(dataset, tableOf(records), { now: NOW }), allModels(dataset)[place]);
  }

  // Two requests of $0.001 input and $0.05 output, at half price.
  test('costs the same on its own model', () => expect(exactDollars(compared(0).cost)).toBe('0.051'));

  test('keeps the batch price on another model', () => {
    expect(exactDollars(compared(1, { modifiers: ['batch'] }).cost)).toBe('0.102');
  });

  test('says when the other model has no batch price', () => {
    const { cost, warning } = compared(1);
    expect(exactDollars(cost)).toBe('0.204');
    expect(warning).toContain('service tier or region of 2 requests');
  });
});

test('a ping that is sent before the entry is readable writes it, and what follows reads it', () => {
  const slow = turn(0, { write: P, lifetime: '1h', endedAt: START + 20 * 60_000 });
  // Two writes, then one ping, the second request and its three pings.
  expect(costs([slow, turn(10, { write: P, lifetime: '1h' })])['5m+3-pings']).toBe('3');
});

test('what-ifs that save the same come in one order, whatever the order of the rows', () => {
  const lifetimes = ['5m', '12h'].map((id) => ({ id, renews: true }));
  const dataset = withSecondModel({ write: { '5m': 12.5, '12h': 20 } }, { modes: ['long'] });
  dataset.providers[0].modes.push({ ...MODES.marked, id: 'long', lifetimes });
  const records = [request(0, { write: P }), request(1, { write: P, model: 'orchid-2' })];
  const lifetimesOf = (rows) =>
    auditOf(rows, dataset).whatIfs.flatMap(({ kind, id }) => (kind === 'lifetime' ? id : []));
  expect(lifetimesOf(records)).toEqual(['1h', '12h']);
  expect(lifetimesOf(records.toReversed())).toEqual(['1h', '12h']);
});
