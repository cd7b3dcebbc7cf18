/**
 * Stands for an id of any length in 64 bits. Among ten million ids, two share a digest once in 370,000 logs. It guards
 * against accidents, not against attacks.
 */
import { type Column, setValue, valueIn } from './column.ts';

/** A digest is a string, so that it can take the place of its id: this mark, and then four characters of 16 bits. */
const MARK = 0;
const DIGEST_LENGTH = 5;

const isDigest = (text: string): boolean => text.length === DIGEST_LENGTH && text.charCodeAt(0) === MARK;

const digestFrom = (high: number, low: number): string => String.fromCharCode(MARK, high >>> 16, high, low >>> 16, low);

export const highHalf = (digest: string): number => (digest.charCodeAt(1) << 16) | digest.charCodeAt(2);
export const lowHalf = (digest: string): number => (digest.charCodeAt(3) << 16) | digest.charCodeAt(4);

/** Spreads every bit of a 32-bit number over all the others. */
export function scrambled(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** A row's id is asked about several times in turn. */
let latest: { id?: string; digest: string } = { id: undefined, digest: '' };

/** The digest of a digest is itself, so an id matches its own whether or not it has been stored. */
export function digestOf(id: string): string {
  if (isDigest(id)) return id;
  if (id === latest.id) return latest.digest;
  let high = id.length + 1;
  let low = 0;
  for (let at = 0; at < id.length; at++) {
    const code = id.charCodeAt(at);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ code, 0x9e3779b1);
    low = (Math.imul(((low << 17) | (low >>> 15)) ^ code, 0x85ebca77) + high) | 0;
  }
  latest = { id, digest: digestFrom(scrambled(high ^ scrambled(low)), scrambled(low)) };
  return latest.digest;
}

const numberFrom = (high: number, low: number): number => (high >>> 0) * 2 ** 21 + (low >>> 11);

/** 53 of the bits, for grouping ids where a rare clash does no harm. */
export const digestNumber = (id: string): number => numberFrom(highHalf(digestOf(id)), lowHalf(digestOf(id)));

export const digestNumberIn = (columns: DigestColumns, place: number): number =>
  numberFrom(valueIn(columns[0], place), valueIn(columns[1], place));

export type DigestColumns = [high: Column, low: Column];

export const newDigestColumns = (): DigestColumns => [[], []];

export function setDigest(columns: DigestColumns, place: number, id: string | undefined): void {
  if (id === undefined && columns[0].length === 0) return;
  const digest = id === undefined ? undefined : digestOf(id);
  setValue(columns[0], place, digest === undefined ? 0 : highHalf(digest));
  setValue(columns[1], place, digest === undefined ? 0 : lowHalf(digest));
}

export function digestIn(columns: DigestColumns, place: number): string | undefined {
  const high = valueIn(columns[0], place);
  const low = valueIn(columns[1], place);
  return high === 0 && low === 0 ? undefined : digestFrom(high, low);
}
