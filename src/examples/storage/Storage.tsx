import type { JSX } from 'preact';
import { modelField } from '../../core/text/fields.ts';
import { countOf } from '../../core/text/format.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars, type CostRow } from '../../site/kit/charts/CostBars.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { Slider } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { plural } from '../common/example.ts';
import { HOURS_IN_DAY, STORAGE, type StorageResult, storage, storageSentence } from './storage.ts';

const FIELDS = {
  prefix: tokensField('Prefix tokens', 1),
  readsPerHour: numberField('Reads an hour', { min: 0, max: 1e8, decimal: true }, 'While it is in use'),
  hours: numberField('Hours in use a day', { min: 0.1, max: HOURS_IN_DAY, decimal: true }),
};

function rowsOf({ inputs, uncached, automatic, stored }: StorageResult): CostRow[] {
  const rows = [
    { label: 'Uncached', bill: uncached },
    stored && { label: 'Stored while in use', note: countOf(inputs.hours, 'hour'), bill: stored.deleted },
    stored?.overnight && {
      label: 'Stored and never deleted',
      note: 'created on an earlier day',
      bill: stored.overnight,
    },
    automatic && { label: 'Automatic cache', note: 'best case', bill: automatic },
  ];
  return rows.filter((row) => row !== undefined);
}

export default function Storage(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const form = useForm('storage', { model: modelField(models), ...FIELDS }, STORAGE);
  const result = storage(models, form.values, at);
  const { readsPerHour, hours } = form.values;
  return (
    <Calculator title="Does a stored cache save money?" form={form} at={at} model={result.model}>
      <Scenario>
        You store a prefix of <InlineNumber {...form.bind('prefix')} /> tokens on{' '}
        <InlineModel {...form.bind('model')} models={models} at={at} />. It is read{' '}
        <InlineNumber {...form.bind('readsPerHour')} /> {plural(readsPerHour, 'time')} an hour, for{' '}
        <InlineNumber {...form.bind('hours')} /> {plural(hours, 'hour')} a day, and then you delete it.
      </Scenario>
      <Slider {...form.bind('readsPerHour')} min={0} max={10} step={0.25} />
      <Answer>{storageSentence(result)}</Answer>
      <CostBars label="Cost of the prefix for a day" rows={rowsOf(result)} />
      <Notes notes={result.notes} />
    </Calculator>
  );
}
