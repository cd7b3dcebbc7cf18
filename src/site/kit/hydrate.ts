import { type ComponentType, h, hydrate } from 'preact';
import { formatMoney } from '../../core/text/format.ts';

/** `prepare` does the slow part of the first render ahead of it, in a task of its own. */
type Island = ComponentType & { prepare?(props: object): void };

/** Lets the browser answer the reader between two pieces of work. */
const nextTask = (): Promise<void> => new Promise((resume) => setTimeout(resume));

/** Wakes an island, in place of Astro's own renderer. Ours take no signals and no slots, so this is all they need. */
export default (element: HTMLElement) =>
  async (Component: Island, props: object): Promise<void> => {
    if (!element.hasAttribute('ssr')) return;
    // The first number that is formatted loads the browser's locale data, which takes as long as a small render.
    formatMoney(0n);
    await nextTask();
    Component.prepare?.(props);
    await nextTask();
    hydrate(h(Component, props), element);
  };
