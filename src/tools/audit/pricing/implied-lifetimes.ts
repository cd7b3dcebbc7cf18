/**
 * Some logs count cache writes and do not say which lifetime they had. A conversation that still reads its own history
 * after a long pause shows that it paid for a longer one. A hit on a shared prefix shows nothing, because other traffic
 * may have kept that prefix in the cache.
 */
import type { List } from '../../../core/columns/list.ts';
import { Lists } from '../../../core/columns/lists.ts';
import { upsert } from '../../../core/engine/collections.ts';
import type { Lifetime } from '../../../core/engine/dataset.ts';
import { durationOf, type Time } from '../../../core/engine/time.ts';
import { UNSTATED_LIFETIME } from '../../../core/engine/usage.ts';
import { type PricedRow, type Rows, threadKeyOf } from '../rows/priced-row.ts';

/** Entries outlive their lifetime a little, and a log may give a request's end for its start. */
const SAFETY_FACTOR = 2;
/** One such hit in a whole log could be an accident, such as a request that was not logged. */
const LEAST_HITS = 2;

const unstatedWrites = (row: PricedRow): number =>
  row.layout.lifetimes.includes(UNSTATED_LIFETIME) ? (row.usage.writes?.[UNSTATED_LIFETIME] ?? 0) : 0;
const inOrder = (rows: Rows): Rows =>
  rows.sortedBy(
    ({ at }) => at,
    (a, b) => a.prompt - b.prompt,
  );

function isTimedRequest({ traits, tariff }: PricedRow): boolean {
  return traits.hasTime && !traits.timeIsApproximate && !traits.isTotal && tariff.writes !== undefined;
}

/** Without ids, a request continues the one that cached exactly what it read, if no other request read that much. */
function chainedBySize(requests: Rows): List<Rows> {
  const readers = requests.countBy(({ read }) => read);
  const endingAt = new Map<number, number>();
  let chains = 0;
  return inOrder(requests.filter(({ read, written }) => written > 0 || readers.get(read) === 1)).partedBy(
    ({ read, written }) => {
      const chain = (readers.get(read) === 1 ? endingAt.get(read) : undefined) ?? chains++;
      if (written > 0) endingAt.set(read + written, chain);
      return chain;
    },
  );
}

/** The requests of one model, as lists that each grow one history, in time order. */
function* historiesOf(requests: Rows): Generator<Rows> {
  for (const group of requests.groupsBy(threadKeyOf)) {
    if (group.get(0).conversationNumber === 0) yield* chainedBySize(group);
    else yield inOrder(group);
  }
}

/** The lifetime that an entry needed to last through the pause, unless the default one explains it. */
function lifetimeBridging(pause: number, { tariff: { writes = {} } }: PricedRow): Lifetime | undefined {
  const [usual = '', ...longer] = Object.keys(writes).filter((id) => id !== UNSTATED_LIFETIME && writes[id]);
  if (!(pause > durationOf(usual) * SAFETY_FACTOR)) return undefined;
  return longer.find((lifetime) => pause < durationOf(lifetime) * SAFETY_FACTOR);
}

/** A lifetime for each late hit on what only this history wrote. Its first request may hold a shared prefix. */
function provedLifetimes(history: Rows): Lifetime[] {
  const lifetimes: Lifetime[] = [];
  let mayBeShared = 0;
  let previous: PricedRow | undefined;
  for (const request of history) {
    if (request.cached === 0) continue;
    mayBeShared ||= request.cached;
    if (previous && request.read > Math.max(mayBeShared, previous.read) && unstatedWrites(previous) > 0) {
      const pauseStart: Time = previous.endedAt ?? previous.at;
      const lifetime = lifetimeBridging(request.at - pauseStart, previous);
      if (lifetime !== undefined) lifetimes.push(lifetime);
    }
    previous = request;
  }
  return lifetimes;
}

/** Bills the unstated writes of each history at the longer lifetime, where its own hits prove that lifetime. */
export function applyImpliedLifetimes(rows: Rows): void {
  const models = new Set<string>();
  for (const row of rows) if (unstatedWrites(row) > 0) models.add(row.modelId);
  if (models.size === 0) return;

  const requests = rows.filter((row) => models.has(row.modelId) && isTimedRequest(row));
  // The histories that prove each lifetime, each with its number of such hits.
  const proofs = new Map<Lifetime, Lists<PricedRow>>();
  for (const ofModel of requests.groupBy(({ modelId }) => modelId).values()) {
    for (const history of historiesOf(ofModel)) {
      const proved = provedLifetimes(history);
      for (const lifetime of new Set(proved)) {
        const hits = proved.filter((each) => each === lifetime).length;
        upsert(proofs, lifetime, () => new Lists<PricedRow>()).add(history, hits);
      }
    }
  }
  for (const [impliedLifetime, lists] of proofs) {
    const histories = lists.toList((history, hits) => ({ history, hits }));
    if (histories.sum(({ hits }) => hits) < LEAST_HITS) continue;
    for (const { history } of histories)
      for (const request of history)
        if (unstatedWrites(request) > 0) request.pricing = { ...request.pricing, impliedLifetime };
  }
}
