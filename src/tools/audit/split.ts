/** Cuts an examined log into parts. Causes stay as the whole log showed them, because parts may share a cache. */
import { batchesOf, timelineOf } from './batches.ts';
import type { Examination } from './examine.ts';
import type { PricedRow } from './rows/priced-row.ts';
import { Threads } from './threads.ts';

/** A part for each of `keys`, in that order. Rows with any other key are left out. */
export function splitBy<Key>(whole: Examination, keyOf: (row: PricedRow) => Key, keys: Key[]): Examination[] {
  const threads = new Map(keys.map((key) => [key, new Threads()]));
  const wantedKeyOf = (row: PricedRow): Key | undefined => {
    const key = keyOf(row);
    return threads.has(key) ? key : undefined;
  };
  for (const thread of whole.threads) {
    for (const [key, requests] of thread.requests.groupBy(wantedKeyOf))
      if (key !== undefined) threads.get(key)?.add({ ...thread, requests });
  }
  const requests = whole.requests.groupBy(wantedKeyOf);
  const rowsByKey = whole.rows.groupBy(wantedKeyOf);
  const bodies = whole.bodies.groupBy(({ row }) => wantedKeyOf(row));
  return Array.from(threads, ([key, ofKey]) => {
    const rows = rowsByKey.get(key) ?? whole.rows.slice(0, 0);
    const timeline = timelineOf(rows);
    const linked = { threads: ofKey.toList(), requests: requests.get(key) ?? whole.requests.slice(0, 0) };
    return {
      ...whole,
      rows,
      timeline,
      batches: batchesOf(rows, timeline),
      ...linked,
      bodies: bodies.get(key) ?? whole.bodies.slice(0, 0),
    };
  });
}
