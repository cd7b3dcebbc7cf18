import { type Column, setValue, valueIn } from './column.ts';
import { scrambled } from './digest.ts';
import { addPlace, findPlace, newHashIndex } from './hash-index.ts';

/** Gives whole numbers of any size the places 0, 1, 2 and so on, as they are first met. There may be millions. */
export function numbering(): (key: number) => number {
  const keys: Column = [];
  const index = newHashIndex();
  let latest = Number.NaN;
  let place = 0;
  const isLatest = (other: number): boolean => valueIn(keys, other) === latest;
  return (key) => {
    // Neighbours in a log mostly share a key.
    if (key === latest) return place;
    latest = key;
    const hash = scrambled(key ^ scrambled(key / 2 ** 32));
    place = findPlace(index, hash, isLatest) ?? index.size;
    if (place < index.size) return place;
    setValue(keys, place, key);
    addPlace(index, hash, place);
    return place;
  };
}
