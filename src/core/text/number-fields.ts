/** The inputs that take a number. */
import type { Field } from './fields.ts';
import { type NumberRule, parseNumber } from './parse.ts';

export function numberField(label: string, rule: NumberRule, hint?: string): Field<number> & NumberRule {
  return { label, hint, ...rule, parse: (text) => parseNumber(text, rule) };
}

/** Ten times the largest context window. */
export const MAX_TOKENS = 10_000_000;

export const tokensField = (label: string, min = 0, hint?: string): Field<number> & NumberRule =>
  numberField(label, { min, max: MAX_TOKENS }, hint);

export const percentField = (label: string, hint?: string): Field<number> & NumberRule =>
  numberField(label, { min: 0, max: 100, decimal: true, symbol: '%' }, hint);
