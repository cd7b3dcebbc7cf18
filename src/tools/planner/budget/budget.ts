/** Several workloads over several months, with growth and announced price changes. */

import { type Bill, sumBills } from '../../../core/engine/bill.ts';
import type { Dataset, Model } from '../../../core/engine/dataset.ts';
import { DAY, DAYS_IN_MONTH, type Time, timeOf } from '../../../core/engine/time.ts';
import { FieldError } from '../../../core/text/field-names.ts';
import { listOf } from '../../../core/text/format.ts';
import type { PricedWorkload } from '../model-plan.ts';
import { offeringsOf, priceWorkload } from '../offerings.ts';
import { inTokensOf, type Scenario, withTraffic } from '../scenario.ts';
import { bestOf, everyOption, pricedAs } from '../strategies.ts';
import { checkService } from '../validate.ts';
import { inWorkload, PLAN_NAMES, type PlanFile, type PlannedWorkload } from './plan-file.ts';

export const MONTH = DAYS_IN_MONTH * DAY;

export interface Span {
  at: Time;
  months: number;
  monthlyGrowth: number;
}

export interface BudgetLine extends PricedWorkload {
  /** A bill for each month. It is not `complete` where a price is missing. */
  months: Bill[];
  total: Bill;
  /** The days within the budget on which its prices change. */
  priceChanges: Time[];
}

export interface BudgetPlan {
  name: string;
  lines: BudgetLine[];
  months: Bill[];
  total: Bill;
}

export interface Budget extends Span {
  /** The plan, and then the one to compare it with, if there is one. */
  plans: [BudgetPlan, BudgetPlan?];
}

const NOT_PRICED: Bill = { ...sumBills([]), complete: false };

/** Why the strategy that was asked for cannot be used, if it cannot. */
export function strategyProblem({ planned: { strategy }, result, used }: PricedWorkload): string | undefined {
  if (used || !result.best) return undefined;
  const offered = result.options.map((option) => option.strategy);
  return `${result.model.name} has no priced strategy ${JSON.stringify(strategy)} for this workload. Use ${listOf(offered, 'or')}.`;
}

/** The moments after `from` and before `until` at which a price or a cache rule of the model changes. */
function changesWithin({ cards, modes, modifiers = [], provider, platform }: Model, from: Time, until: Time): Time[] {
  const versions = [
    ...cards,
    ...provider.modes.filter(({ id }) => modes.includes(id)),
    ...(provider.modifiers ?? []).filter(({ id }) => modifiers.includes(id)),
  ].filter((version) => version.platform === undefined || version.platform === platform);
  const times = versions.flatMap((version) => (version.from === undefined ? [] : timeOf(version.from)));
  return [...new Set(times.filter((time) => from < time && time < until))].sort((a, b) => a - b);
}

/** Each part of a month pays the prices in force in it. The strategy stays, for as long as it is on offer. */
export function budgetLine(dataset: Dataset, priced: PricedWorkload, { at, months, monthlyGrowth }: Span): BudgetLine {
  const { listed, result, used } = priced;
  const scenario = inTokensOf(priced.scenario, listed);
  // A host's own price can start later, and replace its maker's.
  const modelAt = (time: Time): Model =>
    result.model === listed && !listed.listedAs
      ? (offeringsOf(dataset, [listed], listed, time)[0] ?? listed)
      : result.model;
  const end = at + months * MONTH;
  const models = new Set([result.model, modelAt(end)]);
  const changes = [...new Set([...models].flatMap((model) => changesWithin(model, at, end)))].sort((a, b) => a - b);

  function billPart(grown: Scenario, from: Time, until: Time): Bill {
    if (!used) return NOT_PRICED;
    const part = {
      ...grown,
      options: { ...grown.options, at: from },
      periods: new Map(),
      share: (until - from) / MONTH,
    };
    const model = modelAt(from);
    const option =
      pricedAs(part, model, used.strategy) ?? bestOf(everyOption(part, model).filter(({ bill }) => bill.complete));
    return option?.bill ?? NOT_PRICED;
  }

  const bills = Array.from({ length: months }, (_, month) => {
    const start = at + month * MONTH;
    const perDay = scenario.workload.perDay * (1 + monthlyGrowth) ** month;
    const grown = perDay === scenario.workload.perDay ? scenario : withTraffic(scenario, { perDay });
    const starts = [start, ...changes.filter((time) => start < time && time < start + MONTH)];
    return sumBills(starts.map((from, part) => billPart(grown, from, starts[part + 1] ?? start + MONTH)));
  });
  const totalAt = (time: Time): bigint => billPart(scenario, time, time + MONTH).total;
  const priceChanges = changes.filter((time) => totalAt(time - 1) !== totalAt(time));
  return { ...priced, months: bills, total: sumBills(bills), priceChanges };
}

function budgetPlan(name: string, lines: BudgetLine[], span: Span): BudgetPlan {
  const months = Array.from({ length: span.months }, (_, month) =>
    sumBills(lines.flatMap((line) => line.months[month] ?? [])),
  );
  return { name, lines, months, total: sumBills(months) };
}

export const spanOf = ({ months = 1, monthlyGrowth = 0 }: PlanFile, at: Time): Span => ({ at, months, monthlyGrowth });

export type PriceLine = (planned: PlannedWorkload, span: Span) => BudgetLine;

function checkedLine(dataset: Dataset, planned: PlannedWorkload, span: Span): BudgetLine {
  const priced = priceWorkload(dataset, planned, span.at);
  checkService([priced.listed], priced.scenario.options);
  const problem = strategyProblem(priced);
  if (problem) throw new FieldError('strategy', problem);
  return budgetLine(dataset, priced, span);
}

/** By default, it throws a `FieldError` that names the workload whose model, host, tier or strategy is not known. */
export function budgetOf(
  dataset: Dataset,
  plan: PlanFile,
  at: Time,
  lineOf: PriceLine = (planned, span) => checkedLine(dataset, planned, span),
): Budget {
  const span = spanOf(plan, at);
  const linesOf = (list: string, workloads: PlannedWorkload[]): BudgetLine[] =>
    workloads.map((planned, index) => inWorkload(list, index, () => lineOf(planned, span)));

  const { alternative } = plan;
  const first = budgetPlan(plan.name ?? PLAN_NAMES[0], linesOf('workloads', plan.workloads), span);
  if (!alternative) return { ...span, plans: [first] };
  const lines = linesOf('alternative.workloads', alternative.workloads);
  return { ...span, plans: [first, budgetPlan(alternative.name ?? PLAN_NAMES[1], lines, span)] };
}
