import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Loaded, NOT_LOADED, useLoaded } from '../../../site/kit/use-loaded.ts';
import { isBudget } from '../budget/page-inputs.ts';
import type { PlannerForm } from './planner-form.ts';

export type BudgetTools = typeof import('./budget-tools.tsx');

export interface BudgetAccess {
  /** Once they have loaded. */
  tools: BudgetTools | undefined;
  problem: string | undefined;
  /** What was dropped from a damaged link, and why. */
  ignored: string | undefined;
  /** Loads them if need be, and then acts. */
  withTools(act: (tools: BudgetTools) => void): void;
}

const loadTools = (): Promise<BudgetTools> => import('./budget-tools.tsx');

export function useBudgetTools({ values, edited, set }: PlannerForm): BudgetAccess {
  const { others } = values;
  const forInputs = useLoaded(loadTools, isBudget(values) || values.strategy !== undefined);
  const [forButton, setForButton] = useState<Loaded<BudgetTools>>({});
  const part = forInputs.part ?? forButton.part;
  const problem = part ? undefined : (forInputs.problem ?? forButton.problem);

  // A link that was edited by hand may hold a workload that cannot be planned.
  const damage = useMemo(() => others && part?.shelfProblem(others), [part, others]);
  const [ignored, setIgnored] = useState<string>();
  useEffect(() => {
    if (damage) set({ others: undefined });
    if (damage || others || !edited) setIgnored(damage && `The other workloads of this link were ignored. ${damage}`);
  });

  function withTools(act: (tools: BudgetTools) => void): void {
    if (part) return void act(part);
    loadTools().then(
      (tools) => {
        setForButton({ part: tools });
        act(tools);
      },
      () => setForButton({ problem: NOT_LOADED }),
    );
  }
  return { tools: damage ? undefined : part, problem, ignored, withTools };
}
