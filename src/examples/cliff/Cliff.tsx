import type { JSX } from 'preact';
import { shareOf } from '../../core/engine/money.ts';
import { modelField } from '../../core/text/fields.ts';
import { countOf, formatCount, formatFactor } from '../../core/text/format.ts';
import { tokensField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars, type CostRow } from '../../site/kit/charts/CostBars.tsx';
import { LineChart } from '../../site/kit/charts/LineChart.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { Slider } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { modelWithId, plural } from '../common/example.ts';
import { CLIFF, type CliffResult, cliff, cliffSentence, prefixNearCliff } from './cliff.ts';

const FIELDS = {
  prefix: tokensField('Prefix tokens', 0, 'Read from the cache'),
  input: tokensField('Fresh input tokens'),
};

function rowsOf({ request, edge }: CliffResult): CostRow[] {
  const others = edge ? [edge.under, edge.over].filter(({ size }) => size !== request.size) : [];
  return [request, ...others]
    .sort((a, b) => a.size - b.size)
    .map(({ size, bill }) => ({
      label: countOf(size, 'token'),
      id: size === request.size ? 'request' : undefined,
      badge: size === request.size ? 'this request' : undefined,
      bill,
    }));
}

function Curve({ request, edge, curve }: CliffResult): JSX.Element | null {
  if (!edge || curve.some(({ bill }) => !bill.complete)) return null;
  const [from, to] = [curve[0]?.size ?? 0, curve.at(-1)?.size ?? 0];
  return (
    <LineChart
      label="Input cost against prompt length"
      x={{ label: 'Prompt tokens', format: formatCount, ticks: [from, Math.round((from + to) / 2), to] }}
      y={{ label: 'Input cost, compared with a prompt just under the threshold', format: formatFactor }}
      series={[
        {
          label: 'Input cost',
          points: curve.map(({ size, bill }) => [size, shareOf(bill.total, edge.under.bill.total)]),
        },
      ]}
      marker={{ x: request.size, label: 'This request' }}
    />
  );
}

export default function Cliff(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const form = useForm('cliff', { model: modelField(models), ...FIELDS }, CLIFF, {
    // Thresholds are far apart, so the prefix moves to each model's own until the reader types one.
    prefix: ({ model }) => prefixNearCliff(modelWithId(models, model), at),
  });
  const result = cliff(models, form.values, at);
  return (
    <Calculator title="What does one token too many cost?" form={form} at={at} model={result.model}>
      <Scenario>
        A request to <InlineModel {...form.bind('model')} models={models} at={at} /> reads{' '}
        <InlineNumber {...form.bind('prefix')} /> tokens from the cache, and adds{' '}
        <InlineNumber {...form.bind('input')} /> new {plural(form.values.input, 'token')}.
      </Scenario>
      <Slider {...form.bind('input')} min={0} max={2000} />
      <Answer>{cliffSentence(result)}</Answer>
      <CostBars label="Input cost of one request" rows={rowsOf(result)} />
      <Curve {...result} />
      <Notes notes={result.notes} />
    </Calculator>
  );
}
