/** How often a cache goes cold, from the way that requests arrive. No figure here costs more at a higher volume. */
import { DAY } from '../../../core/engine/time.ts';
import { memoised } from '../memoised.ts';

export type Traffic =
  /** A rate that varies from hour to hour. `burstiness` is its standard deviation over its mean. */
  | { kind: 'typical'; burstiness?: number }
  | { kind: 'random' }
  | { kind: 'even' }
  /** 09:00 to 17:00, Monday to Friday, `utcOffset` hours ahead of UTC. */
  | { kind: 'office'; utcOffset?: number }
  /** All of it in `perDay` busy spells, evenly spaced and `minutes` long. 0.5 is one every other day. */
  | { kind: 'bursts'; perDay: number; minutes?: number }
  /**
   * Whole days of counts from midnight. They give the shape; the workload gives the volume. By default each
   * count is for 60 minutes, and `firstWeekday` is 1, a Monday.
   */
  | { kind: 'hourly'; counts: number[]; bucketMinutes?: number; firstWeekday?: number; utcOffset?: number }
  /** A count of cold starts over all keys, at the model's shortest lifetime. */
  | { kind: 'cold-starts'; perDay: number };

export const TRAFFIC_NAMES: Record<Traffic['kind'], string> = {
  typical: 'Round the clock',
  random: 'Steady, day and night',
  even: 'On a timer',
  office: 'Working hours',
  bursts: 'A few bursts a day',
  hourly: 'Your own counts',
  'cold-starts': 'Counted cold starts',
};

export const TRAFFIC_KINDS = Object.keys(TRAFFIC_NAMES) as Traffic['kind'][];

export const BURST_MINUTES = 60;

/** The median over API clients in public traces. */
export const TYPICAL_BURSTINESS = 1;

/** Every count is per day, over all keys. Durations are in milliseconds. */
export interface Arrivals {
  /** Arrivals that find the cache expired, when each hit renews it and each arrival uses it for `busyFor`. */
  coldStarts(lifetime: number, busyFor?: number): number;
  /** The same, when a hit does not renew it. */
  coldStartsUnrenewed(lifetime: number): number;
  /** Cold starts that another arrival follows within the lifetime. */
  followedColdStarts(lifetime: number): number;
  /** Keep-alive pings sent at this interval, up to `maxPings` in each pause. */
  pings(interval: number, maxPings: number): number;
}

/** The share of requests that miss a renewing cache, when `perDay` of them reach one key at random. */
export function randomMissShare(perDay: number, lifetime: number): number {
  return Math.exp((-perDay * lifetime) / DAY);
}

/** The same, when the rate itself varies by a gamma distribution. Most requests then come in the busy hours. */
export function varyingMissShare(perDay: number, lifetime: number, burstiness: number): number {
  const variance = burstiness ** 2;
  if (variance < 1e-9) return randomMissShare(perDay, lifetime);
  return Math.exp(-(1 + 1 / variance) * Math.log1p((perDay * lifetime * variance) / DAY));
}

/** The nth ping of a pause goes out only if the pause outlasts n intervals. */
function pingsIn(pausesWithPing: (nth: number) => number, maxPings: number): number {
  let pings = 0;
  for (let nth = 1; nth <= maxPings; nth++) {
    const pauses = pausesWithPing(nth);
    if (pauses <= pings * 1e-9) break;
    pings += pauses;
  }
  return pings;
}

/** Works out a falling count at the `sampled` points only, and lets it fall at a steady rate between them. */
function interpolated(countAt: (nth: number) => number, sampled: number[]): (nth: number) => number {
  return (nth) => {
    const [before = nth, after = nth] = [sampled.findLast((each) => each <= nth), sampled.find((each) => each >= nth)];
    if (before === after) return countAt(nth);
    const part = (nth - before) / (after - before);
    return countAt(before) ** (1 - part) * countAt(after) ** part;
  };
}

/** Counts each interval and limit once, however many models ask. */
export function pingCounter(pausesOver: (duration: number) => number, sampled?: number[]): Arrivals['pings'] {
  const atInterval = memoised((interval: number) => {
    const exact = (nth: number): number => pausesOver(nth * interval);
    return memoised((limit: number) => pingsIn(sampled ? interpolated(exact, sampled) : exact, limit));
  });
  return (interval, maxPings) => atInterval(interval)(maxPings);
}

/** Random arrivals at a varying rate, or at a steady one when `burstiness` is 0. */
export function varyingArrivals(perDay: number, keys: number, burstiness: number): Arrivals {
  const pausesOver = (duration: number): number => perDay * varyingMissShare(perDay / keys, duration, burstiness);
  return {
    coldStarts: (lifetime, busyFor = 0) => pausesOver(lifetime + busyFor),
    coldStartsUnrenewed: memoised((lifetime) => {
      // At rate r one request in 1 + rT writes, and 1 / (1 + rT) is the integral of e^-u × e^-rTu over u.
      const step = 0.4;
      let sum = 0;
      for (let logU = -36; logU < 4; logU += step) {
        const u = Math.exp(logU);
        sum += u * Math.exp(-u) * pausesOver(u * lifetime) * step;
      }
      return Math.min(perDay, sum);
    }),
    followedColdStarts: (lifetime) => pausesOver(lifetime) - pausesOver(2 * lifetime),
    pings: pingCounter(pausesOver),
  };
}

export function evenArrivals(perDay: number, keys: number): Arrivals {
  const gap = (DAY * keys) / perDay;
  return {
    coldStarts: (lifetime, busyFor = 0) => (gap >= lifetime + busyFor ? perDay : 0),
    coldStartsUnrenewed: (lifetime) => perDay / Math.ceil(lifetime / gap),
    followedColdStarts: () => 0,
    pings: (interval, maxPings) => perDay * Math.min(maxPings, Math.ceil(gap / interval) - 1),
  };
}

/** A cache cannot expire more often than this in a day. */
export const mostExpiries = (keys: number, lifetime: number): number => (keys * DAY) / lifetime;

/**
 * A known count of cold starts at the `shortest` lifetime, on a cache that `renews` or not. It says nothing of
 * how long the pauses are, so longer lifetimes and pings get their upper bounds. When the prefix `changes`,
 * no lifetime helps.
 */
export function countedArrivals(
  perDay: number,
  keys: number,
  { count, shortest, renews, changes }: { count: number; shortest: number; renews: boolean; changes: boolean },
): Arrivals {
  const holds = (lifetime: number): boolean => changes || lifetime <= shortest;
  const coldStarts = (lifetime: number): number =>
    holds(lifetime) ? count : Math.min(count, mostExpiries(keys, lifetime));
  return {
    coldStarts,
    // An entry that is never renewed also expires in the middle of steady traffic.
    coldStartsUnrenewed: (lifetime) =>
      changes || (holds(lifetime) && !renews)
        ? count
        : Math.max(coldStarts(lifetime), perDay / (1 + perDay / mostExpiries(keys, lifetime))),
    followedColdStarts: (lifetime) => Math.min(coldStarts(lifetime), perDay - coldStarts(lifetime)),
    pings: (interval) => mostExpiries(keys, interval),
  };
}
