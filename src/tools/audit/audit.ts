/** What recorded usage cost, where caching lost money, and what another set-up would have cost. */
import type { Dataset, Offering } from '../../core/engine/dataset.ts';
import type { Time } from '../../core/engine/time.ts';
import type { Parsed } from '../../core/text/parse.ts';
import { isSampled } from '../../core/usage/record.ts';
import { newTable, type RecordTable } from '../../core/usage/table/record-table.ts';
import { mayHave, recordsIn, type StoredRecord, without } from '../../core/usage/table/stored-record.ts';
import { type Advice, adviceOn } from './advice.ts';
import type { KeptBodies } from './bodies/store/kept.ts';
import { type Input, mayBeBiased, WHOLE_INPUT } from './completeness.ts';
import { withinRange } from './date-range.ts';
import { type Examination, examine } from './examine.ts';
import { fittedToGroups, type Group, groupsOf, hasTooManyGroups, MOST_GROUPS, NO_VALUE } from './groups.ts';
import type { DerivedPlan } from './plan/derive-plan.ts';
import { type LoggedCost, loggedCostOf } from './pricing/logged-cost.ts';
import { type UnpricedUsage, unpricedOf } from './pricing/unpriced.ts';
import { modelWhatIf } from './replay/what-ifs.ts';
import { advisedBy, asSample, type Sample } from './sampled.ts';
import type { Settings } from './settings.ts';
import { type Shift, shiftsOf } from './shifts/shifts.ts';
import {
  byConversation,
  byModel,
  byPeriod,
  type ConversationSummary,
  type ModelSummary,
  type PeriodSummary,
  type Summary,
  summaryOf,
} from './summary.ts';
import { caveatsOf } from './wording/caveats.ts';
import { headlineOf } from './wording/headline.ts';
import {
  whyNoComparison,
  whyNoField,
  whyNoneInRange,
  whyNoSample,
  whyNoUsage,
  whyTooManyGroups,
} from './wording/no-result.ts';
import { fromAgent } from './wording/rows.ts';

/** Plain data with no records in it and with its sentences written, so the page and the terminal say the same. */
export interface Audit extends Summary, Advice {
  /** False whenever usage was seen and left out, or is unpriced. */
  complete: boolean;
  /** The cost and what caching did to it. It says so when the total is incomplete. */
  headline: string;
  caveats: string[];
  unpriced: UnpricedUsage[];
  input: Input;
  /** Rows that were left out because it is not known whether they fall in the date range. */
  unplaced: number;
  /** Set when the input holds a sample of conversations. */
  sample?: Sample;
  loggedCost?: LoggedCost;
  formats: string[];
  span?: { from: Time; to: Time };
  shifts: Shift[];
  /** Most expensive first. */
  groups?: { field: string; list: Group[] };
  /** Added by `withPlan`. */
  plan?: DerivedPlan;
  models: ModelSummary[];
  periods: PeriodSummary[];
  conversations: { count: number; mostExpensive: ConversationSummary[] };
}

interface Scope {
  input?: Input;
  unplaced?: number;
  by?: string;
}

export function reportOn(examination: Examination, { input = WHOLE_INPUT, unplaced = 0, by }: Scope = {}): Audit {
  const { rows, batches, timeline } = examination;
  const summary = summaryOf(batches);
  const models = byModel(batches);
  const loggedCost = loggedCostOf(rows);
  const gaps = { unpriced: unpricedOf(rows, models), input, unplaced };
  const advice = adviceOn(examination, summary);
  const groups = by === undefined ? undefined : { field: by, list: groupsOf(examination, by) };
  return {
    ...summary,
    ...gaps,
    ...advice,
    changes: groups ? fittedToGroups(advice.changes, groups.list, summary.bill.total) : advice.changes,
    complete: summary.bill.complete && input.problemCount === 0 && unplaced === 0,
    headline: headlineOf(summary, gaps, { fromAgent: fromAgent(rows), mayBeBiased: examination.mayBeBiased }),
    caveats: caveatsOf(examination, summary.bill, loggedCost),
    loggedCost,
    formats: [...new Set(batches.map(({ traits }) => traits.format))],
    span: timeline?.span,
    shifts: shiftsOf(examination),
    groups,
    models,
    periods: timeline ? byPeriod(batches, timeline) : [],
    conversations: byConversation(rows),
  };
}

export interface Audited {
  audit: Audit;
  /** The rows that the audit covers, for exports and further questions. */
  examination: Examination;
  /** The rows that the advice is from, where those are a sample given beside the others. */
  sample?: Examination;
}

export interface AuditRequest extends Settings {
  /** The moment that "today's prices" means. */
  now: Time;
  input?: Input;
  /** Models to replay the requests on. */
  compare?: Offering[];
  /** Requests that were logged with a body and no usage. */
  withoutUsage?: RecordTable;
  /** What the readers kept of the records' request bodies. */
  keptBodies?: KeptBodies[];
}

function auditTogether(
  dataset: Dataset,
  records: RecordTable,
  { now, input = WHOLE_INPUT, compare = [], withoutUsage = newTable(), keptBodies, ...settings }: AuditRequest,
): Parsed<Audited> {
  if (records.length + withoutUsage.length === 0) return { problem: whyNoUsage(input) };
  const whole = examine(dataset, records, {
    now,
    date: settings.date,
    withoutUsage,
    keptBodies,
    mayBeBiased: mayBeBiased(input, records.length, withoutUsage.length),
  });
  const { examination, unplaced } = withinRange(whole, settings);
  if (!examination) return { problem: whyNoneInRange(whole.timeline?.span, unplaced) };

  if (settings.by !== undefined && hasTooManyGroups(examination, settings.by))
    return { problem: whyTooManyGroups(settings.by, MOST_GROUPS) };

  const audit = reportOn(examination, { input, unplaced, by: settings.by });
  if (audit.groups?.list.every(({ key }) => key === NO_VALUE))
    return { problem: whyNoField(audit.groups.field, input) };
  for (const model of compare) {
    const whatIf = modelWhatIf(examination, model);
    if (whatIf) audit.whatIfs.push(whatIf);
    else audit.caveats.push(whyNoComparison(model, audit));
  }
  return { value: { audit, examination } };
}

const isRolledUp = ({ totals }: StoredRecord): boolean => totals?.longestPrompt !== undefined;
const isFromSample = ({ traits }: StoredRecord): boolean => isSampled(traits);

/** Two tables where the records hold both a sample and other usage, with the sample last. Otherwise one. */
function splitOffSample(table: RecordTable): [RecordTable, RecordTable?] {
  const sampled = mayHave(table, isSampled) ? recordsIn(table).count(isFromSample) : 0;
  if (sampled === 0 || sampled === table.length) return [table];
  return [without(table, isFromSample), without(table, (record) => !isFromSample(record))];
}

/** The one way from what was read to a report. */
export function auditRecords(dataset: Dataset, table: RecordTable, request: AuditRequest): Parsed<Audited> {
  const [billed, sample] = splitOffSample(table);
  const records = recordsIn(billed);
  const sampled = sample && auditTogether(dataset, sample, { ...request, withoutUsage: undefined });
  // Single requests give their own advice, and need none from a sample.
  const advising =
    sampled?.value && (records.some(isRolledUp) || records.every(({ totals }) => totals)) ? sampled.value : undefined;
  const { value, problem } = auditTogether(dataset, billed, advising ? { ...request, compare: [] } : request);
  if (problem !== undefined) return { problem };
  if (advising) return { value: advisedBy(value, advising) };
  if (sampled) value.audit.caveats.push(whyNoSample(sampled.problem));
  return { value: records.first && isFromSample(records.first) ? asSample(value) : value };
}
