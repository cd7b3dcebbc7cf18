/** The audit holds every request in memory. This stops the reading while there is still room to say so. */
import { totalmem } from 'node:os';
import { getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';
import { sumOf } from '../../../core/engine/collections.ts';
import { InputError } from '../../command-line/command.ts';
import { whyTooLarge } from '../wording/too-large.ts';

const MIB = 2 ** 20;
/** It takes several minutes to audit this many. */
const LIMIT = 20e6;
/** Nearly all of it is in columns, outside Node's heap. */
const BYTES_PER_REQUEST = 180;
/** The part of Node's heap limit that holds no records: new objects, the code and the prices. */
const RESERVED_HEAP = 220 * MIB;
/** Sorting takes heap for each request. So do the tables of prompt sizes, until they hold every size. */
const HEAP_PER_REQUEST = { sorting: 40, sizes: 200 };
const HEAP_FOR_ALL_SIZES = 250 * MIB;
/** Links between spans, and rows of totals, stay on the heap. Merging them takes three times as much again. */
const HEAP_GROWTH = 4;
/** Asking for the size of the heap is too slow to do after every chunk. */
const CALLS_PER_LOOK = 8;

const heapLimit = getHeapStatistics().heap_size_limit;
const room = Math.max(heapLimit - RESERVED_HEAP, heapLimit / 4);
const fitInHeap = Math.max(
  room / (HEAP_PER_REQUEST.sorting + HEAP_PER_REQUEST.sizes),
  (room - HEAP_FOR_ALL_SIZES) / HEAP_PER_REQUEST.sorting,
);
const fitInMemory = Math.min(totalmem(), process.constrainedMemory() || Infinity) / BYTES_PER_REQUEST;

export const MOST_REQUESTS = Number(Math.min(LIMIT, fitInHeap, fitInMemory).toPrecision(2));

/** New objects are left out, because nearly all of them are garbage. */
function heapInUse(): number {
  const spaces = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith('new_'));
  return sumOf(spaces, ({ space_used_size }) => space_used_size);
}

const heapAtStart = heapInUse();

/** The number of requests read so far, in memory that all threads share. */
export type RequestCount = Int32Array;

export function checkCapacity(requests: RequestCount): void {
  if (Atomics.load(requests, 0) <= MOST_REQUESTS) return;
  throw new InputError(whyTooLarge('in memory', MOST_REQUESTS));
}

let calls = 0;

/** Throws once the input does not fit, on this thread and then on every other. */
export function countRequests(requests: RequestCount, added: number): void {
  Atomics.add(requests, 0, added);
  const isDue = ++calls % CALLS_PER_LOOK === 0;
  if (isDue && (heapInUse() - heapAtStart) * HEAP_GROWTH > room) Atomics.store(requests, 0, MOST_REQUESTS + 1);
  checkCapacity(requests);
}
