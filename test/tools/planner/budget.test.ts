import { describe, expect, test } from 'vitest';
import { readLink } from '../../../src/core/text/link.ts';
import { planWorkload, planWorkloads } from '../../../src/library/plan.ts';
import {
  addAlternative,
  addWorkload,
  openWorkload,
  removeWorkload,
} from '../../../src/tools/planner/budget/editing.ts';
import { hashOf, PAGE_FIELDS } from '../../../src/tools/planner/budget/page-inputs.ts';
import { parsePlanFile, planFileText } from '../../../src/tools/planner/budget/plan-file.ts';
import { pageInputsOf, planOf, shelfProblem } from '../../../src/tools/planner/budget/plan-link.ts';
import { PRESETS } from '../../../src/tools/planner/presets.ts';
import { evidence, inventedDataset, NOW } from '../../support/invented.ts';
import { counted, SHAPE } from './support.ts';

// 3,000 requests that all read cost $210, or $480 with no cache.
const warm = { name: 'Bot', model: 'orchid-1', workload: { ...SHAPE, perDay: 100, traffic: counted(0) } };
const planOfOne = (more, planned) => ({ format: 1, date: '2030-01-07', workloads: [{ ...warm, ...planned }], ...more });
const budget = (plan, dataset = inventedDataset()) => planWorkloads(plan, { dataset });
const usdOfMonths = ({ months }) => months.map(({ usd }) => Number(usd));
const doubled = { input: 20, read: 2, write: { '5m': 25, '1h': 40 }, output: 100 };

test('each workload has its own terms and strategy, and the total is their sum', () => {
  const workloads = [warm, { ...warm, name: 'Plain', strategy: 'none' }, { ...warm, name: 'Cheap', discount: 0.5 }];
  const result = budget(planOfOne({ workloads }));
  expect(result.workloads.map(({ name, strategy, usd }) => [name, strategy, usd])).toEqual([
    ['Bot', '5m', '210'],
    ['Plain', 'none', '480'],
    ['Cheap', '5m', '105'],
  ]);
  expect([result.usd, result.complete]).toEqual(['795', true]);
  expect(result.workloads[0].options).toEqual(
    planWorkload(warm.workload, { dataset: inventedDataset(), date: '2030-01-07' }).options,
  );
});

test('growth compounds from the second month', () => {
  const result = budget(planOfOne({ months: 3, monthlyGrowth: 0.5 }));
  expect(usdOfMonths(result)).toEqual([210, 315, 472.5]);
  expect(result.months.map(({ from }) => from)).toEqual(['2030-01-07', '2030-02-06', '2030-03-08']);
});

test('an announced price applies from its day, and not to own prices', () => {
  // It falls 10 days into the second month.
  const dataset = inventedDataset({ cards: [{}, { from: '2030-02-16', ...doubled }] });
  expect(usdOfMonths(budget(planOfOne({ months: 3 }), dataset))).toEqual([210, 70 + 280, 420]);
  expect(usdOfMonths(budget(planOfOne({ months: 3 }, { prices: { read: 0 } }), dataset))).toEqual([180, 180, 180]);
});

test('a second plan comes with the difference', () => {
  const { alternative } = budget(
    planOfOne({ months: 2, alternative: { name: 'Off', workloads: [{ ...warm, strategy: 'none' }] } }),
  );
  expect(alternative).toMatchObject({ name: 'Off', usd: '960', differenceUsd: '540' });
});

test('a total that lacks a price is withheld', () => {
  const tooLong = { ...warm, name: 'Huge', workload: { ...warm.workload, prefix: 2e6 } };
  expect(budget(planOfOne({ workloads: [warm, tooLong] }))).toMatchObject({
    usd: null,
    complete: false,
    workloads: [{ usd: '210' }, { usd: null, strategy: null }],
  });
  const dataset = inventedDataset({ cards: [{}, { ...evidence, from: '2030-02-16', output: 'unknown' }] });
  expect(budget(planOfOne({ months: 2 }), dataset)).toMatchObject({
    usd: null,
    months: [{ usd: '210' }, { usd: null }],
  });
});

test.each([
  [{ format: 2, teams: [] }, {}, 'This release reads format 1, and not 2'],
  [{ workloads: [] }, {}, 'workloads: Give a list of 1 to'],
  [{ monthlyGrowth: 10 }, {}, 'monthlyGrowth: Use a number from -0.9 to 1'],
  [{ date: 'soon' }, {}, 'date: Write the date year first'],
  [{}, { tier: 'batch' }, 'workloads[0]: tier: The entry can have'],
  [{}, { workload: { ...warm.workload, conversation: { turns: 2, pause: 60 } } }, 'workloads[0]: pause:'],
  [{}, { model: 'orchid-9' }, 'workloads[0]: model: There is no model "orchid-9"'],
  [{}, { service: 'gold' }, 'workloads[0]: service: Use standard'],
  [{}, { strategy: '5min' }, 'no priced strategy "5min" for this workload. Use 5m,'],
])('a plan with %j and %j is refused with its cause', (more, planned, message) => {
  expect(() => budget(planOfOne(more, planned))).toThrow(message);
});

describe('on real models', () => {
  const date = '2027-01-02';
  const bot = PRESETS[0].workload;
  const usd = (options) =>
    Number(planWorkload(bot, { date, ...options }).options.find(({ strategy }) => strategy === 'none').usd);

  test('a host and a region have their own prices, in any spelling', () => {
    const regional = usd({ model: 'claude-sonnet-5-5', platform: 'bedrock', regional: true });
    expect(regional).toBeCloseTo(4104 * 1.1, 6);
    expect(usd({ model: 'us.anthropic.claude-sonnet-5-5' })).toBe(regional);
    expect(() => usd({ model: 'claude-sonnet-5-5', platform: 'groq' })).toThrow(
      'platform: There is no price for Claude Sonnet 5.5 on Groq',
    );
  });

  test("counts from Claude's newer tokenizer are 1.3 times those of its older one", () => {
    const model = 'claude-haiku-4-5';
    expect(usd({ model }) / usd({ model, countedOn: 'claude-sonnet-5-5' })).toBeCloseTo(1.3, 3);
  });
});

describe('as a link and a file', () => {
  const plan = {
    format: 1,
    date: '2030-01-07',
    months: 6,
    monthlyGrowth: 0.07,
    workloads: PRESETS.map(({ name, workload, canWait }) => ({
      name: `${name} & "co" #1`,
      model: 'orchid-1',
      canWait,
      workload,
      discount: 0.35,
    })),
  };
  const inputs = pageInputsOf(plan, NOW);
  const edited = (edit) => ({ ...inputs, ...edit(inputs) });
  const names = ({ workloads }) => workloads.map(({ name }) => name);

  test('both give the same budget, whichever workload is open', () => {
    const other = edited((values) => openWorkload(values, 0, 4));
    const { values, ignored } = readLink(hashOf(other), 'plan', PAGE_FIELDS);
    const saved = parsePlanFile(planFileText(planOf({ ...inputs, ...values })));
    expect(ignored).toEqual([]);
    expect(usdOfMonths(budget(saved.value))).toEqual(usdOfMonths(budget(plan)));
  });

  test("a link's other workloads are checked as a file's are", () => {
    const [{ workloads }] = inputs.others;
    const damaged = { ...workloads[1], workload: { ...workloads[1].workload, prefix: -1 } };
    expect(shelfProblem(inputs.others)).toBeUndefined();
    expect(shelfProblem([{ workloads: [null, damaged] }])).toMatch(/^workloads\[1\]: prefix: Use a whole number/);
  });

  test.each(['null', '7', '{"prices":{"a":{"input":-1}},"discounts":{}}', '{"prices":{},"discounts":{"a":100}}'])(
    'a link whose kept terms are %s is refused',
    (kept) => expect(readLink(`#v=1&plan.kept=${kept}`, 'plan', PAGE_FIELDS).ignored).toHaveLength(1),
  );

  test('adding and removing leave the other workloads as they are', () => {
    expect(names(planOf(edited((values) => addWorkload(values, 0))))).toEqual([...names(plan), 'Workload 8']);
    expect(names(planOf(edited(removeWorkload)))).toEqual(names(plan).slice(1));
    expect(budget(planOf(edited(addAlternative))).alternative.differenceUsd).toBe('0');
  });

  test("an audit's report opens as its plan, and other text is refused", () => {
    expect(parsePlanFile(JSON.stringify({ format: 1, usd: '1', plan })).value.months).toBe(6);
    expect(parsePlanFile('hour,requests').problem).toContain('A plan file is JSON');
    expect(readLink('#v=1&plan.others=[{"workloads":[]}]', 'plan', PAGE_FIELDS).ignored).toHaveLength(1);
  });
});
