/** Splits the audit by a field of the user's, such as a feature or a release, and gives each group its own advice. */

import { compareMoney, type Money, shareOf } from '../../core/engine/money.ts';
import { formatPercent } from '../../core/text/format.ts';
import { type Advice, adviceOn } from './advice.ts';
import { batchesOf } from './batches.ts';
import type { Examination } from './examine.ts';
import { isWorthwhile, type Recommendation, withSentence } from './recommendations.ts';
import type { PricedRow } from './rows/priced-row.ts';
import { type Shift, shiftsOf } from './shifts/shifts.ts';
import { splitBy } from './split.ts';
import { mostExpensiveFirst, type Summary, summaryOf } from './summary.ts';

export interface Group extends Summary {
  key: string;
  /** Both are given for the most expensive groups only. */
  advice?: Pick<Advice, 'changes' | 'whatIfs'>;
  shifts?: Shift[];
}

export const NO_VALUE = '(none)';
/** Each takes about 2 kB, and a line of the report. */
export const MOST_GROUPS = 250_000;
const MOST_ADVISED = 50;
const MOST_SHARED = 0.1;

/** Fields that every format has, whatever it calls them. */
const OWN_FIELDS = new Map<string, (row: PricedRow) => string | undefined>([
  ['model', ({ modelId }) => modelId],
  ['conversation', ({ conversation }) => conversation],
  ['file', ({ traits }) => traits.file],
  ['format', ({ traits }) => traits.format],
]);

export const OWN_FIELD_NAMES: string[] = [...OWN_FIELDS.keys()];

/** The records must have been read with `field` as the first one to keep. */
export function groupKeyFor(field: string): (row: PricedRow) => string {
  const ownValue = OWN_FIELDS.get(field.trim().toLowerCase());
  return (row) => row.keptValue(0) ?? ownValue?.(row) ?? NO_VALUE;
}

export function hasTooManyGroups({ rows }: Examination, field: string): boolean {
  const [keyOf, keys] = [groupKeyFor(field), new Set<string>()];
  return rows.length > MOST_GROUPS && rows.some((row) => keys.add(keyOf(row)).size > MOST_GROUPS);
}

/** A set-up's only doubt is that the log may mix groups that need different ones. */
const withoutMixedTrafficDoubt = (change: Recommendation): Recommendation =>
  change.whatIfId === undefined ? change : { ...change, doubt: undefined };

/** For each group, how many of its requests use a cache entry that another group uses too. */
function sharedRequests({ threads }: Examination, keyOf: (row: PricedRow) => string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { requests, cached } of threads) {
    const keys = requests.map(keyOf);
    const { first } = keys;
    if (cached && keys.some((key) => key !== first))
      for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** A group that shares its cache cannot change its set-up alone: the others would lose the writes that it pays for. */
function adviceFor(part: Examination, summary: Summary, shared: number): Group['advice'] {
  const { changes, whatIfs } = adviceOn(part, summary);
  const standsAlone = shared <= part.requests.length * MOST_SHARED;
  return {
    changes: changes
      .filter(({ whatIfId }) => standsAlone || whatIfId === undefined)
      .map((change) => withSentence(withoutMixedTrafficDoubt(change), summary.bill.total, 'this group’s bill')),
    whatIfs: standsAlone ? whatIfs : [],
  };
}

/** Most expensive first. */
export function groupsOf(whole: Examination, field: string): Group[] {
  const keyOf = groupKeyFor(field);
  const shared = sharedRequests(whole, keyOf);
  const rowsByKey = whole.rows.groupBy(keyOf);
  for (const { row } of whole.bodies) if (!rowsByKey.has(keyOf(row))) rowsByKey.set(keyOf(row), whole.rows.slice(0, 0));
  const groups: Group[] = Array.from(rowsByKey, ([key, rows]) => ({ key, ...summaryOf(batchesOf(rows)) })).sort(
    (a, b) => mostExpensiveFirst(a, b) || (a.key < b.key ? -1 : 1),
  );
  const parts = splitBy(
    whole,
    keyOf,
    groups.slice(0, MOST_ADVISED).map(({ key }) => key),
  );
  return groups.map((group, rank) => {
    const part = parts[rank];
    return part
      ? { ...group, advice: adviceFor(part, group, shared.get(group.key) ?? 0), shifts: shiftsOf(part) }
      : group;
  });
}

/** The group that a what-if would cost most, with the share that it would add to that group's bill. */
function worstHit(whatIfId: string, groups: Group[]): { key: string; share: number } | undefined {
  return groups
    .flatMap(({ key, bill, advice }) => {
      const cost = -(advice?.whatIfs.find(({ id }) => id === whatIfId)?.saving ?? 0n);
      return isWorthwhile(cost, bill.total) ? { key, cost, share: shareOf(cost, bill.total) } : [];
    })
    .sort((a, b) => compareMoney(b.cost, a.cost))[0];
}

/** A set-up that saves money overall may still cost one group more. Each group's own best set-up then replaces it. */
export function fittedToGroups(changes: Recommendation[], groups: Group[], total: Money): Recommendation[] {
  const general = changes.find(({ whatIfId }) => whatIfId !== undefined);
  const harmed = general?.whatIfId && worstHit(general.whatIfId, groups);
  if (!general) return changes;
  if (!harmed) return changes.map(withoutMixedTrafficDoubt);

  const doubt = `Choose for each group. "${general.name}" for all traffic would cost ${harmed.key} ${formatPercent(harmed.share)} more.`;
  const specific = groups.flatMap(({ key, advice }) => {
    const own = advice?.changes.find(({ whatIfId, saving }) => whatIfId !== undefined && isWorthwhile(saving, total));
    return own ? withSentence({ ...own, name: `${own.name} for ${key} only`, doubt }, total) : [];
  });
  return [...changes.filter((change) => change !== general), ...specific].sort((a, b) =>
    compareMoney(b.saving, a.saving),
  );
}
