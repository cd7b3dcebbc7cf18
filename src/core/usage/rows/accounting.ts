/**
 * Every figure that may be tokens or cache ends in one of three ways: it is used, it is shown to repeat what was used,
 * or it is left over and named to the user.
 */
import { EXTRAS, type Extras, isMedium, MEDIA } from '../../engine/extras.ts';
import { promptTokens, totalTokens, UNSTATED_LIFETIME, type Usage, writtenTokens } from '../../engine/usage.ts';
import { BY_NAMES, type Shape } from '../formats/shapes.ts';
import { BILLED, type Count, type Tally } from '../formats/tally.ts';
import type { ReadOptions } from '../record.ts';
import { cachedTokens, inputSizes, usageOfAll } from '../sums.ts';
import { countIn } from '../untrusted-values.ts';
import { type Call, recount } from './call.ts';
import type { Meaning, Place } from './place.ts';

export interface Figure {
  place: Place;
  meaning: Meaning;
  /** NaN for text that is no clear number. */
  value: number;
  written: unknown;
  /** Its name, and every name between it and the object in hand, has only known words. */
  isPlain: boolean;
  /** It was printed in a sentence, so it cannot be mapped. */
  isText?: boolean;
}

const NUMERAL = /^-?\d[\d,. _]{0,19}[kKM]?(tokens)?$/;

export function figureAt(place: Place, written: unknown): Figure | undefined {
  const { meaning, isPlain } = place;
  if (!meaning) return undefined;
  if (typeof written === 'number') return { place, meaning, value: written, written, isPlain };
  if (typeof written !== 'string' || !NUMERAL.test(written.replace(/%$/, ''))) return undefined;
  const isShare = meaning.role === 'cacheShare';
  return { place, meaning, value: isShare ? Number.parseFloat(written) : countOrNaN(written), written, isPlain };
}

export function countOrNaN(text: string): number {
  try {
    return countIn(text, '');
  } catch {
    return Number.NaN;
  }
}

/** Zeros and flags cannot be a count that is missing from the bill. A fraction can, in millions of tokens. */
export function mayBeCount({ meaning, value, written, place }: Figure): boolean {
  if (meaning.role === 'cacheShare') return value > 0;
  if (Number.isInteger(value)) return value >= meaning.least;
  if (place.within === 'money') return false;
  if (meaning.senses.has('token') || (meaning.isScaled && meaning.least < Infinity)) return true;
  return Number.isNaN(value) && typeof written === 'string' && !written.includes('.') && meaning.isTokens;
}

/** `Cache hits` could as well count requests, and `cache_miss_tokens` could be fresh or written. */
const isClear = ({ isPlain, meaning: { senses, isTokens } }: Figure): boolean =>
  isPlain && (isTokens || !senses.has('hit')) && !senses.has('miss');

/** The figure whose name clearly says that it is this count, unless several say so and disagree. */
function clearFigure(figures: Figure[], role: Count, lifetime?: string): Figure | undefined {
  let found: Figure | undefined;
  for (const figure of figures) {
    if (figure.meaning.role !== role || figure.meaning.lifetime !== lifetime || !isClear(figure)) continue;
    if (found && found.value !== figure.value) return undefined;
    found ??= figure;
  }
  return found;
}

/** Whether the names alone say that these are the input and output tokens of a request. */
export function nameARequest(figures: Figure[]): boolean {
  const hasInput = clearFigure(figures, 'input') ?? clearFigure(figures, 'fresh');
  const saysTokens = (figure: Figure): boolean =>
    figure.isPlain && (figure.meaning.isTokens || figure.meaning.role === 'read' || figure.meaning.role === 'write');
  return !!hasInput && !!clearFigure(figures, 'output') && figures.some(saysTokens);
}

const isKnownRepeat = ({ place }: Figure, { repeats }: Shape): boolean => !!repeats?.split(' ').includes(place.key);

const TAKEN_BY_NAME = ['input', 'fresh', 'read', 'write', 'output', 'reasoning', 'total'] as const;

/** Fills the counts that the call's format did not give, from figures whose names are clear. */
export function takeByName(call: Call, all: Figure[], options: ReadOptions): void {
  const { tally, usage, shape } = call;
  const figures = shape.repeats ? all.filter((figure) => !isKnownRepeat(figure, shape)) : all;
  const taken: { count: Count; figure: Figure }[] = [];
  for (const count of TAKEN_BY_NAME) {
    const figure = tally.names[count] === undefined ? clearFigure(figures, count) : undefined;
    if (figure && !(count === 'write' && tally.split)) taken.push({ count, figure });
  }
  const hasSplit = usage.writes && !(UNSTATED_LIFETIME in usage.writes);
  const split = figures.filter(({ meaning: { role, lifetime }, value }) => role === 'write' && lifetime && value > 0);
  const lifetimes = tally.split || hasSplit ? [] : split.filter(isClear);
  if (taken.length + lifetimes.length === 0) return;

  recount(call, options, () => {
    const wasCached = tally.read + tally.write > 0 || tally.split !== undefined;
    for (const { count, figure } of taken) {
      tally[count] = countIn(figure.written, figure.place.name);
      tally.names[count] = figure.place.name;
    }
    for (const { meaning, written, place } of lifetimes) {
      tally.split = { ...tally.split, [meaning.lifetime as string]: countIn(written, place.name) };
    }
    if (tally.names.input === undefined) takeFreshAsInput(tally);
    const cache = taken.filter(({ count }) => (count === 'read' || count === 'write') && tally[count] > 0);
    const addsCache = cache.length > 0 || (lifetimes.length > 0 && !wasCached);
    if (addsCache) tally.followsProvider = false;
    // A name such as `fresh_input` holds whatever stands beside it. Other formats are known by their cache fields.
    const isSettled = tally.isMapped || (tally.includesCache === false && !shape.when);
    const areDetails =
      cache.length > 0 &&
      cache.every(({ figure: { meaning } }) => meaning.senses.has('details') && meaning.senses.has('input'));
    if (addsCache && !isSettled)
      tally.includesCache = areDetails && !wasCached && tally.read + tally.write <= tally.input ? true : 'unknown';
  });
}

function takeFreshAsInput(tally: Tally): void {
  if (tally.names.fresh === undefined) return;
  Object.assign(tally, { input: tally.fresh, fresh: 0, includesCache: false });
  tally.names = { ...tally.names, input: tally.names.fresh, fresh: undefined };
}

/** Notes the media and server tools among the figures. */
export function takeExtras(call: Call, figures: Figure[]): void {
  for (const { meaning, value } of figures) {
    const { extra } = meaning;
    if (!extra || !Number.isInteger(value) || value <= (call.extras?.[extra] ?? 0)) continue;
    const { of } = isMedium(extra) ? MEDIA[extra] : { of: undefined };
    const most = of === 'input' ? promptTokens(call.usage) : of ? call.usage[of] : Infinity;
    if (value <= most) call.extras = { ...call.extras, [extra]: value };
  }
}

/** Logs count cached media inside the media of the prompt. Our buckets never overlap. */
export function extrasOf({ extras, usage }: Call): Extras | undefined {
  if (!extras) return undefined;
  const apart = { ...extras };
  for (const medium of ['audio', 'image', 'video'] as const) {
    const inPrompt = extras[`${medium}Input`] ?? 0;
    const read = Math.min(usage.read, Math.max(extras[`${medium}Read`] ?? 0, inPrompt - usage.input));
    apart[`${medium}Read`] = read;
    apart[`${medium}Input`] = Math.min(usage.input, Math.max(0, inPrompt - read));
  }
  return Object.fromEntries(EXTRAS.filter((extra) => apart[extra]).map((extra) => [extra, apart[extra]]));
}

/** Whether a figure only repeats this usage. `tally` has the counts as they were logged. */
export function repeatsUsage({ meaning, value }: Figure, usage: Usage, tally?: Tally): boolean {
  const written = writtenTokens(usage);
  const cached = cachedTokens(usage);
  const outputs = (): number[] => [usage.output, tally?.output ?? -1, usage.output - (tally?.reasoning ?? 0)];
  const inputs = (): number[] => [...inputSizes(usage), tally?.input ?? -1];
  switch (meaning.role) {
    case 'input':
      return inputs().includes(value);
    case 'fresh':
      return value === usage.input || value === usage.input + written;
    case 'read':
      return value === usage.read || (value === cached && meaning.senses.has('cached'));
    case 'write':
      return value === (meaning.lifetime ? usage.writes?.[meaning.lifetime] : written);
    case 'cache':
      return [usage.read, written, cached, ...Object.values(usage.writes ?? {})].includes(value);
    case 'cacheShare':
      return usage.read > 0;
    case 'output':
      return outputs().includes(value);
    case 'reasoning':
      return value <= usage.output && meaning.senses.has('output');
    case 'total':
      return inputs().some((input) => outputs().includes(value - input));
    case 'part':
      return value <= (meaning.senses.has('cache') || meaning.senses.has('cached') ? cached : totalTokens(usage));
    case 'size':
      return true;
    default:
      return false;
  }
}

/** Whether the format read this member of its counts. Most figures are settled by this alone. */
export function isBilled(key: string, { names }: Tally): boolean {
  return key === names.input || key === names.output || key === names.read || key === names.write;
}

function isUsedBy({ place: { key }, value }: Figure, { tally, shape }: Call): boolean {
  const isField = (name: string | undefined): boolean => name === key || !!name?.endsWith(`.${key}`);
  if (BILLED.some((count) => tally[count] === value && isField(tally.names[count]))) return true;
  // Where the split is extra, the write field holds only the rest.
  return !!shape.splitIsExtra && isField(tally.names.write);
}

function isAccountedFor(figure: Figure, call: Call): boolean {
  const { meaning, value } = figure;
  const { usage, tally, shape } = call;
  if (meaning.extra) return call.extras?.[meaning.extra] !== undefined;
  // A total may leave out reasoning that is too large to be inside the output.
  if (meaning.role === 'reasoning' && value > usage.output && !meaning.senses.has('output')) return false;
  if (meaning.role === 'reasoning' && tally.names.reasoning === figure.place.name && !shape.reasoning) {
    // An unknown logger's output may or may not include it.
    return !!call.addsUp || usage.output > tally.output || meaning.senses.has('output');
  }
  if (repeatsUsage(figure, usage, tally) || isUsedBy(figure, call) || isKnownRepeat(figure, shape)) return true;
  if (meaning.role === 'reasoning') return value === tally.reasoning + tally.extraOutput && shape !== BY_NAMES;
  return !!call.parts?.some((part) => repeatsUsage(figure, part.usage));
}

/** Beside more calls than this, a figure is compared only with their sum. */
const MOST_COMPARED = 16;

/** The figures that these calls neither use nor repeat. */
export function leftOver(figures: Figure[], calls: Call[]): Figure[] {
  // A call that is refused is reported already.
  if (calls.some(({ refusal }) => refusal)) return calls.some(({ isUnreadable }) => isUnreadable) ? [] : figures;
  const sum = calls.length > 1 ? usageOfAll(calls) : undefined;
  const compared = calls.length > MOST_COMPARED ? [] : calls;
  return figures.filter((figure) => {
    if (sum && repeatsUsage(figure, sum)) return false;
    return !compared.some((call) => isAccountedFor(figure, call));
  });
}
