/** Splits bytes into JSON values: one a line, pretty-printed, in a long array, as events, or behind a prefix. */
import type { Collector } from '../collector.ts';
import { MAX_NESTING, MAX_VALUE_BYTES } from '../limits.ts';
import { TOO_DEEP, TOO_LONG } from '../messages.ts';
import { embeddedIn, SPEAKS_OF_COUNTS } from '../rows/embedded.ts';
import { isFields } from '../untrusted-values.ts';
import { decoder, NOT_JSON, parsed, whyNotJson } from './parse.ts';
import { Rows } from './rows.ts';
import { Scanner } from './scan.ts';
import { CLOSE_LIST, COMMA, NEWLINE, OPEN_LIST, OPEN_OBJECT, QUOTE, SPACE, TOO_NESTED, UNFINISHED } from './signs.ts';
import { classify } from './text-lines.ts';

const CUT_OFF = 'The file ends in the middle of this JSON value.';
/** What comes before a value: a stream's field name, or the byte order mark of a file joined on. */
const BEFORE_VALUE = /^(data:(?! ?\[DONE)|\ufeff)/;
const OPENS_LIST = /^\[\s*([[{"\]]|$)/;
const LOOK_AHEAD = 16;
/** A longer line may be a whole file of values, so it is read as it comes. */
const LONG_LINE = 2 ** 20;
const WAIT = -1;
const encoder = new TextEncoder();
const byteDecoder = new TextDecoder('latin1');

export class JsonReader {
  line = 1;
  readonly #collector: Collector;
  readonly #rows: Rows;
  readonly #scanner = new Scanner();
  #openLists = 0;
  /** Spaces before the latest value on its line. */
  #indent = 0;
  /** After a fault: up to the next line, or to the next line that opens a value as far left as the faulty one. */
  #skipping: 'line' | 'value' | undefined;
  /** A long value is scanned again only once the bytes in hand have doubled, which keeps the work linear. */
  #wanted = 0;
  /** The file started as JSON, so a line of other text is damage, unless it looks like a logger's. */
  readonly #isJsonFile: boolean;
  /** The text before the next value on its line. */
  #prefix: string | undefined;

  constructor(collector: Collector, isJsonFile: boolean) {
    this.#isJsonFile = isJsonFile;
    this.#collector = collector;
    this.#rows = new Rows(collector);
  }

  get isAgentLog(): boolean {
    return this.#rows.isAgentLog;
  }

  push(chunk: Uint8Array): void {
    const scanner = this.#scanner;
    // The last line waits for its end, or it would be scanned twice.
    const lines = chunk.subarray(0, chunk.lastIndexOf(NEWLINE) + 1);
    scanner.append(lines);
    if (scanner.length >= Math.max(this.#wanted, lines.length > 0 ? 0 : LONG_LINE)) this.#drain(false);
    scanner.append(chunk.subarray(lines.length));
  }

  end(): void {
    this.#drain(true);
    if (this.#openLists > 0) this.#collector.report('broken', this.line, 'The file ends before its list does.');
    this.#scanner.release();
    this.#rows.end();
  }

  #drain(final: boolean): void {
    const scanner = this.#scanner;
    let at = 0;
    while (at < scanner.length) {
      const next = this.#skipping ? this.#skip(at, final) : this.#step(at, final);
      if (next === WAIT) break;
      at = next;
    }
    scanner.keepFrom(at);
    this.#wanted = Math.min(scanner.length * 2, MAX_VALUE_BYTES + 1);
  }

  #step(at: number, final: boolean): number {
    const byte = this.#scanner.bytes[at] as number;
    if (byte === OPEN_OBJECT) return this.#object(at, final);
    if (byte === NEWLINE) {
      this.line++;
      this.#indent = 0;
      this.#prefix = undefined;
    } else if (byte <= SPACE) this.#indent++;
    else if (byte === OPEN_LIST) {
      if (!final && at + LOOK_AHEAD > this.#scanner.length) return WAIT;
      if (this.#openLists === 0 && !OPENS_LIST.test(this.#glance(at))) return this.#other(at, final);
      this.#openLists++;
    } else if (byte === CLOSE_LIST) this.#openLists = Math.max(0, this.#openLists - 1);
    else if (byte !== COMMA) return this.#other(at, final);
    return this.#openLists > MAX_NESTING ? this.#fault(at, TOO_NESTED, final) : at + 1;
  }

  #object(at: number, final: boolean): number {
    const scanner = this.#scanner;
    const { picker } = this.#rows;
    scanner.newlines = 0;
    const picked = picker?.pick(scanner, at);
    let end = picker?.end ?? at;
    if (end === UNFINISHED) return this.#fault(at, end, final);
    if (!picked || end - at > MAX_VALUE_BYTES || !this.#rows.readPicked(picked, this.line)) {
      scanner.newlines = 0;
      end = scanner.valueEnd(at);
      if (end < 0 || end - at > MAX_VALUE_BYTES) return this.#fault(at, end, final);
      const bytes = scanner.bytes.subarray(at, end);
      const row = parsed(bytes);
      if (row) this.#rows.read(row, this.line, this.#prefix);
      else {
        this.#reportBroken(at, end, whyNotJson(bytes));
        // Outside a list, the brackets that closed this value may belong to the lines after it.
        if (this.#openLists === 0) return this.#skipValue(at);
      }
    }
    if (this.#openLists === 0) scanner.lineByLine = scanner.newlines === 0;
    this.line += scanner.newlines;
    return end;
  }

  #other(at: number, final: boolean): number {
    const scanner = this.#scanner;
    if (this.#openLists > 0) {
      const end = scanner.valueEnd(at);
      if (end < 0) return this.#fault(at, end, final);
      // A list of strings may be a list of a logger's lines.
      if (scanner.bytes[at] === QUOTE) this.#rows.read({ message: parsed(scanner.bytes.subarray(at, end)) }, this.line);
      return end;
    }
    if (!final && at + LOOK_AHEAD > scanner.length) return WAIT;
    const prefix = BEFORE_VALUE.exec(this.#glance(at))?.[0];
    if (prefix === 'data:') this.#collector.eventStream = true;
    return prefix ? at + encoder.encode(prefix).length : this.#textLine(at, final);
  }

  #glance(at: number): string {
    const { bytes, length } = this.#scanner;
    return decoder.decode(bytes.subarray(at, Math.min(at + LOOK_AHEAD, length)));
  }

  /** A line that does not start with a value. One may follow a logger's prefix. */
  #textLine(at: number, final: boolean): number {
    const { bytes, length } = this.#scanner;
    // Up to the first object only, so that a long line with many of them is not decoded many times.
    let end = at;
    while (end < length && bytes[end] !== NEWLINE && !(bytes[end - 1] === QUOTE && bytes[end - 2] === OPEN_OBJECT))
      end++;
    if (end === length && !final) return this.#fault(at, UNFINISHED, final);
    // One character for each byte, so that a position in the text is one in the bytes.
    const text = byteDecoder.decode(bytes.subarray(at, end));
    const { kind, start, isLogged } = classify(text, this.#prefix !== undefined);
    if (kind === 'object') {
      this.#prefix ??= text.slice(0, start);
      return at + start;
    }
    const newline = bytes.subarray(0, length).indexOf(NEWLINE, end);
    if (newline < 0 && !final) return this.#fault(at, UNFINISHED, final);
    const lineEnd = newline < 0 ? length : newline;
    const textFrom = (from: number): string => decoder.decode(bytes.subarray(from, lineEnd));
    if (kind === 'quoted-object') this.#readEscaped(textFrom(at + start), text.slice(0, start));
    else if (kind === 'cut') this.#reportBroken(at, lineEnd, NOT_JSON, isLogged);
    else if (kind === 'text' && !this.#rows.readText(textFrom(at), this.line) && this.#isJsonFile && !isLogged) {
      this.#collector.report('broken', this.line, NOT_JSON);
    }
    return lineEnd;
  }

  /** JSON inside a quoted string, as logfmt writes it. */
  #readEscaped(text: string, prefix: string): void {
    const [quoted = ''] = /^"[^"\\]*(?:\\.[^"\\]*)*"/.exec(text) ?? [];
    const [inner] = embeddedIn(quoted).values;
    const [row] = typeof inner === 'string' ? embeddedIn(inner).values : [];
    if (isFields(row)) this.#rows.read(row, this.line, prefix);
    else if (!this.#rows.readText(text, this.line)) this.#collector.report('broken', this.line, NOT_JSON);
  }

  /** In a logger's line, text that only looks like JSON matters if it speaks of usage. */
  #reportBroken(start: number, end: number, message: string, isLogLine = this.#prefix !== undefined): void {
    const text = decoder.decode(this.#scanner.bytes.subarray(start, end));
    const isRelated = SPEAKS_OF_COUNTS.test(text);
    this.#collector.related ||= isRelated && /\d/.test(text) && /_tokens|tokens?count|"usage"/i.test(text);
    if (!isLogLine || isRelated || text.includes('"model"')) this.#collector.report('broken', this.line, message);
  }

  #fault(at: number, outcome: number, final: boolean): number {
    const scanner = this.#scanner;
    const tooLong = outcome > 0 || (outcome === UNFINISHED && scanner.length - at > MAX_VALUE_BYTES);
    if (outcome === UNFINISHED && !final && !tooLong) return WAIT;
    if (tooLong || outcome === TOO_NESTED) this.#collector.report('limit', this.line, tooLong ? TOO_LONG : TOO_DEEP);
    else {
      const newline = scanner.bytes.subarray(0, scanner.length).indexOf(NEWLINE, at);
      const isOneLine = newline > at + LOOK_AHEAD;
      const end = isOneLine ? newline : Math.min(scanner.length, at + 2 ** 12);
      this.#reportBroken(at, end, outcome === UNFINISHED ? CUT_OFF : NOT_JSON);
    }
    return this.#skipValue(at);
  }

  #skipValue(at: number): number {
    this.#skipping = this.#scanner.lineByLine || this.#prefix !== undefined || !this.#isJsonFile ? 'line' : 'value';
    this.#openLists = 0;
    return at;
  }

  #skip(at: number, final: boolean): number {
    const { bytes, length } = this.#scanner;
    const newline = bytes.subarray(0, length).indexOf(NEWLINE, at);
    if (newline < 0) return length;
    if (this.#skipping === 'value') {
      const ahead = newline + 1 + this.#indent + LOOK_AHEAD;
      if (!final && ahead > length) return newline > at ? newline : WAIT;
      let first = newline + 1;
      while (first <= newline + this.#indent && (bytes[first] === SPACE || bytes[first] === 0x09)) first++;
      const opens = first < length && (bytes[first] === OPEN_OBJECT || bytes[first] === 0x64);
      if (!opens) {
        this.line++;
        return newline + 1;
      }
    }
    this.#skipping = undefined;
    return newline;
  }
}
