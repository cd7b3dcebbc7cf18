/** Turns causes into dollars and words. Each loss is the step from one bill to the next, so they never overlap. */

import { billAtTariff } from '../../../core/engine/bill.ts';
import { largest } from '../../../core/engine/collections.ts';
import { compareMoney, dollars, type Money } from '../../../core/engine/money.ts';
import type { Time } from '../../../core/engine/time.ts';
import { countOf } from '../../../core/text/format.ts';
import { Ledger } from '../ledger.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';
import { mostly } from '../wording/rows.ts';
import { costOfCauses, usageIfFixed } from './cause.ts';
import type { Wording } from './rule.ts';
import { FINDING_KINDS, type FindingKind, RULES } from './rules.ts';

export interface Loss {
  kind: FindingKind;
  amount: Money;
  rows: Rows;
}

/** One request that lost money, and where to find it. */
export interface LossRow {
  kind: FindingKind;
  amount: Money;
  tokens: number;
  model: string;
  at?: Time;
  pause?: number;
  file: string;
  line: number;
}

/** A loss as the reader sees it. */
export interface Finding extends Wording {
  kind: FindingKind;
  title: string;
  amount: Money;
  /** The amount rests on how much the prompts share, which the log does not show. */
  estimate: boolean;
  requests: number;
  worst: LossRow[];
}

const WORST_ROWS = 10;

/** A loss in the price is measured on what is left once the row's cause is fixed. */
export function amountLost(kind: FindingKind, rows: Rows): Money {
  const { cheaperTariff } = RULES[kind];
  if (!cheaperTariff) return costOfCauses(rows);
  const [paid, cheaper] = [new Ledger(), new Ledger()];
  for (const row of rows) {
    paid.add(row.tariff, usageIfFixed(row));
    cheaper.add(cheaperTariff(row) ?? row.tariff, usageIfFixed(row));
  }
  return paid.bill().total - cheaper.bill().total;
}

/** The same for one row, without the cost of making ledgers. */
export function lostBy(kind: FindingKind, row: PricedRow): Money {
  const cheaper = RULES[kind].cheaperTariff?.(row);
  const paid = billAtTariff(row.tariff, cheaper ? usageIfFixed(row) : row.usage);
  return paid.total - billAtTariff(cheaper ?? row.tariff, usageIfFixed(row)).total;
}

const tokensLost = (kind: FindingKind, { cause, prompt }: PricedRow): number =>
  RULES[kind].cheaperTariff ? prompt : (cause?.tokens ?? 0);

/** The most expensive first. */
export function lossesOf(all: Rows): Loss[] {
  const withCause = all.filter(({ causeKind }) => causeKind);
  const byCause = withCause.groupBy(({ causeKind }) => causeKind);
  return FINDING_KINDS.flatMap((kind) => {
    const { cheaperTariff } = RULES[kind];
    const rows = cheaperTariff ? all.filter(cheaperTariff) : byCause.get(kind);
    return rows?.length ? { kind, amount: amountLost(kind, rows), rows } : [];
  }).sort((a, b) => compareMoney(b.amount, a.amount));
}

/** The requests that lost the most money, the most expensive first. */
export function worstRows({ kind, rows }: Loss, count: number): LossRow[] {
  if (RULES[kind].estimate) return [];
  return largest(rows, count, (row) => dollars(lostBy(kind, row))).map((row) => ({
    kind,
    amount: lostBy(kind, row),
    tokens: tokensLost(kind, row),
    model: row.model?.name ?? row.modelId,
    at: row.loggedAt,
    pause: row.cause?.kind === kind ? row.cause.pause : undefined,
    file: row.traits.file,
    line: row.line,
  }));
}

export function wordingOf({ kind, rows, amount }: Loss): Wording {
  const requests = mostly(rows, ({ totals }) => totals)
    ? countOf(rows.length, 'row of totals', 'rows of totals')
    : countOf(rows.length, 'request');
  const lost = rows.sum((row) => tokensLost(kind, row));
  return RULES[kind].words({ rows, amount, requests, tokens: countOf(lost, 'token') });
}

/** A loss of nothing is kept only where it explains why nothing was cached. */
export function findingsOf(losses: Loss[], anyCached: boolean): Finding[] {
  return losses
    .filter(({ amount }) => amount > 0n || (amount === 0n && !anyCached))
    .map((loss) => {
      const { kind, amount, rows } = loss;
      const { title, estimate = false } = RULES[kind];
      const worst = worstRows(loss, WORST_ROWS);
      return { kind, title, amount, estimate, requests: rows.length, ...wordingOf(loss), worst };
    });
}
