/** Numbers the names in a log from 1, such as those of its conversations, and holds each once, outside the heap. */
import { type Column, setValue, valueIn } from './column.ts';
import { digestOf, highHalf, lowHalf } from './digest.ts';
import { addPlace, findPlace, type HashIndex, newHashIndex } from './hash-index.ts';

export interface Names {
  characters: Column;
  /** For each number, where its name ends, and the half of its digest that the index does not hold. */
  ends: Column;
  checks: Column;
  index: HashIndex;
  /** The first names are also held as strings, because most logs have only a few. */
  first: (string | undefined)[];
  /** Neighbours in a log mostly have the same name. */
  latest: { name: string | undefined; number: number };
}

const HELD_AS_STRINGS = 1024;

export const newNames = (): Names => ({
  characters: [],
  ends: [],
  checks: [],
  index: newHashIndex(),
  first: [undefined],
  latest: { name: undefined, number: 0 },
});

function addName({ characters, ends, checks, index, first }: Names, name: string, digest: string): number {
  const number = index.size + 1;
  const start = valueIn(ends, number - 1);
  for (let at = 0; at < name.length; at++) setValue(characters, start + at, name.charCodeAt(at));
  setValue(ends, number, start + name.length);
  setValue(checks, number, lowHalf(digest));
  addPlace(index, highHalf(digest), number);
  if (number < HELD_AS_STRINGS) first.push(name);
  return number;
}

/** 0 for no name. A new name is added. */
export function numberOfName(names: Names, name: string | undefined): number {
  if (name === undefined) return 0;
  const { latest, index, checks } = names;
  if (name !== latest.name) {
    const digest = digestOf(name);
    const known = findPlace(index, highHalf(digest), (number) => valueIn(checks, number) === lowHalf(digest));
    latest.number = known ?? addName(names, name, digest);
    latest.name = name;
  }
  return latest.number;
}

export function nameNumbered({ characters, ends, first }: Names, number: number): string | undefined {
  if (number < first.length) return first[number];
  const codes: number[] = [];
  for (let at = valueIn(ends, number - 1), end = valueIn(ends, number); at < end; at++)
    codes.push(valueIn(characters, at));
  return String.fromCharCode(...codes);
}
