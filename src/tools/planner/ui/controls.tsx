/** The inputs that only the planner needs. */
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { dayOf, type Time } from '../../../core/engine/time.ts';
import type { Field, Option } from '../../../core/text/fields.ts';
import type { NumberRule } from '../../../core/text/parse.ts';
import { optionsOf } from '../../../site/kit/form/controls.tsx';
import { Labelled } from '../../../site/kit/form/Labelled.tsx';
import { NumberInput } from '../../../site/kit/form/NumberInput.tsx';
import type { Binding } from '../../../site/kit/form/use-form.ts';

export function Checkbox({
  id,
  field,
  value,
  enter,
}: Omit<Binding<boolean, Pick<Field<boolean>, 'label' | 'hint'>>, 'preview'>): JSX.Element {
  return (
    <label class="checkbox" for={id}>
      <input id={id} type="checkbox" checked={value} onChange={(event) => enter(String(event.currentTarget.checked))} />
      <span>
        {field.label} <span class="hint">{field.hint}</span>
      </span>
    </label>
  );
}

type OptionalProps = Binding<number | undefined, Field<number | undefined> & NumberRule> & {
  /** Shown until the reader replaces it. */
  fallback: number | undefined;
};

export function OptionalNumber({ value, fallback, field, draft, ...binding }: OptionalProps): JSX.Element {
  const shown = value ?? fallback;
  const blank = shown === undefined ? { text: '' } : undefined;
  return (
    <NumberInput {...binding} field={field as Field<number> & NumberRule} value={shown ?? 0} draft={draft ?? blank} />
  );
}

export function DateInput({ id, field, value, draft, enter }: Binding<Time>): JSX.Element {
  const problem = draft?.problem && 'Enter a whole date.';
  return (
    <Labelled id={id} label={field.label} problem={problem}>
      <input
        id={id}
        type="date"
        max="9999-12-31"
        value={draft?.text ?? dayOf(value)}
        aria-invalid={Boolean(problem)}
        aria-describedby={`${id}-note`}
        onInput={(event) => enter(event.currentTarget.value)}
      />
    </Labelled>
  );
}

type OptionalSelectProps = Binding<string | undefined> & {
  /** The label for making no choice. */
  none: string;
  options: Option[];
};

/** A value that is no longer among the options stays on show, so that the box never hides what is priced. */
export function OptionalSelect({
  id,
  field,
  value = '',
  draft,
  enter,
  none,
  options,
}: OptionalSelectProps): JSX.Element {
  const all = [{ value: '', label: none }, ...options];
  if (!all.some((option) => option.value === value)) all.push({ value, label: value });
  return (
    <Labelled id={id} label={field.label} hint={field.hint} problem={draft?.problem}>
      <select
        id={id}
        value={value}
        autocomplete="off"
        aria-describedby={`${id}-note`}
        onChange={(event) => enter(event.currentTarget.value)}
      >
        {optionsOf(all)}
      </select>
    </Labelled>
  );
}

export function FileButton({
  label,
  accept,
  onFile,
}: {
  label: string;
  accept?: string;
  onFile(file: File): void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const file = currentTarget.files?.[0];
    if (file) onFile(file);
    // Otherwise choosing the same file again does nothing.
    currentTarget.value = '';
  }
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" accept={accept} hidden onChange={take} />
    </>
  );
}

/** A fold's title, and what is set inside. */
export const summaryOf = (title: string, settings: (string | false)[]): JSX.Element => (
  <>
    {title} <span class="hint">{settings.filter(Boolean).join(', ')}</span>
  </>
);
