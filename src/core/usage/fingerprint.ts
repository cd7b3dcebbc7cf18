import { addStripes, newLanes, STRIPE } from '../text/hash.ts';

/** Tells whether two files have the same bytes. 128 bits and the length make a chance match negligible. */
export class Fingerprint {
  readonly #lanes = newLanes();
  /** The bytes after the last whole stripe, so that it does not matter where chunks end. */
  readonly #rest = new Uint8Array(STRIPE);
  #length = 0;

  add(chunk: Uint8Array): void {
    const held = this.#length % STRIPE;
    const taken = Math.min(chunk.length, STRIPE - held);
    this.#length += chunk.length;
    this.#rest.set(chunk.subarray(0, taken), held);
    if (held + taken < STRIPE) return;
    addStripes(this.#lanes, new DataView(this.#rest.buffer), 0, STRIPE);
    const end = addStripes(this.#lanes, new DataView(chunk.buffer, chunk.byteOffset), taken, chunk.length);
    this.#rest.set(chunk.subarray(end));
  }

  toString(): string {
    return `${this.#length} ${this.#lanes} ${this.#rest.subarray(0, this.#length % STRIPE)}`;
  }
}
