/** A number for each of the latest hashes, in a fixed 8 bytes each. A new hash may push out an old one. */
export class RecentHashes {
  readonly #count: number;
  /** In each slot, 32 bits of the hash that did not choose the slot, and then the number plus 1. */
  readonly #slots: Int32Array;

  /** `count` is a power of 2. */
  constructor(count: number) {
    this.#count = count;
    this.#slots = new Int32Array(2 * count);
  }

  get(hash: number): number | undefined {
    const at = 2 * (hash & (this.#count - 1));
    const held = this.#slots[at + 1] as number;
    return held !== 0 && this.#slots[at] === ((hash / 2 ** 21) | 0) ? held - 1 : undefined;
  }

  set(hash: number, number: number): void {
    const at = 2 * (hash & (this.#count - 1));
    this.#slots[at] = hash / 2 ** 21;
    this.#slots[at + 1] = number + 1;
  }
}
