/** What the benchmarks share. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { siteHandler } from '../src/cli/serve.ts';
import { median } from '../src/core/engine/collections.ts';

export const SLOWDOWN = 4;

export function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so that a busy moment slows them all, after a round to warm up. */
export function medianTimes(rounds: number, works: ((round: number) => unknown)[]): number[] {
  const times = Array.from({ length: rounds + 1 }, (_, round) =>
    works.map((work) => millisecondsOf(() => work(round))),
  );
  return works.map((_, index) => median(times.slice(1).map((round) => round[index] ?? 0)));
}

/** Serves `dist/` until the benchmark ends. */
export async function serveSite(): Promise<string> {
  const server = createServer(siteHandler('dist')).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export interface Edit {
  /** The control, as a CSS selector. */
  control: string;
  /** Typed or chosen in turn. */
  texts: string[];
}

export interface EditTimes {
  /** The median milliseconds from an edit to the painted result. */
  answer: number;
  /** The median of the longest wait that a key press would meet in the work that follows an edit. */
  afterwards: number;
}

/** Runs in the page. The timer after an animation frame fires once that frame is painted. */
async function timeEdits({ control, texts, pause }: Edit & { pause: number }): Promise<EditTimes[]> {
  const input = document.querySelector(control) as HTMLInputElement;
  const nextTask = (): Promise<void> => new Promise((done) => setTimeout(done));
  const times = [];
  for (const text of texts) {
    // Edits at the start of a frame, so that the time is work and not a wait for the next one.
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = text;
    input.dispatchEvent(new Event(input.matches('select') ? 'change' : 'input', { bubbles: true }));
    await nextTask();
    const painted = performance.now();
    let afterwards = 0;
    for (let last = painted; last < painted + pause; last = performance.now()) {
      await nextTask();
      afterwards = Math.max(afterwards, performance.now() - last);
    }
    times.push({ answer: painted - start, afterwards });
  }
  return times;
}

/** On a slowed CPU, with `pause` milliseconds between the edits. */
export async function medianEditTimes(page: Page, edit: Edit, pause = 200): Promise<EditTimes> {
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  const times = await page.evaluate(timeEdits, { ...edit, pause });
  await session.detach();
  return {
    answer: median(times.map(({ answer }) => answer)),
    afterwards: median(times.map((time) => time.afterwards)),
  };
}

/** Values near one that a box shows, all different. */
export function numbersNear(shown: string, count: number): string[] {
  const value = Number(shown.replaceAll(',', ''));
  return Array.from({ length: count }, (_, edit) => String(value + (edit + 1) * Math.ceil((value || 1) / 40)));
}
