import type { JSX } from 'preact';
import type { LineKind } from '../../../core/engine/bill.ts';
import { percent } from './percent.ts';

interface Props {
  parts: { kind: LineKind; size: number }[];
  /** The size that fills the width. */
  max: number;
  /** Drawn as a thin line under the bar. */
  range?: [number, number];
}

/** One bar in the colours of its parts. It is decoration: the figures stand beside it as text. */
export function StackedBar({ parts, max, range }: Props): JSX.Element {
  const width = (size: number): string => percent(max > 0 ? size / max : 0);
  let start = 0;
  return (
    <svg class="bar" aria-hidden="true">
      {parts.map(({ kind, size }, index) => {
        start += size;
        return <rect key={index} class={kind} x={width(start - size)} width={width(size)} height="72%" />;
      })}
      {range && <rect class="range" x={width(range[0])} width={width(range[1] - range[0])} y="86%" height="14%" />}
    </svg>
  );
}
