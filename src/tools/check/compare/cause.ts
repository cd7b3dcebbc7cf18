/** What kind of edit turned one text into the other, judged from the characters around the first change. */

import type { Json } from '../read/prompt.ts';
import { commonEnd, commonStart } from './overlap.ts';

export type Cause = 'line-endings' | 'whitespace' | 'unicode' | 'key-order' | 'timestamp' | 'id' | 'name';

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\\.?';
const DAY_OF_MONTH = '\\d\\d?(?:st|nd|rd|th)?';
const CLOCK = '\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?';
export const TIMESTAMP = new RegExp(
  [
    `\\b\\d{4}-\\d\\d-\\d\\d(?:[T ]${CLOCK}Z?)?`,
    `\\b${CLOCK}`,
    '\\b\\d{1,4}[/.]\\d\\d?[/.]\\d{2,4}\\b',
    `\\b${DAY_OF_MONTH} ${MONTH}(?:,? \\d{4})?`,
    `\\b${MONTH} ${DAY_OF_MONTH}(?:,? \\d{4})?`,
    '\\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\\b',
    // Seconds or milliseconds since 1970.
    '\\b1[6-9]\\d{8}(?:\\d{3})?\\b',
  ].join('|'),
  'g',
);
export const UUID = /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi;
const ID = /(?=[\w-]*\d)[\w-]{6,}|(?<=(?:\bid|_id|#|number)\W{0,4})[\w-]+/gi;
const NAME =
  /[\w.+-]+@[\w.-]+|(?<=\b(?:[Nn]ame|[Uu]ser|[Cc]ustomer|[Cc]lient|[Tt]enant|helping|assisting|with|to|for|Hello|Hi|Dear)(?: is)?\W{1,4})\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?/gu;

/** Characters that look like a space or like nothing. */
export const INVISIBLE = /[^\S \t\r\n]|\p{Default_Ignorable_Code_Point}/u;

const REACH = 60;

function covers(pattern: RegExp, text: string, offset: number): boolean {
  return [...text.matchAll(pattern)].some((match) => match.index <= offset && offset <= match.index + match[0].length);
}

/** How far an object inside a text is followed. */
const LARGEST_OBJECT = 100_000;

/** The innermost `{…}` around a place in a text. */
function objectAround(text: string, place: number): string | undefined {
  const edge = (from: number, step: number, closer: string, opener: string): number => {
    for (let index = from, depth = 0; text[index] && Math.abs(index - place) < LARGEST_OBJECT; index += step) {
      if (text[index] === opener) depth++;
      else if (text[index] === closer && depth-- === 0) return index;
    }
    return -1;
  };
  const [start, end] = [edge(place - 1, -1, '{', '}'), edge(place, 1, '}', '{')];
  return start === -1 || end === -1 ? undefined : text.slice(start, end);
}

/** JSON inside a text, as a program prints it: the texts part in a key, and that object holds the same pieces. */
function areKeysReordered(first: string, second: string, start: number): boolean {
  const isInKey = (text: string): boolean => /^[^"'\n]*["']\s*:/.test(text.slice(start, start + REACH));
  if (!isInKey(first) || !isInKey(second)) return false;
  const [one, other] = [first, second].map((text) =>
    objectAround(text, start)
      ?.split(/[\s,{}[\]]+|:/)
      .filter(Boolean)
      .sort()
      .join(),
  );
  return one !== undefined && one === other;
}

/** `\u00e9` and `é` are the same to a JSON parser, and different to a model. */
const unescaped = (text: string): string =>
  text.replace(/\\u([0-9a-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

export const isInvisible = (cause: string | undefined): boolean =>
  cause === 'whitespace' || cause === 'line-endings' || cause === 'unicode';

export function causeOf(first: Json | undefined, second: Json | undefined): Cause | undefined {
  if (typeof first !== 'string' || typeof second !== 'string') return undefined;
  const start = commonStart(first, second);
  const from = Math.max(0, start - REACH);
  const offset = start - from;
  const sides = [first.slice(from, start + 4 * REACH), second.slice(from, start + 4 * REACH)];
  const changed = `${first[start] ?? ''}${second[start] ?? ''}`;
  /** Whether the two read on alike for a while, once tidied. */
  const alike = (tidy: (text: string) => string): boolean =>
    new Set(sides.map((side) => tidy(side.slice(Math.max(0, offset - 1))).slice(0, 16))).size === 1;
  const unspaced = (text: string): string => text.replace(/\s|\p{Default_Ignorable_Code_Point}/gu, '');

  if (/\s/.test(changed) || INVISIBLE.test(changed)) {
    if (alike(unspaced))
      return INVISIBLE.test(changed) ? 'unicode' : /\r/.test(changed) ? 'line-endings' : 'whitespace';
  }
  if (alike((text) => unescaped(text).normalize('NFKC'))) return 'unicode';
  if (areKeysReordered(first, second, start)) return 'key-order';

  const inBoth = (pattern: RegExp): boolean => sides.every((side) => covers(pattern, side, offset));
  if (inBoth(UUID)) return 'id';
  if (inBoth(TIMESTAMP)) return 'timestamp';
  if (inBoth(ID)) return 'id';
  // Two different sentences can each hold a name. It is the cause only where the text around it stays.
  const isInTemplate = start >= 5 || commonEnd(first, second, start) >= REACH;
  return isInTemplate && inBoth(NAME) ? 'name' : undefined;
}
