import type { Model } from '../../core/engine/dataset.ts';
import type { Time } from '../../core/engine/time.ts';
import { choiceField, type Field, modelField } from '../../core/text/fields.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { type Form, useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { HIT_RATE_FIELD, hitRateOfModel } from '../common/assumed-hit-rate.ts';
import { BOT_SIZE_FIELDS } from './fields.ts';
import { type BotInputs, type BotResult, coldStartsFor, SUPPORT_BOT, supportBot } from './support-bot.ts';

const FIELDS = {
  ...BOT_SIZE_FIELDS,
  coldStarts: numberField(
    'Cold starts per day',
    { min: 0, max: 1e9, decimal: true },
    'Requests that find the cache empty',
  ),
  input: tokensField('Fresh input tokens', 0, 'New in each request'),
  output: tokensField('Output tokens', 0, 'In each reply'),
  hitRate: HIT_RATE_FIELD,
  breakpoint: choiceField('Breakpoint', [
    { value: 'prefix', label: 'after the prefix' },
    { value: 'message', label: 'after the changing message' },
  ]),
};

export interface BotProps extends IslandData {
  /** Opens with the breakpoint in the wrong place, and lets the reader move it. */
  misplaced?: boolean;
}

interface Bot {
  models: Model[];
  at: Time;
  form: Form<Required<BotInputs>, typeof FIELDS & { model: Field<string> }>;
  result: BotResult;
}

/** The page's support bot, as the reader has edited it. Every island that calls this shows the same one. */
export function useBot({ misplaced, ...data }: BotProps): Bot {
  const { models, at } = usePrices(data);
  const options = { setsBreakpoint: misplaced };
  const hitRate = hitRateOfModel(models, at);
  const example: Required<BotInputs> = {
    ...SUPPORT_BOT,
    hitRate: hitRate(SUPPORT_BOT),
    breakpoint: misplaced ? 'message' : 'prefix',
  };
  const form = useForm('bot', { model: modelField(models), ...FIELDS }, example, {
    hitRate,
    coldStarts: (values) => coldStartsFor(models, values, at, options),
  });
  return { models, at, form, result: supportBot(models, form.values, at, options) };
}
