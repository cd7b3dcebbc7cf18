import { countOf, formatDuration, formatMoney } from '../../../../core/text/format.ts';
import { GUIDE } from '../../../../core/text/routes.ts';
import { outlastsEveryLifetime } from '../../available-caches.ts';
import { mostly, valuesOf } from '../../wording/rows.ts';
import { formatPause } from '../../wording/times.ts';
import { costOfCauses } from '../cause.ts';
import type { FindingRule } from '../rule.ts';

const START_AFRESH =
  'Once the cache has expired, you pay for the whole history again. Compact before a long break, or start a new conversation after it.';

export const expiry: FindingRule = {
  title: 'Expiry after a pause',
  explains: ({ outcome }) => outcome === 'expired',
  words({ rows, requests, tokens }) {
    const lifetimes = valuesOf(rows, ({ cache }) => cache?.duration ?? 0, formatDuration);
    const pause = formatPause(rows.median(({ cause }) => cause?.pause ?? 0));
    const beyond = rows.filter((row) => outlastsEveryLifetime(row));
    const fixes = [
      beyond.length < rows.length &&
        'A longer lifetime (TTL) or keep-alive pings keep the cache through shorter pauses, but they cost more. The what-ifs show whether they save money here.',
      beyond.length > 0 &&
        `No lifetime on offer is long enough for ${countOf(beyond.length, 'longer pause')}, which cost ${formatMoney(costOfCauses(beyond))}.`,
      beyond.length > 0 && mostly(beyond, ({ conversationNumber }) => conversationNumber) && START_AFRESH,
    ];
    return {
      evidence: `${requests} came after the lifetime of ${lifetimes} had run out, and paid for ${tokens} again. The median pause was ${pause}.`,
      doubt: mostly(rows, ({ cache }) => cache?.assumed.includes('duration'))
        ? 'The provider publishes no lifetime, so that one is assumed. The prefix may have changed instead.'
        : 'The prefix may also have changed during a pause. Token counts cannot show that.',
      fix: fixes.filter(Boolean).join(' '),
      links: [{ text: 'Choosing a lifetime', route: GUIDE.lifetimes }],
    };
  },
  // Shorter pauses are left to the what-ifs, which count what a longer lifetime costs.
  remedy: {
    name: 'Start afresh after a long break',
    helps: (row) => row.conversationNumber !== 0 && outlastsEveryLifetime(row),
    howTo: START_AFRESH,
  },
};
