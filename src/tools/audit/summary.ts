/** Adds up the bill: in all, by model, over time and by conversation. */
import type { Bill } from '../../core/engine/bill.ts';
import { groupBy, largest, sumOf } from '../../core/engine/collections.ts';
import { compareMoney, dollars, type Money } from '../../core/engine/money.ts';
import type { Time } from '../../core/engine/time.ts';
import { type Batch, batchesOf, type Timeline, timelineOf } from './batches.ts';
import { Ledger, type Tokens } from './ledger.ts';
import type { PricedRow, Rows } from './rows/priced-row.ts';

export interface Summary {
  requests: number;
  tokens: Tokens;
  bill: Bill;
  /** The same bill, split by model. */
  receipts: { name: string; bill: Bill }[];
  /** What the same prompts would have cost with no cache. */
  uncached: Money;
  /** Reads, as a share of all prompt tokens. */
  readShare: number;
}

export interface ModelSummary extends Summary {
  id: string;
  /** Left out when the dataset does not know the model. */
  name?: string;
}

export interface PeriodSummary extends Summary {
  from: Time;
  until: Time;
}

export interface ConversationSummary extends Summary {
  id: string;
  file: string;
  from?: Time;
}

const MOST_CONVERSATIONS = 50;

export function ledgerOf(rows: Iterable<Pick<PricedRow, 'tariff' | 'usage'>>): Ledger {
  const ledger = new Ledger();
  for (const { tariff, usage } of rows) ledger.add(tariff, usage);
  return ledger;
}

function receiptsOf(batches: Batch[]): Summary['receipts'] {
  const models = groupBy(batches, ({ pricing: { model, modelId } }) => model?.name ?? modelId);
  return Array.from(models, ([name, group]) => ({ name, bill: ledgerOf(group).bill() })).sort(mostExpensiveFirst);
}

export function summaryOf(batches: Batch[]): Summary {
  const ledger = ledgerOf(batches);
  const tokens = ledger.tokens();
  const prompt = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  return {
    requests: sumOf(batches, ({ requests }) => requests),
    tokens,
    bill: ledger.bill(),
    receipts: receiptsOf(batches),
    uncached: ledger.uncachedBill().total,
    readShare: prompt === 0 ? 0 : tokens.cacheRead / prompt,
  };
}

export const mostExpensiveFirst = (a: { bill: Bill }, b: { bill: Bill }): number =>
  compareMoney(b.bill.total, a.bill.total);

export function byModel(batches: Batch[]): ModelSummary[] {
  return Array.from(
    groupBy(batches, ({ pricing }) => pricing.modelId),
    ([id, group]) => ({ id, name: group.find(({ model }) => model)?.model?.name, ...summaryOf(group) }),
  ).sort(mostExpensiveFirst);
}

/** Periods with no requests are kept. */
export function byPeriod(batches: Batch[], { start, step, periods }: Timeline): PeriodSummary[] {
  const groups = groupBy(batches, ({ period }) => period);
  return Array.from({ length: periods }, (_, index) => ({
    from: start + index * step,
    until: start + (index + 1) * step,
    ...summaryOf(groups.get(index) ?? []),
  }));
}

/** How many conversations there are, and the most expensive of them. Sub-agents count with their conversation. */
export function byConversation(rows: Rows): { count: number; mostExpensive: ConversationSummary[] } {
  const groups = rows
    .groupsBy(({ conversationNumber }) => conversationNumber)
    .filter((group) => group.get(0).conversationNumber !== 0);
  const costOf = (group: Rows): number => dollars(ledgerOf(group).bill().total);
  const mostExpensive = largest(groups, MOST_CONVERSATIONS, costOf).map((group) => {
    const { conversation: id = '', traits } = group.get(0);
    return { id, file: traits.file, from: timelineOf(group)?.span.from, ...summaryOf(batchesOf(group)) };
  });
  return { count: groups.length, mostExpensive };
}

/** A log of request bodies may have no usage at all. It then has no bill, which is not the same as a bill of $0. */
export const hasUsage = ({ bill }: Summary): boolean => bill.lines.length > 0;

/** Without any input there is no read share, which is not the same as a share of 0. */
export const hasInput = ({ tokens }: Summary): boolean => tokens.input + tokens.cacheRead + tokens.cacheWrite > 0;

/** A chart of the read share says nothing about a few periods, or about a log with no reads. */
export function isWorthCharting({ periods, readShare }: Summary & { periods: PeriodSummary[] }): boolean {
  return readShare > 0 && periods.filter(hasInput).length > 3;
}
