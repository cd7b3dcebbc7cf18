import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { ReplayedCall } from '../../core/engine/replay.ts';
import { MINUTE } from '../../core/engine/time.ts';
import { percent } from '../../site/kit/charts/percent.ts';
import { stepKind, type TimelineCall, warmSpans } from './timeline.ts';
import { describeStep, formatMinutes, KIND_WORDS } from './wording.ts';

interface Props {
  steps: ReplayedCall<TimelineCall>[];
  span: number;
  selected: number | undefined;
  onSelect(index: number): void;
  onAdd(minutes: number): void;
  /** `done` is false while a drag goes on. */
  onMove(index: number, minutes: number, done: boolean): void;
  onRemove(index: number): void;
}

/** Requests snap to this many positions. */
export const POSITIONS = 60;
const LANES = 4;
/** Markers closer than this share of the track would overlap on a phone. */
const MARKER_WIDTH = 0.095;

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -POSITIONS,
  End: POSITIONS,
};

/** Stacks crowded markers, each in the first lane with room, or else the one that was used longest ago. */
function lanesOf(requests: ReplayedCall<TimelineCall>[], span: number): Map<number, number> {
  const lastUsed: number[] = Array(LANES).fill(-Infinity);
  return new Map(
    requests.map(({ call }) => {
      const position = call.at / MINUTE / span;
      const free = lastUsed.findIndex((last) => position - last >= MARKER_WIDTH);
      const lane = free >= 0 ? free : lastUsed.indexOf(Math.min(...lastUsed));
      lastUsed[lane] = position;
      return [call.index, lane];
    }),
  );
}

/** The time line. Each request is a slider, so pointer, keyboard and screen reader all move it. */
export function Track({ steps, span, selected, onSelect, onAdd, onMove, onRemove }: Props): JSX.Element {
  const track = useRef<HTMLDivElement>(null);
  /** Where the marker was grabbed, so that it does not jump to the pointer. */
  const grabOffset = useRef(0);
  const requests = steps.filter(({ call }) => !call.ping);
  const lanes = lanesOf(requests, span);
  const left = (minutes: number): string => percent(Math.min(1, minutes / span));
  const snap = (minutes: number): number =>
    (Math.max(0, Math.min(POSITIONS, Math.round((minutes / span) * POSITIONS))) * span) / POSITIONS;

  function pointed({ clientX }: MouseEvent): number {
    const box = track.current?.getBoundingClientRect();
    return box ? ((clientX - box.left) / box.width) * span : 0;
  }

  function marker(step: ReplayedCall<TimelineCall>): JSX.Element {
    const { index, at } = step.call;
    const minutes = at / MINUTE;
    const kind = stepKind(step);
    return (
      <div
        key={index}
        id={`request-${index}`}
        class={`request ${kind}${index === selected ? ' selected' : ''}`}
        style={{ left: left(minutes), '--lane': lanes.get(index) }}
        role="slider"
        tabIndex={0}
        aria-label={`Request ${index + 1}`}
        aria-valuemin={0}
        aria-valuemax={span}
        aria-valuenow={minutes}
        aria-valuetext={`${formatMinutes(minutes)}. ${describeStep(step)}`}
        data-letter={KIND_WORDS[kind][0]}
        onFocus={() => onSelect(index)}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          event.currentTarget.focus();
          grabOffset.current = pointed(event) - minutes;
        }}
        onPointerMove={(event) => {
          const target = snap(pointed(event) - grabOffset.current);
          if (event.currentTarget.hasPointerCapture(event.pointerId) && target !== minutes)
            onMove(index, target, false);
        }}
        onLostPointerCapture={() => onMove(index, minutes, true)}
        onKeyDown={(event) => {
          const by = KEY_STEPS[event.key];
          if (by !== undefined) onMove(index, snap(minutes + (by * span) / POSITIONS), true);
          else if (event.key === 'Delete' || event.key === 'Backspace') onRemove(index);
          else return;
          event.preventDefault();
        }}
      />
    );
  }

  return (
    <div class="track" ref={track}>
      <svg aria-hidden="true" onClick={(event) => onAdd(snap(pointed(event)))}>
        {warmSpans(steps).map(([start, end]) => (
          <rect
            key={start}
            class="warm"
            x={left(start)}
            width={left(Math.max(0, Math.min(end, span) - start))}
            height="100%"
          />
        ))}
        {steps
          .filter(({ call }) => call.ping && call.at / MINUTE <= span)
          .map(({ call }) => (
            <circle key={call.at} class="ping" cx={left(call.at / MINUTE)} cy="92%" r="4" />
          ))}
      </svg>
      {/* In the reader's order: reordering the elements would drop a drag or the focus. */}
      {requests.toSorted((a, b) => a.call.index - b.call.index).map(marker)}
    </div>
  );
}

/** The times under a track that has no chart below it. */
export function TimeAxis({ span }: { span: number }): JSX.Element {
  return (
    <p class="time-axis hint" aria-hidden="true" data-screen-only>
      {[0, 1, 2, 3].map((third) => (
        <span key={third}>{formatMinutes((third * span) / 3)}</span>
      ))}
    </p>
  );
}
