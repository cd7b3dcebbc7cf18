import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { timeIn } from '../../../src/core/usage/times.ts';

const HOUR = 3_600_000;

test.each([
  ['T', 'Z', 0],
  ['T', '', 0],
  ['T', '456+00:00', 0],
  ['T', '456789Z', 0],
  ['T', '+05:30', 5.5],
  [' ', '-08:00', -8],
  [' ', '456+00', 0],
  [' ', ' UTC', 0],
])('a time with "%s" before its clock and "%s" after it is read on any day', async (separator, end, hoursAhead) => {
  const property = fc.property(fc.integer({ min: Date.UTC(2016, 0), max: Date.UTC(2099, 0) }), (time) => {
    const local = new Date(time + hoursAhead * HOUR).toISOString();
    expect(timeIn(local.replace('T', separator).replace('Z', end), 'at')).toBe(time);
  });
  await fc.assert(property, { seed: 1, examples: [[Date.UTC(2028, 1, 29, 12)], [Date.UTC(2027, 0, 31, 12)]] });
});

test.each(['2027-02-29', '2028-02-30', '2027-04-31', '2027-11-31', '2027-13-01', '2027-01-32', '2027-01-00'])(
  '%s is no day',
  (day) => expect(() => timeIn(`${day}T10:00:00Z`, 'at')).toThrow('not a time'),
);
