/** What the worked examples share. */

import type { Dataset, Model } from '../../core/engine/dataset.ts';
import type { Terms } from '../../core/engine/tariff.ts';
import type { Time } from '../../core/engine/time.ts';

/** An example as the upkeep scripts see it. */
export interface Example {
  title: string;
  /** The sentence that states its result, for its own inputs. */
  headline(dataset: Dataset, at: Time): string;
}

export function modelWithId(models: Model[], id: string): Model {
  const model = models.find((candidate) => candidate.id === id);
  if (!model) throw new Error(`A worked example uses the model "${id}", which is not in the dataset.`);
  return model;
}

/** Examples have no time of day, so a model with peak hours is shown at its peak prices. */
export const exampleTerms = (at: Time): Terms => ({ at, period: 'peak' });

/** The noun alone, for after a number that is an input. */
export const plural = (count: number, noun: string): string => (count === 1 ? noun : `${noun}s`);
