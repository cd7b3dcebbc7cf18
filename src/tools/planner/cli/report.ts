/** A plan as text for the terminal. */
import { upsert } from '../../../core/engine/collections.ts';
import { countOf } from '../../../core/text/format.ts';
import { plainText, table } from '../../command-line/terminal.ts';
import type { Budget } from '../budget/budget.ts';
import {
  budgetAssumptions,
  budgetHeadline,
  lineAssumptions,
  lineWarnings,
  monthRows,
  plansOf,
  workloadRows,
} from '../budget/budget-wording.ts';
import { describeRequest } from '../describe-inputs.ts';
import { rankingRows, receiptRows, strategyRows } from '../exports/tables.ts';
import { assumptionsOf, conversionNote, exclusions, rankingNotes } from '../notes.ts';
import type { Plan } from '../plan.ts';
import { isRanked } from '../strategies.ts';
import type { Warning } from '../warnings.ts';
import { headline, runnerUp, strategyDetail, strategyName, strategyPhrase } from '../wording.ts';
import type { PlanRequest } from '../workload.ts';

export const paragraphs = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');
export const lines = (texts: string[]): string => texts.filter(Boolean).map(plainText).join('\n');

export function modelReport({ models: [result] }: Plan, request: PlanRequest): string {
  if (!result) return '';
  const { best, warnings } = result;
  return paragraphs([
    lines([headline(result), runnerUp(result)]),
    lines(warnings.map(({ text }) => `Warning: ${text}`)),
    best && table(strategyRows(result), 'lrrl'),
    best && `${lines([`${strategyName(best)}. ${strategyDetail(best)}`])}\n${table(receiptRows(best.bill), 'lrrr')}`,
    lines([...assumptionsOf(result), conversionNote(result, request.options), describeRequest(request)]),
  ]);
}

/** These would be said of most models, so a ranking gives them only for its winner, or not at all. */
const isWorthListing = ({ kind }: Warning, place: number): boolean =>
  kind !== 'costly-default' && (place === 0 || (kind !== 'key-skew' && kind !== 'output-over-growth'));

export function rankingReport({ models }: Plan, request: PlanRequest, hidden: number): string {
  const ranked = models.filter(isRanked);
  const warned = new Map<string, string[]>();
  for (const [place, { model, warnings }] of ranked.entries()) {
    for (const { text } of warnings.filter((each) => isWorthListing(each, place)))
      upsert(warned, text, () => []).push(model.id);
  }
  return paragraphs([
    ranked[0] ? lines([headline(ranked[0])]) : 'No model can run this workload at a published price.',
    ranked.length > 0 && table(rankingRows(ranked), 'llrrl'),
    lines([...warned].map(([text, ids]) => `${ids.join(', ')}: ${text}`)),
    lines([...exclusions(models), describeRequest(request), ...rankingNotes(models, request.options)]),
    `Add --model ID to see every strategy${hidden > 0 ? `, or --all for ${countOf(hidden, 'more model')}` : ''}.`,
  ]);
}

/** The months of the one workload that the flags describe. */
export function monthsReport(budget: Budget): string {
  const [line] = budget.plans[0].lines;
  if (!line?.used) return '';
  return paragraphs([
    lines([`${budgetHeadline(budget)} That is with ${strategyPhrase(line.used)}.`, ...lineWarnings(line, budget)]),
    table(monthRows(budget), 'lr'),
    budgetAssumptions(budget),
  ]);
}

export function budgetReport(budget: Budget): string {
  const plans = plansOf(budget);
  const tables = plans.map((plan) => {
    const notes = plan.lines.map((line) => {
      const warnings = [...lineWarnings(line, budget), ...line.result.warnings.map(({ text }) => text)];
      const sentences = [...lineAssumptions(line), ...warnings.map((text) => `Warning: ${text}`)];
      return lines([`${line.planned.name}:`, ...sentences.map((sentence) => `  ${sentence}`)]);
    });
    return paragraphs([plans.length > 1 && lines([plan.name]), table(workloadRows(plan, budget), 'lllrr'), ...notes]);
  });
  return paragraphs([
    lines([budgetHeadline(budget)]),
    ...tables,
    budget.months > 1 && table(monthRows(budget), 'lrrr'),
    budgetAssumptions(budget),
  ]);
}
