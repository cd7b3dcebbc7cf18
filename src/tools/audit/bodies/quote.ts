/** Quotes a break from one of its own requests. Findings are shared by the whole log, so their excerpts will not do. */
import type { List } from '../../../core/columns/list.ts';
import { compare } from '../../check/compare/comparison.ts';
import type { Excerpt } from '../../check/compare/excerpt.ts';
import { findingsForTwo } from '../../check/findings/all.ts';
import type { Finding } from '../../check/findings/finding.ts';
import type { Fault } from './fault.ts';
import { isQuotable } from './pair-findings.ts';
import type { TracedRequest } from './traced-request.ts';

interface Sighting {
  request: TracedRequest;
  finding: Finding;
}

interface Quote {
  request: TracedRequest;
  excerpt: Excerpt;
}

/** Comparing text is slow, and nearly always the first or the second pair shows the fault. */
const MOST_TRIED = 20;

function quoteOf({ request, finding }: Sighting): Quote | undefined {
  const { bodies, requests } = request.trace;
  const witness = requests.get((request.fault as Fault).witness);
  const own = findingsForTwo(compare(bodies.withText(witness.call()), bodies.withText(request.call()))).find(
    ({ kind, path }) => kind === finding.kind && path === finding.path,
  );
  // A copy, because an excerpt would keep the whole text that it was cut from.
  return own?.excerpt && isQuotable(own) ? { request, excerpt: structuredClone(own.excerpt) } : undefined;
}

/** The first of them that shows its fault in text that was kept. */
export function quoteFrom(sightings: List<Sighting>): Quote | undefined {
  let tried = 0;
  for (const sighting of sightings) {
    // The first is always tried, because a changed setting can be quoted with none of the prompt's text.
    if (!sighting.finding.excerpt || (tried > 0 && !sighting.request.fault?.hasText)) continue;
    const quote = quoteOf(sighting);
    if (quote || ++tried === MOST_TRIED) return quote;
  }
  return undefined;
}
