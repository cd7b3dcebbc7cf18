/** One pass over a block gives its hash and all that its size depends on. */
import { Hash, hashOfText } from '../../../core/text/hash.ts';
import { attachmentKind, contentAt, encodedText, FREE_FORM_FIELDS, loneText } from './content.ts';
import { type Contents, isObject, type Json, type JsonObject } from './prompt.ts';
import { LONGEST_PIECE, type Piece, pieceOf, piecesOf } from './text-memo.ts';

/** Fields that tell blocks apart, but that the model does not read as text. */
const UNREAD_FIELDS = new Set([
  'type',
  'id',
  'call_id',
  'tool_use_id',
  'toolUseId',
  'signature',
  'thoughtSignature',
  'thought_signature',
  'encrypted_content',
]);

/** About 4.5 characters of text make a token, and base64 is a third longer. */
const BASE64_PER_TOKEN = 6;

/** Mixed in around lists and objects, so that another nesting of the same values has another hash. */
const LIST = 1;
const OBJECT = 2;
const END = 3;
const NOT_TEXT = 4;

class Digest extends Hash {
  words = 0;
  symbols = 0;
  /** Fields of the caller's own JSON. */
  fields = 0;
  attachments = 0;
  encryptedCharacters = 0;

  addPiece({ hash, words, symbols }: Piece, isRead = true): this {
    if (isRead) {
      this.words += words;
      this.symbols += symbols;
    }
    return this.mixHash(hash);
  }

  addText(text: string, isRead = true): this {
    // An image or a signature is long, and has no words to count.
    return isRead || text.length <= LONGEST_PIECE
      ? this.addPiece(pieceOf(text), isRead)
      : this.mixHash(hashOfText(text));
  }

  /** The caller's own JSON, in the order of its keys. */
  addAsWritten(value: Json, isRead = true): this {
    if (typeof value === 'string') return this.addText(value, isRead);
    if (typeof value !== 'object' || value === null) return this.mix(NOT_TEXT).addText(String(value), isRead);
    if (Array.isArray(value)) {
      this.mix(LIST);
      for (const item of value) this.addAsWritten(item, isRead);
    } else {
      this.mix(OBJECT);
      for (const name in value) {
        if (isRead) this.fields++;
        this.addText(name, isRead).addAsWritten(value[name] as Json, isRead);
      }
    }
    return this.mix(END);
  }

  #addAttachment(encoded: string | undefined): void {
    if (encoded === undefined) this.attachments++;
    else this.words += encoded.length / BASE64_PER_TOKEN;
  }

  #addFields(object: JsonObject, isRead: boolean): void {
    const isAttachment = attachmentKind(object) !== undefined;
    if (isAttachment && isRead) this.#addAttachment(encodedText(object));
    if (typeof object.encrypted_content === 'string') this.encryptedCharacters += object.encrypted_content.length;
    const isText = isRead && !isAttachment && object.type !== 'redacted_thinking';
    for (const name of Object.keys(object).sort()) {
      const value = contentAt(object, name);
      if (value === undefined) continue;
      this.addText(name, false);
      if (FREE_FORM_FIELDS.has(name)) this.addAsWritten(value, isText);
      else this.addParsed(value, isText && !UNREAD_FIELDS.has(name));
    }
  }

  /** A value that the API parses, so that how it was written does not count. */
  addParsed(written: Json, isRead = true): this {
    const value = loneText(written);
    if (Array.isArray(value)) {
      this.mix(LIST);
      for (const item of value) this.addParsed(item, isRead);
    } else if (isObject(value)) this.mix(OBJECT).#addFields(value, isRead);
    else return this.addAsWritten(value, isRead);
    return this.mix(END);
  }
}

/** Plain data, with none of the text. */
export function contentsOf(value: Json): Contents {
  const digest = new Digest();
  const pieces = typeof value === 'string' && value.length > LONGEST_PIECE ? piecesOf(value) : undefined;
  if (pieces) for (const piece of pieces) digest.addPiece(piece);
  else digest.addParsed(value);
  const { words, symbols, fields, attachments, encryptedCharacters } = digest;
  return { hash: digest.value, words, symbols, fields, attachments, encryptedCharacters, pieces };
}

export function hashOf(value: Json): number {
  if (typeof value === 'string') return new Hash().mixHash(pieceOf(value).hash).mix(END).value;
  // A whole number, such as a hash, stands for itself.
  if (typeof value === 'number' && value > 0 && Number.isSafeInteger(value)) return value;
  return new Digest().addParsed(value, false).value;
}
