/** The bare box for a number, which a grid of fields and a sentence both use. */
import type { JSX } from 'preact';
import type { Field } from '../../../core/text/fields.ts';
import { formatTyped } from '../../../core/text/format.ts';
import type { NumberRule } from '../../../core/text/parse.ts';
import type { Binding } from './use-form.ts';

export type NumberBinding = Binding<number, Field<number> & NumberRule>;

const DIRECTIONS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** One step of an arrow key changes the second digit: 3,000 goes to 3,100 or 2,900. */
export function stepped(value: number, direction: number, { min, max, decimal }: NumberRule): number {
  // Stepping towards zero from 1,000 gives 990, so that the other key undoes it.
  const size = Math.abs(value * (1 + Math.sign(value) * direction * 1e-9));
  const step = size === 0 ? 1 : Math.max(decimal ? 0 : 1, 10 ** (Math.floor(Math.log10(size)) - 1));
  return Math.min(max, Math.max(min, Number((value + direction * step).toPrecision(12))));
}

/** A text box, because a number box refuses `20,000` and `20k`. */
export function numberBox(binding: NumberBinding): JSX.IntrinsicElements['input'] {
  const { id, field, value, draft, following, changed, enter, leave } = binding;
  return {
    id,
    type: 'text',
    // A phone's number pad has no minus key.
    inputMode: field.min < 0 ? 'text' : 'decimal',
    autocomplete: 'off',
    spellcheck: false,
    value: draft?.text ?? formatTyped(value),
    placeholder: following ? formatTyped(value) : undefined,
    class: changed ? 'changed' : undefined,
    'aria-invalid': draft?.problem !== undefined,
    'aria-describedby': `${id}-note`,
    onInput: (event) => enter(event.currentTarget.value),
    onBlur: leave,
    onKeyDown(event) {
      const direction = DIRECTIONS[event.key];
      if (!direction) return;
      event.preventDefault();
      enter(formatTyped(stepped(value, direction, field)));
    },
  };
}
