import { digestOf } from '../../../src/core/columns/digest.ts';
import { writtenTokens } from '../../../src/core/engine/usage.ts';
import { mergeReadings } from '../../../src/core/usage/merge.ts';
import { readUsage } from '../../../src/core/usage/read.ts';
import { makesIncomplete } from '../../../src/core/usage/record.ts';
import { objectsIn } from '../../../src/core/usage/table/file-records.ts';
import { dataset } from '../../support/real-dataset.ts';

export const { directory } = dataset;

export const jsonl = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
export const sse = (...events) => events.map((event) => `event: e\ndata: ${JSON.stringify(event)}\n\n`).join('');

export function* inChunks(content, size) {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** The reading with its records as objects. An id that is a word of `text` is that word again, and not its digest. */
export function unpacked(reading, text = '') {
  const words = new Map(
    (`${text.slice(0, 100_000)} ${text.slice(-1000)}`.match(/[\w-]+/g) ?? []).map((word) => [digestOf(word), word]),
  );
  const objectsOf = (table) =>
    table && Array.from(objectsIn(table), (record) => ({ ...record, id: words.get(record.id) ?? record.id }));
  return { ...reading, records: objectsOf(reading.records), withoutUsage: objectsOf(reading.withoutUsage) };
}

/** Each argument is a file: text, bytes, or one value to be saved as JSON. */
export const read = (...files) => readWith({}, ...files);

export async function readWith(options, ...files) {
  const contents = files.map((file) =>
    typeof file === 'string' || file instanceof Uint8Array ? file : JSON.stringify(file),
  );
  const readings = contents.map((content, index) =>
    readUsage(`file-${index + 1}`, inChunks(content, 65_536), { directory, ...options }),
  );
  // Compressed files in these tests have the ids a, b and c.
  const texts = contents.map((content) => (typeof content === 'string' ? content : 'a b c'));
  return unpacked(mergeReadings(await Promise.all(readings)), texts.join(' '));
}

export async function recordsIn(...files) {
  const { records, problems } = await read(...files);
  const fault = problems.find(({ kind }) => kind !== 'note');
  if (fault) throw new Error(fault.message);
  return records;
}

export const usagesIn = async (...files) => (await recordsIn(...files)).map(({ usage }) => usage);

export const anthropicUsage = (fields = {}) => ({
  input_tokens: 500,
  cache_read_input_tokens: 8000,
  cache_creation_input_tokens: 1500,
  output_tokens: 200,
  ...fields,
});

export const response = (id, fields = {}) => ({ id, model: 'claude-sonnet-5-5', usage: anthropicUsage(fields) });

/** A moment on the morning of 1 December 2026. */
export const stamp = (seconds) => new Date(Date.UTC(2026, 11, 1, 9) + seconds * 1000).toISOString();

export const userRow = (seconds, content = 'Hello', fields = {}) => ({
  type: 'user',
  sessionId: 'c1',
  isSidechain: false,
  message: { role: 'user', content },
  timestamp: stamp(seconds),
  ...fields,
});

export const assistantRow = (seconds, id, usage = {}, fields = {}) => ({
  type: 'assistant',
  sessionId: 'c1',
  isSidechain: false,
  message: { content: [{ type: 'text', text: 'Done.' }], stop_reason: 'end_turn', ...response(id, usage) },
  timestamp: stamp(seconds),
  ...fields,
});

/** Fresh input, reads, writes and output. */
export function tokensOf({ records }) {
  const sum = (count) => records.reduce((total, { usage }) => total + count(usage), 0);
  return [sum(({ input }) => input), sum(({ read }) => read), sum(writtenTokens), sum(({ output }) => output)];
}

/** What makes a reading incomplete. */
export const faultsIn = ({ problems }) => problems.filter(makesIncomplete).map(({ message }) => message);
