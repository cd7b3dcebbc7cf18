/**
 * A list of numbers that grows, and takes 1 to 8 bytes for each, as its values need. It lies outside the JavaScript
 * heap, and is plain data that can pass between threads. A place that was never set holds 0 and may take no memory.
 */
export type Column = Chunk[];

type Chunk = Uint8Array | Uint16Array | Int32Array | Float64Array;

/** A column grows by whole chunks, so it is never held twice while it is copied. */
const CHUNK_BITS = 16;
const CHUNK_LENGTH = 2 ** CHUNK_BITS;
const PLACE_IN_CHUNK = CHUNK_LENGTH - 1;
/** Most files are short, so the first chunk grows in steps. */
const SHORTEST_CHUNK = 8;
const NO_VALUES = new Uint8Array(0);

export function valueIn(column: Column, place: number): number {
  return column[place >>> CHUNK_BITS]?.[place & PLACE_IN_CHUNK] ?? 0;
}

function chunkFor(value: number, length: number, { BYTES_PER_ELEMENT: leastBytes }: Chunk): Chunk {
  if (leastBytes === 1 && value === (value & 0xff)) return new Uint8Array(length);
  if (leastBytes <= 2 && value === (value & 0xffff)) return new Uint16Array(length);
  return leastBytes <= 4 && value === (value | 0) ? new Int32Array(length) : new Float64Array(length);
}

function makeRoom(column: Column, place: number, value: number): void {
  const index = place >>> CHUNK_BITS;
  while (column.length <= index) column.push(NO_VALUES);
  const old = column[index] as Chunk;
  const wanted = place < old.length ? old.length : Math.max(SHORTEST_CHUNK, 8 * place);
  const chunk = chunkFor(value, Math.min(CHUNK_LENGTH, wanted), old);
  chunk.set(old);
  chunk[place & PLACE_IN_CHUNK] = value;
  column[index] = chunk;
}

export function setValue(column: Column, place: number, value: number): void {
  const chunk = column[place >>> CHUNK_BITS];
  const at = place & PLACE_IN_CHUNK;
  if (chunk !== undefined && at < chunk.length) {
    chunk[at] = value;
    if (chunk[at] === value) return;
  } else if (value === 0) return;
  makeRoom(column, place, value);
}

/** It shares the array's memory. */
export function columnOf(values: Int32Array): Column {
  if (values.length <= CHUNK_LENGTH) return [values];
  const chunkAt = (_: unknown, index: number): Chunk =>
    values.subarray(index * CHUNK_LENGTH, (index + 1) * CHUNK_LENGTH);
  return Array.from({ length: Math.ceil(values.length / CHUNK_LENGTH) }, chunkAt);
}

/** The memory of every whole chunk inside `data`, for handing it to another thread without a copy. */
export function buffersIn(data: object): ArrayBuffer[] {
  return Object.values(data).flatMap((member): ArrayBuffer[] => {
    if (ArrayBuffer.isView(member)) return member.byteLength >= CHUNK_LENGTH ? [member.buffer as ArrayBuffer] : [];
    const holdsColumns = Array.isArray(member) ? [member[0]].flat().some(ArrayBuffer.isView) : member instanceof Object;
    return holdsColumns ? buffersIn(member) : [];
  });
}
