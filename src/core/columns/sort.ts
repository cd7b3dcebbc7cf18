/**
 * The places from 0 to `length`, in the given order, with ties left as they are. A typed array's own `sort` would copy
 * it to the heap twice. This merge sort does not, and is quick on a log, which is nearly in order already.
 */
export function sortedPlaces(length: number, compare: (a: number, b: number) => number): Int32Array {
  const places = new Int32Array(length);
  for (let place = 0; place < length; place++) places[place] = place;
  const spare = new Int32Array(length);
  const isAfter = (a: number | undefined, b: number | undefined): boolean => compare(a as number, b as number) > 0;

  function merge(start: number, middle: number, end: number): void {
    // Only the end of the first half can stand after any of the second.
    let to = middle;
    while (to > start && isAfter(places[to - 1], places[middle])) to--;
    const moved = middle - to;
    for (let at = 0; at < moved; at++) spare[at] = places[to + at] as number;
    for (let left = 0, right = middle; left < moved; to++)
      places[to] = (right < end && isAfter(spare[left], places[right]) ? places[right++] : spare[left++]) as number;
  }

  for (let width = 1; width < length; width *= 2)
    for (let start = 0; start + width < length; start += 2 * width)
      merge(start, start + width, Math.min(length, start + 2 * width));
  return places;
}
