/** For requests that never touched the cache: what caching them would have saved, if they share a prefix. */
import type { List } from '../../../core/columns/list.ts';
import { requestOf } from '../../../core/engine/replay.ts';
import { Simulator } from '../../../core/engine/simulator.ts';
import { withChargesOf } from '../other-charges.ts';
import { byModel, type LinkedRequest, type Requests, type Thread } from '../threads.ts';
import { costOfCauses } from './cause.ts';
import type { FindingKind } from './rules.ts';

/** Unlinked requests are taken to share as much as a short one among them holds. */
const SHORT_PROMPT = 0.1;

export const isUnderMinimum = ({ prompt, cache }: LinkedRequest): boolean => prompt < cache.minimum;

/** With `grows`, each prompt repeats all of the one before, as in a conversation. */
function markIfRepeated(requests: Requests, kind: FindingKind, grows: boolean): void {
  const cache = requests.first?.cache;
  if (!cache || requests.length < 2) return;
  const shared = grows ? undefined : requests.quantile(SHORT_PROMPT, ({ prompt }) => prompt);
  const sharing = requests.filter(({ prompt }) => prompt >= (shared ?? 0));
  const simulator = new Simulator();
  for (const request of sharing) {
    const { at, prompt, output } = request;
    const tokens = shared ?? prompt;
    // A short prefix is padded up to the minimum.
    const call = { at, prefix: Math.max(tokens, cache.minimum), suffix: prompt - tokens, output };
    const { usage, outcome } = simulator.play(requestOf(cache, call));
    request.cause = { kind, tokens, usageIfFixed: withChargesOf(request.usage, usage), expired: outcome === 'expired' };
  }
  if (costOfCauses(sharing) > 0n) return;
  // Where caching would not pay, the finding stays, at no cost, because it explains a cached count of zero.
  for (const request of sharing) if (request.cause) request.cause = { ...request.cause, usageIfFixed: request.usage };
}

export function markUncached(
  threads: List<Thread>,
  kind: FindingKind,
  fits: (request: LinkedRequest) => boolean,
): void {
  for (const { cached, requests, link } of threads) {
    if (cached) continue;
    for (const ofModel of byModel(requests)) {
      const fitting = ofModel.filter(fits);
      markIfRepeated(fitting, kind, link === 'named' && !fitting.some(isUnderMinimum));
    }
  }
}
