/** Fewer requests keep a cache less warm, so a weekend at either end of a log can look like a new level. */
import { DAY, HOUR, type Time } from '../../../core/engine/time.ts';
import type { PricedRow } from '../price.ts';
import { isWeekday, readShareOf, saysEnough } from './shares.ts';

/** A local weekend starts and ends up to this long before or after that of UTC. */
const ZONE_REACH = 12 * HOUR;
/** A weekend can explain a share down to this part of the usual one, whatever its traffic is. */
const COLDEST_WEEKEND = 0.25;
/** A quiet weekend has under this part of the usual requests an hour. */
const QUIET = 0.5;
const NEARLY_ALL = 0.9;

const isWeekendSomewhere = (at: Time): boolean => !isWeekday(at - ZONE_REACH) || !isWeekday(at + ZONE_REACH);
const isWeekendEverywhere = (at: Time): boolean => !isWeekday(at - ZONE_REACH) && !isWeekday(at + ZONE_REACH);

const shareOf = (rows: PricedRow[], test: (row: PricedRow) => boolean): number =>
  rows.filter(test).length / rows.length;

function rateOf(rows: PricedRow[]): number {
  let [from, to] = [Infinity, -Infinity];
  for (const { at } of rows) [from, to] = [Math.min(from, at), Math.max(to, at)];
  return rows.length / Math.max(DAY, to - from);
}

/** Whether a weekend explains why the `lower` rows read less than the `higher` ones, or `may` explain it. */
export function weekendExplains(lower: PricedRow[], higher: PricedRow[]): 'yes' | 'may' | 'no' {
  const isQuiet = rateOf(lower) < rateOf(higher) * QUIET;
  // With as much traffic as ever, nothing shows where the local weekend lies.
  const isWeekend = ({ at }: PricedRow): boolean => (isQuiet ? isWeekendSomewhere(at) : !isWeekday(at));
  if (!(shareOf(lower, isWeekend) > NEARLY_ALL)) return 'no';

  const [low, high] = [readShareOf(lower), readShareOf(higher)];
  const otherWeekends = higher.filter(({ at }) => isWeekendEverywhere(at));
  if (saysEnough(otherWeekends)) {
    const usual = readShareOf(otherWeekends);
    return usual - low < high - usual ? 'yes' : 'no';
  }
  if (low > high * COLDEST_WEEKEND) return 'yes';
  return isQuiet && shareOf(lower, ({ cause }) => cause?.kind === 'expiry') > 0.5 ? 'yes' : 'may';
}
