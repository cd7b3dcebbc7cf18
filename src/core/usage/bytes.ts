/** Whatever a file was saved as, this gives plain UTF-8. */
import { Refusal } from './messages.ts';
import type { Bytes } from './record.ts';

export type Chunks = AsyncIterable<Uint8Array>;

/** Enough to hold a table's header under its title rows. */
const HEAD_BYTES = 2 ** 14;
const ZSTANDARD_STEP = 2 ** 12;

/** Safari cannot iterate a stream. */
export async function* chunksOf<T>(stream: ReadableStream<T>): AsyncIterable<T> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The same bytes, with at least a head's worth in the first chunk. A source may reuse its buffer between chunks. */
async function* withWholeHead(
  chunks: Chunks | Iterable<Uint8Array>,
  onBytes?: (count: number) => void,
): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array(0);
  try {
    for await (const chunk of chunks) {
      onBytes?.(chunk.length);
      if (!head || (head.length === 0 && chunk.length >= HEAD_BYTES)) {
        head = undefined;
        yield chunk;
        continue;
      }
      const joined: Uint8Array = new Uint8Array(head.length + chunk.length);
      joined.set(head);
      joined.set(chunk, head.length);
      head = joined.length < HEAD_BYTES ? joined : undefined;
      if (!head) yield joined;
    }
  } catch (error) {
    if (head?.length) yield head;
    throw error;
  }
  if (head) yield head;
}

const damaged = (method: string): Refusal =>
  new Refusal('broken', `The ${method} data is cut off or damaged, so the end of the file was not read.`);

/** What comes out of a transform that is fed the chunks. */
export function piped<T>(
  chunks: Chunks,
  { readable, writable }: ReadableWritablePair<T, Uint8Array<ArrayBuffer>>,
): AsyncIterable<T> {
  const writer = writable.getWriter();
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) await writer.write(new Uint8Array(chunk));
    await writer.close();
  };
  feed().catch((error) => writer.abort(error).catch(() => {}));
  return chunksOf(readable);
}

async function* gunzipped(chunks: Chunks): Chunks {
  try {
    yield* piped(chunks, new DecompressionStream('gzip'));
  } catch (error) {
    throw error instanceof Refusal ? error : damaged('gzip');
  }
}

const transcoded = (encoding: string) =>
  async function* (chunks: Chunks): Chunks {
    const decoder = new TextDecoder(encoding);
    for await (const chunk of chunks) yield new TextEncoder().encode(decoder.decode(chunk, { stream: true }));
  };

async function* fromZstandard(chunks: Chunks): Chunks {
  const { Decompress } = await import('fzstd');
  const ready: Uint8Array[] = [];
  const decoder = new Decompress((chunk) => ready.push(chunk.slice()));
  const push = (chunk: Uint8Array, final: boolean): Uint8Array[] => {
    try {
      decoder.push(chunk, final);
    } catch {
      throw damaged('Zstandard');
    }
    return ready.splice(0);
  };
  for await (const chunk of chunks) {
    // In small steps, since a few bytes can stand for a great many.
    for (let at = 0; at < chunk.length; at += ZSTANDARD_STEP) {
      yield* push(new Uint8Array(chunk.subarray(at, at + ZSTANDARD_STEP)), false);
    }
  }
  yield* push(new Uint8Array(0), true);
}

/** What the first bytes of a file announce: a way to unpack it, or why it cannot be read. */
const SIGNATURES: [string, ((chunks: Chunks) => Chunks) | string][] = [
  ['\x1f\x8b', gunzipped],
  ['\x28\xb5\x2f\xfd', fromZstandard],
  ['\xff\xfe', transcoded('utf-16le')],
  ['\xfe\xff', transcoded('utf-16be')],
  ['PK\x03\x04', 'This is a zip archive or an Excel workbook. Unzip it, or save it as CSV.'],
  ['\xd0\xcf\x11\xe0', 'This is an Excel workbook or another Office file. Save it as CSV.'],
  ['\xfd7zXZ', 'This is compressed with xz. Decompress it first, with xz -d.'],
  ['BZh', 'This is compressed with bzip2. Decompress it first, with bunzip2.'],
  ['\x04\x22\x4d\x18', 'This is compressed with LZ4. Decompress it first, with lz4 -d.'],
  ['7z\xbc\xaf', 'This is a 7-Zip archive. Unpack it first.'],
  ['Rar!\x1a', 'This is a RAR archive. Unpack it first.'],
  ['SQLite format 3', 'This is a SQLite database. Export the table that holds usage, with sqlite3 -json.'],
  ['PAR1', 'This is a Parquet file. Export it as CSV or JSON lines.'],
  ['ARROW1', 'This is an Arrow file. Export it as CSV or JSON lines.'],
  ['Obj\x01', 'This is an Avro file. Export it as JSON lines.'],
];
const SIGNATURE_BYTES = 16;
const MOST_LAYERS = 3;

export interface Opened {
  /** The first bytes, to tell the format by. They last until the second chunk is taken. */
  head: Uint8Array;
  chunks: Chunks;
}

export async function openBytes(bytes: Bytes, onBytes?: (count: number) => void, layers = 0): Promise<Opened> {
  const rest = withWholeHead('getReader' in bytes ? chunksOf(bytes) : bytes, onBytes);
  const first: Uint8Array = (await rest.next()).value;
  async function* all(): Chunks {
    try {
      yield first;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  const start = String.fromCharCode(...first.subarray(0, SIGNATURE_BYTES));
  const unpack = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (typeof unpack === 'string') {
    await rest.return(undefined);
    throw new Refusal('unread', unpack);
  }
  if (unpack && layers < MOST_LAYERS) return openBytes(unpack(all()), undefined, layers + 1);
  return { head: first.subarray(0, HEAD_BYTES), chunks: all() };
}

/** A whole file as text. It throws a `Refusal` that names the cause if the file cannot be unpacked. */
export async function textOf(bytes: Bytes): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  for await (const chunk of (await openBytes(bytes)).chunks) text += decoder.decode(chunk, { stream: true });
  return text + decoder.decode();
}
