/** The words with which a title or a field says that counts are in thousands or millions. */
import { remembering } from '../terms.ts';
import { nameOf } from '../untrusted-values.ts';
import type { Place } from './place.ts';
import { MONEY, OTHER_MEASURES, SETTINGS, senseOf, setOf, wordsOf } from './words.ts';

const WORD = 'thousand|million|billion|mio|mn|kilo|mega|k|m';
const NUMBER = String.raw`1 ?(?:${WORD})|1[,. ]?000(?:[,. ]?000)?|1e[36]|10\^[36]`;
const END = String.raw`(?= ?(?:[)\].;]|, |$))`;
const SCALE = new RegExp(
  [
    // "K tokens", "MTok" and "1,000 tokens". "5M tokens" is an amount.
    String.raw`(?<![a-z]|\d[,. ]?)(?:${WORD}|${NUMBER})s?[ -]?(?:of (?:\w+ )?)?tok[a-z]*`,
    // "thousands", "000s" and "'000". "Millions of users" counts something else.
    String.raw`(?<!\w|\d[,.])(?:(?:thousand|million|billion|(?:1,?)?000['’]?)s\b(?! of)|['’]000\b|(?<=\()000(?=\)))`,
    // "in K" and "Tokens (M)".
    String.raw`\b(?:in|tokens?|usage|counts|figures|values)\W{1,3}(?:${WORD})${END}`,
    // "x1000" and "Unit: 1K". Elsewhere such a number may be a count of rows.
    String.raw`(?:\bx|×|\b(?:units?|scale)(?: of)?)\W{0,3}(?:${WORD}|${NUMBER})${END}`,
  ].join('|'),
  'gi',
);

/** A scale beside one of these is that of a price or a bound, even if it says "tokens". */
const PRICES_AND_BOUNDS = new Set([
  ...SETTINGS,
  ...MONEY,
  ...setOf('per rate context first over under above below not'),
]);
const OTHER_SUBJECTS = new Set([...PRICES_AND_BOUNDS, ...setOf('revenue requests calls characters')]);
const LINKING_WORDS = setOf('in of for a is are shown unit units');
const CURRENCY = /[$€£]/g;

/** "Cost in thousands" and "USD per 1M tokens" say nothing of the counts. "Tokens and cost in thousands" does. */
function isAboutOtherThing(before: string, scale: string, after: string): boolean {
  const wordsIn = (text: string): string[] =>
    wordsOf(text.replace(CURRENCY, ' usd ').replace(/\/ ?$/, ' per')).filter((word) => !LINKING_WORDS.has(word));
  const [subject = '', joint] = wordsIn(before.slice(-60).replace(/.*[,;.] /, '')).reverse();
  const [next = ''] = wordsIn(/^[ =]*[\w$€£]*/.exec(after)?.[0] ?? '');
  const others = /tok/i.test(scale) ? PRICES_AND_BOUNDS : OTHER_SUBJECTS;
  return (others.has(subject) && joint !== 'and') || others.has(next);
}

/** The words of a title that give the counts a scale. */
export function scaleIn(title: string): string | undefined {
  const text = title
    .replace(/[\s_]+/g, ' ')
    .slice(0, 500)
    .replaceAll('&', 'and')
    .trim();
  for (const { 0: words, index } of text.matchAll(SCALE))
    if (!isAboutOtherThing(text.slice(0, index), words, text.slice(index + words.length))) return words;
  return undefined;
}

/** Whether a column's name has only a count and its scale, as in "Cached tokens (000s)", or a scale alone. */
export function isScaledCount(name: string): boolean {
  const words = scaleIn(name);
  const rest = words && wordsOf(name.replaceAll('_', ' ').replace(words, ' '));
  return !!rest && rest.every((word) => word === '' || senseOf(word));
}

/** A small `m` alone is minutes or metres. */
const scaleOfUnit = remembering((unit) => (/^(1 ?)?m$/.test(unit) ? '' : (scaleIn(`unit: ${unit}`) ?? '')));

export const isScale = (value: unknown): boolean => scaleOfUnit(nameOf(value) ?? '') !== '';

const UNIT_WORDS = setOf('unit units uom unitofmeasure scale multiplier magnitude denomination');
const MEASURED_THINGS = new Set([...OTHER_SUBJECTS, ...OTHER_MEASURES, ...setOf('currency time temperature business')]);

/** Whether a key such as `unit`, or any key under `units`, may hold the unit of the counts. */
export function namesUnit(words: string[], parent: Place): boolean {
  const outer = wordsOf(parent.key);
  const isUnit = words.some((word) => UNIT_WORDS.has(word)) || UNIT_WORDS.has(outer.join(' '));
  const isOfPrice = parent.within === 'setting' || parent.within === 'money' || outer.at(-1) === 'rate';
  return isUnit && !isOfPrice && !words.some((word) => MEASURED_THINGS.has(word));
}
