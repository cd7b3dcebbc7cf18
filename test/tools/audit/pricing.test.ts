import { expect, test } from 'vitest';
import { exactDollars } from '../../../src/core/engine/money.ts';
import { tableOf } from '../../../src/core/usage/table/record-table.ts';
import { examine } from '../../../src/tools/audit/examine.ts';
import { billRow, rowsOfRecord } from '../../../src/tools/audit/price.ts';
import { evidence, inventedDataset, MODES, NOW } from '../../support/invented.ts';
import { auditOf, LONG_TIER, request, turn, withSecondModel } from './records.ts';

const usd = ({ bill }) => exactDollars(bill.total);
const tiered = inventedDataset({ cards: [{ tiers: [LONG_TIER] }] });

test('the total, the uncached cost and the read share come first', () => {
  const result = auditOf([turn(0, { write: 40_000, output: 1000 }), turn(1, { input: 20_000, read: 40_000 })]);
  // 0.5 + 0.05 + 0.2 + 0.04, against 100,000 x $10 + 0.05.
  expect(usd(result)).toBe('0.79');
  expect(exactDollars(result.uncached)).toBe('1.05');
  expect(result.readShare).toBe(0.4);
  expect(result.headline).toBe('2 requests cost $0.79. Caching saved $0.26 (25%).');
});

test('the headline says so when caching lost money', () => {
  expect(auditOf([request(0, { write: 1_000_000 })]).headline).toBe(
    '1 request cost $12.50. Caching lost money: it added $2.50 (25%).',
  );
});

test('a discount that changes part-way applies by the time of each request, in any order', () => {
  const batch = { ...evidence, id: 'batch', name: 'Batch', service: ['batch'], factor: 0.5, cache: 'stacks' };
  const modifiers = [batch, { ...batch, from: '2030-01-06T13:00Z', factor: 0.25 }];
  const dataset = inventedDataset({ provider: { modifiers }, model: { modifiers: ['batch'] } });
  const records = [59, 60, 58, 61, 62].map((minute) => request(minute, { input: 100_000, service: 'batch' }));
  // Two at half of $1, and three at a quarter.
  expect(usd(auditOf(records, dataset))).toBe('1.75');
});

test('a cache rule that changes during a day applies from that moment', () => {
  const modes = [MODES.marked, { ...MODES.marked, from: '2030-01-06T13:00Z', minimum: 4000 }];
  const records = [59, 60, 58].map((minute) => request(minute, { input: 2000 }));
  const { rows } = examine(inventedDataset({ provider: { modes } }), tableOf(records), { now: NOW });
  expect(Array.from(rows, ({ cache }) => cache.minimum)).toEqual([1000, 4000, 1000]);
});

test('each request is priced by the card in force when it was made', () => {
  const dataset = inventedDataset({ cards: [{}, { from: '2030-01-06T13:00Z', input: 30 }] });
  expect(usd(auditOf([request(59, { input: 100_000 }), request(60, { input: 100_000 })], dataset))).toBe('4');
});

test('the given date prices only the records with no time', () => {
  const dataset = inventedDataset({ cards: [{}, { from: '2030-01-01', input: 30 }] });
  const records = [request(undefined, { input: 100_000 }), request(0, { input: 100_000 })];
  const result = auditOf(records, dataset, { date: Date.parse('2029-12-31') });
  expect(usd(result)).toBe('4');
  expect(result.caveats).toContain('Prices of 31 Dec 2029 are used for 1 record with no time.');
});

test('the tier is chosen for each request, never for their sum', () => {
  expect(usd(auditOf([request(0, { input: 100_000 }), request(1, { input: 100_001 })], tiered))).toBe('3.00002');
});

test('a row of totals is not one long prompt, and adds its own request count', () => {
  const result = auditOf([request(0, { input: 1_000_000, totals: { requests: 40, promptSize: 0 } })], tiered);
  expect([usd(result), result.requests]).toEqual(['10', 40]);
  expect(result.replay.sentence).toContain('only totals');
  expect(result.whatIfs.map(({ kind }) => kind)).toEqual(['today']);
});

test('the parts of a request each pick their own tier, and count as one request', () => {
  const part = { kind: 'message', usage: { input: 60_000, read: 0, output: 0 } };
  const record = request(0, { input: 120_000, parts: [part, { ...part, kind: 'compaction' }] });
  expect(rowsOfRecord(tiered, record, NOW).map((row) => exactDollars(billRow(row).total))).toEqual(['0.6', '0.6']);
  expect(auditOf([record], tiered).requests).toBe(1);
});

test('a service tier applies only to its own requests', () => {
  const modifiers = [{ ...evidence, id: 'batch', name: 'Batch', service: ['batch'], factor: 0.5, cache: 'stacks' }];
  const records = [request(0, { read: 1_000_000, service: 'batch' }), request(1, { read: 1_000_000 })];
  expect(usd(auditOf(records, inventedDataset({ provider: { modifiers } })))).toBe('1.5');
});

test('an unknown model keeps its tokens, adds no dollars and makes the total incomplete', () => {
  const result = auditOf([request(0, { input: 100_000 }), request(1, { read: 700, model: 'orchid-1-mini' })]);
  expect([usd(result), result.requests, result.tokens.cacheRead]).toEqual(['1', 2, 700]);
  expect(result.unpriced).toMatchObject([{ model: 'orchid-1-mini', requests: 1, tokens: { cacheRead: 700 } }]);
  expect(result.headline).toMatch(/at least \$1\.00.*incomplete: orchid-1-mini/);
});

test('nothing priced is never shown as $0', () => {
  expect(auditOf([request(0, { input: 5, model: undefined })]).headline).toBe('1 request could not be priced.');
});

test('an unpublished price claims no saving and gives no finding', () => {
  const records = [0, 1, 20].map((minute) =>
    turn(minute, { model: 'orchid-2', [minute === 1 ? 'read' : 'write']: 9000 }),
  );
  const result = auditOf(records, withSecondModel({ read: 'unknown' }));
  expect(result.unpriced).toMatchObject([
    { model: 'orchid-2', reason: expect.stringContaining('no price for "Read"') },
  ]);
  expect(result.uncached).toBe(result.bill.total);
  expect(result.findings).toEqual([]);
});

test('a service tier with no price is unpriced, not standard', () => {
  const { unpriced } = auditOf([request(0, { input: 1000, service: 'priority' })]);
  expect(unpriced[0].reason).toContain('the priority tier');
});

test('the lifetime assumed for a write is named', () => {
  const result = auditOf([request(0, { write: 100_000, lifetime: 'unstated' })]);
  expect(usd(result)).toBe('1.25');
  expect(result.caveats.join(' ')).toMatch(/100,000 written tokens.*5 minutes.*longest.*\$2\.00/);
});

test('an agent log is labelled as what the API would charge', () => {
  const result = auditOf([request(0, { input: 100_000, agent: 'claude-code' })]);
  expect(result.headline).toContain('would cost $1.00 at API prices');
  expect(result.caveats[0]).toContain('subscription');
});

test('periods with no requests are kept, and a stray date cannot multiply them', () => {
  const days = auditOf([request(0, { input: 1 }), request(20 * 1440, { input: 1 })]).periods;
  expect(days.map(({ requests }) => requests)).toEqual([1, ...Array(19).fill(0), 1]);
  expect(auditOf([request(0, { input: 1 }), request(0, { input: 1, at: 0 })]).periods.length).toBeLessThan(70);
});
