import type { JSX } from 'preact';
import { formatTyped } from '../../../core/text/format.ts';
import { type NumberBinding, numberBox } from './number-box.ts';
import { Slot } from './Scenario.tsx';

export function InlineNumber(binding: NumberBinding): JSX.Element {
  const { field, value, draft } = binding;
  return (
    <>
      {field.symbol === '$' && '$'}
      <Slot {...binding} kind="number" text={draft?.text || formatTyped(value)}>
        {/* Typing replaces the number, which is easier than placing a caret among its commas. */}
        <input {...numberBox(binding)} aria-label={field.label} onFocus={(event) => event.currentTarget.select()} />
      </Slot>
      {field.symbol === '%' && '%'}
    </>
  );
}
