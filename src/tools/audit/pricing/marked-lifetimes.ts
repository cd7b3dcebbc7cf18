/** A log may count cache writes with no lifetime. Where it holds the request's body too, the markers state one. */
import type { Lifetime } from '../../../core/engine/dataset.ts';
import { UNSTATED_LIFETIME } from '../../../core/engine/usage.ts';
import type { LoggedBodies } from '../bodies/store/logged-bodies.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';

/** Undefined where the markers differ, because the log does not say how many tokens each of them wrote. */
function markedLifetime({ body, tariff: { writes = {} } }: PricedRow, bodies: LoggedBodies): Lifetime | undefined {
  // A tariff lists its lifetimes from the shortest, which is the default.
  const offered = Object.keys(writes).filter((lifetime) => lifetime !== UNSTATED_LIFETIME);
  const [first, ...others] = bodies.markersOf(body as number).map(({ lifetime }) => lifetime ?? offered[0]);
  return first && writes[first] && others.every((other) => other === first) ? first : undefined;
}

/** A lifetime that later hits have proved stays, because a gateway may change a marker after it is logged. */
export function applyMarkedLifetimes(rows: Rows, bodies: LoggedBodies): void {
  for (const row of rows) {
    if (row.body === undefined || row.written === 0) continue;
    const { pricing } = row;
    if (!pricing.impliedLifetime && !row.usage.writes?.[UNSTATED_LIFETIME]) continue;
    const marked = markedLifetime(row, bodies);
    if (marked && marked === (pricing.impliedLifetime ?? marked))
      row.pricing = { ...pricing, impliedLifetime: marked, isLifetimeMarked: true };
  }
}
