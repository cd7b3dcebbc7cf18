import type { JSX } from 'preact';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { MoreInputs } from '../../site/kit/form/MoreInputs.tsx';
import { NumberInput, Slider } from '../../site/kit/form/NumberInput.tsx';
import { InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import type { IslandData } from '../../site/kit/prices.ts';
import { plural } from '../common/example.ts';
import { BotBars } from '../support-bot/BotBars.tsx';
import { ESTIMATE_NOTE } from '../support-bot/cold-starts.ts';
import { leftover, leftoverSentence } from './leftover.ts';
import { useLeftover } from './use-leftover.tsx';

export default function Leftover(data: IslandData): JSX.Element {
  const { models, at, form } = useLeftover(data);
  const result = leftover(models, form.values, at);
  const { model, cache, notes } = result;
  const perDay = form.bind('perDay');
  return (
    <Calculator title="What is left of the bill after caching?" form={form} at={at} model={model}>
      <Scenario>
        A bot on <InlineModel {...form.bind('model')} models={models} at={at} /> gets <InlineNumber {...perDay} />{' '}
        {plural(perDay.value, 'request')} a day. Each has a prefix of <InlineNumber {...form.bind('prefix')} /> tokens
        and <InlineNumber {...form.bind('input')} /> tokens of fresh input. Each reply is{' '}
        <InlineNumber {...form.bind('output')} /> tokens.
      </Scenario>
      <Slider {...form.bind('output')} min={0} max={10_000} step={100} />
      <Answer>{leftoverSentence(result)}</Answer>
      <BotBars {...result} />
      {cache?.assumed.includes('hitRate') && (
        <MoreInputs>
          <NumberInput {...form.bind('hitRate')} />
        </MoreInputs>
      )}
      <Notes notes={perDay.changed ? [ESTIMATE_NOTE, ...notes] : notes} />
    </Calculator>
  );
}
