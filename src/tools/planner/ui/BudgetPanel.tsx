import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Dataset } from '../../../core/engine/dataset.ts';
import type { Time } from '../../../core/engine/time.ts';
import { NumberInput } from '../../../site/kit/form/NumberInput.tsx';
import { isBudget, type PageInputs } from '../budget/page-inputs.ts';
import { FileButton } from './controls.tsx';
import type { PlannerForm } from './planner-form.ts';
import type { BudgetAccess, BudgetTools } from './use-budget-tools.ts';
import { useLater } from './use-later.ts';

interface Props {
  form: PlannerForm;
  dataset: Dataset;
  /** The last inputs that gave a result. */
  inputs: PageInputs;
  /** Why the inputs on show have no result, if they have none. */
  blocker: string | undefined;
  today: Time;
  budget: BudgetAccess;
}

export function BudgetPanel({ form, dataset, inputs, blocker, today, budget }: Props): JSX.Element {
  const { values } = form;
  const { tools, withTools } = budget;
  const hasSheet = isBudget(inputs);
  const draw = useMemo(
    () => (tools && hasSheet ? () => tools.drawBudget(dataset, inputs) : undefined),
    [tools, hasSheet, dataset, inputs],
  );
  const sheet = useLater(draw, 0);
  const [fileProblem, setFileProblem] = useState<string>();
  const hasAlternative = values.others?.length === 2;

  // The reader may go on typing while the tools load.
  const latest = useRef(form);
  latest.current = form;
  const action = (label: string, act: (tools: BudgetTools, form: PlannerForm) => void): JSX.Element => (
    <button
      type="button"
      disabled={blocker !== undefined}
      onClick={() => withTools((tools) => act(tools, latest.current))}
    >
      {label}
    </button>
  );
  const openFile = (file: File): void =>
    withTools(({ openPlanFile }) => openPlanFile(form, file, today).then(setFileProblem));
  return (
    <div class="budget">
      <h2 id="budget">Budget</h2>
      {!isBudget(values) && (
        <p class="hint" data-screen-only>
          Add up several workloads, run them over months, or set two plans side by side.
        </p>
      )}
      <div class="fields" data-screen-only>
        <NumberInput {...form.bind('months')} />
        {values.months > 1 && <NumberInput {...form.bind('monthlyGrowth')} />}
        {hasAlternative && tools && <tools.PlanNames form={form} />}
      </div>
      <div class="actions" data-screen-only>
        {!values.others && action('Add a workload', ({ openNewWorkload }, now) => openNewWorkload(now))}
        {hasAlternative
          ? action('Remove the second plan', ({ removeAlternative }, now) => now.set(removeAlternative(now.values)))
          : action('Compare with a second plan', ({ openAlternative }, now) => openAlternative(now))}
      </div>
      {blocker ? <p class="notice">{blocker} Correct that first.</p> : hasSheet && sheet}
      <div class="actions" data-screen-only>
        {hasSheet && action('Print', () => print())}
        {hasSheet && action('Save the months as CSV', ({ saveBudgetCsv }) => saveBudgetCsv(dataset, inputs))}
        {action('Save the plan', ({ savePlanFile }) => savePlanFile(inputs))}
        <FileButton label="Open a plan" accept=".json,application/json" onFile={openFile} />
      </div>
      {(budget.problem ?? fileProblem) && (
        <p class="problem" role="alert">
          {budget.problem ?? fileProblem}
        </p>
      )}
    </div>
  );
}
