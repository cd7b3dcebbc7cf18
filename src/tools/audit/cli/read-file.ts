import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { readUsage, unreadFile } from '../../../core/usage/read.ts';
import type { Bytes, Reading, ReadOptions } from '../../../core/usage/record.ts';
import { STANDARD_INPUT, whyUnreadable } from '../../command-line/input-files.ts';
import type { InputFile } from './files.ts';

/**
 * Small enough to stay in the processor's cache. A thread reads one file at a time, so one buffer is enough. Its first
 * bytes are left unused, because some AMD processors copy four times slower to an address just past the start of a page.
 */
const buffer = Buffer.allocUnsafe(2 ** 18 + 256).subarray(256);

/** Blocking reads are twice as fast as a stream, and the thread has nothing else to do. */
function* chunksOf(path: string): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

function bytesOf({ path, size }: InputFile): Bytes {
  if (path === STANDARD_INPUT) return process.stdin;
  return size === undefined ? createReadStream(path) : chunksOf(path);
}

export async function readFile(file: InputFile, options: ReadOptions): Promise<Reading> {
  const name = file.path === STANDARD_INPUT ? 'standard input' : file.path;
  try {
    return await readUsage(name, bytesOf(file), options);
  } catch (error) {
    return unreadFile(name, whyUnreadable(error));
  }
}
