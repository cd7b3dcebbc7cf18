import type { JSX } from 'preact';
import { modelField } from '../../core/text/fields.ts';
import { countOf } from '../../core/text/format.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars, type CostRow } from '../../site/kit/charts/CostBars.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { MoreInputs } from '../../site/kit/form/MoreInputs.tsx';
import { NumberInput, Slider } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { HIT_RATE_FIELD, hitRateOfModel } from '../common/assumed-hit-rate.ts';
import { plural } from '../common/example.ts';
import { formulaText, PADDING, type PaddingResult, padding, paddingSentence } from './padding.ts';

const FIELDS = {
  prefix: tokensField('Prefix tokens', 1, 'Before any padding'),
  requests: numberField('Requests per cold start', { min: 1, max: 1e9 }, 'Including the first one'),
  hitRate: HIT_RATE_FIELD,
};

function rowsOf({ inputs, target, uncached, cached }: PaddingResult): CostRow[] {
  const isShort = inputs.prefix < target;
  return [
    { label: isShort ? 'As it is' : 'Uncached', note: countOf(inputs.prefix, 'token'), bill: uncached },
    {
      label: isShort ? 'Padded and cached' : 'Cached',
      note: countOf(Math.max(inputs.prefix, target), 'token'),
      bill: cached,
    },
  ];
}

export default function Padding(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const hitRate = hitRateOfModel(models, at);
  const example = { ...PADDING, hitRate: hitRate(PADDING) };
  const form = useForm('padding', { model: modelField(models), ...FIELDS }, example, { hitRate });
  const result = padding(models, form.values, at);
  const { target, formula } = result;
  return (
    <Calculator title="Is a short prefix worth padding to the minimum?" form={form} at={at} model={result.model}>
      <Scenario>
        Your prefix on <InlineModel {...form.bind('model')} models={models} at={at} /> is{' '}
        <InlineNumber {...form.bind('prefix')} /> tokens long. You send it in{' '}
        <InlineNumber {...form.bind('requests')} /> {plural(form.values.requests, 'request')} before the cache expires.
      </Scenario>
      <Slider {...form.bind('prefix')} min={1} max={Math.max(target, 2)} />
      <Answer>{paddingSentence(result)}</Answer>
      <CostBars label="Cost of the prefix" rows={rowsOf(result)} />
      {formula && form.values.prefix < target && (
        <p class="hint formula">
          Break-even length: minimum × (hit rate × read + (1 − hit rate) × write) = {formulaText(target, formula)}.
        </p>
      )}
      {result.cache?.assumed.includes('hitRate') && (
        <MoreInputs>
          <NumberInput {...form.bind('hitRate')} />
        </MoreInputs>
      )}
      <Notes notes={result.notes} />
    </Calculator>
  );
}
