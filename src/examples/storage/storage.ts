import type { Bill } from '../../core/engine/bill.ts';
import { type Cache, prefixCachesAt } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import { isStored } from '../../core/engine/mechanics.ts';
import { allModels } from '../../core/engine/models.ts';
import { shareOf } from '../../core/engine/money.ts';
import { billSharedPrefix, billUncached } from '../../core/engine/shared-prefix.ts';
import { DAY, HOUR, type Time } from '../../core/engine/time.ts';
import { countOf, formatMoney } from '../../core/text/format.ts';
import { cautions } from '../common/cautions.ts';
import { type Example, exampleTerms, modelWithId } from '../common/example.ts';
import { billOneWarmSpell, prefixOnly, selfFillingCaches } from '../common/prefix-cost.ts';
import { excessOver, noCacheSentence, unpricedSentence } from '../common/verdict.ts';

export const HOURS_IN_DAY = DAY / HOUR;

export interface StorageInputs {
  model: string;
  prefix: number;
  /** While it is in use. */
  readsPerHour: number;
  /** In use each day. */
  hours: number;
}

export const STORAGE: StorageInputs = { model: 'gemini-3.8-flash', prefix: 100_000, readsPerHour: 2, hours: 8 };

export interface StoredDay {
  /** The reads an hour that save as much as it costs to create and store the cache. Undefined when a read saves nothing. */
  breakEven?: number;
  /** Made at the start of the day's use, and deleted at its end. */
  deleted: Bill;
  /** Made on an earlier day and never deleted. Undefined when there are no idle hours. */
  overnight?: Bill;
}

export interface StorageResult {
  model: Model;
  inputs: StorageInputs;
  uncached: Bill;
  /** The free cache that the model has anyway, if every request after the first hits. */
  automatic?: Bill;
  stored?: StoredDay;
  notes: string[];
}

export const storedCacheOf = (model: Model, at: Time): Cache | undefined => prefixCachesAt(model, at).find(isStored);

function storedDay(model: Model, cache: Cache, { prefix, readsPerHour, hours }: StorageInputs, at: Time): StoredDay {
  const [shape, terms] = [prefixOnly(prefix), exampleTerms(at)];
  const billOf = (requests: number, creations: number, storedHours: number): Bill =>
    billSharedPrefix(model, cache, shape, { requests, misses: creations, storedHours }, terms);
  const savedByRead = billUncached(model, shape, 1, terms).total - billOf(1, 0, 0).total;
  return {
    breakEven: savedByRead > 0n ? shareOf(billOf(0, 1, hours).total, savedByRead) / hours : undefined,
    deleted: billOf(readsPerHour * hours, 1, hours),
    overnight: hours < HOURS_IN_DAY ? billOf(readsPerHour * hours, 0, HOURS_IN_DAY) : undefined,
  };
}

/** One day of a prefix that is read for some hours and idle for the rest. */
export function storage(models: Model[], inputs: StorageInputs, at: Time): StorageResult {
  const model = modelWithId(models, inputs.model);
  const shape = prefixOnly(inputs.prefix);
  const requests = inputs.readsPerHour * inputs.hours;
  const cache = storedCacheOf(model, at);
  const [free] = selfFillingCaches(model, at);
  return {
    model,
    inputs,
    uncached: billUncached(model, shape, requests, exampleTerms(at)),
    automatic: free && billOneWarmSpell(model, free, shape, { requests, hitRate: 1 }, at),
    stored: cache && storedDay(model, cache, inputs, at),
    notes: cautions(model, cache, shape, at),
  };
}

export function storageSentence({ model, uncached, stored }: StorageResult): string {
  if (!stored) return noCacheSentence(model);
  const { breakEven, deleted, overnight } = stored;
  if (!uncached.complete || !deleted.complete) return unpricedSentence(model);
  if (breakEven === undefined)
    return `A stored cache saves nothing here: the day costs ${formatMoney(uncached.total)}.`;

  const excess = excessOver(deleted, uncached);
  const verdict = excess === 0n ? 'breaks even' : excess < 0n ? 'saves money' : 'loses money';
  const day = `The stored cache ${verdict}: the day costs ${formatMoney(deleted.total)} instead of ${formatMoney(uncached.total)} with no cache.`;
  // Rounded up, so that the rate shown is always enough.
  const rate = countOf(Math.ceil(breakEven * 100 - 1e-9) / 100, 'read');
  const rule = `To pay for its creation and storage, it needs ${rate} an hour.`;
  if (!overnight) return `${day} ${rule}`;
  const loss = excessOver(overnight, uncached) > 0n ? ', so it loses money' : '';
  return `${day} ${rule} If you never delete it, each day costs ${formatMoney(overnight.total)}${loss}.`;
}

export const storageExample: Example = {
  title: 'When storage pays',
  headline: (dataset, at) => storageSentence(storage(allModels(dataset), STORAGE, at)),
};
