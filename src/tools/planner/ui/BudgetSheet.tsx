import type { JSX } from 'preact';
import { DataTable } from '../../../site/kit/DataTable.tsx';
import { Fold } from '../../../site/kit/Fold.tsx';
import type { Budget, BudgetPlan } from '../budget/budget.ts';
import {
  budgetAssumptions,
  budgetHeadline,
  lineAssumptions,
  lineWarnings,
  monthRows,
  plansOf,
  workloadRows,
} from '../budget/budget-wording.ts';

function WorkloadTable({ plan, budget }: { plan: BudgetPlan; budget: Budget }): JSX.Element {
  const [[, , , ...heads] = [], ...rows] = workloadRows(plan, budget);
  const cells = rows.map(([name, model, caching, ...costs]) => [
    <>
      {name} <span class="hint">{[model, caching].filter(Boolean).join(' · ')}</span>
    </>,
    ...costs,
  ]);
  const title = budget.plans.length > 1 ? plan.name : 'Workload';
  return (
    <DataTable
      label={`Workloads: ${plan.name}`}
      head={[title, ...heads]}
      rows={cells.slice(0, -1)}
      foot={cells.at(-1)}
    />
  );
}

/** A workload that the second plan leaves as it is needs its sentences only once. */
function Assumptions({ budget }: { budget: Budget }): JSX.Element {
  const said = new Set<string>();
  const items = plansOf(budget).flatMap((plan, side) =>
    plan.lines.flatMap((line) => {
      const text = lineAssumptions(line).join(' ');
      const key = `${line.planned.name} ${line.listed.id} ${text}`;
      if (said.has(key)) return [];
      said.add(key);
      return (
        <li key={said.size}>
          <strong>{side === 0 ? line.planned.name : `${line.planned.name}, in “${plan.name}”`}:</strong> {text}
        </li>
      );
    }),
  );
  return <ul class="notes">{items}</ul>;
}

/** The budget for someone who pays the bill. It is all that prints while there is one. */
export function BudgetSheet({ budget }: { budget: Budget }): JSX.Element {
  const plans = plansOf(budget);
  const [head = [], ...months] = monthRows(budget);
  const warnings = plans.flatMap(({ lines }) =>
    lines.flatMap((line) => lineWarnings(line, budget).map((text) => `${line.planned.name}: ${text}`)),
  );
  return (
    <div class="budget-sheet">
      <p class="budget-total" role="status">
        {budgetHeadline(budget)}
      </p>
      {[...new Set(warnings)].map((text) => (
        <p key={text} class="notice">
          {text}
        </p>
      ))}
      <div class="side-by-side">
        {plans.map((plan, side) => (
          <WorkloadTable key={side} plan={plan} budget={budget} />
        ))}
      </div>
      {budget.months > 1 && (
        <DataTable label="Cost by month" head={head} rows={months.slice(0, -1)} foot={months.at(-1)} />
      )}
      <p class="hint">{budgetAssumptions(budget)}</p>
      <div data-screen-only>
        <Fold summary="Every assumption">{() => <Assumptions budget={budget} />}</Fold>
      </div>
      <div class="print-only">
        <Assumptions budget={budget} />
      </div>
    </div>
  );
}
