/** Keeps the part of a log that falls between two dates. */
import { DAY, type Time } from '../../core/engine/time.ts';
import { type Parsed, parseTime } from '../../core/text/parse.ts';
import type { Examination } from './examine.ts';
import { periodOfRecord } from './pricing/ranges.ts';
import type { PricedRow } from './rows/priced-row.ts';
import { splitBy } from './split.ts';

export interface DateRange {
  from?: Time;
  /** The first moment that is left out. */
  until?: Time;
}

/** Reads the end of a range. A day with no time is included whole. */
export function parseRangeEnd(typed: string): Parsed<Time> {
  const parsed = parseTime(typed);
  return parsed.value === undefined || typed.includes(':') ? parsed : { value: parsed.value + DAY };
}

export const isBackwards = ({ from = -Infinity, until = Infinity }: DateRange): boolean => from >= until;

function placeOf(row: PricedRow, { from = -Infinity, until = Infinity }: DateRange): 'in' | 'out' | 'unknown' {
  if (!row.traits.hasTime) return 'unknown';
  const [start, end] = periodOfRecord(row) ?? [row.at, row.at + 1];
  if (end <= from || start >= until) return 'out';
  return from <= start && end <= until ? 'in' : 'unknown';
}

export interface Selection {
  /** Undefined when nothing is in the range. */
  examination?: Examination;
  /** Rows that are left out though they may belong: those with no time, and totals that cross an end of the range. */
  unplaced: number;
}

export function withinRange(whole: Examination, range: DateRange): Selection {
  if (range.from === undefined && range.until === undefined) return { examination: whole, unplaced: 0 };
  const [inside] = splitBy(whole, (row) => placeOf(row, range), ['in']) as [Examination];
  return {
    examination: inside.rows.length + inside.bodies.length > 0 ? inside : undefined,
    unplaced: whole.rows.count((row) => row.isFirstOfRecord && placeOf(row, range) === 'unknown'),
  };
}
