/** A pair of requests shows that something changed. Only the whole log shows whether that is a fault or normal use. */
import type { List } from '../../../core/columns/list.ts';
import { HOUR, type Time } from '../../../core/engine/time.ts';
import { isConversation, WORTH_MARKING, WORTH_MOVING } from '../../check/compare/comparison.ts';
import { isReply } from '../../check/read/prompt.ts';
import { tokensBefore } from '../../check/request/call.ts';
import { lostTokens } from './breaks.ts';
import { type Fault, isEditedPrefix, isNameFor } from './fault.ts';
import type { PrefixUse, PrefixUses } from './prefix-uses.ts';
import type { TracedRequest } from './traced-request.ts';

interface Miss extends Fault {
  request: TracedRequest;
}

const missesAmong = (requests: List<TracedRequest>): List<Miss> =>
  requests.filter(({ finding }) => finding).map((request) => Object.assign(request.fault as Fault, { request }));

const numbered = ({ request }: Miss, number: number): TracedRequest => request.trace.requests.get(number);
const relativeOf = (miss: Miss): TracedRequest => numbered(miss, miss.relative);

/** The first request with a timestamp differs from the old prompt only by "an edit". Later requests name it. */
function nameFirstMisses(miss: Miss, uses: PrefixUses): void {
  const firstWithOldPrefix = uses.of(relativeOf(miss), miss.oldPrefix).first;
  for (const number of [miss.relative, miss.witness, firstWithOldPrefix]) {
    const earlier = numbered(miss, number);
    if (earlier.finding && isNameFor(earlier.finding, miss.finding)) earlier.finding = miss.finding;
  }
}

/** It parts from its relative before the messages, and no breakpoint stands at the end of what they share. */
const lacksSharedBreakpoint = ({ finding, isInMessages }: Miss): boolean =>
  finding.kind === 'breakpoint-after-change' && !isInMessages;

/** The breakpoint does its job, and one more before it would save a little. The replay of layouts offers that. */
function lacksSmallLayer(miss: Miss, uses: PrefixUses): boolean {
  const { request, finding, readable, ownPrefix } = miss;
  if (finding.kind !== 'breakpoint-after-change') return false;
  const { first, last } = uses.of(request, ownPrefix);
  const { read, tokens } = request;
  const lost = readable - read;
  return (read > 0 && lost < WORTH_MARKING) || (lacksSharedBreakpoint(miss) && first !== last && lost < tokens / 2);
}

/**
 * A release, a tenant or a sub-agent brings a prompt that many conversations go on to read. It must be written once,
 * and again after it expires. Conversations must move to it once if it replaces the old one.
 */
function startsNewVersion(miss: Miss, uses: PrefixUses): boolean {
  const { request, finding, readable, oldPrefix, ownPrefix } = miss;
  if (!isEditedPrefix(finding) && !lacksSharedBreakpoint(miss)) return false;
  const timeOf = (number: number): Time => numbered(miss, number).row.at;
  const end = timeOf(request.trace.requests.length - 1);
  // It is still used an hour later, or halfway to the end of a log that ends sooner.
  const outlasts = ({ last }: PrefixUse, at: Time): boolean => timeOf(last) - at >= Math.min(HOUR, (end - at) / 2);
  const [old, own] = [uses.of(relativeOf(miss), oldPrefix), uses.of(request, ownPrefix)];
  const isAdopted = own.openers > 1 && outlasts(own, timeOf(own.first));
  // How much a re-billed tail takes depends on which request came last.
  const hadExpired = (): boolean =>
    readable - request.matched < WORTH_MOVING + (request.call().cache?.mode.rebilledTail ?? 0);
  return isAdopted && (own.first === request.number || hadExpired() || !outlasts(old, request.row.at));
}

const messagesIn = (request: TracedRequest): number =>
  request.call().sent.blocks.filter(({ section }) => section === 'messages').length;

/** Dropping or summing up many turns at once is the cure for a sliding window. */
function isCompaction(miss: Miss): boolean {
  if (miss.finding.kind !== 'history-rewritten') return false;
  const [request, relative] = [miss.request, relativeOf(miss)];
  return request.tokens < relative.tokens * 0.9 && messagesIn(request) < messagesIn(relative) * 0.75;
}

/** A conversation that had been growing as it should gets other last turns: a user's edits, or parallel calls. */
function excuseBranches(misses: List<Miss>): void {
  const branches = new Set<number>();
  for (const miss of misses) {
    if (miss.finding.kind !== 'breakpoint-after-change') continue;
    const relative = relativeOf(miss);
    const isInConversation = relative.isNextTurn || branches.has(relative.number);
    if (!isInConversation && !relative.hasGrown) continue;
    const lastReply = relative.call().prompt.blocks.findLastIndex(isReply);
    if (lastReply === -1 || miss.block <= lastReply) continue;
    if (isInConversation) branches.add(miss.request.number);
    excuse(miss);
  }
}

/** The share of its last turn that a request could have read. Undefined if it also lost something before that turn. */
function repeatedShareOfLastTurn({ request, finding, readable }: Miss): number | undefined {
  if (finding.kind !== 'changing-prefix' && finding.kind !== 'breakpoint-after-change') return undefined;
  const call = request.call();
  const lastTurn = call.prompt.blocks.findLastIndex((block) => block.section !== 'messages' || isReply(block)) + 1;
  const before = tokensBefore(call, lastTurn);
  const read = Math.max(request.read, request.usage.read / request.scale);
  return before - read < Math.max(WORTH_MOVING, before / 10) ? (readable - before) / (call.tokens - before) : undefined;
}

/** Asking again about one document repeats nearly all of a turn, and needs fewer requests to be a habit than a part does. */
const NEARLY_ALL = 0.8;
const HABITS = { whole: { requests: 3, share: 0.25 }, part: { requests: 8, share: 0.75 } };
/** Two patterns that are no hash of a text. */
const NO_PATTERN = 0;
const WHOLE_TURN = 1;

/** What a miss must have in common with others to be a habit. One with no pattern is a fault by itself. */
function patternOf(miss: Miss): number {
  const { request, finding, lastRepeated } = miss;
  if (finding.kind === 'history-rewritten') {
    return isConversation({ first: relativeOf(miss).call(), second: request.call() }) ? NO_PATTERN : lastRepeated;
  }
  const share = repeatedShareOfLastTurn(miss);
  return share === undefined ? NO_PATTERN : share >= NEARLY_ALL ? WHOLE_TURN : lastRepeated;
}

/** The misses have one setup and one pattern. */
function isHabit(misses: List<Miss>, pattern: number, uses: PrefixUses): boolean {
  const habit = pattern === WHOLE_TURN ? HABITS.whole : HABITS.part;
  const [first, last] = [misses.get(0), misses.get(misses.length - 1)];
  if (misses.length < Math.min(habit.requests, uses.of(first.request, first.setup).openers - 1)) return false;
  return misses.length >= (last.openers - first.openers + 1) * habit.share;
}

function excuse({ request }: Miss): void {
  request.finding = undefined;
}

/** Retrieval gives two questions the same document or example now and then. No layout of the prompt could count on that. */
function excuseCoincidences(misses: List<Miss>, uses: PrefixUses): void {
  const patterns = misses.values(patternOf);
  const withPattern = misses.map((miss, place) => ({ miss, pattern: patterns[place] as number }));
  for (const withOneSetup of withPattern
    .filter(({ pattern }) => pattern !== NO_PATTERN)
    .groupsBy(({ miss }) => miss.setup)) {
    for (const group of withOneSetup.groupsBy(({ pattern }) => pattern)) {
      const alike = group.map(({ miss }) => miss);
      if (!isHabit(alike, group.get(0).pattern, uses)) for (const miss of alike) excuse(miss);
    }
  }
}

/** A side task may start once or twice with other tools, settings or notes. In a log of many requests, that is no pattern. */
function excuseOneOffs(misses: List<Miss>, requests: number): void {
  const costly = misses.filter(({ request, readable }) => lostTokens(request, readable) > 0);
  for (const [kind, alike] of costly.groupBy(({ finding }) => finding.kind)) {
    if (!/-changed?$/.test(kind) || alike.length >= Math.min(3, requests / 10)) continue;
    for (const miss of alike) if (!miss.request.call().sent.blocks.some(isReply)) excuse(miss);
  }
}

/** Takes the fault from each request that missed in the normal course of things. `requests` are in time order. */
export function excuseByDesign(requests: List<TracedRequest>, uses: PrefixUses): void {
  const misses = missesAmong(requests);
  for (const miss of misses) nameFirstMisses(miss, uses);
  excuseBranches(misses);
  const normalUses = [startsNewVersion, lacksSmallLayer, isCompaction];
  for (const miss of missesAmong(requests)) if (normalUses.some((isNormal) => isNormal(miss, uses))) excuse(miss);
  excuseCoincidences(missesAmong(requests), uses);
  excuseOneOffs(missesAmong(requests), requests.length);
}
