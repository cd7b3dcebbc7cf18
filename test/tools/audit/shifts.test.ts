import { expect, test } from 'vitest';
import { exactDollars } from '../../../src/core/engine/money.ts';
import { DAY } from '../../../src/core/engine/time.ts';
import { tableOf } from '../../../src/core/usage/table/record-table.ts';
import { examine } from '../../../src/tools/audit/examine.ts';
import { shiftsOf } from '../../../src/tools/audit/shifts/shifts.ts';
import { inventedDataset, NOW } from '../../support/invented.ts';
import { request } from './records.ts';

const MONDAY = Date.parse('2029-10-01');
const dataset = inventedDataset();
const shiftsIn = (records) => shiftsOf(examine(dataset, tableOf(records), { now: NOW }));

function seededRandom(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Evenly spaced requests. Each reads 90% of its prompt, or nothing, by the hit rate at its time in days. */
function traffic(days, perDay, hitRateAt, random = seededRandom(1)) {
  return Array.from({ length: Math.round(days * perDay) }, (_, index) => {
    const read = random() < hitRateAt(index / perDay) ? 9000 : 0;
    return request(0, { at: MONDAY + Math.round((index / perDay) * DAY), read, input: 10_000 - read });
  });
}

test('a fall is placed at its first request, with the share and the price on each side', () => {
  const [shift, another] = shiftsIn(traffic(7, 48, (day) => (day < 3.25 ? 1 : 0)).reverse());
  expect(another).toBeUndefined();
  expect(shift).toMatchObject({
    at: MONDAY + 3.25 * DAY,
    before: { readShare: 0.9, requests: 156 },
    after: { readShare: 0, requests: 180 },
  });
  expect([shift.before, shift.after].map(({ inputPerMillion }) => exactDollars(inputPerMillion))).toEqual([
    '1.9',
    '10',
  ]);
});

test.each([
  ['in three hours', [0.125, 1000, (day) => (day < 0.06 ? 0.95 : 0.1)], [0.06]],
  ['in three days', [3, 200, (day) => (day < 1.5 ? 0.9 : 0.3)], [1.5]],
  ['near the end of a month', [30, 100, (day) => (day < 27.4 ? 0.85 : 0.4)], [27.4]],
  ['on the last day of a week', [7, 100, (day) => (day < 6.4 ? 0.9 : 0.1)], [6.4]],
  ['on a Saturday, if nearly nothing is read', [7, 100, (day) => (day < 5 ? 0.9 : 0.05)], [5]],
  ['on a Saturday, after a weekend that was warm', [14, 100, (day) => (day < 12 ? 0.9 : 0.45)], [12]],
  ['this morning, after a cold night', [9, 150, (day) => (day > 8.45 ? 0.1 : day % 1 < 0.3 ? 0.2 : 0.85)], [8.45]],
  ['and its fix on the last day', [10, 100, (day) => (day > 3 && day < 9.3 ? 0.15 : 0.9)], [3, 9.3]],
  ['and the recovery after it', [21, 100, (day) => (day > 7.5 && day < 14.2 ? 0.3 : 0.85)], [7.5, 14.2]],
])('a fall is found %s', (_, [days, perDay, hitRateAt], expected) => {
  const found = shiftsIn(traffic(days, perDay, hitRateAt)).map(({ at }) => (at - MONDAY) / DAY);
  expect(found).toHaveLength(expected.length);
  for (const [index, day] of expected.entries()) expect(Math.abs(found[index] - day)).toBeLessThan(days / 50);
});

test('a fall is found in a report with one row a day', () => {
  const rows = Array.from({ length: 14 }, (_, day) =>
    request(0, {
      at: MONDAY + day * DAY,
      read: day < 9 ? 800 : 300,
      input: day < 9 ? 200 : 700,
      totals: { promptSize: 0 },
    }),
  );
  expect(shiftsIn(rows)).toMatchObject([
    { at: MONDAY + 9 * DAY, before: { readShare: 0.8 }, after: { readShare: 0.3 } },
  ]);
});

test.each([
  ['steady traffic', 14, 30, () => () => 0.6],
  ['a steady afternoon', 0.2, 1500, () => () => 0.5],
  [
    'days that differ at random',
    30,
    40,
    (random) => {
      const rates = Array.from({ length: 30 }, () => 0.35 + random() / 2);
      return (day) => rates[Math.floor(day)];
    },
  ],
  ['cold weekends', 28, 40, () => (day) => (day % 7 >= 5 ? 0.3 : 0.8)],
  ['a week that ends on a cold Saturday', 6, 100, () => (day) => (day >= 5 ? 0.4 : 0.8)],
  ['a week that ends with a cold weekend', 7, 100, () => (day) => (day >= 5 ? 0.4 : 0.9)],
  ['two weeks that end with a cold weekend', 14, 100, () => (day) => (day % 7 >= 5 ? 0.15 : 0.9)],
  ['a week that ends in a cold night', 7.3, 150, () => (day) => (day % 1 < 0.3 ? 0.2 : 0.85)],
  ['cold nights', 3, 300, () => (day) => (day % 1 < 0.3 ? 0.2 : 0.85)],
  ['one bad day', 20, 40, () => (day) => (Math.floor(day) === 9 ? 0.1 : 0.9)],
])('no shift is found in %s', (_, days, perDay, hitRates) => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seededRandom(seed);
    expect(shiftsIn(traffic(days, perDay, hitRates(random), random))).toEqual([]);
  }
});

test.each([
  ['starts', 0, 5],
  ['ends', 0, 0],
  ['starts', 8, 5],
  ['ends', -9, 0],
])('a week that %s with a quiet, cold weekend, %i hours behind UTC, has no shift', (_, hours, firstDay) => {
  const isWeekend = (day) => (day - hours / 24 + 7) % 7 >= 5;
  const dayOf = ({ at }) => (at - MONDAY) / DAY;
  const start = firstDay + hours / 24 + 7;
  const week = traffic(21, 200, (day) => (isWeekend(day) ? 0.35 : 0.95))
    .filter((record) => dayOf(record) >= start && dayOf(record) < start + 7)
    .filter((record, index) => !isWeekend(dayOf(record)) || index % 5 === 0);
  expect(shiftsIn(week)).toEqual([]);
});
