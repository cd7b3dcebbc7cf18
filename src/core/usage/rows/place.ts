/**
 * What a number may mean, judged by its name and the names around it. Each path is judged once and then remembered, so
 * rows of one layout cost a look-up for each key.
 */
import type { Extra, Medium, ServerTool } from '../../engine/extras.ts';
import { type Relation, relationOf } from '../formats/spans.ts';
import { type PromptSign, promptSignOf } from './prompts.ts';
import { isScale, namesUnit } from './scales.ts';
import { type TierTerm, tierSignOf } from './tiers.ts';
import {
  CACHE_HINTS,
  ESTIMATES,
  MONEY,
  namesOtherThing,
  OTHER_LAST_WORDS,
  OTHER_MEASURES,
  SCALES,
  SETTINGS,
  type Sense,
  SHARES,
  SIZES,
  SUMS,
  senseOf,
  wordsOf,
} from './words.ts';

export type Role =
  | 'input'
  | 'fresh'
  | 'read'
  | 'write'
  | 'output'
  | 'reasoning'
  | 'total'
  /** Cached tokens, but not whether they were read or written. */
  | 'cache'
  /** A hit rate, which shows that something was read. */
  | 'cacheShare'
  /** A part of another count, at the same price. */
  | 'part'
  /** Audio, images, video or calls of a server tool. */
  | 'extra'
  /** A size or an estimate, which is never billed. */
  | 'size'
  | 'unknown';

export interface Meaning {
  role: Role;
  senses: ReadonlySet<Sense>;
  lifetime?: string;
  extra?: Extra;
  /** Its name says that it counts tokens, or it stands in a usage object. */
  isTokens: boolean;
  /** A smaller number is a flag or a count of something else. */
  least: number;
  /** It counts in thousands or millions. */
  isScaled?: boolean;
}

/** What a field may say about the price: that the counts have a scale, or something of the service tier. */
export type Term = 'scale' | TierTerm;

export interface Place {
  /** The dotted path from the row, without list indexes. */
  name: string;
  key: string;
  /** Left out where a number cannot be tokens or cache. */
  meaning: Meaning | undefined;
  /** Every word of the key is known, so it cannot turn a count into something else, as `redis` or `session` would. */
  isPlain: boolean;
  /** A number here could be anything: its name says neither that it is tokens nor what else it is. */
  isUnknown: boolean;
  /** Set where the key holds ids. */
  relation: Relation | undefined;
  promptSign: PromptSign | undefined;
  /** Set where the key may hold a unit or a service tier. */
  termIn: ((value: unknown) => Term | undefined) | undefined;
  /** Any number here may be tokens, whatever its name. */
  inUsage: boolean;
  /** What stands here is a bound, a price, a sum or a guess, and not the usage of one request. */
  within: 'setting' | 'money' | 'sum' | 'size' | undefined;
  /** The senses that names further in take over, such as `cache` in `cache.read`. */
  senses: ReadonlySet<Sense>;
  lifetime: string | undefined;
  children: Map<string, Place>;
  items: Place | undefined;
}

/** No provider caches fewer tokens than this, so a smaller number under a vague name is something else. */
const SMALLEST_CACHE = 32;
/** Logs that use ids as keys would otherwise fill the memory. */
const MOST_REMEMBERED = 20_000;

const PER_REQUEST = /tokens per (request|call|turn)$/;

const TOOL_NAMES: [RegExp, ServerTool][] = [
  [/web search|^(num )?search(es| queries| count)$/, 'webSearch'],
  [/web fetch/, 'webFetch'],
  [/file search/, 'fileSearch'],
  [/code (execution|interpreter)/, 'codeExecution'],
];

function serverToolIn(words: string[], parent: Place): ServerTool | undefined {
  const named = TOOL_NAMES.find(([pattern]) => pattern.test(words.join(' ')))?.[1];
  const isCount = /^(requests?|calls?|count|queries|searches)$/.test(words.at(-1) ?? '');
  if (named) return isCount || parent.inUsage ? named : undefined;
  return isCount && /^server_?tool_?us(e|age)$/i.test(parent.key) ? 'otherTool' : undefined;
}

function mediumIn(senses: Set<Sense>): Medium | undefined {
  const medium = (['audio', 'image', 'video'] as const).find((sense) => senses.has(sense));
  if (!medium || senses.has('write')) return undefined;
  if (senses.has('cache') || senses.has('cached')) return `${medium}Read`;
  if (senses.has('output')) return `${medium}Output`;
  return senses.has('input') ? `${medium}Input` : undefined;
}

/** `own` are the senses of the last key, and `senses` those of the whole path. */
function roleOf(senses: Set<Sense>, own: Set<Sense>, isKnown: boolean): Role {
  const has = (...any: Sense[]): boolean => any.some((sense) => senses.has(sense));
  if (has('fresh') || (has('cache') && has('miss'))) return 'fresh';
  if (mediumIn(senses)) return 'extra';
  if (has('part')) return 'part';
  if (has('lifetime') || (has('write') && has('cache', 'cached'))) return 'write';
  if (has('cached') || (has('cache') && has('read', 'hit'))) return 'read';
  if (has('cache')) return 'cache';
  if (has('reasoning')) return 'reasoning';
  // `prompt_tokens_details.reused` is not the prompt.
  if (has('read', 'write', 'hit', 'miss', 'audio', 'image', 'video')) return 'unknown';
  if (own.has('output') || (isKnown && has('output') && !own.has('input'))) return 'output';
  if (own.has('input') || (isKnown && has('input'))) return 'input';
  return has('total') || (isKnown && own.has('token')) ? 'total' : 'unknown';
}

function meaningOf(words: string[], own: Set<Sense>, senses: Set<Sense>, parent: Place): Meaning | undefined {
  const some = (list: Set<string>): boolean => words.some((word) => list.has(word));
  if (parent.within === 'setting' || some(SETTINGS)) return undefined;
  // In `cache_discount_tokens` the last word says what is counted, unless the name is a price per token.
  const endsInTokens = words.at(-1) === 'tokens' && !words.includes('per');
  if (some(MONEY) && !(endsInTokens && (own.has('cache') || own.has('cached')))) return undefined;
  if (parent.within === 'money' && !own.has('token')) return undefined;
  const tool = own.has('token') ? undefined : serverToolIn(words, parent);
  if (tool) return { role: 'extra', extra: tool, senses, isTokens: false, least: 1 };

  const isCache = senses.has('cache') || senses.has('cached');
  if (some(SHARES)) return isCache ? { role: 'cacheShare', senses, isTokens: false, least: 0 } : undefined;
  const last = words.findLast((word) => !/^(count|num|total)$/.test(word)) ?? '';
  const isBilledTime = own.has('audio') && parent.inUsage;
  const isOther =
    (some(OTHER_MEASURES) && !endsInTokens && !(isCache && PER_REQUEST.test(words.join(' ')))) ||
    (OTHER_LAST_WORDS.has(last) && !(isCache && (last === 'created' || PER_REQUEST.test(words.join(' ')))));
  if (isOther) return isBilledTime ? { role: 'unknown', senses, isTokens: true, least: 1 } : undefined;

  const isTokens = own.has('token') || parent.inUsage;
  const isSize = !isCache && (some(SIZES) || some(ESTIMATES) || parent.within === 'size');
  const isKnown = words.every(senseOf);
  const role = isSize ? 'size' : roleOf(senses, own, isKnown);
  const extra = role === 'extra' ? mediumIn(senses) : undefined;
  if (isTokens || isCache) return { role, senses, extra, isTokens, least: isTokens ? 1 : 2 };
  if (some(CACHE_HINTS)) return { role: 'unknown', senses, isTokens, least: SMALLEST_CACHE };
  // `input` and `output` are tokens only if the figures beside them say so.
  const mayBeTokens = role === 'input' || role === 'output' || (isKnown && role !== 'unknown' && role !== 'extra');
  return mayBeTokens ? { role, senses, isTokens, least: Infinity } : undefined;
}

function withinOf(words: string[], parent: Place): Place['within'] {
  const last = words.findLast((word) => senseOf(word) !== 'details') ?? '';
  if (parent.within === 'setting' || (SETTINGS.has(last) && last !== 'window')) return 'setting';
  if (MONEY.has(last)) return 'money';
  if (words.some((word) => ESTIMATES.has(word))) return 'size';
  if (words.some((word) => SUMS.has(word))) return 'sum';
  return words.some((word) => senseOf(word) === 'usage') && parent.within === 'money' ? undefined : parent.within;
}

const scaleSign = (value: unknown): Term | undefined => (isScale(value) ? 'scale' : undefined);

function stepInto(parent: Place, key: string): Place {
  const words = wordsOf(key);
  const own = new Set(words.flatMap((word) => senseOf(word) ?? []));
  const senses = new Set([...parent.senses, ...own]);
  const isKnown = words.every(senseOf);
  const lifetime = words.find((word) => senseOf(word) === 'lifetime') ?? parent.lifetime;
  const meaning = meaningOf(words, own, senses, parent);
  const lastSense = senseOf(words.findLast((word) => !/^(filler|details)$/.test(senseOf(word) ?? '')) ?? '');
  const isMeasure = words.some((word) => OTHER_MEASURES.has(word));
  const isCache = own.has('cache') || own.has('cached');
  const passedOn =
    own.has('usage') || !isKnown ? [...own].filter((sense) => /^(cached?|read|write)$/.test(sense)) : senses;
  return {
    name: parent.name === '' ? key : `${parent.name}.${key}`,
    key,
    meaning: meaning && { ...meaning, lifetime, isScaled: words.some((word) => SCALES.has(word)) },
    isPlain: isKnown && (!own.has('total') || meaning?.role === 'total'),
    isUnknown:
      (meaning?.least ?? Infinity) === Infinity &&
      !isKnown &&
      ![...words, ...wordsOf(parent.key)].some(namesOtherThing),
    relation: undefined,
    promptSign: undefined,
    termIn: namesUnit(words, parent) ? scaleSign : tierSignOf(words),
    inUsage:
      !isMeasure && (parent.inUsage || lastSense === 'usage' || lastSense === 'token' || (isCache && own.has('token'))),
    within: withinOf(words, parent),
    senses: new Set(passedOn),
    lifetime,
    children: new Map(),
    items: undefined,
  };
}

const newRoot = (): Place => ({
  name: '',
  key: '',
  meaning: undefined,
  isPlain: true,
  isUnknown: false,
  relation: undefined,
  promptSign: undefined,
  termIn: undefined,
  inUsage: false,
  within: undefined,
  senses: new Set(),
  lifetime: undefined,
  children: new Map(),
  items: undefined,
});

let root = newRoot();
let remembered = 0;

/** The place of a whole row. */
export function rowPlace(): Place {
  if (remembered >= MOST_REMEMBERED) [root, remembered] = [newRoot(), 0];
  return root;
}

/** A key with dots, such as `gen_ai.usage.input_tokens`, means the same as nested keys. */
export function placeAt(parent: Place, key: string): Place {
  let place = parent.children.get(key);
  if (place) return place;
  let isPlain = true;
  place = parent;
  for (const segment of key.slice(0, 200).split('.')) {
    place = stepInto(place, segment);
    isPlain &&= place.isPlain;
  }
  place = { ...place, key, isPlain, relation: relationOf(key), promptSign: promptSignOf(key) };
  if (remembered++ < MOST_REMEMBERED) parent.children.set(key, place);
  return place;
}

/** The objects in a list are rows of their own, unless the list breaks a count down. */
export function placeOfItems(list: Place): Place {
  const isBreakdown = list.senses.has('details') || list.senses.has('cache');
  list.items ??= isBreakdown
    ? { ...list, inUsage: true, children: new Map() }
    : { ...newRoot(), name: list.name, key: list.key, within: list.within === 'setting' ? 'setting' : undefined };
  return list.items;
}
