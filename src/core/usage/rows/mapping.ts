/** Applies what the user said about their fields: `map`, `ignore` and `keep`. */
import type { OwnColumn } from '../column-map.ts';
import { type Fact, given } from '../formats/facts.ts';
import { COUNTS, type Count, type Tally } from '../formats/tally.ts';
import type { ReadOptions } from '../record.ts';
import { countIn, type Fields, nameOf, type Path, pathOf, valueAt } from '../untrusted-values.ts';
import type { Call } from './call.ts';
import { type Place, placeAt, rowPlace } from './place.ts';
import { mappedTier } from './tiers.ts';

const FACT_COLUMNS: Partial<Record<OwnColumn, Fact>> = {
  time: 'start',
  end_time: 'end',
  model: 'model',
  platform: 'provider',
  regional: 'regional',
  service_tier: 'service',
  conversation: 'conversation',
  id: 'id',
  requests: 'requests',
  cost: 'cost',
};
const COUNT_COLUMNS: Partial<Record<OwnColumn, Count>> = {
  total_input: 'input',
  fresh_input: 'input',
  cache_read: 'read',
  cache_write: 'write',
  output: 'output',
  extra_output: 'extraOutput',
};

/** The rank of a fact that the user mapped, which is above every known name. */
const MAPPED = -1;

/** A name that the user gave. Letter case, separators and list indexes make no difference. */
export interface Target {
  name: string;
  path: Path;
  spelling: string;
  use: OwnColumn | 'ignore' | 'keep';
}

export interface Chosen {
  target: Target;
  value: unknown;
  /** The field's full name. */
  field: string;
}

const withoutIndexes = (name: string): string =>
  name
    .trim()
    .replace(/^\$?\./, '')
    .replace(/\[[\d*]*\]|\.\d+(?=\.|$)/g, '');

export const spellingOf = (name: string): string =>
  withoutIndexes(name)
    .toLowerCase()
    .replace(/[\s_-]+/g, '');

export const isCount = ({ use }: Target): boolean => use !== 'ignore' && use !== 'keep' && !FACT_COLUMNS[use];

export class Targets {
  readonly all: Target[];
  /** The names that some row had. */
  readonly met = new Set<string>();
  readonly #byPlace = new WeakMap<Place, Target[]>();

  constructor({ map = {}, ignore = [], keep = [] }: ReadOptions) {
    const uses = [
      ...Object.entries(map),
      ...ignore.map((name) => ['ignore', name]),
      ...keep.map((name) => ['keep', name]),
    ] as [Target['use'], string][];
    this.all = uses
      .filter(([, name]) => name)
      .map(([use, name]) => ({ use, name, path: pathOf(withoutIndexes(name)), spelling: spellingOf(name) }));
  }

  /** A name fits its whole path, or the end of it. */
  at(place: Place): Target[] {
    let targets = this.#byPlace.get(place);
    if (!targets) {
      const name = `.${spellingOf(place.name)}`;
      targets = this.all.filter(({ spelling }) => name.endsWith(`.${spelling}`));
      this.#byPlace.set(place, targets);
    }
    return targets;
  }

  /** Whether the user has said what this path, or an object around it, means. With `only`, other uses do not count. */
  cover(name: string, only?: Target['use']): boolean {
    if (this.all.length === 0) return false;
    let place = rowPlace();
    return name.split('.').some((key) => {
      place = placeAt(place, key);
      return this.at(place).some(({ use }) => (only ? use === only : use !== 'keep'));
    });
  }

  /** The values of `ReadOptions.keep` in a row that was not searched. */
  keptIn(row: Fields): (string | undefined)[] {
    const valueIn = ({ path, spelling }: Target): unknown =>
      valueAt(row, path) ?? Object.entries(row).find(([key]) => spellingOf(key) === spelling)?.[1];
    return this.all.filter(({ use }) => use === 'keep').map((target) => nameOf(valueIn(target)));
  }

  /** The value for each target: the one nearest to the row, or one inside a member that was not searched. */
  choose(met: Chosen[], row: Fields): Chosen[] {
    return this.all.flatMap((target) => {
      const [nearest] = met.filter((each) => each.target === target).sort((a, b) => a.field.length - b.field.length);
      const value = nearest ? nearest.value : valueAt(row, target.path);
      if (target.use === 'ignore' || value === undefined || typeof value === 'object') return [];
      this.met.add(target.name);
      return nearest ?? { target, value, field: target.name };
    });
  }
}

export const mapsInput = (chosen: Chosen[]): boolean =>
  chosen.some(({ target: { use } }) => use === 'fresh_input' || use === 'total_input');

export function mapCounts(tally: Tally, chosen: Chosen[]): void {
  const counts = chosen.filter(({ target }) => isCount(target));
  // A field has one meaning, so the format's own use of it ends.
  for (const count of COUNTS) {
    const name = tally.names[count];
    if (!counts.some(({ field }) => `.${field}`.endsWith(`.${name}`))) continue;
    tally[count] = 0;
    tally.names[count] = undefined;
  }
  // Where both inputs are given, the fresh one is used.
  counts.sort((a, b) => Number(a.target.use === 'fresh_input') - Number(b.target.use === 'fresh_input'));
  for (const { target, value, field } of counts) {
    const number = countIn(value, field);
    const count = COUNT_COLUMNS[target.use as OwnColumn];
    if (count) [tally[count], tally.names[count]] = [number, field];
    else if (number > 0) tally.split = { ...tally.split, [target.use.replace('cache_write_', '')]: number };
    if (count === 'extraOutput') tally.isExtraMapped = true;
    if (count === 'read') tally.followsProvider = true;
    if (count === 'input')
      Object.assign(tally, { isMapped: true, fresh: 0, includesCache: target.use === 'total_input' });
  }
}

/** A value from nearer to the call stays. */
export function mapFacts(call: Pick<Call, 'facts' | 'counts' | 'kept'>, chosen: Chosen[], keep: string[] = []): void {
  for (const { target, value, field } of chosen) {
    const fact = FACT_COLUMNS[target.use as OwnColumn];
    const meant = fact === 'service' ? mappedTier(field, value) : value;
    if (fact && meant !== undefined && call.facts[fact]?.rank !== MAPPED) {
      call.facts = { ...call.facts, [fact]: { ...given(field, meant, call.counts), rank: MAPPED } };
    }
    if (target.use !== 'keep') continue;
    call.kept ??= keep.map(() => undefined);
    call.kept[keep.indexOf(target.name)] ??= nameOf(String(value));
  }
}
