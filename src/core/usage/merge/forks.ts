/** Codex copies a parent's requests into the log of each fork. */
import type { RecordTable } from '../table/record-table.ts';
import { mayHave, recordsIn, type StoredRecord } from '../table/stored-record.ts';

/** The id of a request that has none of its own: who logged it, and the running counters that it left. */
export const counterId = (owner: string | undefined, counters: string | undefined): string => `${owner}#${counters}`;

/** A fork's log opens with its parent's requests. They count only when the parent's own log is absent. */
export function forkedCopiesIn(tables: RecordTable[]): ((record: StoredRecord) => boolean) | undefined {
  if (!tables.some((table) => mayHave(table, ({ forkOf }) => forkOf !== undefined))) return undefined;
  const logs = new Set<string | undefined>();
  const originals = new Set<string | undefined>();
  for (const table of tables) {
    for (const { traits, thread, conversation, details } of recordsIn(table).filter(({ traits }) => traits.agent)) {
      const log = thread ?? conversation;
      logs.add(log);
      if (details.counters !== undefined && !traits.timeIsApproximate)
        originals.add(details.counters).add(counterId(log, details.counters));
    }
  }
  return ({ traits: { forkOf, timeIsApproximate }, details: { counters } }) =>
    forkOf !== undefined &&
    (timeIsApproximate ? logs.has(forkOf) || originals.has(counters) : originals.has(counterId(forkOf, counters)));
}
