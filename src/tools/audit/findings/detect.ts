/** Gives each request at most one cause. The simulator says what it could have read, and the log what it did. */
import { requestOf } from '../../../core/engine/replay.ts';
import { Simulator } from '../../../core/engine/simulator.ts';
import { outlastsEveryLifetime } from '../available-caches.ts';
import { type LinkedRequest, type Requests, responseTime, type Thread } from '../threads.ts';
import { rebilled } from './cause.ts';
import type { LinkedLog } from './rule.ts';
import { FINDING_KINDS, RULES } from './rules.ts';

/** Smaller losses are normal: agents rewrite their last message, and some caches work in blocks. */
const MISS_TOKENS = 2000;
const MISS_SHARE = 0.1;

const isMiss = (reusable: number, read: number): boolean =>
  reusable - read > reusable * MISS_SHARE && (reusable - read > MISS_TOKENS || read === 0);

/** A request that read nearly all that it and the one before had cached is no miss, whatever the simulator says. */
function upToLastSuspect({ requests }: Thread): Requests {
  let [end, before] = [0, 0];
  for (let place = 0; place < requests.length; place++) {
    const { prefix, read, cache } = requests.get(place);
    if (isMiss(Math.min(before, prefix), read)) end = place + 1;
    before = Math.max(prefix < cache.minimum ? before : 0, prefix);
  }
  return requests.slice(0, end);
}

function markMisses(thread: Thread): void {
  const requests = upToLastSuspect(thread);
  if (requests.length === 0) return;
  const everRead = thread.requests.some(({ read }) => read > 0);
  // One simulator for all of the thread's models, so that a switch shows what staying would have read.
  const simulator = new Simulator();
  let previous: LinkedRequest | undefined;

  for (const request of requests) {
    const { at, cache, prefix, prompt } = request;
    if (prefix === 0) continue;
    const call = {
      at,
      prefix,
      suffix: prompt - prefix,
      output: 0,
      startsAfter: thread.timed ? responseTime(request) : 0,
    };
    const { outcome, longest } = simulator.play(requestOf(cache, call));
    if (previous && longest && isMiss(longest.tokens, request.read)) {
      const tokens = longest.tokens - request.read;
      // The log shows that the entry was written again, which restarts a lifetime that reads do not renew.
      if (!cache.renews) simulator.play(requestOf(cache, { ...call, shared: 0 }));
      const miss = { request, previous, thread, outcome };
      const kind = FINDING_KINDS.find((each) => RULES[each].explains?.(miss));
      const pause = thread.timed ? at - previous.at : undefined;
      // A prefix used too rarely for any lifetime should not be written at all, which is a finding of its own.
      const isTooRare = kind === 'expiry' && !everRead && outlastsEveryLifetime(request, pause);
      const isLearning = outcome === 'second-miss' && thread.link === 'inferred';
      if (kind && !isTooRare && !isLearning) {
        const expired = outcome === 'expired';
        request.cause = { kind, tokens, usageIfFixed: rebilled(request.usage, tokens, 'read'), pause, expired };
      }
    }
    previous = request;
  }
}

export function markCauses(log: LinkedLog): void {
  for (const thread of log.threads) if (thread.cached) markMisses(thread);
  for (const kind of FINDING_KINDS) RULES[kind].markCauses?.(log);
}
