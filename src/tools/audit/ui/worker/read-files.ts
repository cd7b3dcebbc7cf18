/** Reads files here, and in further workers when there is enough to share out. */
import { proxy } from 'comlink';
import { sumOf } from '../../../../core/engine/collections.ts';
import type { Reading, ReadOptions } from '../../../../core/usage/record.ts';
import { connect } from '../../../../site/kit/worker.ts';
import type { KeptBodies } from '../../bodies/store/kept.ts';
import type { NamedFile } from './protocol.ts';
import { type FileReader, fileReader, type OnRead } from './read-file.ts';

/** Below this, starting a worker costs more than it saves. */
const BYTES_PER_WORKER = 32e6;
const MOST_WORKERS = 4;

export const sizeOfFiles = (files: NamedFile[]): number => sumOf(files, ({ file }) => file?.size ?? 0);

/** The readings come in the order of the files, whichever finishes first. It rejects as soon as `signal` aborts. */
export async function readFiles(
  files: NamedFile[],
  options: ReadOptions,
  onRead: OnRead,
  signal: AbortSignal,
): Promise<{ readings: Reading[]; keptBodies: KeptBodies[] }> {
  const worthwhile = Math.ceil(sizeOfFiles(files) / BYTES_PER_WORKER);
  const lanes = Math.min(navigator.hardwareConcurrency, MOST_WORKERS, files.length, worthwhile);
  const workers = Array.from({ length: lanes - 1 }, () =>
    connect<FileReader>(new Worker(new URL('./read.worker.ts', import.meta.url), { type: 'module' })),
  );

  const here = fileReader(signal);
  const readings: Reading[] = [];
  const queue = files.entries();
  async function drain(read: (file: NamedFile) => Promise<Reading>): Promise<void> {
    for (const [index, file] of queue) {
      readings[index] = await read(file);
      signal.throwIfAborted();
    }
  }
  const aborted = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const drained = Promise.all([
    drain((file) => here.read(file, options, onRead)),
    ...workers.map((worker) => drain((file) => worker.ask((reader) => reader.read(file, options, proxy(onRead))))),
  ]);
  try {
    await Promise.race([drained, aborted]);
    const elsewhere = await Promise.all(workers.map((worker) => worker.ask((reader) => reader.takeBodies())));
    return { readings, keptBodies: [...here.takeBodies(), ...elsewhere.flat()] };
  } finally {
    for (const worker of workers) worker.stop();
  }
}
