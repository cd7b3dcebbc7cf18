/** A plan as it is saved, and as the audit writes it. Every later release must open format 1 whole. */

import type { Time } from '../../../core/engine/time.ts';
import { FieldError } from '../../../core/text/field-names.ts';
import { type Parsed, parseTime } from '../../../core/text/parse.ts';
import { LIMITS } from '../limits.ts';
import { checkFields, checkText, checkWorkload, ELSEWHERE, type Rule, TERM_RULES } from '../validate.ts';
import type { Workload, WorkloadTerms } from '../workload.ts';

export interface PlannedWorkload extends WorkloadTerms {
  name: string;
  model: string;
  /** The way of caching that the totals use, such as `5m` or `1h+pings`. By default, the best one. */
  strategy?: string;
  workload: Workload;
}

export interface WorkloadList {
  name?: string;
  workloads: PlannedWorkload[];
}

export interface PlanFile extends WorkloadList {
  format: 1;
  /** The first day, such as `2027-01-31`. By default, the day that the plan is opened. */
  date?: string;
  /** Months of 30 days. 1 by default. */
  months?: number;
  /** 0.1 makes each month's volume a tenth higher than the month before. */
  monthlyGrowth?: number;
  /** A second plan, to compare with. */
  alternative?: WorkloadList;
}

export const MAX_WORKLOADS = 200;
export const PLAN_NAMES = ['Today', 'Alternative'] as const;
/** Room for a year of hourly counts in each workload. */
export const MAX_FILE_BYTES = 50_000_000;
export const TOO_LARGE = 'It is too large to be a plan.';

const PLANNED_RULES: Record<string, Rule> = {
  name: checkText,
  strategy: checkText,
  ...TERM_RULES,
  workload: (_, workload) => checkWorkload(workload),
};

/** Adds the workload's place to the name of the field, so that it can be found in a long file. */
export function inWorkload<T>(list: string, index: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof FieldError ? new FieldError(`${list}[${index}]: ${error.field}`, error.problem) : error;
  }
}

function checkWorkloads(list: string, workloads: unknown): void {
  if (!Array.isArray(workloads) || workloads.length === 0 || workloads.length > MAX_WORKLOADS) {
    throw new FieldError(list, `Give a list of 1 to ${MAX_WORKLOADS} workloads.`);
  }
  workloads.forEach((planned, index) => {
    inWorkload(list, index, () => checkFields('entry', planned, PLANNED_RULES, ['name', 'model', 'workload']));
  });
}

const ALTERNATIVE_RULES: Record<string, Rule> = {
  name: checkText,
  workloads: (field, workloads) => checkWorkloads(`alternative.${field}`, workloads),
};

const PLAN_RULES: Record<string, Rule> = {
  format: ELSEWHERE,
  name: checkText,
  date(field, date) {
    const { problem } = parseTime(String(date));
    if (problem) throw new FieldError(field, problem);
  },
  months: LIMITS.months,
  monthlyGrowth: LIMITS.monthlyGrowth,
  workloads: checkWorkloads,
  alternative: (field, alternative) => checkFields(field, alternative, ALTERNATIVE_RULES, ['workloads']),
};

export function checkPlanFile(plan: unknown): asserts plan is PlanFile {
  // A newer format may have other fields, and its number is then the true cause.
  const { format } = (plan ?? {}) as { format?: unknown };
  if (format !== 1) {
    const problem =
      typeof format === 'number' && format > 1
        ? `This release reads format 1, and not ${format}. Upgrade it.`
        : 'A plan starts with "format": 1.';
    throw new FieldError('format', problem);
  }
  checkFields('plan', plan, PLAN_RULES, ['workloads']);
}

export const dateOf = ({ date }: PlanFile): Time | undefined =>
  date === undefined ? undefined : parseTime(date).value;

/** Reads a plan file, or the audit's JSON report, which holds one. `warning` is what that report says of its plan. */
export function parsePlanFile(text: string): Parsed<PlanFile> & { warning?: string } {
  if (text.length > MAX_FILE_BYTES) return { problem: TOO_LARGE };
  try {
    const json = JSON.parse(text.replace(/^\ufeff/, ''));
    const plan: unknown = json?.plan ?? json;
    checkPlanFile(plan);
    const warnings: unknown = json.planFit?.warnings;
    return Array.isArray(warnings) && warnings.length > 0
      ? { value: plan, warning: warnings.join(' ') }
      : { value: plan };
  } catch (error) {
    if (error instanceof SyntaxError) return { problem: `A plan file is JSON, and this is not: ${error.message}.` };
    if (error instanceof FieldError) return { problem: error.message };
    throw error;
  }
}

/** Lists of numbers stay on one line, so that a week of counts does not take 168. */
export function planFileText(plan: PlanFile): string {
  return `${JSON.stringify(plan, null, 2).replace(/\[\n[\d\s.,e+-]+\]/g, (list) => list.replace(/\s/g, ''))}\n`;
}
