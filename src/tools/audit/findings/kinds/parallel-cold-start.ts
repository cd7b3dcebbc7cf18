import { GUIDE } from '../../../../core/text/routes.ts';
import { commonStart } from '../../openings.ts';
import { type LinkedRequest, overlaps, type Requests } from '../../threads.ts';
import { rebilled } from '../cause.ts';
import type { FindingRule } from '../rule.ts';

/** Conversations or sub-agents that start together each write the start that they share. */
function markOpenings(openings: Requests): void {
  const common = commonStart(openings);
  let writer: LinkedRequest | undefined;
  for (const request of openings) {
    if (request.read > 0 || request.written === 0) continue;
    if (!writer || !overlaps(request, writer)) {
      writer = request;
      continue;
    }
    const tokens = Math.min(common, request.prefix, writer.prefix);
    if (tokens === 0) continue;
    const usageIfFixed = rebilled(request.usage, tokens, 'read');
    request.cause = { kind: 'parallel-cold-start', tokens, usageIfFixed, pause: request.at - writer.at };
  }
}

export const parallelColdStart: FindingRule = {
  title: 'Parallel cold starts',
  explains({ request, previous, thread, outcome }) {
    // A turn that adds to a conversation has seen the reply before it, unless the log's own times say otherwise.
    const isNextTurn = thread.link === 'named' && request.prefix !== previous.prefix;
    const mayOverlap = !isNextTurn || previous.traits.hasEnd;
    return outcome === 'not-readable' && mayOverlap && !request.isSameRecordAs(previous);
  },
  markCauses({ openings }) {
    for (const ofModel of openings.values()) {
      const named = ofModel.filter(({ conversationNumber }) => conversationNumber !== 0);
      // Sub-agents have a system prompt of their own.
      named.groupBy(({ threadNumber }) => threadNumber === 0).forEach(markOpenings);
    }
  },
  words: ({ requests, tokens }) => ({
    evidence: `${requests} started before the first request had its response, and paid again for ${tokens} that it was caching.`,
    doubt: 'A log does not show when a response began, so some may have had a different prefix instead.',
    fix: 'Send one request first, and the rest once its response has begun.',
    links: [{ text: 'Requests that start in parallel', route: GUIDE.fanOut }],
  }),
  remedy: { name: 'Let one request go first' },
};
