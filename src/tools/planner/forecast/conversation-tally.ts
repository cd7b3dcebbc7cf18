/** One conversation's tokens, added up within each price tier. The engine says what is cached and what can be read. */
import type { Cache } from '../../../core/engine/caches.ts';
import { cacheableTokens, isStored, reusableTokens } from '../../../core/engine/mechanics.ts';
import type { Turn } from './conversation.ts';

/**
 * The `first` turn has no history to read. A later one finds its history `expired` or `warm`.
 * Pings go out `between` turns and `after` the last one.
 */
export const GROUPS = ['first', 'expired', 'warm', 'between', 'after'] as const;
export type Group = (typeof GROUPS)[number];

export interface GroupTokens {
  requests: number;
  prompt: number;
  cached: number;
  output: number;
  /** What they read if the cache holds their history, only their key's prefix, or only the shared prefix. */
  fromHistory: number;
  fromKey: number;
  fromShared: number;
}

export interface TierTally {
  /** The size of one of its prompts, to pick the tier. */
  size: number;
  groups: Record<Group, GroupTokens>;
}

export interface TallyTerms {
  /** Where the shared prefix ends, and where the longest cached prefix does. */
  sharedEnd: number;
  prefixEnd: number;
  tierStarts: number[];
  cache?: Cache;
  /** With these, each turn counts as warm and as expired by its own chance. Otherwise it counts in full as both. */
  expiries?: number[];
}

const NOTHING = { requests: 0, prompt: 0, cached: 0, output: 0, fromHistory: 0, fromKey: 0, fromShared: 0 };

const emptyTally = (size: number): TierTally => ({
  size,
  groups: Object.fromEntries(GROUPS.map((group) => [group, { ...NOTHING }])) as TierTally['groups'],
});

function add(sum: GroupTokens, tokens: GroupTokens, weight: number): void {
  sum.requests += weight;
  sum.prompt += tokens.prompt * weight;
  sum.cached += tokens.cached * weight;
  sum.output += tokens.output * weight;
  sum.fromHistory += tokens.fromHistory * weight;
  sum.fromKey += tokens.fromKey * weight;
  sum.fromShared += tokens.fromShared * weight;
}

function tokensOf(turn: Turn, lastPrompt: number, { sharedEnd, prefixEnd, cache }: TallyTerms): GroupTokens {
  const { prompt, output, previous, compacted } = turn;
  if (!cache) return { requests: 0, prompt, cached: 0, output, fromHistory: 0, fromKey: 0, fromShared: 0 };
  const takesHistory = !isStored(cache);
  // Another conversation leaves a prefix warm, so its last turn is the prompt to compare with.
  const fromKey = reusableTokens(cache, prefixEnd, prompt, lastPrompt);
  return {
    requests: 1,
    prompt,
    cached: cacheableTokens(cache, takesHistory ? prompt : prefixEnd),
    output,
    fromHistory: takesHistory && !compacted ? reusableTokens(cache, previous, prompt, previous) : fromKey,
    fromKey,
    fromShared: reusableTokens(cache, sharedEnd, prompt, lastPrompt),
  };
}

export function tallyTurns(turns: Turn[], terms: TallyTerms): TierTally[] {
  const tiers: TierTally[] = [];
  const lastPrompt = turns.at(-1)?.prompt ?? 0;
  turns.forEach((turn, index) => {
    let tier = 0;
    while (turn.prompt >= (terms.tierStarts[tier] ?? Infinity)) tier++;
    tiers[tier] ??= emptyTally(turn.prompt);
    const { groups } = tiers[tier] as TierTally;

    const tokens = tokensOf(turn, lastPrompt, terms);
    const expired = terms.expiries?.[index];
    if (index === 0) add(groups.first, tokens, 1);
    else {
      add(groups.expired, tokens, turn.share * (expired ?? 1));
      add(groups.warm, tokens, turn.share * (1 - (expired ?? 0)));
    }
    // A ping has no reply, and reads all that the turn cached. A copy for each turn would double this loop's time.
    const ping = tokens;
    ping.output = 0;
    ping.fromHistory = ping.cached;
    const goOn = turns[index + 1]?.share ?? 0;
    add(groups.between, ping, goOn);
    add(groups.after, ping, turn.share - goOn);
  });
  return tiers.filter(Boolean);
}
