/** Takes the request bodies that a reader finds, and keeps their hashes and sizes. */
import { setValue, valueIn } from '../../../../core/columns/column.ts';
import { upsert } from '../../../../core/engine/collections.ts';
import type { ReadOptions } from '../../../../core/usage/record.ts';
import { hashOf } from '../../../check/read/digest.ts';
import { isSameJson } from '../../../check/read/json.ts';
import type { Block, Contents, Json, Marker, Prompt, SettingName } from '../../../check/read/prompt.ts';
import { promptOf } from '../../../check/read/shapes.ts';
import type { Piece } from '../../../check/read/text-memo.ts';
import { ShapeError } from '../../../check/read/walk.ts';
import { RecentHashes } from '../recent-hashes.ts';
import { Histories } from './histories.ts';
import {
  type Head,
  type KeptBodies,
  newKeptBodies,
  ownValuesOf,
  PARTIAL_BODY,
  PARTS_OF_A_TOKEN,
  type Place,
  withOwnValues,
} from './kept.ts';
import { Allowance, addText, hasText } from './texts.ts';

/** Characters of any text, and further ones for what shows most faults: edits, and new tools and system prompts. */
const FIRST_TEXT = 6e6;
const FIRST_EDITS = 3e6;
/** Further ones for conversations whose history was rewritten. A log that lacks some turns uses these up at once. */
const FIRST_REWRITES = 2e6;
/** A block or a piece that is no longer among these is only kept twice. */
const RECENT_HASHES = 2 ** 17;
const BYTES_TO_FIND_A_TEXT = 40;
/** This many blocks, or pieces of a new text, take about as much memory as a request does. */
const PARTS_PER_REQUEST = 8;

const isSameMarker = (one: Marker | undefined, other: Marker | undefined): boolean =>
  one?.path === other?.path && isSameJson(one?.value, other?.value);

const standsAt = (block: Block, place: Place): boolean =>
  block.section === place.section &&
  block.kind === place.kind &&
  block.opensMessage === place.opensMessage &&
  block.builtIn === place.builtIn &&
  block.isRemovable === place.isRemovable &&
  block.unseen === place.unseen &&
  block.text?.path.length === place.textPath?.length &&
  block.message.role === place.message.role &&
  block.message.labels.clear_at === place.message.labels.clear_at &&
  isSameMarker(block.marker, place.marker);

function placeOf({ value, text, contents, hash, message, ...place }: Block): Place {
  const { clear_at } = message.labels;
  return { ...place, textPath: text?.path, message: { ...message, labels: clear_at ? { clear_at } : {} } };
}

/** The same for heads that differ only in their own values. */
function keyOfHead(prompt: Prompt): string {
  const { shape, body, model, host, regional, paths, settings, keys, automatic, strayMarkers, writesOff } = prompt;
  let key = `${shape} ${body.path} ${model.path} ${model.value} ${host} ${regional} ${paths.tools} ${paths.system} ${paths.messages}`;
  for (const name in settings) {
    const setting = settings[name as SettingName];
    if (setting?.value !== undefined) key += JSON.stringify([name, name === 'session' ? setting.path : setting]);
  }
  for (const { path, value } of Object.values(keys)) if (value !== undefined) key += ` ${path}`;
  const hasOptions = automatic || writesOff || strayMarkers.length > 0;
  return hasOptions ? key + JSON.stringify([automatic, writesOff, strayMarkers]) : key;
}

const headOf = ({ blocks, body, ...head }: Prompt): Head =>
  withOwnValues({ ...head, body: { path: body.path, value: undefined } }, () => true);

class Keeper {
  readonly kept = newKeptBodies();
  readonly #heads = new Map<string, number>();
  readonly #placesByPath = new Map<string, number[]>();
  readonly #contents = new RecentHashes(RECENT_HASHES);
  readonly #pieces = new RecentHashes(RECENT_HASHES);
  readonly #forText = new Allowance(FIRST_TEXT);
  readonly #forEdits = new Allowance(FIRST_EDITS);
  readonly #forRewrites = new Allowance(FIRST_REWRITES);
  readonly #histories = new Histories();
  #contentsCount = 0;
  #pieceCount = 0;

  /** The memory that it holds, as a number of requests. */
  get weight(): number {
    const { bodies, contents, count } = this.kept;
    const parts = valueIn(bodies.ends, count) + valueIn(contents.pieceEnds, this.#contentsCount);
    return Math.floor(parts / PARTS_PER_REQUEST);
  }

  /** Gives the number for the record's `body`. */
  keep(body: Json, url: string | undefined): number {
    try {
      const prompt = promptOf(body, url);
      // Such a body shows neither the size of its prompt nor its hits.
      if (prompt.heldHistory || prompt.stored) return this.#addProblem(PARTIAL_BODY);
      this.#addOwnValues(prompt);
      return this.#addBody(keyOfHead(prompt), () => headOf(prompt), prompt.blocks);
    } catch (error) {
      if (!(error instanceof ShapeError)) throw error;
      return this.#addProblem(error.message);
    }
  }

  #addProblem(problem: string): number {
    return this.#addBody(problem, () => problem, []);
  }

  #addBody(key: string, head: () => Head | string, blocks: Block[]): number {
    const { kept } = this;
    const number = kept.count++;
    setValue(
      kept.bodies.head,
      number,
      upsert(this.#heads, key, () => kept.heads.push(head()) - 1),
    );
    let end = valueIn(kept.bodies.ends, number);
    let tokens = 0;
    const isRewritten = !this.#histories.add(blocks);
    for (const block of blocks) {
      this.#addBlock(block, end++);
      if (isRewritten && this.#forRewrites.isOpen) this.#keepTextOf(block, this.#forRewrites);
      tokens += block.contents.words + block.contents.symbols;
    }
    setValue(kept.bodies.ends, number + 1, end);
    this.#forText.earn(tokens);
    this.#forEdits.earn(tokens);
    return kept.first + number;
  }

  #addOwnValues(prompt: Prompt): void {
    const { bodies, count } = this.kept;
    ownValuesOf(prompt).forEach((own, place) => {
      bodies.ownValues[place] ??= [];
      if (own?.value === undefined) return;
      const hash = hashOf(own.value);
      setValue(bodies.ownValues[place], count, hash);
      this.#keepText(hash, this.#forText, () => JSON.stringify(own.value));
    });
  }

  #addBlock(block: Block, at: number): void {
    const { blocks, places } = this.kept;
    const { contents, message } = block;
    const place = this.#numberOfPlace(block);
    setValue(blocks.place, at, place);
    if (message.hash !== places[place]?.message.hash) setValue(blocks.message, at, message.hash);

    const [known, piecesBefore] = [this.#contents.get(contents.hash), this.#pieceCount];
    setValue(blocks.contents, at, known ?? this.#addContents(contents));
    const isEdit = contents.pieces && (this.#pieceCount - piecesBefore) * 2 <= contents.pieces.length;
    const mayShowFault = known === undefined && (isEdit || block.section !== 'messages');
    const allowance = mayShowFault && this.#forEdits.isOpen ? this.#forEdits : this.#forText;
    if (allowance.isOpen) this.#keepTextOf(block, allowance);
  }

  #numberOfPlace(block: Block): number {
    const { places } = this.kept;
    const atPath = upsert(this.#placesByPath, block.path, () => []);
    for (const number of atPath) if (standsAt(block, places[number] as Place)) return number;
    atPath.push(places.length);
    return places.push(placeOf(block)) - 1;
  }

  #addContents({ hash, words, symbols, fields, attachments, encryptedCharacters, pieces = [] }: Contents): number {
    const { contents, pieceLists } = this.kept;
    const number = this.#contentsCount++;
    this.#contents.set(hash, number);
    setValue(contents.hash, number, hash);
    setValue(contents.words, number, Math.round(words * PARTS_OF_A_TOKEN));
    setValue(contents.symbols, number, Math.round(symbols * PARTS_OF_A_TOKEN));
    setValue(contents.fields, number, fields);
    setValue(contents.attachments, number, attachments);
    setValue(contents.encryptedCharacters, number, encryptedCharacters);
    let end = valueIn(contents.pieceEnds, number);
    for (const piece of pieces) setValue(pieceLists, end++, this.#pieces.get(piece.hash) ?? this.#addPiece(piece));
    setValue(contents.pieceEnds, number + 1, end);
    return number;
  }

  #addPiece({ hash, words, symbols, length }: Piece): number {
    const { pieces } = this.kept;
    const number = this.#pieceCount++;
    this.#pieces.set(hash, number);
    setValue(pieces.hash, number, hash);
    setValue(pieces.words, number, Math.round(words * PARTS_OF_A_TOKEN));
    setValue(pieces.symbols, number, Math.round(symbols * PARTS_OF_A_TOKEN));
    setValue(pieces.length, number, length);
    return number;
  }

  #keepTextOf({ value, text, contents, message }: Block, allowance: Allowance): void {
    this.#keepText(message.hash, allowance, () => JSON.stringify(message.labels));
    if (contents.attachments > 0 || hasText(this.kept.texts, contents.hash)) return;
    if (!text || !contents.pieces) {
      this.#keepText(contents.hash, allowance, () => text?.value ?? JSON.stringify(value));
      return;
    }
    let start = 0;
    for (const { hash, length } of contents.pieces) {
      this.#keepText(hash, allowance, () => text.value.slice(start, start + length));
      start += length;
    }
    // An empty text under the hash of the whole says that every piece is kept.
    this.#keepText(contents.hash, allowance, () => '');
  }

  #keepText(hash: number, allowance: Allowance, textOf: () => string): void {
    const { texts } = this.kept;
    if (!allowance.isOpen || hasText(texts, hash)) return;
    const text = textOf();
    addText(texts, hash, text);
    allowance.spend(text.length + BYTES_TO_FIND_A_TEXT);
  }
}

export interface BodyKeeper {
  onRequestBody: NonNullable<ReadOptions['onRequestBody']>;
  /** How many requests the bodies since the call before count as, against the limit on requests. */
  addedWeight(): number;
  /** For the audit, once the reading has ended. It is empty if no body was found. */
  kept(): KeptBodies[];
}

/** Use one for all the files that a thread reads, so that they share their blocks. */
export function bodyKeeper(): BodyKeeper {
  let keeper: Keeper | undefined;
  let weight = 0;
  return {
    onRequestBody(record, body, url) {
      keeper ??= new Keeper();
      record.body = keeper.keep(body as Json, url);
    },
    addedWeight() {
      const before = weight;
      weight = keeper?.weight ?? 0;
      return weight - before;
    },
    kept: () => (keeper ? [keeper.kept] : []),
  };
}
