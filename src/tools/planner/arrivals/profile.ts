/** Traffic that follows a repeating profile of busy and quiet times, and is random within each. */
import { memoised } from '../memoised.ts';
import { BURST_MINUTES, type Traffic } from './traffic.ts';

export const WEEK_HOURS = 7 * 24;
export const OFFICE_WEEK = Array.from({ length: WEEK_HOURS }, (_, hour) =>
  Number(hour < 5 * 24 && hour % 24 >= 9 && hour % 24 < 17),
);

/**
 * A part of the cycle, as its arrivals see it. All four are shares of the cycle's arrivals. An arrival
 * is a cold start when nothing came in the window behind it.
 */
export interface Stretch {
  arrivals: number;
  /** In the window behind its first moment, and behind its last. The change between them is steady. */
  behindFirst: number;
  behindLast: number;
  /** In a window of the same length ahead of it. */
  ahead: number;
}

export interface Profile {
  /** The length of one cycle. */
  hours: number;
  slots: number;
  /** How long the rate stays the same, at least. */
  steadyHours: number;
  /** The share of one cycle's arrivals in each step of this length, over this many hours. */
  sharesInSteps(step: number, hours: number): Float64Array;
  /** For a window of this many hours. They depend on neither the volume nor the keys. */
  stretches(window: number): Stretch[];
  /** The same, with like stretches merged into a few dozen. */
  mergedStretches(window: number): Stretch[];
}

/** A year of hours has a million stretches over all its windows, so they are visited and not kept. */
type Visit = (arrivals: number, behindFirst: number, behindLast: number, ahead: number) => void;

/** Windows that hold less than 2^-32 of the arrivals are one class. */
const CLASSES = 32;
const CLASS_ENDS = Float64Array.from({ length: 2 * CLASSES }, (_, index) => 2 ** (index + 1 - CLASSES));

/** The whole part of its logarithm to base 2, plus `CLASSES`. Counting bits is far quicker than `Math.log2`. */
const classOf = (behind: number): number =>
  behind < 1 ? Math.max(0, 31 - Math.clz32(behind * 2 ** CLASSES)) : CLASSES + 31 - Math.clz32(behind);

/** One stretch for each power of two, with the same mean and variance as what falls into it. */
function merged(visitAll: (visit: Visit) => void): Stretch[] {
  const sums = Array.from(CLASS_ENDS, () => ({ arrivals: 0, behind: 0, squares: 0, ahead: 0 }));
  visitAll((arrivals, behindFirst, behindLast, ahead) => {
    const least = Math.min(behindFirst, behindLast);
    const most = Math.max(behindFirst, behindLast);
    const lastClass = classOf(most);
    for (let index = classOf(least), from = least; index <= lastClass; index++) {
      const to = index === lastClass ? most : (CLASS_ENDS[index] as number);
      const part = most > least ? (arrivals * (to - from)) / (most - least) : arrivals;
      const sum = sums[index] as (typeof sums)[number];
      sum.arrivals += part;
      sum.behind += (part * (from + to)) / 2;
      sum.squares += (part * (from * from + from * to + to * to)) / 3;
      sum.ahead += part * ahead;
      from = to;
    }
  });
  return sums
    .filter(({ arrivals }) => arrivals > 0)
    .map(({ arrivals, behind, squares, ahead }) => {
      const mean = behind / arrivals;
      const reach = Math.min(mean, Math.sqrt(3 * Math.max(0, squares / arrivals - mean * mean)));
      return { arrivals, behindFirst: mean - reach, behindLast: mean + reach, ahead: ahead / arrivals };
    });
}

/** A ranking asks for a few hundred windows: one for each lifetime and each ping. */
const WINDOWS_KEPT = 500;
const STEP_SIZES_KEPT = 8;

interface Moment {
  slots: number;
  passed: number;
}

interface Window {
  start: Moment;
  end: Moment;
}

/** Each slot is `slotHours` long. Its arrivals come in its first `busyHours`. */
function profileFrom(counts: number[], slotHours: number, busyHours = slotHours): Profile {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const shares = Float64Array.from(counts, (count) => count / total);
  const before = new Float64Array(counts.length + 1);
  shares.forEach((share, slot) => {
    before[slot + 1] = (before[slot] as number) + share;
  });

  /** A moment as whole slots, and the part of the next slot's arrivals that have come. */
  function momentOf(hour: number): Moment {
    const slots = Math.floor(hour / slotHours);
    return { slots, passed: Math.min(1, (hour - slots * slotHours) / busyHours) };
  }

  /** The share of one cycle's arrivals from its start to a moment after this slot's. It may lie outside the cycle. */
  function arrivedBy(slot: number, { slots, passed }: Moment): number {
    const whole = slot + slots;
    const cycles = whole >= 0 && whole < shares.length ? 0 : Math.floor(whole / shares.length);
    const place = whole - cycles * shares.length;
    return cycles + (before[place] as number) + (shares[place] as number) * passed;
  }

  const arrivedIn = (slot: number, { start, end }: Window): number =>
    Math.max(0, arrivedBy(slot, end) - arrivedBy(slot, start));

  function visitStretches(window: number, visit: Visit): void {
    const endingAt = (hour: number): Window => ({ start: momentOf(hour - window), end: momentOf(hour) });
    // The far end of the window enters and leaves a busy time at these points of each slot.
    const turns = [window % slotHours, (window + busyHours) % slotHours].filter((hour) => hour < busyHours);
    const edges = [...new Set([...turns, busyHours])].filter((hour) => hour > 0).sort((a, b) => a - b);
    const parts = edges.map((to, index) => ({ size: (to - (edges[index - 1] ?? 0)) / busyHours, last: endingAt(to) }));
    const [first, following] = [endingAt(0), endingAt(busyHours / 2 + window)];
    for (let slot = 0; slot < shares.length; slot++) {
      const share = shares[slot] as number;
      if (share === 0) continue;
      const ahead = arrivedIn(slot, following);
      let behindFirst = arrivedIn(slot, first);
      for (const { size, last } of parts) {
        const behindLast = arrivedIn(slot, last);
        visit(share * size, behindFirst, behindLast, ahead);
        behindFirst = behindLast;
      }
    }
  }

  function stretchesFor(window: number): Stretch[] {
    const stretches: Stretch[] = [];
    visitStretches(window, (arrivals, behindFirst, behindLast, ahead) =>
      stretches.push({ arrivals, behindFirst, behindLast, ahead }),
    );
    return stretches;
  }

  const sharesInSteps = memoised(
    ([step, hours]: [number, number]) => {
      const steps = new Float64Array(Math.ceil(hours / step - 1e-6));
      for (let index = 0, sofar = 0; index < steps.length; index++) {
        const share = arrivedBy(0, momentOf((index + 1) * step)) - sofar;
        sofar += share;
        // What rounding leaves in a quiet step would be many arrivals at a high volume.
        steps[index] = share < 1e-12 ? 0 : share;
      }
      return steps;
    },
    { keyOf: ([step]) => step, keep: STEP_SIZES_KEPT },
  );

  return {
    hours: counts.length * slotHours,
    slots: counts.length,
    steadyHours: busyHours,
    sharesInSteps: (step, hours) => sharesInSteps([step, hours]),
    stretches: memoised(stretchesFor, { keep: WINDOWS_KEPT }),
    mergedStretches: memoised((window) => merged((visit) => visitStretches(window, visit)), { keep: WINDOWS_KEPT }),
  };
}

/** Undefined for traffic that has no such shape. */
function profileFor(traffic: Traffic): Profile | undefined {
  if (traffic.kind === 'office') return profileFrom(OFFICE_WEEK, 1);
  if (traffic.kind === 'bursts') return profileFrom([1], 24 / traffic.perDay, (traffic.minutes ?? BURST_MINUTES) / 60);
  return traffic.kind === 'hourly' ? profileFrom(traffic.counts, (traffic.bucketMinutes ?? 60) / 60) : undefined;
}

const TABLES_KEPT = 32;
const latestTables: { counts: number[]; number: number }[] = [];

/** Numbers the latest tables by what they hold, so that a key stays short. A caller may change its array later. */
function tableNumber(counts: number[]): number {
  const known = latestTables.find(
    (table) => table.counts.length === counts.length && table.counts.every((count, slot) => count === counts[slot]),
  );
  if (known) return known.number;
  const number = (latestTables[0]?.number ?? 0) + 1;
  latestTables.unshift({ counts: [...counts], number });
  latestTables.splice(TABLES_KEPT);
  return number;
}

/** Equal for traffic of the same shape. */
export const trafficKey = (traffic: Traffic): string =>
  JSON.stringify(traffic.kind === 'hourly' ? { ...traffic, counts: tableNumber(traffic.counts) } : traffic);

/** Most edits leave the traffic as it is, so the latest few profiles are kept with what they have worked out. */
export const profileOf = memoised(profileFor, { keyOf: trafficKey, keep: 12 });
