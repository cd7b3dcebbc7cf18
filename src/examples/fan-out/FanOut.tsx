import type { JSX } from 'preact';
import { modelField } from '../../core/text/fields.ts';
import { formatCount } from '../../core/text/format.ts';
import { capitalised } from '../../core/text/names.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars, type CostRow } from '../../site/kit/charts/CostBars.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { MoreInputs } from '../../site/kit/form/MoreInputs.tsx';
import { NumberInput } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { HIT_RATE_FIELD, hitRateOfModel } from '../common/assumed-hit-rate.ts';
import { aheadPhrase, type Burst, FAN_OUT, type FanOutResult, fanOut, fanOutSentence } from './fan-out.ts';

const FIELDS = {
  requests: numberField('Parallel requests', { min: 2, max: 5000 }),
  prefix: tokensField('Prefix tokens', 1),
  hitRate: HIT_RATE_FIELD,
};

function rowsOf({ requests, uncached, bursts }: FanOutResult): CostRow[] {
  const row = (label: string, { warm, bill }: Burst): CostRow => ({
    label,
    note: `${formatCount(warm)} of ${formatCount(requests)} find the prefix cached`,
    bill,
  });
  const cached = bursts
    ? [row('All at once', bursts.together), row(capitalised(aheadPhrase(bursts.staggered)), bursts.staggered)]
    : [];
  return [{ label: 'Uncached', bill: uncached }, ...cached];
}

export default function FanOut(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const hitRate = hitRateOfModel(models, at);
  const example = { ...FAN_OUT, hitRate: hitRate(FAN_OUT) };
  const form = useForm('fan-out', { model: modelField(models), ...FIELDS }, example, { hitRate });
  const result = fanOut(models, form.values, at);
  return (
    <Calculator
      title="What do parallel requests cost when the cache is empty?"
      form={form}
      at={at}
      model={result.model}
    >
      <Scenario>
        A job sends <InlineNumber {...form.bind('requests')} /> requests to{' '}
        <InlineModel {...form.bind('model')} models={models} at={at} /> while the cache is empty. They all start with
        the same <InlineNumber {...form.bind('prefix')} /> tokens.
      </Scenario>
      <Answer>{fanOutSentence(result)}</Answer>
      <CostBars label="Cost of the prefix" rows={rowsOf(result)} />
      {result.cache?.assumed.includes('hitRate') && (
        <MoreInputs>
          <NumberInput {...form.bind('hitRate')} />
        </MoreInputs>
      )}
      <Notes notes={result.notes} />
    </Calculator>
  );
}
