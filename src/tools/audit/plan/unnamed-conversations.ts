/** Finds the conversations in a log that has no ids for them, from the sizes of what requests read and wrote. */
import { type Column, setValue, valueIn } from '../../../core/columns/column.ts';
import type { List } from '../../../core/columns/list.ts';
import { cacheWrittenBy } from '../available-caches.ts';
import { type Chain, type ChainList, type Chains, chainOf, lastOf, type TimedRow, type TimedRows } from './chain.ts';

/** With fewer exact links than this, the log does not show what a turn adds. */
const FEWEST_LINKS = 20;
/** How many of the latest conversations a miss is compared with. */
const RECENT = 300;
/** Each round has a better idea of how large new conversations are. */
const ROUNDS = 6;
/** Before the evidence, a conversation that has gone quiet is as likely to come back as not. */
const COMES_BACK = 0.5;
/** Sizes this close, in tokens, count as alike. */
const ALIKE = 100;
/** Stands for the sizes of new conversations that the log happens to lack, as a count among those that are alike. */
const UNSEEN = 0.05;
/** For each request that is linked to another. Slow chats miss so often that most of their turns seem single. */
const MOST_SINGLE_TURNS = 3;
const NEARLY_ALL = 0.98;

/** A request that reads exactly what an earlier one cached, and adds to it, is its next turn. */
function linkedByHits(requests: TimedRows): Chains {
  let count = 0;
  // The chains that end at each size are a stack. Both hold a chain's number plus 1.
  const topAt = new Map<number, number>();
  const below: Column = [];
  const parts = requests.partedBy(({ read, written }) => {
    if (written === 0) return count++;
    const continued = topAt.get(read) ?? 0;
    if (continued !== 0) topAt.set(read, valueIn(below, continued));
    const chain = continued || ++count;
    setValue(below, chain, topAt.get(read + written) ?? 0);
    topAt.set(read + written, chain);
    return chain - 1;
  });
  return parts.map((part) => chainOf(part, part.length > 1));
}

/** A conversation of one turn looks like the start of a longer one, and nothing ever reads all that it wrote. */
function withSingleTurns(chains: Chains, requests: TimedRows): Chains {
  const conversations = chains.filter(({ isConversation }) => isConversation);
  if (conversations.length === 0) return chains;
  const startReads = conversations.countBy(({ first }) => first.read);
  const byRead = chains.countBy(({ first }) => first.read);
  const isRare = (read: number): boolean => (byRead.get(read) ?? 0) <= chains.length * (1 - NEARLY_ALL);
  const mostUncached = conversations.quantile(NEARLY_ALL, ({ first }) => first.input);
  const reused = requests.filter(({ written }) => written === 0).countBy(({ read }) => read);
  const isSingleTurn = ({ first: only, isConversation }: Chain): boolean =>
    !isConversation &&
    only.written > 0 &&
    (startReads.has(only.read) || isRare(only.read)) &&
    only.input <= mostUncached &&
    !reused.has(only.cached);
  // A few links among many requests are sizes that matched by chance.
  const linked = conversations.sum((chain) => chain.requests.length);
  if (chains.count(isSingleTurn) > MOST_SINGLE_TURNS * linked) return chains;
  return chains.map((chain) => (isSingleTurn(chain) ? { ...chain, isConversation: true } : chain));
}

/** Counts values, and tells how many there are for each token near a given one. */
class Density {
  readonly #bins = new Map<number, number>();
  count = 0;

  add(value: number): void {
    const bin = Math.floor(value / ALIKE);
    this.#bins.set(bin, (this.#bins.get(bin) ?? 0) + 1);
    this.count++;
  }

  near(value: number): number {
    return (this.#bins.get(Math.floor(value / ALIKE)) ?? 0) / ALIKE;
  }
}

/** What a turn adds to the prompt is its size less this of the turn before. */
const sizeWithReply = ({ prompt, output }: TimedRow): number => prompt + output;

/** A part of a conversation, in plain numbers, because each is compared with hundreds of others. */
interface Candidate {
  place: number;
  firstPrompt: number;
  startsAt: number;
  endsAt: number;
  size: number;
  isContinued: boolean;
}

function candidateOf(part: Chain, place: number): Candidate {
  const last = lastOf(part);
  return {
    place,
    firstPrompt: part.first.prompt,
    startsAt: part.first.at,
    endsAt: last.at,
    size: sizeWithReply(last),
    isContinued: false,
  };
}

/**
 * A turn whose history has expired reads none of it, so it looks like a new conversation. It is joined to the one that
 * it most likely continues, if that is more likely than a new conversation of its size at that moment.
 * Gives for each part the place of that one plus 1. `known` is the result of the round before.
 */
function earlierParts(parts: Chains, known: Column, added: Density): Column {
  const newOfSize = new Density();
  for (const { first } of parts.filter((_, place) => valueIn(known, place) === 0)) newOfSize.add(first.prompt);
  const earlier: Column = [];
  const recent: Candidate[] = [];
  for (let place = 0; place < parts.length; place++) {
    const part = parts.get(place);
    const { at, prompt, read } = part.first;
    const lifetime = cacheWrittenBy(part.first)?.duration ?? Infinity;
    const span = at - (recent[0]?.startsAt ?? at);
    const partsPerMillisecond = recent.length / span;
    const others = newOfSize.near(prompt) + (UNSEEN - Number(valueIn(known, place) === 0)) / ALIKE;
    let best = (partsPerMillisecond * others) / parts.length;
    let found: Candidate | undefined;
    for (const candidate of span < lifetime ? [] : recent) {
      const pause = at - candidate.endsAt;
      if (pause < lifetime || candidate.isContinued || read > candidate.firstPrompt) continue;
      // People's pauses have a long tail: one in two of those that outlast the lifetime outlast it twice.
      const chance = COMES_BACK * (lifetime / pause ** 2) * (added.near(prompt - candidate.size) / added.count);
      if (chance > best) [best, found] = [chance, candidate];
    }
    if (found) {
      found.isContinued = true;
      setValue(earlier, place, found.place + 1);
    }
    if (recent.push(candidateOf(part, place)) > RECENT) recent.shift();
  }
  return earlier;
}

/** The parts of each conversation. */
function joinedAcrossMisses(parts: Chains): List<Chains> {
  const added = new Density();
  for (const { requests } of parts)
    for (let turn = 1; turn < requests.length; turn++)
      added.add(requests.get(turn).prompt - sizeWithReply(requests.get(turn - 1)));
  let earlier: Column = [];
  for (let round = 0; round < ROUNDS && added.count >= FEWEST_LINKS; round++) {
    earlier = earlierParts(parts, earlier, added);
    // Another round would start from the same knowledge.
    if (round === 0 && earlier.length === 0) break;
  }
  let wholes = 0;
  const wholeOf: Column = [];
  return parts.partedBy((_, place) => {
    const link = valueIn(earlier, place);
    setValue(wholeOf, place, link === 0 ? wholes++ : valueIn(wholeOf, link - 1));
    return valueIn(wholeOf, place);
  });
}

/** The requests must be in time order. */
export function addUnnamedChains(requests: TimedRows, chains: ChainList): void {
  const found = withSingleTurns(linkedByHits(requests), requests);
  for (const parts of joinedAcrossMisses(found.filter(({ isConversation }) => isConversation))) {
    const [first, ...later] = parts.map((part) => part.requests);
    if (first) chains.add(later.length > 0 ? first.concat(...later) : first, true);
  }
  for (const chain of found) if (!chain.isConversation) chains.add(chain.requests, false);
}
