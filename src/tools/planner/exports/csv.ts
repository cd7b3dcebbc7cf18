import type { Model } from '../../../core/engine/dataset.ts';
import { exactDollars } from '../../../core/engine/money.ts';
import { dayOf, MINUTE } from '../../../core/engine/time.ts';
import { FIELDS } from '../input-fields.ts';
import type { Inputs } from '../inputs.ts';
import { decidingInputs } from '../link.ts';
import { allOptions, type Comparison } from '../strategies.ts';

type Cell = string | number;

const columnOf = (input: string): string => input.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
/** These are columns already, or decide nothing in one month of one workload. */
const NOT_REPEATED = ['name', 'model', 'strategy', 'date', 'months', 'monthlyGrowth', 'all'];

/** Every strategy on every model that can run the workload, with exact figures and then the inputs behind them. */
export function planCsvRows(ranking: Comparison[], inputsOn: (model: Model) => Inputs): Cell[][] {
  const given = new Map(
    ranking.map(({ model, tokenRatio }) => [model, { tokenRatio, inputs: decidingInputs(inputsOn(model)) }]),
  );
  const names = (Object.keys(FIELDS) as (keyof Inputs)[]).filter(
    (name) => !NOT_REPEATED.includes(name) && [...given.values()].some(({ inputs }) => name in inputs),
  );
  const figures = [
    'model',
    'provider',
    'strategy',
    'usd_30_days',
    'usd_low',
    'usd_high',
    'baseline_only',
    'price_date',
  ];
  return [
    [...figures, 'token_ratio', 'hit_rate_used', 'lifetime_minutes_used', ...names.map(columnOf)],
    ...allOptions(ranking).map(({ model, strategy, bill, baseline, cache }) => {
      const { tokenRatio, inputs = {} } = given.get(model) ?? {};
      return [
        model.id,
        model.provider.id,
        strategy,
        ...[bill.total, bill.low, bill.high].map(exactDollars),
        String(baseline),
        dayOf(inputs.date ?? 0),
        tokenRatio ?? '',
        cache?.hitRate ?? '',
        cache ? cache.duration / MINUTE : '',
        ...names.map((name) => [inputs[name] ?? ''].flat().join(' ')),
      ];
    }),
  ];
}
