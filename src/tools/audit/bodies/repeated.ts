/** How much of a request an earlier one holds too, by hashes alone: what it could read if it were laid out well. */
import type { Block } from '../../check/read/prompt.ts';
import type { Piece } from '../../check/read/text-memo.ts';
import { type Call, tokensAt } from '../../check/request/call.ts';

/** How many pieces an edit may move the text around it. Text that stands elsewhere is a quotation, not a template. */
const MOST_SHIFT = 3;
const MOST_GROWTH = 0.02;

function standsNear(piece: Piece, place: number, pieces: Piece[]): boolean {
  const last = Math.min(place + MOST_SHIFT, pieces.length - 1);
  for (let near = Math.max(0, place - MOST_SHIFT); near <= last; near++) {
    if (piece.hash === pieces[near]?.hash) return true;
  }
  return false;
}

/** Which pieces of a long text keep their place, counted from either end. */
function keptPieces(earlier: Piece[], pieces: Piece[]): boolean[] {
  const growth = earlier.length - pieces.length;
  return pieces.map((piece, index) => standsNear(piece, index, earlier) || standsNear(piece, index + growth, earlier));
}

/** A lone edited piece is nearly all the same, so it counts too. */
function keptShare(pieces: Piece[], kept: boolean[]): number {
  let [repeated, all] = [0, 0];
  pieces.forEach(({ length }, index) => {
    const isLoneEdit = kept[index + 1] === true && kept[index - 1] !== false;
    if (kept[index] || isLoneEdit) repeated += length;
    all += length;
  });
  return repeated / all;
}

const isNear = (size: number, before: number): boolean => Math.abs(size / before - 1) <= MOST_GROWTH;

/** Tools are not cut into pieces, so one of nearly the same size in the same place is taken to be an edit. */
const isEditedTool = ({ section, contents }: Block, { contents: before }: Block): boolean =>
  section === 'tools' && isNear(contents.words + contents.symbols, before.words + before.symbols);

/** A message's content stands at one place, whether it is written as a string or as one block. */
const placeOf = ({ path }: Block): string => path.replace(/\[0\]$/, '');

export const holdsPath = (block: Block, path: string): boolean =>
  path === block.path || path.startsWith(`${block.path}.`);

export interface Repeated {
  tokens: number;
  /** The hash of the last block, or piece of a text, that is repeated. */
  lastText?: number;
}

/** `retouched` has the paths of texts that are known to be nearly the same, though every hash of theirs may differ. */
export function repeatedIn(call: Call, { prompt: earlier }: Call, retouched: string[] = []): Repeated {
  const known = new Set(earlier.blocks.map(({ contents }) => contents.hash));
  let byPlace: Map<string, Block> | undefined;
  const repeated: Repeated = { tokens: 0 };
  for (const [index, block] of call.prompt.blocks.entries()) {
    const { hash, pieces } = block.contents;
    if (known.has(hash)) {
      repeated.tokens += tokensAt(call, index);
      repeated.lastText = hash;
      continue;
    }
    byPlace ??= new Map(earlier.blocks.map((each) => [placeOf(each), each]));
    const before = byPlace.get(placeOf(block));
    if (!before) continue;
    const isRetouched =
      retouched.some((path) => holdsPath(block, path)) && isNear(block.contents.words, before.contents.words);
    if (isRetouched || isEditedTool(block, before)) repeated.tokens += tokensAt(call, index);
    if (isRetouched || !pieces || !before.contents.pieces) continue;
    const kept = keptPieces(before.contents.pieces, pieces);
    const last = pieces[kept.lastIndexOf(true)];
    repeated.tokens += tokensAt(call, index) * keptShare(pieces, kept);
    if (last) repeated.lastText = last.hash;
  }
  return repeated;
}
