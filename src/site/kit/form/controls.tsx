/** The bare lists of choices, which a grid of fields and a sentence both use. */
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../core/engine/collections.ts';
import type { Model } from '../../../core/engine/dataset.ts';
import { isOnSale, lineUp } from '../../../core/engine/models.ts';
import type { Time } from '../../../core/engine/time.ts';
import type { Field, Option } from '../../../core/text/fields.ts';
import type { Binding } from './use-form.ts';

export type ChoiceBinding<T extends string> = Binding<T, Field<T> & { options?: Option<T>[] }> & {
  /** Replaces the field's options, where they depend on another input. */
  options?: Option<T>[];
};

export type ModelBinding = Binding<string> & { models: Model[]; at: Time };

export function choiceBox<T extends string>({
  id,
  value,
  changed,
  enter,
}: Binding<T>): JSX.IntrinsicElements['select'] {
  return {
    id,
    value,
    // Otherwise a browser restores an earlier choice, of which the result knows nothing.
    autocomplete: 'off',
    class: changed ? 'changed' : undefined,
    'aria-describedby': `${id}-note`,
    onChange: (event) => enter(event.currentTarget.value),
  };
}

export const optionsOf = (options: Option[] = []): JSX.Element[] =>
  options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

/** Each provider's line-up, and then the rest. A model that is not on sale is listed only while chosen. */
function groupsOf(models: Model[], at: Time, chosen: string | undefined): Map<string, Model[]> {
  const current = lineUp(models, at);
  const rest = models.filter((model) => !current.includes(model) && (isOnSale(model, at) || model.id === chosen));
  return groupBy([...current, ...rest], (model) =>
    current.includes(model) ? model.provider.name : `${model.provider.name}, other models`,
  );
}

export function useModelOptions({ models, at, value }: ModelBinding): JSX.Element {
  // The list stays the same while the choice moves among the models on sale.
  const chosen = models.some((model) => model.id === value && isOnSale(model, at)) ? undefined : value;
  return useMemo(
    () => (
      <>
        {chosen === '' && <option value="">Choose a model</option>}
        {[...groupsOf(models, at, chosen)].map(([label, members]) => (
          <optgroup key={label} label={label}>
            {members.map((model) => (
              <option key={model.id} value={model.id}>
                {model.name}
              </option>
            ))}
          </optgroup>
        ))}
      </>
    ),
    [models, at, chosen],
  );
}
