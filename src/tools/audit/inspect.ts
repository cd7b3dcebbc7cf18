/** Looks inside one period, model, conversation or group, down to the single requests that lost money. */
import { compareMoney, type Money } from '../../core/engine/money.ts';
import type { Time } from '../../core/engine/time.ts';
import type { Examination } from './examine.ts';
import { type LossRow, lossesOf, worstRows } from './findings/findings.ts';
import { type FindingKind, RULES } from './findings/rules.ts';
import { groupKeyFor } from './groups.ts';
import type { PricedRow, Rows } from './rows/priced-row.ts';

export type Slice =
  { field: string; key: string } | { model: string } | { conversation: string } | { from: Time; until: Time };

/** One request's prompt, for a chart. */
export interface Prompt {
  /** Its place in the conversation, from 1. */
  number: number;
  read: number;
  write: number;
  input: number;
  /** The title of its finding, if it missed. */
  miss?: string;
}

export interface Inspection {
  losses: { kind: FindingKind; title: string; amount: Money; requests: number }[];
  worst: (LossRow & { title: string })[];
  /** A conversation's main thread, in order. Empty for other slices. */
  prompts: Prompt[];
}

const MOST_ROWS = 20;
const MOST_PROMPTS = 150;

function isIn(slice: Slice): (row: PricedRow) => boolean {
  if ('model' in slice) return ({ modelId }) => modelId === slice.model;
  if ('conversation' in slice) return ({ conversation }) => conversation === slice.conversation;
  if ('from' in slice) return ({ loggedAt: at }) => at !== undefined && slice.from <= at && at < slice.until;
  const keyOf = groupKeyFor(slice.field);
  return (row) => keyOf(row) === slice.key;
}

/** A long conversation is thinned to the request that read least of its prompt in each stretch, so misses stay. */
function promptsOf(rows: Rows): Prompt[] {
  const main = rows.filter(({ threadNumber, totals }) => threadNumber === 0 && !totals).sortedBy(({ at }) => at);
  const stretch = Math.ceil(main.length / MOST_PROMPTS);
  const prompts: Prompt[] = [];
  for (let index = 0; index < main.length; index++) {
    const { usage, written, cause } = main.get(index);
    const place = Math.floor(index / stretch);
    const kept = prompts[place];
    if (kept && kept.input + kept.write >= usage.input + written) continue;
    const miss = cause && RULES[cause.kind].explains ? RULES[cause.kind].title : undefined;
    prompts[place] = { number: index + 1, read: usage.read, write: written, input: usage.input, miss };
  }
  return prompts;
}

export function inspect({ rows, mayBeBiased }: Examination, slice: Slice): Inspection {
  const inside = rows.filter(isIn(slice));
  const losses = lossesOf(mayBeBiased ? inside.slice(0, 0) : inside).filter(({ amount }) => amount > 0n);
  return {
    losses: losses.map(({ kind, amount, rows }) => ({
      kind,
      title: RULES[kind].title,
      amount,
      requests: rows.length,
    })),
    worst: losses
      .flatMap((loss) => worstRows(loss, MOST_ROWS))
      .sort((a, b) => compareMoney(b.amount, a.amount))
      .slice(0, MOST_ROWS)
      .map((row) => ({ ...row, title: RULES[row.kind].title })),
    prompts: 'conversation' in slice ? promptsOf(inside) : [],
  };
}
