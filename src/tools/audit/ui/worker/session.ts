/** Holds the reader's files and what was read from them, so that adding one source does not read the others again. */

import { type ProxyMarked, proxy } from 'comlink';
import { sumOf, upsert } from '../../../../core/engine/collections.ts';
import type { Dataset } from '../../../../core/engine/dataset.ts';
import type { Time } from '../../../../core/engine/time.ts';
import { mergeReadings } from '../../../../core/usage/merge.ts';
import { mayHoldUsage } from '../../../../core/usage/read.ts';
import type { MergedReading, Reading, ReadOptions } from '../../../../core/usage/record.ts';
import { newTable, tableOf } from '../../../../core/usage/table/record-table.ts';
import { recordsIn } from '../../../../core/usage/table/stored-record.ts';
import { withHostPrices } from '../../../../site/kit/host-prices.ts';
import { auditRecords } from '../../audit.ts';
import type { KeptBodies } from '../../bodies/store/kept.ts';
import { inputOf } from '../../completeness.ts';
import { needHostPrices } from '../../price.ts';
import { sampleRecords } from '../../sample.ts';
import { readOptionsOf } from '../../settings.ts';
import { withPlan } from '../../with-plan.ts';
import { whyTooLarge } from '../../wording/too-large.ts';
import { type OpenReport, openReport } from './open-report.ts';
import type { Job, NamedFile, Progress, Source } from './protocol.ts';
import { readFiles, sizeOfFiles } from './read-files.ts';

interface HeldSource {
  files: NamedFile[];
  /** Files in folders whose names show that they hold no usage. */
  skipped: string[];
  readings: Reading[];
  keptBodies: KeptBodies[];
  /** How many requests it counts as, against the limit. */
  weight: number;
  /** The options that `readings` were made with, as JSON. */
  readWith?: string;
}

type ShowProgress = (progress: Progress) => void;

const PROGRESS_EVERY_MS = 100;
/** A browser does not tell a worker how much memory it has, and closes a tab that takes too much. */
const MOST_REQUESTS = 6_000_000;

const isInFolder = (name: string): boolean => name.includes('/');

function sampleReading(dataset: Dataset, now: Time): MergedReading {
  return {
    records: tableOf(sampleRecords(dataset, now)),
    withoutUsage: newTable(),
    problems: [],
    problemCount: 0,
    files: 0,
    duplicates: 0,
  };
}

async function readAll(
  sources: HeldSource[],
  options: ReadOptions,
  show: ShowProgress,
  running: AbortController,
  mostRequests: number,
): Promise<void> {
  const readWith = JSON.stringify(options);
  const stale = sources.filter((source) => source.readWith !== readWith);
  const totalBytes = sizeOfFiles(stale.flatMap(({ files }) => files));
  let [bytes, shownAt] = [0, 0];
  let requests = sumOf(sources, (source) => (stale.includes(source) ? 0 : source.weight));
  const onRead = (moreBytes: number, moreRequests: number): void => {
    bytes += moreBytes;
    requests += moreRequests;
    if (requests > mostRequests) running.abort(new Error(whyTooLarge('in a browser', mostRequests)));
    if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = performance.now();
    show({ stage: 'reading', bytes, totalBytes });
  };
  for (const source of stale) {
    const before = requests;
    const read = await readFiles(source.files, options, onRead, running.signal);
    Object.assign(source, read, { readWith, weight: requests - before });
  }
  show({ stage: 'pricing', bytes, totalBytes });
}

export class Session {
  readonly #sources = new Map<number, HeldSource>();
  readonly #mostRequests: number;
  #running = new AbortController();

  constructor(mostRequests = MOST_REQUESTS) {
    this.#mostRequests = mostRequests;
  }

  #held(id: number): HeldSource {
    return upsert(this.#sources, id, () => ({ files: [], skipped: [], readings: [], keptBodies: [], weight: 0 }));
  }

  /** A large folder comes in several calls. */
  add(sourceId: number, files: NamedFile[]): void {
    const source = this.#held(sourceId);
    for (const file of files) {
      if (isInFolder(file.name) && !mayHoldUsage(file.name)) source.skipped.push(file.name);
      else source.files.push(file);
    }
  }

  /** Frees every other source. */
  keepOnly(sources: Source[]): void {
    for (const id of this.#sources.keys()) if (!sources.some((source) => source.id === id)) this.#sources.delete(id);
  }

  cancel(): void {
    this.#running.abort();
  }

  /** Cancels the audit before it, if that is still running. */
  async audit({ prices, now, sources, settings }: Job, show: ShowProgress): Promise<OpenReport & ProxyMarked> {
    this.cancel();
    this.#running = new AbortController();
    const held = sources.map(({ id }) => this.#held(id));
    const makers: Dataset = JSON.parse(prices);
    await readAll(held, readOptionsOf(settings, makers), show, this.#running, this.#mostRequests);

    const isSample = sources.some(({ kind }) => kind === 'sample');
    const reading = isSample ? sampleReading(makers, now) : mergeReadings(held.flatMap(({ readings }) => readings));
    const { records, withoutUsage } = reading;
    // If they cannot be fetched, the audit names the requests that needed them.
    const dataset = [records, withoutUsage].some((table) => needHostPrices(makers, table, settings.date ?? now))
      ? await withHostPrices(makers).catch(() => makers)
      : makers;

    const inFolders = held.flatMap(({ files }) => files.map(({ name }) => name)).filter(isInFolder);
    const input = inputOf(
      reading,
      held.flatMap(({ skipped }) => skipped),
      new Set(inFolders),
    );
    const keptBodies = held.flatMap((source) => source.keptBodies);
    const request = { ...settings, now, input, withoutUsage, keptBodies };
    const { value: audited, problem } = auditRecords(dataset, records, request);
    const hasUsage = ({ id }: Source): boolean =>
      isSample || this.#held(id).readings.some((one) => one.records.length > 0 || one.withoutUsage?.length);
    const outcome = {
      audit: audited && withPlan(dataset, audited),
      problem,
      input,
      withUsage: sources.filter(hasUsage).map(({ id }) => id),
      lacksDate: recordsIn(records).some(({ traits }) => !traits.hasTime),
    };
    return proxy(openReport(outcome, dataset, audited));
  }
}
