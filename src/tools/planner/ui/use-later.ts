import { useEffect, useRef, useState } from 'preact/hooks';
import { finish, type Steps } from '../steps.ts';

/** Milliseconds without an edit, after which the typing has probably stopped. */
export const TYPING_PAUSE = 200;
/** Milliseconds of work at a time. A key press waits at most this long, and one step. */
const SLICE = 8;

/**
 * The latest result of work that an edit should not wait for. It starts after the edit is painted and `pause` has
 * passed, runs in short slices, and is dropped when `work` changes. The build does it at once.
 */
export function useLater<Result>(work: (() => Steps<Result>) | undefined, pause = TYPING_PAUSE): Result | undefined {
  const [result, setResult] = useState(() => (import.meta.env.SSR && work ? finish(work()) : undefined));
  // An effect is cleaned up only after the next paint, and old work must not delay that.
  const latest = useRef(work);
  latest.current = work;
  // biome-ignore lint/correctness/useExhaustiveDependencies: another pause is no reason to do the same work again.
  useEffect(() => {
    const steps = work?.();
    if (!steps) return;
    const slice = (): void => {
      if (latest.current !== work) return;
      const end = performance.now() + SLICE;
      let step = steps.next();
      while (!step.done && performance.now() < end) step = steps.next();
      if (step.done) setResult(step.value);
      else timer = setTimeout(slice);
    };
    let timer = setTimeout(slice, pause);
    return () => clearTimeout(timer);
  }, [work]);
  return result;
}
