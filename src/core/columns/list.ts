import { quantileOfSorted } from '../engine/collections.ts';
import { type Column, columnOf, setValue, valueIn } from './column.ts';
import { numbering } from './numbering.ts';
import { sortedPlaces } from './sort.ts';

type Test<T> = (item: T, place: number) => unknown;

/**
 * A list that holds only the numbers of its items, and makes an item each time that one is asked for. So a list of ten
 * million takes at most 40 MB, and its items must be compared by their numbers. It never changes.
 */
export class List<T> implements Iterable<T> {
  declare readonly length: number;
  /** Gives the item with a number, which need not be in this list. */
  declare readonly itemOf: (number: number) => T;
  /** Left out where the numbers simply count up from `start`. */
  declare private readonly numbers: Column | undefined;
  declare private readonly start: number;

  constructor(itemOf: (number: number) => T, length: number, numbers?: Column, start = 0) {
    this.itemOf = itemOf;
    this.length = length;
    this.numbers = numbers;
    this.start = start;
  }

  numberAt(place: number): number {
    return this.numbers === undefined ? this.start + place : valueIn(this.numbers, this.start + place);
  }

  /** `place` must be inside the list. */
  get(place: number): T {
    return this.itemOf(this.numberAt(place));
  }

  /** Undefined outside the list, as `array[place]` is. */
  at(place: number): T | undefined {
    return place >= 0 && place < this.length ? this.get(place) : undefined;
  }

  get first(): T | undefined {
    return this.at(0);
  }

  get last(): T | undefined {
    return this.at(this.length - 1);
  }

  [Symbol.iterator](): Iterator<T> {
    let place = 0;
    return {
      next: () => (place < this.length ? { done: false, value: this.get(place++) } : { done: true, value: undefined }),
    };
  }

  find(test: Test<T>): T | undefined {
    for (let place = 0; place < this.length; place++) {
      const item = this.get(place);
      if (test(item, place)) return item;
    }
    return undefined;
  }

  some(test: Test<T>): boolean {
    return this.find(test) !== undefined;
  }

  every(test: Test<T>): boolean {
    for (let place = 0; place < this.length; place++) if (!test(this.get(place), place)) return false;
    return true;
  }

  sum(amountOf: (item: T, place: number) => number): number {
    let sum = 0;
    for (let place = 0; place < this.length; place++) sum += amountOf(this.get(place), place);
    return sum;
  }

  count(test: Test<T>): number {
    let count = 0;
    for (let place = 0; place < this.length; place++) if (test(this.get(place), place)) count++;
    return count;
  }

  /** How many items come before the first that passes. Every item after that one must pass too. */
  countUntil(test: (item: T) => boolean): number {
    let low = 0;
    for (let high = this.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (test(this.get(middle))) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** How many items have each key. There must be few keys, such as sizes of prompts. */
  countBy(keyOf: (item: T) => number): Map<number, number> {
    const counts = new Map<number, number>();
    for (let place = 0; place < this.length; place++) {
      const key = keyOf(this.get(place));
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return counts;
  }

  /** 0 for an empty list. */
  mean(amountOf: (item: T) => number): number {
    return this.sum(amountOf) / (this.length || 1);
  }

  /** The greatest amount, and `least` if none is greater. */
  max(amountOf: (item: T) => number, least = 0): number {
    let most = least;
    for (let place = 0; place < this.length; place++) most = Math.max(most, amountOf(this.get(place)));
    return most;
  }

  values(amountOf: (item: T, place: number) => number): Float64Array {
    const values = new Float64Array(this.length);
    for (let place = 0; place < this.length; place++) values[place] = amountOf(this.get(place), place);
    return values;
  }

  quantile(share: number, amountOf: (item: T) => number): number {
    return quantileOfSorted(this.values(amountOf).sort(), share);
  }

  median(amountOf: (item: T) => number): number {
    return this.quantile(0.5, amountOf);
  }

  /** The same items under other numbers, which need not be in this list. */
  withNumbers(numbers: Column, length: number): List<T> {
    return new List(this.itemOf, length, numbers);
  }

  /** The items whose numbers `others` give, which need not be in this list. */
  pick<Other>(others: List<Other>, numberOf: (other: Other) => number): List<T> {
    const numbers: Column = [];
    for (let place = 0; place < others.length; place++) setValue(numbers, place, numberOf(others.get(place)));
    return this.withNumbers(numbers, others.length);
  }

  /** `change` is called each time that an item is asked for. */
  map<Other>(change: (item: T, place: number) => Other): List<Other> {
    return new List((place) => change(this.get(place), place), this.length);
  }

  slice(start: number, end = this.length): List<T> {
    return new List(this.itemOf, Math.max(0, Math.min(end, this.length) - start), this.numbers, this.start + start);
  }

  /** The lists must be parts of one list. */
  concat(...others: List<T>[]): List<T> {
    const numbers: Column = [];
    let end = 0;
    for (const list of [this, ...others])
      for (let place = 0; place < list.length; place++) setValue(numbers, end++, list.numberAt(place));
    return this.withNumbers(numbers, end);
  }

  /** `test` is called once for each item, in order. */
  filter<Kept extends T>(test: (item: T, place: number) => item is Kept): List<Kept>;
  filter(test: Test<T>): List<T>;
  filter(test: Test<T>): List<T> {
    // The kept items need no memory for as long as they are the list's first ones.
    let numbers: Column | undefined;
    let kept = 0;
    for (let place = 0; place < this.length; place++) {
      if (!test(this.get(place), place)) continue;
      if (numbers === undefined && kept < place) {
        numbers = [];
        for (let earlier = 0; earlier < kept; earlier++) setValue(numbers, earlier, this.numberAt(earlier));
      }
      if (numbers !== undefined) setValue(numbers, kept, this.numberAt(place));
      kept++;
    }
    return numbers === undefined ? this.slice(0, kept) : this.withNumbers(numbers, kept);
  }

  /** Items that `breakTie` does not part stay in their order. */
  sortedBy(keyOf: (item: T) => number, breakTie?: (a: T, b: T) => number): List<T> {
    let previous = -Infinity;
    const isSorted = this.every((item, place) => {
      const key = keyOf(item);
      const order = previous - key || (place > 0 && breakTie?.(this.get(place - 1), item)) || 0;
      previous = key;
      return order <= 0;
    });
    if (isSorted) return this;
    const keys = this.values(keyOf);
    const order = (a: number, b: number): number =>
      (keys[a] as number) - (keys[b] as number) || breakTie?.(this.get(a), this.get(b)) || 0;
    const places = sortedPlaces(this.length, order);
    for (let at = 0; at < places.length; at++) places[at] = this.numberAt(places[at] as number);
    return this.withNumbers(columnOf(places), places.length);
  }

  /**
   * Cuts the list into parts, in each of which the order stays. `partOf` is called once for each item, in order, and
   * numbers the parts from 0 as it meets them.
   */
  partedBy(partOf: (item: T, place: number) => number): List<List<T>> {
    const parts: Column = [];
    let count = 0;
    let areRuns = true;
    for (let place = 0; place < this.length; place++) {
      const part = partOf(this.get(place), place);
      setValue(parts, place, part);
      if (part < count - 1) areRuns = false;
      count = Math.max(count, part + 1);
    }
    if (count === 1) return new List(() => this, 1);

    const starts: Column = [];
    const add = (part: number, more: number): void => setValue(starts, part, valueIn(starts, part) + more);
    for (let place = 0; place < this.length; place++) add(valueIn(parts, place), 1);
    for (let part = 1; part <= count; part++) add(part, valueIn(starts, part - 1));
    // Each count is now where its part ends, and moves back to its start as the part is filled.
    const numbers: Column = [];
    for (let place = this.length - 1; place >= 0; place--) {
      const part = valueIn(parts, place);
      add(part, -1);
      if (!areRuns) setValue(numbers, valueIn(starts, part), this.numberAt(place));
    }
    const whole = areRuns ? this : this.withNumbers(numbers, this.length);
    return new List((part) => whole.slice(valueIn(starts, part), valueIn(starts, part + 1)), count);
  }

  /** For keys that are whole numbers, of which there may be millions. The groups come as their keys are first met. */
  groupsBy(keyOf: (item: T) => number): List<List<T>> {
    const placeOf = numbering();
    return this.partedBy((item) => placeOf(keyOf(item)));
  }

  /** For a few keys of any type. */
  groupBy<Key>(keyOf: (item: T) => Key): Map<Key, List<T>> {
    const places = new Map<Key, number>();
    const parts = this.partedBy((item) => {
      const key = keyOf(item);
      return places.get(key) ?? places.set(key, places.size).size - 1;
    });
    return new Map(Array.from(places, ([key, place]) => [key, parts.get(place)]));
  }
}
