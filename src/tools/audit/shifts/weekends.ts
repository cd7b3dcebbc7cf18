/** Fewer requests keep a cache less warm, so a weekend at either end of a log can look like a new level. */
import { DAY, HOUR, type Time } from '../../../core/engine/time.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';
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

const shareOf = (rows: Rows, test: (row: PricedRow) => boolean): number => rows.count(test) / rows.length;

const rateOf = (rows: Rows): number => rows.length / Math.max(DAY, (rows.last?.at ?? 0) - (rows.first?.at ?? 0));

/** Whether a weekend explains why the `lower` rows read less than the `higher` ones, or `may` explain it. */
export function weekendExplains(lower: Rows, higher: Rows): 'yes' | 'may' | 'no' {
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
  return isQuiet && shareOf(lower, ({ causeKind }) => causeKind === 'expiry') > 0.5 ? 'yes' : 'may';
}
