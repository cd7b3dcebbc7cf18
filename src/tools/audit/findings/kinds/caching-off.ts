import { formatCount, formatDuration } from '../../../../core/text/format.ts';
import { GUIDE, setUpRoute } from '../../../../core/text/routes.ts';
import { modelsOf, mostly, valuesOf } from '../../wording/rows.ts';
import { CHECK_LINK, untimedDoubt } from '../phrases.ts';
import type { FindingRule } from '../rule.ts';
import { isUnderMinimum, markUncached } from '../uncached.ts';

export const cachingOff: FindingRule = {
  title: 'Caching never used',
  estimate: true,
  markCauses: ({ threads }) => markUncached(threads, 'caching-off', (request) => !isUnderMinimum(request)),
  words({ rows, requests }) {
    if (mostly(rows, ({ cause }) => cause?.expired)) {
      const lifetimes = valuesOf(rows, ({ cache }) => cache?.duration ?? 0, formatDuration);
      return {
        evidence: `${requests} to ${modelsOf(rows)} neither read nor wrote the cache. Most came after a pause longer than its lifetime (TTL) of ${lifetimes}, so they would have missed in any case.`,
        fix: 'Send requests that share a prefix closer together, or use a longer lifetime if the model offers one.',
        links: [{ text: 'Choosing a lifetime', route: GUIDE.lifetimes }],
      };
    }

    const shared = formatCount(rows.median(({ cause }) => cause?.tokens ?? 0));
    return {
      evidence: `${requests} to ${modelsOf(rows)} neither read nor wrote the cache, though their prompts were long enough.`,
      doubt: `Token counts do not show how much text the prompts share. The figure assumes ${shared} tokens of a typical prompt, but the shared part may be under the minimum.${untimedDoubt(rows)}`,
      fix: mostly(rows, ({ cache }) => cache?.mode.onByDefault)
        ? 'Caching is automatic here, so put what never changes first, and send a cache key if the provider takes one.'
        : 'Switch caching on, with a breakpoint after the part that the requests share.',
      links: [{ text: 'Set up caching', route: setUpRoute(rows.first?.model?.provider.id ?? '') }, CHECK_LINK],
    };
  },
  remedy: { name: 'Cache the shared prefix' },
};
