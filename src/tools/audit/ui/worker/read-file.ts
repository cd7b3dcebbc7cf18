import { transfer } from 'comlink';
import { buffersIn } from '../../../../core/columns/column.ts';
import { Refusal } from '../../../../core/usage/messages.ts';
import { readUsage, unreadFile } from '../../../../core/usage/read.ts';
import type { Reading, ReadOptions } from '../../../../core/usage/record.ts';
import { bodyKeeper } from '../../bodies/store/keeper.ts';
import type { KeptBodies } from '../../bodies/store/kept.ts';
import type { NamedFile } from './protocol.ts';

const UNREADABLE =
  'The browser could not read it. It may have changed after you chose it, as a log does while its program runs. Remove its folder or file from the report and add it again.';

/** A browser refuses to go on with a file that has changed. Safari cannot iterate a stream. */
async function* chunksOf(file: Blob, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const reader = file.stream().getReader();
  try {
    for (let next = await reader.read(); !next.done && !signal?.aborted; next = await reader.read()) yield next.value;
  } catch {
    throw new Refusal('unread', UNREADABLE);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Takes what was read since the call before. */
export type OnRead = (bytes: number, records: number) => void;

export interface FileReader {
  read(file: NamedFile, options: ReadOptions, onRead: OnRead): Promise<Reading>;
  /** Ends the reading, and gives what it kept of the request bodies in all of its files. */
  takeBodies(): KeptBodies[];
}

export function fileReader(signal?: AbortSignal): FileReader {
  const { onRequestBody, addedWeight, kept } = bodyKeeper();
  return {
    async read({ name, file }, options, onRead) {
      if (!file) return unreadFile(name, UNREADABLE);
      const onBytes = (count: number): void => onRead(count, 0);
      const onRecords = (count: number): void => onRead(0, count + addedWeight());
      return readUsage(name, chunksOf(file, signal), { ...options, onBytes, onRecords, onRequestBody });
    },
    takeBodies() {
      const bodies = kept();
      return transfer(bodies, buffersIn(bodies));
    },
  };
}
