import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buffersIn, setValue, valueIn } from '../../../src/core/columns/column.ts';
import {
  digestIn,
  digestOf,
  highHalf,
  lowHalf,
  newDigestColumns,
  setDigest,
} from '../../../src/core/columns/digest.ts';
import { List } from '../../../src/core/columns/list.ts';
import { Lists } from '../../../src/core/columns/lists.ts';
import { nameNumbered, newNames, numberOfName } from '../../../src/core/columns/names.ts';
import { groupBy } from '../../../src/core/engine/collections.ts';

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 19, numRuns: 200 });
const listOf = (items) => new List((number) => items[number], items.length);

test('a column gives back the last value set at each place, whatever its size', async () => {
  const value = fc.oneof(fc.nat(300), fc.nat(70_000), fc.integer(), fc.double({ noNaN: true }), fc.maxSafeInteger());
  const place = fc.oneof(fc.nat(40), fc.integer({ min: 65_530, max: 65_540 }), fc.nat(300_000));
  await holds(fc.array(fc.tuple(place, value)), (entries) => {
    const column = [];
    for (const [at, number] of entries) setValue(column, at, number);
    for (const [at, number] of new Map(entries)) expect(valueIn(structuredClone(column), at) === number).toBe(true);
    expect(valueIn(column, 300_001)).toBe(0);
  });
});

test('columns pass to another thread without a copy', () => {
  const data = { inner: { counts: [], more: [[]] }, others: [{ name: 'a' }], length: 3 };
  for (const column of [data.inner.counts, data.inner.more[0]]) setValue(column, 70_000, 7);
  const transfer = buffersIn(data);
  const moved = structuredClone(data, { transfer });
  expect(transfer.map(({ byteLength }) => byteLength)).toEqual([0, 0]);
  expect([valueIn(moved.inner.counts, 70_000), valueIn(moved.inner.more[0], 70_000)]).toEqual([7, 7]);
});

test('an id matches its stored digest', () => {
  const column = newDigestColumns();
  setDigest(column, 3, 'msg_01');
  expect(digestOf(digestIn(column, 3))).toBe(digestOf('msg_01'));
  expect(digestIn(column, 2)).toBeUndefined();
});

test('ids that count up share half of a digest no more often than chance', () => {
  const digests = Array.from({ length: 300_000 }, (_, index) => digestOf(`req-${String(index).padStart(20, '0')}`));
  expect(new Set(digests).size).toBe(300_000);
  // 300,000² ÷ 2 ÷ 2³² is 10.5 pairs.
  for (const half of [highHalf, lowHalf]) expect(new Set(digests.map(half)).size).toBeGreaterThan(300_000 - 25);
});

test('names are numbered once, and come back as they were', async () => {
  await holds(fc.array(fc.oneof(fc.string({ maxLength: 2 }), fc.string({ unit: 'binary' }))), (texts) => {
    const names = newNames();
    const distinct = [...new Set(texts)];
    const numbers = texts.map((text) => numberOfName(names, text));
    expect(numbers).toEqual(texts.map((text) => distinct.indexOf(text) + 1));
    expect(numbers.map((number) => nameNumbered(names, number))).toEqual(texts);
  });
});

const items = fc.array(fc.record({ key: fc.integer({ min: -3, max: 3 }), size: fc.nat(5) }), { maxLength: 40 });

test('a list filters, slices, sorts and groups as an array does', async () => {
  await holds(fc.tuple(items, fc.nat(3)), ([all, start]) => {
    const array = all.filter(({ size }) => size > 0).slice(start);
    const list = listOf(all)
      .filter(({ size }) => size > 0)
      .slice(start);
    const keyOf = ({ key }) => key * 2 ** 40;
    const bySize = (a, b) => b.size - a.size;
    expect([...list]).toEqual(array);
    expect([list.first, list.last, list.at(-1)]).toEqual([array[0], array.at(-1), undefined]);
    expect([...list.concat(list)]).toEqual(array.concat(array));
    expect([...list.sortedBy(keyOf)]).toEqual(array.toSorted((a, b) => a.key - b.key));
    expect([...list.sortedBy(keyOf, bySize)]).toEqual(array.toSorted((a, b) => a.key - b.key || bySize(a, b)));
    const groups = [...groupBy(array, keyOf)];
    expect(Array.from(list.groupBy(keyOf), ([key, group]) => [key, [...group]])).toEqual(groups);
    expect(Array.from(list.groupsBy(keyOf), (group) => [...group])).toEqual(groups.map(([, group]) => group));
  });
});

test('gathered lists come back in order, with their kinds', async () => {
  await holds(items, (all) => {
    const lists = new Lists();
    for (const [key, group] of listOf(all).groupBy(({ size }) => size)) lists.add(group, key);
    expect([...lists.toList((group, key) => [key, [...group]])]).toEqual([...groupBy(all, ({ size }) => size)]);
  });
});
