import { expect, test } from 'vitest';
import { readLink } from '../../../src/core/text/link.ts';
import { PAGE_FIELDS } from '../../../src/tools/planner/budget/page-inputs.ts';
import { workloadInputs, workloadOf } from '../../../src/tools/planner/inputs.ts';
import { PLANNER_ID, plannerQuery } from '../../../src/tools/planner/link.ts';
import { PRESETS } from '../../../src/tools/planner/presets.ts';
import { inventedModel, NOW } from '../../support/invented.ts';
import { planOne } from './support.ts';

const model = inventedModel();
const read = (hash) => readLink(hash, PLANNER_ID, PAGE_FIELDS);
const totals = (result) => result.options.map(({ strategy, bill }) => [strategy, bill.total]);

test.each(PRESETS)('a link to the $name preset gives the same plan', ({ workload }) => {
  const { values, ignored } = read(plannerQuery(workload, { model: model.id, at: NOW }));
  const linked = workloadOf({ ...workloadInputs(PRESETS[0].workload), ...values });
  expect(ignored).toEqual([]);
  expect(totals(planOne(model, linked))).toEqual(totals(planOne(model, workload)));
});

test('a link carries its format and price date', () => {
  expect(plannerQuery(PRESETS[0].workload, { at: Date.parse('2030-01-07') })).toMatch(/^#v=1&.*plan\.date=2030-01-07$/);
});

test('measured figures are rounded and brought within the limits', () => {
  const measured = {
    prefix: 0,
    input: 812.6,
    output: 1e9,
    perDay: 1 / 3,
    conversation: { turns: 9.4, pauseShare: 0.12345 },
  };
  const { values, ignored } = read(plannerQuery(measured));
  expect(ignored).toEqual([]);
  expect(values).toMatchObject({ prefix: 1, input: 813, output: 1e7, perDay: 0.33, turns: 9.4 });
  expect(values.pauseShare).toBeCloseTo(12.345, 1);
});
