/** What a record has in common with many others. It is held once for all of them. */
import { upsert } from '../../engine/collections.ts';
import type { UsageRecord } from '../record.ts';

type SharedField =
  | 'format'
  | 'file'
  | 'model'
  | 'platform'
  | 'defaultPlatform'
  | 'regional'
  | 'service'
  | 'marked'
  | 'timeIsApproximate'
  | 'partialOutput'
  | 'writesHidden'
  | 'samplePercent'
  | 'agent'
  | 'hasSpanId'
  | 'afterCompaction'
  | 'afterHuman'
  | 'forkOf';

export interface Traits extends Pick<UsageRecord, SharedField> {
  hasId: boolean;
  hasTime: boolean;
  hasEnd: boolean;
  hasCost: boolean;
  isTotal: boolean;
}

export interface TraitsList {
  /** Equal traits may stand here more than once, but not once for each record. */
  all: Traits[];
  numbers: Map<string, number>;
  /** The numbers of those met last, which nearly always fit the next record. */
  recent: number[];
}

const MOST_RECENT = 24;

export const newTraitsList = (): TraitsList => ({ all: [], numbers: new Map(), recent: [] });

export const traitsOf = (record: UsageRecord): Traits => ({
  format: record.format,
  file: record.file,
  model: record.model,
  platform: record.platform,
  defaultPlatform: record.defaultPlatform,
  regional: record.regional,
  service: record.service,
  marked: record.marked,
  timeIsApproximate: record.timeIsApproximate,
  partialOutput: record.partialOutput,
  writesHidden: record.writesHidden,
  samplePercent: record.samplePercent,
  agent: record.agent,
  hasSpanId: record.hasSpanId,
  afterCompaction: record.afterCompaction,
  afterHuman: record.afterHuman,
  forkOf: record.forkOf,
  hasId: record.id !== undefined,
  hasTime: record.at !== undefined,
  hasEnd: record.endedAt !== undefined,
  hasCost: record.loggedUsd !== undefined,
  isTotal: record.totals !== undefined,
});

/** Not a loop over the keys, which is ten times slower. Those that differ most often come first. */
const areSame = (one: Traits, other: Traits): boolean =>
  one.model === other.model &&
  one.marked === other.marked &&
  one.afterHuman === other.afterHuman &&
  one.partialOutput === other.partialOutput &&
  one.file === other.file &&
  one.format === other.format &&
  one.platform === other.platform &&
  one.defaultPlatform === other.defaultPlatform &&
  one.regional === other.regional &&
  one.service === other.service &&
  one.timeIsApproximate === other.timeIsApproximate &&
  one.writesHidden === other.writesHidden &&
  one.samplePercent === other.samplePercent &&
  one.agent === other.agent &&
  one.hasSpanId === other.hasSpanId &&
  one.afterCompaction === other.afterCompaction &&
  one.forkOf === other.forkOf &&
  one.hasId === other.hasId &&
  one.hasTime === other.hasTime &&
  one.hasEnd === other.hasEnd &&
  one.hasCost === other.hasCost &&
  one.isTotal === other.isTotal;

/** The place of the traits in `all`. New traits are added. */
export function numberOfTraits({ all, numbers, recent }: TraitsList, traits: Traits): number {
  for (const number of recent) if (areSame(traits, all[number] as Traits)) return number;
  // Most files have so few that they need no index.
  const number =
    recent.length < MOST_RECENT
      ? all.push(traits) - 1
      : upsert(numbers, JSON.stringify(traits), () => all.push(traits) - 1);
  if (recent.unshift(number) > MOST_RECENT) recent.pop();
  return number;
}
