/** Prices every record and works out what each request lost. Everything the audit shows is read from this. */

import type { List } from '../../core/columns/list.ts';
import type { Dataset } from '../../core/engine/dataset.ts';
import type { Time } from '../../core/engine/time.ts';
import { newTable, type RecordTable } from '../../core/usage/table/record-table.ts';
import { type Batch, batchesOf, type Timeline, timelineOf } from './batches.ts';
import { markBreaks } from './bodies/breaks.ts';
import type { KeptBodies } from './bodies/store/kept.ts';
import { LoggedBodies } from './bodies/store/logged-bodies.ts';
import { traceBodies } from './bodies/trace.ts';
import type { TracedRequest } from './bodies/traced-request.ts';
import { markCauses } from './findings/detect.ts';
import { type Openings, openingsOf } from './openings.ts';
import { rowsOf } from './price.ts';
import { pricedRowsAreBiased } from './pricing/unpriced.ts';
import type { Rows } from './rows/priced-row.ts';
import { type Requests, type Thread, threadsOf } from './threads.ts';

export interface AuditOptions {
  /** The moment that "today's prices" means. */
  now: Time;
  /** Prices the records that have no time of their own. It is `now` by default. */
  date?: Time;
  /** Part of the input is missing, so the rest is priced and nothing more. */
  mayBeBiased?: boolean;
  /** Requests that were logged with a body and no usage. They add nothing to the bill. */
  withoutUsage?: RecordTable;
  /** What the readers kept of the records' request bodies. */
  keptBodies?: KeptBodies[];
}

export interface Examination {
  now: Time;
  date: Time;
  mayBeBiased: boolean;
  /** In the order of the records. */
  rows: Rows;
  batches: Batch[];
  timeline: Timeline | undefined;
  threads: List<Thread>;
  /** The requests that can be replayed, in the same order. */
  requests: Requests;
  openings: Openings;
  /** The requests whose bodies were logged, in time order. */
  bodies: List<TracedRequest>;
  loggedBodies: LoggedBodies;
}

export function examine(dataset: Dataset, records: RecordTable, options: AuditOptions): Examination {
  const { now, date = now, withoutUsage = newTable(), keptBodies = [] } = options;
  const loggedBodies = new LoggedBodies(keptBodies);
  const rows = rowsOf(dataset, records, date, loggedBodies);
  const mayBeBiased = options.mayBeBiased || pricedRowsAreBiased(rows);
  const { threads, requests } = threadsOf(mayBeBiased ? rows.slice(0, 0) : rows);
  const timeline = timelineOf(rows);
  const batches = batchesOf(rows, timeline);
  const openings = openingsOf(threads, requests);
  if (!mayBeBiased) markCauses({ rows, threads, requests, openings });
  // Rows with no usage make a bill incomplete, but their bodies are all there.
  const playable = mayBeBiased && withoutUsage.length === 0 ? rows.slice(0, 0) : rows;
  const bodies = traceBodies(dataset, loggedBodies, playable, rowsOf(dataset, withoutUsage, date));
  markBreaks(bodies);
  return { now, date, mayBeBiased, rows, batches, timeline, threads, requests, openings, bodies, loggedBodies };
}
