/** Gives each request at most one cause. The simulator says what it could have read, and the log what it did. */
import { requestOf } from '../../../core/engine/replay.ts';
import { Simulator, type Step } from '../../../core/engine/simulator.ts';
import { outlastsEveryLifetime } from '../available-caches.ts';
import { type LinkedRequest, responseTime, type Thread } from '../threads.ts';
import { rebilled } from './cause.ts';
import type { LinkedLog } from './rule.ts';
import { FINDING_KINDS, RULES } from './rules.ts';

/** Smaller losses are normal: agents rewrite their last message, and some caches work in blocks. */
const MISS_TOKENS = 2000;
const MISS_SHARE = 0.1;

/** The tokens that the request could have read and did not, or 0 when that is too few to call a miss. */
function lostTokens({ read }: LinkedRequest, { longest }: Step): number {
  const reusable = longest?.tokens ?? 0;
  const lost = reusable - read;
  return lost > reusable * MISS_SHARE && (lost > MISS_TOKENS || read === 0) ? lost : 0;
}

function markMisses(thread: Thread): void {
  const everRead = thread.requests.some(({ read }) => read > 0);
  // One simulator for all of the thread's models, so that a switch shows what staying would have read.
  const simulator = new Simulator();
  let previous: LinkedRequest | undefined;

  for (const request of thread.requests) {
    const { at, cache, prefix, prompt } = request;
    if (prefix === 0) continue;
    const call = {
      at,
      prefix,
      suffix: prompt - prefix,
      output: 0,
      startsAfter: thread.timed ? responseTime(request) : 0,
    };
    const step = simulator.play(requestOf(cache, call));
    const { outcome } = step;
    const tokens = lostTokens(request, step);
    if (previous && tokens > 0) {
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
  for (const thread of log.threads) if (thread.cached && thread.requests.length > 1) markMisses(thread);
  for (const kind of FINDING_KINDS) RULES[kind].markCauses?.(log);
}
