/** JSON text to values, with the order of keys kept and the place of any mistake named. */
import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Parsed } from '../../../core/text/parse.ts';
import type { Json } from './prompt.ts';

export const DEEPEST_NESTING = 200;

/** JavaScript sorts keys that are whole numbers. This mark before them keeps the order that was sent. */
const ORDER_MARK = '\ue000';
const NUMBER_KEY = /([{,]\s*")(?=\d+"\s*:)/g;

export const keyAsWritten = (key: string): string => key.replaceAll(ORDER_MARK, '');
export const jsonAsWritten = (value: Json): string => JSON.stringify(value).replaceAll(`"${ORDER_MARK}`, '"');

/** With the keys in the same order too. */
export function isSameJson(one: Json | undefined, other: Json | undefined): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || one === null || other === null) return one === other;
  if (Array.isArray(one) || Array.isArray(other)) {
    if (!Array.isArray(one) || !Array.isArray(other) || one.length !== other.length) return false;
    return one.every((item, index) => isSameJson(item, other[index]));
  }
  const names = Object.keys(other);
  let count = 0;
  for (const name in one) if (name !== names[count++] || !isSameJson(one[name], other[name])) return false;
  return count === names.length;
}

function closingQuote(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text[before] === '\\') before--;
    if ((quote - before) % 2 === 1) return quote;
  }
  return text.length;
}

/** Checked on the text, so that a refusal builds nothing first. */
function nestsTooDeep(text: string): boolean {
  let depth = 0;
  for (let index = 0; index < text.length && depth <= DEEPEST_NESTING; index++) {
    const character = text[index];
    if (character === '"') index = closingQuote(text, index);
    else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
  }
  return depth > DEEPEST_NESTING;
}

const MISTAKES: Record<string, string> = {
  InvalidSymbol:
    'this is not a JSON value. Names and text need double quotes, and true, false and null are lower case. To print an object as JSON, use `json.dumps` or `JSON.stringify`',
  PropertyNameExpected: 'a name in double quotes should stand here. Look for a comma too many',
  ValueExpected: 'a value should stand here. Look for a comma too many',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'more follows the end of the request. Give one request at a time',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'this text has no closing quote on its line. Write a line break as \\n',
  InvalidCharacter: 'this text holds a raw tab or control character. Write a tab as \\t',
  InvalidEscapeCharacter: 'this text holds a backslash that escapes nothing',
};

class Mistake extends Error {}

/** Browsers word their own errors differently, and some give no position. */
function firstMistake(text: string): string {
  const onError = (code: number, offset: number, _length: number, line: number, column: number): never => {
    const cause = offset === text.length ? 'it ends too soon' : MISTAKES[printParseErrorCode(code)];
    throw new Mistake(`Invalid JSON at line ${line + 1}, column ${column + 1}: ${cause ?? 'this value is malformed'}.`);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch (error) {
    if (error instanceof Mistake) return error.message;
    throw error;
  }
  return 'Invalid JSON.';
}

export function parseJson(text: string): Parsed<Json> {
  if (nestsTooDeep(text)) return { problem: `It nests more than ${DEEPEST_NESTING} levels deep, which is the limit.` };
  try {
    return { value: JSON.parse(text.replace(NUMBER_KEY, `$1${ORDER_MARK}`)) };
  } catch {
    return { problem: firstMistake(text) };
  }
}
