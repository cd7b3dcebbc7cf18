/** Quotes a break from one of its own requests. Findings are shared by the whole log, so their excerpts will not do. */
import type { List } from '../../../core/columns/list.ts';
import { compare } from '../../check/compare/comparison.ts';
import { findingsForTwo } from '../../check/findings/all.ts';
import type { Finding } from '../../check/findings/finding.ts';
import type { Fault } from './fault.ts';
import { isQuotable } from './pair-findings.ts';
import type { TracedRequest } from './traced-request.ts';

interface Sighting {
  request: TracedRequest;
  finding: Finding;
}

/** Comparing text is slow, and nearly always the first or the second pair shows the fault. */
const MOST_TRIED = 20;

function withOwnExcerpt({ request, finding }: Sighting): Sighting | undefined {
  const { bodies, requests } = request.trace;
  const witness = requests.get((request.fault as Fault).witness);
  const own = findingsForTwo(compare(bodies.withText(witness.call()), bodies.withText(request.call()))).find(
    ({ kind, path }) => kind === finding.kind && path === finding.path,
  );
  // A copy, because an excerpt would keep the whole text that it was cut from.
  return own && isQuotable(own)
    ? { request, finding: { ...finding, excerpt: structuredClone(own.excerpt) } }
    : undefined;
}

/** The first of them that shows its fault in text that was kept. */
export function quoteFrom(sightings: List<Sighting>): Sighting | undefined {
  let tried = 0;
  for (const sighting of sightings) {
    if (!sighting.finding.excerpt || !sighting.request.fault?.hasText) continue;
    const quote = withOwnExcerpt(sighting);
    if (quote || ++tried === MOST_TRIED) return quote;
  }
  return undefined;
}
