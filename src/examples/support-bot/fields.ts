import { numberField, tokensField } from '../../core/text/number-fields.ts';

/** Every example that is about the support bot has these. */
export const BOT_SIZE_FIELDS = {
  perDay: numberField('Requests per day', { min: 1, max: 1e9 }),
  prefix: tokensField('Prefix tokens', 0, 'The same in every request'),
};
