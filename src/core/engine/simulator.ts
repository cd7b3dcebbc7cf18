/** Decides what each request reads from the cache and writes to it, and why it missed. */
import { type Breakpoint, breakpointsOf, leavesEntry, looksAt } from './breakpoints.ts';
import type { Cache } from './caches.ts';
import {
  cacheableTokens,
  chargesForWrites,
  isStored,
  missesToLearn,
  reusableTokens,
  servesSharedPrefix,
  storageUsage,
} from './mechanics.ts';
import type { Time } from './time.ts';
import type { Segment, TimedRequest } from './timed-request.ts';
import { UNSTATED_LIFETIME, type Usage } from './usage.ts';

/**
 * What became of the longest entry that the request matches. After any miss, a shorter entry may still be read.
 * `cold`: no entry matches. `second-miss`: this cache has not yet learnt that the prefix is shared.
 * `out-of-reach`: no breakpoint looks that far back. `no-breakpoint`: the request does not use the cache.
 */
export type Outcome =
  | 'hit'
  | 'cold'
  | 'expired'
  | 'not-readable'
  | 'second-miss'
  | 'changed'
  | 'out-of-reach'
  | 'below-minimum'
  | 'no-breakpoint';

export interface Step {
  usage: Usage;
  outcome: Outcome;
  /** The tokens that are read if every possible hit happens. */
  possibleRead: number;
  /** The longest entry that the request matches, read or not: its last segment, and what it would have served. */
  longest?: { index: number; tokens: number };
  /** Tokens that match, but are written again because the request asks for a longer lifetime. */
  rewritten?: { from: number; to: number };
  /** The longest prefix that the request leaves in the cache, and when its entry expires. */
  cached: number;
  warmUntil?: Time;
}

export interface SimulatorOptions {
  /** The share of possible hits that happen, in place of each cache's own. */
  hitRate?: number;
}

interface Entry {
  cache: Cache;
  /** The size of the prefix, and of the whole prompt that last used it. */
  tokens: number;
  prompt: number;
  readableAt: Time;
  expiresAt: Time;
  /** Requests that have missed since it was last cold. */
  misses: number;
}

/** An entry whose id the request holds. */
interface Match {
  entry: Entry;
  index: number;
  /** The tokens that it serves if it is read. */
  tokens: number;
  outcome: Outcome;
}

/** What one call of `play` has worked out so far. */
interface Lookup {
  request: TimedRequest;
  breakpoints: Breakpoint[];
  /** The cache of the last breakpoint, whose rules apply to reads. */
  cache: Cache;
  prompt: number;
  /** Longest first. */
  matches: Match[];
  /** The longest match that can be read. */
  hit: Match | undefined;
}

function outcomeOf({ request, breakpoints, cache, hit }: Lookup, entry: Entry, index: number, shared: number): Outcome {
  if (request.at >= entry.expiresAt) return 'expired';
  if (request.at < entry.readableAt) return 'not-readable';
  if (cacheableTokens(cache, shared) === 0) return 'changed';
  if (shared < entry.tokens && !servesSharedPrefix(entry.cache)) return 'changed';
  if (!hit && !looksAt(index, breakpoints, request.segments)) return 'out-of-reach';
  return shared < entry.prompt && entry.misses < missesToLearn(cache) ? 'second-miss' : 'hit';
}

/** On some caches, a longer lifetime is paid for again on all that was held only for a shorter one. */
const repaysForLonger = ({ mode }: Cache): boolean => mode.breakpoints?.mixedLifetimes === 'longest-covers';

function rewrittenTokens({ breakpoints, cache, matches }: Lookup, matched: number): Step['rewritten'] {
  if (!repaysForLonger(cache)) return undefined;
  const writing = breakpoints.filter(leavesEntry);
  const duration = Math.max(...writing.map((breakpoint) => breakpoint.cache.duration));
  const to = Math.min(matched, writing.findLast((breakpoint) => breakpoint.cache.duration === duration)?.tokens ?? 0);
  const from = matches.find(({ entry, outcome }) => outcome === 'hit' && entry.cache.duration >= duration)?.tokens ?? 0;
  return from < to ? { from, to } : undefined;
}

/** Each written token is billed once, at the longest lifetime of the entries that cover it. */
function usageOf({ request, breakpoints, cache, prompt }: Lookup, read: number, rewritten = 0): Usage {
  const { output } = request;
  if (!chargesForWrites(cache) || request.readOnly) return { input: prompt - read, read, output };
  const longestFirst =
    breakpoints.length > 1 ? breakpoints.toSorted((a, b) => b.cache.duration - a.cache.duration) : breakpoints;
  const writes: Usage['writes'] = {};
  let covered = read + rewritten;
  let owed = rewritten;
  for (const breakpoint of longestFirst) {
    if (!leavesEntry(breakpoint)) continue;
    const end = Math.max(covered, cacheableTokens(breakpoint.cache, breakpoint.tokens));
    const lifetime = breakpoint.cache.lifetime ?? UNSTATED_LIFETIME;
    writes[lifetime] = (writes[lifetime] ?? 0) + end - covered + owed;
    covered = end;
    owed = 0;
  }
  return { input: prompt - covered, read, writes, output };
}

function readableAt({ at, startsAfter = 0, endsAfter = startsAfter }: TimedRequest, cache: Cache): Time {
  // A stored cache is made before the request that cites it.
  if (isStored(cache)) return at;
  return at + (cache.mode.readable === 'response-end' ? endsAfter : startsAfter);
}

/** An entry that was read keeps the lifetime that was paid for, unless this request pays for another. */
function keepEntry(entry: Entry, { tokens, cache }: Breakpoint, at: Time): void {
  const isLonger = cache.duration > entry.cache.duration;
  const isPaidFor = tokens > entry.tokens || (isLonger && repaysForLonger(cache));
  if (isPaidFor) entry.cache = cache;
  if (entry.cache.renews || (isPaidFor && isLonger)) entry.expiresAt = at + entry.cache.duration;
}

function writeEntry(entry: Entry, { index, cache }: Breakpoint, outcome: Outcome | undefined, lookup: Lookup): void {
  const { request, hit } = lookup;
  const isAlive = outcome === 'not-readable' || outcome === 'second-miss';
  const isInsideHit = hit !== undefined && index < hit.index;
  entry.cache = cache;
  entry.misses = isAlive ? entry.misses + 1 : 1;
  entry.readableAt = Math.min(isAlive ? entry.readableAt : Infinity, isInsideHit ? 0 : readableAt(request, cache));
  // Without renewal, what a conversation adds is of no use once its start has expired.
  const endsWithHit =
    hit && !cache.renews && !hit.entry.cache.renews && (isInsideHit || !request.segments[hit.index]?.marker);
  entry.expiresAt = endsWithHit ? hit.entry.expiresAt : request.at + cache.duration;
}

const isLastUse = ({ recurring = Infinity }: TimedRequest, index: number): boolean => index >= recurring;

function isBreakpoint({ breakpoints }: Lookup, index: number): boolean {
  for (const breakpoint of breakpoints) if (breakpoint.index === index) return true;
  return false;
}

/** The caches of one model on one host. It takes requests one at a time, in time order. */
export class Simulator {
  readonly #entries = new Map<Segment['id'], Entry>();
  readonly #hitRate: number | undefined;

  constructor({ hitRate }: SimulatorOptions = {}) {
    this.#hitRate = hitRate;
  }

  play(request: TimedRequest): Step {
    const { segments, output } = request;
    let prompt = 0;
    for (const { tokens } of segments) prompt += tokens;
    const breakpoints = breakpointsOf(request);
    const last = breakpoints[breakpoints.length - 1];
    if (!last) {
      return { usage: { input: prompt, read: 0, output }, outcome: 'no-breakpoint', possibleRead: 0, cached: 0 };
    }

    const { cache } = last;
    const lookup: Lookup = { request, breakpoints, cache, prompt, matches: [], hit: undefined };
    this.#findMatches(lookup, last);
    const { hit, matches } = lookup;
    const longest = matches[0];
    const cached = request.readOnly ? 0 : cacheableTokens(cache, last.tokens);

    const matched = Math.max(hit?.tokens ?? 0, cacheableTokens(cache, Math.min(request.warm ?? 0, last.tokens)));
    const rewritten = hit && !request.readOnly ? rewrittenTokens(lookup, hit.tokens) : undefined;
    const again = rewritten ? rewritten.to - rewritten.from : 0;
    const storage = hit ? undefined : storageUsage(cache, last.tokens, 1);
    const possibleRead = storage ? cached : matched - again;
    const usage = usageOf(lookup, possibleRead * (this.#hitRate ?? cache.hitRate), again);
    if (storage) Object.assign(usage, { stored: storage.stored, tokenHours: storage.tokenHours });

    const repeatable = breakpoints.findLast(({ index }) => segments[index]?.id !== undefined) ?? last;
    const isShort = cacheableTokens(cache, repeatable.tokens) === 0;
    const outcome = isShort ? 'below-minimum' : (longest?.outcome ?? 'cold');
    const warmUntil = this.#update(lookup);
    for (const { index } of matches) if (isLastUse(request, index)) this.#entries.delete(segments[index]?.id);
    return { usage, outcome, possibleRead, longest, rewritten, cached, warmUntil };
  }

  #findMatches(lookup: Lookup, last: Breakpoint): void {
    const { request, cache, prompt } = lookup;
    const needsAll = repaysForLonger(cache) || request.automatic?.mode.placement === 'anywhere';
    for (let index = last.index, end = last.tokens; index >= 0; index--) {
      const { id, tokens, unchanged = tokens } = request.segments[index] as Segment;
      const start = end - tokens;
      // Inside a hit, an entry matters only if this request renews it or is the last to hold it.
      const matters = !lookup.hit || needsAll || isLastUse(request, index) || isBreakpoint(lookup, index);
      const entry = matters ? this.#entries.get(id) : undefined;
      if (entry) {
        const shared = Math.min(entry.tokens, end, start + unchanged);
        // An entry at the end of a prompt has nothing after it, even where the provider could not mark the last block.
        const previous = servesSharedPrefix(cache) ? entry.prompt : shared;
        const outcome = outcomeOf(lookup, entry, index, shared);
        const match = { entry, index, outcome, tokens: reusableTokens(cache, shared, prompt, previous) };
        lookup.matches.push(match);
        if (outcome === 'hit') lookup.hit ??= match;
      }
      end = start;
    }
  }

  /** Gives the time at which the request's longest entry expires. Entries change in place, because logs are long. */
  #update(lookup: Lookup): Time | undefined {
    const { request, breakpoints, matches, hit, prompt } = lookup;
    if (hit?.entry.cache.renews) hit.entry.expiresAt = request.at + hit.entry.cache.duration;
    if (request.readOnly) return hit?.entry.expiresAt;

    let warmUntil: Time | undefined;
    let next = matches.length - 1;
    for (const breakpoint of breakpoints) {
      const { index, tokens, cache } = breakpoint;
      const { id } = request.segments[index] as Segment;
      if (id === undefined || !leavesEntry(breakpoint)) continue;
      while (next >= 0 && (matches[next] as Match).index < index) next--;
      const match = next >= 0 && matches[next]?.index === index ? matches[next] : undefined;
      const entry = match?.entry ?? { cache, tokens, prompt, readableAt: 0, expiresAt: 0, misses: 0 };
      if (!match && !isLastUse(request, index)) this.#entries.set(id, entry);

      if (match?.outcome === 'hit') keepEntry(entry, breakpoint, request.at);
      else writeEntry(entry, breakpoint, match?.outcome, lookup);
      entry.tokens = tokens;
      if (!request.ping) entry.prompt = prompt;
      warmUntil = entry.expiresAt;
    }
    return warmUntil;
  }
}
