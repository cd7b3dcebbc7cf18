import type { Model } from '../../core/engine/dataset.ts';
import type { Time } from '../../core/engine/time.ts';
import { type Field, modelField } from '../../core/text/fields.ts';
import { tokensField } from '../../core/text/number-fields.ts';
import { type Form, useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { HIT_RATE_FIELD, hitRateOfModel } from '../common/assumed-hit-rate.ts';
import { BOT_SIZE_FIELDS } from '../support-bot/fields.ts';
import { LEFTOVER, type LeftoverInputs } from './leftover.ts';

const FIELDS = {
  ...BOT_SIZE_FIELDS,
  output: tokensField('Output tokens', 0, 'Including reasoning tokens'),
  input: tokensField('Fresh input tokens'),
  hitRate: HIT_RATE_FIELD,
};

interface Leftover {
  models: Model[];
  at: Time;
  form: Form<Required<LeftoverInputs>, typeof FIELDS & { model: Field<string> }>;
}

/** The example's inputs, as the reader has edited them. Every island that calls this shares them. */
export function useLeftover(data: IslandData): Leftover {
  const { models, at } = usePrices(data);
  const hitRate = hitRateOfModel(models, at);
  const example = { ...LEFTOVER, hitRate: hitRate(LEFTOVER) };
  return { models, at, form: useForm('left', { model: modelField(models), ...FIELDS }, example, { hitRate }) };
}
