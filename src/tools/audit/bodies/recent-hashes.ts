const SLOTS = 2 ** 19;

/** A number for each of the latest few hundred thousand hashes, in a fixed 4 MB. A new hash may push out an old one. */
export class RecentHashes {
  /** In each slot, the bits of the hash that did not choose the slot, and then the number plus 1. */
  readonly #slots = new Int32Array(2 * SLOTS);

  get(hash: number): number | undefined {
    const at = 2 * (hash & (SLOTS - 1));
    const held = this.#slots[at + 1] as number;
    return held !== 0 && this.#slots[at] === ((hash / SLOTS) | 0) ? held - 1 : undefined;
  }

  set(hash: number, number: number): void {
    const at = 2 * (hash & (SLOTS - 1));
    this.#slots[at] = hash / SLOTS;
    this.#slots[at + 1] = number + 1;
  }
}
