import type { Bill } from '../../core/engine/bill.ts';
import type { Cache } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import { allModels } from '../../core/engine/models.ts';
import { shareOf } from '../../core/engine/money.ts';
import { billUncached } from '../../core/engine/shared-prefix.ts';
import type { Time } from '../../core/engine/time.ts';
import { formatMoney, formatPercent } from '../../core/text/format.ts';
import { cacheName } from '../../core/text/names.ts';
import { cautions } from '../common/cautions.ts';
import { type Example, exampleTerms, modelWithId } from '../common/example.ts';
import { billOneWarmSpell, prefixOnly, selfFillingCaches } from '../common/prefix-cost.ts';
import { comparedWith, excessOver, noCacheSentence, unpricedSentence } from '../common/verdict.ts';

export interface HitRateInputs {
  model: string;
  prefix: number;
  requests: number;
  /** Percent of the requests after the first. */
  hitRate: number;
}

export const HIT_RATE: HitRateInputs = { model: 'grok-4.7', prefix: 100_000, requests: 20, hitRate: 70 };

export interface HitRateRow {
  cache: Cache;
  bill: Bill;
  /** The cost runs in a straight line between these two. */
  noHits: Bill;
  allHits: Bill;
  /** The hit rate below which it loses money: 0 if it never does, and Infinity if it always does. */
  breakEven: number;
}

export interface HitRateResult {
  model: Model;
  hitRate: number;
  uncached: Bill;
  /** The usual cache comes first. */
  rows: HitRateRow[];
  notes: string[];
}

function breakEvenOf(uncached: Bill, noHits: Bill, allHits: Bill): number {
  if (excessOver(noHits, uncached) <= 0n) return 0;
  if (excessOver(allHits, uncached) > 0n) return Infinity;
  return shareOf(noHits.total - uncached.total, noHits.total - allHits.total);
}

/** One prefix sent many times, when only some of the later requests hit. */
export function hitRate(models: Model[], inputs: HitRateInputs, at: Time): HitRateResult {
  const model = modelWithId(models, inputs.model);
  const { prefix, requests } = inputs;
  const share = inputs.hitRate / 100;
  const uncached = billUncached(model, prefixOnly(prefix), requests, exampleTerms(at));
  const rows = selfFillingCaches(model, at).map((cache): HitRateRow => {
    const billAt = (rate: number): Bill =>
      billOneWarmSpell(model, cache, prefixOnly(prefix), { requests, hitRate: rate }, at);
    const [noHits, allHits] = [billAt(0), billAt(1)];
    return { cache, bill: billAt(share), noHits, allHits, breakEven: breakEvenOf(uncached, noHits, allHits) };
  });
  return {
    model,
    hitRate: share,
    uncached,
    rows,
    notes: cautions(model, rows[0]?.cache, prefixOnly(prefix), at, ['hitRate']),
  };
}

/** `loses money below a hit rate of 21.9%`. */
export function breakEvenPhrase({ breakEven }: HitRateRow): string {
  if (breakEven === 0) return 'never loses money';
  return breakEven === Infinity
    ? 'loses money at any hit rate'
    : `loses money below a hit rate of ${formatPercent(breakEven, 1)}`;
}

export function hitRateSentence({ model, hitRate, uncached, rows: [usual] }: HitRateResult): string {
  if (!usual) return noCacheSentence(model);
  if (!uncached.complete || !usual.bill.complete) return unpricedSentence(model);
  const cost = formatMoney(usual.bill.total);
  if (excessOver(usual.noHits, usual.allHits) === 0n && usual.breakEven === 0) {
    return `The hit rate changes nothing here: the prefix costs ${cost} either way.`;
  }
  const against = `${comparedWith(usual.bill, uncached)} the ${formatMoney(uncached.total)} with no cache`;
  const reason = usual.breakEven === 0 ? 'A miss costs nothing extra, so the' : 'A miss pays for a write, so the';
  return `When ${formatPercent(hitRate, 2)} of later requests hit, the prefix costs ${cost}, which is ${against}. ${reason} ${cacheName(usual.cache)} ${breakEvenPhrase(usual)}.`;
}

export const hitRateExample: Example = {
  title: 'Hit rate',
  headline: (dataset, at) => hitRateSentence(hitRate(allModels(dataset), HIT_RATE, at)),
};
