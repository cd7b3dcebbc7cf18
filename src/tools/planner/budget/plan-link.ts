/** A whole plan as the planner's form: one workload is open in the inputs, and the others wait beside it. */

import type { Time } from '../../../core/engine/time.ts';
import { FieldError } from '../../../core/text/field-names.ts';
import type { Field, Fields } from '../../../core/text/fields.ts';
import { writeLink } from '../../../core/text/link.ts';
import { FIELDS, momentText } from '../input-fields.ts';
import { type Inputs, inputsOf, percentOf, plannedOf, shareFrom } from '../inputs.ts';
import { decidingInputs, PLANNER_ID } from '../link.ts';
import { SUPPORT_BOT, SUPPORT_BOT_MODEL } from '../support-bot.ts';
import { checkFields, checkPrices, ELSEWHERE, LIMITS } from '../validate.ts';
import type { OwnPrices } from '../workload.ts';
import { checkPlanFile, dateOf, type PlanFile, type PlannedWorkload, type WorkloadList } from './plan-file.ts';

/** The plan, and then its alternative. `null` holds the place of the workload that is open. */
export type Shelf = { name?: string; workloads: (PlannedWorkload | null)[] }[];

/** What the reader typed for other models and sellers, so that it is still there on coming back. */
export interface KeptTerms {
  prices: Record<string, OwnPrices>;
  /** Percentages. */
  discounts: Record<string, number>;
}

export interface PageInputs extends Inputs {
  /** Undefined while the plan is one workload. */
  others: Shelf | undefined;
  kept: KeptTerms | undefined;
}

export const ONLY_WORKLOAD: Shelf = [{ workloads: [null] }];

/** Whether there is more to add up than one workload's first month. */
export const isBudget = ({ others, months }: PageInputs): boolean => others !== undefined || months > 1;

function listsOf(
  [first, alternative]: Shelf,
  open: PlannedWorkload,
): Pick<PlanFile, 'name' | 'workloads' | 'alternative'> {
  const filled = (list: Shelf[number] | undefined): PlannedWorkload[] =>
    list?.workloads.map((each) => each ?? open) ?? [];
  return {
    name: first?.name,
    workloads: filled(first),
    alternative: alternative && { name: alternative.name, workloads: filled(alternative) },
  };
}

/** `check` throws on what cannot be used. */
function jsonField<T>(label: string, check: (value: T) => void): Field<T | undefined> {
  const parse: Field<T>['parse'] = (text) => {
    try {
      const value = JSON.parse(text);
      check(value);
      return { value };
    } catch (error) {
      return { problem: error instanceof FieldError ? error.message : 'It is damaged or cut short.' };
    }
  };
  return { label, parse, encode: (value) => JSON.stringify(value) };
}

function checkShelf(shelf: Shelf): void {
  const places = shelf.flatMap(({ workloads }) => workloads).filter((each) => each === null);
  if (shelf.length > 2 || places.length !== 1) throw new RangeError('Exactly one workload of two plans is open.');
  checkPlanFile({ format: 1, ...listsOf(shelf, { name: 'Open', model: SUPPORT_BOT_MODEL, workload: SUPPORT_BOT }) });
}

function checkKept(kept: KeptTerms): void {
  checkFields('kept', kept, { prices: ELSEWHERE, discounts: ELSEWHERE });
  for (const prices of Object.values(kept.prices)) checkPrices('prices', prices);
  for (const percent of Object.values(kept.discounts))
    checkFields('kept', { discount: percent / 100 }, { discount: LIMITS.discount });
}

export const PAGE_FIELDS = {
  ...FIELDS,
  others: jsonField('The other workloads', checkShelf),
  kept: jsonField('Your prices for other models', checkKept),
} satisfies Fields<PageInputs>;

export function planOf(inputs: PageInputs): PlanFile {
  const { name, ...lists } = listsOf(inputs.others ?? ONLY_WORKLOAD, plannedOf(inputs));
  return {
    format: 1,
    name,
    date: momentText(inputs.date),
    months: inputs.months,
    monthlyGrowth: shareFrom(inputs.monthlyGrowth),
    ...lists,
  };
}

/** The inputs that show this workload of these plans. */
export function opened(
  lists: WorkloadList[],
  plan: number,
  index: number,
): Omit<PageInputs, 'date' | 'months' | 'monthlyGrowth' | 'all' | 'kept'> {
  const shelf = lists.map((list, side) =>
    side === plan ? { ...list, workloads: list.workloads.map((each, place) => (place === index ? null : each)) } : list,
  );
  const isAlone = lists.length === 1 && lists[0]?.workloads.length === 1 && lists[0].name === undefined;
  return { ...inputsOf(lists[plan]?.workloads[index] as PlannedWorkload), others: isAlone ? undefined : shelf };
}

export const shelfOf = ({ name, workloads, alternative }: PlanFile): WorkloadList[] => [
  { name, workloads },
  ...(alternative ? [alternative] : []),
];

/** With its first workload open. `today` is for a plan that has no date. */
export function pageInputsOf(plan: PlanFile, today: Time): Omit<PageInputs, 'all' | 'kept'> {
  const { months = 1, monthlyGrowth = 0 } = plan;
  return {
    ...opened(shelfOf(plan), 0, 0),
    date: dateOf(plan) ?? today,
    months,
    monthlyGrowth: percentOf(monthlyGrowth),
  };
}

/** The end of a link, `#` included. */
export const hashOf = (inputs: Omit<PageInputs, 'all' | 'kept'>): string =>
  writeLink<PageInputs>('', PLANNER_ID, PAGE_FIELDS, decidingInputs(inputs));
