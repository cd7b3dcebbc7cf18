import type { Field } from '../../core/text/fields.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { parseNumber } from '../../core/text/parse.ts';

export const MAX_REQUESTS = 40;
const MAX_MINUTES = 24 * 60;

const times: Field<number[]> = {
  label: 'Request times',
  encode: (minutes) => minutes.join('_'),
  parse(text) {
    const parts = text === '' ? [] : text.split('_');
    if (parts.length > MAX_REQUESTS) return { problem: `Use at most ${MAX_REQUESTS} requests.` };
    const parsed = parts.map((part) => parseNumber(part, { min: 0, max: MAX_MINUTES, decimal: true }));
    const problem = parsed.find((part) => part.problem)?.problem;
    return problem ? { problem } : { value: parsed.map(({ value }) => value ?? 0) };
  },
};

const cache: Field<string> = {
  label: 'Lifetime',
  parse: (text) =>
    /^(\d+[mh]|automatic|stored|pings)$/.test(text) ? { value: text } : { problem: 'There is no such cache.' },
};

export const FIELDS = {
  cache,
  prefix: tokensField('Prefix tokens', 1),
  span: numberField('Minutes shown', { min: 30, max: MAX_MINUTES }),
  times,
};
