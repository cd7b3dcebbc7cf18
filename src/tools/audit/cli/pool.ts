/** Reads files on as many threads as the work pays for. */
import { sumOf } from '../../../core/engine/collections.ts';
import type { Reading } from '../../../core/usage/record.ts';
import type { KeptBodies } from '../bodies/store/kept.ts';
import { checkCapacity } from './capacity.ts';
import type { InputFile } from './files.ts';
import { type Keep, type Queue, readQueue } from './queue.ts';
import { threadsFor, unpackedSize } from './thread-count.ts';

/** Some logs are many times slower to read than others, so threads are counted again after this long. */
const TRIAL_MS = 250;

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
  const bytesRead = (): number => Number(Atomics.load(queue.bytesRead, 0));
  const readings = new Map<InputFile | undefined, Reading>();
  const keep: Keep = (index, reading) => {
    readings.set(queue.files[index], reading);
    onProgress?.(bytesRead());
  };

  const workers: Promise<KeptBodies[]>[] = [];
  const startThreads = (count: number): void => {
    while (workers.length < count - 1) {
      const worker = import('./threads.ts').then(({ readQueueInWorker }) => readQueueInWorker(queue, keep));
      // It is awaited once this thread has finished.
      worker.catch(() => {});
      workers.push(worker);
    }
  };
  startThreads(threads);

  let trialStart = performance.now();
  const afterChunk = (): void => {
    onProgress?.(bytesRead());
    const spent = performance.now() - trialStart;
    if (spent < TRIAL_MS) return;
    trialStart = Infinity;
    const shareRead = bytesRead() / sumOf(files, ({ size = 0 }) => size);
    const workLeft = spent * (workers.length + 1) * (1 / shareRead - 1);
    const filesLeft = queue.files.slice(Atomics.load(queue.filesTaken, 0) - 1);
    startThreads(threadsFor(filesLeft, workLeft));
  };
  const readAll = async (): Promise<KeptBodies[][]> => [
    await readQueue(queue, keep, afterChunk),
    ...(await Promise.all(workers)),
  ];
  // An error from a worker arrives without its class, so the refusal is made again here.
  const kept = await readAll().finally(() => checkCapacity(queue.requests));
  return { readings: files.map((file) => readings.get(file) as Reading), keptBodies: kept.flat() };
}
