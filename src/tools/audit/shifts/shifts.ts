/** Finds lasting changes in the share of input that is read from the cache, and compares before with after. */
import { amountOfKind } from '../../../core/engine/bill.ts';
import type { Money } from '../../../core/engine/money.ts';
import { DAY, HOUR, type Time } from '../../../core/engine/time.ts';
import { countOf, formatMoney, formatPercent } from '../../../core/text/format.ts';
import type { Examination } from '../examine.ts';
import type { Rows } from '../rows/priced-row.ts';
import { ledgerOf } from '../summary.ts';
import { formatMoment } from '../wording/times.ts';
import { latestShift, RECENT } from './latest.ts';
import { levelsOf, type Rules, type Stretch } from './levels.ts';
import { isWeekday, momentOfShift, readShareOf, rowsBefore, rowsSince, saysEnough } from './shares.ts';
import { weekendExplains } from './weekends.ts';

/** The traffic on one side of a shift, as far as the next shift or the end of the log. */
export interface Side {
  requests: number;
  readShare: number;
  /** What a million prompt tokens cost on average. Undefined where some have no price. */
  inputPerMillion?: Money;
}

export interface Shift {
  /** The time of the first request at the new level. */
  at: Time;
  before: Side;
  after: Side;
  sentence: string;
}

/** A log with this many days of traffic is measured by the day, so that night and day are never compared. */
const LEAST_DAYS = 6;
const LEAST_STEP = 0.1;
const LARGE_STEP = 0.3;
const SLOTS_IN_SHORT_LOG = 48;
const MOST_SLOTS = 400;

/** The rows in each slot of time, in order. A slot with little traffic is joined to the next. */
function slotsOf(rows: Rows, length: number): Rows[] {
  const starts = [0];
  for (let end = 0; end < rows.length; ) {
    const slot = Math.floor(rows.get(end).at / length);
    end = rows.countUntil(({ at }) => Math.floor(at / length) > slot);
    if (saysEnough(rows.slice(starts.at(-1) ?? 0, end))) starts.push(end);
  }
  // What is left at the end joins the last slot.
  starts.pop();
  return starts.map((start, index) => rows.slice(start, starts[index + 1]));
}

interface Scale extends Rules {
  slots: Rows[];
}

/** A level that ends inside the log must be more than a weekend. At either end of the log, it may go on unseen. */
function byDay(slots: Rows[]): Scale {
  const lasts = ({ start, end }: Stretch): boolean =>
    start === 0 || end === slots.length
      ? end - start >= 2
      : end - start >= 3 && slots.slice(start, end).filter(({ first }) => isWeekday(first?.at ?? 0)).length >= 2;
  return { slots, leastStep: LEAST_STEP, lasts };
}

/** A log of a few days cannot show how much its days normally differ, so a step must be large and outlast a night. */
function bySlot(slots: Rows[], span: number): Scale {
  const timeAt = (index: number): Time => (slots[index] ?? slots.at(-1))?.first?.at ?? 0;
  const lasts = ({ start, end }: Stretch): boolean => {
    const isAtAnEnd = start === 0 || end === slots.length;
    const days = isAtAnEnd ? Math.min(0.8, (0.4 * span) / DAY) : 1.5;
    return end - start >= 4 && timeAt(end) - timeAt(start) >= (span > DAY ? days * DAY : HOUR / 4);
  };
  return { slots, leastStep: span > DAY ? LARGE_STEP : LEAST_STEP, lasts };
}

function scaleOf(rows: Rows, span: number): Scale {
  const days = slotsOf(rows, DAY * Math.ceil((span + 1) / DAY / MOST_SLOTS));
  return days.length >= LEAST_DAYS ? byDay(days) : bySlot(slotsOf(rows, (span + 1) / SLOTS_IN_SHORT_LOG), span);
}

function sideOf(rows: Rows): Side {
  const bill = ledgerOf(rows).bill();
  const input = amountOfKind(bill, 'input') + amountOfKind(bill, 'write') + amountOfKind(bill, 'read');
  const prompt = BigInt(Math.round(rows.sum((row) => row.prompt)));
  return {
    requests: rows.sum((row) => row.requests),
    readShare: readShareOf(rows),
    inputPerMillion: bill.complete && prompt > 0n ? (input * 1_000_000n) / prompt : undefined,
  };
}

function sentenceOf(at: Time, before: Side, after: Side): string {
  const verb = after.readShare < before.readShare ? 'fell' : 'rose';
  const counts = before.requests > 0 && after.requests > 0;
  return [
    `On ${formatMoment(at)}, the share of input read from the cache ${verb} from ${formatPercent(before.readShare)} to ${formatPercent(after.readShare)}.`,
    before.inputPerMillion !== undefined &&
      after.inputPerMillion !== undefined &&
      `A million input tokens cost ${formatMoney(before.inputPerMillion)} before, and ${formatMoney(after.inputPerMillion)} after.`,
    counts && `That compares ${countOf(before.requests, 'request')} with ${countOf(after.requests, 'request')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function lastingShifts(rows: Rows, span: number): Time[] {
  const { slots, ...rules } = scaleOf(rows, span);
  const levels = levelsOf(slots.map(readShareOf), rules);
  if (levels.length < 2) return [];
  const startOf = (slot: number): Time => slots[slot]?.first?.at ?? Infinity;
  const rowsIn = (start: number, end: number): Rows => rowsSince(rowsBefore(rows, startOf(end)), startOf(start));
  const shares = levels.map(({ start, end }) => readShareOf(rowsIn(start, end)));
  return levels.slice(1).map(({ start }, index) => {
    const [before = 0, after = 0] = shares.slice(index);
    return momentOfShift(rowsIn(start - 1, start + 1), () => before, after - before);
  });
}

/** The last of the moments may be a `latest` one, which has not lasted yet. */
function momentsIn(rows: Rows, { from, to }: { from: Time; to: Time }): { moments: Time[]; latest?: Time } {
  const moments = lastingShifts(rows, to - from);
  if (to - from <= RECENT || moments.some((at) => at > to - RECENT - DAY)) return { moments };
  // A new level that has not lasted counts as noise, and can hide the shifts before it.
  const lastingBefore = (end: Time): Time[] => lastingShifts(rowsBefore(rows, end), end - from);
  const latestAfter = (start = from): Time | undefined => latestShift(rowsSince(rows, start));
  const guess = latestAfter(moments.at(-1) ?? lastingBefore(to - RECENT).at(-1));
  if (guess === undefined) return { moments };
  const earlier = lastingBefore(guess);
  const latest = latestAfter(earlier.at(-1));
  return latest === undefined ? { moments } : { moments: [...earlier, latest], latest };
}

/** The rows before and after each moment, as far as the next one. */
function sidesOf(rows: Rows, moments: Time[]): [Rows, Rows][] {
  return moments.map((moment, index) => {
    const around = rowsSince(rowsBefore(rows, moments[index + 1] ?? Infinity), moments[index - 1] ?? -Infinity);
    return [rowsBefore(around, moment), rowsSince(around, moment)];
  });
}

const isFromWeekend = ([earlier, later]: [Rows, Rows]): ReturnType<typeof weekendExplains> =>
  readShareOf(later) < readShareOf(earlier) ? weekendExplains(later, earlier) : weekendExplains(earlier, later);

/** In time order. */
export function shiftsOf({ rows: all, timeline, mayBeBiased }: Examination): Shift[] {
  if (!timeline || mayBeBiased) return [];
  const rows = all.filter(({ traits, prompt }) => traits.hasTime && prompt > 0).sortedBy(({ at }) => at);
  const { moments: found, latest } = momentsIn(rows, timeline.span);
  const verdicts = sidesOf(rows, found).map(isFromWeekend);
  const moments = found.filter((_, index) => verdicts[index] !== 'yes');

  return sidesOf(rows, moments).flatMap(([earlier, later], index) => {
    const [at, before, after] = [moments[index] as Time, sideOf(earlier), sideOf(later)];
    const doubts = [
      at === latest && 'It is too recent to know whether it lasts.',
      verdicts[found.indexOf(at)] === 'may' &&
        'The lower share is from a weekend, which may be normal if you have less traffic then.',
    ];
    const sentence = [sentenceOf(at, before, after), ...doubts].filter(Boolean).join(' ');
    return Math.abs(after.readShare - before.readShare) >= LEAST_STEP ? { at, before, after, sentence } : [];
  });
}
