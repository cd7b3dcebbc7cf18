/** The requests of one conversation, and the pauses between them. */
import { sumOf } from '../../../core/engine/collections.ts';
import { MINUTE } from '../../../core/engine/time.ts';
import { memoised } from '../memoised.ts';
import { type FullConversation, type FullWorkload, firstPrompt } from '../workload.ts';

export interface Turn {
  prompt: number;
  output: number;
  /** The prompt before this one, or 0 on the first turn. */
  previous: number;
  /** The share of conversations that get this far. */
  share: number;
  /** Whether the history was replaced just before it, so that only the prefix can be read. */
  compacted?: boolean;
}

/**
 * The share of conversations that reach each turn. It falls along a curve, from all at the first turn to none
 * after the longest, that bends until the mean length is right.
 */
export function sharesReaching(turns: number, maxTurns: number): number[] {
  const sharesAt = (share: (turn: number) => number): number[] =>
    Array.from({ length: maxTurns }, (_, turn) => share(turn));
  if (maxTurns <= Math.ceil(turns) || turns === 1)
    return sharesAt((turn) => Math.min(1, turns - turn)).filter((share) => share > 0);
  const logs = sharesAt((turn) => Math.log1p(-turn / maxTurns));
  let [low, high] = [1e-6, 1e6];
  while (high / low > 1 + 1e-9) {
    const bend = Math.sqrt(low * high);
    if (sumOf(logs, (log) => Math.exp(bend * log)) > turns) low = bend;
    else high = bend;
  }
  return logs.map((log) => Math.exp(low * log));
}

const recentShares = memoised(([turns, maxTurns]: [number, number]) => sharesReaching(turns, maxTurns), {
  keyOf: String,
  keep: 8,
});

/** Each compaction is a request of its own, which writes the summary. The first message is kept. */
export function turnsOf(workload: FullWorkload, conversation: FullConversation): Turn[] {
  const { growth, compactAt, summary } = conversation;
  const { output } = workload;
  const first = firstPrompt(workload);
  const turns: Turn[] = [{ prompt: first, output, previous: 0, share: 1 }];
  let prompt = first;
  for (const share of recentShares([conversation.turns, conversation.maxTurns]).slice(1)) {
    const previous = prompt;
    const compacted = compactAt > 0 && previous + growth > compactAt;
    if (compacted) turns.push({ prompt: previous, output: summary, previous, share });
    prompt = (compacted ? first + summary : previous) + growth;
    turns.push({ prompt, output, previous, share, compacted });
  }
  return turns;
}

/** The largest prompt that a workload sends. */
export function longestPrompt(workload: FullWorkload): number {
  if (!workload.conversation) return firstPrompt(workload);
  return Math.max(...turnsOf(workload, workload.conversation).map(({ prompt }) => prompt));
}

/**
 * The share of turns that follow a pause of at least this long. People's pauses have a long tail:
 * in agent logs, the share over t is close to 1 / (1 + t / median).
 */
export function pausesOver({ pauseShare, pauseMinutes, fixedPauses }: FullConversation, duration: number): number {
  const median = pauseMinutes * MINUTE;
  return pauseShare * (fixedPauses ? Number(median >= duration) : median / (median + duration));
}

/** The mean time between turns, with each pause counted up to `limit`. */
export function meanPause({ pauseShare, pauseMinutes, fixedPauses }: FullConversation, limit: number): number {
  const median = pauseMinutes * MINUTE;
  if (median === 0) return 0;
  return pauseShare * (fixedPauses ? Math.min(median, limit) : median * Math.log1p(limit / median));
}

/** How finely an entry's age is followed. */
const AGE_STEPS = 48;

/** Short pauses add up where hits do not renew an entry, so this follows its age from turn to turn. */
function followAges([conversation, turns, lifetime]: [FullConversation, number, number]): number[] {
  const step = (conversation.fixedPauses && conversation.pauseMinutes * MINUTE) || lifetime / AGE_STEPS;
  const steps = Math.min(Math.ceil(lifetime / step), turns + AGE_STEPS);
  // A pause is split between the two nearest whole steps, which keeps its mean.
  const lastsOver = (count: number): number =>
    count < 0 ? 1 : (meanPause(conversation, (count + 1) * step) - meanPause(conversation, count * step)) / step;
  const longestMove = conversation.fixedPauses ? 1 : steps;
  const moves = Array.from({ length: longestMove + 1 }, (_, count) => lastsOver(count - 1) - lastsOver(count));

  let ages = Float64Array.of(1);
  return Array.from({ length: turns }, (_, turn) => {
    if (turn === 0) return 0;
    const next = new Float64Array(steps);
    let alive = 0;
    for (let age = 0; age < ages.length; age++) {
      for (let count = 0; count < moves.length && age + count < steps; count++) {
        const chance = (ages[age] ?? 0) * (moves[count] ?? 0);
        next[age + count] = (next[age + count] ?? 0) + chance;
        alive += chance;
      }
    }
    const expired = Math.max(0, 1 - alive);
    next[0] = (next[0] ?? 0) + expired;
    ages = next;
    return expired;
  });
}

const recentAges = memoised(followAges, {
  keyOf: ([{ pauseShare, pauseMinutes, fixedPauses }, ...rest]) =>
    `${pauseShare} ${pauseMinutes} ${fixedPauses} ${rest}`,
  keep: 16,
});

/** The chance that each turn finds the history expired, when hits do not renew it. */
export function expiriesUnrenewed(conversation: FullConversation, turns: number, lifetime: number): number[] {
  // An edit or another tokenizer moves the number of compactions, so a rounder number of turns is remembered.
  return recentAges([conversation, 2 ** Math.ceil(Math.log2(turns)), lifetime]).slice(0, turns);
}
