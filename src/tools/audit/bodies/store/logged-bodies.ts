/** Makes a prompt again from what was kept of a record's body. */
import { valueIn } from '../../../../core/columns/column.ts';
import { Hash } from '../../../../core/text/hash.ts';
import { hashOfBlock } from '../../../check/read/blocks.ts';
import type { Block, Contents, Json, JsonObject, Marker, Prompt } from '../../../check/read/prompt.ts';
import type { Piece } from '../../../check/read/text-memo.ts';
import type { Call } from '../../../check/request/call.ts';
import { type Head, type KeptBodies, ownValuesOf, PARTS_OF_A_TOKEN, type Place, withOwnValues } from './kept.ts';
import { hasText, standIn, textIn } from './texts.ts';

function pieceIn({ pieces }: KeptBodies, number: number): Piece {
  return {
    hash: valueIn(pieces.hash, number),
    length: valueIn(pieces.length, number),
    words: valueIn(pieces.words, number) / PARTS_OF_A_TOKEN,
    symbols: valueIn(pieces.symbols, number) / PARTS_OF_A_TOKEN,
  };
}

const SLOTS = 1024;

/**
 * Holds what was made for a key once a slot has met that key twice in a row. If it held everything, V8 would take all
 * such objects to be long-lived, and let hundreds of megabytes of them pile up.
 */
class Repeats<Made> {
  readonly #keys = new Float64Array(SLOTS).fill(-1);
  readonly #made = new Array<Made | undefined>(SLOTS).fill(undefined);

  get(slot: number, key: number): Made | undefined {
    return this.#keys[slot % SLOTS] === key ? this.#made[slot % SLOTS] : undefined;
  }

  offer(slot: number, key: number, made: Made): Made {
    this.#made[slot % SLOTS] = this.#keys[slot % SLOTS] === key ? made : undefined;
    this.#keys[slot % SLOTS] = key;
    return made;
  }
}

/** Its prompts have no text until `withText` adds it. Each of their own values, such as a cache key, is a hash. */
export class LoggedBodies {
  readonly #all: KeptBodies[];
  /** Most requests start with the same blocks and pieces as the one before them. */
  readonly #blocks = new Repeats<Block>();
  readonly #pieces = new Repeats<Piece>();

  constructor(all: KeptBodies[]) {
    this.#all = all;
  }

  get isEmpty(): boolean {
    return this.#all.length === 0;
  }

  #keptOf(body: number): KeptBodies {
    for (const kept of this.#all) if (body >= kept.first && body < kept.first + kept.count) return kept;
    throw new Error('A record was given without the bodies that were read with it.');
  }

  #headOf(body: number): Head | string {
    const { heads, bodies, first } = this.#keptOf(body);
    return heads[valueIn(bodies.head, body - first)] as Head | string;
  }

  /** Why the body cannot be played, if it cannot. */
  problemOf(body: number): string | undefined {
    const head = this.#headOf(body);
    return typeof head === 'string' ? head : undefined;
  }

  blocksIn(body: number): number {
    const { bodies, first } = this.#keptOf(body);
    return valueIn(bodies.ends, body - first + 1) - valueIn(bodies.ends, body - first);
  }

  /** The markers on its blocks, and the option that asks the provider to place one. */
  markersOf(body: number): Marker[] {
    const [{ bodies, blocks, places, first }, head] = [this.#keptOf(body), this.#headOf(body)];
    const markers: Marker[] = typeof head !== 'string' && head.automatic ? [head.automatic] : [];
    for (let at = valueIn(bodies.ends, body - first), end = valueIn(bodies.ends, body - first + 1); at < end; at++) {
      const { marker } = places[valueIn(blocks.place, at)] as Place;
      if (marker) markers.push(marker);
    }
    return markers;
  }

  /** The body must have no problem. */
  promptOf(body: number): Prompt {
    const kept = this.#keptOf(body);
    const number = body - kept.first;
    const { ends, ownValues } = kept.bodies;
    const blocks: Block[] = [];
    for (let at = valueIn(ends, number), end = valueIn(ends, number + 1); at < end; at++) {
      blocks.push(this.#blockAt(kept, at, blocks.length));
    }
    const head = this.#headOf(body) as Head;
    const hasOwnValues = ownValuesOf(head).some((own) => own?.value);
    const whole = hasOwnValues ? withOwnValues(head, (_, place) => valueIn(ownValues[place] ?? [], number)) : head;
    return { ...whole, blocks };
  }

  #blockAt(kept: KeptBodies, at: number, index: number): Block {
    const place = valueIn(kept.blocks.place, at);
    const contents = valueIn(kept.blocks.contents, at);
    const message = valueIn(kept.blocks.message, at);
    const key = new Hash().mixHash(kept.first).mix(place).mix(contents).mixHash(message).value;
    return (
      this.#blocks.get(index, key) ??
      this.#blocks.offer(index, key, blockFrom(kept.places[place] as Place, this.#contentsIn(kept, contents), message))
    );
  }

  #contentsIn(kept: KeptBodies, number: number): Contents {
    const { contents } = kept;
    const [start, end] = [valueIn(contents.pieceEnds, number), valueIn(contents.pieceEnds, number + 1)];
    return {
      hash: valueIn(contents.hash, number),
      words: valueIn(contents.words, number) / PARTS_OF_A_TOKEN,
      symbols: valueIn(contents.symbols, number) / PARTS_OF_A_TOKEN,
      fields: valueIn(contents.fields, number),
      attachments: valueIn(contents.attachments, number),
      encryptedCharacters: valueIn(contents.encryptedCharacters, number),
      pieces: start < end ? this.#piecesIn(kept, start, end) : undefined,
    };
  }

  #piecesIn(kept: KeptBodies, start: number, end: number): Piece[] {
    const pieces: Piece[] = [];
    for (let at = start; at < end; at++) {
      const number = valueIn(kept.pieceLists, at);
      const hash = valueIn(kept.pieces.hash, number);
      pieces.push(this.#pieces.get(number, hash) ?? this.#pieces.offer(number, hash, pieceIn(kept, number)));
    }
    return pieces;
  }

  /** For the hash of a piece, or of the contents of a block that has no pieces. */
  hasText(hash: number): boolean {
    return this.#all.some(({ texts }) => hasText(texts, hash));
  }

  #textOf(hash: number): string | undefined {
    const holder = this.#all.find(({ texts }) => hasText(texts, hash));
    return holder && textIn(holder.texts, hash);
  }

  #valueOf(hash: number): Json | undefined {
    const text = this.#textOf(hash);
    return text === undefined ? undefined : JSON.parse(text);
  }

  #blockWithText(block: Block): Block {
    const { contents, text } = block;
    const labels = (this.#valueOf(block.message.hash) ?? block.message.labels) as JsonObject;
    const message = { ...block.message, labels };
    if (!text) return { ...block, message, value: this.#valueOf(contents.hash) ?? standIn(contents.hash) };
    const parts: { hash: number; length?: number }[] = contents.pieces ?? [contents];
    const value = parts.map(({ hash, length }) => this.#textOf(hash) ?? standIn(hash, length)).join('');
    return { ...block, message, value, text: { path: text.path, value } };
  }

  /** The request with its text, for comparing it with another. Text that was not kept gets a stand-in. */
  withText(call: Call): Call {
    const prompt = withOwnValues(
      call.prompt,
      ({ value }) => this.#valueOf(value as number) ?? standIn(value as number),
    );
    return { ...call, prompt: { ...prompt, blocks: prompt.blocks.map((block) => this.#blockWithText(block)) } };
  }
}

function blockFrom(place: Place, contents: Contents, messageHash: number): Block {
  const { path, section, kind, textPath, marker, unseen, opensMessage, builtIn, isRemovable } = place;
  const message = messageHash === 0 ? place.message : { ...place.message, hash: messageHash };
  return {
    path,
    value: '',
    section,
    message,
    kind,
    text: textPath === undefined ? undefined : { path: textPath, value: '' },
    marker,
    unseen,
    opensMessage,
    contents,
    hash: hashOfBlock(contents, message),
    builtIn,
    isRemovable,
  };
}
