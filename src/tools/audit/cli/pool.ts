/** Reads files on as many threads as their size pays for. */
import { availableParallelism } from 'node:os';
import { sumOf } from '../../../core/engine/collections.ts';
import type { Reading } from '../../../core/usage/record.ts';
import type { KeptBodies } from '../bodies/store/kept.ts';
import { checkCapacity } from './capacity.ts';
import type { InputFile } from './files.ts';
import { type Keep, type Queue, readQueue } from './queue.ts';

/** A worker takes about as long to start and warm up as this takes to read. */
const BYTES_PER_THREAD = 2 ** 26;
/** Beyond this, workers cost memory and save little, because the audit that follows runs on one thread. */
const MOST_THREADS = 6;
const GZIP_RATIO = 8;

const unpackedSize = ({ path, size = 0 }: InputFile): number => size * (path.endsWith('.gz') ? GZIP_RATIO : 1);

function threadsFor(files: InputFile[]): number {
  if (files.some(({ size }) => size === undefined)) return 1;
  const worthwhile = Math.floor(sumOf(files, unpackedSize) / BYTES_PER_THREAD);
  return Math.min(worthwhile, files.length, MOST_THREADS, availableParallelism());
}

/** A reading for each file, in their order. */
export async function readFiles(
  files: InputFile[],
  options: Queue['options'],
  onProgress?: (bytesRead: number) => void,
  threads = threadsFor(files),
): Promise<{ readings: Reading[]; keptBodies: KeptBodies[] }> {
  const queue: Queue = {
    // Largest first, so that no thread is left alone with a large one at the end.
    files: files.toSorted((a, b) => unpackedSize(b) - unpackedSize(a)),
    options,
    filesTaken: new Int32Array(new SharedArrayBuffer(4)),
    bytesRead: new BigInt64Array(new SharedArrayBuffer(8)),
    requests: new Int32Array(new SharedArrayBuffer(4)),
  };
  const showProgress = (): void => onProgress?.(Number(Atomics.load(queue.bytesRead, 0)));
  const readings = new Map<InputFile | undefined, Reading>();
  const keep: Keep = (index, reading) => {
    readings.set(queue.files[index], reading);
    showProgress();
  };

  const workers: Promise<KeptBodies[]>[] = [];
  if (threads > 1) {
    const { readQueueInWorker } = await import('./threads.ts');
    while (workers.length < threads - 1) workers.push(readQueueInWorker(queue, keep));
  }
  // An error from a worker arrives without its class, so the refusal is made again here.
  const kept = await Promise.all([...workers, readQueue(queue, keep, showProgress)]).finally(() =>
    checkCapacity(queue.requests),
  );
  return { readings: files.map((file) => readings.get(file) as Reading), keptBodies: kept.flat() };
}
