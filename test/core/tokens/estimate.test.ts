import * as fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { estimateTokens } from '../../../src/core/tokens/estimate.ts';
import { hasKnownFactor, tokenFactorOf } from '../../../src/core/tokens/factors.ts';

const GPT = { id: 'gpt-5.4' };

test.each([
  ['prose', 'The cache matches from the start, so anything that changes should come as late as it can. ', 0.1],
  ['code', 'export function total(lines: Line[]): number {\n  return lines.reduce((a, b) => a + b, 0);\n}\n', 0.15],
  ['JSON', '{"type":"object","properties":{"order_id":{"type":"string","description":"On the receipt"}}}', 0.2],
  ['numbers', 'Row 12: 2026-03-14, amount 1234.50, count 7\n', 0.1],
  ['Japanese', 'キャッシュは先頭から一致する部分だけを再利用します。', 1 / 3],
])('the estimate for %s is near the count of o200k', (_, sample, tolerance) => {
  const text = sample.repeat(20);
  expect(Math.abs(estimateTokens(text, GPT) / countTokens(text) - 1)).toBeLessThan(tolerance);
});

test("a model's own factor multiplies that of its family, and works for a model of your own", () => {
  expect(tokenFactorOf(GPT)).toBe(1);
  expect(tokenFactorOf({ id: 'orchid', tokenFactor: 1.2 })).toBe(1.2);
  const [older, newer] = [{ id: 'claude-sonnet-4-6' }, { id: 'claude-sonnet-5', tokenFactor: 1.3 }];
  expect(tokenFactorOf(newer) / tokenFactorOf(older)).toBeCloseTo(1.3);
});

test('more text never has fewer tokens', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (start, rest) => {
      expect(estimateTokens(start + rest, GPT)).toBeGreaterThanOrEqual(estimateTokens(start, GPT));
    }),
    { seed: 7 },
  );
});

test('a factor is known for a measured family or where the model states one', () => {
  expect([GPT, { id: 'orchid', tokenFactor: 1.2 }, { id: 'orchid' }].map(hasKnownFactor)).toEqual([true, true, false]);
});
