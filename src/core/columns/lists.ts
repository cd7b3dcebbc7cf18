import { type Column, setValue, valueIn } from './column.ts';
import { List } from './list.ts';

/** Gathers millions of short lists, each with a number that says what kind of list it is. All are parts of one list. */
export class Lists<T> {
  #source: List<T> | undefined;
  readonly #numbers: Column = [];
  readonly #ends: Column = [];
  readonly #kinds: Column = [];
  #length = 0;

  add(list: List<T>, kind = 0): void {
    this.#source ??= list;
    const start = valueIn(this.#ends, this.#length);
    for (let place = 0; place < list.length; place++) setValue(this.#numbers, start + place, list.numberAt(place));
    setValue(this.#kinds, this.#length, kind);
    setValue(this.#ends, ++this.#length, start + list.length);
  }

  /** The lists so far, in order, each as `make` presents it. */
  toList<Made>(make: (list: List<T>, kind: number) => Made): List<Made> {
    const [ends, kinds] = [this.#ends, this.#kinds];
    const all = this.#source?.withNumbers(this.#numbers, valueIn(ends, this.#length)) as List<T>;
    return new List(
      (place) => make(all.slice(valueIn(ends, place), valueIn(ends, place + 1)), valueIn(kinds, place)),
      this.#length,
    );
  }
}
