/** Finds the layers of a prompt and its keys, from what requests read when they had no history of their own to read. */
import { type Column, setValue, valueIn } from '../../../core/columns/column.ts';
import type { List } from '../../../core/columns/list.ts';
import type { Cache } from '../../../core/engine/caches.ts';
import { countBefore, sumOf, upsert } from '../../../core/engine/collections.ts';
import { SECOND, type Time } from '../../../core/engine/time.ts';
import { busiestKeys, skewFor } from '../../planner/arrivals/key-bands.ts';
import type { Turn } from './chain.ts';

/** One request's use of a key. */
interface Use {
  /** The row number of its chain's first request. */
  chain: number;
  at: Time;
  /** What it read of the prefixes, and whether it wrote anything. */
  read: number;
  writes: boolean;
  /** The prompt of its conversation's first request, and the part of that which was cached. */
  firstPrompt: number;
  size: number;
  /** The time since the turn before it. */
  ownPause: number;
  /** It is the first, or follows a pause that its history did not outlast. */
  isStart: boolean;
}

export interface Layers {
  sharedPrefix: number;
  prefix: number;
  keys: number;
  skew: number;
  fanOut: number;
  /** False where the log does not show which requests share a key, so that `keys` is only those seen to hit. */
  keysAreSeen: boolean;
  /** Requests with no history to read. */
  starts: number;
  /** The tokens that such a request reads on average, with a lifetime of this length. Undefined where the log cannot tell. */
  readWith(duration: number): number | undefined;
}

/** Reads below this quantile are oddities, and not the shared prefix. */
const RARE = 0.02;
/** A size that this share of the reads have is a layer's, and not one key's. */
const USUAL = 0.25;
/** A way of telling keys apart is believed when it explains this share of the hits, and of the chances to hit. */
const EXPLAINS = 0.8;
/** A miss this soon after another on the same key was sent before the entry was readable. */
const AT_ONCE = 10 * SECOND;

function useOf({ request, first, previous }: Turn, { duration }: Cache): Use {
  const { at, read } = request;
  const firstPrompt = first.prompt;
  const ownPause = previous ? at - previous.at : Infinity;
  return {
    chain: first.number,
    at,
    read: Math.min(read, firstPrompt),
    writes: request.written > 0,
    firstPrompt,
    size: first.cached,
    ownPause,
    isStart: !previous || (ownPause >= duration && read < firstPrompt),
  };
}

const readOf = ({ read }: Use): number => read;

/** The least that a miss reads, where most misses read just that and some requests read or write more. */
function sharedPrefixOf(starts: List<Use>, isConversation: boolean): number {
  const showsEnd = !isConversation && starts.some(({ writes }) => writes);
  const misses = showsEnd ? starts.filter(({ writes }) => writes) : starts;
  const reads = misses.filter(({ read }) => read > 0);
  const least = reads.quantile(RARE, readOf);
  const atLeast = reads.count(({ read }) => read === least);
  const hasMore = showsEnd || reads.count(({ read }) => read > least) > reads.length * RARE;
  const isUsual = atLeast > Math.min(reads.length * USUAL, misses.length - reads.length);
  return hasMore && atLeast > 1 && isUsual ? least : 0;
}

/** A key's latest use, and the first of those that came with it, with the pause before that one. */
type KeyUse = { latest: Time; first: Time; pause: number };

/**
 * Takes every use in time order, and gives the time since its key was last used. Those within `together` of one another
 * share the first one's.
 */
function pausesBy(keyOf: (use: Use) => number, together = 0): (use: Use) => number {
  const keys = new Map<number, KeyUse>();
  const unused = (): KeyUse => ({ latest: -Infinity, first: -Infinity, pause: Infinity });
  return (use) => {
    const { at } = use;
    const key = upsert(keys, keyOf(use), unused);
    if (at - key.first >= together) [key.first, key.pause] = [at, at - key.latest];
    key.latest = at;
    return key.pause;
  };
}

/** How many requests miss on each cold start, and for how long after the first they go on missing. */
function parallelMisses(misses: List<Use>, keyOf: (use: Use) => number): { fanOut: number; together: number } {
  const firsts = new Map<number, Time>();
  let [coldStarts, longestDelay] = [0, 0];
  for (const use of misses) {
    const delay = use.at - (firsts.get(keyOf(use)) ?? -Infinity);
    if (delay < AT_ONCE) longestDelay = Math.max(longestDelay, delay);
    else {
      firsts.set(keyOf(use), use.at);
      coldStarts++;
    }
  }
  const fanOut = Math.max(1, Number((misses.length / (coldStarts || 1)).toFixed(1)));
  return { fanOut, together: fanOut > 1 ? longestDelay + 1 : 0 };
}

function spreadOver(uses: List<Use>, keyOf: (use: Use) => number): Pick<Layers, 'keys' | 'skew'> {
  const counts = [...uses.countBy(keyOf).values()];
  const keys = Math.max(1, counts.length);
  const busiest = counts.toSorted((a, b) => b - a).slice(0, busiestKeys(keys));
  const total = (some: number[]): number => sumOf(some, (count) => count);
  return { keys, skew: keys === 1 ? 0 : Number(skewFor(keys, total(busiest) / total(counts)).toFixed(2)) };
}

const ONE_KEY = (): number => 0;
const BY_SIZE = ({ size }: Use): number => size;

/**
 * A conversation's first prompt is its key's prefix and a first message of any length. Its key is the prefix that it
 * was seen to read, or else the one just below its first prompt that others read.
 */
function byPrefixRead(hits: List<Use>): (use: Use) => number {
  const readBy: Column = [];
  for (const { chain, read } of hits) setValue(readBy, chain, read);
  const longestMessage = hits.quantile(1 - RARE, ({ firstPrompt, read }) => firstPrompt - read);
  const ends = Float64Array.from(hits.countBy(({ chain }) => valueIn(readBy, chain)).keys()).sort();
  function endBelow(prompt: number): number {
    const end = ends[countBefore(ends, prompt) - 1] ?? -Infinity;
    // Keys that nothing read are told apart roughly, by size.
    return prompt - end <= longestMessage ? end : -Math.round(prompt / (longestMessage || 1));
  }
  return ({ chain, firstPrompt }) => valueIn(readBy, chain) || endBelow(firstPrompt);
}

/** The way of telling keys apart that explains which requests hit, if there is one. */
function keysShownBy(
  uses: List<Use>,
  hits: List<Use>,
  isHit: (use: Use) => boolean,
  { duration }: Cache,
  isConversation: boolean,
): ((use: Use) => number) | undefined {
  // A log names no keys. Equal sizes usually mean the same prefix, and otherwise there may be only one.
  const ways = [BY_SIZE, ONE_KEY, ...(isConversation ? [byPrefixRead(hits)] : [])].map((keyOf) => {
    const pauseBefore = pausesBy(keyOf);
    let [chances, taken] = [0, 0];
    for (const use of uses) {
      const pause = pauseBefore(use);
      if (!use.isStart || pause >= duration || !(isHit(use) || pause >= AT_ONCE)) continue;
      chances++;
      if (isHit(use)) taken++;
    }
    return { keyOf, fit: (taken + 1) / (Math.max(chances, hits.length) + 1) };
  });
  return ways.filter(({ fit }) => fit >= EXPLAINS).sort((a, b) => b.fit - a.fit)[0]?.keyOf;
}

/** Where each request's prefix ends. A marked request shows that, and otherwise only the hits do. */
function prefixEnds(
  starts: List<Use>,
  hits: List<Use>,
  { mode }: Cache,
  isConversation: boolean,
): (use: Use) => number {
  const isMarked = mode.placement === 'markers' && starts.some(({ writes }) => writes);
  if (hits.length === 0 || (isMarked && !isConversation)) return ({ size }) => size;
  // The busiest keys have the most hits, so a conversation's prefix is found from its first message, which they all have.
  const [end, firstMessage] = [hits.mean(readOf), hits.mean((use) => use.firstPrompt - use.read)];
  const busiestAreLargest = end > starts.mean(({ firstPrompt }) => firstPrompt) - firstMessage;
  return isConversation || busiestAreLargest ? ({ firstPrompt }) => firstPrompt - firstMessage : () => end;
}

/** The turns must be in time order. */
export function layersOf(turns: List<Turn>, cache: Cache, isConversation: boolean): Layers {
  const uses = turns.map((turn) => useOf(turn, cache));
  const starts = uses.filter(({ isStart }) => isStart);
  const sharedPrefix = sharedPrefixOf(starts, isConversation);
  const isHit = (use: Use): boolean => use.read > sharedPrefix;
  const hits = starts.filter(isHit);
  const endOf = prefixEnds(starts, hits, cache, isConversation);
  const logged = starts.mean(readOf);
  const prefix = Math.max(1, Math.round(Math.max(starts.mean(endOf), logged)) - sharedPrefix);
  const layers = { sharedPrefix, prefix, starts: starts.length };

  const keyOf = keysShownBy(uses, hits, isHit, cache, isConversation);
  if (!keyOf) {
    const readWith = (duration: number): number | undefined => (duration === cache.duration ? logged : undefined);
    return { ...layers, ...spreadOver(hits, readOf), fanOut: 1, keysAreSeen: !cache.mode.promised, readWith };
  }

  const { fanOut, together } = parallelMisses(
    starts.filter((use) => !isHit(use)),
    keyOf,
  );
  const readWith = (duration: number): number => {
    const [pauseOfKey, quietBefore] = [pausesBy(keyOf, together), pausesBy(ONE_KEY, together)];
    // Only a pause between the two lifetimes changes what the log shows.
    const changes = (pause: number): boolean => pause < duration !== pause < cache.duration;
    const isLonger = duration > cache.duration;
    let [count, tokens] = [0, 0];
    for (const use of uses) {
      const [pause, quiet] = [pauseOfKey(use), quietBefore(use)];
      // With a longer lifetime, a turn may find its own history, and is then no start.
      if (!use.isStart || use.ownPause < duration) continue;
      count++;
      if (changes(pause) ? isLonger : isHit(use)) tokens += isHit(use) ? use.read : endOf(use);
      else tokens += changes(quiet) ? Number(isLonger) * sharedPrefix : Math.min(use.read, sharedPrefix);
    }
    return tokens / (count || 1);
  };
  return { ...layers, ...spreadOver(starts, keyOf), fanOut, keysAreSeen: true, readWith };
}
