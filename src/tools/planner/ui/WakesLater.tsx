import { type ComponentChildren, hydrate, type JSX, render } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * Preact wakes a whole island in one task, which for the planner is long enough to delay a tap. These children are a
 * root of their own, and wake in the next task. So they get no context from above.
 */
export function WakesLater({ children, ...attributes }: { class: string; children: ComponentChildren }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  /** What the build drew, until it has woken. */
  const asleep = useRef<ComponentChildren>(children);
  useLayoutEffect(() => {
    const element = root.current as HTMLDivElement;
    function wake(): void {
      if (asleep.current) hydrate(asleep.current, element);
      asleep.current = undefined;
    }
    if (children === asleep.current) setTimeout(wake);
    else {
      wake();
      render(children, element);
    }
  });
  if (import.meta.env.SSR) return <div {...attributes}>{children}</div>;
  // biome-ignore lint/security/noDangerouslySetInnerHtml: it is empty, and tells hydration to leave the children alone.
  return <div ref={root} {...attributes} dangerouslySetInnerHTML={{ __html: '' }} />;
}
