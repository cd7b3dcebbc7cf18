/** What the planner makes of a ready-made workload, on one model from each provider and on the whole line-up. */

import type { Model } from '../../../core/engine/dataset.ts';
import { shareOf } from '../../../core/engine/money.ts';
import { cardAt } from '../../../core/engine/tariff.ts';
import type { Time } from '../../../core/engine/time.ts';
import { formatMoney, formatPercent, listOf } from '../../../core/text/format.ts';
import type { ModelPlan } from '../../../tools/planner/model-plan.ts';
import { plan } from '../../../tools/planner/plan.ts';
import type { Preset } from '../../../tools/planner/presets.ts';
import type { Option } from '../../../tools/planner/strategies.ts';
import { isRanked } from '../../../tools/planner/strategies.ts';

export type PricedPlan = ModelPlan & { best: Option };

export interface Picks {
  /** Cheapest first. */
  plans: PricedPlan[];
  /** The saving across `plans`. */
  saving: string;
  /** The lowest bill of any model, ties included. */
  lowest: string;
}

/**
 * Each provider's model whose fresh input is priced nearest the median, so that the bills differ more
 * by the cache than by the size of the model. Of two as near, the one with more ways to cache.
 */
export function midPriced(models: Model[], at: Time): Model[] {
  const priced = models.flatMap((model) => {
    const input = cardAt(model, at)?.input;
    return typeof input === 'number' ? { model, input } : [];
  });
  const median = priced.map(({ input }) => input).sort((a, b) => a - b)[Math.floor(priced.length / 2)] ?? 1;
  const distance = (input: number): number => Math.max(input / median, median / input);
  const ways = (model: Model): number =>
    model.provider.modes.filter((mode) => model.modes.includes(mode.id) && !mode.platform).length;
  const nearest = priced.toSorted((a, b) => distance(a.input) - distance(b.input) || ways(b.model) - ways(a.model));
  return models.filter((model) => nearest.find((each) => each.model.provider === model.provider)?.model === model);
}

function savingSentence(plans: PricedPlan[], canWait: boolean | undefined): string {
  const shares = plans.flatMap(({ best, uncached }) =>
    uncached ? shareOf(uncached.bill.total - best.bill.total, uncached.bill.total) : [],
  );
  const saved = shares.filter((share) => share > 0);
  if (saved.length === 0) return 'Caching saves nothing on these models.';
  const ends = new Set([Math.min(...saved), Math.max(...saved)].map((share) => formatPercent(share)));
  const rest = shares.length - saved.length;
  const where = rest === 0 ? 'on these models' : `on ${saved.length} of these models, and nothing on the other ${rest}`;
  return `${canWait ? 'Caching and waiting save' : 'Caching saves'} ${[...ends].join(' to ')} ${where}.`;
}

function lowestSentence(plans: PricedPlan[]): string {
  const bill = plans[0]?.best.bill;
  if (!bill) return '';
  // Bills that read the same are a tie, even where they differ by a fraction of a cent.
  const cost = formatMoney(bill.total);
  const tied = plans.filter(({ best }) => formatMoney(best.bill.total) === cost).map(({ model }) => model.name);
  const lowest = `The lowest bill of any current model is ${bill.low === bill.high ? '' : 'about '}${cost} a month, on ${listOf(tied)}.`;
  const rival = plans.slice(tied.length).find(({ best }) => best.bill.low < bill.high);
  if (!rival) return lowest;
  return `${lowest} An assumption decides this winner: ${rival.model.name} could be cheaper, because the ranges of the two bills overlap.`;
}

export function picksFor({ workload, canWait }: Preset, models: Model[], at: Time): Picks {
  const all = plan(models, workload, { at, canWait }).models.filter(isRanked);
  const shown = midPriced(models, at);
  const plans = all.filter(({ model }) => shown.some(({ id }) => id === model.id));
  return { plans, saving: savingSentence(plans, canWait), lowest: lowestSentence(all) };
}
