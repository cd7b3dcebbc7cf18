import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashOfText } from '../../../src/core/text/hash.ts';

test('a change to any character of a text changes its hash', () => {
  const property = fc.property(
    fc.constantFrom('a', 'é', '注'),
    fc.integer({ min: 1, max: 80_000 }),
    fc.nat(),
    (letter, length, at) => {
      const [text, place] = [letter.repeat(length), at % length];
      expect(hashOfText(`${text.slice(0, place)}b${text.slice(place + 1)}`)).not.toBe(hashOfText(text));
    },
  );
  fc.assert(property, { seed: 1 });
});

test('the times of a day have different hashes', () => {
  const times = Array.from({ length: 86_400 }, (_, second) => `It is ${new Date(second * 1000).toISOString()}.`);
  expect(new Set(times.map(hashOfText)).size).toBe(times.length);
});
