/** The members that are wanted from one kind of object, looked up by the bytes of their keys. */
import type { Fields } from '../untrusted-values.ts';
import { Excerpt } from './excerpt.ts';
import { RecentValues } from './recent-values.ts';
import { kindsIn, type Wanted } from './wanted.ts';

export interface Member {
  /** With its quotes and colon. */
  key: Excerpt;
  isTime: boolean;
  inner: Members | undefined;
  recent: RecentValues;
  /** In the order of the layout. */
  place: number;
  /** Another member whose key has the same hash. */
  rival: Member | undefined;
}

/** Of a key's first four bytes, which can be had without looking for its end. From 0 to 255. */
const hashAt = (words: DataView, start: number): number => Math.imul(words.getInt32(start, true), 0x9e3779b1) >>> 24;

/** Gives a layout its values in order. One function serves every object, so that the compiler can inline it. */
const take = (): unknown => taking[taken++];
let taking: unknown[] = [];
let taken = 0;

export class Members {
  readonly isWhole: boolean;
  readonly #layout: Wanted['layout'];
  readonly #byHash = new Array<Member | undefined>(256).fill(undefined);
  #count = 0;

  constructor(wanted: Wanted) {
    this.isWhole = wanted.isWhole;
    this.#layout = wanted.layout;
    for (const [name, kind] of kindsIn(wanted)) {
      const words = new DataView(new TextEncoder().encode(`"${name}":`).buffer);
      const hash = hashAt(words, 0);
      const member: Member = {
        key: new Excerpt(words.byteLength),
        isTime: kind === 'time',
        inner: typeof kind === 'object' ? new Members(kind) : undefined,
        recent: new RecentValues(),
        place: this.#count++,
        rival: this.#byHash[hash],
      };
      member.key.copy(words, 0, words.byteLength);
      this.#byHash[hash] = member;
    }
  }

  /** The member whose key and colon stand here. */
  at(words: DataView, start: number, limit: number): Member | undefined {
    let member = this.#byHash[hashAt(words, start)];
    while (member !== undefined && !member.key.isAt(words, start, limit)) member = member.rival;
    return member;
  }

  /** For the value of each member, at its `place`. */
  newValues(): unknown[] {
    return new Array(this.#count);
  }

  objectOf(values: unknown[]): Fields {
    taking = values;
    taken = 0;
    return this.#layout(take);
  }
}
