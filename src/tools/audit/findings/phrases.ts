/** Words that several findings share. */
import { countOf } from '../../../core/text/format.ts';
import type { Rows } from '../rows/priced-row.ts';
import { mostly } from '../wording/rows.ts';
import type { Link } from './rule.ts';

export const CHECK_LINK: Link = { text: 'Compare two requests', route: 'check/' };

export function alsoExpired(rows: Rows): string | undefined {
  const count = rows.count(({ cause }) => cause?.expired);
  return count > 0
    ? `In ${countOf(count, 'case')} the cache had expired too, which alone would cause a miss.`
    : undefined;
}

export const untimedDoubt = (rows: Rows): string =>
  mostly(rows, ({ traits }) => !traits.hasTime)
    ? ' The log has no times, so we assume that they all came within one lifetime.'
    : '';
