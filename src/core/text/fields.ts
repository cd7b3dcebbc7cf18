/** A calculator's inputs: how each is read from what was typed, or from a link. */
import type { Model } from '../engine/dataset.ts';
import type { Parsed } from './parse.ts';

export interface Field<T> {
  label: string;
  hint?: string;
  parse(text: string): Parsed<T>;
  /** The text in a link. `parse` reads it back. By default, `String(value)`. */
  encode?(value: T): string;
}

export type Fields<Values> = { [Name in keyof Values]: Field<Values[Name]> };

export interface Option<T extends string = string> {
  value: T;
  label: string;
}

export function choiceField<T extends string>(
  label: string,
  options: Option<T>[],
  hint?: string,
): Field<T> & { options: Option<T>[] } {
  const parse = (text: string): Parsed<T> => {
    const option = options.find(({ value }) => value === text);
    return option ? { value: option.value } : { problem: 'That is not one of the choices.' };
  };
  return { label, hint, options, parse };
}

/** Its value is a model's id. */
export function modelField(models: Model[], label = 'Model'): Field<string> {
  const parse = (text: string): Parsed<string> =>
    models.some(({ id }) => id === text) ? { value: text } : { problem: 'There is no such model here.' };
  return { label, parse };
}
