import { useMemo, useRef } from 'preact/hooks';
import type { Dataset, Model } from '../../../core/engine/dataset.ts';
import { allModels, isOnSale, lineUp } from '../../../core/engine/models.ts';
import { type PricedWorkload, priceWorkload } from '../budget/budget.ts';
import type { KeptTerms, PageInputs } from '../budget/plan-link.ts';
import { type Conflict, conflictIn, conflictOf } from '../input-fields.ts';
import { plannedOf } from '../inputs.ts';
import { memoised } from '../memoised.ts';
import { offeringsOf } from '../offerings.ts';
import { withOwnPrices } from '../own-prices.ts';
import { byBestCost, type Comparison, compareStrategies } from '../strategies.ts';
import type { PlanOptions } from '../workload.ts';
import { discountOn, ownPricesOn, typedTerms } from './own-terms.ts';

export interface PlanView extends PricedWorkload {
  /** The inputs that the result is for. While they conflict, the last ones that did not. */
  inputs: PageInputs;
  /** With the model that the counts are from, which is the chosen one unless the reader says otherwise. */
  options: PlanOptions & { countedOn: Model };
  terms: KeptTerms;
  /** Worked out on first use, so that an edit need not wait for the other models. */
  ranking(): Comparison[];
}

function rankingOf(dataset: Dataset, view: Omit<PlanView, 'ranking'>): Comparison[] {
  const { inputs, planned, scenario, listed, result, options, terms } = view;
  const { at } = options;
  const onSale = allModels(dataset).filter((model) => isOnSale(model, at));
  const offered = offeringsOf(dataset, onSale, planned, at);
  const rivals = (inputs.all ? offered : lineUp(offered, at))
    .filter(({ id }) => id !== listed.id)
    .map((model) =>
      compareStrategies(
        { ...scenario, options: { ...options, discount: discountOn(terms, model) } },
        withOwnPrices(model, at, ownPricesOn(terms, model)),
      ),
    );
  return (isOnSale(listed, at) ? [result, ...rivals] : rivals).sort(byBestCost);
}

/** Throws a `FieldError` if the model is not sold on the host. */
function viewOf(inputs: PageInputs, dataset: Dataset): PlanView {
  const priced = priceWorkload(dataset, plannedOf(inputs), inputs.date);
  const { scenario, listed } = priced;
  const options = { ...scenario.options, countedOn: scenario.options.countedOn ?? listed };
  const view = { ...priced, inputs, options, terms: typedTerms(inputs, listed) };
  return { ...view, ranking: memoised<void, Comparison[]>(() => rankingOf(dataset, view)) };
}

function attempt(inputs: PageInputs, dataset: Dataset): { view?: PlanView; conflict?: Conflict } {
  const conflict = conflictIn(inputs);
  try {
    return conflict ? { conflict } : { view: viewOf(inputs, dataset) };
  } catch (error) {
    return { conflict: conflictOf(error) };
  }
}

/** The first inputs must be good ones, as the page's example is. */
export function usePlan(inputs: PageInputs, dataset: Dataset): { view: PlanView; conflict?: Conflict } {
  const { view, conflict } = useMemo(() => attempt(inputs, dataset), [inputs, dataset]);
  const lastGood = useRef(view as PlanView);
  if (view) lastGood.current = view;
  return { view: lastGood.current, conflict };
}
