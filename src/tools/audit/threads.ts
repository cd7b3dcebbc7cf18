/** Sorts requests into threads: runs of requests that could each reuse the one before. */

import { type Column, setValue, valueIn } from '../../core/columns/column.ts';
import type { List } from '../../core/columns/list.ts';
import { Lists } from '../../core/columns/lists.ts';
import type { Cache } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import { chargesForWrites } from '../../core/engine/mechanics.ts';
import { SECOND } from '../../core/engine/time.ts';
import { promptTokens } from '../../core/engine/usage.ts';
import { cachesFor, cacheWrittenBy, defaultCache } from './available-caches.ts';
import { promptIsPricedAsText } from './other-charges.ts';
import { type PricedRow, type Rows, threadKeyOf } from './rows/priced-row.ts';

/** A single request whose model and cache are known. */
export type LinkedRequest = PricedRow & { model: Model; cache: Cache };
export type Requests = List<LinkedRequest>;

export interface Thread {
  /** In time order, and never empty. */
  requests: Requests;
  /** `named`: the log says that they are one conversation. `inferred`: they cached the same number of tokens. */
  link: 'named' | 'inferred';
  /** False when the log has no times, and the order is the file's. */
  timed: boolean;
  /** False when none of them read or wrote anything. */
  cached: boolean;
}

const [NAMED, TIMED, CACHED] = [1, 2, 4];

/** Gathers threads, of which there may be millions. */
export class Threads {
  readonly #lists = new Lists<LinkedRequest>();

  add({ requests, link, timed, cached }: Thread): void {
    this.#lists.add(requests, (link === 'named' ? NAMED : 0) | (timed ? TIMED : 0) | (cached ? CACHED : 0));
  }

  toList(): List<Thread> {
    return this.#lists.toList((requests, kind) => ({
      requests,
      link: kind & NAMED ? 'named' : 'inferred',
      timed: (kind & TIMED) !== 0,
      cached: (kind & CACHED) !== 0,
    }));
  }
}

/** A size that nobody reads must be this common before equal sizes are taken for one prefix, not for chance. */
const COMMON_SIZE_SHARE = 0.02;

/** How long a response is taken to need, where the log has no end time. */
const ASSUMED_RESPONSE_TIME = 5 * SECOND;

export const responseTime = ({ at, endedAt }: LinkedRequest): number =>
  endedAt === undefined ? ASSUMED_RESPONSE_TIME : endedAt - at;

/** Whether `request` started before the response to `earlier` was over. */
export const overlaps = (request: LinkedRequest, earlier: LinkedRequest): boolean =>
  !request.isSameRecordAs(earlier) && request.at < earlier.at + responseTime(earlier);

/** Where it does, reads and writes add up to the prefix. Elsewhere a miss looks just like fresh input. */
const showsWrites = ({ written, cache, traits }: LinkedRequest): boolean =>
  written > 0 || (chargesForWrites(cache) && !traits.writesHidden);

/** Nearly every thread stays on one model, and is then not copied. */
export function byModel(requests: Requests): Requests[] {
  const model = requests.first?.model;
  if (requests.every((request) => request.model === model)) return [requests];
  return [...requests.groupBy((request) => request.model).values()];
}

function isRequest(row: PricedRow): row is LinkedRequest {
  const { traits, part, tariff, layout } = row;
  if (traits.isTotal || traits.timeIsApproximate || (part && part.kind !== 'message')) return false;
  if (!tariff.input || !tariff.read || !tariff.output || (layout.extras && !promptIsPricedAsText(row.usage, tariff)))
    return false;
  for (const lifetime of layout.lifetimes) if (tariff.writes && !tariff.writes[lifetime]) return false;
  const cache = defaultCache(row);
  row.cache = cache;
  return cache !== undefined;
}

/** A request that only reads has the lifetime of the write before it, or else of the first one after. */
function settleCaches(requests: Requests): void {
  const firstWriter = requests.find((request) => request.written > 0);
  if (!firstWriter) return;
  let id = cacheWrittenBy(firstWriter)?.id;
  const isCurrent = (cache: Cache): boolean => cache.id === id;
  for (const request of requests) {
    id = cacheWrittenBy(request)?.id ?? id;
    if (request.cache.id !== id) request.cache = cachesFor(request).find(isCurrent) ?? request.cache;
  }
}

/** Undefined when the prompt keeps shrinking, as it does when a "conversation" is just a label. */
function conversationOf(requests: Requests, timed: boolean): Thread | undefined {
  if (requests.length < 2) return undefined;
  settleCaches(requests);
  const cached = requests.some((request) => request.cached > 0);
  let shrinks = 0;
  let last = 0;
  for (const request of requests) {
    const size = cached && showsWrites(request) ? request.cached : request.prompt;
    request.prefix = cached ? size : 0;
    if (size > 0 && size < last && !request.traits.afterCompaction) shrinks++;
    last = size || last;
  }
  return shrinks > Math.max(2, requests.length / 4) ? undefined : { requests, link: 'named', timed, cached };
}

/** Where writes are logged: a request follows the one that cached just what it read, or just as much as it did. */
function linkByWrites(requests: Requests): List<Requests> {
  const readSizes = requests.countBy(({ read }) => read);
  const counts = requests.countBy(({ cached }) => cached);
  const isPrefix = (size: number): boolean =>
    readSizes.has(size) || (counts.get(size) ?? 0) >= requests.length * COMMON_SIZE_SHARE;

  let runs = 0;
  const runEndingAt = new Map<number, number>();
  const linked = requests.partedBy((request) => {
    const { cached: size, read } = request;
    const from = runEndingAt.has(read) ? read : size;
    const run = (from !== size || isPrefix(size) ? runEndingAt.get(from) : undefined) ?? runs++;
    if (from !== size) runEndingAt.delete(from);
    runEndingAt.set(size, run);
    request.prefix = size;
    return run;
  });
  for (const run of linked) settleCaches(run);
  return linked;
}

/** Where they are not: if most hits read the same amount, that is the prefix, and like-sized prompts missed it. */
function linkByReads(requests: Requests): List<Requests> {
  const hits = requests.filter(({ read }) => read > 0);
  const usual = [...hits.countBy(({ read }) => read)].find(([, count]) => count * 2 >= hits.length)?.[0] ?? Infinity;
  const longest = hits.max(({ read, prompt }) => (read === usual ? prompt : 0));

  let runs = 0;
  let sharing: number | undefined;
  return requests.partedBy((request) => {
    const { read, prompt } = request;
    const shares = read === usual || (read === 0 && prompt >= usual && prompt <= longest * 1.1);
    request.prefix = shares ? usual : read;
    if (shares) sharing ??= runs++;
    return shares && sharing !== undefined ? sharing : runs++;
  });
}

function inferThreads(requests: Requests, timed: boolean, threads: Threads): void {
  const add = (run: Requests, cached: boolean): void => threads.add({ requests: run, link: 'inferred', timed, cached });
  for (const request of requests) request.prefix = 0;
  const bare = requests.filter(({ cached }) => cached === 0);
  if (bare.length < requests.length && !requests.some(showsWrites)) {
    for (const run of linkByReads(requests)) add(run, true);
    return;
  }
  for (const run of linkByWrites(requests.filter(({ cached }) => cached > 0))) add(run, true);
  if (bare.length > 0) add(bare, false);
}

/** A conversation grows, and a shared prefix is written before it is read. */
function placeInCache(request: LinkedRequest): [number, number, number] {
  const whole = request.details.parts?.[0]?.usage;
  const { input, read } = whole ?? request;
  const prompt = whole ? promptTokens(whole) : request.prompt;
  return [request.conversationNumber === 0 ? prompt - input : prompt, read, input];
}

/** Requests with one time are sorted by what they hold, so the order of a file's rows changes nothing. */
function inCacheOrder(a: LinkedRequest, b: LinkedRequest): number {
  const [one, other] = [placeInCache(a), placeInCache(b)];
  return one[0] - other[0] || one[1] - other[1] || one[2] - other[2];
}

function addThreads(requests: Requests, timed: boolean, threads: Threads): void {
  const inOrder = (some: Requests): Requests => (timed ? some.sortedBy(({ at }) => at, inCacheOrder) : some);
  const isLinked: Column = [];
  let linked = 0;
  for (const group of requests.groupsBy(threadKeyOf)) {
    const thread = group.get(0).conversationNumber === 0 ? undefined : conversationOf(inOrder(group), timed);
    if (!thread) continue;
    threads.add(thread);
    linked += group.length;
    for (let place = 0; place < group.length; place++) setValue(isLinked, group.numberAt(place), 1);
  }
  if (linked === requests.length) return;
  const loose = requests.filter(({ number }) => valueIn(isLinked, number) === 0);
  for (const group of byModel(loose)) inferThreads(inOrder(group), timed, threads);
}

/** `requests` are the timed ones of all threads. */
export function threadsOf(rows: Rows): { threads: List<Thread>; requests: Requests } {
  let untimed = 0;
  const timed = rows.filter((row): row is LinkedRequest => {
    if (!row.traits.hasTime) untimed++;
    return row.traits.hasTime && isRequest(row);
  });
  const threads = new Threads();
  addThreads(timed, true, threads);
  if (untimed > 0) addThreads(rows.filter(({ traits }) => !traits.hasTime).filter(isRequest), false, threads);
  return { threads: threads.toList(), requests: timed };
}
