/** Times as logs and spreadsheets write them. One with no zone is UTC. */
import { DAY, type Time } from '../engine/time.ts';
import { type Parsed, parseTime } from '../text/parse.ts';
import { quoted, Refusal } from './messages.ts';

const EARLIEST = Date.UTC(2015, 0);
const LATEST = Date.UTC(2100, 0);
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
/** Seconds, milliseconds, microseconds and nanoseconds: only one of them gives a likely date. */
const UNITS = [1e3, 1, 1e-3, 1e-6];
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** A day that every year has. Date.parse alone would let 30 February through. */
const PLAIN_DAY = /\d{4}-(?!02-(?:29|3)|(?:0[469]|11)-31)(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])/;
const PLAIN_CLOCK = /(?:[01]\d|2[0-3]):\d\d(?::\d\d(?:\.\d{1,9})?)?/;
const PLAIN_TIME = new RegExp(
  `^(${PLAIN_DAY.source})[T ](${PLAIN_CLOCK.source})(?:([+-]\\d\\d:\\d\\d)|Z|\\+00|\\+0000| UTC)?$`,
);
const NUMERIC = /^\d+([.,]\d+)?$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d),?(.*)$/;
const DAY_THEN_NAME = /^(?:[a-z]+,? )?(?<day>\d\d?)[- ](?<month>[a-z]{3})[a-z]*[- ](?<year>\d{4}|\d\d),?(?<clock>.*)$/;
const NAME_THEN_DAY = /^(?:[a-z]+,? )?(?<month>[a-z]{3})[a-z]* (?<day>\d\d?),? (?<year>\d{4}),?(?<clock>.*)$/;
const TWELVE_HOUR = /(\d\d?)(:[\d:.]+)\s?([ap])m/;

const SAY_ORDER = 'Write the year first, or use --date-order day-first or month-first.';

export type DateOrder = 'day-first' | 'month-first';

const isLikely = (time: number): boolean => time >= EARLIEST && time < LATEST;

function fromNumber(value: number): Time | undefined {
  for (const unit of UNITS) if (isLikely(value * unit)) return Math.round(value * unit);
  return undefined;
}

/** A likely time in one of the forms that programs write, such as 2027-01-31 14:00:00.123456+01:00. */
export function plainTime(text: string): Time | undefined {
  const parts = PLAIN_TIME.exec(text);
  const time = parts ? Date.parse(`${parts[1]}T${parts[2]}${parts[3] ?? 'Z'}`) : Number.NaN;
  return isLikely(time) ? time : undefined;
}

/** For a date with the year last: its order, or `either` when both make sense and differ. */
export function orderOf(text: string): DateOrder | 'either' | undefined {
  const [, first, separator, second] = YEAR_LAST.exec(text) ?? [];
  if (separator === undefined || Number(first) === Number(second)) return undefined;
  if (separator === '.' || Number(first) > 12) return 'day-first';
  return Number(second) > 12 ? 'month-first' : 'either';
}

const fullYear = (year = ''): string => year.padStart(4, '20');

export function yearFirst(text: string, order: DateOrder): string {
  const [, first, , second, year, clock] = YEAR_LAST.exec(text) ?? [];
  if (year === undefined) return text;
  return `${fullYear(year)}-${order === 'day-first' ? `${second}-${first}` : `${first}-${second}`}${clock}`;
}

function fromText(written: string, field: string, givenOrder?: DateOrder): Time | undefined {
  const text = written.slice(0, 60).trim().toLowerCase();
  if (NUMERIC.test(text)) {
    const value = Number(text.replace(',', '.'));
    const compact = parseTime(text.replace(/^(\d{4})(\d\d)(?=\d\d$)/, '$1-$2-')).value;
    return fromNumber(value) ?? compact ?? Math.round(SPREADSHEET_EPOCH + value * DAY);
  }
  const shown = orderOf(text);
  const order = shown === 'either' ? givenOrder : shown;
  if (shown === 'either' && !order) {
    const message = `${field} is ${quoted(written)}, which could be day first or month first. ${SAY_ORDER}`;
    throw new Refusal('broken', message, { kind: 'date-order', field: { name: field, sample: text } });
  }
  const { day, month = '', year, clock } = (DAY_THEN_NAME.exec(text) ?? NAME_THEN_DAY.exec(text))?.groups ?? {};
  const dated = day
    ? `${fullYear(year)}-${MONTHS.indexOf(month) + 1}-${day}${clock}`
    : yearFirst(text, order ?? 'day-first');
  return parseTime(
    dated
      .replace(TWELVE_HOUR, (_, hour, rest, half) => `${(hour % 12) + (half === 'p' ? 12 : 0)}${rest}`)
      .replace(/gmt$/, 'z')
      .replace(/(:\d\d),(\d+)/, '$1.$2')
      .replace(/(:[\d.]+[+-]\d\d)$/, '$1:00'),
  ).value;
}

/** A day without a time of day. */
export const hasNoClock = (value: unknown): boolean =>
  typeof value === 'string' && !value.includes(':') && !/^\s*(\d{9,}|\d+[.,]\d+)\s*$/.test(value);

/** Logs use 0 and the empty string for no time. */
export function timeIn(value: unknown, field: string, order?: DateOrder): Time | undefined {
  if (!value) return undefined;
  // A number that is no likely date is a duration or a placeholder.
  if (typeof value === 'number') return fromNumber(value);
  const time = typeof value === 'string' ? (plainTime(value) ?? fromText(value, field, order)) : undefined;
  if (time !== undefined && isLikely(time)) return time;
  throw new Refusal('broken', `${field} is ${quoted(value)}, which is not a time. Write it as 2027-01-31T14:00Z.`);
}

/** A column of times. A date such as 01/02/2027 follows the other dates, or else `order`. */
export function timesIn(cells: string[], order?: DateOrder, name = 'A date'): Parsed<Time[]> {
  const known = cells.map(orderOf).find((shown) => shown !== undefined && shown !== 'either') ?? order;
  try {
    const times = cells.map((cell) => timeIn(cell, name, known));
    return times.includes(undefined) ? { problem: `${name} is empty in one row.` } : { value: times as Time[] };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.message };
    throw error;
  }
}
