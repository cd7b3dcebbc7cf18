/** The small print of a plan: what was assumed and what was left out. */
import { evidenceFor } from '../../core/engine/grades.ts';
import { assumptionSentences } from '../../core/text/assumptions.ts';
import { formatMoney, formatPercent, listOf } from '../../core/text/format.ts';
import { cacheName, TOKENIZER_NOTE } from '../../core/text/names.ts';
import { busiestKeys } from './arrivals/key-bands.ts';
import { type Comparison, isRanked, type Option } from './strategies.ts';
import { neverReads, offeringName, strategyName } from './wording.ts';
import type { PlanOptions } from './workload.ts';

/** `the busiest tenth of the keys get`, to stand before a share. */
export function busiestPhrase(keys: number): string {
  return busiestKeys(keys) === 1 ? 'the busiest key gets' : 'the busiest tenth of the keys get';
}

/** Empty where the counts are the model's own. */
export function conversionNote({ model, tokenRatio }: Comparison, { countedOn }: PlanOptions): string {
  if (!countedOn || tokenRatio === 1) return '';
  const counted = `The token counts are from ${countedOn.name}.`;
  if (tokenRatio === undefined)
    return `${counted} No conversion to ${model.name} is known, so they are used as they are.`;
  const change = `${formatPercent(Math.abs(tokenRatio - 1))} ${tokenRatio > 1 ? 'more' : 'fewer'}`;
  return `${counted} ${model.name} makes about ${change} tokens of the same text, so they are converted.`;
}

/** What this model's provider leaves unpublished, and what stands in for it. */
export function assumptionsOf({ options, unpriced }: Pick<Comparison, 'options' | 'unpriced'>): string[] {
  const notes = options.flatMap((option) => {
    const { cache, longer, bill } = option;
    const caches = [longer?.cache, cache].filter((each) => each !== undefined);
    const isWorstCase = cache?.mode.onByDefault && neverReads(option);
    return [
      ...caches.flatMap((each) => assumptionSentences(each)),
      ...bill.reasons.flatMap(({ kind, text }) => (kind === 'hit-rate' ? [] : text)),
      ...(isWorstCase
        ? [`The ${cacheName(cache)} is priced at its documented worst case: no request reads another's prefix.`]
        : []),
    ];
  });
  const tiers = options.flatMap(({ tier }) => {
    const grade = tier && evidenceFor(tier, 'factor').grade;
    return !tier || grade === 'provider' ? [] : `${tier.name}: its price is ${grade}, not confirmed by the provider.`;
  });
  return [
    ...new Set([...notes, ...tiers]),
    ...unpriced.map((option) => `${strategyName(option)}: not priced, because a rate is not published.`),
  ];
}

function tokenNote(ranked: Comparison[], { countedOn }: PlanOptions): string {
  if (!countedOn) return TOKENIZER_NOTE;
  const makers = new Set(
    ranked.flatMap(({ model, tokenRatio }) => (tokenRatio === undefined ? model.provider.name : [])),
  );
  const unknown =
    makers.size > 0 ? ` No factor is known for ${listOf([...makers])}, so the same counts are used there.` : '';
  return `The token counts are from ${countedOn.name}, and are converted to each other model's tokenizer.${unknown}`;
}

const hasAssumedHits = ({ bill }: Option): boolean => bill.reasons.some(({ kind }) => kind === 'hit-rate');

/** Empty unless another model wins at some hit rate within the ranges. */
function closeCall([winner, ...rest]: (Comparison & { best: Option })[]): string {
  if (!winner) return '';
  const { high } = winner.best.bill;
  const rival = rest.find(({ best }) => best.bill.low < high && (hasAssumedHits(best) || hasAssumedHits(winner.best)));
  if (!rival) return '';
  return `An assumed hit rate decides the winner. ${offeringName(winner.model)} could cost up to ${formatMoney(high)}, and ${offeringName(rival.model)} as little as ${formatMoney(rival.best.bill.low)}.`;
}

/** For a ranking that is cheapest first. */
export function rankingNotes(comparisons: Comparison[], options: PlanOptions): string[] {
  const ranked = comparisons.filter(isRanked);
  return [
    closeCall(ranked),
    tokenNote(ranked, options),
    'This ranks cost, not quality, and uses pings only where they save 1% or more.',
  ].filter(Boolean);
}

/** The models that a ranking leaves out, and why. */
export function exclusions(comparisons: Comparison[]): string[] {
  const named = (reason: string, isOut: (comparison: Comparison) => boolean): string[] => {
    const names = comparisons.filter(isOut).map(({ model }) => model.name);
    return names.length === 0 ? [] : [`${reason} ${listOf(names)}.`];
  };
  return [
    ...named('The prompt is too long for', ({ fits }) => !fits),
    ...named('No price is published for', ({ fits, best }) => fits && !best),
  ];
}
