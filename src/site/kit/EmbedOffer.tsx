import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Embeddable } from './EmbedCode.tsx';
import { useLoaded } from './use-loaded.ts';

const loadPanel = (): Promise<typeof import('./EmbedCode.tsx')> => import('./EmbedCode.tsx');

/** A small button in a calculator's foot. Few readers press it, so what it opens is loaded only then. */
export function EmbedOffer(calculator: Embeddable): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { part, problem } = useLoaded(loadPanel, isOpen);
  return (
    <div class="embed-offer" data-screen-only>
      <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Embed
      </button>
      {isOpen && (part ? <part.EmbedCode {...calculator} /> : problem && <div class="problem">{problem}</div>)}
    </div>
  );
}
