import { Excerpt } from './excerpt.ts';
import type { Scanner } from './scan.ts';

const KEPT = 6;
const SHORTEST = 3;
const LONGEST = 1024;

interface Recent {
  /** The value and the byte after it, so that 1.5 is not found in 1.55. */
  excerpt: Excerpt;
  value: unknown;
}

/** The last few values of one member. Rows repeat most of them, and comparing bytes is quicker than parsing. */
export class RecentValues {
  /** The latest is last. */
  readonly #kept: Recent[] = [];

  find({ words, length }: Scanner, start: number): Recent | undefined {
    const kept = this.#kept;
    for (let slot = kept.length - 1; slot >= 0; slot--) {
      const recent = kept[slot] as Recent;
      if (recent.excerpt.isAt(words, start, length)) return recent;
    }
    return undefined;
  }

  add({ words, newlines }: Scanner, start: number, end: number, value: unknown): void {
    // A value that is found again is not scanned, so its line breaks would go uncounted.
    if (end - start < SHORTEST || end - start >= LONGEST || newlines > 0) return;
    const recent = (this.#kept.length === KEPT && this.#kept.shift()) || { excerpt: new Excerpt(LONGEST), value };
    recent.excerpt.copy(words, start, end + 1);
    recent.value = value;
    this.#kept.push(recent);
  }
}
