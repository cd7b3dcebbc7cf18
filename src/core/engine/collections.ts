interface Store<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The value at `key`, made on first use. A `WeakMap` keeps it for as long as the key lives. */
export function upsert<K, V>(map: Store<K, V>, key: K, create: (key: K) => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create(key);
    map.set(key, value);
  }
  return value;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<K, V>(items: V[], keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  let lastKey: K | undefined;
  let group: V[] | undefined;
  for (const item of items) {
    const key = keyOf(item);
    // Neighbours in a log mostly share a key.
    if (key !== lastKey || !group) group = groups.get(key);
    lastKey = key;
    if (group) group.push(item);
    else {
      group = [item];
      groups.set(key, group);
    }
  }
  return groups;
}

export function sumOf<T>(items: T[], amountOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

/** The nearest-rank quantile, and 0 when there are no values. */
export const quantileOfSorted = (sorted: Float64Array, share: number): number =>
  sorted[Math.max(0, Math.ceil(sorted.length * share) - 1)] ?? 0;

export const quantile = (values: ArrayLike<number>, share: number): number =>
  quantileOfSorted(Float64Array.from(values).sort(), share);

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

/** How many of the times, which are in order, come before `at`. */
export function countBefore(times: Float64Array, at: number): number {
  let low = 0;
  for (let high = times.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((times[middle] as number) < at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The `count` largest items, without sorting them all. */
export function largest<T>(items: Iterable<T>, count: number, sizeOf: (item: T) => number): T[] {
  const kept: { item: T; size: number }[] = [];
  for (const item of items) {
    const size = sizeOf(item);
    if (size <= (kept[count - 1]?.size ?? -Infinity)) continue;
    kept.push({ item, size });
    kept.sort((a, b) => b.size - a.size).splice(count);
  }
  return kept.map(({ item }) => item);
}
