/** Some of the text in a log's bodies is kept, as UTF-8 outside the heap, to name and quote a fault. */
import { type Column, setValue, valueIn } from '../../../../core/columns/column.ts';
import { addPlace, findPlace, type HashIndex, newHashIndex } from '../../../../core/columns/hash-index.ts';

export interface KeptTexts {
  pages: Uint8Array[];
  /** The bytes used on the last page. */
  used: number;
  index: HashIndex;
  hashes: Column;
  /** For each text: its page, its start and its end. */
  spans: Column;
}

const SHORTEST_PAGE = 2 ** 18;
const MOST_BYTES_PER_CHARACTER = 3;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const newKeptTexts = (): KeptTexts => ({ pages: [], used: 0, index: newHashIndex(), hashes: [], spans: [] });

const placeOf = ({ index, hashes }: KeptTexts, hash: number): number | undefined =>
  findPlace(index, hash | 0, (place) => valueIn(hashes, place) === hash);

export const hasText = (texts: KeptTexts, hash: number): boolean => placeOf(texts, hash) !== undefined;

export function addText(texts: KeptTexts, hash: number, text: string): void {
  const { pages, index, hashes, spans } = texts;
  const most = text.length * MOST_BYTES_PER_CHARACTER;
  if (texts.used + most >= (pages.at(-1)?.length ?? 0)) {
    pages.push(new Uint8Array(Math.max(most, SHORTEST_PAGE)));
    texts.used = 0;
  }
  const place = index.size;
  setValue(hashes, place, hash);
  setValue(spans, 3 * place, pages.length - 1);
  setValue(spans, 3 * place + 1, texts.used);
  texts.used += encoder.encodeInto(text, (pages.at(-1) as Uint8Array).subarray(texts.used)).written;
  setValue(spans, 3 * place + 2, texts.used);
  addPlace(index, hash | 0, place);
}

export function textIn(texts: KeptTexts, hash: number): string | undefined {
  const place = placeOf(texts, hash);
  if (place === undefined) return undefined;
  const span = (part: number): number => valueIn(texts.spans, 3 * place + part);
  return decoder.decode(texts.pages[span(0)]?.subarray(span(1), span(2)));
}

/** For each token that is read, this many more characters may be kept: about 2 million for a gigabyte. */
const CHARACTERS_EARNED = 1 / 128;
const MOST_EARNED = 8e6;
/** Text is kept for many requests in a row, because a fault shows only in a pair. */
const LEAST_RUN = 250_000;

/** How much text may be kept: all of it at first, and then a run now and then, so that a late fault is named too. */
export class Allowance {
  isOpen = true;
  #characters: number;
  #earned = 0;

  constructor(characters: number) {
    this.#characters = characters;
  }

  earn(tokens: number): void {
    if (this.#earned > MOST_EARNED) return;
    this.#earned += tokens * CHARACTERS_EARNED;
    this.#characters += tokens * CHARACTERS_EARNED;
    this.isOpen ||= this.#characters >= LEAST_RUN;
  }

  spend(characters: number): void {
    this.#characters -= characters;
    this.isOpen &&= this.#characters > 0;
  }
}

const PRIVATE_USE = 0xe000;
/** Finds the stand-in for text that was not kept. */
export const NOT_KEPT = /[\ue000-\uefff]{4}/;

/** Different for different texts, and like nothing that a person writes. */
export function standIn(hash: number, length = 4): string {
  const codes = [0, 12, 24, 36].map((bits) => PRIVATE_USE + (Math.floor(hash / 2 ** bits) % 4096));
  return ''.padEnd(length, String.fromCharCode(...codes));
}
