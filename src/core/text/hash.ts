/** Hashes of 53 bits, which is as many as a number holds. They guard against accidents, not against attacks. */

/** The hash of a series of numbers and other hashes. */
export class Hash {
  #high = 0;
  #low = 0;

  mix(high: number, low = high): this {
    this.#high = (Math.imul(this.#high ^ (this.#high >>> 16) ^ high, 0x85ebca6b) + 1) | 0;
    this.#low = (Math.imul(this.#low ^ (this.#low >>> 13) ^ low, 0xc2b2ae35) + this.#high) | 0;
    return this;
  }

  mixHash(hash: number): this {
    return this.mix((hash / 2 ** 32) | 0, hash | 0);
  }

  get value(): number {
    return (this.#high >>> 11) * 2 ** 32 + (this.#low >>> 0);
  }
}

/** Bytes are hashed in stripes of four words, each in a lane of its own, so that a processor works on all at once. */
export const STRIPE = 16;
export type Lanes = Int32Array;

export const newLanes = (): Lanes => new Int32Array(STRIPE / 4);

function stirred(lane: number, word: number): number {
  const product = Math.imul(lane ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Adds the whole stripes between two places, and gives the place after the last of them. */
export function addStripes(lanes: Lanes, bytes: DataView, from: number, to: number): number {
  let a = lanes[0] as number;
  let b = lanes[1] as number;
  let c = lanes[2] as number;
  let d = lanes[3] as number;
  let at = from;
  for (; at + STRIPE <= to; at += STRIPE) {
    // Each lane passes its state on to the next, so that no change stays within 32 bits.
    const first = a;
    a = (stirred(b, bytes.getInt32(at, true)) + c) | 0;
    b = stirred(c, bytes.getInt32(at + 4, true));
    c = stirred(d, bytes.getInt32(at + 8, true));
    d = stirred(first, bytes.getInt32(at + 12, true));
  }
  lanes[0] = a;
  lanes[1] = b;
  lanes[2] = c;
  lanes[3] = d;
  return at;
}

function hashOfLanes(lanes: Lanes, length: number): number {
  const hash = new Hash().mixHash(length);
  for (let lane = 0; lane < lanes.length; lane++) hash.mix(lanes[lane] as number);
  return hash.mix(0).value;
}

const encoder = new TextEncoder();
const scratch = new Uint8Array(2 ** 15 + STRIPE);
const [room, view, textLanes] = [scratch.subarray(0, -STRIPE), new DataView(scratch.buffer), newLanes()];

/** Encoding a text and reading its bytes is quicker than reading its characters. */
export function hashOfText(text: string): number {
  textLanes.fill(0);
  for (let rest = text; rest !== ''; ) {
    const { read, written } = encoder.encodeInto(rest, room);
    for (let at = written; at < written + STRIPE; at += 4) view.setInt32(at, 0);
    addStripes(textLanes, view, 0, written + STRIPE - 1);
    rest = rest.slice(read);
  }
  return hashOfLanes(textLanes, text.length);
}
