/** Measures conversations in the planner's terms. Long ones cost the most, so every share is weighted by tokens. */
import type { List } from '../../../core/columns/list.ts';
import { MINUTE } from '../../../core/engine/time.ts';
import { sharesReaching } from '../../planner/forecast/conversation.ts';
import { LIMITS } from '../../planner/limits.ts';
import type { Conversation } from '../../planner/workload.ts';
import { type Chains, lastOf, type TimedRow, type Turn } from './chain.ts';
import type { SetUp } from './clusters.ts';
import type { Layers } from './layers.ts';

export const rounded = (value: number, digits = 4): number => Number(value.toPrecision(digits));

export interface Sizes extends Pick<Conversation, 'turns' | 'maxTurns' | 'growth'> {
  firstPrompt: number;
}

const LENGTHS_TRIED = 16;

/**
 * The planner's conversations grow evenly, and real ones do not. So this picks the spread of lengths, and then moves
 * tokens between the first message and the growth, until both the tokens sent and the tokens added are as logged.
 * `limits` are prompt sizes with other prices or none, which it must not pass unless the log does.
 */
export function sizesOf(chains: Chains, prefixEnd: number, limits: number[]): Sizes {
  const turns = Math.min(
    LIMITS.turns.max,
    rounded(
      chains.mean(({ requests }) => requests.length),
      5,
    ),
  );
  const first = chains.mean((chain) => chain.first.prompt);
  const last = chains.mean((chain) => lastOf(chain).prompt);
  const sent = chains.mean(({ requests }) => requests.sum(({ prompt }) => prompt));
  const largest = chains.max((chain) => lastOf(chain).prompt);
  const ceiling = Math.min(2 * largest, ...limits.filter((limit) => limit >= largest));
  const longest = Math.min(LIMITS.maxTurns.max, 2 * chains.max(({ requests }) => requests.length));

  const asLogged = (last - first) / (turns - 1);
  const tries = Array.from({ length: LENGTHS_TRIED }).flatMap((_, step) => {
    const maxTurns = Math.ceil(turns * Math.max(1, longest / turns) ** (step / (LENGTHS_TRIED - 1)) - 1e-9);
    const growthsSent = sharesReaching(turns, maxTurns).reduce((sum, share, turn) => sum + share * turn, 0);
    const solved = (sent - turns * last) / (growthsSent - turns * (turns - 1));
    return [asLogged, solved].map((wanted) => {
      const growth = Math.round(Math.max(0, Math.min(wanted || 0, (last - prefixEnd) / (turns - 1))));
      const firstPrompt = Math.round(last - growth * (turns - 1));
      const wrong = Math.abs(turns * firstPrompt + growthsSent * growth - sent) / sent;
      const overshoot = Math.max(0, (firstPrompt + growth * (maxTurns - 1)) / ceiling - 1);
      const moved = Math.min(1, Math.abs(growth - asLogged) / Math.max(1, asLogged));
      return { maxTurns, growth, firstPrompt, cost: 5 * wrong + 10 * overshoot + moved / 4 };
    });
  });
  const { maxTurns, growth, firstPrompt } = tries.reduce((best, each) => (each.cost < best.cost ? each : best));
  return { turns, maxTurns: maxTurns > Math.ceil(turns) ? maxTurns : undefined, growth, firstPrompt };
}

type Pauses = Pick<Conversation, 'pauseShare' | 'pauseMinutes' | 'fixedPauses' | 'editShare'>;

/** The planner's pauses may be this far off, as a share of the turns, before pauses of one length are used. */
const TOLERATED = 0.01;
/** Where the model has only one lifetime, or nothing was cached, these are still the pauses that matter. */
const [SHORT, LONG] = [5 * MINUTE, 60 * MINUTE];

/** The pauses that lose as much history as the log does, at the logged lifetime and at one other. */
export function pausesOf(chains: Chains, turns: List<Turn>, layers: Layers, { cache, others }: SetUp): Pauses {
  const prefixEnd = layers.sharedPrefix + layers.prefix;
  const firstMessage = Math.max(0, chains.mean((chain) => chain.first.prompt) - prefixEnd);
  // Where first messages are short, first prompts differ because keys do, and each shows where its own prefix ends.
  const endOf = (first: TimedRow): number => (firstMessage < prefixEnd / 4 ? first.prompt - firstMessage : prefixEnd);
  const steps = turns
    .filter(({ previous }) => previous)
    .map(({ request, first, previous = first }) => ({
      pause: request.at - previous.at,
      history: Math.max(0, previous.prompt - endOf(first)),
      unread: cache ? Math.max(0, previous.prompt - request.read) : 0,
    }));
  const logged = cache?.duration ?? SHORT;
  const other = others[0]?.duration ?? (logged < LONG ? LONG : SHORT);
  const history = steps.sum((step) => step.history) || 1;
  const lostAfter = (duration: number): number =>
    steps.sum((step) =>
      step.pause < duration ? 0 : duration < logged || !cache ? step.history : Math.min(step.history, step.unread),
    ) / history;
  const [atLogged, atOther] = [lostAfter(logged), lostAfter(other)];

  const inTime = steps.filter(({ pause }) => pause < logged);
  const edited = inTime.sum(({ unread }) => unread) / (inTime.sum((step) => step.history) || 1);
  // Where hits are not guaranteed, such misses are the hit rate's.
  const editShare = cache?.mode.promised ? rounded(Math.min(1, edited), 3) : 0;

  // Of the turns, pauseShare × median ÷ (median + t) follow a pause of t or more.
  const [exact, at] = atLogged > 0 ? [atLogged, logged] : [atOther, other];
  const solved = (atOther * other - atLogged * logged) / (atLogged - atOther);
  const shortest = (exact * at) / (1 - exact);
  const middle = Math.min(LIMITS.pauseMinutes.max * MINUTE, Math.max(shortest, Number.isNaN(solved) ? 0 : solved));
  if (exact === 0) return { pauseShare: 0, editShare };
  const pauseShare = Math.min(1, (exact * (middle + at)) / middle);
  const errorAt = (duration: number, lost: number): number =>
    Math.abs((pauseShare * middle) / (middle + duration) - lost);

  const [fewer, more] = [Math.min(atLogged, atOther), Math.max(atLogged, atOther)];
  if (errorAt(logged, atLogged) + errorAt(other, atOther) <= fewer / 2 + TOLERATED) {
    return {
      pauseShare: rounded(pauseShare, 3),
      pauseMinutes: Math.min(LIMITS.pauseMinutes.max, rounded(middle / MINUTE, 3)),
      editShare,
    };
  }
  const between = steps.filter(({ pause }) => pause < logged !== pause < other);
  // A pause that outlasts both lifetimes loses the history at either, just as an edit does.
  // An edit leaves the prefixes warm, so it also stands for what such a pause loses of them.
  const longer = Math.max(logged, other);
  const prefixLost = prefixEnd - (layers.readWith(longer) ?? prefixEnd);
  const alwaysLost = Math.min(1, fewer + (steps.count(({ pause }) => pause >= longer) * prefixLost) / history);
  return {
    pauseShare: rounded((more - fewer) / (1 - fewer || 1), 3),
    pauseMinutes: Math.ceil((between.median(({ pause }) => pause) / MINUTE) * 10) / 10,
    fixedPauses: true,
    editShare: rounded(editShare + (1 - editShare) * alwaysLost, 3),
  };
}
