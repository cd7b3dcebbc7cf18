/** Accounts for the figures in an agent's row. Only a row whose usage has unusual keys is searched. */
import type { Extras } from '../../engine/extras.ts';
import type { Collector } from '../collector.ts';
import { kindsIn, type Wanted } from '../json/wanted.ts';
import { extrasOf, type Figure, figureAt, leftOver, mayBeCount, takeExtras } from '../rows/accounting.ts';
import { callFrom } from '../rows/call.ts';
import { type Place, placeAt, rowPlace } from '../rows/place.ts';
import { holdsPrompt, isMessage } from '../rows/prompts.ts';
import { samplesOf } from '../rows/questions.ts';
import { type Fields, isFields } from '../untrusted-values.ts';
import { NO_FACTS } from './facts.ts';
import type { Shape } from './shapes.ts';

function figuresIn(value: unknown, place: Place, isIgnored: (place: Place) => boolean): Figure[] {
  if (isIgnored(place)) return [];
  if (Array.isArray(value)) return value.flatMap((item) => figuresIn(item, place, isIgnored));
  if (!isFields(value)) return [figureAt(place, value) ?? []].flat();
  return Object.entries(value).flatMap(([key, inner]) => {
    const isText = typeof inner !== 'number' && holdsPrompt(key, inner, isMessage(value));
    return isText || key === 'iterations' ? [] : figuresIn(inner, placeAt(place, key), isIgnored);
  });
}

/** Reports the figures in `row` that its counts do not account for, and gives its media and server tools. */
export function accountFor(
  collector: Collector,
  row: Fields,
  counts: Fields,
  shape: Shape,
  line: number,
): Extras | undefined {
  const isIgnored = (place: Place): boolean => collector.targets.at(place).some(({ use }) => use === 'ignore');
  const figures = figuresIn(row, rowPlace(), isIgnored).filter(mayBeCount);
  const call = callFrom({ counts, shape, holder: row, facts: NO_FACTS }, '', line, collector.options);
  takeExtras(call, figures);
  for (const { name } of call.refusal ? [] : samplesOf(leftOver(figures, [call]))) {
    const message = `${name} may count tokens, and was not used. If it repeats another count, use --map ignore=${name}.`;
    collector.reportOnce('unclear', line, message);
  }
  return extrasOf(call);
}

/** Tests whether counts have no keys but the usual ones, and those that are null. */
export function hasOnlyKeysOf(usual: Wanted): (counts: Fields) => boolean {
  const known = new Set(kindsIn(usual).map(([name]) => name));
  return (counts) => {
    for (const key in counts) if (!known.has(key) && counts[key] !== null) return false;
    return true;
  };
}
