/** A report by the week or month may give only the first day of each period. The spacing of its rows shows the rest. */
import { DAY, type Time } from '../../../core/engine/time.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';
import { hidesPromptSizes } from '../rows/pricings.ts';

const WEEK = 7 * DAY;

const isFirstOfMonth = (day: Time): boolean => new Date(day).getUTCDate() === 1;
const nextMonth = (day: Time): Time => new Date(day).setUTCMonth(new Date(day).getUTCMonth() + 1);

function endOfPeriodFor(days: Time[]): ((day: Time) => Time) | undefined {
  if (days.some((day) => day % DAY !== 0)) return undefined;
  if (days.length >= 2 && days.every(isFirstOfMonth)) return nextMonth;
  const isWeekly = days.length >= 3 && new Set(days.map((day) => day % WEEK)).size === 1;
  return isWeekly ? (day) => day + WEEK : undefined;
}

/** A roll-up's rows are cut at every change of price, so their periods are exact. */
const mayBeLong = (row: PricedRow): boolean => hidesPromptSizes(row) && row.traits.hasTime;

/** Gives the period of each row of totals that may cover more than its day. */
export function longPeriods(rows: Rows): (row: PricedRow) => [Time, Time] | undefined {
  const files = rows.filter(mayBeLong).groupBy(({ traits }) => traits.file);
  const ends = new Map(
    Array.from(files, ([file, ofFile]) => [file, endOfPeriodFor([...new Set(ofFile.map(({ at }) => at))])]),
  );
  return (row) => {
    const endOf = mayBeLong(row) ? ends.get(row.traits.file) : undefined;
    const { at, endedAt = at + DAY } = row;
    return endOf && endedAt === at + DAY ? [at, endOf(at)] : undefined;
  };
}
