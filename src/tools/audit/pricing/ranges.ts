/** Tariffs that carry a range, for rows that do not show which rate their tokens paid. */

import { upsert } from '../../../core/engine/collections.ts';
import type { Doubt } from '../../../core/engine/doubts.ts';
import { MEDIA, MEDIUMS } from '../../../core/engine/extras.ts';
import { type Charge, type Tariff, tierStart } from '../../../core/engine/tariff.ts';
import { DAY, HOUR, type Time } from '../../../core/engine/time.ts';
import type { StoredRecord } from '../../../core/usage/table/stored-record.ts';

const PEAK_HOURS: Doubt = {
  kind: 'peak-hours',
  text: 'Some rows cover both peak and off-peak hours, and do not show when their requests were made. A log of single requests, or a report by the hour, gives an exact total.',
};
const PRICE_CHANGE: Doubt = {
  kind: 'price-change',
  text: 'A price changed inside the period of some rows, which do not show how much was used before the change.',
};
const MAY_BE_TOTAL: Doubt = {
  kind: 'assumption',
  text: 'Some large rows have a date but no time. Each is priced as one long prompt, but may be a day’s total, which pays no long-context price. A column named "requests" would settle it.',
};
const ACROSS_TIERS: Doubt = {
  kind: 'assumption',
  text: 'Some rows add up prompts on both sides of a long-context threshold. Make the query again with "cachemath sql", using the same prices as this audit.',
};
const HIDDEN_WRITES: Doubt = {
  kind: 'hidden-writes',
  text: 'The log has no count of cache writes. Some of the fresh input may have been written to the cache, which costs more.',
};

/** The expected rate stays. The range grows until it holds the other charges. */
function covering(charge: Charge | undefined, others: (Charge | undefined)[], reason: Doubt): Charge | undefined {
  if (!charge) return undefined;
  const own = charge.doubt ?? { low: charge.rate, high: charge.rate };
  let { low, high } = own;
  for (const other of others) {
    const ends = other && (other.doubt ?? { low: other.rate, high: other.rate });
    if (ends && ends.low < low) low = ends.low;
    if (ends && ends.high > high) high = ends.high;
  }
  return low === own.low && high === own.high ? charge : { ...charge, doubt: { low, high, reason } };
}

/** A medium that is priced as text shares the text's charge, and goes on sharing it. */
function withCharges(tariff: Tariff, charges: Tariff): Tariff {
  const ranged = { ...tariff, ...charges, extras: { ...tariff.extras } };
  for (const medium of MEDIUMS) {
    const { of } = MEDIA[medium];
    if (tariff.extras?.[medium] === tariff[of]) ranged.extras[medium] = ranged[of];
  }
  return ranged;
}

/** The first tariff, with each charge's range grown to hold the same charge of the others. */
function withRange(first: Tariff, others: Tariff[], reason: Doubt): Tariff {
  const range = (chargeOf: (tariff: Tariff) => Charge | undefined): Charge | undefined =>
    covering(chargeOf(first), others.map(chargeOf), reason);
  const writes = Object.keys(first.writes ?? {}).map((lifetime) => [
    lifetime,
    range((tariff) => (tariff.writes ? tariff.writes[lifetime] : tariff.input)),
  ]);
  return withCharges(first, {
    input: range(({ input }) => input),
    read: range(({ read }) => read),
    output: range(({ output }) => output),
    writes: first.writes && Object.fromEntries(writes),
  });
}

/** The time in which a row's requests were made, where the log does not give one moment. `until` is excluded. */
export function periodOfRecord({ loggedAt: at, endedAt, totals, traits }: StoredRecord): [Time, Time] | undefined {
  if (at === undefined) return undefined;
  if (totals && endedAt !== undefined) return endedAt > at ? [at, endedAt] : undefined;
  if ((totals || traits.timeIsApproximate) && at % DAY === 0) return [at, at + DAY];
  return totals && at % HOUR === 0 ? [at, at + HOUR] : undefined;
}

/** Prices change on the hour. A period of years is sampled more thinly, which still meets every lasting price. */
const MOST_SAMPLES = 2000;

/** The first tariff of the period that has prices, with a range over every later one. */
export function tariffOverPeriod([from, until]: [Time, Time], tariffAt: (at: Time) => Tariff): Tariff {
  const step = HOUR * Math.ceil((until - from) / HOUR / MOST_SAMPLES);
  const met = new Set<Tariff>();
  for (let at = from; at < until; at += step) met.add(tariffAt(at));
  met.add(tariffAt(until - 1));
  const [first = tariffAt(from), ...later] = [...met].filter(({ card }) => card);
  if (later.length === 0) return first;

  const reason = later.every(({ card, period }) => card === first.card && period) ? PEAK_HOURS : PRICE_CHANGE;
  return withRange(first, later, reason);
}

/** For a row whose prompts have sizes from `shortest` to `longest`. If one of those has no price, the row has none. */
export function tariffOverSizes(shortest: number, longest: number, tariffOf: (prompt: number) => Tariff): Tariff {
  const first = tariffOf(shortest);
  const starts = (first.card?.tiers ?? []).map(tierStart).filter((start) => shortest < start && start <= longest);
  const longer = starts.map(tariffOf);
  return longer.length === 0 ? first : (longer.find(({ input }) => !input) ?? withRange(first, longer, ACROSS_TIERS));
}

/** Equal terms must give one object, so that tokens can be added up for each tariff. */
const hidingWrites = new WeakMap<Tariff, Tariff>();

/** For a log that counts cache writes as fresh input: that input costs up to the highest write price. */
export function withHiddenWrites(tariff: Tariff): Tariff {
  const writes = Object.values(tariff.writes ?? {});
  return upsert(hidingWrites, tariff, () =>
    withCharges(tariff, { input: covering(tariff.input, writes, HIDDEN_WRITES) }),
  );
}

const mayBeTotals = new WeakMap<Tariff, Tariff>();

/** For a row that is either one prompt at a long-context price, or a sum of shorter ones at the base price. */
export const downToBaseTier = (tariff: Tariff, base: Tariff): Tariff =>
  upsert(mayBeTotals, tariff, () => withRange(tariff, [base], MAY_BE_TOTAL));
