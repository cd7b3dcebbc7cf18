/** Every thread, the main one too, takes the next file until none is left. */

import { setImmediate } from 'node:timers/promises';
import type { Reading, ReadOptions } from '../../../core/usage/record.ts';
import { bodyKeeper } from '../bodies/store/keeper.ts';
import type { KeptBodies } from '../bodies/store/kept.ts';
import { countRequests, type RequestCount } from './capacity.ts';
import type { InputFile } from './files.ts';
import { readFile } from './read-file.ts';

export interface Queue {
  files: InputFile[];
  options: Omit<ReadOptions, 'onBytes' | 'onRecords'>;
  /** The counters are in memory that all threads share. */
  filesTaken: Int32Array;
  bytesRead: BigInt64Array;
  requests: RequestCount;
}

/** Takes the reading of the queue's file at `index`. */
export type Keep = (index: number, reading: Reading) => void;

/** Gives what this thread has kept of the request bodies in its files. */
export async function readQueue(queue: Queue, keep: Keep, onProgress?: () => void): Promise<KeptBodies[]> {
  const onBytes = (count: number): void => {
    Atomics.add(queue.bytesRead, 0, BigInt(count));
    onProgress?.();
  };
  const { onRequestBody, addedWeight, kept } = bodyKeeper();
  const onRecords = (count: number): void => countRequests(queue.requests, count + addedWeight());
  for (;;) {
    const index = Atomics.add(queue.filesTaken, 0, 1);
    const file = queue.files[index];
    if (!file) return kept();
    keep(index, await readFile(file, { ...queue.options, onBytes, onRecords, onRequestBody }));
    // Lets in the messages from other threads.
    await setImmediate();
  }
}
