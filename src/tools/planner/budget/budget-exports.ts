/** A budget in Markdown and CSV. */
import { exactDollars } from '../../../core/engine/money.ts';
import { DAYS_IN_MONTH, dayOf } from '../../../core/engine/time.ts';
import { bullets, escaped, markdownTable, markdownText } from '../exports/markdown.ts';
import { offeringName } from '../wording.ts';
import { type Budget, MONTH } from './budget.ts';
import {
  budgetAssumptions,
  budgetHeadline,
  lineAssumptions,
  lineWarnings,
  monthRows,
  plansOf,
  workloadRows,
} from './budget-wording.ts';

export function budgetMarkdown(budget: Budget): string {
  return markdownText([
    '## Budget',
    `**${escaped(budgetHeadline(budget))}** ${budgetAssumptions(budget)}`,
    ...plansOf(budget).flatMap((plan) => [
      `### ${escaped(plan.name)}`,
      markdownTable(workloadRows(plan, budget)),
      bullets(
        plan.lines.map((line) =>
          [`${line.planned.name}:`, ...lineAssumptions(line), ...lineWarnings(line, budget)].join(' '),
        ),
      ),
    ]),
    budget.months > 1 && markdownTable(monthRows(budget)),
  ]);
}

/** A row for each month of each workload of each plan. A cost that is not known is left empty. */
export function budgetCsvRows(budget: Budget): (string | number)[][] {
  return [
    ['plan', 'workload', 'model', 'strategy', 'from', 'days', 'usd', 'usd_low', 'usd_high', 'assumptions'],
    ...plansOf(budget).flatMap(({ name, lines }) =>
      lines.flatMap((line) =>
        line.months.map((bill, month) => [
          name,
          line.planned.name,
          offeringName(line.listed),
          line.used?.strategy ?? '',
          dayOf(budget.at + month * MONTH),
          DAYS_IN_MONTH,
          ...[bill.total, bill.low, bill.high].map((amount) => (bill.complete ? exactDollars(amount) : '')),
          [...lineAssumptions(line), ...lineWarnings(line, budget), budgetAssumptions(budget)].join(' '),
        ]),
      ),
    ),
  ];
}
