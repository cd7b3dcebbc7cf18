import type { JSX } from 'preact';
import { formatTyped } from '../../../core/text/format.ts';
import { Labelled } from './Labelled.tsx';
import { type NumberBinding, numberBox } from './number-box.ts';

export function NumberInput(binding: NumberBinding): JSX.Element {
  const { id, field, draft } = binding;
  return (
    <Labelled id={id} label={field.label} hint={field.hint} problem={draft?.problem}>
      <div class="control">
        {field.symbol === '$' && <span aria-hidden="true">$</span>}
        <input {...numberBox(binding)} />
        {field.symbol === '%' && <span aria-hidden="true">%</span>}
      </div>
    </Labelled>
  );
}

/** The range that matters. The number's box still takes any valid number. */
interface Range {
  min: number;
  max: number;
  step?: number;
}

/** A slider on a line of its own, for a number whose box is in a sentence. */
export function Slider({ min, max, step, field, value, enter, preview }: NumberBinding & Range): JSX.Element {
  return (
    <div class="control slider" data-screen-only>
      <span class="hint" aria-hidden="true">
        {field.label}
      </span>
      <input
        type="range"
        min={min}
        max={max}
        step={step}
        value={value}
        autocomplete="off"
        aria-label={`Slider: ${field.label}`}
        onInput={(event) => preview(event.currentTarget.valueAsNumber)}
        onChange={(event) => enter(formatTyped(event.currentTarget.valueAsNumber))}
      />
    </div>
  );
}
