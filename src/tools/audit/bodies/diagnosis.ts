/** What a log's request bodies show: the faults, how well they predict the logged hits, and what they leave unexplained. */
import type { List } from '../../../core/columns/list.ts';
import type { Money } from '../../../core/engine/money.ts';
import { countOf, formatCount, formatMoney, formatPercent } from '../../../core/text/format.ts';
import type { Examination } from '../examine.ts';
import { type Break, breaksOf, commonest, costOfLosses, lostTokens, whereAndWhy } from './breaks.ts';
import { PARTIAL_BODY } from './store/kept.ts';
import { CLOSE_ENOUGH, type TracedRequest } from './traced-request.ts';

export interface BodyDiagnosis {
  /** The requests whose bodies were played. */
  requests: number;
  breaks: Break[];
  /** Of the requests that logged usage too, how many read what the simulator predicts. */
  prediction?: { requests: number; matched: number };
  /** Requests that should have hit, going by their bodies, and did not. */
  unexplained?: { requests: number; amount: Money };
  notes: string[];
}

function unexplainedAmong(logged: List<TracedRequest>): BodyDiagnosis['unexplained'] {
  const losses = logged
    .filter(
      ({ shortfall, finding, row }) => shortfall > CLOSE_ENOUGH && !finding && row.causeKind !== 'parallel-cold-start',
    )
    .map((request) => ({ request, from: 0, to: lostTokens(request, request.read) }))
    .filter(({ to }) => to > 0);
  return losses.length > 0 ? { requests: losses.length, amount: costOfLosses(losses) } : undefined;
}

/** A date that changes overnight hides in a few requests, and no lifetime would have lasted so long. */
const HIDDEN_SHARE = 0.25;

/** The commonest fault that is no break, because its requests found the cache expired anyway. */
function hiddenFault(bodies: List<TracedRequest>, breaks: Break[]): string | undefined {
  const hiding = bodies.filter(
    ({ hiddenFinding }) => hiddenFinding && breaks.every(({ kind }) => kind !== hiddenFinding.kind),
  );
  const alike = commonest(hiding, ({ hiddenFinding }) => hiddenFinding?.kind);
  const finding = alike.length >= bodies.length * HIDDEN_SHARE ? alike.first?.hiddenFinding : undefined;
  return (
    finding &&
    `${countOf(alike.length, 'request')} found the cache expired, and with a longer lifetime would still have missed${whereAndWhy(finding)}. ${finding.fix} Then audit again, to compare lifetimes.`
  );
}

function notPlayed({ rows, bodies, loggedBodies }: Examination): string | undefined {
  let others = -bodies.count(({ hasUsage }) => hasUsage);
  let why = PARTIAL_BODY;
  for (const row of rows) {
    if (row.isFirstOfRecord) others++;
    if (why === PARTIAL_BODY && row.body !== undefined) why = loggedBodies.problemOf(row.body) ?? why;
  }
  return others === 0 ? undefined : `${countOf(others, 'request')} could not be compared. ${why}`;
}

/** Undefined when no row holds a body. */
export function diagnoseBodies(examination: Examination): BodyDiagnosis | undefined {
  const { bodies, rows, loggedBodies, mayBeBiased } = examination;
  const hasBodies = !mayBeBiased && !loggedBodies.isEmpty && rows.some(({ body }) => body !== undefined);
  if (bodies.length === 0 && !hasBodies) return undefined;
  const logged = bodies.filter(({ hasUsage, row }) => hasUsage && row.prompt > 0);
  const matched = logged.count(({ shortfall }) => Math.abs(shortfall) <= CLOSE_ENOUGH);
  const unexplained = unexplainedAmong(logged);
  const unlogged = bodies.count(({ hasUsage }) => !hasUsage);
  const breaks = breaksOf(bodies);
  const noFault =
    breaks.length === 0 && bodies.length > 0 && `The bodies of ${countOf(bodies.length, 'request')} show no fault.`;
  const notes = [
    hiddenFault(bodies, breaks) ?? noFault,
    logged.length > 0 &&
      `From the bodies alone, we predicted the logged cache read for ${formatCount(matched)} of ${countOf(logged.length, 'request')} (${formatPercent(matched / logged.length)}).`,
    unexplained &&
      `The bodies cannot explain ${countOf(unexplained.requests, 'miss', 'misses')}, which cost about ${formatMoney(unexplained.amount)}. The prefix was unchanged. The provider may have dropped it early, the request may have reached another server or account, or something may have changed it after it was logged.`,
    unlogged > 0 &&
      `No usage is logged for ${countOf(unlogged, 'request')}, so their tokens are estimated from the text.`,
    notPlayed(examination),
  ];
  return {
    requests: bodies.length,
    breaks,
    prediction: logged.length > 0 ? { requests: logged.length, matched } : undefined,
    unexplained,
    notes: notes.filter((note) => typeof note === 'string'),
  };
}
