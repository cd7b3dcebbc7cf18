/** Some rows add up a run whose requests may also be listed, in any file. No token may count in both. */
import { digestOf } from '../../columns/digest.ts';
import { groupBy, sumOf, upsert } from '../../engine/collections.ts';
import { promptTokens, totalTokens, UNSTATED_LIFETIME, type Usage, writtenTokens } from '../../engine/usage.ts';
import type { Problem, UsageRecord } from '../record.ts';
import { isSameSize, usageOfAll } from '../sums.ts';
import { addRecord, type RecordTable } from '../table/record-table.ts';
import { recordsIn, without } from '../table/stored-record.ts';
import { modelKey } from '../terms.ts';
import { isTranscript } from './distinct.ts';
import { requestsAreMissing } from './parents.ts';

type Counts = [input: number, read: number, written: number, output: number, searches: number];

/** The totals before a running total are looked for among this many of the next smaller ones. */
const NEIGHBOURS = 64;

const countsOf = (usage: Usage): Counts => [
  usage.input,
  usage.read,
  writtenTokens(usage),
  usage.output,
  usage.extras?.webSearch ?? 0,
];
const modelOf = ({ model = '' }: { model?: string }): string => modelKey(model);

function countsByModel(records: UsageRecord[]): Map<string, Counts> {
  const sums = new Map<string, Counts>();
  for (const record of records) {
    for (const { model = record.model, usage } of record.parts ?? [record]) {
      const name = modelOf({ model });
      sums.set(name, countsOf(usage).map((count, at) => count + (sums.get(name)?.[at] ?? 0)) as Counts);
    }
  }
  return sums;
}

/** Takes from each record what `counted` still holds for its model, and from `counted` what it took. */
function less(records: UsageRecord[], counted: Map<string, Counts>, writesFrom: 'stated' | 'unstated'): UsageRecord[] {
  return records.flatMap((record) => {
    const pool = counted.get(modelOf(record)) ?? [0, 0, 0, 0, 0];
    const left = (count: number, at: 0 | 1 | 2 | 3 | 4): number => {
      const taken = Math.min(count, pool[at]);
      pool[at] -= taken;
      return count - taken;
    };
    const { input, read, writes = {}, output } = record.usage;
    const usage: Usage = { input: left(input, 0), read: left(read, 1), output: left(output, 3) };
    const stated = Object.keys(writes).filter((lifetime) => lifetime !== UNSTATED_LIFETIME);
    for (const lifetime of writesFrom === 'stated' ? [...stated, UNSTATED_LIFETIME] : [UNSTATED_LIFETIME, ...stated]) {
      const written = left(writes[lifetime] ?? 0, 2);
      if (written > 0) usage.writes = { ...usage.writes, [lifetime]: written };
    }
    const webSearch = left(record.usage.extras?.webSearch ?? 0, 4);
    if (webSearch > 0) usage.extras = { webSearch };
    if (totalTokens(usage) === totalTokens(record.usage)) return { ...record, usage };
    // Its cost and its count of requests were those of the whole.
    const totals = record.totals && { ...record.totals, requests: undefined };
    return totalTokens(usage) > 0 ? { ...record, usage, totals, loggedUsd: undefined } : [];
  });
}

interface Result {
  records: UsageRecord[];
  prompt: number;
  /** Prompt tokens that are not its own turn's, and so may be an earlier result's. */
  carried: number;
}

function resultOf(records: UsageRecord[]): Result {
  const prompt = sumOf(records, ({ usage }) => promptTokens(usage));
  return { records, prompt, carried: prompt - (records[0]?.totals?.result?.turn ?? 0) };
}

function includes(later: Result, earlier: Result): boolean {
  return later.carried >= earlier.prompt && less(earlier.records, countsByModel(later.records), 'stated').length === 0;
}

/**
 * Takes from each of Claude Code's results the largest other that it includes. Its totals run on from turn to turn,
 * but before 2.1.277 they start again when a session is resumed: https://code.claude.com/docs/en/agent-sdk/cost-tracking
 */
function turnsOf(summaries: UsageRecord[]): UsageRecord[] {
  const bySize = Array.from(groupBy(summaries, ({ totals }) => totals?.result?.name).values(), resultOf).sort(
    (a, b) => b.prompt - a.prompt || b.carried - a.carried,
  );
  const taken = new Set<Result | undefined>();
  return bySize.flatMap((later, place) => {
    const smaller = bySize.slice(place + 1, place + 1 + NEIGHBOURS);
    const earlier = smaller.find((other) => !taken.has(other) && includes(later, other));
    taken.add(earlier);
    return less(later.records, countsByModel(earlier?.records ?? []), 'unstated');
  });
}

/** What an agent's totals hold beyond its listed requests: side calls, and output that was logged too early. */
function unlistedIn(summaries: UsageRecord[], requests: UsageRecord[]): UsageRecord[] {
  const [listed, summed] = [countsByModel(requests), countsByModel(summaries)];
  // A model under two names would count twice.
  if ([...listed.keys()].some((model) => !summed.has(model))) return [];
  if (requests.length === 0) return turnsOf(summaries);
  const latest = new Map(requests.map((request) => [modelOf(request), request]));
  const at = requests.at(-1)?.at;
  return less(turnsOf(summaries), listed, 'stated').map((rest) => {
    const { service, regional, platform } = latest.get(modelOf(rest)) ?? {};
    return {
      ...rest,
      at,
      endedAt: at,
      service: rest.service ?? service,
      regional: rest.regional ?? regional,
      platform: rest.platform ?? platform,
    };
  });
}

/** Spans may count the cache another way than their parents do, so only the innermost level counts. */
function innermost(summaries: UsageRecord[]): UsageRecord[] {
  const agents = summaries.filter(({ totals }) => !totals?.workflow);
  const echoes = agents.filter(({ totals }) => totals?.summary === 'echo');
  // With nothing to repeat, an echo is the request itself.
  if (echoes.length > 0) return echoes.map(({ totals, ...request }) => request);
  const level = agents.length > 0 ? agents : summaries;
  const sum = usageOfAll(level);
  const outermost =
    level.length > 2 &&
    level.find(({ usage }) => usage.output * 2 === sum.output && promptTokens(usage) * 2 === promptTokens(sum));
  return level.filter((summary) => summary !== outermost);
}

/** A summary that the listed requests do not explain. `areLinked`: their parents are known, and it is not one. */
function unexplained(summaries: UsageRecord[], requests: UsageRecord[], areLinked: boolean): UsageRecord | undefined {
  const sum = usageOfAll(requests);
  const outputs = new Set(requests.map(({ usage }) => usage.output));
  return summaries.find(({ usage, totals }) => {
    if (usage.output > sum.output) return true;
    return areLinked && totals?.summary === 'sum' && !outputs.has(usage.output) && !isSameSize(usage, sum);
  });
}

interface Run {
  summaries: UsageRecord[];
  listed: Set<UsageRecord>;
}

export const hasRuns = ({ detailsList }: RecordTable): boolean =>
  detailsList.some(({ totals }) => totals?.run !== undefined);

/** By the digest of each run's name. */
function runsIn(table: RecordTable, transcriptCopies: UsageRecord[]): Map<string, Run> {
  const runs = new Map<string, Run>();
  const runNamed = (name: string | undefined): Run | undefined =>
    name === undefined ? undefined : runs.get(digestOf(name));
  const others = recordsIn(table).filter((record) => {
    const name = record.totals?.run;
    if (name !== undefined)
      upsert(runs, digestOf(name), () => ({ summaries: [], listed: new Set<UsageRecord>() })).summaries.push(
        record.toRecord(),
      );
    return name === undefined;
  });

  const copied = new Set(transcriptCopies.map(({ id }) => id));
  const counted = new Map<string | undefined, UsageRecord>();
  const requests: UsageRecord[] = [];
  for (const stored of others) {
    const { id, traits, trace, conversation } = stored;
    const isListed = !isTranscript(traits) && (runNamed(trace) ?? runNamed(conversation)) !== undefined;
    if (!isListed && !copied.has(id)) continue;
    const record = stored.toRecord();
    counted.set(id, record);
    if (isListed) requests.push(record);
  }
  for (const copy of [...transcriptCopies, ...requests]) {
    if (copy.totals?.summary) continue;
    const request = isTranscript(copy) && copy.id !== undefined ? upsert(counted, copy.id, () => copy) : copy;
    for (const name of [copy.trace, copy.conversation]) runNamed(name)?.listed.add(request);
  }
  return runs;
}

/**
 * Leaves only what the totals of each run add to its requests. `transcriptCopies` has every copy of each request in a
 * transcript, since a fork's log and its parent's both list it as their own.
 */
export function withRunsSettled(
  table: RecordTable,
  transcriptCopies: UsageRecord[],
  hasParent: (record: UsageRecord) => boolean,
  problems: Problem[],
): RecordTable {
  if (!hasRuns(table)) return table;
  const rests = Array.from(runsIn(table, transcriptCopies).values(), ({ summaries, listed }) => {
    const requests = [...listed];
    if (summaries.every(({ agent, totals, model }) => agent && model && totals?.summary === 'sum'))
      return unlistedIn(summaries, requests);
    if (requests.length === 0) return innermost(summaries);
    const larger = unexplained(summaries, requests, requests.some(hasParent));
    if (larger) problems.push(requestsAreMissing(larger));
    return [];
  });
  const settled = without(table, ({ totals }) => totals?.run !== undefined);
  for (const rest of rests.flat()) addRecord(settled, rest);
  return settled;
}
