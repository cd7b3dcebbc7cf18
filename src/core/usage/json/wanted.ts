/** How a reader says which members of a row it needs. */
import type { Fields } from '../untrusted-values.ts';

/**
 * Lists members as `(member) => ({ id: member(), at: member('time'), parts: member(PART) })`. A `time` may become
 * milliseconds, and `PART` describes an object or a list of them. It is a function because an object literal is by far
 * the quickest way to build an object.
 */
type Layout = (member: (kind?: 'time' | Wanted) => unknown) => Fields;

export interface Wanted {
  layout: Layout;
  isWhole: boolean;
}

/** These members are kept, and the others are skipped. */
export const only = (layout: Layout): Wanted => ({ layout, isWhole: false });

/** The value is kept whole. That is quickest where it has no members but these. */
export const usually = (layout: Layout): Wanted => ({ layout, isWhole: true });

export const kindsIn = ({ layout }: Wanted): [name: string, kind?: 'time' | Wanted][] =>
  Object.entries(layout((kind) => kind) as Record<string, 'time' | Wanted | undefined>);
