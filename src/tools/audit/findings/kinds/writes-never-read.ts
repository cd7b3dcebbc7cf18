import type { List } from '../../../../core/columns/list.ts';
import { countBefore } from '../../../../core/engine/collections.ts';
import type { Time } from '../../../../core/engine/time.ts';
import { GUIDE } from '../../../../core/text/routes.ts';
import type { Openings } from '../../openings.ts';
import { billRow } from '../../price.ts';
import type { PricedRow, Rows } from '../../rows/priced-row.ts';
import { type LinkedRequest, overlaps, type Requests, type Thread } from '../../threads.ts';
import { fromAgent, modelsOf, mostly } from '../../wording/rows.ts';
import { rebilled } from '../cause.ts';
import type { FindingRule } from '../rule.ts';

/** A request that reads this share of what the one before it cached is the next turn of a conversation. */
const MOST_OF_IT = 0.9;

function markUnread(row: PricedRow, unread: number, isLastTurn = false): void {
  const tokens = Math.min(unread, row.written);
  if (tokens <= 0 || row.causeKind || !row.tariff.writes) return;
  row.cause = { kind: 'writes-never-read', tokens, usageIfFixed: rebilled(row.usage, tokens, 'input'), isLastTurn };
}

/** The openings that read something, in time order. */
interface Hits {
  requests: Requests;
  times: Float64Array;
}

function hitsAmong(openings: Requests): Hits {
  const requests = openings.filter(({ read }) => read > 0);
  return { requests, times: requests.values(({ at }) => at) };
}

/** How much the next thread to open read while this entry was alive. It may have read this very write. */
function readByNextOpening(request: LinkedRequest, hits: Hits | undefined): number {
  const next = hits?.requests.at(countBefore(hits.times, request.at + 1));
  return next && next.at < request.at + request.cache.duration ? next.read : 0;
}

const readNothing = (requests: Requests): boolean => requests.every(({ read }) => read === 0);

/** An entry still alive at the last request may yet be read, unless requests that had the chance all read nothing. */
function readsPossibleAfter(requests: Requests): Time {
  if (requests.length === 0) return Infinity;
  let [first, last] = [requests.get(0), requests.get(0)];
  for (const request of requests) {
    if (request.at < first.at) first = request;
    if (request.at >= last.at) last = request;
  }
  const hadChance = !first.isSameRecordAs(last) && !overlaps(last, first);
  return hadChance && readNothing(requests) ? Infinity : last.at;
}

/** `timedRequests` are those of all threads. */
function markUnreadWrites(threads: List<Thread>, openings: Openings, timedRequests: Requests): void {
  const logEnd = readsPossibleAfter(timedRequests);
  const openingHits = new Map([...openings].map(([model, all]) => [model, hitsAmong(all)]));
  const untimed = threads.filter(({ timed, cached }) => !timed && cached).map(({ requests }) => requests);
  // Without times, a write is known to be unread only when other requests were made and none read anything.
  const noneRead = untimed.sum(({ length }) => length) > 1 && untimed.every(readNothing);

  for (const { requests, timed } of threads) {
    let next: LinkedRequest | undefined;
    for (let index = requests.length - 1; index >= 0; index--) {
      const request = requests.get(index);
      if (request.prefix === 0) continue;
      const isSettled = next ? !next.causeKind || next.causeKind === 'writes-never-read' : timed || noneRead;
      const mayYetBeRead = timed && !next && request.at + request.cache.duration > logEnd;
      if (request.written > 0 && isSettled && !mayYetBeRead) {
        const unread = request.prefix - (next?.read ?? 0);
        const readByOthers = timed && unread > 0 ? readByNextOpening(request, openingHits.get(request.model)) : 0;
        const isLastTurn = !next && index > 0 && request.read >= requests.get(index - 1).prefix * MOST_OF_IT;
        markUnread(request, Math.min(unread, request.prefix - readByOthers), isLastTurn);
      }
      next = request;
    }
  }
}

/** Totals hide single writes, but a model that wrote more than it read left at least the difference unread. */
function markUnreadTotals(rows: Rows): void {
  let unread = rows.sum(({ written, read }) => written - read);
  for (const row of rows) {
    markUnread(row, unread);
    unread -= row.cause?.tokens ?? 0;
  }
}

const MOVE_THE_BREAKPOINT =
  'Put the breakpoint after the last part that later requests repeat. Set none on a prefix that is used less than once in a lifetime.';

function fixFor(rows: Rows): string {
  if (fromAgent(rows)) {
    return 'There is nothing to change. The agent sets the breakpoints, and cannot know which turn will be the last.';
  }
  return mostly(rows, ({ conversationNumber, read }) => conversationNumber !== 0 && read > 0)
    ? 'In a conversation, the last turn’s write is always wasted, because you cannot know that it is the last. If earlier turns are listed here too, move the breakpoint to before the part that changes.'
    : MOVE_THE_BREAKPOINT;
}

/** Paid writes that nothing went on to read. A write lost to a miss is counted with that miss, not here. */
export const writesNeverRead: FindingRule = {
  title: 'Writes never read',
  markCauses({ rows, threads, openings, requests }) {
    markUnreadWrites(threads, openings, requests);
    const totals = rows.filter((row) => row.traits.isTotal && billRow(row).complete);
    totals.groupBy(({ model }) => model).forEach(markUnreadTotals);
  },
  words({ rows, requests, tokens }) {
    const links = [{ text: 'When caching costs more', route: GUIDE.costsMore }];
    if (mostly(rows, ({ totals }) => totals)) {
      return {
        evidence: `${modelsOf(rows)} wrote ${tokens} more than were read, so at least that many were written and never used.`,
        doubt: 'Totals cannot show whether those entries expired or their prefix changed.',
        fix: MOVE_THE_BREAKPOINT,
        links,
      };
    }
    return {
      evidence: `${requests} paid the write price for ${tokens} that no later request read.`,
      doubt: 'A request that is not in this log may have read them.',
      fix: fixFor(rows),
      links,
    };
  },
  remedy: {
    name: 'Stop writing what is never read',
    helps: ({ traits, cause }) => !traits.agent && !cause?.isLastTurn,
  },
};
