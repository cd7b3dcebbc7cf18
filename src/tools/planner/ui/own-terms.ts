/** A reader's own prices are for one model on one host, and a discount is from one seller. */
import type { Model } from '../../../core/engine/dataset.ts';
import { formatPercent, listOf } from '../../../core/text/format.ts';
import type { KeptTerms, PageInputs } from '../budget/page-inputs.ts';
import { plannedOf, priceInputs } from '../inputs.ts';

/** Enough of an offering to say whose terms apply. */
export type Sold = Pick<Model, 'id' | 'platform'> & { provider: Pick<Model['provider'], 'id'> };

const sellerOf = ({ platform, provider }: Sold): string => platform ?? provider.id;
const keyOf = ({ id, platform }: Sold): string => (platform ? `${id}@${platform}` : id);

function withEntry<T>(record: Record<string, T> = {}, key: string, value: T | undefined): Record<string, T> {
  const { [key]: _replaced, ...others } = record;
  return value === undefined ? others : { ...others, [key]: value };
}

const isEmpty = ({ prices, discounts }: KeptTerms): boolean => Object.keys({ ...prices, ...discounts }).length === 0;

/** All that the reader has typed, with the inputs on show filed under the model that they are for. */
export function typedTerms(inputs: PageInputs, shown: Sold): KeptTerms {
  return {
    prices: withEntry(inputs.kept?.prices, keyOf(shown), plannedOf(inputs).prices),
    discounts: withEntry(inputs.kept?.discounts, sellerOf(shown), inputs.discount || undefined),
  };
}

/** The price inputs for this model, and what is then kept for the others. */
export function termsOn(
  { prices, discounts }: KeptTerms,
  model: Sold,
): Partial<PageInputs> & Pick<PageInputs, 'discount'> {
  const kept = {
    prices: withEntry(prices, keyOf(model), undefined),
    discounts: withEntry(discounts, sellerOf(model), undefined),
  };
  return {
    ...priceInputs(prices[keyOf(model)]),
    discount: discounts[sellerOf(model)] ?? 0,
    kept: isEmpty(kept) ? undefined : kept,
  };
}

export const ownPricesOn = ({ prices }: KeptTerms, model: Sold): KeptTerms['prices'][string] | undefined =>
  prices[keyOf(model)];
export const discountOn = ({ discounts }: KeptTerms, model: Sold): number => (discounts[sellerOf(model)] ?? 0) / 100;

/** Which rows of a ranking are not at list prices. */
export function termNotes(terms: KeptTerms, models: Model[]): string[] {
  const discounted = models.filter((model) => discountOn(terms, model) > 0);
  const discounts = new Set(
    discounted.map(
      (model) => `${formatPercent(discountOn(terms, model), 2)} off ${model.platform ?? model.provider.name}`,
    ),
  );
  const repriced = models.filter((model) => ownPricesOn(terms, model)).map(({ name }) => name);
  return [
    ...(discounts.size > 0 ? [`Your discount applies only to its own seller: ${listOf([...discounts])}.`] : []),
    ...(repriced.length > 0 ? [`Your own prices are used for ${listOf(repriced)}.`] : []),
  ];
}
