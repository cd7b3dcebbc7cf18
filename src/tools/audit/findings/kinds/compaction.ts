import { GUIDE } from '../../../../core/text/routes.ts';
import { alsoExpired } from '../phrases.ts';
import type { FindingRule } from '../rule.ts';

/** A conversation that falls below this share of its last size was compacted, cleared or rewound. */
const SHRUNK = 0.9;

/** It has no remedy, because compaction usually pays for itself. */
export const compaction: FindingRule = {
  title: 'Compaction',
  changesPrefix: true,
  explains({ request: { traits, details, prompt }, previous, thread }) {
    const { parts, partPlace = 0 } = details;
    if (partPlace === 0 ? traits.afterCompaction : parts?.[partPlace - 1]?.kind === 'compaction') return true;
    return thread.link === 'named' && prompt < previous.prompt * SHRUNK;
  },
  words: ({ rows, requests, tokens }) => ({
    evidence: `${requests} came after the history was compacted or cut, and paid for ${tokens} that were not in the cache.`,
    doubt: rows.every(({ traits }) => traits.afterCompaction)
      ? alsoExpired(rows)
      : 'Where the log marks no compaction, a shorter prompt may be a rewind or a cleared history.',
    fix: 'This is the price of a shorter prompt, and later requests usually earn it back. Compact rarely, remove a lot each time, and do it between tasks, not just before you stop.',
    links: [{ text: 'Rewritten or compacted history', route: GUIDE.history }],
  }),
};
