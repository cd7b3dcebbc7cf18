/** All that a plan of one workload for one month does not need. It loads when the reader asks for a budget. */
import type { JSX } from 'preact';
import { upsert } from '../../../core/engine/collections.ts';
import type { Dataset } from '../../../core/engine/dataset.ts';
import type { Time } from '../../../core/engine/time.ts';
import { toCsv } from '../../../core/text/csv.ts';
import { FieldError } from '../../../core/text/field-names.ts';
import { download } from '../../../site/kit/download.ts';
import { trafficKey } from '../arrivals/profile.ts';
import { type Budget, budgetLine, budgetOf, type PriceLine, spanOf } from '../budget/budget.ts';
import { budgetCsvRows, budgetMarkdown } from '../budget/budget-exports.ts';
import { addAlternative, addWorkload, openPlace } from '../budget/editing.ts';
import type { PageInputs } from '../budget/page-inputs.ts';
import {
  MAX_FILE_BYTES,
  MAX_WORKLOADS,
  type PlannedWorkload,
  parsePlanFile,
  planFileText,
  TOO_LARGE,
} from '../budget/plan-file.ts';
import { pageInputsOf, planOf, shelfOf } from '../budget/plan-link.ts';
import { memoised } from '../memoised.ts';
import { priceWorkload } from '../offerings.ts';
import { finish, mapInSteps, type Steps } from '../steps.ts';
import { BudgetSheet } from './BudgetSheet.tsx';
import type { PlannerForm } from './planner-form.ts';

export { removeAlternative } from '../budget/editing.ts';
export { shelfProblem } from '../budget/plan-link.ts';
export { BudgetInputs, PlanNames } from './BudgetInputs.tsx';
export { WorkloadTabs } from './WorkloadTabs.tsx';

const pricers = new WeakMap<Dataset, PriceLine>();

/** A table of counts stands as its short key. */
const keyOf = (asked: unknown): string =>
  JSON.stringify(asked, (name, value) => (name === 'traffic' && value ? trafficKey(value) : value));

/** An edit changes one workload or the span, so the rest of the work is remembered. */
function pricerOf(dataset: Dataset): PriceLine {
  return upsert(pricers, dataset, () => {
    const memory = { keyOf, keep: 4 * MAX_WORKLOADS };
    const price = memoised(([planned, at]: [PlannedWorkload, Time]) => priceWorkload(dataset, planned, at), memory);
    const lineOf = memoised(
      ([planned, span]: Parameters<PriceLine>) => budgetLine(dataset, price([planned, span.at]), span),
      memory,
    );
    return (planned, span) => lineOf([planned, span]);
  });
}

function* budgetInSteps(dataset: Dataset, inputs: PageInputs): Steps<{ budget?: Budget; problem?: string }> {
  const [plan, lineOf] = [planOf(inputs), pricerOf(dataset)];
  try {
    const workloads = shelfOf(plan).flatMap((list) => list.workloads);
    yield* mapInSteps(workloads, (planned) => lineOf(planned, spanOf(plan, inputs.date)));
    return { budget: budgetOf(dataset, plan, inputs.date, lineOf) };
  } catch (error) {
    if (error instanceof FieldError) return { problem: `There is no total yet. ${error.problem}` };
    throw error;
  }
}

export function* drawBudget(dataset: Dataset, inputs: PageInputs): Steps<JSX.Element> {
  const { budget, problem } = yield* budgetInSteps(dataset, inputs);
  return budget ? <BudgetSheet budget={budget} /> : <p class="notice">{problem}</p>;
}

export function budgetSection(dataset: Dataset, inputs: PageInputs): string | undefined {
  const { budget } = finish(budgetInSteps(dataset, inputs));
  return budget && budgetMarkdown(budget);
}

export function saveBudgetCsv(dataset: Dataset, inputs: PageInputs): void {
  const { budget } = finish(budgetInSteps(dataset, inputs));
  if (budget) download('caching-budget.csv', toCsv(budgetCsvRows(budget)), 'text/csv');
}

export const savePlanFile = (inputs: PageInputs): void =>
  download('plan.json', planFileText(planOf(inputs)), 'application/json');

/** Returns why the file cannot be opened, or its audit's warning. `today` is for a plan that has no date. */
export async function openPlanFile(form: PlannerForm, file: File, today: Time): Promise<string | undefined> {
  if (file.size > MAX_FILE_BYTES) return `${file.name} was not opened. ${TOO_LARGE}`;
  const { value, problem, warning } = parsePlanFile(await file.text());
  if (value) form.set({ ...pageInputsOf(value, today), kept: undefined });
  return problem ? `${file.name} was not opened. ${problem}` : warning && `${file.name} was opened. ${warning}`;
}

/** The inputs are far above the budget's buttons, and the new workload is edited there. */
function openAbove(form: PlannerForm, edit: Partial<PageInputs>): void {
  form.set(edit);
  document.getElementById(form.id)?.scrollIntoView();
  requestAnimationFrame(() => document.getElementById(`${form.id}-name`)?.focus({ preventScroll: true }));
}

export const openNewWorkload = (form: PlannerForm): void =>
  openAbove(form, addWorkload(form.values, openPlace(form.values)[0]));

export const openAlternative = (form: PlannerForm): void => openAbove(form, addAlternative(form.values));
