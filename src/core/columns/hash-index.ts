/** Finds places in columns by a 32-bit hash. Unlike a `Map`, it lies outside the heap, and takes about 14 bytes a key. */
export interface HashIndex {
  /** For each slot, a hash and then its place plus 1. An empty slot has 0 there. */
  slots: Int32Array;
  size: number;
}

const FULLEST = 0.75;

export const newHashIndex = (): HashIndex => ({ slots: new Int32Array(16), size: 0 });

/** The place that was added under `hash` and passes `isMatch`, which tells apart the keys that share a hash. */
export function findPlace({ slots }: HashIndex, hash: number, isMatch: (place: number) => boolean): number | undefined {
  const mask = slots.length - 1;
  for (let slot = (hash << 1) & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
    const place = (slots[slot + 1] as number) - 1;
    if (slots[slot] === hash && isMatch(place)) return place;
  }
  return undefined;
}

function fill(slots: Int32Array, hash: number, entry: number): void {
  const mask = slots.length - 1;
  let slot = (hash << 1) & mask;
  while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
  slots[slot] = hash;
  slots[slot + 1] = entry;
}

export function addPlace(index: HashIndex, hash: number, place: number): void {
  const old = index.slots;
  if (++index.size > (old.length / 2) * FULLEST) {
    index.slots = new Int32Array(old.length * 2);
    for (let slot = 0; slot < old.length; slot += 2)
      if (old[slot + 1] !== 0) fill(index.slots, old[slot] as number, old[slot + 1] as number);
  }
  fill(index.slots, hash, place + 1);
}
