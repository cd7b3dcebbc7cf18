/** A plan for the logged traffic: a workload for each group, or for each kind of traffic found, and how well each fits. */
import { sumOf } from '../../../core/engine/collections.ts';
import type { Dataset, Model } from '../../../core/engine/dataset.ts';
import { lookUp } from '../../../core/engine/look-up.ts';
import { compareMoney, type Money, shareOf } from '../../../core/engine/money.ts';
import { DAY, DAYS_IN_MONTH, type Time } from '../../../core/engine/time.ts';
import { countOf, formatPercent, listOf } from '../../../core/text/format.ts';
import { hashOf } from '../../planner/budget/page-inputs.ts';
import { MAX_WORKLOADS, type PlanFile, type PlannedWorkload } from '../../planner/budget/plan-file.ts';
import { pageInputsOf } from '../../planner/budget/plan-link.ts';
import { momentText } from '../../planner/input-fields.ts';
import { LONGEST_TEXT } from '../../planner/limits.ts';
import { offeringName } from '../../planner/wording.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';
import { ledgerOf } from '../summary.ts';
import { type Chain, type Chains, requestsOf, type TimedRow, type TimedRows } from './chain.ts';
import { clustersOf } from './clusters.ts';
import { type DerivedWorkload, deriveWorkload } from './derive-workload.ts';
import { chainsOf } from './find-chains.ts';
import type { Days } from './traffic.ts';

export interface WorkloadFit {
  name: string;
  /** Both are for the days of the log, with the logged set-up. */
  audited: Money;
  planned: Money;
  /** -0.02 is 2% under the audited bill. */
  error: number;
  poor: boolean;
}

export interface DerivedPlan {
  plan: PlanFile;
  /** Relative to the site's root. It holds numbers, models and the groups' names, and nothing else from the log. */
  route: string;
  sentence: string;
  /** In the order of the plan's workloads, which is most expensive first. */
  fits: WorkloadFit[];
  warnings: string[];
}

export const GOOD_FIT = 0.05;
/** Smaller groups are planned together. */
const MOST_GROUPS = 50;
const OTHER_GROUPS = 'All other groups';

interface Found extends DerivedWorkload, Omit<WorkloadFit, 'name'> {
  model: Model;
  /** What kind of traffic it is, in a word or two. */
  kind: string;
}

const isPlannable = (row: PricedRow): row is TimedRow =>
  row.model !== undefined &&
  row.tariff.input !== undefined &&
  row.traits.hasTime &&
  !row.traits.isTotal &&
  !row.traits.timeIsApproximate;

const costOf = (rows: Rows): Money => ledgerOf(rows).bill().total;

function fitted(chains: Chains, model: Model, days: Days, at: Time): Found {
  const requests = requestsOf(chains);
  const derived = deriveWorkload(chains, requests, model, days, at);
  const audited = costOf(requests);
  const planned = ((derived.option?.bill.total ?? 0n) * BigInt(days.size)) / BigInt(DAYS_IN_MONTH);
  const error = shareOf(planned - audited, audited);
  const isSubAgent = chains.every(({ first }) => first.threadNumber !== 0);
  const kind = isSubAgent ? 'Sub-agents' : derived.workload.conversation ? 'Conversations' : 'Requests';
  return { ...derived, model, kind, audited, planned, error, poor: Math.abs(error) > GOOD_FIT };
}

const missOf = ({ planned, audited }: Found): Money => (planned < audited ? audited - planned : planned - audited);

/** Very large and very small conversations have no useful average, so a poor fit is tried again as two. */
function fittedInParts(chains: Chains, model: Model, days: Days, at: Time, splits = 2): Found[] {
  const whole = fitted(chains, model, days, at);
  if (!whole.poor || splits === 0 || !whole.workload.conversation) return [whole];
  const sizeOf = ({ requests }: Chain): number => requests.sum(({ prompt }) => prompt);
  const mean = chains.mean(sizeOf);
  const halves = [...chains.groupBy((chain) => sizeOf(chain) > mean).values()];
  const parts =
    halves.length < 2 ? [whole] : halves.flatMap((half) => fittedInParts(half, model, days, at, splits - 1));
  return 2n * parts.reduce((sum, part) => sum + missOf(part), 0n) < missOf(whole) ? parts : [whole];
}

/** A group stays one workload unless it uses several models, or one workload cannot describe it. */
function workloadsIn(rows: TimedRows, keepWhole: boolean, days: Days, at: Time): Found[] {
  return [...rows.groupBy(({ model }) => model)].flatMap(([model, requests]) => {
    const chains = chainsOf(requests);
    const whole = keepWhole ? fitted(chains, model, days, at) : undefined;
    return whole && !whole.poor
      ? whole
      : clustersOf(chains).flatMap((cluster) => fittedInParts(cluster, model, days, at));
  });
}

function groupsOf(rows: TimedRows, groupOf: (row: PricedRow) => string): Map<string, TimedRows> {
  const groups = rows.groupBy(groupOf);
  if (groups.size <= MOST_GROUPS) return groups;
  const costs = [...groups]
    .map(([key, group]) => ({ key, cost: costOf(group) }))
    .sort((a, b) => compareMoney(b.cost, a.cost));
  const named = new Set(costs.slice(0, MOST_GROUPS).map(({ key }) => key));
  return rows.groupBy((row) => (named.has(groupOf(row)) ? groupOf(row) : OTHER_GROUPS));
}

/** The plainest name that finds the same prices. A host may list several for one model. */
function placeOf(
  dataset: Dataset,
  model: Model,
  at: Time,
): Pick<PlannedWorkload, 'model' | 'platform' | 'regional' | 'service'> {
  const { id, platform, regional, service, listedAs = id } = model;
  const { offering } = lookUp(dataset, { model: id, at, host: platform, regional, service });
  return { model: offering?.cards === model.cards ? id : listedAs, platform, regional, service };
}

function uniquely(names: string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((given) => {
    const name = given.trim().slice(0, LONGEST_TEXT - 10) || '(blank)';
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return seen.get(name) === 1 ? name : `${name} (${seen.get(name)})`;
  });
}

function warningsOn(fits: WorkloadFit[], found: Found[], leftOut: number): string[] {
  const named = (isMeant: (each: Found) => boolean): string => {
    const names = fits.filter((_, place) => isMeant(found[place] as Found)).map(({ name }) => name);
    return listOf(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names);
  };
  const [poor, guessed] = [named((each) => each.poor), named((each) => each.prefixIsGuessed)];
  const unsure = named((each) => each.otherLifetimeIsUnsure && !each.poor);
  return [
    poor &&
      `The plan is more than ${formatPercent(GOOD_FIT)} off for ${poor}. Trust the audit's figures there, and not the plan's.`,
    unsure &&
      `For ${unsure}, the cost at another lifetime may be more than ${formatPercent(2 * GOOD_FIT)} off. The log does not show clearly which requests share a prefix or a conversation.`,
    guessed &&
      `Nothing was cached for ${guessed}, so the prefix is a guess: nearly all of a short prompt. Correct it before you compare ways of caching.`,
    leftOut > 0 &&
      `The plan leaves out ${countOf(leftOut, 'row')}: totals, rows with no exact time or no price, and any past ${MAX_WORKLOADS} workloads.`,
  ].filter((text) => typeof text === 'string' && text !== '') as string[];
}

/** Undefined without requests that have times and prices. */
export function derivePlan(dataset: Dataset, all: Rows, groupOf?: (row: PricedRow) => string): DerivedPlan | undefined {
  const rows = all.filter(isPlannable).sortedBy((row) => row.at);
  const at = rows.last?.at;
  if (at === undefined) return undefined;
  const days: Days = new Map(
    [...rows.countBy((row) => Math.floor(row.at / DAY)).keys()].map((day, place) => [day, place]),
  );

  const everyOne = [...groupsOf(rows, groupOf ?? (() => ''))].flatMap(([key, group]) => {
    const workloads = workloadsIn(group, groupOf !== undefined, days, at);
    return workloads.map((each) => {
      const described = `${each.kind} on ${offeringName(each.model)}${each.model.service ? `, ${each.model.service}` : ''}`;
      return { ...each, name: !groupOf ? described : workloads.length === 1 ? key : `${key}: ${described}` };
    });
  });
  const found = everyOne.sort((a, b) => compareMoney(b.audited, a.audited)).slice(0, MAX_WORKLOADS);
  const names = uniquely(found.map(({ name }) => name));
  const fits = found.map(({ audited, planned, error, poor }, place) => ({
    name: names[place] as string,
    audited,
    planned,
    error,
    poor,
  }));
  const workloads = found.map(({ model, option, strategy, assumptions, workload }, place): PlannedWorkload => {
    const where = placeOf(dataset, model, at);
    return {
      name: names[place] as string,
      ...where,
      countedOn: where.model,
      strategy: option && strategy,
      assumptions,
      workload,
    };
  });
  const plan: PlanFile = { format: 1, date: momentText(at), workloads };

  const total = (pick: (fit: WorkloadFit) => Money): Money => fits.reduce((sum, fit) => sum + pick(fit), 0n);
  const error = shareOf(
    total(({ planned, audited }) => planned - audited),
    total(({ audited }) => audited),
  );
  const distance =
    Math.abs(error) < 0.001 ? 'within 0.1% of' : `${formatPercent(Math.abs(error), 1)} ${error < 0 ? 'under' : 'over'}`;
  const dropped = sumOf(everyOne.slice(MAX_WORKLOADS), ({ option }) =>
    Math.round(((option?.requests ?? 0) * days.size) / DAYS_IN_MONTH),
  );
  return {
    plan,
    route: `planner/${hashOf(pageInputsOf(plan, at))}`,
    sentence: `This traffic makes a plan of ${countOf(fits.length, 'workload')}. With your logged set-up, it comes ${distance} the audited bill. Its volumes are the average of the ${countOf(days.size, 'day')} with traffic in the log.`,
    fits,
    warnings: warningsOn(fits, found, all.length - rows.length + dropped),
  };
}
