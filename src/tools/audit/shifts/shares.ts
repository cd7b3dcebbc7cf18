/** The read share of some rows, and where in them it steps. In this folder, rows are always in time order. */
import type { Time } from '../../../core/engine/time.ts';
import type { Rows } from '../rows/priced-row.ts';

export const readShareOf = (rows: Rows): number => rows.sum(({ read }) => read) / rows.sum(({ prompt }) => prompt);

/** The share of a few requests says too little. A row of totals stands for many. */
export const saysEnough = (rows: Rows, leastRequests = 5): boolean =>
  rows.length >= leastRequests || rows.some(({ totals }) => totals);

export const isWeekday = (at: Time): boolean => new Date(at).getUTCDay() % 6 !== 0;

export const rowsBefore = (rows: Rows, moment: Time): Rows =>
  rows.slice(
    0,
    rows.countUntil(({ at }) => at >= moment),
  );
export const rowsSince = (rows: Rows, moment: Time): Rows => rows.slice(rowsBefore(rows, moment).length);

/** The moment that best sorts the rows into those at the usual share and those that are `step` away from it. */
export function momentOfShift(rows: Rows, usualAt: (at: Time) => number, step: number): Time {
  let best = { at: 0, evidence: -Infinity };
  let evidence = 0;
  let latest: Time | undefined;
  for (const { at, read, prompt } of rows) {
    if (at !== latest && evidence > best.evidence) best = { at, evidence };
    latest = at;
    evidence -= (read - prompt * (usualAt(at) + step / 2)) * Math.sign(step);
  }
  return best.at;
}
