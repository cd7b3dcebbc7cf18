import { builtInDataset } from '../core/catalog/built-in.ts';
import type { Card, Dataset } from '../core/engine/dataset.ts';
import { offeredCard } from '../core/engine/offered-card.ts';
import { onlyFields } from '../core/text/field-names.ts';
import { lookUpModel, type Options, timeFrom } from './options.ts';

export interface RateOptions extends Options {
  /** The host, such as `bedrock` or `fireworks`. By default, the one that the id names, or else the maker. */
  platform?: string;
}

export function findRateCard(builtIn: Dataset, model: string, options: RateOptions): Card | undefined {
  onlyFields('options', options, ['date', 'dataset', 'platform']);
  const at = timeFrom(options);
  const { offering } = lookUpModel(builtIn, model, at, options);
  return offering && offeredCard(offering, at);
}

/** The rate card in force for a model in any spelling, in US dollars per million tokens. Undefined where there is none. */
export const rateCard = (model: string, options: RateOptions = {}): Card | undefined =>
  findRateCard(builtInDataset, model, options);
