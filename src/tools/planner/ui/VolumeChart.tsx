import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { ServerDrawn } from '../../../site/kit/ServerDrawn.tsx';
import { useLoaded } from '../../../site/kit/use-loaded.ts';
import { TYPING_PAUSE, useLater } from './use-later.ts';
import type { PlanView } from './use-plan.ts';

const loadChart = (): Promise<typeof import('./draw-volume-chart.tsx')> => import('./draw-volume-chart.tsx');
const ON_SERVER = import.meta.env.SSR ? await loadChart() : undefined;

/** The build draws the example's chart, so the code loads only for other inputs. It comes after the ranking. */
export function VolumeChart({ view }: { view: PlanView }): JSX.Element {
  const { part, problem } = useLoaded(loadChart, !view.isDrawn, ON_SERVER);
  const chart = useLater(
    useMemo(() => part && (() => part.drawVolumeChart(view)), [part, view]),
    2 * TYPING_PAUSE,
  );
  return <ServerDrawn class="volume">{problem ? <p class="problem">{problem}</p> : chart}</ServerDrawn>;
}
