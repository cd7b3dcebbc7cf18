/** What a request sets outside its text, and how much of the cache the dataset says that a change of it loses. */

import { upsert } from '../../../core/engine/collections.ts';
import type { Loss } from '../../../core/engine/dataset.ts';
import { modifiersAt } from '../../../core/engine/modifiers.ts';
import { type Json, type Located, SECTIONS, type SettingName } from '../read/prompt.ts';
import type { Call } from './call.ts';

export type CacheSettingName = SettingName | 'model' | 'cache-key';

export interface CacheSetting extends Located {
  name: CacheSettingName;
  loss: Loss;
  /** The same for any two values that share a cache. */
  identity: Json | undefined;
}

/** Settings that are commonly written into the prompt. Where a provider lists no rules, a change may miss. */
const USUALLY_IN_PREFIX: CacheSettingName[] = ['thinking', 'effort', 'output-format', 'tool-choice', 'web-search'];
const NOT_SETTINGS = ['model', 'tools', 'cache-key'];

const namesOfKeys = new WeakMap<object, string[]>();

/** The body's field for this cache's key, if the key goes in the body. */
export function cacheKeyOf({ cache, prompt }: Call): Located | undefined {
  const key = cache?.mode.key;
  if (!key) return undefined;
  const names = upsert(namesOfKeys, key, () => key.name.split(/[^\w-]+/));
  for (const name in prompt.keys) if (names.includes(name)) return prompt.keys[name];
  return undefined;
}

function lossFrom(name: CacheSettingName, { cache, requestRules }: Call): Loss | undefined {
  if (requestRules.invalidatedBy?.[name]) return requestRules.invalidatedBy[name];
  const rules = cache?.mode.invalidatedBy ?? {};
  if (name === 'model' || name === 'host') return 'all';
  if (name === 'cache-key') return cache?.mode.key?.effect === 'separates' ? 'all' : 'undocumented';
  if (name === 'region' || name === 'session') return rules[name] ?? 'undocumented';
  if (rules[name] || !USUALLY_IN_PREFIX.includes(name)) return rules[name];
  return Object.keys(rules).every((key) => NOT_SETTINGS.includes(key)) ? 'undocumented' : undefined;
}

function identityOf(name: CacheSettingName, value: Json | undefined, call: Call): Json | undefined {
  if (name === 'model') return `${call.platform} ${call.id}`;
  if (name === 'images') return value && true;
  if (name !== 'service-tier' || typeof value !== 'string' || !call.rules) return value;
  // One tier can have two names, such as `fast` and `priority`.
  const tiers = modifiersAt(call.rules, call.at, call.platform);
  return tiers.find(({ service }) => service?.includes(value.toLowerCase()))?.id ?? value;
}

/** Undefined for a setting that has no bearing on this request's cache. */
export function cacheSetting(name: CacheSettingName, call: Call): CacheSetting | undefined {
  const loss = lossFrom(name, call);
  if (!loss) return undefined;
  const { prompt } = call;
  const found = name === 'model' ? prompt.model : name === 'cache-key' ? cacheKeyOf(call) : prompt.settings[name];
  return { name, loss, path: found?.path ?? name, value: found?.value, identity: identityOf(name, found?.value, call) };
}

/** The model, the key and each other setting that the request gives a value. */
export function statedSettings({ prompt: { settings } }: Call): CacheSettingName[] {
  const names: CacheSettingName[] = ['model', 'cache-key'];
  for (const name in settings) if (settings[name as SettingName]?.value !== undefined) names.push(name as SettingName);
  return names;
}

/** How many of the request's blocks can still be read after such a loss. */
export function blocksLeftBy(loss: Loss, { prompt: { blocks } }: Call): number {
  if (loss === 'all') return 0;
  if (loss === 'undocumented') return blocks.length;
  const first = blocks.findIndex(({ section }) => SECTIONS.indexOf(section) >= SECTIONS.indexOf(loss));
  return first === -1 ? blocks.length : first;
}
