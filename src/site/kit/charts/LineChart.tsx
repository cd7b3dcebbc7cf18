import type { JSX } from 'preact';
import type { LineKind } from '../../../core/engine/bill.ts';
import { DataTable, type TableData } from '../DataTable.tsx';
import { Fold } from '../Fold.tsx';
import { percent } from './percent.ts';
import { type Axis, scaleOf } from './scale.ts';

export interface Series {
  label: string;
  points: [x: number, y: number][];
  /** Draws it in that kind's colour. Other series take the neutral colours in turn. */
  kind?: LineKind;
  /** A grey dashed line to compare with, such as the uncached cost. */
  baseline?: boolean;
}

interface Props {
  /** Says what the chart shows, for a reader who cannot see it. */
  label: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** A vertical line, such as the reader's own value. */
  marker?: { x: number; label: string };
  /** By default, a row for each x of the series. */
  table?: () => TableData;
}

function tableOf({ x, y, series }: Props): TableData {
  const xs = [...new Set(series.flatMap(({ points }) => points.map(([at]) => at)))].sort((a, b) => a - b);
  const cell = ({ points }: Series, at: number): string => {
    const point = points.findLast(([other]) => other === at);
    return point ? y.format(point[1]) : '';
  };
  return {
    head: [x.label, ...series.map(({ label }) => label)],
    rows: xs.map((at) => [x.format(at), ...series.map((line) => cell(line, at))]),
  };
}

/** Positions are percentages, so it fits any width without scaling its text. */
export function LineChart(props: Props): JSX.Element {
  const { label, x, y, series, marker, table = () => tableOf(props) } = props;
  const points = series.flatMap((line) => line.points);
  const across = scaleOf(
    x,
    points.map(([at]) => at),
    true,
  );
  const up = scaleOf(y, [0, ...points.map(([, value]) => value)]);
  const left = (value: number): string => percent(across.position(value));
  const top = (value: number): string => percent(1 - up.position(value));
  const neutral = series.filter(({ kind, baseline }) => !kind && !baseline);
  const styleOf = (line: Series): string =>
    line.kind ?? (line.baseline ? 'baseline' : `series-${neutral.indexOf(line) % 5}`);
  const path = (line: Series): string =>
    line.points
      .map(([at, value]) => `${across.position(at).toFixed(4)},${(1 - up.position(value)).toFixed(4)}`)
      .join(' ');
  const markerAt = marker ? across.position(marker.x) : -1;

  return (
    <figure class="chart">
      <figcaption class="hint">{y.label}</figcaption>
      <div class="plot">
        <svg role="img" aria-label={label}>
          {up.ticks.map((tick, index) => (
            <g key={index}>
              <line class="grid" x2="100%" y1={top(tick)} y2={top(tick)} />
              <text x="-8" y={top(tick)} dy="0.32em" text-anchor="end">
                {y.format(tick)}
              </text>
            </g>
          ))}
          {across.ticks.map((tick, index) => (
            <text key={index} x={left(tick)} y="100%" dy="1.4em" text-anchor="middle">
              {x.format(tick)}
            </text>
          ))}
          <text x="50%" y="100%" dy="2.9em" text-anchor="middle">
            {x.label}
          </text>
          {marker && markerAt >= 0 && markerAt <= 1 && (
            <g class="marker">
              <line x1={left(marker.x)} x2={left(marker.x)} y2="100%" />
              <text
                x={left(marker.x)}
                y="-6"
                text-anchor={markerAt > 0.8 ? 'end' : markerAt < 0.2 ? 'start' : 'middle'}
              >
                {marker.label}
              </text>
            </g>
          )}
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
            {series.map((line) => (
              <polyline key={line.label} class={styleOf(line)} points={path(line)} />
            ))}
          </svg>
        </svg>
      </div>
      <div class="chart-key">
        <p class="legend">
          {series.map((line) => (
            <span key={line.label}>
              <svg class="stroke" aria-hidden="true">
                <polyline class={styleOf(line)} points="1,5 23,5" />
              </svg>
              {line.label}
            </span>
          ))}
        </p>
        <Fold summary="Show as a table">{() => <DataTable label={label} {...table()} />}</Fold>
      </div>
    </figure>
  );
}
