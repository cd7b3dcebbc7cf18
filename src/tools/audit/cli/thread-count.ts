/** How many threads are worth starting. Each reads whole files. */
import { availableParallelism } from 'node:os';
import { sumOf } from '../../../core/engine/collections.ts';
import type { InputFile } from './files.ts';

/** A worker takes about this long to start and warm up, in which time this much of an agent's log is read. */
const MS_PER_THREAD = 400;
const BYTES_PER_THREAD = 2 ** 27;
/** Beyond this, workers cost memory and save little, because the audit that follows runs on one thread. */
const MOST_THREADS = 6;
const GZIP_RATIO = 8;

export const unpackedSize = ({ path, size = 0 }: InputFile): number => size * (path.endsWith('.gz') ? GZIP_RATIO : 1);

/** `work` is in milliseconds on one thread. Before any reading, it is taken to be that of the quickest kind of log. */
export function threadsFor(
  files: InputFile[],
  work = (sumOf(files, unpackedSize) / BYTES_PER_THREAD) * MS_PER_THREAD,
  cores = availableParallelism(),
): number {
  // Only the main thread can read standard input.
  if (files.some(({ size }) => size === undefined)) return 1;
  return Math.max(1, Math.min(Math.floor(work / MS_PER_THREAD), files.length, MOST_THREADS, cores));
}
