/** Finds the kinds of traffic in a log, each of which the planner can describe as one workload. */
import type { Cache } from '../../../core/engine/caches.ts';
import { cachesFor, cacheWrittenBy, defaultCache } from '../available-caches.ts';
import { type Chain, type Chains, firstsOf, type TimedRow, type TimedRows } from './chain.ts';

/** A start that fewer requests than this share read is not a feature of its own. */
const COMMON = 0.02;

/** The cache that the requests wrote most to. */
function mostWritten(requests: TimedRows): Cache | undefined {
  const totals: { cache: Cache; tokens: number }[] = [];
  for (const request of requests) {
    const cache = cacheWrittenBy(request);
    const total = cache && totals.find((each) => each.cache.id === cache.id);
    if (total) total.tokens += request.written;
    else if (cache) totals.push({ cache, tokens: request.written });
  }
  return totals.sort((a, b) => b.tokens - a.tokens)[0]?.cache;
}

/** The logged set-up. */
export interface SetUp {
  /** Undefined where nothing was cached. */
  cache?: Cache;
  /** A longer lifetime that the same requests gave to the start of their prompts. */
  longer?: Cache;
  /** The model's other lifetimes. */
  others: Cache[];
}

export function setUpOf(requests: TimedRows): SetUp {
  const last = requests.last;
  if (!last || requests.every(({ cached }) => cached === 0)) return { others: [] };
  const usual = mostWritten(requests) ?? defaultCache(last);
  const lifetimes = cachesFor(last).filter(({ mode }) => mode.id === usual?.mode.id);
  const isWritten = (request: TimedRow, { lifetime = '' }: Cache): boolean =>
    request.written > 0 && (request.usage.writes?.[lifetime] ?? 0) > 0;
  const [short, long] = lifetimes.toSorted((a, b) => a.duration - b.duration);
  const longWrites = requests.filter((request) => long && isWritten(request, long));
  const isMixed = short && longWrites.count((request) => isWritten(request, short)) * 2 > longWrites.length;
  const cache = isMixed ? short : usual;
  return { cache, longer: isMixed ? long : undefined, others: lifetimes.filter(({ id }) => id !== cache?.id) };
}

const tierOf = ({ tariff: { tier } }: TimedRow): number | undefined => tier?.above ?? tier?.atLeast;

/** What the requests that wrote each size show about it: the shared start that they read, and their lifetime. */
function familiesOf(requests: TimedRows): Map<number, string> {
  const writers = requests.filter(({ written }) => written > 0);
  const byStart = writers.countBy(({ read }) => read);
  const families = new Map<number, string>();
  for (const group of writers.groupsBy(({ cached }) => cached)) {
    const start = group.find(({ read }) => read > 0 && (byStart.get(read) ?? 0) >= writers.length * COMMON);
    families.set(group.get(0).cached, `${start?.read} ${mostWritten(group)?.id}`);
  }
  return families;
}

/**
 * A rare key that was only written while the shared start had expired never read that start, so it seems to have none.
 * Such keys belong to a cluster if nearly all the requests that read nothing came after a pause in the two together.
 */
function missedSharedStart(strays: Chains, cluster: Chains): boolean {
  if (tierOf(strays.get(0).first) !== tierOf(cluster.get(0).first)) return false;
  if (strays.some(({ first }) => first.read > 0 && first.written > 0)) return false;
  const hasManyKeys = [...strays.countBy(({ first }) => first.cached).values()].every(
    (count) => count * 2 <= strays.length,
  );
  if (!hasManyKeys || !cluster.some(({ first }) => first.read > 0 && first.written > 0)) return false;
  const [own, others] = [firstsOf(strays), firstsOf(cluster)];
  const cache = mostWritten(own);
  if (!cache || cache.id !== mostWritten(others)?.id) return false;
  const both = own.concat(others).sortedBy(({ at }) => at);
  const unexplained = both.count(
    ({ at, read }, place) => read === 0 && at - (both.at(place - 1)?.at ?? -Infinity) < cache.duration,
  );
  return unexplained <= both.length * COMMON;
}

/** Conversations part by lifetime. Other requests also part by their shared start and by their price tier. */
export function clustersOf(chains: Chains): Chains[] {
  const singles = chains.filter(({ isConversation }) => !isConversation).map(({ first }) => first);
  const families = familiesOf(singles);
  function keyOf({ requests, first, isConversation }: Chain): string {
    const kind = isConversation
      ? `conversation ${mostWritten(requests)?.id}`
      : `${families.get(first.cached)} ${tierOf(first)}`;
    return `${first.threadNumber === 0} ${kind}`;
  }
  const clusters = [...chains.groupBy(keyOf).values()].sort((a, b) => b.length - a.length);

  // A few strays, such as keys that were never seen to miss, belong with the largest cluster of their kind.
  const kept: Chains[] = [];
  for (const cluster of clusters) {
    const isStray = cluster.length < singles.length * COMMON;
    const home = kept.findIndex(
      (larger) =>
        !cluster.get(0).isConversation &&
        !larger.get(0).isConversation &&
        (isStray || missedSharedStart(cluster, larger) || missedSharedStart(larger, cluster)),
    );
    if (home < 0) kept.push(cluster);
    else kept[home] = (kept[home] as Chains).concat(cluster);
  }
  return kept;
}
