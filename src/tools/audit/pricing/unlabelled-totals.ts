/** Finds the rows that add up many requests, in files that do not say so. */
import type { Model } from '../../../core/engine/dataset.ts';
import { tierStart } from '../../../core/engine/tariff.ts';
import { DAY, HOUR } from '../../../core/engine/time.ts';
import type { UsageRecord } from '../../../core/usage/record.ts';
import type { Traits } from '../../../core/usage/table/traits.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';

/** Some models have been offered with a larger window than their usual one, up to this size. */
export const EXTENDED_WINDOW = 2 ** 20;

/** A coding agent may switch the larger window on. So may anyone, where a tier starts past the usual window. */
const mayBeExtended = ({ cards }: Model, context: number, { agent }: Traits): boolean =>
  agent !== undefined || cards.some(({ tiers }) => tiers?.some((tier) => tierStart(tier) >= context));

const mayBeTotal = ({ details: { totals, parts } }: PricedRow): boolean => !totals && !parts;

function isPastWindow({ traits, model }: PricedRow, prompt: number): boolean {
  if (!model || model.context === 'unknown' || prompt <= model.context) return false;
  return prompt > EXTENDED_WINDOW || !mayBeExtended(model, model.context, traits);
}

const isTooLarge = (row: PricedRow): boolean => isPastWindow(row, row.prompt) && mayBeTotal(row);

/** A row of a roll-up whose shortest prompt is too large is made of totals alone. */
const rollsUpTotals = (row: PricedRow): boolean =>
  row.totals?.longestPrompt !== undefined && isPastWindow(row, row.totals.promptSize);

/** The rows of a report start on the hour. Requests almost never all do. */
const looksLikeReport = (rows: Rows): boolean =>
  rows.every(({ loggedAt }) => loggedAt !== undefined && loggedAt % HOUR === 0);

/** One row with an id is one call, such as a loop over server tools. Other rows add up an unknown number of calls. */
function asTotal(row: PricedRow, period: number | undefined): UsageRecord {
  const record = row.toRecord();
  const { at, endedAt = at !== undefined && period !== undefined ? at + period : undefined } = record;
  const requests = row.traits.hasId && period === undefined ? 1 : undefined;
  return { ...record, endedAt, totals: { promptSize: 0, requests } };
}

function periodOf(rows: Rows): number | undefined {
  if (!looksLikeReport(rows)) return undefined;
  return rows.every(({ at }) => at % DAY === 0) ? DAY : HOUR;
}

/**
 * Gives each row that is really a total the record to price in its place, and is undefined if there is none. A prompt
 * larger than the context window proves it. The smaller rows of the same file are totals too, if the file is a report
 * or most of its rows are proved.
 */
export function unlabelledTotals(rows: Rows): ((row: PricedRow) => UsageRecord | undefined) | undefined {
  if (!rows.some((row) => isTooLarge(row) || rollsUpTotals(row))) return undefined;
  const files = new Map(
    Array.from(
      rows.filter(mayBeTotal).groupBy(({ traits }) => traits.file),
      ([file, all]) => {
        const [proved, period] = [all.count(isTooLarge), periodOf(all)];
        return [file, { period, areAllTotals: proved > 0 && (period !== undefined || proved * 2 > all.length) }];
      },
    ),
  );
  return (row) => {
    if (rollsUpTotals(row)) return { ...row.toRecord(), totals: { requests: row.totals?.requests, promptSize: 0 } };
    const { period, areAllTotals } = files.get(row.traits.file) ?? {};
    return isTooLarge(row) || (areAllTotals && mayBeTotal(row)) ? asTotal(row, period) : undefined;
  };
}
