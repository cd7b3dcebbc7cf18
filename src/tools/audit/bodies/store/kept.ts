/**
 * What is held of the request bodies that one thread has read: a hash and a size for each block, outside the heap.
 * Hits are predicted from those alone. It is plain data, so that it can pass between threads.
 */
import type { Column } from '../../../../core/columns/column.ts';
import type { Block, Located, Message, Prompt } from '../../../check/read/prompt.ts';
import { type KeptTexts, newKeptTexts } from './texts.ts';

/** The model, the settings and all else that stands outside the blocks. */
export type Head = Omit<Prompt, 'blocks'>;

/** All of a block but what it holds. Many requests share one. */
export interface Place
  extends Pick<Block, 'path' | 'section' | 'kind' | 'opensMessage' | 'marker' | 'unseen' | 'builtIn' | 'isRemovable'> {
  textPath: string | undefined;
  /** With only the labels that bear on what the model sees. */
  message: Message;
}

export const PARTIAL_BODY = 'Their bodies are not logged, or cite a prompt that the provider holds.';

/** Counts of words and symbols are held as whole numbers of this part of a token. */
export const PARTS_OF_A_TOKEN = 100;

type Columns<Name extends string> = Record<Name, Column>;

export interface KeptBodies {
  /** The `body` of the first record, from which the others count up. It is random, so that no two threads overlap. */
  first: number;
  count: number;
  /** A text is the reason why a body cannot be played. */
  heads: (Head | string)[];
  places: Place[];
  /** `ends` is at the number of the body plus 1. Each of `ownValues` is a hash. */
  bodies: Columns<'head' | 'ends'> & { ownValues: Column[] };
  /** `message` is the hash of a message that has labels of its own. */
  blocks: Columns<'place' | 'contents' | 'message'>;
  contents: Columns<'hash' | 'words' | 'symbols' | 'fields' | 'attachments' | 'encryptedCharacters' | 'pieceEnds'>;
  /** The pieces of each long text, one text after another. */
  pieceLists: Column;
  pieces: Columns<'hash' | 'words' | 'symbols' | 'length'>;
  texts: KeptTexts;
}

export const newKeptBodies = (): KeptBodies => ({
  first: 1 + Math.floor(Math.random() * 2 ** 52),
  count: 0,
  heads: [],
  places: [],
  bodies: { head: [], ends: [], ownValues: [] },
  blocks: { place: [], contents: [], message: [] },
  contents: { hash: [], words: [], symbols: [], fields: [], attachments: [], encryptedCharacters: [], pieceEnds: [] },
  pieceLists: [],
  pieces: { hash: [], words: [], symbols: [], length: [] },
  texts: newKeptTexts(),
});

/** Each user or conversation may have its own value of these, so a head holds only where they stand. */
export const ownValuesOf = ({ keys, settings }: Head): (Located | undefined)[] => [
  settings.session,
  ...Object.values(keys),
];

/** `change` is given the place of each value in `ownValuesOf`. */
export function withOwnValues<T extends Head>(head: T, change: (own: Located, place: number) => Located['value']): T {
  const changed = (own: Located, place: number): Located =>
    own.value === undefined ? own : { path: own.path, value: change(own, place) };
  const keys = { ...head.keys };
  let place = 1;
  for (const name in keys) keys[name] = changed(keys[name] as Located, place++);
  const { session } = head.settings;
  return { ...head, keys, settings: session ? { ...head.settings, session: changed(session, 0) } : head.settings };
}
