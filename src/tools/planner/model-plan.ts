/** One workload on one model: its strategies and warnings. */
import type { Model } from '../../core/engine/dataset.ts';
import type { PlannedWorkload } from './budget/plan-file.ts';
import { withOwnPrices } from './own-prices.ts';
import { inTokensOf, type Scenario, scenarioOf } from './scenario.ts';
import { type Comparison, compareStrategies, type Option, pricedAs } from './strategies.ts';
import { type Warning, warningsFor } from './warnings.ts';
import type { PlanOptions } from './workload.ts';

export interface ModelPlan extends Comparison {
  warnings: Warning[];
}

/** One workload for 30 days, at the prices of the first day. */
export interface PricedWorkload {
  planned: PlannedWorkload;
  scenario: Scenario;
  /** The model at its list prices. */
  listed: Model;
  result: ModelPlan;
  /** The strategy that the totals use. Undefined where the model cannot run the workload, or has no price for it. */
  used: Option | undefined;
}

export function planModel(scenario: Scenario, model: Model): ModelPlan {
  const comparison = compareStrategies(scenario, model);
  return { ...comparison, warnings: warningsFor(scenario, comparison) };
}

/** One workload on the offering that it names. */
export function priceOn(listed: Model, planned: PlannedWorkload, options: PlanOptions): PricedWorkload {
  const model = withOwnPrices(listed, options.at, options.prices);
  const scenario = scenarioOf(planned.workload, options);
  const result = planModel(scenario, model);
  const { strategy } = planned;
  const used = strategy === undefined ? result.best : pricedAs(inTokensOf(scenario, model), model, strategy);
  return { planned, scenario, listed, result, used: result.fits ? used : undefined };
}
