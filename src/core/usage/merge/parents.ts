/** A span, run or message may repeat the usage of those beneath it. Their links and their sums show when it does. */
import { digestOf } from '../../columns/digest.ts';
import { upsert } from '../../engine/collections.ts';
import { SECOND } from '../../engine/time.ts';
import { promptTokens, type Usage } from '../../engine/usage.ts';
import type { Problem, Reading, UsageRecord } from '../record.ts';
import { addTo, cachedTokens, isSameSize, noUsage, usageOfAll } from '../sums.ts';
import type { RecordTable } from '../table/record-table.ts';
import { asObjects, recordsIn, rewritten } from '../table/stored-record.ts';
import { isTranscript } from './distinct.ts';

/** The digest of each span's key, with that of its parent's. */
export type Links = ReadonlyMap<string, string>;

export function linksOf(readings: Pick<Reading, 'links'>[]): Links {
  const links = new Map<string, string>();
  for (const reading of readings)
    for (const [span, parent] of reading.links ?? []) links.set(digestOf(span), digestOf(parent));
  return links;
}

export const keyOf = ({ span, id = '' }: Pick<UsageRecord, 'span' | 'id'>): string => span ?? id;

export const requestsAreMissing = ({ file, line }: UsageRecord): Problem => ({
  kind: 'incomplete',
  file,
  line,
  message: 'This total has usage that the requests listed under it do not. Only those requests were counted.',
});

const mayBeSum = ({ file, line }: UsageRecord): Problem => ({
  kind: 'overlap',
  file,
  line,
  message:
    'This row has at least as many tokens as the rows linked under it. Both were counted, but it may include them.',
});

interface Node {
  records: UsageRecord[];
  parent?: Node;
  /** Children that are not settled yet. */
  waiting: number;
  /** Everything that counts beneath it. */
  beneath: Usage;
  /** The records that count on the level directly beneath it. */
  children: UsageRecord[];
  /** There are totals beneath it, which count in its place if no call is listed. */
  hasTotalsBeneath?: boolean;
}

/** Only spans with usage are nodes. Each gets its nearest such ancestor as its parent. */
function treeOf(records: UsageRecord[], links: Links): Node[] {
  const nodes = new Map<string, Node>();
  const newNode = (): Node => ({ records: [], waiting: 0, beneath: noUsage(), children: [] });
  for (const record of records) upsert(nodes, keyOf(record), newNode).records.push(record);
  const nearest = new Map<string, Node | undefined>(nodes);
  for (const [key, node] of nodes) {
    const passed: string[] = [];
    let above = links.get(key);
    for (; above !== undefined && !nearest.has(above); above = links.get(above)) {
      // Also ends a loop of links.
      nearest.set(above, undefined);
      passed.push(above);
    }
    node.parent = above === undefined ? undefined : nearest.get(above);
    for (const each of passed) nearest.set(each, node.parent);
    if (node.parent) node.parent.waiting++;
  }
  return [...nodes.values()];
}

/** Outside a trace, `parent` may also mean the message before, which was over when its only child began. */
function mayBeMessageBefore({ trace, agent, at, endedAt = at }: UsageRecord, [child, another]: UsageRecord[]): boolean {
  return trace === undefined && !agent && !another && (endedAt ?? Infinity) + SECOND <= (child?.at ?? 0);
}

/** What a parent knew and its child did not. */
function inheriting(child: UsageRecord, parent: UsageRecord, isOnlyChild: boolean): UsageRecord {
  const { model, platform, at, conversation, kept } = parent;
  const saysMore =
    isOnlyChild && isSameSize(child.usage, parent.usage) && cachedTokens(parent.usage) > cachedTokens(child.usage);
  return {
    ...child,
    model: child.model ?? model,
    platform: child.platform ?? (child.model === undefined ? platform : undefined),
    at: child.at ?? at,
    conversation: child.conversation ?? conversation,
    kept: child.kept?.some(Boolean) ? child.kept : kept,
    usage: saysMore ? parent.usage : child.usage,
  };
}

/** Each record that changes, with what stands in its place. */
function settled(records: UsageRecord[], links: Links, problems: Problem[]): Map<UsageRecord, UsageRecord | undefined> {
  const replaced = new Map<UsageRecord, UsageRecord | undefined>();

  function repeatsChildren(record: UsageRecord, { beneath, children }: Node): boolean {
    const { usage, totals } = record;
    const sums = [beneath, usageOfAll(children), ...children.slice(-1).map((child) => child.usage)];
    const repeated = sums.find((sum) => isSameSize(usage, sum));
    // Each has its own response id, so their equal counts are chance.
    const areTwoResponses =
      children.length === 1 &&
      [record, ...children].every(({ hasSpanId, format, trace }) => hasSpanId && !trace && format === record.format);
    if ((!repeated || areTwoResponses) && !totals?.summary) {
      const isLarger = usage.output >= beneath.output && promptTokens(usage) > promptTokens(beneath);
      // In an agent's log, the parent is the message before.
      if (isLarger && !record.agent) problems.push(mayBeSum(record));
      return false;
    }
    if (!totals?.summary && mayBeMessageBefore(record, children)) {
      problems.push(mayBeSum(record));
      return false;
    }
    const hidesCache = children.length > 1 && cachedTokens(beneath) === 0 && cachedTokens(usage) > 0;
    if (usage.output > beneath.output || hidesCache) problems.push(requestsAreMissing(record));
    for (const child of children)
      replaced.set(child, inheriting(replaced.get(child) ?? child, record, children.length === 1));
    return true;
  }

  const ready = treeOf(records, links).filter(({ waiting }) => waiting === 0);
  for (const node of ready) {
    const counted = node.records.filter((record) => {
      const isRepeat =
        node.children.length > 0 ? repeatsChildren(record, node) : node.hasTotalsBeneath && !!record.totals?.summary;
      if (isRepeat) replaced.set(record, undefined);
      return !isRepeat;
    });
    const { parent } = node;
    if (!parent) continue;
    // A span that is no call may only hold copies of calls. Those are settled with the rest of its run.
    const calls = counted.filter(({ totals }) => !totals?.summary);
    addTo(addTo(parent.beneath, node.beneath), usageOfAll(calls));
    for (const child of calls.length > 0 ? calls : node.children) parent.children.push(child);
    parent.hasTotalsBeneath ||= node.hasTotalsBeneath || calls.length < counted.length;
    if (--parent.waiting === 0) ready.push(parent);
  }
  return replaced;
}

export function withoutParents(table: RecordTable, links: Links, problems: Problem[]): RecordTable {
  if (links.size === 0) return table;
  const parents = new Set(links.values());
  const isLinked = (key: string): boolean => links.has(key) || parents.has(key);
  const linked = recordsIn(table).filter((record) => !isTranscript(record.traits) && isLinked(keyOf(record)));
  const records = [...asObjects(linked)];
  const replaced = settled(records, links, problems);
  if (replaced.size === 0) return table;
  let next = 0;
  return rewritten(table, (stored) => {
    const record = stored.place === linked.at(next)?.place ? records[next++] : undefined;
    return record && replaced.has(record) ? replaced.get(record) : stored.toRecord();
  });
}
