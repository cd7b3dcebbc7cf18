import { type ComponentChildren, h, type JSX } from 'preact';

interface Props extends Pick<JSX.IntrinsicElements['div'], 'class' | 'aria-labelledby' | 'onClick'> {
  as?: 'div' | 'span' | 'ol';
  /** Undefined for as long as the build's HTML is still right. */
  children: ComponentChildren;
}

/** Keeps what the build drew until there are children to take its place, so that waking need not work it out again. */
export function ServerDrawn({ as = 'div', children, ...attributes }: Props): JSX.Element {
  // Inner HTML, even when it is empty, tells hydration to leave the element's children alone.
  const kept = { key: 'kept', dangerouslySetInnerHTML: { __html: '' } };
  return h<object>(as, { ...attributes, ...(children === undefined && kept) }, children);
}
