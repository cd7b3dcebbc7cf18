/** A logger may give its cached tokens a row of their own. That matters only if no request has such a count. */
import type { Collector } from '../collector.ts';
import type { FieldSample } from '../record.ts';
import { type Fields, numberOf } from '../untrusted-values.ts';
import type { Figure } from './accounting.ts';
import type { Call } from './call.ts';
import type { LeftOver } from './left-overs.ts';
import { columnsQuestion, fieldsIn, loneCacheText } from './questions.ts';
import { SMALLEST_HIT } from './unnamed-cache.ts';
import { CACHE_HINTS, senseOf, setOf, wordsOf } from './words.ts';

const LABELS = [...setOf('event event_name event_type name metric type kind action op msg message')];
const AMOUNT = /(^|\.)(count|n|num|value|quantity|amount|total|hits?|read|cached)$/i;
const ABOUT_MODELS = new Set([...CACHE_HINTS, ...setOf('context model openai anthropic claude gemini event')]);
const OTHER_CACHE = /redis|memcache|valkey|varnish|cdn|dns|embedding|semantic|^http$/i;
/** Only a cache of an application's own has keys and entries, or counts its misses. */
const LOOKUP_FIELD = /(^|\.)(cache_?)?(key|misses|evictions|entries)$/i;

const showsOtherCache = ({ name, sample }: FieldSample): boolean => OTHER_CACHE.test(sample) || LOOKUP_FIELD.test(name);

/** Any other word, as in `session_cache_hit`, says that it is another cache. */
function namesPromptCache(name: string): boolean {
  if (name.length > 60 || !/cach/i.test(name) || /miss|uncached/i.test(name)) return false;
  return wordsOf(name).every((word) => senseOf(word) || ABOUT_MODELS.has(word));
}

/** As in `{ "event": "cache_hit", "count": 8192 }`. */
function labelledCounts(row: Fields): FieldSample[] {
  const isLabelled = LABELS.some((key) => typeof row[key] === 'string' && namesPromptCache(row[key]));
  return isLabelled ? fieldsIn(row, '').filter(({ name }) => AMOUNT.test(name)) : [];
}

/** As in `{ "cache_hits": 8192 }`. */
const isNamedCount = ({ place, value }: Figure): boolean => value >= SMALLEST_HIT && namesPromptCache(place.name);

export class LoneCache {
  readonly #collector: Collector;
  #hasRequests = false;
  #requestsCountCache = false;
  #found: { field: FieldSample; row: Fields; line: number } | undefined;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  addRequest({ tally }: Call): void {
    this.#hasRequests = true;
    this.#requestsCountCache ||= tally.names.read !== undefined;
  }

  /** A row in which no usage was found. */
  addRow(row: Fields, leftOvers: LeftOver[], line: number): void {
    if (this.#requestsCountCache || this.#found) return;
    const figures = leftOvers.flatMap((leftOver) => leftOver.figures);
    // A count that says "tokens" is named whatever the requests have.
    if (figures.some(({ meaning, value }) => meaning.isTokens && value >= SMALLEST_HIT)) return;
    const labelled = labelledCounts(row);
    const named = labelled.length > 0 ? [] : figures.filter(isNamedCount);
    const field = [...labelled, ...named.map(({ place, value }) => ({ name: place.name, sample: String(value) }))].find(
      ({ name, sample }) => numberOf(sample) >= SMALLEST_HIT && !this.#collector.targets.cover(name),
    );
    if (field && !fieldsIn(row, '').some(showsOtherCache)) this.#found = { field, row, line };
  }

  end(): void {
    if (!this.#found || !this.#hasRequests || this.#requestsCountCache) return;
    const { field, row, line } = this.#found;
    const question = columnsQuestion({ unit: row, path: '', unclear: [field] });
    this.#collector.report('unclear', line, loneCacheText(field.name), question);
  }
}
