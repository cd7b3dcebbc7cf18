import { expect, test } from 'vitest';
import { allModels } from '../../../src/core/engine/models.ts';
import { priceWorkload } from '../../../src/tools/planner/offerings.ts';
import { SUPPORT_BOT } from '../../../src/tools/planner/support-bot.ts';
import { makersMarket } from '../../../src/tools/planner/ui/use-market.ts';
import { dataset } from '../../support/real-dataset.ts';

const costs = ({ listed, result }) => [listed.id, result.options.map(({ strategy, bill }) => [strategy, bill.total])];

test.each([
  ['2026-10-01', undefined],
  ['2027-01-02', undefined],
  ['2027-01-02', 'batch'],
])(
  'on %s and the %s tier, the page prices every model before the look-up has loaded as it does after',
  (day, service) => {
    for (const { id } of allModels(dataset)) {
      const planned = { name: 'A', model: id, countedOn: 'claude-sonnet-5-5', service, workload: SUPPORT_BOT };
      const given = [dataset, planned, Date.parse(day)];
      expect(costs(makersMarket(dataset).priceWorkload(...given))).toEqual(costs(priceWorkload(...given)));
    }
  },
);
