import module from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { buffersIn } from '../../../core/columns/column.ts';

// Each thread has to ask for this, before it loads its code.
module.enableCompileCache?.();

// A failure reaches the main thread as the worker's `error` event.
void import('./queue.ts').then(async ({ readQueue }) => {
  const keptBodies = await readQueue(workerData, (index, reading) =>
    parentPort?.postMessage({ index, reading }, buffersIn(reading.records)),
  );
  parentPort?.postMessage({ keptBodies }, buffersIn(keptBodies));
});
