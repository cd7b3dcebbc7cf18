/** Groups the faults in a log's request bodies by cause and place, and prices each group. */
import { List } from '../../../core/columns/list.ts';
import { groupBy, largest } from '../../../core/engine/collections.ts';
import { compareMoney, type Money } from '../../../core/engine/money.ts';
import { DAY, DAYS_IN_MONTH, type Time } from '../../../core/engine/time.ts';
import { countOf, formatDay, formatMoney } from '../../../core/text/format.ts';
import type { Excerpt } from '../../check/compare/excerpt.ts';
import { code, type Finding, type FindingKind } from '../../check/findings/finding.ts';
import { rebilled } from '../findings/cause.ts';
import { RULES } from '../findings/rules.ts';
import { Ledger } from '../ledger.ts';
import type { Fault } from './fault.ts';
import { withoutIndexes } from './pair-findings.ts';
import { quoteFrom } from './quote.ts';
import { CLOSE_ENOUGH, type TracedRequest } from './traced-request.ts';

/** Misses with one cause at one place. `kind` and `path` are those of the prompt check. */
export interface Break {
  kind: FindingKind;
  path?: string;
  title: string;
  /** The first and the last such miss. Left out when the log has no times. */
  since?: Time;
  last?: Time;
  requests: number;
  /** What they paid over the read price. Undefined when none of them has a price. */
  amount?: Money;
  /** At the rate since the first miss. Left out when the misses have stopped, or the log has no times. */
  perMonth?: Money;
  sentence: string;
  fix: string;
  /** A route from the site's root. */
  guide: string;
  /** The only field that holds prompt text. */
  excerpt?: Excerpt;
  /** The request that the excerpt is from, or else the first at `path`. */
  file: string;
  line: number;
}

/** Token estimates are a little off, so a smaller gap from the logged read is no miss. */
const ESTIMATE_SLACK = 0.02;

/** The logged tokens that a request lost, if it could have read `readable` estimated ones. */
export function lostTokens({ prompt, scale, usage }: TracedRequest, readable: number): number {
  const tokens = Math.min(Math.round(readable * scale), prompt) - usage.read;
  return tokens > prompt * ESTIMATE_SLACK ? tokens : 0;
}

function lostToFault(request: TracedRequest): number {
  const { fault } = request;
  if (!fault) return 0;
  const lost = lostTokens(request, fault.readable);
  // An edit in the history cannot lose what stands before it. A changed setting can.
  const lostItsStart =
    fault.isInMessages && request.shortfall > CLOSE_ENOUGH && !fault.finding.kind.endsWith('-changed');
  return lostItsStart ? Math.min(lost, Math.round((fault.readable - request.read) * request.scale)) : lost;
}

/** A stretch of the tokens that a request lost, counted from the end of what it read. */
export interface Loss {
  request: TracedRequest;
  from: number;
  to: number;
}

/** What the tokens paid over the read price. */
export function costOfLosses(losses: Iterable<Loss>): Money {
  const [before, after] = [new Ledger(), new Ledger()];
  for (const {
    request: { tariff, usage },
    from,
    to,
  } of losses) {
    before.add(tariff, from === 0 ? usage : rebilled(usage, from, 'read'));
    after.add(tariff, rebilled(usage, to, 'read'));
  }
  return before.bill().total - after.bill().total;
}

/** Corrects what was guessed from counts alone with what the bodies show. */
export function markBreaks(traced: List<TracedRequest>): void {
  for (const request of traced) {
    const { row, hasUsage, usage } = request;
    if (!hasUsage) continue;
    const tokens = lostToFault(request);
    let { cause } = row;
    if (tokens > 0 && usage.read + row.written > 0 && !(cause && RULES[cause.kind].explains)) {
      cause = { kind: 'prefix-changed', tokens, usageIfFixed: rebilled(usage, tokens, 'read') };
    }
    if (!cause) continue;
    const unchanged = cause.kind === 'expiry' ? Math.round(request.matched * request.scale) : undefined;
    row.cause = { ...cause, inBreak: tokens > 0, unchanged };
  }
}

/** One fix serves all the tools, whichever of them happens to differ first. */
const IN_ANY_TOOL: FindingKind[] = ['tools-reordered', 'tools-changed', 'key-order'];

/** A fault in the history moves along as conversations grow, and is still one fault. */
function placeOf({ kind, path = '' }: Finding, isInMessages: boolean): string {
  if (IN_ANY_TOOL.includes(kind) && /\btools\b/.test(path)) return 'tools';
  return isInMessages ? withoutIndexes(path) : path;
}

export const commonest = <T>(items: List<T>, keyOf: (item: T) => unknown): List<T> =>
  largest([...items.groupBy(keyOf).values()], 1, ({ length }) => length)[0] ?? items;

const asClause = (title: string): string => `${title.charAt(0).toLowerCase()}${title.slice(1)}`;

/** Follows "missed": the place, if it has one, and the cause. */
export const whereAndWhy = ({ path, title }: Pick<Finding, 'path' | 'title'>): string =>
  `${path === undefined ? '' : ` at ${code(path)}`}: ${asClause(title)}`;

/** One fault in one request, with the tokens that are put down to it. */
interface Miss extends Loss {
  finding: Finding;
  isInMessages: boolean;
  /** Another fault of the request, which has to be fixed too. */
  other?: Finding;
}

const causeOf = ({ finding, isInMessages }: Pick<Miss, 'finding' | 'isInMessages'>): string =>
  `${finding.kind} ${placeOf(finding, isInMessages)}`;

/** The requests that have one first fault. If most have a second, that takes the tokens from its block on. */
function missesIn(requests: List<TracedRequest>): List<Miss>[] {
  const behindOf = ({ fault }: TracedRequest): string | undefined =>
    fault?.behind && causeOf({ finding: fault.behind, isInMessages: true });
  const alike = commonest(requests, behindOf);
  const usual = alike.length * 2 >= requests.length ? behindOf(alike.get(0)) : undefined;

  const firstMiss = (request: TracedRequest): Miss => {
    const { finding, isInMessages, behind, beforeBehind } = request.fault as Fault;
    const other = usual !== undefined && behindOf(request) === usual ? behind : undefined;
    const lost = lostToFault(request);
    // Two faults in one text cannot be priced apart.
    const isApart = other !== undefined && other.path !== finding.path;
    const own = isApart ? Math.round(beforeBehind * request.scale) - request.usage.read : lost;
    return { request, finding, isInMessages, other, from: 0, to: Math.max(0, Math.min(own, lost)) };
  };
  const secondMiss = ({ request, finding, other = finding, to }: Miss): Miss => {
    const isInMessages = (request.fault as Fault).isBehindInMessages;
    return { request, finding: other, isInMessages, other: finding, from: to, to: lostToFault(request) };
  };
  const first = requests.map(firstMiss);
  const second = first.filter(({ request, other, to }) => other && to < lostToFault(request)).map(secondMiss);
  return second.length > 0 ? [first, second] : [first];
}

/** Where most of the misses have another fault, fixing only this one would save little. */
function fixFor({ fix }: Finding, misses: List<Miss>): string {
  const hindered = misses.filter(({ other }) => other);
  const other = hindered.length * 2 >= misses.length && commonest(hindered, (miss) => miss.other?.path).first?.other;
  if (!other) return fix;
  const place = other.path === undefined ? 'Also,' : `Also fix ${code(other.path)}, where`;
  return `${fix} ${place} ${asClause(other.title)}. ${other.fix}`;
}

/** Misses have stopped if none came in the last day, and none in this share of the requests since they began. */
const QUIET_SHARE = 0.2;

function monthlyCost(amount: Money, since: Time, last: Time, times: Float64Array): Money | undefined {
  const end = times.at(-1) ?? last;
  const after = (time: Time): number => times.reduce((count, at) => count + Number(at > time), 0);
  if (end - last > DAY || after(last) > after(since) * QUIET_SHARE) return undefined;
  // Traffic comes in daily and weekly cycles, so its volume is taken from whole days.
  const days = Math.min(7, Math.floor((end - (times[0] ?? end)) / DAY));
  if (days === 0) return amount * BigInt(DAYS_IN_MONTH);
  return (amount * BigInt(after(end - days * DAY) * DAYS_IN_MONTH)) / BigInt((after(since) + 1) * days);
}

function sentenceOf(found: Omit<Break, 'sentence'>, isShortLog: boolean, areHitsSure: boolean): string {
  const { since, last, requests, amount, perMonth } = found;
  const basis = isShortLog ? 'if this log is one day’s traffic' : 'at that rate';
  const missed = `${countOf(requests, 'request')} missed${whereAndWhy(found)}.`;
  const [from, to] = [since, last].map((time) => (time === undefined ? undefined : formatDay(time)));
  const when = perMonth !== undefined ? `Since ${from}, ` : from === to ? `On ${from}, ` : `From ${from} to ${to}, `;
  const monthly = perMonth === undefined ? '' : `, or ${formatMoney(perMonth)} a month ${basis}`;
  const about = areHitsSure ? 'about' : 'up to';
  const cost = amount === undefined ? 'They have no price.' : `That cost ${about} ${formatMoney(amount)}${monthly}.`;
  return `${from === undefined ? '' : when}${missed} ${cost}`;
}

const isTimed = ({ row }: TracedRequest): boolean => row.traits.hasTime;

function breakOf(misses: List<Miss>, times: Float64Array): Break {
  const typical = commonest(misses, ({ finding }) => finding.path);
  const { finding, request: firstRequest } = typical.get(0);
  // Late in a long log, the text of a conversation is kept only from its first rewrite on.
  const quote = quoteFrom(typical) ?? quoteFrom(misses.filter((miss) => miss.finding.path !== finding.path));
  const request = quote?.request ?? firstRequest;
  const { kind, path, title, guide } = finding;
  const priced = misses.filter(({ request: { tariff } }) => tariff.input && tariff.read);
  const amount = priced.length > 0 ? costOfLosses(priced) : undefined;
  const timed = misses.filter((miss) => isTimed(miss.request));
  const [since, last] = [timed.first?.request.row.at, timed.last?.request.row.at];
  const isRepeated = amount !== undefined && since !== undefined && last !== undefined && since < last;
  const perMonth = isRepeated ? monthlyCost(amount, since, last, times) : undefined;
  const [{ file }, { line }] = [request.row.traits, request.row];
  const [requests, fix] = [misses.length, fixFor(finding, misses)];
  const found = { kind, path, title, since, last, requests, amount, perMonth, fix, guide, file, line };
  const isShortLog = (times.at(-1) ?? 0) - (times[0] ?? 0) < DAY;
  const areHitsSure = (firstRequest.call().cache?.hitRate ?? 1) === 1;
  return { ...found, sentence: sentenceOf(found, isShortLog, areHitsSure), excerpt: quote?.excerpt };
}

/** In time order. */
function joined([first, ...others]: List<Miss>[]): List<Miss> {
  const [head, tail] = [first as List<Miss>, others.length > 0 ? joined(others) : undefined];
  if (!tail) return head;
  const missAt = (place: number): Miss => (place < head.length ? head.get(place) : tail.get(place - head.length));
  return new List(missAt, head.length + tail.length).sortedBy(({ request }) => request.number);
}

/** `traced` is in time order. The most expensive come first. */
export function breaksOf(traced: List<TracedRequest>): Break[] {
  const times = traced.filter(isTimed).values(({ row }) => row.at);
  const byFirstFault = traced.filter(lostToFault).groupBy(({ fault }) => causeOf(fault as Fault));
  // One cause can be the first fault of some requests and the second of others.
  const byCause = groupBy([...byFirstFault.values()].flatMap(missesIn), (misses) => causeOf(misses.get(0)));
  return Array.from(byCause.values(), (lists) => breakOf(joined(lists), times)).sort(
    (a, b) => compareMoney(b.amount ?? 0n, a.amount ?? 0n) || b.requests - a.requests,
  );
}
