/** How each model's tokenizer compares with o200k. The figures are in `data/request-rules/tokenizers.json`. */
import file from '../../../data/request-rules/tokenizers.json' with { type: 'json' };
import type { ModelEntry } from '../engine/dataset.ts';
import { rulesFor } from './model-rules.ts';

/** A model that the dataset does not list needs only its id. */
export type CountedModel = Pick<ModelEntry, 'id' | 'tokenFactor'>;

/** A model's tokens for each one of o200k. */
export interface Factors {
  wordFactor: number;
  symbolFactor: number;
}

/** The share of o200k's tokens that are symbols, in English instructions with some Markdown. */
const USUAL_SYMBOL_SHARE = 0.2;

const measuredFor = (id: string): Partial<Factors> => rulesFor<Partial<Factors>>(id, {}, file.rules);

export function factorsOf({ id, tokenFactor = 1 }: CountedModel): Factors {
  const { wordFactor = 1, symbolFactor = 1 } = measuredFor(id);
  return { wordFactor: wordFactor * tokenFactor, symbolFactor: symbolFactor * tokenFactor };
}

/** A model's tokens for each token of o200k, on usual text. The ratio of two factors converts a count. */
export function tokenFactorOf(model: CountedModel): number {
  const { wordFactor, symbolFactor } = factorsOf(model);
  return wordFactor + (symbolFactor - wordFactor) * USUAL_SYMBOL_SHARE;
}

/** False where nothing is known of the model's tokenizer, which is then taken to count as o200k does. */
export const hasKnownFactor = ({ id, tokenFactor }: CountedModel): boolean =>
  tokenFactor !== undefined || measuredFor(id).wordFactor !== undefined;
