/** Adds up alike requests once, so that every total and caveat is worked out from a few rows and not a million. */
import { upsert } from '../../core/engine/collections.ts';
import { DAY, HOUR, MINUTE, type Time } from '../../core/engine/time.ts';
import type { Usage } from '../../core/engine/usage.ts';
import { Sum } from './ledger.ts';
import type { PricedRow, Rows } from './rows/priced-row.ts';
import type { Pricing } from './rows/pricings.ts';

/** Rows of one period and pricing. `usage` is their sum, `at` the earliest time, and the rest is the first row's. */
export interface Batch
  extends Pick<PricedRow, 'pricing' | 'model' | 'tariff' | 'traits' | 'totals' | 'prompt' | 'cache'> {
  usage: Usage;
  at: Time;
  /** An index into the timeline, or -1 with no time. */
  period: number;
  rows: number;
  requests: number;
  partialOutputs: number;
}

/** Equal periods that cover the log, few enough to draw. */
export interface Timeline {
  /** The first and last times that the log itself gives. */
  span: { from: Time; to: Time };
  start: Time;
  step: number;
  periods: number;
}

const STEPS = [MINUTE, 5 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY];
const MOST_PERIODS = 62;

/** Undefined when no record has a time. No period is shorter than a row of totals covers. */
export function timelineOf(rows: Rows): Timeline | undefined {
  let [from, to, longestRow] = [Infinity, -Infinity, 0];
  for (const row of rows) {
    const at = row.loggedAt;
    if (at === undefined) continue;
    if (at < from) from = at;
    if (at > to) to = at;
    if (row.traits.isTotal) longestRow = Math.max(longestRow, (row.endedAt ?? at + HOUR) - at);
  }
  if (from > to) return undefined;
  const shortest = Math.max(longestRow, (to - from) / MOST_PERIODS);
  const step = STEPS.find((length) => length >= shortest) ?? Math.ceil(shortest / (7 * DAY)) * 7 * DAY;
  const start = from - (from % Math.min(step, DAY));
  return { span: { from, to }, start, step, periods: Math.floor((to - start) / step) + 1 };
}

/** A batch that is still being added up. */
interface Tally extends Pick<Batch, 'at' | 'period' | 'rows' | 'requests' | 'partialOutputs'> {
  first: PricedRow;
  sum: Sum;
}

function batchOf({ first, sum, at, period, rows, requests, partialOutputs }: Tally): Batch {
  const { pricing, traits, totals, prompt, cache } = first;
  return {
    pricing,
    model: pricing.model,
    tariff: pricing.tariff,
    traits,
    totals,
    prompt,
    cache,
    usage: sum.usage,
    at,
    period,
    rows,
    requests,
    partialOutputs,
  };
}

/** With no timeline, all are in one period. */
export function batchesOf(rows: Rows, timeline?: Timeline): Batch[] {
  const tallies: Tally[] = [];
  const byPricing = new Map<Pricing, (Tally | undefined)[]>();
  const noTallies = (): Tally[] => [];
  for (const row of rows) {
    const { traits, at, pricing } = row;
    const period = timeline && traits.hasTime ? Math.floor((at - timeline.start) / timeline.step) : -1;
    const byPeriod = upsert(byPricing, pricing, noTallies);
    let tally = byPeriod[period + 1];
    if (!tally) {
      tally = { first: row, sum: new Sum(pricing.tariff), at, period, rows: 0, requests: 0, partialOutputs: 0 };
      byPeriod[period + 1] = tally;
      tallies.push(tally);
    }
    tally.sum.add(row.usage);
    if (at < tally.at) tally.at = at;
    tally.rows++;
    tally.requests += row.requests;
    if (traits.partialOutput) tally.partialOutputs++;
  }
  return tallies.map(batchOf);
}
