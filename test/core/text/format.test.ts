import { expect, it } from 'vitest';
import { amountOf, rateOf } from '../../../src/core/engine/money.ts';
import { toCsv } from '../../../src/core/text/csv.ts';
import { formatMoney, formatPercent, moneyFormatFor } from '../../../src/core/text/format.ts';

const money = (dollars) => amountOf(1_000_000, rateOf(dollars));

it.each([
  [4104, '$4,104.00'],
  [3146.4, '$3,146.40'],
  [718.555, '$718.56'],
  [9.9999, '$10.00'],
  [2.005, '$2.01'],
  [2.533, '$2.53'],
  [342.535681072, '$342.54'],
  [0.99996, '$1.00'],
  [0.0708, '$0.0708'],
  [-2.533, '-$2.53'],
  [0.4, '$0.40'],
  [0.000001234, '$0.000001234'],
  [0, '$0.00'],
])('%d dollars is written %s', (dollars, text) => {
  expect(formatMoney(money(dollars))).toBe(text);
});

it.each([
  [[4104, 0.0708, 0], '$4,104.00 $0.07 $0.00'],
  [[2, 0.004, -0.004], '$2.00 <$0.01 >-$0.01'],
  [[0.4, 0.0708, 0.05], '$0.4000 $0.0708 $0.0500'],
  [[0.4, 0.05], '$0.40 $0.05'],
  [[0.0123456, 0.000001], '$0.01235 <$0.00001'],
])('the list %j has one precision: %s', (dollars, text) => {
  const amounts = dollars.map(money);
  expect(amounts.map(moneyFormatFor(amounts)).join(' ')).toBe(text);
});

it.each([
  [0.8249, '82%'],
  [0.996, '99.6%'],
  [0.004, '0.4%'],
  [0.0004, 'under 0.1%'],
  [0.9996, 'over 99.9%'],
  [-0.00001, '0%'],
])('a share of %d is written %s', (share, text) => expect(formatPercent(share)).toBe(text));

it('CSV keeps a formula as text, and a negative number as a number', () => {
  expect(toCsv([['=1+1', '@x', '-0.5', 'a,b']])).toBe(`'=1+1,'@x,-0.5,"a,b"\r\n`);
});
