import type { Bill } from '../../core/engine/bill.ts';
import { type Assumptions, type Cache, prefixCachesAt } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import { isStored, type RequestShape } from '../../core/engine/mechanics.ts';
import { billSharedPrefix, missesAfter, type Volume } from '../../core/engine/shared-prefix.ts';
import type { Time } from '../../core/engine/time.ts';
import { exampleTerms } from './example.ts';

export const prefixOnly = (prefix: number): RequestShape => ({ prefix, suffix: 0, output: 0 });

/** The caches that requests fill by themselves, usual one first. A stored cache is made by a call of its own. */
export const selfFillingCaches = (model: Model, at: Time, assumptions?: Assumptions): Cache[] =>
  prefixCachesAt(model, at, assumptions).filter((cache) => !isStored(cache));

/** One cold start, and then requests that all come within the lifetime. A stored cache is held for all of it. */
export function billOneWarmSpell(
  model: Model,
  cache: Cache,
  shape: RequestShape,
  volume: Omit<Volume, 'misses'>,
  at: Time,
): Bill {
  const misses = missesAfter(cache, 1, volume.requests);
  return billSharedPrefix(model, cache, shape, { ...volume, misses }, exampleTerms(at));
}
