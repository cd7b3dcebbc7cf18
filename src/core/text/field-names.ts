/** Refusing the fields that an object should not have. A misspelt one would be ignored, and give a wrong price. */
import { listOf } from './format.ts';

/** A value that a caller gave and that cannot be used. `problem` is a whole sentence. */
export class FieldError extends RangeError {
  readonly field: string;
  readonly problem: string;

  constructor(field: string, problem: string) {
    super(`${field}: ${problem}`);
    this.field = field;
    this.problem = problem;
  }
}

interface Wording {
  /** Named when the value is not an object. */
  required?: string[];
  /** Stands before a stray field's name, as in `extras.`. */
  path?: string;
  /** One more sentence, after the list of fields. */
  advice?: string;
}

export function onlyFields(what: string, object: unknown, allowed: string[], wording?: Wording): void {
  if (typeof object !== 'object' || object === null || Array.isArray(object)) {
    throw new FieldError(
      what,
      `Give an object${wording?.required?.length ? ` with ${listOf(wording.required)}` : ''}.`,
    );
  }
  for (const name in object) {
    if (allowed.includes(name)) continue;
    const { path = '', advice = '' } = wording ?? {};
    throw new FieldError(path + name, `The ${what} can have ${listOf(allowed, 'or')}. ${advice}`.trim());
  }
}
