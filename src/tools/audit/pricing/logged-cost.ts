/** Compares our price with the cost that the log itself states. The logged cost is never used as the price. */
import type { Bill } from '../../../core/engine/bill.ts';
import { amountOf, type Money, rateOf, shareOf } from '../../../core/engine/money.ts';
import { COST_TOLERANCE } from '../price.ts';
import type { Rows } from '../rows/priced-row.ts';
import { ledgerOf } from '../summary.ts';

export interface LoggedCost {
  /** The rows that state a cost and that we could price. */
  rows: number;
  logged: Money;
  /** Our price of the same rows. */
  bill: Bill;
  /** Whether the two differ by more than rounding explains. */
  differs: boolean;
}

export function loggedCostOf(rows: Rows): LoggedCost | undefined {
  // A logged cost of 0 means a subscription, or a logger that does not know the model.
  const stated = rows.filter((row) => row.loggedUsd && row.tariff.card);
  if (stated.length === 0) return undefined;
  const bill = ledgerOf(stated).bill();
  const records = stated.filter(({ isFirstOfRecord }) => isFirstOfRecord);
  let logged = 0n;
  for (const { loggedUsd = 0 } of records) logged += amountOf(1e6, rateOf(loggedUsd));
  return {
    rows: records.length,
    logged,
    bill,
    differs: Math.abs(shareOf(logged - bill.total, bill.total)) > COST_TOLERANCE,
  };
}
