import type { JSX } from 'preact';
import { gradeOfPrices } from '../../core/engine/grades.ts';
import { cardAt } from '../../core/engine/tariff.ts';
import type { Time } from '../../core/engine/time.ts';
import { moneyFormatForBills } from '../../core/text/bills.ts';
import { choiceField } from '../../core/text/fields.ts';
import { listOf, type MoneyFormat } from '../../core/text/format.ts';
import { cacheName, TOKENIZER_NOTE } from '../../core/text/names.ts';
import { numberField, tokensField } from '../../core/text/number-fields.ts';
import { modelRoute } from '../../core/text/routes.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars, type CostRow } from '../../site/kit/charts/CostBars.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { InlineChoice, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { href } from '../../site/kit/href.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { cautions, retiredNote } from '../common/cautions.ts';
import { plural } from '../common/example.ts';
import { prefixOnly } from '../common/prefix-cost.ts';
import { ONE_PREFIX, onePrefix, onePrefixSentence, type PrefixCost } from './one-prefix.ts';

const FIELDS = {
  prefix: tokensField('Prefix tokens', 1),
  requests: numberField('Requests', { min: 1, max: 1e9 }, 'All within the lifetime'),
  show: choiceField('Models', [
    { value: 'sample', label: 'a sample of models' },
    { value: 'line-up', label: 'all current models' },
  ]),
};

function rowOf({ model, cache, cached, uncached }: PrefixCost, prefix: number, at: Time, money: MoneyFormat): CostRow {
  const card = cardAt(model, at);
  const tail = cache.mode.rebilledTail
    ? ['This leaves out one rule: when a request adds little text, the end of the previous prompt is billed again.']
    : [];
  const notes = cautions(model, cache, prefixOnly(prefix), at, ['ignoreTail']);
  return {
    label: `${model.name}, ${cacheName(cache).replace(' cache', '')}`,
    note: `${money(uncached.total)} uncached${card?.offPeak ? ', at peak' : ''}${retiredNote(model, at)}`,
    grade: card && gradeOfPrices(card, cache),
    bill: cached,
    detail: (
      <>
        {[...notes, ...tail].join(' ')} <a href={href(modelRoute(model.id))}>{model.name} prices and sources</a>
      </>
    ),
  };
}

export default function OnePrefix(data: IslandData): JSX.Element {
  const { models, at } = usePrices(data);
  const form = useForm('prefix', FIELDS, ONE_PREFIX);
  const result = onePrefix(models, form.values, at);
  const tooSmall = listOf(result.tooSmall.map(({ name }) => name));
  const money = moneyFormatForBills(result.costs.map(({ uncached }) => uncached));
  return (
    <Calculator title="What does one prefix cost on each provider?" form={form} at={at}>
      <Scenario>
        You send a prefix of <InlineNumber {...form.bind('prefix')} /> tokens in{' '}
        <InlineNumber {...form.bind('requests')} /> {plural(form.values.requests, 'request')}, all before the cache
        expires. Compare <InlineChoice {...form.bind('show')} />.
      </Scenario>
      <Answer>{onePrefixSentence(result)}</Answer>
      <CostBars
        label="Best-case cost of the prefix"
        rows={result.costs.map((cost) => rowOf(cost, form.values.prefix, at, money))}
      />
      <Notes
        notes={[
          'Each bar is the best case. A grey line under a bar shows the possible range, for example when hits are not guaranteed.',
          TOKENIZER_NOTE,
          ...(tooSmall ? [`Left out, because the prefix may be too long for them: ${tooSmall}.`] : []),
        ]}
      />
    </Calculator>
  );
}
