// What a log shows about its own prices, beyond each row's counts.
import { describe, expect, test } from 'vitest';
import { exactDollars } from '../../../../src/core/engine/money.ts';
import { DAY, HOUR } from '../../../../src/core/engine/time.ts';
import { billRow, rowsOfRecord } from '../../../../src/tools/audit/price.ts';
import { evidence, inventedDataset, NOW } from '../../../support/invented.ts';
import { auditOf, LONG_TIER, request, turn } from '../records.ts';

const usd = ({ bill }) => exactDollars(bill.total);
const range = ({ bill }) => [bill.low, bill.high].map(exactDollars);
const MONDAY = Date.parse('2030-01-07');

describe('a prompt larger than the context window', () => {
  const tiered = inventedDataset({ cards: [{ tiers: [LONG_TIER] }] });

  test('is a total, and pays no long-context price, in the audit and for one response', () => {
    const record = request(0, { input: 2_000_000 });
    const result = auditOf([record], tiered);
    expect([usd(result), result.findings]).toEqual(['20', []]);
    expect(exactDollars(billRow(rowsOfRecord(tiered, record, NOW)[0]).total)).toBe('20');
  });

  test('makes the quiet days of the same report totals too', () => {
    const days = [2_000_000, 300_000, 200_000].map((input, day) => request(0, { input, at: MONDAY + day * DAY }));
    expect(usd(auditOf(days, tiered))).toBe('25');
  });

  test('leaves the requests beside it as requests', () => {
    const log = [2_000_000, 300_000, 200_000].map((input, minute) => request(minute + 1, { input }));
    // $20 at the base tier, and 500,000 tokens at $20.
    expect(usd(auditOf(log, tiered))).toBe('30');
  });

  test('is still one request where a tier shows that a larger window was on offer', () => {
    const dataset = inventedDataset({ cards: [{ tiers: [LONG_TIER] }], model: { context: 100_000 } });
    expect(usd(auditOf([request(0, { input: 300_000 })], dataset))).toBe('6');
    expect(usd(auditOf([request(0, { input: 3_000_000 })], dataset))).toBe('30');
  });
});

test('a long prompt with a date and no time may be a day’s total, so it has a range', () => {
  const record = request(0, { input: 300_000, at: MONDAY, timeIsApproximate: true });
  expect(range(auditOf([record], inventedDataset({ cards: [{ tiers: [LONG_TIER] }] })))).toEqual(['3', '6']);
});

describe('a total', () => {
  const total = (at, length) => request(0, { input: 1_000_000, at, endedAt: at + length, totals: { promptSize: 0 } });
  const peaked = inventedDataset({
    cards: [{ offPeak: { schedule: 'day', input: 4, read: 1, output: 50 } }],
    provider: { schedules: { day: { ...evidence, weekdays: [1, 2, 3, 4, 5], hours: [[8, 16]] } } },
  });

  test.each([
    ['a working day', MONDAY, DAY, ['4', '10']],
    ['an hour at peak', MONDAY + 8 * HOUR, HOUR, ['10', '10']],
    ['the hour that ends as the peak starts', MONDAY + 7 * HOUR, HOUR, ['4', '4']],
    ['a weekend', MONDAY - 2 * DAY, 2 * DAY, ['4', '4']],
    ['a month that starts on a weekend', MONDAY - 2 * DAY, 30 * DAY, ['4', '10']],
  ])('over %s has the range of the prices in it', (_, at, length, expected) => {
    expect(range(auditOf([total(at, length)], peaked))).toEqual(expected);
  });

  test('that spans a price change is a range, and the headline says so', () => {
    const dataset = inventedDataset({ cards: [{}, { from: '2030-01-07T13:00Z', input: 6 }] });
    const result = auditOf([total(MONDAY, DAY)], dataset);
    expect(result.headline).toContain('cost from $6.00 to $10.00');
    expect(result.caveats.join(' ')).toContain('A price changed');
  });

  test('with no time may be from any hour', () => {
    const undated = request(0, { input: 1_000_000, totals: { promptSize: 0 } });
    expect(range(auditOf([{ ...undated, at: undefined }], peaked))).toEqual(['4', '10']);
  });

  test('that starts on the first of each month covers the month', () => {
    const dataset = inventedDataset({ cards: [{}, { from: '2030-01-15', input: 6 }] });
    const months = ['2030-01-01', '2030-02-01'].map((day) => total(Date.parse(day), DAY));
    expect(range(auditOf(months, dataset))).toEqual(['12', '16']);
  });

  test('and a request with a day but no hour both get the range', () => {
    const dated = request(0, { input: 500_000, at: MONDAY, timeIsApproximate: true });
    expect(range(auditOf([dated], peaked))).toEqual(['2', '5']);
  });
});

describe('writes with no stated lifetime', () => {
  /** 10,000 tokens written, and then 1,000 more on each turn. 14,000 are written and 46,000 read in all. */
  const history = (pause, fields = {}) =>
    [0, 1, 2, 3, 4].map((index) =>
      turn(index * pause, {
        read: index && 9000 + index * 1000,
        write: index ? 1000 : 10_000,
        lifetime: 'unstated',
        ...fields,
      }),
    );
  const [AT_5_MINUTES, AT_1_HOUR] = ['0.221', '0.326'];

  test.each([
    ['20 minutes', history(20), AT_1_HOUR],
    ['20 minutes, newest first', history(20).reverse(), AT_1_HOUR],
    ['20 minutes, in a log with no conversation ids', history(20, { conversation: undefined }), AT_1_HOUR],
    ['4 minutes', history(4), AT_5_MINUTES],
    ['6 minutes, which an entry may outlive by chance', history(6), AT_5_MINUTES],
    ['a day, which no lifetime explains', history(1440), AT_5_MINUTES],
  ])('are priced by the hits after pauses of %s', (_, records, expected) => {
    expect(usd(auditOf(records))).toBe(expected);
  });

  test('a proved lifetime is exact, and is said', () => {
    const result = auditOf(history(20));
    expect(range(result)).toEqual([AT_1_HOUR, AT_1_HOUR]);
    expect(result.caveats.join(' ')).toContain('priced at a lifetime (TTL) of 1 hour');
  });

  test('late hits on a shared prefix prove nothing', () => {
    const records = [0, 20, 40, 60].map((minute) =>
      turn(minute, { read: minute && 10_000, write: minute ? 1000 : 10_000, lifetime: 'unstated' }),
    );
    // 13,000 written at $12.50 and 30,000 read.
    expect(usd(auditOf(records))).toBe('0.1925');
  });

  test('one conversation proves nothing about another', () => {
    expect(usd(auditOf([...history(20), ...history(1, { conversation: 'b' })]))).toBe('0.547');
  });
});

describe('a logged cost', () => {
  test.each([
    [1.004, false],
    [1.3, true],
  ])('of %d is compared with our $1, and is never the price', (loggedUsd, differs) => {
    const result = auditOf([request(0, { input: 100_000, loggedUsd }), request(1, { input: 50_000 })]);
    expect([usd(result), result.loggedCost.differs]).toEqual(['1.5', differs]);
    expect(result.caveats.some((caveat) => caveat.includes('30% more than our $1.00'))).toBe(differs);
  });

  test('of 0 is a subscription, and no gap', () => {
    expect(auditOf([request(0, { input: 100_000, loggedUsd: 0 })]).loggedCost).toBeUndefined();
  });

  test('settles whether a log with no write count hid any writes', () => {
    const hiding = (loggedUsd) => auditOf([request(0, { input: 100_000, writesHidden: true, loggedUsd })]);
    expect([hiding(undefined), hiding(1.25), hiding(1)].map(range)).toEqual([
      ['1', '2'],
      ['1', '2'],
      ['1', '1'],
    ]);
  });
});

test('an unknown host is unpriced, and is listed apart from the same model where it has a price', () => {
  const result = auditOf([request(0, { input: 100_000 }), request(1, { input: 100_000, model: 'my-box/orchid-1' })]);
  expect([usd(result), result.complete]).toEqual(['1', false]);
  expect(result.unpriced).toMatchObject([{ model: 'my-box/orchid-1', kind: 'unknown-host', requests: 1 }]);
});

test('a charge with no price is named, and the text around it is still priced', () => {
  const usage = { input: 0, read: 100_000, output: 1000, extras: { audioOutput: 400, webSearch: 2 } };
  const result = auditOf([request(0, { usage })]);
  // The reads, and 600 tokens of text output.
  expect([usd(result), result.complete]).toEqual(['0.13', false]);
  expect(result.unpriced[0].reason).toContain('"Audio output" or "Web searches"');
  expect(result.headline).toContain('Caching saved $0.90');
});
