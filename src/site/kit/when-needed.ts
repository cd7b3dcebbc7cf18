import type { ClientDirective } from 'astro';

/** What comes just before a reader uses a calculator, by mouse, finger, keyboard or screen reader. */
const SIGNS_OF_USE = ['pointerover', 'focusin', 'input', 'click'];

/**
 * `client:needed` loads an island when it comes near the screen, and `client:needed="on-use"` only when the reader
 * points at it or enters it. Where the address holds inputs both load at once, because the island must show them.
 */
const whenNeeded: ClientDirective = (load, { value }, island) => {
  const waiting = new AbortController();
  const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && start(), {
    rootMargin: '200px',
  });
  const startForInputs = (): void => void (location.hash.includes('=') && start());

  async function start(): Promise<void> {
    observer.disconnect();
    waiting.abort();
    const hydrate = await load();
    await hydrate();
  }

  if (value === 'on-use') for (const type of SIGNS_OF_USE) island.addEventListener(type, start, waiting);
  // The island's own element has no box.
  else for (const child of island.children) observer.observe(child);
  addEventListener('hashchange', startForInputs, waiting);
  startForInputs();
};

export default whenNeeded;
