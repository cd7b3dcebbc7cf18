import { parentPort, workerData } from 'node:worker_threads';
import { buffersIn } from '../../../core/columns/column.ts';
import { readQueue } from './queue.ts';

// A failure reaches the main thread as the worker's `error` event.
void readQueue(workerData, (index, reading) =>
  parentPort?.postMessage({ index, reading }, buffersIn(reading.records)),
).then((keptBodies) => parentPort?.postMessage({ keptBodies }, buffersIn(keptBodies)));
