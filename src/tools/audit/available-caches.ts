/** Which caches a logged request could have used, and which one it did. */
import { type Assumptions, type Cache, cachesAt } from '../../core/engine/caches.ts';
import type { Lifetime, Model } from '../../core/engine/dataset.ts';
import { chargesForWrites, isStored, servesSharedPrefix } from '../../core/engine/mechanics.ts';
import { steadySpan, type Time } from '../../core/engine/time.ts';
import type { PricedRow } from './rows/priced-row.ts';

/** A log shows how much was cached, not where markers stood or when a stored cache was made. */
export function replayableCaches(model: Model, at: Time, assumptions?: Assumptions): Cache[] {
  return cachesAt(model, at, assumptions).filter((cache) => servesSharedPrefix(cache) && !isStored(cache));
}

interface Offer {
  model: Model;
  from: Time;
  until: Time;
  caches: Cache[];
}

const offers = new WeakMap<Model, Offer[]>();
let latest: Offer | undefined;

const holds = (offer: Offer, at: Time): boolean => offer.from <= at && at < offer.until;

function offerOf(model: Model, at: Time): Offer {
  const known = offers.get(model) ?? [];
  for (const offer of known) if (holds(offer, at)) return offer;
  const { from, until } = steadySpan([...model.cards, ...model.provider.modes], at);
  const offer = { model, from, until, caches: replayableCaches(model, at) };
  offers.set(model, [...known, offer]);
  return offer;
}

/** Worked out once for each span between changes. Neighbouring requests nearly always share the answer. */
export function cachesFor({ model, at }: PricedRow): Cache[] {
  if (!model) return [];
  if (latest?.model !== model || !holds(latest, at)) latest = offerOf(model, at);
  return latest.caches;
}

/** With two lifetimes in one request, the one that holds more tokens. */
function mainLifetime(row: PricedRow): Lifetime | undefined {
  const { lifetimes } = row.layout;
  if (lifetimes.length < 2) return lifetimes[0];
  const { writes = {} } = row.usage;
  return lifetimes.reduce((main, lifetime) => ((writes[lifetime] ?? 0) > (writes[main] ?? 0) ? lifetime : main));
}

/** With no lifetime recorded, the default. */
export function cacheWrittenBy(row: PricedRow): Cache | undefined {
  if (row.written === 0) return undefined;
  const main = mainLifetime(row);
  const caches = cachesFor(row);
  for (const cache of caches) if (cache.lifetime === main && chargesForWrites(cache)) return cache;
  return caches.find(chargesForWrites);
}

export function defaultCache(row: PricedRow): Cache | undefined {
  const caches = cachesFor(row);
  return caches.find((cache) => chargesForWrites(cache) === (row.traits.marked ?? false)) ?? caches[0];
}

export function outlastsEveryLifetime(row: PricedRow, pause = row.cause?.pause ?? 0): boolean {
  return cachesFor(row).every(({ duration }) => pause >= duration);
}
