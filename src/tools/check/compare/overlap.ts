/** How much of one text, or one prompt, stands in another. */
import { upsert } from '../../../core/engine/collections.ts';
import { tokensIn } from '../../../core/tokens/estimate.ts';
import { countText } from '../../../core/tokens/text.ts';
import { type Block, isAttachment } from '../read/prompt.ts';
import { type Call, tokensAt, tokensBefore } from '../request/call.ts';
import type { Difference } from './difference.ts';

/** Whole slices compare natively, far faster than a loop over their characters. */
const STRIDE = 1024;

export function commonStart(first: string, second: string): number {
  const limit = Math.min(first.length, second.length);
  let length = 0;
  while (length + STRIDE <= limit && first.slice(length, length + STRIDE) === second.slice(length, length + STRIDE)) {
    length += STRIDE;
  }
  while (length < limit && first[length] === second[length]) length++;
  return length;
}

/** Never reaches back into the `start` characters that both begin with. */
export function commonEnd(first: string, second: string, start: number): number {
  const limit = Math.min(first.length, second.length) - start;
  const stride = (text: string, length: number): string => text.slice(-length - STRIDE, text.length - length);
  let length = 0;
  while (length + STRIDE <= limit && stride(first, length) === stride(second, length)) length += STRIDE;
  while (length < limit && first[first.length - 1 - length] === second[second.length - 1 - length]) length++;
  return length;
}

const spellings = new WeakMap<Block, string>();

const spelledOut = (block: Block): string =>
  block.text?.value ?? upsert(spellings, block, () => JSON.stringify(block.value));

/** The tokens at the start of the differing block that the two prompts still share. */
export function sharedWithin({ firstBlock, secondBlock, index }: Difference, first: Call, second: Call): number {
  if (!firstBlock || !secondBlock || isAttachment(secondBlock)) return 0;
  if (firstBlock.message.role !== secondBlock.message.role) return 0;
  const text = spelledOut(secondBlock);
  const length = commonStart(spelledOut(firstBlock), text);
  const tokens = tokensAt(second, index);
  if (length === text.length) return Math.min(tokensAt(first, index), tokens);
  if (!secondBlock.text) return Math.floor((tokens * length) / text.length);
  // Whichever part is shorter is counted.
  const count = (part: string): number => Math.round(tokensIn(countText(part), second.tokenRules));
  const shared = length < text.length / 2 ? count(text.slice(0, length)) : tokens - count(text.slice(length));
  return Math.max(0, Math.min(tokens - 1, shared));
}

/** Lines, sentences and JSON fields, without the differences that nobody can see. */
const phrasesOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .split(/[\n.,{}]+/)
    .map((phrase) => phrase.trim());

/** The share of an edited text that is not new: its unchanged ends, and the phrases that only moved. */
function unchangedShare(first: string, second: string): number {
  const start = commonStart(first, second);
  const end = commonEnd(first, second, start);
  const known = new Set(phrasesOf(first.slice(start, first.length - end)));
  const added = phrasesOf(second.slice(start, second.length - end)).filter((phrase) => !known.has(phrase));
  return 1 - Math.min(1, added.reduce((sum, phrase) => sum + phrase.length, 0) / Math.max(1, second.length));
}

/** The tokens of the second prompt that the first also holds, in any place: what a better layout could read. */
export function repeatedTokens(first: Call, second: Call, sharedBlocks: number): number {
  const rest = first.prompt.blocks.slice(sharedBlocks);
  const known = new Set(rest.map(({ contents }) => contents.hash));
  const place = (block: Block): string => (block.path.endsWith('[0]') ? block.path.slice(0, -3) : block.path);
  let byPlace: Map<string, Block> | undefined;

  let tokens = tokensBefore(second, sharedBlocks);
  for (const [index, block] of rest.length === 0 ? [] : second.prompt.blocks.entries()) {
    if (index < sharedBlocks) continue;
    if (known.has(block.contents.hash)) {
      tokens += tokensAt(second, index);
      continue;
    }
    byPlace ??= new Map(rest.map((each) => [place(each), each]));
    const earlier = byPlace.get(place(block));
    if (earlier && !isAttachment(block)) {
      tokens += tokensAt(second, index) * unchangedShare(spelledOut(earlier), spelledOut(block));
    }
  }
  return Math.min(Math.round(tokens), first.tokens);
}
