import { expect, test, vi } from 'vitest';
import { byKeys } from '../../../src/core/usage/formats/by-keys.ts';

test('the work is done once for each list of keys', () => {
  const work = vi.fn((keys) => [...keys]);
  const keysOf = byKeys(work);
  const rows = [{ a: 1, b: 2 }, { a: 3 }, { b: 4, a: 5 }, {}, { a: 6, b: 7 }, { a: 8 }];
  expect(rows.map(keysOf)).toEqual(rows.map(Object.keys));
  expect(work).toHaveBeenCalledTimes(4);
});

test('rows that use ids as keys each get their own result, however many there are', () => {
  const keysOf = byKeys((keys) => [...keys]);
  const rows = Array.from({ length: 12_000 }, (_, id) => ({ model: 1, [`id-${id}`]: 1 }));
  expect(rows.map(keysOf)).toEqual(rows.map(Object.keys));
});
