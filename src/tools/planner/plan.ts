/** What a workload costs for 30 days, under every way of caching on every model given. */
import type { Model } from '../../core/engine/dataset.ts';
import { type ModelPlan, planModel } from './model-plan.ts';
import { withOwnPrices } from './own-prices.ts';
import { scenarioOf } from './scenario.ts';
import { allOptions, byBestCost, type Option } from './strategies.ts';
import { checkOptions, checkWorkload } from './validate.ts';
import type { PlanOptions, Workload } from './workload.ts';

export interface Plan {
  /** Cheapest first. Models that cannot run the workload, or have no price for it, come last. */
  models: ModelPlan[];
  /** Every priced strategy on every model that can run the workload, cheapest first. */
  options: Option[];
}

/** Throws a `FieldError` that names the field, if the workload or an option is out of range. */
export function plan(models: Model[], workload: Workload, options: PlanOptions): Plan {
  checkWorkload(workload);
  checkOptions(models, options);
  const scenario = scenarioOf(workload, options);
  const plans = models
    .map((model) => planModel(scenario, withOwnPrices(model, options.at, options.prices)))
    .sort(byBestCost);
  return { models: plans, options: allOptions(plans) };
}
