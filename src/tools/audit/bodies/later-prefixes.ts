import { scrambled } from '../../../core/columns/digest.ts';

const WORDS = 2 ** 20;

/**
 * Tells how much of each request is ever sent again, so that nothing else has to be remembered while the log is
 * played. It is a Bloom filter: it may take a prefix for a later one when it is not, which only costs memory.
 */
export class LaterPrefixes {
  readonly #words = new Int32Array(WORDS);

  /** Takes requests from the last to the first. Gives how many of the first ids a later request has too. */
  add(ids: number[]): number {
    let recurring = 0;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index] as number;
      const mixed = scrambled(id ^ (id / 2 ** 32));
      const [at, bits] = [mixed & (WORDS - 1), (1 << (mixed >>> 20)) | (1 << (mixed >>> 25))];
      const word = this.#words[at] as number;
      if (recurring === index && (word & bits) === bits) recurring++;
      this.#words[at] = word | bits;
    }
    return recurring;
  }
}
