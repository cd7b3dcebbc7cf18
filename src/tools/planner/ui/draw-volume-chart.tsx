import type { JSX } from 'preact';
import { formatCompact } from '../../../core/text/format.ts';
import { capitalised } from '../../../core/text/names.ts';
import { LineChart, type Series } from '../../../site/kit/charts/LineChart.tsx';
import type { Steps } from '../steps.ts';
import { sweepSentence, sweepVolume } from '../sweep.ts';
import { strategyName } from '../wording.ts';
import type { PlanView } from './use-plan.ts';

/** As many as have a line style of their own. */
const MAX_LINES = 5;

/** It plans the workload some thirty times over. */
export function* drawVolumeChart({
  scenario,
  result: chosen,
  planned: { workload },
}: PlanView): Steps<JSX.Element | null> {
  if (!chosen.best) return null;
  const unit = workload.conversation ? 'conversation' : 'request';
  const sweep = yield* sweepVolume(scenario, chosen.model);
  const sentence = sweepSentence(sweep, unit);
  const lines = sweep.curves.map(
    ({ option, points }): Series => ({ label: strategyName(option), points, baseline: option.strategy === 'none' }),
  );
  return (
    <>
      <h2>If the traffic changes</h2>
      <p>{sentence}</p>
      <LineChart
        label={`Cost against traffic on ${chosen.model.name}`}
        x={{ label: `${capitalised(unit)}s per day`, format: formatCompact, log: true }}
        y={{ label: `Cost of 1,000 ${unit}s`, format: (cost) => `$${formatCompact(cost)}` }}
        series={[
          ...lines.filter(({ baseline }) => !baseline).slice(0, MAX_LINES),
          ...lines.filter(({ baseline }) => baseline),
        ]}
        marker={{ x: workload.perDay, label: 'Yours' }}
      />
    </>
  );
}
