/** Finds the traffic and the keys with which the planner has as many cold starts as the log, at each lifetime. */
import { sumOf } from '../../../core/engine/collections.ts';
import { DAY, HOUR, MINUTE } from '../../../core/engine/time.ts';
import { summedBy } from '../../planner/arrivals/buckets.ts';
import { MAX_SKEW, USUAL_SKEW } from '../../planner/arrivals/key-bands.ts';
import type { Traffic } from '../../planner/arrivals/traffic.ts';
import { LIMITS, MAX_COUNTS } from '../../planner/limits.ts';
import type { Workload } from '../../planner/workload.ts';
import { rounded } from './conversations.ts';

/** The days that a log touches, by their number since 1970, each with its place among them. */
export type Days = Map<number, number>;

const FINE_MINUTES = 5;
/** Counts for more days than this would make a link too long to send. */
const MOST_DAYS = 62;
/** A shape whose error is under this share of the bill is kept, and the less natural ones are not tried. */
const GOOD_ENOUGH = 0.01;
const KEY_FACTORS = [1, 1.5, 0.7, 3, 0.4, 10, 0.2, 100, 0.05, 1e4];

const RUN_SKEWS = [1, 0.9, 1.1, 0.75, 1.3, 0.5, 1.6, 2, 2.5];
const LONGEST_RUN = 30;
/** From this many misses on each cold start, the requests are sent at once, and are not a run. */
const PARALLEL = 1.5;

type Hourly = Extract<Traffic, { kind: 'hourly' }>;

/** For each hour, and then for each five minutes if that is not too many. */
function countsOf(times: Float64Array, days: Days): Hourly[] {
  if (days.size > MOST_DAYS) return [];
  const perDay = DAY / (FINE_MINUTES * MINUTE);
  const counts = new Array<number>(days.size * perDay).fill(0);
  for (const at of times) {
    const slot = (days.get(Math.floor(at / DAY)) ?? 0) * perDay + Math.floor((at % DAY) / (FINE_MINUTES * MINUTE));
    counts[slot] = (counts[slot] as number) + 1;
  }
  const [firstDay = 0] = days.keys();
  const firstWeekday = ((firstDay + 3) % 7) + 1;
  const hourly = { counts: summedBy(counts, 60 / FINE_MINUTES), bucketMinutes: 60 };
  const shapes = counts.length > MAX_COUNTS ? [hourly] : [hourly, { counts, bucketMinutes: FINE_MINUTES }];
  return shapes.map(({ counts, bucketMinutes }) => ({
    kind: 'hourly',
    counts,
    ...(bucketMinutes !== 60 && { bucketMinutes }),
    ...(firstWeekday !== 1 && { firstWeekday }),
  }));
}

/** How far a workload's reads are above the log's at one lifetime, as a share of the bill. */
export type ErrorAtLifetime = (workload: Workload) => number;

/** Workloads along a line, on which a higher value gives more reads. */
type Line = [low: number, high: number, workloadAt: (value: number) => Workload];

/** The workload on the line that has the log's reads at one of the lifetimes. */
function solved([low, high, workloadAt]: Line, errorOf: (workload: Workload) => number): Workload {
  let [from, to] = [low, high];
  for (let round = 0; round < 14; round++) {
    const middle = (from + to) / 2;
    if (errorOf(workloadAt(middle)) < 0) from = middle;
    else to = middle;
  }
  return workloadAt(from === low ? low : rounded((from + to) / 2));
}

const overSkew = (workload: Workload): Line => [0, MAX_SKEW, (skew) => ({ ...workload, skew })];

/** At the usual skew, from the keys seen to hit up to one for each start. At either end, the skew gives way. */
function overUnseenKeys(workload: Workload, starts: number): Line[] {
  const most = Math.min(LIMITS.keys.max, Math.max(2, starts));
  return [
    [
      0,
      Math.log(most / Math.min(most, workload.keys ?? 1)),
      (fewer) => ({ ...workload, keys: Math.round(most / Math.exp(fewer)), skew: USUAL_SKEW }),
    ],
    ...(workload.keys ? [overSkew(workload)] : []),
    overSkew({ ...workload, keys: most }),
  ];
}

function withOtherKeys(workload: Workload): Line[] {
  const counts = KEY_FACTORS.map((factor) =>
    Math.min(LIMITS.keys.max, Math.max(2, Math.round((workload.keys ?? 1) * factor))),
  );
  return [...new Set(counts)].map((keys) => overSkew({ ...workload, keys }));
}

/** Requests on one key often come in runs, as when a reader asks several questions. Only the first of a run can miss. */
function inRuns(workload: Workload): Line[] {
  const { skew, fanOut = 1 } = workload;
  const skews = new Set(RUN_SKEWS.map((factor) => skew && rounded(Math.min(MAX_SKEW, skew * factor))));
  return (fanOut >= PARALLEL ? [] : [...skews]).map((each) => [
    0,
    Math.log(LONGEST_RUN),
    (log) => ({ ...workload, skew: each, fanOut: rounded(Math.exp(log)), oneGoesFirst: true }),
  ]);
}

/** Busy spells that are at least this far apart: of any length, and then short ones in any number. */
function inBursts(workload: Workload, times: Float64Array, days: Days, apart: number): Line[] {
  const perDay = times.filter((at, place) => at - (times[place - 1] ?? -Infinity) >= apart).length / days.size;
  const bursts = (count: number, minutes: number): Workload => ({
    ...workload,
    traffic: {
      kind: 'bursts',
      perDay: Math.max(LIMITS.bursts.min, rounded(count)),
      minutes: Math.max(1, rounded(minutes)),
    },
  });
  const longest = Math.max(1, Math.min(LIMITS.burstMinutes.max, Math.floor((DAY / perDay - apart) / MINUTE)));
  const most = Math.min(2 * perDay, DAY / (apart + 2 * MINUTE));
  return [
    [0, Math.log(longest), (shorter) => bursts(perDay, longest / Math.exp(shorter))],
    [0, 1, (fewer) => bursts(most / Math.exp(fewer), 1)],
  ];
}

/**
 * A count of 1 in an hour reads as a rate of 1 an hour, so sparse counts look more bunched than the traffic is.
 * These lines run from a flat day to the mean day, and from there to the counts as they are.
 */
function smoothed(workload: Workload): Line[] {
  const { traffic } = workload;
  if (traffic?.kind !== 'hourly') return [];
  const days = traffic.counts.length / 24;
  const meanDay = Array.from({ length: 24 }, (_, hour) =>
    sumOf(
      traffic.counts.filter((_, place) => place % 24 === hour),
      (count) => count / days,
    ),
  );
  const flat = [sumOf(meanDay, (count) => count / 24)];
  const between = (from: number[], to: number[]): Line => [
    0,
    1,
    (part) => {
      const counts = to.map((count, hour) =>
        rounded(count * part + (from[hour % from.length] as number) * (1 - part), 2),
      );
      return { ...workload, traffic: { ...traffic, counts } };
    },
  ];
  return [between(meanDay, traffic.counts), between(flat, meanDay)];
}

/** It also covers a prefix that traffic outside the log keeps warm. */
function overColdStarts(workload: Workload): Line {
  const most = workload.perDay / (workload.fanOut ?? 1);
  const at = (warm: number): number => Math.floor(most * (1 - warm) * 1e4) / 1e4;
  return [0, 1, (warm) => ({ ...workload, traffic: { kind: 'cold-starts', perDay: at(warm) } })];
}

/** The most natural descriptions come first: the log's own hours and keys. */
function candidates(measured: Workload, keysAreSeen: boolean, times: Float64Array, days: Days): (Workload | Line)[] {
  const [hours = { kind: 'typical' as const }, minutes] = countsOf(times, days);
  const shaped = { ...measured, traffic: hours };
  const [even, finelyShaped] = [{ kind: 'even' as const }, minutes ?? hours].map((traffic) => ({
    ...measured,
    traffic,
  })) as [Workload, Workload];
  const hasKeys = measured.keys !== undefined;
  return [
    ...(keysAreSeen ? [shaped] : overUnseenKeys(shaped, times.length)),
    ...(hasKeys ? [] : smoothed(shaped)),
    ...(hasKeys ? [overSkew(shaped), ...inRuns(shaped), ...withOtherKeys(shaped)] : []),
    finelyShaped,
    even,
    [0, LIMITS.burstiness.max, (burstiness) => ({ ...measured, traffic: { kind: 'typical', burstiness } })],
    ...inBursts(measured, times, days, HOUR),
    ...inBursts(measured, times, days, FINE_MINUTES * MINUTE),
    overColdStarts(measured),
    // Misses that no pause explains, as when the prefix keeps changing, are keys that never come back.
    ...(hasKeys ? [] : [...inRuns(shaped), ...withOtherKeys(shaped)]),
    ...(hasKeys ? smoothed(shaped) : []),
    ...inRuns(even),
    ...inRuns({ ...measured, traffic: { kind: 'random' } }),
    overSkew({ ...shaped, keys: LIMITS.keys.max }),
  ];
}

/** `times` are when its requests or conversations started, in order. The first of `errors` is the logged lifetime's. */
export function withFittedTraffic(
  measured: Workload,
  keysAreSeen: boolean,
  times: Float64Array,
  days: Days,
  errors: ErrorAtLifetime[],
): Workload {
  let best = { workload: measured, error: Infinity };
  for (const candidate of candidates(measured, keysAreSeen, times, days)) {
    for (const workload of Array.isArray(candidate)
      ? errors.map((errorOf) => solved(candidate, errorOf))
      : [candidate]) {
      // The logged lifetime is what the reader can check, so it counts double.
      const error = Math.max(0, ...errors.map((errorOf, place) => Math.abs(errorOf(workload)) / (place === 0 ? 1 : 2)));
      if (error < best.error - GOOD_ENOUGH / 4) best = { workload, error };
      if (best.error <= GOOD_ENOUGH) return best.workload;
    }
  }
  return best.workload;
}
