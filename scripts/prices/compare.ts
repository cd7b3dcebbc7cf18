/** Where another price list and ours disagree. */
import type { Card, Dataset, Model, Price, Rates } from '../../src/core/engine/dataset.ts';
import { findModel } from '../../src/core/engine/models.ts';
import { cardAt, tierFor, tierStart } from '../../src/core/engine/tariff.ts';
import { DAY, durationOf, HOUR, type Time } from '../../src/core/engine/time.ts';
import { modelsOn } from './by-host.ts';
import type { Catalogue, CatalogueModel, CatalogueTier } from './catalogues/catalogue.ts';

/** `ours` and `theirs` list only the prices that differ, such as `input 5, read 0.5`. */
export interface Difference {
  model: string;
  ours: string;
  theirs: string;
}

export interface Comparison {
  compared: number;
  differences: Difference[];
  /** Their ids of priced, current models that we do not have. */
  lacking: string[];
}

function ourPrice(rates: Rates, field: string): Price | 'none' {
  if (field === 'input' || field === 'read' || field === 'output') return rates[field];
  if (!rates.write) return rates.input;
  const [shortest = ''] = Object.keys(rates.write).sort((a, b) => durationOf(a) - durationOf(b));
  return rates.write[field === 'write' ? shortest : '1h'] ?? 'none';
}

/** Compared at the first token of every tier on either side, so that a different threshold shows too. */
function differenceOf(model: string, card: Card, tiers: CatalogueTier[]): Difference | undefined {
  const ascending = tiers.toSorted((a, b) => a.start - b.start);
  const theirStarts = tiers.map(({ start }) => start);
  // Most lists can only say "above", so their 200,000 is our "at least 200,000".
  const ourTiers = (card.tiers ?? []).filter(({ atLeast }) => !atLeast || !theirStarts.includes(atLeast + 1));
  const starts = new Set([1, ...ourTiers.map(tierStart), ...theirStarts]);
  const sides: Record<'ours' | 'theirs', string[]> = { ours: [], theirs: [] };
  for (const start of [...starts].sort((a, b) => a - b)) {
    const rates = tierFor(card, start) ?? card;
    const theirRates = ascending.findLast((tier) => tier.start <= start)?.rates ?? {};
    const differing = Object.entries(theirRates).filter(
      ([field, price]) => price !== undefined && price !== ourPrice(rates, field),
    );
    if (differing.length === 0) continue;
    const from = start > 1 ? `from ${start} tokens ` : '';
    sides.ours.push(from + differing.map(([field]) => `${field} ${ourPrice(rates, field)}`).join(', '));
    sides.theirs.push(from + differing.map(([field, price]) => `${field} ${price}`).join(', '));
  }
  return sides.ours.length > 0 ? { model, ours: sides.ours.join('; '), theirs: sides.theirs.join('; ') } : undefined;
}

const NOON = 12;

/**
 * A card's own rates are the peak ones, so a list that knows the time of day is asked about a peak hour. A card with no
 * peak hours is compared at one hour too, so that the result is the same all day.
 */
function timeToAsk(model: Model, card: Card, at: Time): Time {
  const peakHour = card.offPeak && model.provider.schedules?.[card.offPeak.schedule]?.hours[0]?.[0];
  return Math.floor(at / DAY) * DAY + (peakHour ?? NOON) * HOUR;
}

function isWorthAdding({ deprecated, tiersAt }: CatalogueModel, at: Time): boolean {
  const rates = tiersAt(at)[0]?.rates;
  return !deprecated && rates?.input !== undefined && rates.output !== undefined;
}

/** Standard-tier prices on each provider's own API, as they stand at `at`. */
export function compare(dataset: Dataset, catalogue: Catalogue, at: Time): Comparison {
  const comparison: Comparison = { compared: 0, differences: [], lacking: [] };
  for (const provider of dataset.providers) {
    for (const theirs of modelsOn(dataset, catalogue, provider.id)) {
      const model = findModel(dataset, theirs.id, at);
      if (!model && isWorthAdding(theirs, at)) comparison.lacking.push(theirs.id);
      // A provider may also host another's model, at prices of its own.
      const card = model?.provider === provider && cardAt(model, at);
      if (!model || !card) continue;
      comparison.compared++;
      const difference = differenceOf(theirs.id, card, theirs.tiersAt(timeToAsk(model, card, at)));
      if (difference) comparison.differences.push(difference);
    }
  }
  return comparison;
}
