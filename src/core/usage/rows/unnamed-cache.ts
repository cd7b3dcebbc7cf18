/** A logger may keep its count of cached tokens under a name that means nothing to us. Its values can still show it. */
import { groupBy, upsert } from '../../engine/collections.ts';
import type { Collector } from '../collector.ts';
import { isFactField } from '../formats/facts.ts';
import { CACHE_OUTSIDE_INPUT } from '../formats/shapes.ts';
import type { FieldSample, Problem, UsageRecord } from '../record.ts';
import type { Fields } from '../untrusted-values.ts';
import type { Call } from './call.ts';
import { type Place, placeAt, rowPlace } from './place.ts';
import { columnsQuestion, fieldsIn, maybeCacheText, uncountedHitsText } from './questions.ts';
import { AMOUNTS, senseOf, wordsOf } from './words.ts';

/** Fewer tokens than this could not change a bill by much, and many other figures are that small. */
export const SMALLEST_HIT = 256;
/** Most providers cache whole blocks, whose size is a multiple of this. */
const BLOCK = 64;

/** One value of a field, with the request that it stands beside. */
interface Sighting {
  field: FieldSample;
  call: Pick<Call, 'tally' | 'line'>;
  /** The first row with the field. No other is held, because a row may hold a long prompt. */
  row: Fields;
  model: string;
  /** The model's own count of input leaves out the cache, so a cache count may be larger. */
  mayExceedInput: boolean;
}

const countOf = ({ field }: Sighting): number => Number(field.sample);
const isInsideInput = (sighting: Sighting): boolean => countOf(sighting) <= sighting.call.tally.input;
const mayBeTokens = (sighting: Sighting): boolean =>
  /^\d{1,7}$/.test(sighting.field.sample) && (sighting.mayExceedInput || isInsideInput(sighting));

/** Reads are 0 on a cold start, and otherwise whole blocks or most of the prompt. One of these signs alone may be chance. */
function looksLikeCache(sightings: Sighting[], requests: number): boolean {
  const hits = sightings.filter((sighting) => countOf(sighting) > 0);
  const hasColdStart = hits.length < requests;
  const varies = new Set(hits.map(countOf)).size > 1;
  const isInBlocks = hits.every((hit) => countOf(hit) % BLOCK === 0);
  const isMostOfInput = hits.every((hit) => countOf(hit) * 2 >= hit.call.tally.input);
  // Where reads are counted and writes are not, some writes must be missing.
  const fits = hits.every(isInsideInput) || hits.some(({ call }) => call.tally.read > 0);
  return hasColdStart
    ? isInBlocks || isMostOfInput
    : fits && [varies, isInBlocks, isMostOfInput].filter(Boolean).length > 1;
}

/** A name such as `cache_savings` or `pricing.cached_tokens` is not read as a count, but may still show hits. */
function isCacheAmount({ key, meaning, within }: Place): boolean {
  const words = wordsOf(key);
  if (meaning || words.includes('ttl') || !words.some((word) => senseOf(word)?.startsWith('cache'))) return false;
  return words.every((word) => senseOf(word) || AMOUNTS.has(word)) && (!!within || !words.every(senseOf));
}

/** A price or a limit is the same in each request to one model. */
function changingValueIn(sightings: Sighting[]): Sighting | undefined {
  const numbers = sightings.filter((sighting) => Number.isFinite(countOf(sighting)));
  return [...groupBy(numbers, ({ model }) => model).values()]
    .find((ofModel) => new Set(ofModel.map(countOf)).size > 1)
    ?.find((sighting) => countOf(sighting) !== 0);
}

const placeNamed = (name: string): Place => name.split('.').reduce(placeAt, rowPlace());

export class UnnamedCache {
  readonly #collector: Collector;
  readonly #sightings = new Map<string, Sighting[]>();
  #requests = 0;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  /** `row` holds this call and no other. */
  add({ tally, line }: Call, row: Fields, { model = '' }: UsageRecord): void {
    const { names, split } = tally;
    const mayExceedInput = CACHE_OUTSIDE_INPUT.test(model);
    const lacksWrites = mayExceedInput && names.write === undefined && !split;
    if (names.read !== undefined && !lacksWrites) return;
    this.#requests++;
    for (const field of fieldsIn(row, '').filter(({ name }) => this.#isUnexplained(name))) {
      const sightings = upsert(this.#sightings, field.name, () => []);
      sightings.push({ field, call: { tally, line }, row: sightings[0]?.row ?? row, model, mayExceedInput });
    }
  }

  /** Other large numbers that could fit are only a guess, so a table gets a note about them. */
  end(isTable: boolean): void {
    for (const [name, sightings] of this.#sightings) {
      const uncounted = sightings.filter(({ call }) => call.tally.names.read === undefined);
      const hit = isCacheAmount(placeNamed(name)) && changingValueIn(uncounted);
      if (hit) {
        this.#report('unclear', hit, uncountedHitsText(name));
        continue;
      }
      const example = sightings.find((sighting) => countOf(sighting) >= SMALLEST_HIT);
      if (!example || !sightings.every(mayBeTokens)) continue;
      const isLikely = looksLikeCache(sightings, this.#requests);
      const message = maybeCacheText(name, example.call.tally.names.read === undefined ? 'cache_read' : 'cache_write');
      if (isLikely || isTable) this.#report(isLikely ? 'unclear' : 'note', example, message);
    }
  }

  #report(kind: Problem['kind'], { call: { tally, line }, row, field }: Sighting, message: string): void {
    this.#collector.reportOnce(kind, line, message, () =>
      columnsQuestion({ unit: row, path: '', tally, unclear: [field] }),
    );
  }

  #isUnexplained(name: string): boolean {
    const place = placeNamed(name);
    const isMapped = this.#collector.targets.cover(name);
    return ((place.isUnknown && !place.within) || isCacheAmount(place)) && !isMapped && !isFactField(place.key);
  }
}
