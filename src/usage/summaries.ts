/** Some rows add up a run whose requests may also be listed, in any file. No token may count in both. */
import { undated } from '../engine/models.ts';
import { promptTokens, UNSTATED_LIFETIME, type Usage, writtenTokens } from '../engine/usage.ts';
import { sumOfParts } from './formats/iterations.ts';
import type { Part, UsageRecord } from './record.ts';

type Counts = [input: number, read: number, written: number, output: number];

/** The totals before a running total are looked for among this many of the next smaller ones. */
const NEIGHBOURS = 64;

const countsOf = (usage: Usage): Counts => [usage.input, usage.read, writtenTokens(usage), usage.output];
const partsOf = ({ parts, usage }: UsageRecord): Part[] => parts ?? [{ kind: 'message', usage }];
const carriedBy = ({ totals }: UsageRecord): number => totals?.carried ?? 0;
const modelOf = (part: Part, record: UsageRecord): string => undated(part.model ?? record.model ?? '');

function countsByModel(records: UsageRecord[]): Map<string, Counts> {
  const sums = new Map<string, Counts>();
  for (const record of records) {
    for (const part of partsOf(record)) {
      const model = modelOf(part, record);
      sums.set(model, countsOf(part.usage).map((count, at) => count + (sums.get(model)?.[at] ?? 0)) as Counts);
    }
  }
  return sums;
}

/**
 * Claude Code's totals run on from turn to turn, but before 2.1.277 they start again when a session is resumed.
 * https://code.claude.com/docs/en/agent-sdk/cost-tracking
 */
function includes(later: UsageRecord, earlier: UsageRecord): boolean {
  if (carriedBy(later) < promptTokens(earlier.usage)) return false;
  const reached = countsByModel([later]);
  return [...countsByModel([earlier])].every(([model, counts]) =>
    counts.every((count, at) => count <= (reached.get(model)?.[at] ?? 0)),
  );
}

/** Each of the totals replaces at most one other: the largest that it includes. */
function latestOf(summaries: UsageRecord[]): UsageRecord[] {
  const bySize = summaries.toSorted(
    (a, b) => promptTokens(b.usage) - promptTokens(a.usage) || carriedBy(b) - carriedBy(a),
  );
  const replaced = new Set<UsageRecord | undefined>();
  bySize.forEach((later, place) => {
    const smaller = bySize.slice(place + 1, place + 1 + NEIGHBOURS);
    replaced.add(smaller.find((earlier) => !replaced.has(earlier) && includes(later, earlier)));
  });
  return summaries.filter((summary) => !replaced.has(summary));
}

/** Takes from `usage` what `listed` still holds, and from `listed` what it took. */
function less(usage: Usage, listed: Counts = [0, 0, 0, 0]): Usage {
  const [input, read, written, output] = countsOf(usage).map((count, at) => {
    const taken = Math.min(count, listed[at] as number);
    listed[at] = (listed[at] as number) - taken;
    return count - taken;
  }) as Counts;
  const [lifetime = UNSTATED_LIFETIME, another] = Object.keys(usage.writes ?? {});
  return { input, read, output, ...(written > 0 && { writes: { [another ? UNSTATED_LIFETIME : lifetime]: written } }) };
}

/** What the totals hold beyond the listed requests: an agent's side calls, and output that was logged too early. */
function unlisted(summaries: UsageRecord[], requests: UsageRecord[]): UsageRecord[] {
  if (requests.length === 0) return summaries;
  const [listed, summed] = [countsByModel(requests), countsByModel(summaries)];
  // Spans may count the cache another way than their parents, and a model under two names would count twice.
  if (!summaries[0]?.agent || [...listed.keys()].some((model) => !summed.has(model))) return [];
  const at = requests.at(-1)?.at;
  return summaries.flatMap((summary) => {
    const parts = partsOf(summary)
      .map((part) => ({ ...part, usage: less(part.usage, listed.get(modelOf(part, summary))) }))
      .filter(({ usage }) => promptTokens(usage) + usage.output > 0);
    return parts.length === 0 ? [] : { ...summary, at, endedAt: at, parts, usage: sumOfParts(parts) };
  });
}

/** `records` hold each request and each summary once. What is left of the summaries comes last. */
export function withSummariesSettled(records: UsageRecord[]): UsageRecord[] {
  const runs = new Map<string | undefined, { summaries: UsageRecord[]; requests: UsageRecord[] }>();
  const others = records.filter((record) => {
    const name = record.totals?.run;
    if (name === undefined) return true;
    const run = runs.get(name) ?? { summaries: [], requests: [] };
    runs.set(name, run);
    run.summaries.push(record);
    return false;
  });
  if (runs.size === 0) return records;
  for (const record of others) runs.get(record.trace ?? record.conversation)?.requests.push(record);
  return others.concat(
    [...runs.values()].flatMap(({ summaries, requests }) => unlisted(latestOf(summaries), requests)),
  );
}
