export interface Axis {
  label: string;
  format(value: number): string;
  /** For positive values that span several powers of ten. */
  log?: boolean;
  /** Round ones are chosen by default. */
  ticks?: number[];
}

export interface Scale {
  ticks: number[];
  /** From 0 at the start of the axis to 1 at its end. */
  position(value: number): number;
}

/** About four multiples of 1, 2 or 5, from at or below `min` to at or above `max`. */
function roundTicks(min: number, max: number): number[] {
  const rough = (max - min || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(min / step);
  const count = Math.max(1, Math.ceil(max / step) - first);
  return Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

function powerTicks(min: number, max: number): number[] {
  const first = Math.floor(Math.log10(min));
  const span = Math.max(1, Math.ceil(Math.log10(max)) - first);
  const stride = Math.ceil(span / 5);
  return Array.from({ length: Math.ceil(span / stride) + 1 }, (_, index) => 10 ** (first + index * stride));
}

/** With `tight`, the axis ends at the data and not at a tick. */
export function scaleOf(axis: Axis, values: number[], tight = false): Scale {
  const usable = values.filter((value) => Number.isFinite(value) && (!axis.log || value > 0));
  const [min, max] = usable.length > 0 ? [Math.min(...usable), Math.max(...usable)] : [1, 1];
  const ticks = axis.ticks ?? (axis.log ? powerTicks(min, max) : roundTicks(min, max));
  const [start, end] = tight ? [min, max] : [Math.min(min, ...ticks), Math.max(max, ...ticks)];
  const warp = (value: number): number => (axis.log ? Math.log(Math.max(value, start)) : value);
  return {
    ticks: ticks.filter((tick) => start <= tick && tick <= end),
    position: (value) => (warp(value) - warp(start)) / (warp(end) - warp(start) || 1),
  };
}
