import type { JSX } from 'preact';
import { modelField } from '../../core/text/fields.ts';
import { formatCount } from '../../core/text/format.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars } from '../../site/kit/charts/CostBars.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { MoreInputs } from '../../site/kit/form/MoreInputs.tsx';
import { NumberInput } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { HIT_RATE_FIELD, hitRateOfModel } from '../common/assumed-hit-rate.ts';
import { plural } from '../common/example.ts';
import { optionNote, RUN, RUN_TAIL, runSentence, runUnderEachCache } from './provider-caches.ts';

const FIELDS = {
  prefix: tokensField('Prefix tokens'),
  requests: numberField('Requests', { min: 1, max: 500 }),
  gap: numberField('Minutes apart', { min: 0.1, max: 10_000, decimal: true }),
  hitRate: HIT_RATE_FIELD,
};

const TAIL_NOTE = `Each request also has ${formatCount(RUN_TAIL.suffix)} tokens of fresh input and ${formatCount(RUN_TAIL.output)} of output.`;

export default function ProviderCaches({ first, ...data }: IslandData & { first: string }): JSX.Element {
  const { models, at } = usePrices(data);
  const hitRate = hitRateOfModel(models, at);
  const example = { ...RUN, model: first, hitRate: hitRate({ model: first }) };
  const form = useForm('run', { model: modelField(models), ...FIELDS }, example, { hitRate });
  const { requests, gap } = form.values;
  const result = runUnderEachCache(models, form.values, at);
  const { model, uncached, options, cheapest, notes } = result;
  const rows = options.map((option) => ({
    label: option.name,
    bill: option.bill,
    note: optionNote(option),
    badge: cheapest.includes(option) ? 'cheapest' : undefined,
  }));
  return (
    <Calculator title="What do requests that share a prefix cost?" form={form} at={at} model={model}>
      <Scenario>
        You send <InlineNumber {...form.bind('requests')} /> {plural(requests, 'request')} to{' '}
        <InlineModel {...form.bind('model')} models={models} at={at} />, <InlineNumber {...form.bind('gap')} />{' '}
        {plural(gap, 'minute')} apart. Each starts with the same <InlineNumber {...form.bind('prefix')} /> tokens.
      </Scenario>
      <Answer>{runSentence(result)}</Answer>
      <CostBars label="Cost of the requests" rows={[{ label: 'Uncached', bill: uncached }, ...rows]} />
      {options.some(({ cache }) => cache.assumed.includes('hitRate')) && (
        <MoreInputs>
          <NumberInput {...form.bind('hitRate')} />
        </MoreInputs>
      )}
      <Notes notes={[TAIL_NOTE, ...notes]} />
    </Calculator>
  );
}
