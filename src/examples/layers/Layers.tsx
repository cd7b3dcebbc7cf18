import type { JSX } from 'preact';
import { modelField } from '../../core/text/fields.ts';
import { formatCount, formatDuration, formatPercent } from '../../core/text/format.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars, type CostRow } from '../../site/kit/charts/CostBars.tsx';
import { DataTable } from '../../site/kit/DataTable.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { Slider } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { plural } from '../common/example.ts';
import { LAYERS, type LayersResult, layers, layersSentence, type Way } from './layers.ts';

const FIELDS = {
  sharedPrefix: tokensField('Shared tokens', 1),
  prefix: tokensField("Each customer's tokens", 1),
  keys: numberField('Customers', { min: 10, max: 1e7 }),
  busiestTenth: numberField(
    'Share of the busiest tenth',
    { min: 10, max: 99, symbol: '%' },
    'At 10%, all are equally busy',
  ),
  perDay: numberField('Requests per day', { min: 1, max: 1e9 }),
};

function rowOf({ cache, longer, sharedOnly, bill }: Way): CostRow {
  const [first, second] = [longer?.cache ?? cache, cache].map((each) => formatDuration(each?.duration ?? 0));
  if (sharedOnly) return { label: `Shared layer only, ${first}`, bill };
  return { label: longer ? `Two layers, ${first} and ${second}` : `Two layers, ${first}`, bill };
}

function rowsOf({ uncached, unshared, layered, others }: LayersResult): CostRow[] {
  if (!unshared || !layered) return [];
  return [
    { label: 'No cache', bill: uncached.bill },
    { label: `One cache for each customer, ${formatDuration(unshared.cache?.duration ?? 0)}`, bill: unshared.bill },
    ...[layered, ...others].map(rowOf),
  ];
}

function LayerTable({ workload, layered }: LayersResult): JSX.Element | null {
  if (!layered?.cache) return null;
  const { requests, misses, sharedMisses = misses } = layered;
  const warm = (missed: number): string => formatPercent(1 - missed / requests);
  const rows = [
    ['Shared instructions', formatCount(workload.sharedPrefix ?? 0), warm(sharedMisses)],
    ["The customer's data", formatCount(workload.prefix), warm(misses)],
    ['The question', formatCount(workload.input), 'never'],
  ];
  return (
    <DataTable
      label="The layers"
      head={['Layer', 'Tokens', `In the cache, at ${formatDuration(layered.cache.duration)}`]}
      rows={rows}
    />
  );
}

export default function Layers(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const form = useForm('layers', { model: modelField(models), ...FIELDS }, LAYERS);
  const result = layers(models, form.values, at);
  return (
    <Calculator title="What does a shared layer save?" form={form} at={at} model={result.model}>
      <Scenario>
        A bot on <InlineModel {...form.bind('model')} models={models} at={at} /> gets{' '}
        <InlineNumber {...form.bind('perDay')} /> {plural(form.values.perDay, 'request')} a day from{' '}
        <InlineNumber {...form.bind('keys')} /> customers. The busiest tenth of them send{' '}
        <InlineNumber {...form.bind('busiestTenth')} /> of the requests. Each prompt starts with{' '}
        <InlineNumber {...form.bind('sharedPrefix')} /> tokens that all share, and then{' '}
        <InlineNumber {...form.bind('prefix')} /> tokens of the customer's own.
      </Scenario>
      <Slider {...form.bind('busiestTenth')} min={10} max={99} />
      <Answer>{layersSentence(result)}</Answer>
      <LayerTable {...result} />
      <CostBars label="Cost for 30 days" rows={rowsOf(result)} />
      <Notes notes={result.notes} />
    </Calculator>
  );
}
