import { useMemo } from 'preact/hooks';
import type { Dataset } from '../../../core/engine/dataset.ts';
import { remember } from '../../../core/engine/remember.ts';
import { FieldError } from '../../../core/text/field-names.ts';
import { type Budget, budgetLine, budgetOf, type PriceLine, priceWorkload } from '../budget/budget.ts';
import { MAX_WORKLOADS } from '../budget/plan-file.ts';
import { isBudget, type PageInputs, planOf } from '../budget/plan-link.ts';
import { memoised } from '../memoised.ts';
import { useSettled } from './use-settled.ts';

const pricers = new WeakMap<Dataset, PriceLine>();

/** An edit changes one workload, so the others' months are remembered. */
function pricerOf(dataset: Dataset): PriceLine {
  return remember(pricers, dataset, () => {
    const lineOf = memoised(
      ([planned, span]: Parameters<PriceLine>) => budgetLine(dataset, priceWorkload(dataset, planned, span.at), span),
      { keyOf: (asked) => JSON.stringify(asked), keep: 2 * MAX_WORKLOADS },
    );
    return (planned, span) => lineOf([planned, span]);
  });
}

export function budgetFor(dataset: Dataset, inputs: PageInputs): { budget?: Budget; problem?: string } {
  try {
    return { budget: budgetOf(dataset, planOf(inputs), inputs.date, pricerOf(dataset)) };
  } catch (error) {
    if (error instanceof FieldError) return { problem: `There is no total yet. ${error.problem}` };
    throw error;
  }
}

/** It plans each workload once for every month, so it waits until the typing stops. */
export function useBudget(dataset: Dataset, inputs: PageInputs): ReturnType<typeof budgetFor> {
  const settled = useSettled(inputs);
  return useMemo(() => (isBudget(settled) ? budgetFor(dataset, settled) : {}), [dataset, settled]);
}
