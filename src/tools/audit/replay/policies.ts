/** What another set-up would have cost. A replayed change is set against the replayed log, never the actual one. */
import { amountOfKind, type Bill } from '../../../core/engine/bill.ts';
import type { Cache } from '../../../core/engine/caches.ts';
import { upsert } from '../../../core/engine/collections.ts';
import type { Lifetime } from '../../../core/engine/dataset.ts';
import { canKeepAlive, LONG_PAUSE_PINGS, pingInterval, SHORT_PAUSE_PINGS } from '../../../core/engine/keep-alive.ts';
import { chargesForWrites } from '../../../core/engine/mechanics.ts';
import { compareMoney, type Money, shareOf } from '../../../core/engine/money.ts';
import { durationOf } from '../../../core/engine/time.ts';
import { cachesFor } from '../available-caches.ts';
import { Ledger } from '../ledger.ts';
import { replayAsLogged, replayUnder } from './replay-run.ts';
import type { Run } from './runs.ts';

export interface Policy {
  lifetime: Lifetime;
  /** The most pings in one pause. */
  pings: number;
  /** Milliseconds between them. */
  interval: number;
  /** Agents set the lifetime of sub-agents apart, and they seldom pause. */
  subAgents: boolean;
}

export interface ReplayedPolicy extends Policy {
  /** The requests that the policy would change. */
  requests: number;
  /** Their replay as logged, and under the policy. */
  before: Bill;
  after: Bill;
  saving: Money;
}

/** How closely the replay of the logged set-up comes to the bill, on input, which is all that caching changes. */
export interface Fit {
  requests: number;
  actual: Money;
  replayed: Money;
  /** -0.02 is 2% under the bill. */
  error: number;
}

export const inputCost = (bill: Bill): Money => bill.total - amountOfKind(bill, 'output') - amountOfKind(bill, 'tool');

/** Each lifetime that the run did not use, and pings on the shortest that they can renew. */
function alternativesFor({ thread, first, cache: logged }: Run): { cache: Cache; pings: number }[] {
  if (!thread.cached || !chargesForWrites(logged) || first.traits.writesHidden) return [];
  const paid = cachesFor(first).filter((cache) => chargesForWrites(cache) && cache.lifetime !== undefined);
  const alternatives = paid.filter(({ id }) => id !== logged.id).map((cache) => ({ cache, pings: 0 }));
  const cache = paid.find(canKeepAlive);
  // Nobody would ping for a sub-agent that has finished, or for a prompt that is sent once.
  if (!cache || first.threadNumber !== 0 || thread.requests.length < 2) return alternatives;
  return [...alternatives, ...[SHORT_PAUSE_PINGS, LONG_PAUSE_PINGS].map((pings) => ({ cache, pings }))];
}

/** Of two that save the same, the simpler comes first. */
const bestFirst = (a: ReplayedPolicy, b: ReplayedPolicy): number =>
  compareMoney(b.saving, a.saving) ||
  a.pings - b.pings ||
  durationOf(a.lifetime) - durationOf(b.lifetime) ||
  Number(a.subAgents) - Number(b.subAgents);

/** The policies come with the greatest saving first. */
export function replayPolicies(runs: Iterable<Run>): { fit: Fit; policies: ReplayedPolicy[] } {
  const tried = new Map<string, Policy & { requests: number; before: Ledger; after: Ledger }>();
  const [actual, replayed] = [new Ledger(), new Ledger()];
  let requests = 0;

  for (const run of runs) {
    const asLogged = replayAsLogged(run);
    replayed.addLedger(asLogged.all);
    actual.addLedger(asLogged.actual);
    requests += run.requests.length;
    const subAgents = run.first.threadNumber !== 0;
    for (const { cache, pings } of alternativesFor(run)) {
      const { lifetime = '' } = cache;
      const policy = upsert(tried, `${lifetime} ${pings} ${subAgents}`, () => ({
        lifetime,
        pings,
        interval: pingInterval(cache),
        subAgents,
        requests: 0,
        before: new Ledger(),
        after: new Ledger(),
      }));
      policy.requests += run.requests.length;
      policy.before.addLedger(asLogged.all);
      replayUnder(asLogged, cache, pings, policy.after);
    }
  }

  const policies = Array.from(tried.values(), (policy) => {
    const [before, after] = [policy.before.bill(), policy.after.bill()];
    return { ...policy, before, after, saving: before.total - after.total };
  });
  const fit = { requests, actual: inputCost(actual.bill()), replayed: inputCost(replayed.bill()) };
  return {
    fit: { ...fit, error: shareOf(fit.replayed - fit.actual, fit.actual) },
    policies: policies.filter(({ after }) => after.complete).sort(bestFirst),
  };
}
