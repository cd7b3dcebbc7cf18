import { useEffect, useState } from 'preact/hooks';

export const NOT_LOADED = 'A part of this page did not load. Check your connection, and then reload the page.';

export interface Loaded<Part> {
  part?: Part;
  /** A sentence for the reader, after a failure. */
  problem?: string;
}

/**
 * Code or data that most visits do not need. It loads when `needed` becomes true, and is tried again when the network
 * is back. The build cannot wait for it, so what the build draws is given as `onServer`.
 */
export function useLoaded<Part>(load: () => Promise<Part>, needed = true, onServer?: Part): Loaded<Part> {
  const [state, setState] = useState<Loaded<Part>>({ part: onServer });
  const isMissing = needed && !state.part;
  useEffect(() => {
    if (!isMissing) return;
    const attempt = (): Promise<void> =>
      load().then(
        (part) => setState({ part }),
        () => setState({ problem: NOT_LOADED }),
      );
    attempt();
    addEventListener('online', attempt);
    return () => removeEventListener('online', attempt);
  }, [load, isMissing]);
  return state;
}
