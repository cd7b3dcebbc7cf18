/** Cuts an examined log into parts. Causes stay as the whole log showed them, because parts may share a cache. */
import { groupBy, upsert } from '../../core/engine/collections.ts';
import { batchesOf, timelineOf } from './batches.ts';
import type { Examination } from './examine.ts';
import type { PricedRow } from './price.ts';
import type { Thread } from './threads.ts';

export function splitBy<Key>(whole: Examination, keyOf: (row: PricedRow) => Key): Map<Key, Examination> {
  const threads = new Map<Key, Thread[]>();
  for (const thread of whole.threads) {
    for (const [key, requests] of groupBy(thread.requests, keyOf)) {
      upsert(threads, key, () => []).push({ ...thread, requests });
    }
  }
  const requests = groupBy(whole.requests, keyOf);
  const rowsByKey = groupBy(whole.rows, keyOf);
  const bodies = whole.bodies.groupBy(({ row }) => keyOf(row));
  return new Map(
    Array.from(new Set([...rowsByKey.keys(), ...bodies.keys()]), (key) => {
      const rows = rowsByKey.get(key) ?? [];
      const timeline = timelineOf(rows);
      const batches = batchesOf(rows, timeline);
      const linked = { threads: threads.get(key) ?? [], requests: requests.get(key) ?? [] };
      return [
        key,
        { ...whole, rows, timeline, batches, ...linked, bodies: bodies.get(key) ?? whole.bodies.slice(0, 0) },
      ];
    }),
  );
}
