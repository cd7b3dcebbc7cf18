/** From a plan file to the planner's form and back. */
import type { Time } from '../../../core/engine/time.ts';
import { FieldError } from '../../../core/text/field-names.ts';
import { momentText } from '../input-fields.ts';
import { inputsOf, percentOf, plannedOf, shareFrom } from '../inputs.ts';
import { SUPPORT_BOT, SUPPORT_BOT_MODEL } from '../support-bot.ts';
import { ONLY_WORKLOAD, type PageInputs, type Shelf } from './page-inputs.ts';
import { checkPlanFile, dateOf, type PlanFile, type PlannedWorkload, type WorkloadList } from './plan-file.ts';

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

/** Why a link's other workloads cannot be used, if they cannot. */
export function shelfProblem(shelf: Shelf): string | undefined {
  try {
    checkPlanFile({ format: 1, ...listsOf(shelf, { name: 'Open', model: SUPPORT_BOT_MODEL, workload: SUPPORT_BOT }) });
    return undefined;
  } catch (error) {
    if (error instanceof FieldError) return error.message;
    throw error;
  }
}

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
