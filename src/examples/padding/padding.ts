import { amountOfKind, type Bill } from '../../core/engine/bill.ts';
import type { Cache } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import { cacheableTokens } from '../../core/engine/mechanics.ts';
import { allModels } from '../../core/engine/models.ts';
import { shareOf } from '../../core/engine/money.ts';
import { billUncached } from '../../core/engine/shared-prefix.ts';
import type { Time } from '../../core/engine/time.ts';
import { formatChange } from '../../core/text/bills.ts';
import { countOf, formatCount, formatMoney, formatPercent, formatTyped } from '../../core/text/format.ts';
import { MAX_TOKENS } from '../../core/text/number-fields.ts';
import { type AssumedHitRate, assuming } from '../common/assumed-hit-rate.ts';
import { cautions } from '../common/cautions.ts';
import { type Example, exampleTerms, modelWithId } from '../common/example.ts';
import { firstWhere } from '../common/first-where.ts';
import { billOneWarmSpell, prefixOnly, selfFillingCaches } from '../common/prefix-cost.ts';
import { unpricedSentence } from '../common/verdict.ts';

export interface PaddingInputs extends AssumedHitRate {
  model: string;
  prefix: number;
  /** For each cold start. */
  requests: number;
}

export const PADDING: PaddingInputs = {
  model: 'claude-sonnet-5-5',
  prefix: 300,
  requests: 10,
};

/** The terms of the page's formula. The prices are multiples of the fresh input price. */
export interface Formula {
  /** The share of the padded tokens, over all requests, that is read from the cache. */
  hitRate: number;
  read: number;
  write: number;
}

export interface PaddingResult {
  model: Model;
  cache?: Cache;
  inputs: PaddingInputs;
  /** The shortest prefix that is cached. 0 where no minimum is known. */
  target: number;
  uncached: Bill;
  /** With the prefix padded, if it is short of the target. */
  cached: Bill;
  /** The shortest prefix that is worth padding. Undefined when none is. */
  paysFrom?: number;
  /** Undefined when nothing is read. */
  formula?: Formula;
  notes: string[];
}

/** Taken from the bills, so that the formula cannot disagree with them. */
function formulaOf(cached: Bill, uncached: Bill, tokens: number): Formula | undefined {
  const hitRate = (cached.lines.find(({ kind }) => kind === 'read')?.quantity ?? 0) / tokens;
  if (hitRate === 0 || !cached.complete || !uncached.complete) return undefined;
  const onReads = amountOfKind(cached, 'read');
  return {
    hitRate,
    read: shareOf(onReads, uncached.total) / hitRate,
    write: shareOf(cached.total - onReads, uncached.total) / (1 - hitRate),
  };
}

/** A short prefix sent as it is, against one padded until it can be cached. */
export function padding(models: Model[], inputs: PaddingInputs, at: Time): PaddingResult {
  const model = modelWithId(models, inputs.model);
  const { prefix, requests } = inputs;
  const asItIs = (size: number): Bill => billUncached(model, prefixOnly(size), requests, exampleTerms(at));
  const uncached = asItIs(prefix);
  const [cache] = selfFillingCaches(model, at, assuming(inputs));
  if (!cache) return { model, inputs, target: 0, uncached, cached: uncached, notes: [] };

  const target = cache.minimum && (firstWhere(1, MAX_TOKENS, (size) => cacheableTokens(cache, size) > 0) ?? 0);
  const padded = billOneWarmSpell(model, cache, prefixOnly(target), { requests }, at);
  return {
    model,
    cache,
    inputs,
    target,
    uncached,
    cached: prefix < target ? padded : billOneWarmSpell(model, cache, prefixOnly(prefix), { requests }, at),
    paysFrom: firstWhere(1, target - 1, (size) => asItIs(size).total > padded.total),
    formula: formulaOf(padded, asItIs(target), target * requests),
    notes: cautions(model, cache, prefixOnly(Math.max(prefix, target)), at),
  };
}

export function paddingSentence({ model, inputs, target, uncached, cached, paysFrom }: PaddingResult): string {
  if (!uncached.complete || !cached.complete) return unpricedSentence(model);
  if (target === 0) return `No minimum is published for ${model.name}, so there is nothing to pad to.`;
  const minimum = countOf(target, 'token');
  if (inputs.prefix >= target) return `This prefix needs no padding: it meets the minimum of ${minimum}.`;

  const verdict = cached.total < uncached.total ? 'Pad it' : 'Leave it';
  const change = formatChange(uncached.total, cached.total);
  const costs = `padded to ${minimum}, the prefix costs ${formatMoney(cached.total)} instead of ${formatMoney(uncached.total)}, which is ${change}`;
  const rule =
    paysFrom === undefined
      ? 'padding never pays'
      : `padding pays for a prefix of ${countOf(paysFrom, 'token')} or more`;
  return `${verdict}: ${costs}. Over ${countOf(inputs.requests, 'request')}, ${rule}.`;
}

/** `512 × (90% × 0.05 + 10% × 1.25) = 87.04 tokens` */
export function formulaText(target: number, { hitRate, read, write }: Formula): string {
  const short = (value: number, digits: number): string => formatTyped(Number(value.toPrecision(digits)));
  const sum = `${formatPercent(hitRate, 2)} × ${short(read, 4)} + ${formatPercent(1 - hitRate, 2)} × ${short(write, 4)}`;
  const tokens = target * (hitRate * read + (1 - hitRate) * write);
  return `${formatCount(target)} × (${sum}) = ${formatTyped(Number(tokens.toFixed(2)))} tokens`;
}

export const paddingExample: Example = {
  title: 'Padding a short prefix',
  headline: (dataset, at) => paddingSentence(padding(allModels(dataset), PADDING, at)),
};
