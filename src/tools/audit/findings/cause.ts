import type { Money } from '../../../core/engine/money.ts';
import { durationOf } from '../../../core/engine/time.ts';
import type { Usage } from '../../../core/engine/usage.ts';
import { Ledger } from '../ledger.ts';
import { withChargesOf } from '../other-charges.ts';
import type { PricedRow } from '../rows/priced-row.ts';
import type { FindingKind } from './rules.ts';

/** Why a request cost more than it had to. A request has at most one cause, so no dollar is counted twice. */
export interface Cause {
  readonly kind: FindingKind;
  /** The tokens that were billed at the wrong price. */
  readonly tokens: number;
  /** The request as it would have been billed without this cause. */
  readonly usageIfFixed: Usage;
  /** Milliseconds since the request before, where the log has times. */
  readonly pause?: number;
  /** The entry that it missed had outlived its lifetime, whatever else happened. */
  readonly expired?: boolean;
  /** A write by the last turn of a conversation, which nobody could know to be the last. */
  readonly isLastTurn?: boolean;
  /** Where the body is logged: the leading tokens that a longer lifetime could have read. */
  readonly unchanged?: number;
  /** The body shows the fault, so the advice comes from there. */
  readonly inBreak?: boolean;
}

/** Takes tokens out of the writes and then out of the fresh input, and bills them as reads or as fresh input. */
export function rebilled(usage: Usage, tokens: number, as: 'read' | 'input'): Usage {
  const writes = { ...usage.writes };
  // Longer lifetimes stand earlier in a prompt, and reads start from the front.
  const lifetimes = Object.keys(writes);
  if (lifetimes.length > 1) lifetimes.sort((a, b) => (durationOf(b) || 0) - (durationOf(a) || 0));
  let left = tokens;
  for (const lifetime of as === 'read' ? lifetimes : lifetimes.reverse()) {
    const taken = Math.min(left, writes[lifetime] ?? 0);
    writes[lifetime] = (writes[lifetime] ?? 0) - taken;
    left -= taken;
  }
  const fixed = { input: usage.input - left, read: usage.read, writes, output: usage.output };
  fixed[as] += tokens;
  return withChargesOf(usage, fixed);
}

type CausedRow = Pick<PricedRow, 'tariff' | 'usage' | 'cause'>;

export const usageIfFixed = (row: CausedRow): Usage => row.cause?.usageIfFixed ?? row.usage;

/** What the rows' causes cost: the step from the logged usage to the fixed one. */
export function costOfCauses(rows: Iterable<CausedRow>): Money {
  const [logged, fixed] = [new Ledger(), new Ledger()];
  for (const row of rows) {
    logged.add(row.tariff, row.usage);
    fixed.add(row.tariff, usageIfFixed(row));
  }
  return logged.bill().total - fixed.bill().total;
}
