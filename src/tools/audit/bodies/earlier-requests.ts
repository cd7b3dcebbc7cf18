/** Finds the earlier requests that may share most with a new one, by hashes alone. Conversations need no ids. */
import type { Time } from '../../../core/engine/time.ts';
import { Hash } from '../../../core/text/hash.ts';
import { hashOf } from '../../check/read/digest.ts';
import { type Block, isReply } from '../../check/read/prompt.ts';
import { RecentHashes } from './recent-hashes.ts';

/** How many different holders of a request's later blocks are tried. */
const MOST_HOLDERS = 2;
/** Texts within about this share of each other's size may be edits of one text. */
const SIZE_STEP = 0.05;

/** A block is found by its contents until about this many others have come. */
const RECENT_BLOCKS = 2 ** 19;

export interface NewRequest {
  number: number;
  at: Time;
  cachedUntil: Time;
  blocks: Block[];
  /** From `prefixIdsOf`, and how many of them a later request has too. */
  ids: number[];
  recurring: number;
}

export interface Relatives {
  /** How many blocks it shares, from its start, with any earlier request. */
  sharedBlocks: number;
  /** Whether it holds all of that request, as the next turn of a conversation does. */
  hasGrown: boolean;
  /** The numbers of requests that are still cached, and of those that are not. */
  candidates: number[];
  expired: number[];
  /** Where its own turns have expired: how many blocks another conversation keeps cached, and the first turn of each. */
  keptWarm?: { blocks: number; own: number; other: number };
}

/** Keys that survive an edit to a long text: its last and middle pieces, and its place with its rough size. */
function likenessOf({ contents: { pieces, words, symbols }, path }: Block): number[] {
  const size = new Hash().mixHash(hashOf(path)).mix(Math.round(Math.log(words + symbols) / SIZE_STEP)).value;
  const [last, middle] = [pieces?.at(-1), pieces?.[pieces.length >> 1]];
  return last && middle ? [last.hash, middle.hash, size] : [size];
}

const distinct = (numbers: number[]): number[] => numbers.filter((each, place) => numbers.indexOf(each) === place);

/** For each block, a hash of the prompt up to its end. */
export function prefixIdsOf(blocks: Block[]): number[] {
  const prefix = new Hash();
  return blocks.map(({ hash }) => prefix.mixHash(hash).value);
}

export class EarlierRequests {
  /** Each holds the number of the latest request with that key. */
  readonly #byPrefix = new Map<number, number>();
  readonly #byBlock = new RecentHashes(RECENT_BLOCKS);
  readonly #blockCounts: Uint32Array;
  readonly #cachedUntil: Float64Array;
  /** The first turn of each request's conversation. */
  readonly #openers: Uint32Array;

  constructor(requests: number) {
    this.#blockCounts = new Uint32Array(requests);
    this.#cachedUntil = new Float64Array(requests);
    this.#openers = new Uint32Array(requests);
  }

  /** Gives the request's relatives, and then remembers it. */
  add(request: NewRequest): Relatives {
    const { number, at, blocks, ids } = request;
    const isCached = (earlier: number | undefined): earlier is number =>
      earlier !== undefined && at < (this.#cachedUntil[earlier] as number);
    const sharedBlocks = ids.findLastIndex((id) => this.#byPrefix.has(id)) + 1;
    const longest = this.#byPrefix.get(ids[sharedBlocks - 1] ?? -1);
    const hasGrown = longest !== undefined && this.#blockCounts[longest] === sharedBlocks;
    const unshared = blocks.slice(sharedBlocks);
    const cachedBlocks = ids.findLastIndex((id, index) => index < sharedBlocks && isCached(this.#byPrefix.get(id))) + 1;
    const closest = hasGrown ? longest : this.#byPrefix.get(ids[cachedBlocks - 1] ?? -1);
    const found = [
      closest,
      ...(hasGrown ? [this.#holderOfSkippedTurn(unshared)] : this.#holders(unshared)),
      // Shuffled tools may return to an order that has expired, while the same text is cached in another order.
      ...this.#holders(blocks.slice(cachedBlocks, sharedBlocks), isCached),
    ].filter((number) => number !== undefined);
    const [cached, expired] = [found.filter(isCached), found.filter((number) => !isCached(number))];
    // Only another first turn shows that a new conversation lacks a breakpoint after what all of them share.
    if (closest !== undefined && !hasGrown) cached.push(this.#openers[closest] as number);

    this.#openers[number] = hasGrown ? (this.#openers[longest] as number) : number;
    const keptWarm = hasGrown && !isCached(longest) ? this.#keptWarm(request, cachedBlocks) : undefined;
    this.#remember(request, sharedBlocks);
    return { sharedBlocks, hasGrown, candidates: distinct(cached), expired: distinct(expired), keptWarm };
  }

  #keptWarm({ number, ids }: NewRequest, blocks: number): Relatives['keptWarm'] {
    const holder = this.#byPrefix.get(ids[blocks - 1] ?? -1);
    if (holder === undefined) return undefined;
    return { blocks, own: this.#openers[number] as number, other: this.#openers[holder] as number };
  }

  #remember({ number, cachedUntil, blocks, ids, recurring }: NewRequest, sharedBlocks: number): void {
    this.#blockCounts[number] = blocks.length;
    this.#cachedUntil[number] = cachedUntil;
    for (let index = 0; index < recurring; index++) this.#byPrefix.set(ids[index] as number, number);
    for (let index = recurring; index < sharedBlocks; index++) this.#byPrefix.delete(ids[index] as number);
    for (const block of blocks) {
      this.#byBlock.set(block.contents.hash, number);
      if (!block.contents.pieces && block !== blocks[0]) continue;
      for (const key of likenessOf(block)) this.#byBlock.set(key, number);
    }
  }

  /** A conversation that switches between two prompts grows from its last turn but one. This finds the turn between. */
  #holderOfSkippedTurn(added: Block[]): number | undefined {
    const lastReply = added.findLastIndex(isReply);
    const answered = added.findLast((block, index) => index < lastReply && !isReply(block));
    return answered && this.#byBlock.get(answered.contents.hash);
  }

  /** Those that hold its latest blocks, which are the most its own, and one that holds a text like its first new one. */
  #holders(unshared: Block[], isWanted = (_: number): boolean => true): (number | undefined)[] {
    const holders: number[] = [];
    for (let index = unshared.length - 1; index >= 0 && holders.length < MOST_HOLDERS; index--) {
      const holder = this.#byBlock.get((unshared[index] as Block).contents.hash);
      if (holder !== undefined && isWanted(holder) && !holders.includes(holder)) holders.push(holder);
    }
    const likeness = unshared[0] ? likenessOf(unshared[0]) : [];
    return [
      ...holders,
      likeness.map((key) => this.#byBlock.get(key)).find((holder) => holder !== undefined && isWanted(holder)),
    ];
  }
}
