/** A budget in sentences and rows, for the page, the printed sheet, the terminal and Markdown. */
import type { Bill } from '../../../core/engine/bill.ts';
import type { Money } from '../../../core/engine/money.ts';
import { DAY, DAYS_IN_MONTH, timeOf } from '../../../core/engine/time.ts';
import { formatChange, formatRange, formatTotal, isUncertain, moneyFormatForBills } from '../../../core/text/bills.ts';
import { countOf, formatDay, formatMoney, formatPercent, listOf } from '../../../core/text/format.ts';
import { describeTerms, describeWorkload } from '../describe-inputs.ts';
import { assumptionsOf, conversionNote } from '../notes.ts';
import { costText, headline, offeringName, strategyDetail, strategyName } from '../wording.ts';
import { type Budget, type BudgetLine, type BudgetPlan, MONTH, type Span, strategyProblem } from './budget.ts';

const spanName = ({ months }: Span): string => (months === 1 ? `${DAYS_IN_MONTH} days` : countOf(months, 'month'));

export const plansOf = ({ plans }: Budget): BudgetPlan[] => plans.filter((plan) => plan !== undefined);

function missingTotal({ name, lines }: BudgetPlan): string {
  const unpriced = lines.filter(({ total }) => !total.complete).map(({ planned }) => planned.name);
  return `“${name}” has no total, because ${listOf(unpriced)} cannot be priced.`;
}

export function budgetHeadline(budget: Budget): string {
  const [first, second] = budget.plans;
  const incomplete = plansOf(budget).filter(({ total }) => !total.complete);
  if (incomplete.length > 0) return incomplete.map(missingTotal).join(' ');
  const cost = `${costText(first.total)} for ${spanName(budget)}`;
  if (!second) return `This plan costs ${cost}.`;
  const difference = second.total.total - first.total.total;
  if (difference === 0n) return `Both plans cost ${cost}.`;
  const amount = formatMoney(difference < 0n ? -difference : difference);
  const change = formatChange(first.total.total, second.total.total);
  return `“${first.name}” costs ${cost}. “${second.name}” costs ${costText(second.total)}, which is ${amount} or ${change}.`;
}

/** A header, a row for each workload, and the total. */
export function workloadRows(plan: BudgetPlan, span: Span): string[][] {
  const bills = (each: Pick<BudgetPlan, 'months' | 'total'>): Bill[] =>
    span.months === 1 ? [each.total] : [each.months[0] as Bill, each.total];
  const money = moneyFormatForBills([plan, ...plan.lines].flatMap(bills));
  const costs = (each: BudgetPlan | BudgetLine): string[] => bills(each).map((bill) => formatTotal(bill, money));
  return [
    ['Workload', 'Model', 'Caching', ...(span.months === 1 ? [] : ['First month']), spanName(span)],
    ...plan.lines.map((line) => [
      line.planned.name,
      offeringName(line.listed),
      line.used ? strategyName(line.used) : '',
      ...costs(line),
    ]),
    ['Total', '', '', ...costs(plan)],
  ];
}

/** A header, a row for each month, and the total. With two plans, the last column is their difference. */
export function monthRows(budget: Budget): string[][] {
  const plans = plansOf(budget);
  const money = moneyFormatForBills(plans.flatMap(({ months, total }) => [...months, total]));
  const signed = (amount: Money): string =>
    amount < 0n ? `−${money(-amount)}` : `${amount > 0n ? '+' : ''}${money(amount)}`;
  function costs(billOf: (plan: BudgetPlan) => Bill): string[] {
    const bills = plans.map(billOf);
    const [first, second] = bills;
    const difference = first?.complete && second?.complete ? signed(second.total - first.total) : '';
    return [...bills.map((bill) => formatTotal(bill, money)), ...(second ? [difference] : [])];
  }
  return [
    [`${DAYS_IN_MONTH} days from`, ...(plans.length > 1 ? [...plans.map(({ name }) => name), 'Difference'] : ['Cost'])],
    ...Array.from({ length: budget.months }, (_, month) => [
      formatDay(budget.at + month * MONTH),
      ...costs(({ months }) => months[month] as Bill),
    ]),
    ['Total', ...costs(({ total }) => total)],
  ];
}

/** What the reader must know before trusting this workload's figure. */
export function lineWarnings(line: BudgetLine, { at, months }: Span): string[] {
  const { result, used, total, priceChanges } = line;
  if (!used) return [strategyProblem(line) ?? headline(result)];
  const { name, retires } = result.model;
  const retiresWithin = retires && timeOf(retires.on) < at + months * MONTH;
  return [
    ...(total.complete ? [] : ['A price that it needs is not published for every month.']),
    ...priceChanges.map((time) => `Its prices change on ${formatDay(time)}, and the new ones are used from that day.`),
    ...(retiresWithin ? [`${name} retires on ${formatDay(retires.on)}. The days after that use its last prices.`] : []),
  ];
}

/** Every input and assumption behind one workload's figure. */
export function lineAssumptions({ planned, scenario, result, used, total }: BudgetLine): string[] {
  const range = isUncertain(total) && formatRange(total);
  const sentences = [
    describeWorkload(planned.workload),
    describeTerms(scenario.options),
    conversionNote(result, scenario.options),
    used?.maxPings && strategyDetail(used),
    ...(used ? assumptionsOf({ options: [used], unpriced: [] }) : []),
    range && `It could cost from ${range}.`,
  ];
  return sentences.filter((sentence) => typeof sentence === 'string' && sentence !== '') as string[];
}

export function budgetAssumptions({ at, months, monthlyGrowth }: Span): string {
  const growth = `The volume ${monthlyGrowth < 0 ? 'falls' : 'grows'} by ${formatPercent(Math.abs(monthlyGrowth), 2)} each month, on the same number of keys.`;
  return [
    `From ${formatDay(at)} to ${formatDay(at + months * MONTH - DAY)}, in months of ${DAYS_IN_MONTH} days.`,
    months > 1 && (monthlyGrowth === 0 ? 'The volume stays the same.' : growth),
    'Amounts are US dollars before tax. Announced price changes apply from their day, and no others are assumed.',
  ]
    .filter(Boolean)
    .join(' ');
}
