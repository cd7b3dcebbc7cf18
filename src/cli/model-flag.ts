import type { Dataset, Model } from '../engine/dataset.ts';
import { findModel } from '../engine/models.ts';
import type { Time } from '../engine/time.ts';
import { undoSpelling } from '../usage/model-spelling.ts';
import { InputError } from './command.ts';

/** The model that a flag names, in any platform's spelling. */
export function modelFlag(flag: string, typed: string, dataset: Dataset, at: Time): Model {
  const model = findModel(dataset, undoSpelling(typed).id, at);
  if (!model) throw new InputError(`--${flag} ${JSON.stringify(typed)}: There is no such model.`);
  return model;
}
