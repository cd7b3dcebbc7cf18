import type { JSX } from 'preact';
import { shareOf } from '../../core/engine/money.ts';
import { modelField } from '../../core/text/fields.ts';
import { countOf, formatCompact, formatPercent } from '../../core/text/format.ts';
import { cacheName, capitalised } from '../../core/text/names.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars, type CostRow } from '../../site/kit/charts/CostBars.tsx';
import { LineChart, type Series } from '../../site/kit/charts/LineChart.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { MoreInputs } from '../../site/kit/form/MoreInputs.tsx';
import { NumberInput, Slider } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { HIT_RATE_FIELD, hitRateOfModel } from '../common/assumed-hit-rate.ts';
import { plural } from '../common/example.ts';
import { KEYS, type KeysResult, keysSentence, lifetimeOfModel, lossPhrase, perCustomerKeys } from './keys.ts';

const FIELDS = {
  keys: numberField('Cache keys', { min: 1, max: 1e7 }, 'One for each customer'),
  perDay: numberField('Requests per day', { min: 1, max: 1e9 }, 'Over all keys'),
  prefix: tokensField('Prefix tokens', 1),
  hitRate: HIT_RATE_FIELD,
  lifetime: numberField('Assumed lifetime, minutes', { min: 1, max: 10_080 }),
};

/** Round counts from 1 to the power of ten above `keys`, and to 10,000 at least. */
function countsUpTo(keys: number): number[] {
  const decades = Math.max(4, Math.ceil(Math.log10(keys)));
  const counts = Array.from({ length: decades }, (_, power) => [1, 2, 3, 5, 7].map((step) => step * 10 ** power));
  return [...counts.flat(), 10 ** decades];
}

function Curves({ keys, uncached, rows }: KeysResult): JSX.Element | null {
  const priced = rows.filter(({ bill }) => bill.complete);
  if (!uncached.complete || priced.length === 0) return null;
  const counts = countsUpTo(keys);
  const series = priced.map(
    ({ cache, billAt }): Series => ({
      label: capitalised(cacheName(cache)),
      points: counts.map((count) => [count, shareOf(billAt(count).total, uncached.total)]),
    }),
  );
  return (
    <LineChart
      label="Cost against the number of keys"
      x={{ label: 'Cache keys', format: formatCompact, log: true }}
      y={{ label: 'Cost, compared with no cache', format: formatPercent }}
      series={[...series, { label: 'Uncached', baseline: true, points: counts.map((count) => [count, 1]) }]}
      marker={{ x: keys, label: countOf(keys, 'key') }}
    />
  );
}

export default function Keys(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const [hitRate, lifetime] = [hitRateOfModel(models, at), lifetimeOfModel(models, at)];
  const example = { ...KEYS, hitRate: hitRate(KEYS), lifetime: lifetime(KEYS) };
  const form = useForm('keys', { model: modelField(models), ...FIELDS }, example, { hitRate, lifetime });
  const { perDay, keys } = form.values;
  const result = perCustomerKeys(models, form.values, at);
  const assumed = result.rows[0]?.cache.assumed ?? [];
  const rows = result.rows.map(
    (row): CostRow => ({
      label: capitalised(cacheName(row.cache)),
      note: row.bill.complete ? `${formatPercent(row.coldShare)} cold starts; ${lossPhrase(row)}` : undefined,
      bill: row.bill,
    }),
  );
  return (
    <Calculator title="What does a key for each customer cost?" form={form} at={at} model={result.model}>
      <Scenario>
        A support bot on <InlineModel {...form.bind('model')} models={models} at={at} /> gets{' '}
        <InlineNumber {...form.bind('perDay')} /> {plural(perDay, 'request')} a day, at random times, each with a prefix
        of <InlineNumber {...form.bind('prefix')} /> tokens. They come evenly from{' '}
        <InlineNumber {...form.bind('keys')} /> {plural(keys, 'customer')}, each with its own cache key or its own
        prefix.
      </Scenario>
      <Slider {...form.bind('keys')} min={1} max={500} />
      <Answer>{keysSentence(result)}</Answer>
      <CostBars label="Cost for 30 days" rows={[{ label: 'Uncached', bill: result.uncached }, ...rows]} />
      {(assumed.includes('hitRate') || assumed.includes('duration')) && (
        <MoreInputs>
          {assumed.includes('hitRate') && <NumberInput {...form.bind('hitRate')} />}
          {assumed.includes('duration') && <NumberInput {...form.bind('lifetime')} />}
        </MoreInputs>
      )}
      <Curves {...result} />
      <Notes notes={result.notes} />
    </Calculator>
  );
}
