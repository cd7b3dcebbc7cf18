/** The way in which two requests part, told from their hashes alone. Pairs that part alike mostly have one fault. */
import { isConversation } from '../../check/compare/comparison.ts';
import { settingChanges } from '../../check/compare/settings.ts';
import { type Block, isReply, SECTIONS } from '../../check/read/prompt.ts';
import type { Call } from '../../check/request/call.ts';

export interface Parting {
  way: string;
  /** The hashes of the first texts in which they differ. */
  differingTexts: number[];
}

export const partingBlock = (first: Call, second: Call): number =>
  second.prompt.blocks.findIndex(({ hash }, place) => hash !== first.prompt.blocks[place]?.hash);

/** The same for the same blocks in any order. */
const sumOfHashes = (blocks: Block[]): number => blocks.reduce((sum, { hash }) => (sum + (hash | 0)) | 0, 0);

function partingInSection(were: Block[], are: Block[]): Parting | undefined {
  const index = were.findIndex(({ hash }, place) => hash !== are[place]?.hash);
  const [was, is] = [were[index], are[index]];
  const growth = Math.sign(are.length - were.length);
  if (!was || !is) return was || growth > 0 ? { way: `${!was} ${growth}`, differingTexts: [] } : undefined;

  const [wasPieces = [was.contents], isPieces = [is.contents]] = [was.contents.pieces, is.contents.pieces];
  const edited = Math.max(
    0,
    isPieces.findIndex(({ hash }, place) => hash !== wasPieces[place]?.hash),
  );
  const [wasPiece, isPiece] = [was, is].map(({ contents }) => contents.pieces?.[edited]);
  // A timestamp keeps its length, and so does an id that takes its place later, but seldom the same one.
  const fixedLength = is.section === 'system' && wasPiece?.length === isPiece?.length && isPiece?.length;
  const endsAlike = wasPieces.at(-1)?.hash === isPieces.at(-1)?.hash;
  const isReordered = growth === 0 && sumOfHashes(were) === sumOfHashes(are);
  const isAfterReply = were.slice(0, index).some(isReply);
  return {
    way: `${is.path} ${is.kind} ${edited} ${fixedLength} ${endsAlike} ${growth} ${isReordered} ${isAfterReply}`,
    differingTexts: [wasPieces[edited]?.hash, isPieces[edited]?.hash].filter((hash) => hash !== undefined),
  };
}

export function partingOf(first: Call, second: Call): Parting {
  const partings = SECTIONS.map((section) => {
    const inSection = ({ prompt }: Call): Block[] => prompt.blocks.filter((block) => block.section === section);
    return partingInSection(inSection(first), inSection(second));
  });
  const caches = [first, second].map(({ id, how, marked }) => `${id} ${how} ${marked.size}`);
  const settings = settingChanges(first, second).map(({ name }) => name);
  return {
    way: `${caches} ${settings} ${isConversation({ first, second })} ${partings.map((parting) => parting?.way)}`,
    differingTexts: partings.find((parting) => parting)?.differingTexts ?? [],
  };
}
