import { hitsArePromised } from '../../../../core/engine/hit-rates.ts';
import { formatCount } from '../../../../core/text/format.ts';
import { GUIDE } from '../../../../core/text/routes.ts';
import type { Rows } from '../../rows/priced-row.ts';
import { fromAgent, fromClaudeCode, mostly } from '../../wording/rows.ts';
import { CHECK_LINK } from '../phrases.ts';
import type { FindingRule } from '../rule.ts';

function fixFor(rows: Rows, bestEffort: boolean): string {
  if (fromClaudeCode(rows)) {
    // https://code.claude.com/docs/en/prompt-caching#actions-that-invalidate-the-cache
    return 'Choose the effort level, fast mode, MCP servers and plugins before a conversation starts. Changing one later can rewrite the cache, and so can an upgrade of Claude Code.';
  }
  if (fromAgent(rows)) return 'Choose the tools, MCP servers and reasoning effort before a conversation starts.';
  const fix =
    'Keep everything before the breakpoint the same, byte for byte: move times, names and ids after it, and keep tools in one order.';
  return bestEffort ? `${fix} Send a cache key if the provider takes one.` : fix;
}

/** Any miss that no other rule explains. */
export const prefixChanged: FindingRule = {
  title: 'Prefix changed inside the lifetime',
  changesPrefix: true,
  explains: () => true,
  words({ rows, requests, tokens }) {
    const afterHuman = rows.count(({ traits }) => traits.afterHuman);
    const when = afterHuman > 0 ? ` ${formatCount(afterHuman)} followed a message from a person.` : '';
    const evidence = `${requests} missed before the lifetime had run out, and paid for ${tokens} again.${when}`;
    const guide = { text: 'Why caches miss', route: GUIDE.changingPrefix };
    if (mostly(rows, ({ cause }) => cause?.inBreak)) {
      return {
        evidence,
        fix: 'The request bodies show what changed. This report lists each cause with its fix.',
        links: [guide],
      };
    }

    const bestEffort = mostly(rows, ({ cache }) => cache && !hitsArePromised(cache));
    const linkedBySize = mostly(rows, ({ conversationNumber }) => conversationNumber === 0);
    const doubt = bestEffort
      ? 'Hits are not guaranteed here, and token counts cannot tell a changed prefix from a request that reached another server.'
      : 'Token counts cannot tell a changed prefix from a cache entry that the provider dropped early.';
    return {
      evidence,
      doubt: linkedBySize
        ? `${doubt} These requests are linked only by size, so they may hold different prefixes or cache keys.`
        : doubt,
      fix: fixFor(rows, bestEffort),
      // The check needs request bodies, which the user of a coding agent does not have.
      links: fromAgent(rows) ? [guide] : [guide, CHECK_LINK],
    };
  },
  remedy: { name: 'Keep the prefix unchanged' },
};
