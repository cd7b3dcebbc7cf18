/** When each version of a prompt's tools and system prompt was in use. */
import { type Column, setValue, valueIn } from '../../../core/columns/column.ts';
import { numbering } from '../../../core/columns/numbering.ts';
import type { TracedRequest } from './traced-request.ts';

export interface PrefixUse {
  /** The numbers of the first and the last request with this prefix. */
  first: number;
  last: number;
  /** How many of its requests are not the next turn of a conversation. */
  openers: number;
}

/** The id of the prefix that every request has. */
export const EMPTY_PREFIX = 0;

export class PrefixUses {
  readonly #placeOf = numbering();
  /** The number plus 1, so that 0 is a prefix that no two requests share. */
  readonly #first: Column = [];
  readonly #last: Column = [];
  readonly #openers: Column = [];

  /** Takes requests in time order, each with the ids of the prefixes that it shares with any other. */
  add({ number, hasGrown }: TracedRequest, ids: number[]): void {
    for (const id of [EMPTY_PREFIX, ...ids]) {
      const place = this.#placeOf(id);
      if (valueIn(this.#first, place) === 0) setValue(this.#first, place, number + 1);
      setValue(this.#last, place, number);
      if (!hasGrown) setValue(this.#openers, place, valueIn(this.#openers, place) + 1);
    }
  }

  /** The use so far of one of the request's prefixes. */
  of({ number, hasGrown }: TracedRequest, id: number): PrefixUse {
    const place = this.#placeOf(id);
    const first = valueIn(this.#first, place) - 1;
    if (first === -1) return { first: number, last: number, openers: Number(!hasGrown) };
    return { first, last: valueIn(this.#last, place), openers: valueIn(this.#openers, place) };
  }
}
