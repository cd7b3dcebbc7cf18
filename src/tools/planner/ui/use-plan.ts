import { useMemo, useRef } from 'preact/hooks';
import type { Model } from '../../../core/engine/dataset.ts';
import { allModels, isOnSale, lineUp } from '../../../core/engine/models.ts';
import type { KeptTerms, PageInputs } from '../budget/page-inputs.ts';
import { type Conflict, conflictIn, conflictOf } from '../input-fields.ts';
import { plannedOf } from '../inputs.ts';
import { memoised } from '../memoised.ts';
import type { PricedWorkload } from '../model-plan.ts';
import { withOwnPrices } from '../own-prices.ts';
import { mapInSteps, type Steps } from '../steps.ts';
import { byBestCost, type Comparison, compareStrategies } from '../strategies.ts';
import type { PlanOptions } from '../workload.ts';
import { discountOn, ownPricesOn, typedTerms } from './own-terms.ts';
import type { Market } from './use-market.ts';

export interface PlanView extends PricedWorkload {
  /** The inputs that the result is for. While they conflict, the last ones that did not. */
  inputs: PageInputs;
  /** With the model that the counts are from, which is the chosen one unless the reader says otherwise. */
  options: PlanOptions & { countedOn: Model };
  terms: KeptTerms;
  /** Set on the page's example, for which the build has already drawn the ranking and the chart. */
  isDrawn: boolean;
  /** Worked out on first use, so that an edit need not wait for the other models. */
  ranking(): Steps<Comparison[]>;
}

/** Throws a `FieldError` if the model is not sold on the host. */
function viewOf(inputs: PageInputs, market: Market, isDrawn: boolean): PlanView {
  const { dataset } = market;
  const at = inputs.date;
  const priced = market.priceWorkload(dataset, plannedOf(inputs), at);
  const { planned, scenario, listed, result } = priced;
  const options = { ...scenario.options, countedOn: scenario.options.countedOn ?? listed };
  const terms = typedTerms(inputs, listed);
  const compare = memoised((model: Model) =>
    compareStrategies(
      { ...scenario, options: { ...options, discount: discountOn(terms, model) } },
      withOwnPrices(model, at, ownPricesOn(terms, model)),
    ),
  );

  function* ranking(): Steps<Comparison[]> {
    const onSale = allModels(dataset).filter((model) => isOnSale(model, at));
    const offered = market.offeringsOf(dataset, onSale, planned, at);
    const others = (inputs.all ? offered : lineUp(offered, at)).filter(({ id }) => id !== listed.id);
    const rivals = yield* mapInSteps(others, compare);
    return (isOnSale(listed, at) ? [result, ...rivals] : rivals).sort(byBestCost);
  }
  return { ...priced, inputs, options, terms, isDrawn, ranking };
}

/** The first inputs must be good ones, as the page's example is. */
export function usePlan(inputs: PageInputs, market: Market): { view: PlanView; conflict?: Conflict } {
  const lastGood = useRef<PlanView>();
  const conflict = useMemo(() => {
    try {
      const found = conflictIn(inputs);
      if (!found) lastGood.current = viewOf(inputs, market, !import.meta.env.SSR && !lastGood.current);
      return found;
    } catch (error) {
      return conflictOf(error);
    }
  }, [inputs, market]);
  return { view: lastGood.current as PlanView, conflict };
}
