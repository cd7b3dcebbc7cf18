/** The counts of one request as they were logged, before it is settled which of them include which. */
import { upsert } from '../../engine/collections.ts';
import type { Lifetime } from '../../engine/dataset.ts';
import { countIn, type Fields, fieldsOf, nameOf, type Path, paths, valueAt } from '../untrusted-values.ts';
import { byKeys, pathsFrom } from './by-keys.ts';
import { type Facts, NO_FACTS, writerOf } from './facts.ts';
import { SHAPES, type Shape } from './shapes.ts';

export const COUNTS = [
  'input',
  'fresh',
  'extraInput',
  'read',
  'write',
  'output',
  'extraOutput',
  'reasoning',
  'total',
] as const;
export type Count = (typeof COUNTS)[number];

export interface Tally extends Record<Count, number> {
  /** The field that each count came from. A count that was not logged is 0, and has no name. */
  names: Partial<Record<Count, string>>;
  /** Writes by lifetime. */
  split: Record<Lifetime, number> | undefined;
  includesCache: Shape['includesCache'];
  /** The user said what the input includes, so the sums are not tested. */
  isMapped?: boolean;
  /** The user said that the output leaves out `extraOutput`, whatever a total says. */
  isExtraMapped?: boolean;
  /** The input is taken to be the provider's own count, unless the numbers show otherwise. */
  followsProvider?: boolean;
}

type Cell = Count | 'when' | 'needs' | 'lifetimes';
const CELLS: Cell[] = [...COUNTS, 'when', 'needs', 'lifetimes'];
type Cells = Record<Cell, Path[]>;

const compiled = new Map<Shape, Cells>();
export const pathsOf = (shape: Shape): Cells =>
  upsert(compiled, shape, () => Object.fromEntries(CELLS.map((cell) => [cell, paths(shape[cell])])) as Cells);

export function firstPresent(fields: Fields, list: Path[]): Path | undefined {
  for (const path of list) if (valueAt(fields, path) !== undefined) return path;
  return undefined;
}

/** A stated total or fresh part is not billed, so it still has to agree with the rest. */
export const BILLED = COUNTS.filter((count) => count !== 'total' && count !== 'fresh');

const INPUTS = SHAPES.map((shape) => ({ shape, input: paths(shape.input) }));

/** The shapes that an object may have, each with the lists of which it needs one path present. */
const candidatesFor = byKeys((keys) =>
  INPUTS.filter(({ input }) => pathsFrom(keys, input).length > 0).flatMap(({ shape, input }) => {
    const { when, needs } = pathsOf(shape);
    const lists = [input, when, needs].filter((list) => list.length > 0).map((list) => pathsFrom(keys, list));
    return lists.every((list) => list.length > 0) ? { shape, lists } : [];
  }),
);

/** `facts` show which program logged the fields, where two programs share their names. */
export function shapeOf(fields: Fields, facts: Facts = NO_FACTS): Shape | undefined {
  for (const { shape, lists } of candidatesFor(fields)) {
    if (shape.isWrittenBy?.(writerOf(facts)) === false) continue;
    if (lists.every((list) => firstPresent(fields, list))) return shape;
  }
  return undefined;
}

const LIFETIME_KEY = /(?:^ephemeral|^ttl|^write|cache_write|cache_creation)_(\d{1,3}[mh])(?:_input_tokens|_tokens)?$/;
const lifetimesByKey = new Map<string, string | undefined>();

function lifetimeIn(key: string): string | undefined {
  if (!lifetimesByKey.has(key)) {
    if (lifetimesByKey.size > 1000) lifetimesByKey.clear();
    lifetimesByKey.set(key, LIFETIME_KEY.exec(key.slice(key.lastIndexOf('.') + 1))?.[1]);
  }
  return lifetimesByKey.get(key);
}

function splitIn(holder: unknown): Tally['split'] {
  // Bedrock lists the lifetimes. The others put them in keys.
  const counts = Array.isArray(holder)
    ? Object.fromEntries(holder.map(fieldsOf).map(({ ttl, inputTokens }) => [`ttl_${nameOf(ttl)}`, inputTokens]))
    : fieldsOf(holder);
  let split: Tally['split'];
  for (const key in counts) {
    const lifetime = lifetimeIn(key);
    const count = lifetime ? countIn(counts[key], key) : 0;
    if (!lifetime || count === 0) continue;
    split ??= {};
    split[lifetime] = count;
  }
  return split;
}

export function sumOfSplit(split: Tally['split']): number {
  let sum = 0;
  for (const lifetime in split) sum += split[lifetime] ?? 0;
  return sum;
}

export const emptyTally = (includesCache: Tally['includesCache'] = 'unknown'): Tally => ({
  input: 0,
  fresh: 0,
  extraInput: 0,
  read: 0,
  write: 0,
  output: 0,
  extraOutput: 0,
  reasoning: 0,
  total: 0,
  names: {},
  split: undefined,
  includesCache,
});

const presentByShape = byKeys((keys) => ({ keys, known: new Map<Shape, { count: Count; path: Path }[]>() }));

/** A shape has many names for each count, of which one log uses few. */
function countsPresent(fields: Fields, shape: Shape): { count: Count; path: Path }[] {
  const { keys, known } = presentByShape(fields);
  return upsert(known, shape, () =>
    COUNTS.flatMap((count) => pathsFrom(keys, pathsOf(shape)[count]).map((path) => ({ count, path }))),
  );
}

export function tallyOf(fields: Fields, shape: Shape): Tally {
  const tally = emptyTally(shape.includesCache);
  for (const { count, path } of countsPresent(fields, shape)) {
    // The paths of a count are names for one number. Some of them may be left at 0.
    const value = tally[count] > 0 ? undefined : valueAt(fields, path);
    if (value === undefined) continue;
    const number = countIn(value, path.name);
    if (number > 0 || tally.names[count] === undefined) tally.names[count] = path.name;
    tally[count] = number;
  }
  for (const path of pathsOf(shape).lifetimes)
    tally.split ??= splitIn(path.name === '*' ? fields : valueAt(fields, path));
  if (shape.followsProvider) tally.followsProvider = true;
  if (shape.splitIsExtra) tally.write += sumOfSplit(tally.split);
  return tally;
}
