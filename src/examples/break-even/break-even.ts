import type { Bill } from '../../core/engine/bill.ts';
import { type Cache, prefixCachesAt } from '../../core/engine/caches.ts';
import { groupBy } from '../../core/engine/collections.ts';
import type { Model } from '../../core/engine/dataset.ts';
import { allModels } from '../../core/engine/models.ts';
import { shareOf } from '../../core/engine/money.ts';
import { billUncached } from '../../core/engine/shared-prefix.ts';
import type { Time } from '../../core/engine/time.ts';
import { countOf, formatCount, formatPercent, listOf } from '../../core/text/format.ts';
import { cacheName, capitalised } from '../../core/text/names.ts';
import { type Example, exampleTerms, modelWithId } from '../common/example.ts';
import { billOneWarmSpell, prefixOnly } from '../common/prefix-cost.ts';
import { unpricedSentence } from '../common/verdict.ts';

export interface BreakEvenInputs {
  model: string;
  requests: number;
}

export const BREAK_EVEN: BreakEvenInputs = { model: 'claude-sonnet-5-5', requests: 20 };
export const MAX_REQUESTS = 100;

/** Over every minimum, under every long-context tier, and a whole number of every block. */
export const BREAK_EVEN_PREFIX = 25_600;

export interface Curve {
  cache: Cache;
  bill: Bill;
  /** The cached cost as a share of the uncached one, for 1 request, 2 requests and so on. */
  shares: number[];
  /** The first number of requests at which caching costs less. */
  paysFrom?: number;
}

export interface BreakEvenResult {
  model: Model;
  requests: number;
  uncached: Bill;
  curves: Curve[];
}

/** One prefix, sent again and again before it expires, with every possible hit. */
export function breakEven(models: Model[], { model: id, requests }: BreakEvenInputs, at: Time): BreakEvenResult {
  const model = modelWithId(models, id);
  const shape = prefixOnly(BREAK_EVEN_PREFIX);
  const uncachedAt = (count: number): Bill => billUncached(model, shape, count, exampleTerms(at));
  const counts = Array.from({ length: Math.max(requests, BREAK_EVEN.requests) }, (_, index) => index + 1);

  const curves = prefixCachesAt(model, at, { hitRate: 1 }).flatMap((cache): Curve[] => {
    const cachedAt = (count: number): Bill => billOneWarmSpell(model, cache, shape, { requests: count }, at);
    if (!cachedAt(2).complete) return [];
    const shares = counts.map((count) => shareOf(cachedAt(count).total, uncachedAt(count).total));
    return [{ cache, bill: cachedAt(requests), shares, paysFrom: counts.find((_, index) => (shares[index] ?? 1) < 1) }];
  });
  return { model, requests, uncached: uncachedAt(requests), curves };
}

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];

/** One sentence for caches that all start to save at the same request. */
function payback(paysFrom: number | undefined, alike: Curve[]): string {
  const names = capitalised(listOf(alike.map(({ cache }) => `the ${cacheName(cache)}`)));
  const subject = `${names} ${alike.length === 1 ? 'saves' : 'save'}`;
  if (paysFrom === undefined) return `${subject} nothing in ${formatCount(alike[0]?.shares.length ?? 0)} requests.`;
  const ordinal = ORDINALS[paysFrom - 1];
  return `${subject} money from ${ordinal ? `the ${ordinal} request` : `request ${paysFrom}`}.`;
}

export function breakEvenSentence({ model, requests, curves }: BreakEvenResult): string {
  if (curves.length === 0) return unpricedSentence(model);
  const shares = listOf(curves.map(({ shares }) => formatPercent(shares[requests - 1] ?? 1, 1)));
  const subject = curves.length === 1 ? 'it costs' : 'they cost';
  const paybacks = [...groupBy(curves, ({ paysFrom }) => paysFrom)].map((group) => payback(...group));
  return `${paybacks.join(' ')} Over ${countOf(requests, 'request')}, ${subject} ${shares} of the price with no cache.`;
}

export const breakEvenExample: Example = {
  title: 'Break-even',
  headline: (dataset, at) => breakEvenSentence(breakEven(allModels(dataset), BREAK_EVEN, at)),
};
