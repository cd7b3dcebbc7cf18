/** A step in the log's last two days is too new to form a level. It is compared with the same hours of earlier days. */
import { DAY, HOUR, type Time } from '../../../core/engine/time.ts';
import type { Rows } from '../rows/priced-row.ts';
import { differClearly } from './levels.ts';
import { isWeekday, momentOfShift, readShareOf, rowsBefore, rowsSince, saysEnough } from './shares.ts';

export const RECENT = 2 * DAY;
/** How far back days are compared. */
const HISTORY = 28 * DAY;
/** From the nearest of those days, so that a share that was seen before is never news. Twice this for only two days. */
const LEAST_STEP = 0.2;
/** The new share must hold for this many requests, and for this share of a usual day's. */
const LEAST_REQUESTS = 20;
const LEAST_OF_A_DAY = 0.25;

/** The share that is usual at a time of day, so that a cold night before a fall is not taken for its start. */
function usualShares(earlier: Rows): (at: Time) => number {
  const periodOf = (at: Time): number => Math.floor((at % DAY) / HOUR);
  const periods = [...earlier.groupBy(({ at }) => periodOf(at))].filter(([, rows]) => saysEnough(rows));
  const shares = new Map(periods.map(([period, rows]) => [period, readShareOf(rows)]));
  const overall = readShareOf(earlier);
  return (at) => shares.get(periodOf(at)) ?? overall;
}

function isUnlikeEarlierDays(rows: Rows, from: Time, end: Time): boolean {
  const since = rowsSince(rows, from);
  const days = rowsBefore(rows, from).groupBy(({ at }) => Math.floor((at - from) / DAY));
  const usualDay = (rows.length - since.length) / days.size;
  if (!saysEnough(since, LEAST_REQUESTS) || since.length < usualDay * LEAST_OF_A_DAY) return false;

  const isOnWeekday = (some: Rows): boolean => some.count(({ at }) => isWeekday(at)) * 2 > some.length;
  const sameHours = [...days]
    .map(([day, some]) => some.filter(({ at }) => at - day * DAY <= end))
    .filter((some) => saysEnough(some));
  // A weekday is compared with weekdays only, because weekends may be colder.
  const shares = (isOnWeekday(since) ? sameHours.filter(isOnWeekday) : sameHours).map(readShareOf);
  const share = readShareOf(since);
  const leastStep = shares.length === 2 ? 2 * LEAST_STEP : LEAST_STEP;
  if (shares.length < 2 || shares.some((other) => Math.abs(other - share) < leastStep)) return false;
  return differClearly(shares, [share], 0, LEAST_STEP);
}

/** `level` holds the rows since the last lasting shift. */
export function latestShift(level: Rows): Time | undefined {
  const end = level.last?.at ?? -Infinity;
  const rows = rowsSince(level, end - HISTORY + 1);
  const earlier = rowsBefore(rows, end - RECENT + 1);
  if (earlier.length === 0) return undefined;
  const recent = rows.slice(earlier.length);
  const usualAt = usualShares(earlier);

  return [-LEAST_STEP, LEAST_STEP]
    .map((guess) => {
      // The first pass finds the size of the step, and the second its place.
      const about = momentOfShift(recent, usualAt, 2 * guess);
      const since = rowsSince(recent, about);
      const usual = since.sum(({ at, prompt }) => usualAt(at) * prompt) / since.sum(({ prompt }) => prompt);
      return momentOfShift(recent, usualAt, readShareOf(since) - usual);
    })
    .find((from) => isUnlikeEarlierDays(rows, from, end));
}
