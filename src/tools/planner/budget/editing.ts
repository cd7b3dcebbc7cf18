/** Adding, removing and opening the workloads of a plan. Each gives the inputs that change. */
import { UNNAMED } from '../inputs.ts';
import { ONLY_WORKLOAD, type PageInputs } from './page-inputs.ts';
import { PLAN_NAMES, type PlannedWorkload, type WorkloadList } from './plan-file.ts';
import { opened, planOf, shelfOf } from './plan-link.ts';

type Edit = Partial<PageInputs>;

const listsIn = (inputs: PageInputs): WorkloadList[] => shelfOf(planOf(inputs));

/** Which plan the open workload is in, and its place there. */
export function openPlace({ others = ONLY_WORKLOAD }: PageInputs): [plan: number, index: number] {
  const plan = others.findIndex(({ workloads }) => workloads.includes(null));
  return [plan, others[plan]?.workloads.indexOf(null) ?? 0];
}

export const openWorkload = (inputs: PageInputs, plan: number, index: number): Edit =>
  opened(listsIn(inputs), plan, index);

function withWorkloads(
  lists: WorkloadList[],
  plan: number,
  change: (workloads: PlannedWorkload[]) => PlannedWorkload[],
): WorkloadList[] {
  return lists.map((list, side) => (side === plan ? { ...list, workloads: change(list.workloads) } : list));
}

/** It starts as a copy of the open one, whose model, host and prices are the likeliest. */
export function addWorkload(inputs: PageInputs, plan: number): Edit {
  const lists = listsIn(inputs);
  const [openPlan, openIndex] = openPlace(inputs);
  const names = lists[plan]?.workloads.map(({ name }) => name) ?? [];
  let number = names.length + 1;
  while (names.includes(`${UNNAMED} ${number}`)) number++;
  const added = {
    ...(lists[openPlan]?.workloads[openIndex] as PlannedWorkload),
    name: `${UNNAMED} ${number}`,
    strategy: undefined,
  };
  return opened(
    withWorkloads(lists, plan, (workloads) => [...workloads, added]),
    plan,
    names.length,
  );
}

/** A plan goes with its last workload. */
export function removeWorkload(inputs: PageInputs): Edit {
  const [plan, index] = openPlace(inputs);
  const lists = withWorkloads(listsIn(inputs), plan, (workloads) => workloads.toSpliced(index, 1));
  const left = lists.filter(({ workloads }) => workloads.length > 0);
  if (left.length === 0) return {};
  return left.length < lists.length ? opened(left, 0, 0) : opened(lists, plan, Math.max(0, index - 1));
}

/** A copy of the plan to change. Its counts stay those of today's models, so that a new model gets the same text. */
export function addAlternative(inputs: PageInputs): Edit {
  const [first] = listsIn(inputs) as [WorkloadList];
  const workloads = first.workloads.map((planned) => ({ ...planned, countedOn: planned.countedOn ?? planned.model }));
  return opened([first, { name: PLAN_NAMES[1], workloads }], 1, openPlace(inputs)[1]);
}

export function removeAlternative(inputs: PageInputs): Edit {
  const [plan, index] = openPlace(inputs);
  return opened(listsIn(inputs).slice(0, 1), 0, plan === 0 ? index : 0);
}

export function renamePlan({ others = ONLY_WORKLOAD }: PageInputs, plan: number, name: string): Edit {
  return {
    others: others.map((list, side) =>
      side === plan ? { ...list, name: name.trim() === '' ? undefined : name } : list,
    ),
  };
}
