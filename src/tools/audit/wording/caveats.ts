/** What the reader should know before trusting the total. */
import type { Bill } from '../../../core/engine/bill.ts';
import { sumOf } from '../../../core/engine/collections.ts';
import type { Card } from '../../../core/engine/dataset.ts';
import { gradeOfPrices } from '../../../core/engine/grades.ts';
import { tierStart } from '../../../core/engine/tariff.ts';
import { promptTokens, UNSTATED_LIFETIME } from '../../../core/engine/usage.ts';
import { formatChange } from '../../../core/text/bills.ts';
import { countOf, formatDay, formatLifetime, formatMoney, listOf } from '../../../core/text/format.ts';
import type { Batch } from '../batches.ts';
import type { Examination } from '../examine.ts';
import type { LoggedCost } from '../pricing/logged-cost.ts';
import { hidesPromptSizes } from '../rows/pricings.ts';

function assumedLifetimes(batches: Batch[]): string | undefined {
  const unstated = batches.filter(({ usage, tariff }) => usage.writes?.[UNSTATED_LIFETIME] && tariff.writes);
  // A tariff lists its lifetimes from the shortest, which is the default.
  const tariffs = new Set(unstated.map(({ tariff }) => tariff));
  const lifetimes = new Set(Array.from(tariffs, ({ writes = {} }) => Object.keys(writes)[0] ?? UNSTATED_LIFETIME));
  lifetimes.delete(UNSTATED_LIFETIME);
  if (lifetimes.size === 0) return undefined;
  const tokens = sumOf(unstated, ({ usage }) => usage.writes?.[UNSTATED_LIFETIME] ?? 0);
  return `No lifetime (TTL) is recorded for ${countOf(tokens, 'written token')}, so they are priced at the default of ${listOf([...lifetimes].map(formatLifetime), 'or')}.`;
}

/** The lifetime that was assumed for writes, and the range of the total with its reasons. */
function rangeCaveats(batches: Batch[], { low, high, reasons }: Bill): (string | undefined)[] {
  const assumed = assumedLifetimes(batches);
  if (low === high) return [assumed];
  const others = reasons.filter(({ kind }) => !(assumed && kind === 'write-lifetime')).map(({ text }) => text);
  if (others.length === 0) return [`${assumed} At the longest lifetime, the total would be ${formatMoney(high)}.`];
  return [assumed, `The total could be from ${formatMoney(low)} to ${formatMoney(high)}. ${others.join(' ')}`];
}

const rowsIn = (batches: Batch[]): number => sumOf(batches, ({ rows }) => rows);

function impliedLifetimes(batches: Batch[]): string | undefined {
  const implied = batches.filter(
    ({ pricing: { impliedLifetime, isLifetimeMarked } }) => impliedLifetime && !isLifetimeMarked,
  );
  if (implied.length === 0) return undefined;
  const lifetimes = [...new Set(implied.map(({ pricing }) => pricing.impliedLifetime ?? ''))].map(formatLifetime);
  return `The writes of ${countOf(rowsIn(implied), 'request')} are priced at a lifetime (TTL) of ${listOf(lifetimes, 'or')}. The log does not state it, but their conversations still hit their own history after pauses that the default lifetime cannot last.`;
}

function costGap(loggedCost: LoggedCost | undefined): string | undefined {
  if (!loggedCost?.differs) return undefined;
  const { rows, logged, bill } = loggedCost;
  const explanation =
    bill.low <= logged && logged <= bill.high
      ? 'The logged cost is inside our range.'
      : 'The logger may use other prices, add a fee or a discount, or know of a charge that the token counts do not show.';
  return `The log states a cost of ${formatMoney(logged)} for ${countOf(rows, 'record')}. That is ${formatChange(bill.total, logged)} than our ${formatMoney(bill.total)} for the same usage. ${explanation}`;
}

function doubtfulPrices(batches: Batch[]): string | undefined {
  const cards = new Map<Card | undefined, string | undefined>();
  for (const { tariff, model } of batches) cards.set(tariff.card, model?.name);
  const names = new Set(
    [...cards].flatMap(([card, name]) => (card && name && gradeOfPrices(card) !== 'provider' ? name : [])),
  );
  if (names.size === 0) return undefined;
  const models = names.size > 3 ? countOf(names.size, 'model') : listOf([...names]);
  return `Some prices of ${models} are second-hand or assumed. Each model’s page gives its sources.`;
}

/** A total that is smaller than the first long-context tier cannot hold a prompt that paid it. */
function mayHideLongPrompts(batch: Batch): boolean {
  const { tariff, usage } = batch;
  const [firstTier] = tariff.card?.tiers ?? [];
  return hidesPromptSizes(batch) && !tariff.tier && !!firstTier && promptTokens(usage) >= tierStart(firstTier);
}

export function caveatsOf({ batches, date }: Examination, bill: Bill, loggedCost?: LoggedCost): string[] {
  const undated = rowsIn(batches.filter(({ traits }) => !traits.hasTime));
  const unlabelled = rowsIn(batches.filter(({ pricing }) => pricing.isUnlabelledTotal));
  const partial = sumOf(batches, ({ partialOutputs }) => partialOutputs);
  const caveats = [
    batches.some(({ traits }) => traits.agent) &&
      'Agent logs are priced at what the API would charge. On a subscription, this is not what you paid.',
    partial > 0 &&
      `${countOf(partial, 'request')} logged no final output count, so the cost of output is a lower bound.`,
    undated > 0 && `Prices of ${formatDay(date)} are used for ${countOf(undated, 'record')} with no time.`,
    impliedLifetimes(batches),
    ...rangeCaveats(batches, bill),
    costGap(loggedCost),
    unlabelled > 0 &&
      `The input is larger than the model’s context window, so it is priced as the total of many requests (${countOf(unlabelled, 'row')}).`,
    batches.some(mayHideLongPrompts) &&
      'A row of totals does not show the size of each prompt. It is priced as if no prompt paid the long-context price.',
    batches.some(({ usage, tariff }) => usage.read > 0 && tariff.storage) &&
      'Creating and storing an explicit cache are billed separately. No response shows those charges, so they are not included.',
    doubtfulPrices(batches),
  ];
  return caveats.filter((caveat) => typeof caveat === 'string');
}
