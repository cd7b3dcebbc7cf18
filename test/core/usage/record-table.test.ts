import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { digestOf } from '../../../src/core/columns/digest.ts';
import { copier } from '../../../src/core/usage/table/copier.ts';
import { asTables, objectsIn } from '../../../src/core/usage/table/file-records.ts';
import { tableOf } from '../../../src/core/usage/table/record-table.ts';

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const name = maybe(fc.constantFrom('a', 'b', 'é', '会話', ''));
const flag = maybe(fc.boolean());
const count = fc.oneof(fc.nat(300), fc.nat(2 ** 31 - 1), fc.integer({ min: 2 ** 31, max: 1e14 }));
const time = maybe(
  fc.oneof(
    fc.constant(0),
    fc.integer({ min: 1.7e15, max: 1.8e15 }).map((micro) => micro / 1000),
  ),
);
const counts = (...keys) =>
  maybe(fc.dictionary(fc.constantFrom(...keys), count, { minKeys: 1, noNullPrototype: true }));

const record = fc.record(
  {
    ...Object.fromEntries(['model', 'platform', 'defaultPlatform', 'service', 'forkOf'].map((key) => [key, name])),
    ...Object.fromEntries(['id', 'trace', 'span', 'conversation', 'thread', 'counters'].map((key) => [key, name])),
    ...Object.fromEntries(
      ['regional', 'marked', 'partialOutput', 'writesHidden', 'hasSpanId'].map((key) => [key, flag]),
    ),
    ...Object.fromEntries(['timeIsApproximate', 'afterHuman', 'afterCompaction'].map((key) => [key, flag])),
    format: fc.constantFrom('One', 'Other'),
    file: fc.constantFrom('a.csv', 'b.csv'),
    agent: maybe(fc.constant('codex')),
    samplePercent: maybe(fc.constantFrom(1, 10)),
    line: fc.nat(),
    at: time,
    endedAt: time,
    loggedUsd: maybe(fc.constantFrom(0, 0.1, 12)),
    body: maybe(fc.integer({ min: 1, max: 2 ** 52 })),
    totals: maybe(fc.record({ promptSize: count }, { noNullPrototype: true })),
    kept: fc.tuple(name, name),
    usage: fc.record(
      {
        input: count,
        read: count,
        output: count,
        writes: counts('5m', '1h', 'unstated'),
        extras: counts('webSearch', 'audioInput'),
      },
      { noNullPrototype: true },
    ),
  },
  { noNullPrototype: true },
);

const digested = ({ id, trace, span, ...rest }) => ({
  ...rest,
  ...Object.fromEntries(
    Object.entries({ id, trace, span }).map(([key, text]) => [key, text === undefined ? text : digestOf(text)]),
  ),
});

test('records come back as they were added, also from another thread and after a copy', async () => {
  const property = fc.property(fc.array(record, { maxLength: 40 }), fc.array(record), (first, second) => {
    const [target, source] = [structuredClone(tableOf(first)), tableOf(second)];
    second.forEach((_, place) => {
      copier(source, target)(place);
    });
    expect([...objectsIn(target)]).toEqual([...first, ...second].map(digested));
  });
  await fc.assert(property, { seed: 19 });
});

test('records that differ in one trait stay apart', async () => {
  const property = fc.property(record, record, (one, other) => {
    const records = [one, ...Object.keys(other).flatMap((key) => [{ ...one, [key]: other[key] }, one])];
    expect([...objectsIn(tableOf(records))]).toEqual(records.map(digested));
  });
  await fc.assert(property, { seed: 19, numRuns: 30 });
});

test('short and long files keep their order', () => {
  const rows = (...lines) =>
    lines.map((line) => ({ format: 'F', file: 'f', line, usage: { input: 1, read: 0, output: 0 } }));
  const tables = asTables([rows(1), [], rows(2, 3), tableOf(rows(4)), rows(5)]);
  expect(tables.map((table) => Array.from(objectsIn(table), ({ line }) => line))).toEqual([[1, 2, 3], [4], [5]]);
});
