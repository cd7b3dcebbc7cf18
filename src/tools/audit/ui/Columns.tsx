import type { JSX } from 'preact';
import { LINE_KINDS, type LineKind } from '../../../core/engine/bill.ts';
import { percent } from '../../../site/kit/charts/percent.ts';
import { type Axis, scaleOf } from '../../../site/kit/charts/scale.ts';
import { Legend } from '../../../site/kit/Term.tsx';

export interface Column {
  /** Shown on hover. */
  title: string;
  parts: { kind: LineKind; size: number }[];
  marked?: boolean;
}

interface Props {
  label: string;
  y: Axis;
  columns: Column[];
  /** What the first and last columns stand for. */
  ends: [string, string];
  chosen?: number;
  /** A short cut for a pointer. The caller also offers a control that the keyboard can reach. */
  choose?(index: number): void;
}

const heightOf = ({ parts }: Column): number => parts.reduce((sum, { size }) => sum + size, 0);

/** Stacked columns. Positions are percentages, so it fits any width without scaling its text. */
export function Columns({ label, y, columns, ends, chosen, choose }: Props): JSX.Element {
  const up = scaleOf(y, [0, ...columns.map(heightOf)]);
  const top = (value: number): string => percent(1 - up.position(value));
  const across = (place: number): string => percent(place / columns.length);
  const kinds = LINE_KINDS.filter((kind) =>
    columns.some(({ parts }) => parts.some((part) => part.kind === kind && part.size > 0)),
  );

  const draw = ({ title, parts, marked }: Column, index: number): JSX.Element => {
    let height = 0;
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions: see `choose`.
      <g key={index} onClick={choose && (() => choose(index))}>
        <title>{title}</title>
        <rect class={index === chosen ? 'slot chosen' : 'slot'} x={across(index)} width={across(1)} height="100%" />
        {parts.map(({ kind, size }) => {
          height += size;
          return (
            <rect
              key={kind}
              class={kind}
              x={across(index + 0.1)}
              width={across(0.8)}
              y={top(height)}
              height={percent(up.position(size))}
            />
          );
        })}
        {marked && <circle cx={across(index + 0.5)} cy={top(height)} r="3" />}
      </g>
    );
  };
  return (
    <figure class={choose ? 'chart columns choosable' : 'chart columns'}>
      <figcaption class="hint">{y.label}</figcaption>
      <div class="plot">
        <svg role="img" aria-label={label}>
          {up.ticks.map((tick) => (
            <g key={tick}>
              <line class="grid" x2="100%" y1={top(tick)} y2={top(tick)} />
              <text x="-8" y={top(tick)} dy="0.32em" text-anchor="end">
                {y.format(tick)}
              </text>
            </g>
          ))}
          {columns.map(draw)}
          <text y="100%" dy="1.4em">
            {ends[0]}
          </text>
          <text x="100%" y="100%" dy="1.4em" text-anchor="end">
            {ends[1]}
          </text>
        </svg>
      </div>
      <Legend kinds={kinds} />
    </figure>
  );
}
