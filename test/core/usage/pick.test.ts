import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Picker } from '../../../src/core/usage/json/pick.ts';
import { Scanner } from '../../../src/core/usage/json/scan.ts';
import { kindsIn, only, usually } from '../../../src/core/usage/json/wanted.ts';

const INNER = only((member) => ({ a: member() }));
const USUAL = usually((member) => ({ a: member(), ab: member(), abc: member(), inner: member() }));
const WANTED = only((member) => ({
  a: member(),
  abc: member(USUAL),
  abcd_long_name: member(),
  abcd_last_name: member(),
  inner: member(INNER),
  at: member('time'),
}));

function pick(picker, text) {
  const scanner = new Scanner();
  scanner.append(Buffer.from(text));
  return picker.pick(scanner, 0);
}

/** What picking promises, worked out from the whole row. */
function kept(value, wanted) {
  if (wanted?.isWhole !== false) return value;
  if (Array.isArray(value)) return value.map((item) => kept(item, wanted));
  if (typeof value !== 'object' || value === null) return null;
  const present = kindsIn(wanted).filter(([name]) => name in value);
  return Object.fromEntries(present.map(([name, kind]) => [name, kept(value[name], kind)]));
}

// Few and alike, so that rows repeat values and nearly repeat them.
const key = fc.constantFrom('a', 'ab', 'abc', 'abcd', 'abcd_long_name', 'abcd_last_name', 'inner', 'é');
const leaf = fc.oneof(
  fc.constantFrom(null, true, false, 0, 1.25, 1.255, -1, 1e21, 999_999_999, 1_000_000_000),
  fc.nat(),
  fc.string({ unit: fc.constantFrom('x', 'y'), maxLength: 24, size: 'max' }),
  fc.string({ unit: fc.constantFrom('"', '\\', ',', '}', '\n', '→') }),
);
const objectOf = (value) => fc.dictionary(key, value, { maxKeys: 4, noNullPrototype: true });
const row = objectOf(fc.oneof(leaf, objectOf(leaf), fc.array(objectOf(fc.oneof(leaf, objectOf(leaf))))));

test('a picked row holds what JSON.parse finds, whatever rows came before', async () => {
  const property = fc.property(fc.array(row, { minLength: 20, maxLength: 40 }), (rows) => {
    const picker = new Picker(WANTED);
    for (const value of rows) {
      const text = JSON.stringify(value);
      const picked = pick(picker, `${text}\n`);
      expect([picked, picker.end]).toEqual([kept(value, WANTED), Buffer.byteLength(text)]);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test('no row is picked from a part of itself, though the whole was seen before', async () => {
  const property = fc.property(row, (value) => {
    const picker = new Picker(WANTED);
    const text = JSON.stringify(value);
    pick(picker, text);
    for (let end = 1; end < text.length; end++) expect(pick(picker, text.slice(0, end))).toBeUndefined();
  });
  await fc.assert(property, { seed: 1 });
});

test('times are picked as Date.parse reads them', async () => {
  const steps = fc.array(fc.nat(20 * 60_000), { minLength: 10 });
  const property = fc.property(fc.integer({ min: Date.UTC(2015, 0), max: Date.UTC(2099, 0) }), steps, (start, gaps) => {
    const picker = new Picker(WANTED);
    let at = start;
    for (const gap of gaps) {
      at += gap;
      expect(pick(picker, `{"at":"${new Date(at).toISOString()}"}\n`).at).toBe(at);
    }
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  '2026-12-01T09:60:00.000Z',
  '2026-12-01T09:00:61.000Z',
  '2026-12-01T09:0a:00.000Z',
  '2026-12-01T09:00:00.000+01:00',
  '2026-02-30T09:00:00.000Z',
  '1970-01-01T00:00:00.000Z',
])('%s stays text, even after a time in the same hour', (text) => {
  const picker = new Picker(WANTED);
  pick(picker, '{"at":"2026-12-01T09:00:00.000Z"}\n');
  expect(pick(picker, `{"at":"${text}"}\n`).at).toBe(text);
});
