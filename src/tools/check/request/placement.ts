/** Where the simulator puts a request's breakpoints, with the markers that asked for them. */
import { type Breakpoint, breakpointsOf, leavesEntry } from '../../../core/engine/breakpoints.ts';
import { upsert } from '../../../core/engine/collections.ts';
import type { Marker } from '../read/prompt.ts';
import type { Call } from './call.ts';
import { requestWith, segmentsOf } from './segments.ts';

/** Its `index` is that of a block. */
export interface PlacedBreakpoint extends Breakpoint {
  /** Left out where the provider places it unasked. */
  marker?: Marker;
}

const placed = new WeakMap<Call, PlacedBreakpoint[]>();

/** None for a cache that matches anywhere. */
export function breakpointsIn(call: Call): PlacedBreakpoint[] {
  if (call.how !== 'breakpoints') return [];
  return upsert(placed, call, () =>
    breakpointsOf(requestWith(call, segmentsOf(call, []))).map((breakpoint) => ({
      ...breakpoint,
      marker: (breakpoint.automatic ? call.automatic : call.marked.get(breakpoint.index))?.marker,
    })),
  );
}

/** Automatic caching can be on, and yet find no block to put its breakpoint on. */
export const isOff = (call: Call): boolean =>
  call.how === 'off' || (call.how === 'breakpoints' && breakpointsIn(call).length === 0);

export const entriesOf = (call: Call): PlacedBreakpoint[] => breakpointsIn(call).filter(leavesEntry);

/** Where to send the reader: the marker, or the block at which the provider puts the breakpoint. */
export function breakpointPath({ prompt }: Call, { marker, automatic, index }: PlacedBreakpoint): string {
  return (automatic ? undefined : marker?.path) ?? prompt.blocks[index]?.path ?? '';
}
