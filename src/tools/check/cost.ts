/** The price of a request's input, and of the gap to the same request once fixed. */
import { type Bill, bill } from '../../core/engine/bill.ts';
import type { Cache } from '../../core/engine/caches.ts';
import type { Offering } from '../../core/engine/dataset.ts';
import { hitsArePromised, overHitRange } from '../../core/engine/hit-rates.ts';
import { splitUsage, termsFor } from '../../core/engine/mechanics.ts';
import type { Money } from '../../core/engine/money.ts';
import { DAYS_IN_MONTH, type Time } from '../../core/engine/time.ts';
import { promptTokens, type Usage, writtenTokens } from '../../core/engine/usage.ts';
import { numberField, percentField } from '../../core/text/number-fields.ts';
import { unpricedText } from '../../core/text/unpriced.ts';
import type { Call } from './request/call.ts';

export const DEFAULT_PER_DAY = 1000;
export const COST_FIELDS = {
  perDay: numberField('Such requests per day', { min: 1, max: 1e9 }),
  hitRate: percentField('Assumed hit rate'),
};

/** All that pricing needs, so that a new volume does not mean judging the requests again. Usage is the best case. */
export interface CostBasis {
  offering: Offering;
  cache?: Cache;
  at: Time;
  usage: Usage;
  /** Set when the miss can be avoided. */
  fixed?: Usage;
}

export interface Pricing {
  costBasis?: CostBasis;
  /** Why there is no basis. */
  unpriced?: string;
}

export interface MissCost {
  fixed: Bill;
  perRequest: Money;
  perMonth: Money;
  /** Where hits are not promised: the share assumed, and the month's figure if every request hit. */
  bestEffort?: { hitRate: number; perMonthAtMost: Money };
}

export interface Cost {
  /** The request's input. Output is the same whether it hits or not. */
  request: Bill;
  miss?: MissCost;
}

export function pricingOf({ found, how, prompt, cache, at }: Call, usage: Usage, fixed?: Usage): Pricing {
  if (!found) return { unpriced: 'The request names no model.' };
  if (!found.offering) return { unpriced: unpricedText(found.unpriced) };
  const isWhole = how !== 'stored' && prompt.blocks.every(({ unseen }) => unseen === undefined);
  if (!isWhole) return { unpriced: 'A part of the prompt is not in the request, so its size is not known.' };
  return { costBasis: { offering: found.offering, cache, at, usage, fixed } };
}

function billAt({ offering, cache, at }: CostBasis, best: Usage, hitRate: number): Bill {
  if (!cache) return bill(offering, best, { at });
  const tokens = {
    prompt: promptTokens(best),
    cached: best.read + writtenTokens(best),
    reusable: best.read,
    output: 0,
  };
  return bill(offering, hitsArePromised(cache) ? best : splitUsage(cache, tokens, hitRate), termsFor(cache, { at }));
}

/** Undefined when a price is unpublished. `assumedHitRate` replaces that of a cache whose hits are not promised. */
export function costOf(basis: CostBasis, perDay: number, assumedHitRate?: number): Cost | undefined {
  const { cache, usage, fixed } = basis;
  const billOf = (best: Usage): Bill =>
    cache && assumedHitRate === undefined
      ? overHitRange(cache, (hitRate) => billAt(basis, best, hitRate))
      : billAt(basis, best, assumedHitRate ?? 1);

  const request = billOf(usage);
  if (!request.complete) return undefined;
  const fixedBill = fixed && billOf(fixed);
  if (!fixed || !fixedBill?.complete || !cache) return { request };

  const requests = BigInt(perDay * DAYS_IN_MONTH);
  const atMost = billAt(basis, usage, 1).total - billAt(basis, fixed, 1).total;
  if (atMost <= 0n) return { request };
  const perRequest = request.total - fixedBill.total;
  const bestEffort = hitsArePromised(cache)
    ? undefined
    : { hitRate: assumedHitRate ?? cache.hitRate, perMonthAtMost: atMost * requests };
  return { request, miss: { fixed: fixedBill, perRequest, perMonth: perRequest * requests, bestEffort } };
}
