/** Builds an object from the wanted members of a row. The others, which hold the prompts, are never decoded. */
import type { Fields } from '../untrusted-values.ts';
import { type Member, Members } from './members.ts';
import { parsed } from './parse.ts';
import { TIME_BYTES, timeAt } from './plain-time.ts';
import type { Scanner } from './scan.ts';
import { CLOSE_LIST, CLOSE_OBJECT, COLON, COMMA, OPEN_LIST, OPEN_OBJECT, QUOTE, SPACE, ZERO } from './signs.ts';
import type { Wanted } from './wanted.ts';

const LONGEST_COUNT = 9;

const pastSpace = (bytes: Uint8Array, at: number): number => at + (bytes[at] === SPACE ? 1 : 0);

/**
 * A fast path for rows on one line. It gives up on anything else, which is then parsed whole.
 * Each method gives the value that starts at `start`, or undefined where it gives up.
 */
export class Picker {
  /** Just after the latest value, or `UNFINISHED` where the bytes ran out inside it. */
  end = 0;
  readonly #members: Members;

  constructor(wanted: Wanted) {
    this.#members = new Members(wanted);
  }

  pick(scanner: Scanner, start: number): Fields | undefined {
    this.end = start;
    const row = this.#object(scanner, start, this.#members);
    return scanner.newlines === 0 ? row : undefined;
  }

  #object(scanner: Scanner, start: number, members: Members): Fields | undefined {
    const { bytes, words, length } = scanner;
    const values = members.newValues();
    let at = start;
    if (bytes[at + 1] === CLOSE_OBJECT) at++;
    else {
      do {
        const key = pastSpace(bytes, at + 1);
        if (key >= length || bytes[key] !== QUOTE) return undefined;
        const member = members.at(words, key, length);
        if (member !== undefined) {
          const value = this.#value(scanner, pastSpace(bytes, key + member.key.length), member);
          if (value === undefined) return undefined;
          values[member.place] = value;
        } else {
          const colon = scanner.stringEnd(key);
          if (members.isWhole || colon >= length || bytes[colon] !== COLON) return undefined;
          this.end = scanner.valueEnd(pastSpace(bytes, colon + 1));
        }
        at = this.end;
      } while (at > 0 && bytes[at] === COMMA);
    }
    return at > 0 && bytes[at] === CLOSE_OBJECT ? this.#ending(at + 1, members.objectOf(values)) : undefined;
  }

  #list(scanner: Scanner, start: number, members: Members): Fields[] | undefined {
    const { bytes, length } = scanner;
    const items: Fields[] = [];
    let at = start;
    if (bytes[at + 1] === CLOSE_LIST) at++;
    else {
      do {
        at = pastSpace(bytes, at + 1);
        const item = at < length && bytes[at] === OPEN_OBJECT ? this.#object(scanner, at, members) : undefined;
        if (item === undefined) return undefined;
        items.push(item);
        at = this.end;
      } while (bytes[at] === COMMA);
    }
    return bytes[at] === CLOSE_LIST ? this.#ending(at + 1, items) : undefined;
  }

  #value(scanner: Scanner, start: number, { inner, isTime, recent }: Member): unknown {
    const { bytes, length } = scanner;
    if (start >= length) return undefined;
    if (inner !== undefined && !inner.isWhole) return this.#nested(scanner, start, inner);
    if (isTime) {
      const time = timeAt(scanner, start);
      if (!Number.isNaN(time)) return this.#ending(start + TIME_BYTES, time);
    }
    const count = this.#count(bytes, start);
    if (count !== undefined) return count;
    const known = recent.find(scanner, start);
    if (known !== undefined) return this.#ending(start + known.excerpt.length - 1, known.value);
    let value: unknown = inner && this.#nested(scanner, start, inner);
    if (!value) {
      this.end = scanner.valueEnd(start);
      if (this.end < 0) return undefined;
      value = parsed(bytes.subarray(start, this.end));
    }
    recent.add(scanner, start, this.end, value);
    return value;
  }

  #nested(scanner: Scanner, start: number, members: Members): Fields | Fields[] | null | undefined {
    const first = scanner.bytes[start];
    if (first === OPEN_OBJECT) return this.#object(scanner, start, members);
    if (first === OPEN_LIST) return this.#list(scanner, start, members);
    // Text where members were expected is a prompt.
    return this.#ending(scanner.valueEnd(start), null);
  }

  /** A plain whole number. */
  #count(bytes: Uint8Array, start: number): number | undefined {
    let count = 0;
    let at = start;
    for (; at - start < LONGEST_COUNT; at++) {
      const digit = (bytes[at] as number) - ZERO;
      if (digit < 0 || digit > 9) break;
      count = count * 10 + digit;
    }
    if (at === start || (bytes[start] === ZERO && at - start > 1)) return undefined;
    return bytes[at] === COMMA || bytes[at] === CLOSE_OBJECT ? this.#ending(at, count) : undefined;
  }

  #ending<T>(end: number, value: T): T {
    this.end = end;
    return value;
  }
}
