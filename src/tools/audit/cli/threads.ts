/** Loaded only for large input, which keeps start-up short. */
import { Worker } from 'node:worker_threads';
import type { Reading } from '../../../core/usage/record.ts';
import type { KeptBodies } from '../bodies/store/kept.ts';
import type { Keep, Queue } from './queue.ts';

const WORKER = new URL(import.meta.url.endsWith('.ts') ? './worker.ts' : './audit-worker.js', import.meta.url);

type Message = { index: number; reading: Reading } | { keptBodies: KeptBodies[] };

/** Not through Comlink, whose `MessageEvent` makes each thread load Node's whole HTTP client. */
export const readQueueInWorker = (queue: Queue, keep: Keep): Promise<KeptBodies[]> =>
  new Promise((resolve, reject) => {
    const worker = new Worker(WORKER, { workerData: queue });
    worker.on('error', reject);
    worker.on('message', (message: Message) => {
      if ('keptBodies' in message) resolve(message.keptBodies);
      else keep(message.index, message.reading);
    });
  });
