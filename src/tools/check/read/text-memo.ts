/**
 * The hash and the token count of a text. A log repeats nearly all of its text. Comparing two strings is many times
 * quicker than hashing one, and hashing is quicker than counting, so recent results are remembered in both ways.
 */
import { hashOfText } from '../../../core/text/hash.ts';
import { countText, type TextCount } from '../../../core/tokens/text.ts';

/** A short text, or a stretch of a long one. */
export interface Piece extends TextCount {
  hash: number;
  length: number;
}

/** A piece ends at the first line break within these lengths, so an edit seldom moves the pieces after it. */
const SHORTEST_PIECE = 400;
export const LONGEST_PIECE = 1000;

const SLOTS = 1 << 15;
/** Past this many characters, all are forgotten. */
const MOST_HELD = 2_000_000;
/** A text that is held costs memory long after it is let go, so it must first be seen this often. */
const LEAST_SIGHTINGS = { atFirst: 4, onceFull: 250 };

/** Holds a result for each of the texts that come most often. A text is looked for by a few of its characters. */
class FrequentTexts<Result> {
  readonly #texts = new Array<string | undefined>(SLOTS).fill(undefined);
  readonly #results = new Array<Result | undefined>(SLOTS).fill(undefined);
  readonly #signs = new Int32Array(SLOTS);
  readonly #sightings = new Uint8Array(SLOTS);
  #held = 0;
  #leastSightings = LEAST_SIGHTINGS.atFirst;

  textAt(sign: number): string | undefined {
    return this.#texts[sign & (SLOTS - 1)];
  }

  resultAt(sign: number): Result {
    return this.#results[sign & (SLOTS - 1)] as Result;
  }

  offer(sign: number, text: string, result: Result): void {
    const slot = sign & (SLOTS - 1);
    const sightings = this.#signs[slot] === sign ? (this.#sightings[slot] as number) + 1 : 1;
    this.#signs[slot] = sign;
    const isFrequent = sightings >= this.#leastSightings;
    this.#sightings[slot] = isFrequent ? 0 : sightings;
    if (!isFrequent || text.length > MOST_HELD) return;
    this.#held += text.length;
    if (this.#held > MOST_HELD) {
      this.#texts.fill(undefined);
      this.#results.fill(undefined);
      this.#held = text.length;
      this.#leastSightings = LEAST_SIGHTINGS.onceFull;
    }
    // A copy, because a slice would hold the whole text that it was cut from.
    this.#texts[slot] = structuredClone(text);
    this.#results[slot] = result;
  }
}

/** Made from a few characters. Two texts with one sign only cost time. */
function signOf(text: string, from = 0): number {
  const stride = ((text.length - from) >> 3) + 1;
  let sign = text.length - from;
  for (let at = text.length - 1; at >= from; at -= stride) sign = Math.imul(sign ^ text.charCodeAt(at), 0x01000193);
  return sign ^ (sign >>> 15);
}

/** A hash and its two counts in each slot. */
const counts = new Float64Array(3 * SLOTS).fill(-1);

function measure(text: string): Piece {
  const hash = hashOfText(text);
  const at = 3 * (hash & (SLOTS - 1));
  if (counts[at] !== hash) {
    const { words, symbols } = countText(text);
    counts[at] = hash;
    counts[at + 1] = words;
    counts[at + 2] = symbols;
  }
  return { hash, length: text.length, words: counts[at + 1] as number, symbols: counts[at + 2] as number };
}

const wholeTexts = new FrequentTexts<Piece>();

export function pieceOf(text: string): Piece {
  const sign = signOf(text);
  if (wholeTexts.textAt(sign) === text) return wholeTexts.resultAt(sign);
  const piece = measure(text);
  wholeTexts.offer(sign, text, piece);
  return piece;
}

/** In a long line, a piece ends with a sentence or a field of JSON, or else with a word. */
function endInLine(text: string, start: number): number {
  const from = start + SHORTEST_PIECE;
  const window = text.slice(from, start + LONGEST_PIECE);
  const stop = window.search(/[.}](?=[ ,])|[。！？।]/);
  const end = stop === -1 ? window.lastIndexOf(' ') : stop + 1;
  return from + (end === -1 ? window.replace(/[\ud800-\udbff]$/, '').length : end);
}

/** Long texts are looked for by their ending, because a prompt often comes again with only its opening changed. */
const byEnding = new FrequentTexts<Piece[]>();
const ENDING = 200;
/** How far into a text its rest is still compared with the earlier one's. */
const LONGEST_OPENING = 4000;

/** The earlier text's pieces for what follows `start`, if it ends in the same way and was cut there too. */
function knownRest(text: string, start: number, earlier: string, pieces: Piece[]): Piece[] | undefined {
  const from = earlier.length - (text.length - start);
  let index = 0;
  let cut = 0;
  while (cut < from) cut += pieces[index++]?.length ?? Infinity;
  return cut === from && text.slice(start) === earlier.slice(from) ? pieces.slice(index) : undefined;
}

export function piecesOf(text: string): Piece[] {
  const sign = signOf(text, Math.max(0, text.length - ENDING));
  const earlier = byEnding.textAt(sign);
  if (earlier === text) return byEnding.resultAt(sign);
  const pieces: Piece[] = [];
  let lineEnd = 0;
  for (let start = 0; start < text.length; ) {
    if (lineEnd < start + SHORTEST_PIECE) lineEnd = text.indexOf('\n', start + SHORTEST_PIECE) + 1 || text.length;
    const end = lineEnd <= start + LONGEST_PIECE ? lineEnd : endInLine(text, start);
    pieces.push(pieceOf(text.slice(start, end)));
    const rest = earlier && end < LONGEST_OPENING && knownRest(text, end, earlier, byEnding.resultAt(sign));
    if (rest) return pieces.concat(rest);
    start = end;
  }
  byEnding.offer(sign, text, pieces);
  return pieces;
}
