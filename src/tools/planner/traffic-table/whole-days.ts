/** From counts at any times to whole days of equal buckets. */
import { median } from '../../../core/engine/collections.ts';
import { DAY, HOUR, MINUTE, type Time } from '../../../core/engine/time.ts';
import { countOf, formatDay, formatDuration } from '../../../core/text/format.ts';
import { coarsest } from '../arrivals/buckets.ts';
import { MAX_DAYS } from '../limits.ts';
import { SOME_MONDAY } from './labels.ts';
import type { CountCells } from './layouts.ts';
import { type Answers, answerTo, UnclearTable } from './questions.ts';

/** No cache is short enough for finer buckets to matter. */
export const FINEST = 5 * MINUTE;

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** The time that one count covers. `starts` are in order, and each is there once. */
export function bucketOf(starts: Time[], { labels, timeName = '' }: CountCells, answers: Answers): number {
  const gaps = starts.slice(1).map((start, index) => start - (starts[index] as Time));
  const usual = median(gaps);
  const common = gaps.reduce(greatestDivisor, 0);
  const isDaily = labels !== 'clock' && !/hour/i.test(timeName) && starts.every((start) => start % DAY === 0);
  if (isDaily) return usual < 7 * DAY ? DAY : usual;
  // Clocks drift and change for the summer, so the usual gap is the bucket if nearly every gap is close to it.
  const isRegular = gaps.filter((gap) => Math.abs(gap - usual) <= usual / 20).length >= gaps.length * 0.9;
  const bucket = isRegular ? (usual < MINUTE ? usual : Math.round(usual / MINUTE) * MINUTE) : common;
  if (bucket > 0 && (bucket <= HOUR || (isRegular && bucket < DAY && (starts[0] ?? 0) % bucket === 0))) return bucket;
  if (bucket === 0 || /hour/i.test(timeName)) return HOUR;
  const choices = [HOUR, bucket].map((each): [string, string] => [String(each / MINUTE), formatDuration(each)]);
  const text = `The rows are ${formatDuration(bucket)} or more apart. How much time does each one count?`;
  return Number(answerTo(answers, 'bucketMinutes', text, choices)) * MINUTE;
}

export interface Days {
  counts: number[];
  bucketMinutes: number;
  /** The midnight that the counts start from. */
  from: Time;
  notes: string[];
}

/** Gives each slot that the table does not reach the mean of the same time on the other days, or else of all. */
function fillUnseen(counts: number[], isSeen: (slot: number) => boolean, perDay: number): void {
  const meanOf = (slots: number[]): number =>
    slots.reduce((sum, slot) => sum + (counts[slot] as number), 0) / slots.length;
  const seen = [...counts.keys()].filter(isSeen);
  for (const slot of counts.keys()) {
    if (isSeen(slot)) continue;
    const alike = seen.filter((other) => other % perDay === slot % perDay);
    counts[slot] = meanOf(alike.length > 0 ? alike : seen);
  }
}

/** A table that leaves out its empty rows also leaves out a quiet weekend at its end. */
function endsBeforeQuietWeekend(starts: Time[], days: number, answers: Answers): boolean {
  const weekdayOf = (time: Time): number => Math.floor((time - SOME_MONDAY) / DAY) % 7;
  if (weekdayOf(starts[0] ?? 0) !== 0 || days % 7 !== 5 || starts.some((start) => weekdayOf(start) >= 5)) return false;
  const text = 'The table runs from Monday to Friday. What happens at the weekend?';
  const choices: [string, string][] = [
    ['zero', 'No traffic'],
    ['same', 'The same as on the other days'],
  ];
  // An earlier weekend in the table has already answered that.
  return (days > 7 ? (answers.gaps ?? 'zero') : answerTo(answers, 'gaps', text, choices)) === 'zero';
}

/** `totals` has the count of the bucket at each start, in time order. */
export function wholeDays(totals: Map<Time, number>, bucket: number, found: CountCells, answers: Answers): Days {
  const starts = [...totals.keys()];
  const [first = 0, last = first] = [starts[0], starts.at(-1)];
  const isWeek = found.labels === 'weekdays';
  const span = last + bucket - first;
  const covered = isWeek ? 7 : Math.max(1, Math.ceil((span - (bucket >= DAY ? HOUR : 0)) / DAY));
  if (covered > MAX_DAYS) {
    throw new UnclearTable(`It runs from ${formatDay(first)} to ${formatDay(last)}. Give at most ${MAX_DAYS} days.`);
  }

  const omitted = Math.round((isWeek ? 7 * DAY : span) / bucket) - starts.length;
  const addsWeekend = found.labels === 'dates' && omitted > 0 && endsBeforeQuietWeekend(starts, covered, answers);
  const days = addsWeekend ? covered + 2 : covered;

  const slot = bucket >= HOUR ? HOUR : bucket % FINEST === 0 && HOUR % bucket === 0 ? bucket : FINEST;
  const from = isWeek ? SOME_MONDAY : Math.floor(first / DAY) * DAY;
  const counts = new Array<number>((days * DAY) / slot).fill(0);
  // A table that starts in the afternoon ends in a morning, which takes the place of the one that it lacks.
  const slotAt = (time: Time): number => Math.floor((time - from) / slot) % counts.length;
  starts.forEach((start, index) => {
    const length = bucket > 7 * DAY ? (starts[index + 1] ?? start + bucket) - start : bucket;
    const parts = Math.max(1, Math.round(length / slot));
    for (let part = 0; part < parts; part++) {
      const place = slotAt(start + part * slot);
      counts[place] = (counts[place] as number) + (totals.get(start) as number) / parts;
    }
  });

  const notes = addsWeekend ? ['The weekend after its last day is counted as no traffic.'] : [];
  const unseen = days * DAY - span;
  const isUnbroken = found.isLog ? span < DAY : omitted <= 0;
  if (omitted > 0 && !found.isLog)
    notes.push(
      `${countOf(omitted, 'row')} for times in between ${omitted === 1 ? 'is' : 'are'} left out, and counted as no traffic.`,
    );
  if (isUnbroken && !isWeek && unseen >= HOUR && bucket < DAY) {
    const text = `The table covers only ${formatDuration(span)}. What happens in the rest of the day?`;
    const choices: [string, string][] = [
      ['zero', 'No traffic'],
      ['same', 'Traffic at the same rate'],
    ];
    if ((span > DAY ? (answers.gaps ?? 'same') : answerTo(answers, 'gaps', text, choices)) === 'same') {
      const seen = Math.ceil(span / slot);
      fillUnseen(counts, (place) => (place - slotAt(first) + counts.length) % counts.length < seen, DAY / slot);
      notes.push(`The ${formatDuration(unseen)} that it lacks to make whole days are filled in from the rest.`);
    }
  }
  if (bucket > HOUR)
    notes.push(
      'Each count is spread evenly over its hours. If the traffic comes in bursts, you will have fewer misses.',
    );
  return { ...coarsest(counts, slot / MINUTE), from, notes };
}
