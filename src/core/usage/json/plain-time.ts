/** Reads a quoted time such as "2027-01-31T14:00:00.000Z" from its bytes. Every row has one, and none repeats. */
import { HOUR, MINUTE, SECOND, type Time } from '../../engine/time.ts';
import { plainTime } from '../times.ts';
import { Excerpt } from './excerpt.ts';
import { decoder } from './parse.ts';
import type { Scanner } from './scan.ts';
import { COLON, QUOTE, ZERO } from './signs.ts';

export const TIME_BYTES = 26;
/** From the opening quote to the colon after the hour. */
const HOUR_BYTES = 15;
const POINT = 0x2e;
const Z = 0x5a;

const latestHour = new Excerpt(HOUR_BYTES);
let hourStart: Time = Number.NaN;

/** NaN for a byte that is no digit up to `most`. */
function digitAt(bytes: Uint8Array, at: number, most = 9): number {
  const digit = (bytes[at] as number) - ZERO;
  return digit >= 0 && digit <= most ? digit : Number.NaN;
}

/** NaN for any other value. Only the first time in each hour is parsed in full. */
export function timeAt({ bytes, words, length }: Scanner, start: number): Time {
  if (start + TIME_BYTES >= length || bytes[start] !== QUOTE) return Number.NaN;
  if (bytes[start + 24] !== Z || bytes[start + 25] !== QUOTE) return Number.NaN;
  if (bytes[start + 17] !== COLON || bytes[start + 20] !== POINT) return Number.NaN;
  if (latestHour.length === 0 || !latestHour.isAt(words, start, length)) {
    const time = plainTime(decoder.decode(bytes.subarray(start + 1, start + TIME_BYTES - 1)));
    if (time === undefined) return Number.NaN;
    latestHour.copy(words, start, start + HOUR_BYTES);
    hourStart = time - (time % HOUR);
  }
  const minutes = digitAt(bytes, start + 15, 5) * 10 + digitAt(bytes, start + 16);
  const seconds = digitAt(bytes, start + 18, 5) * 10 + digitAt(bytes, start + 19);
  const rest = digitAt(bytes, start + 21) * 100 + digitAt(bytes, start + 22) * 10 + digitAt(bytes, start + 23);
  return hourStart + minutes * MINUTE + seconds * SECOND + rest;
}
