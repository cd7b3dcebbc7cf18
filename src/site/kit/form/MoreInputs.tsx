import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** The rarer inputs, folded away. It opens when a link or a preset changes one, since that decides the result. */
export function MoreInputs({
  summary = 'More inputs',
  children,
}: {
  summary?: string;
  children: ComponentChildren;
}): JSX.Element {
  const details = useRef<HTMLDetailsElement>(null);
  const hadChange = useRef(false);
  useLayoutEffect(() => {
    const hasChange = Boolean(details.current?.querySelector('.changed'));
    if (hasChange && !hadChange.current) details.current?.setAttribute('open', '');
    hadChange.current = hasChange;
  });
  return (
    <details ref={details} class="fold more-inputs">
      <summary>{summary}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}
