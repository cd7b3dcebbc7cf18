import type { JSX } from 'preact';
import { shareOf } from '../../core/engine/money.ts';
import { modelField } from '../../core/text/fields.ts';
import { formatPercent } from '../../core/text/format.ts';
import { cacheName, capitalised } from '../../core/text/names.ts';
import { numberField, percentField, tokensField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars, type CostRow } from '../../site/kit/charts/CostBars.tsx';
import { LineChart, type Series } from '../../site/kit/charts/LineChart.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { Slider } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { breakEvenPhrase, HIT_RATE, type HitRateResult, hitRate, hitRateSentence } from './hit-rate.ts';

const FIELDS = {
  hitRate: percentField('Hit rate', 'Of the requests after the first'),
  prefix: tokensField('Prefix tokens', 1),
  requests: numberField('Requests', { min: 2, max: 1e9 }),
};

const RATES = [0, 0.25, 0.5, 0.75, 1];

function Curves({ hitRate, uncached, rows }: HitRateResult): JSX.Element | null {
  const priced = rows.filter(({ noHits, allHits }) => noHits.complete && allHits.complete);
  if (!uncached.complete || priced.length === 0) return null;
  const series = priced.map(({ cache, noHits, allHits }): Series => {
    const [start, end] = [shareOf(noHits.total, uncached.total), shareOf(allHits.total, uncached.total)];
    return { label: capitalised(cacheName(cache)), points: RATES.map((rate) => [rate, start + (end - start) * rate]) };
  });
  return (
    <LineChart
      label="Cost against hit rate"
      x={{ label: 'Hit rate', format: formatPercent, ticks: RATES }}
      y={{ label: 'Cost, compared with no cache', format: formatPercent }}
      series={[...series, { label: 'Uncached', baseline: true, points: RATES.map((rate) => [rate, 1]) }]}
      marker={{ x: hitRate, label: formatPercent(hitRate) }}
    />
  );
}

export default function HitRate(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const form = useForm('hits', { model: modelField(models), ...FIELDS }, HIT_RATE);
  const result = hitRate(models, form.values, at);
  const rows = result.rows.map(
    (row): CostRow => ({
      label: capitalised(cacheName(row.cache)),
      note: row.noHits.complete && row.allHits.complete ? breakEvenPhrase(row) : undefined,
      bill: row.bill,
    }),
  );
  return (
    <Calculator title="What does a prefix cost when only some requests hit?" form={form} at={at} model={result.model}>
      <Scenario>
        You send a prefix of <InlineNumber {...form.bind('prefix')} /> tokens to{' '}
        <InlineModel {...form.bind('model')} models={models} at={at} /> in <InlineNumber {...form.bind('requests')} />{' '}
        requests. After the first request, <InlineNumber {...form.bind('hitRate')} /> of them are cache hits.
      </Scenario>
      <Slider {...form.bind('hitRate')} min={0} max={100} />
      <Answer>{hitRateSentence(result)}</Answer>
      <CostBars label="Cost of the prefix" rows={[{ label: 'Uncached', bill: result.uncached }, ...rows]} />
      <Curves {...result} />
      <Notes notes={result.notes} />
    </Calculator>
  );
}
