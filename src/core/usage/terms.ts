/** Puts the model, and whatever else changes the price, on a record. Names stay as they were logged. */
import type { Maker } from '../engine/dataset.ts';
import { undated } from '../engine/models.ts';
import { makerOfId } from '../engine/spelling.ts';
import type { ReadOptions, UsageRecord } from './record.ts';

/** Logs repeat a few names, so the result for each is kept. */
export function remembering(work: (name: string) => string): (name: string) => string {
  const results = new Map<string, string>();
  return (name) => {
    let result = results.get(name);
    if (result === undefined) {
      if (results.size > 1000) results.clear();
      result = work(name);
      results.set(name, result);
    }
    return result;
  };
}

/** The same for every spelling of one model. It is only for matching rows: prices are looked up by the full spelling. */
export const modelKey = remembering((spelling) => {
  const id = spelling.toLowerCase().slice(spelling.lastIndexOf('/') + 1);
  const bare = id.replace(/^([a-z-]+\.)+(?=[a-z])/, '').replace(/(-v\d+)?[@:[].*$/, '');
  return undated(bare.replace(/[.\s]/g, '-'));
});

/** The name that the user gave in place of a logged model or host. */
export function aliased(name: string | undefined, { aliases }: ReadOptions): string | undefined {
  if (!aliases || name === undefined) return name;
  return Object.entries(aliases).find(([logged]) => logged.toLowerCase() === name.toLowerCase())?.[1] ?? name;
}

export const makerOf = (model: string | undefined, { directory }: ReadOptions): Maker | undefined =>
  directory && model !== undefined ? makerOfId(directory, modelKey(model)) : undefined;

const STANDARD = /^(standard|default|auto|on_demand|not_available|(\w+_)?unspecified)$/;

/** Any tier that is not the standard one is kept by name, so that an unknown one stays unpriced. */
export function serviceNamed(tier: string | undefined): string | undefined {
  if (tier === undefined || tier === 'standard') return undefined;
  const name = tier.toLowerCase();
  return STANDARD.test(name) ? undefined : name.replace(/^(on_demand|service_tier)_|-tier$/g, '');
}

export function setService(record: UsageRecord, tier: string | undefined): void {
  const service = serviceNamed(tier);
  if (service !== undefined) record.service = service;
}

/** Anthropic's `speed` and `inference_geo`. */
export function setSpeedAndPlace(record: UsageRecord, speed: string | undefined, place: string | undefined): void {
  if (speed?.toLowerCase() === 'fast') record.service = 'fast';
  if (place?.toLowerCase() === 'us') record.regional = true;
}

type Named = Pick<UsageRecord, 'model'>;

/** A record that names no model may be of any. */
export const isSameModel = ({ model: one }: Named, { model: other }: Named): boolean =>
  !one || !other || modelKey(one) === modelKey(other);
