import type { JSX } from 'preact';
import { modelField } from '../../core/text/fields.ts';
import { countOf, formatCount, formatDuration, formatPercent } from '../../core/text/format.ts';
import { cacheName, capitalised } from '../../core/text/names.ts';
import { numberField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars } from '../../site/kit/charts/CostBars.tsx';
import { LineChart, type Series } from '../../site/kit/charts/LineChart.tsx';
import { Fold } from '../../site/kit/Fold.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { Slider } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { cautions } from '../common/cautions.ts';
import { plural } from '../common/example.ts';
import { prefixOnly } from '../common/prefix-cost.ts';
import { BREAK_EVEN, BREAK_EVEN_PREFIX, breakEven, breakEvenSentence, MAX_REQUESTS } from './break-even.ts';

const REQUESTS = numberField('Requests before the cache expires', { min: 1, max: MAX_REQUESTS });
const SHAPE = prefixOnly(BREAK_EVEN_PREFIX);

export default function BreakEven(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const form = useForm('even', { model: modelField(models), requests: REQUESTS }, BREAK_EVEN);
  const result = breakEven(models, form.values, at);
  const { model, requests, uncached, curves } = result;
  const series: Series[] = [
    { label: 'Uncached', baseline: true, points: (curves[0]?.shares ?? []).map((_, index) => [index + 1, 1]) },
    ...curves.map(
      ({ cache, shares }): Series => ({
        label: capitalised(cacheName(cache)),
        points: shares.map((share, index) => [index + 1, share]),
      }),
    ),
  ];
  const notes = curves.flatMap(({ cache }) => [
    ...cautions(model, cache, SHAPE, at),
    ...(cache.id === 'stored' ? [`The stored cache is held for ${formatDuration(cache.duration)}.`] : []),
  ]);
  const rows = curves.map(({ cache, bill }) => ({ label: capitalised(cacheName(cache)), bill }));

  return (
    <Calculator title="How many requests until caching saves money?" form={form} at={at} model={model}>
      <Scenario>
        You send one prefix to <InlineModel {...form.bind('model')} models={models} at={at} /> in{' '}
        <InlineNumber {...form.bind('requests')} /> {plural(requests, 'request')}, all before the cache expires.
      </Scenario>
      <Slider {...form.bind('requests')} min={1} max={BREAK_EVEN.requests} />
      <Answer>{breakEvenSentence(result)}</Answer>
      {curves.length > 0 && (
        <LineChart
          label="The prefix's cost as a share of its uncached cost, by number of requests"
          x={{ label: 'Requests', format: formatCount }}
          y={{ label: 'Cost of the prefix, compared with no cache', format: (share) => formatPercent(share, 1) }}
          series={series}
          marker={{ x: requests, label: countOf(requests, 'request') }}
        />
      )}
      <Fold summary={`In dollars, for a prefix of ${formatCount(BREAK_EVEN_PREFIX)} tokens`}>
        {() => <CostBars label="Cost of the prefix" rows={[{ label: 'Uncached', bill: uncached }, ...rows]} />}
      </Fold>
      <Notes notes={[...new Set(notes)]} />
    </Calculator>
  );
}
