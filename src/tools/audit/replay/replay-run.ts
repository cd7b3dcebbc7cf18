/**
 * Replays one run, as logged and under other policies. A request that closely follows another fares the same under
 * every renewing cache, so it is replayed once. Only the requests around pauses are replayed for each policy.
 */

import { type Column, setValue, valueIn } from '../../../core/columns/column.ts';
import type { Cache } from '../../../core/engine/caches.ts';
import { pingInterval, pingsAfter } from '../../../core/engine/keep-alive.ts';
import { type Call, requestOf } from '../../../core/engine/replay.ts';
import { Simulator } from '../../../core/engine/simulator.ts';
import { type Tariff, tariffFor } from '../../../core/engine/tariff.ts';
import type { Time } from '../../../core/engine/time.ts';
import { type Usage, writtenTokens } from '../../../core/engine/usage.ts';
import { cachesFor } from '../available-caches.ts';
import { Ledger } from '../ledger.ts';
import { withChargesOf } from '../other-charges.ts';
import { termsOf } from '../price.ts';
import type { LinkedRequest } from '../threads.ts';
import { callOf, type LoggedCall, type Run } from './runs.ts';

export interface Replayed {
  run: Run;
  /** For each call, 1 if it follows the one before too closely for any policy to matter. */
  isSteady: Column;
  /** The steady calls, all of them, and what they were really billed. */
  steady: Ledger;
  all: Ledger;
  actual: Ledger;
}

/** Every possible hit happens, because the log says which ones did not. */
const AS_LOGGED = { hitRate: 1 };

export function replayAsLogged(run: Run): Replayed {
  const { cache, first, requests } = run;
  const quiet = cache.renews ? Math.min(...cachesFor(first).map(pingInterval)) : 0;
  const least = Math.max(1, cache.minimum);
  const follows = ({ at, prefix }: LoggedCall, previous: LoggedCall): boolean =>
    !previous.startsAfter && at - previous.at < quiet && prefix >= least && previous.prefix >= least;

  const replayed: Replayed = { run, isSteady: [], steady: new Ledger(), all: new Ledger(), actual: new Ledger() };
  const simulator = new Simulator(AS_LOGGED);
  let previous: LoggedCall | undefined;
  for (let index = 0; index < requests.length; index++) {
    const call = callOf(run, cache, index);
    const { tariff, usage: logged } = call.request;
    const { usage } = simulator.play(requestOf(cache, call));
    const isSteady = previous !== undefined && follows(call, previous);
    if (isSteady) setValue(replayed.isSteady, index, 1);
    (isSteady ? replayed.steady : replayed.all).add(tariff, withChargesOf(logged, usage));
    replayed.actual.add(tariff, logged);
    previous = call;
  }
  replayed.all.addLedger(replayed.steady);
  return replayed;
}

/** When the run next caches anything. */
const pauseEndAfter = ({ requests }: Run, index: number): Time =>
  requests.slice(index + 1).find(({ prefix }) => prefix > 0)?.at ?? Infinity;

/** Once a ping has written nothing, the rest of the pause's have its usage. Nearly always they have one tariff too. */
function addPings({ model, traits }: LinkedRequest, pings: Call[], play: (ping: Call) => Usage, ledger: Ledger): void {
  const tariffOf = ({ prefix, at }: Call): Tariff => tariffFor(model, prefix, termsOf(traits, at));
  const [first, last] = [tariffOf(pings[0] as Call), tariffOf(pings.at(-1) as Call)];
  let usage: Usage | undefined;
  for (const ping of pings) {
    if (!usage || writtenTokens(usage) > 0) usage = play(ping);
    ledger.add(first === last ? first : tariffOf(ping), usage);
  }
}

/** Adds to `ledger` the run under `cache`, with up to `pings` pings a pause. */
export function replayUnder({ run, steady, isSteady }: Replayed, cache: Cache, pings: number, ledger: Ledger): void {
  const skipsSteady = cache.renews && cache.mode === run.cache.mode;
  if (skipsSteady) ledger.addLedger(steady, cache.lifetime);

  const simulator = new Simulator(AS_LOGGED);
  const play = (call: Call): Usage => simulator.play(requestOf(cache, call)).usage;
  let key = 0;
  for (let index = 0; index < run.requests.length; index++) {
    const counted = skipsSteady && valueIn(isSteady, index) === 1;
    if (counted && valueIn(isSteady, index + 1) === 1) continue;
    // The last steady call before a pause is played only to leave its entry, under a key that starts afresh.
    if (counted) key++;
    const call = callOf(run, cache, index, key);
    const { request } = call;
    const usage = play(call);
    if (!counted) ledger.add(request.tariff, withChargesOf(request.usage, usage));
    if (pings === 0 || call.prefix === 0) continue;
    const sent = pingsAfter(cache, call, pings, pauseEndAfter(run, index));
    if (sent.length === 0) continue;
    addPings(request, sent, play, ledger);
    // The pings leave the entry as the call itself would at the time of the last one, and readable at once.
    call.at = (sent.at(-1) as Call).at;
    call.startsAfter = 0;
    call.key = ++key;
    play(call);
  }
}
