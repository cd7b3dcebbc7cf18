import { upsert } from '../../../core/engine/collections.ts';
import type { Lifetime, Model } from '../../../core/engine/dataset.ts';
import type { Unpriced } from '../../../core/engine/look-up.ts';
import type { Tariff } from '../../../core/engine/tariff.ts';
import type { Totals } from '../../../core/usage/record.ts';
import type { StoredRecord } from '../../../core/usage/table/stored-record.ts';
import type { Traits } from '../../../core/usage/table/traits.ts';

/** How a row is priced. Rows share one of these only if they were also logged alike, so they can be added up. */
export interface Pricing {
  /** The dataset's id, or the log's where the dataset has none. */
  readonly modelId: string;
  /** The model on its host. Undefined when it has no prices there, or the record names none. */
  readonly model: Model | undefined;
  /** Why a model that the record names was not found. */
  readonly notFound: Unpriced | undefined;
  readonly tariff: Tariff;
  /** The lifetime that later hits or the body's markers show for writes that stated none. The row's `usage` has it. */
  readonly impliedLifetime: Lifetime | undefined;
  readonly isLifetimeMarked: boolean;
  /** The log does not say that the row is a total, but its size does. */
  readonly isUnlabelledTotal: boolean;
}

export const hidesPromptSizes = ({ totals }: { totals: Totals | undefined }): boolean =>
  !!totals && totals.longestPrompt === undefined;

const keyOf = ({ file, partialOutput, afterHuman, afterCompaction, forkOf, ...priced }: Traits): string =>
  JSON.stringify(priced);

/** Holds each pricing once. */
export class Pricings {
  readonly all: Pricing[] = [];
  /** For each, whether its rows are totals that do not show the sizes of their prompts. */
  readonly #hidesSizes: boolean[] = [];
  readonly #byKey = new Map<string, Map<Tariff, number[]>>();
  readonly #byTraits = new Map<Traits, Map<Tariff, number[]>>();

  numberOf(pricing: Pricing, record: StoredRecord): number {
    const { traits } = record;
    const hidesSizes = traits.isTotal && hidesPromptSizes(record);
    const byTariff = upsert(this.#byTraits, traits, () => upsert(this.#byKey, keyOf(traits), () => new Map()));
    const numbers = upsert(byTariff, pricing.tariff, (): number[] => []);
    for (const number of numbers) {
      const known = this.all[number] as Pricing;
      const isSame =
        known.model === pricing.model &&
        known.modelId === pricing.modelId &&
        known.notFound?.kind === pricing.notFound?.kind &&
        known.impliedLifetime === pricing.impliedLifetime &&
        known.isLifetimeMarked === pricing.isLifetimeMarked &&
        known.isUnlabelledTotal === pricing.isUnlabelledTotal;
      if (isSame && this.#hidesSizes[number] === hidesSizes) return number;
    }
    numbers.push(this.all.length);
    this.#hidesSizes.push(hidesSizes);
    return this.all.push(pricing) - 1;
  }
}
