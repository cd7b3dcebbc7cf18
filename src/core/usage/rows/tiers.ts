/** The names and values with which a logger says, in its own way, that a request had the batch or flex price. */
import { isYes, numberOf } from '../untrusted-values.ts';
import { setOf, wordsOf } from './words.ts';

type Tier = 'batch' | 'flex';
/** The last two show that a field which seems to hold a tier holds something else. */
export type TierTerm = Tier | 'plan' | 'batchNumber';

const TIER_WORDS = setOf('tier mode class lane priority pricing billing processing service api endpoint');
/** These name a tier only beside another word, as in `request_type`. */
const QUALIFIERS =
  setOf(`type level name request call price rate cost inference execution delivery llm ai model provider
  openai anthropic gemini`);
const FLAG_WORDS = setOf('is was use used uses via from in enabled');

const TIER_VALUE =
  /^(?:\/v1\/|async.|messages?.)?(?:(batch)(?:e[sd])?|flex)(?:.?(?:api|tier|mode|processing|pricing|discount|inference))?$/i;
/** What a field such as `mode` or `endpoint` holds in the rows that are no batch. */
const FULL_PRICE = new RegExp(
  `^(real.?time|sync(hronous)?|online|interactive|live|stream(ing)?|regular|normal|single|direct|immediate|on.?demand|` +
    `false|no|[fn0]|(/v1/)?(chat|(chat.)?completions?|messages|responses|embeddings?))$`,
  'i',
);
/** A field that also holds one of these is a customer's plan, which may be called Flex too. */
const PLAN = /^(pro|plus|basic|starter|team|business|premium|enterprise)$/i;

function tierInValue(value: unknown): Tier | undefined {
  const match = typeof value === 'string' ? TIER_VALUE.exec(value) : null;
  return match ? (match[1] ? 'batch' : 'flex') : undefined;
}

const isSet = (value: unknown): boolean => isYes(value) || value === 1 || value === 't' || value === 'Y';
const isTierWord = (word: string): boolean => TIER_WORDS.has(word) || QUALIFIERS.has(word);

/** Reads the value of a field such as `pricing_tier`, or of a flag such as `used_batch_api`. */
type TierSign = (value: unknown) => TierTerm | undefined;

const namedTier: TierSign = (value) =>
  tierInValue(value) ?? (typeof value === 'string' && PLAN.test(value) ? 'plan' : undefined);

/** `batch: 1` may be the first of many. */
const batchSign: TierSign = (value) => {
  if (numberOf(value) > 1) return 'batchNumber';
  return isSet(value) && value !== 1 ? 'batch' : tierInValue(value);
};

export function tierSignOf(words: string[]): TierSign | undefined {
  if (words.every(isTierWord)) return words.length > 1 || TIER_WORDS.has(words[0] ?? '') ? namedTier : undefined;
  if (words.join() === 'batch') return batchSign;
  const [word, another] = words.filter((each) => !isTierWord(each) && !FLAG_WORDS.has(each));
  const tier = another === undefined ? tierInValue(word) : undefined;
  return tier && ((value) => (isSet(value) ? tier : tierInValue(value)));
}

/** The value of a field that is mapped to `service_tier`. Undefined where it only says "not batch", as `realtime` does. */
export function mappedTier(field: string, value: unknown): unknown {
  if (FULL_PRICE.test(String(value))) return undefined;
  // A flag that names no tier stays unpriced.
  return isSet(value)
    ? (wordsOf(field).map(tierInValue).findLast(Boolean) ?? String(value))
    : (tierInValue(value) ?? value);
}
