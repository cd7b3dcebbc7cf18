import { describe, expect, test } from 'vitest';
import { tableOf } from '../../../../src/core/usage/table/record-table.ts';
import { planWorkloads } from '../../../../src/library/plan.ts';
import { derivePlan } from '../../../../src/tools/audit/plan/derive-plan.ts';
import { rowsOf } from '../../../../src/tools/audit/price.ts';
import { inventedDataset, NOW } from '../../../support/invented.ts';
import { arrivals, keyPicker, seeded } from '../../planner/seeded.ts';
import { request } from '../records.ts';

const DAYS = 4;
const MIDNIGHT = -720 - 7 * 1440;
const LIFETIMES = { '5m': { minutes: 5, write: 12.5 }, '1h': { minutes: 60, write: 20 } };
const startsOf = (random, perDay) =>
  arrivals(random, DAYS, 86_400_000, () => perDay / 86_400_000).map((at) => at / 60_000);
const between = (random, low, high) => Math.round(low + random() * (high - low));

/** Bills requests by the plain rule: each reads its longest layer that was used within the lifetime. */
function logOf(sent, lifetime) {
  const { minutes, write } = LIFETIMES[lifetime];
  const lastUse = new Map();
  let usd = 0;
  const records = sent
    .filter(({ minute }) => minute < DAYS * 1440)
    .toSorted((a, b) => a.minute - b.minute)
    .map(({ minute, layers, conversation }) => {
      const [, read = 0] = layers.findLast(([id]) => minute - lastUse.get(id) < minutes) ?? [];
      const [, size] = layers.at(-1);
      for (const [id] of layers) lastUse.set(id, minute);
      usd += (3 * 10 + read + (size - read) * write + 250 * 50) / 1e6;
      return request(MIDNIGHT + minute, { input: 3, read, write: size - read, lifetime, output: 250, conversation });
    });
  return { records, month: (usd * 30) / DAYS };
}

function chats({ tenants, prefix, pause, hasIds = true }) {
  const random = seeded(11);
  const pick = keyPicker(random, tenants, 1);
  const sizes = Array.from({ length: tenants }, () => 2000 + between(random, prefix / 2, prefix * 1.5));
  return startsOf(random, 150).flatMap((start, id) => {
    const tenant = pick();
    const turns = [];
    let [minute, size, history] = [start, sizes[tenant] + between(random, 30, 200), []];
    do {
      history = [...history.slice(-1), [`${id}.${turns.length}`, size]];
      const layers = [['shared', 2000], [tenant, sizes[tenant]], ...history];
      turns.push({ minute, layers, conversation: hasIds ? `chat ${id}` : undefined });
      size += 250 + between(random, 50, 500);
      minute += pause * (1 / random() - 1) ** 0.75;
    } while (random() < 0.8);
    return turns;
  });
}

/** Readers ask several questions in a row, each on one of many documents. */
function questionsInRuns() {
  const random = seeded(5);
  const pick = keyPicker(random, 3000, 0.5);
  return startsOf(random, 200).flatMap((start) => {
    const key = pick();
    const layers = [
      ['shared', 3000],
      [key, 10_000 + 7 * key],
    ];
    const asked = [{ minute: start, layers }];
    while (random() < 0.7) asked.push({ minute: asked.at(-1).minute - 3 * Math.log(random()), layers });
    return asked;
  });
}

function planned(sent, logged) {
  const dataset = inventedDataset();
  const { plan, warnings } = derivePlan(dataset, rowsOf(dataset, tableOf(logOf(sent, logged).records), NOW));
  const errorAt = (strategy) => {
    const workloads = plan.workloads.map((each) => ({ ...each, strategy }));
    return Math.abs(planWorkloads({ ...plan, workloads }, { dataset }).usd / logOf(sent, strategy).month - 1);
  };
  return { workloads: plan.workloads.map(({ workload }) => workload), warnings, errorAt };
}

describe.each([
  ['5m', '1h'],
  ['1h', '5m'],
])('logged at %s, a plan is within 5% of the bill, and within 10% at %s', (logged, other) => {
  test.each([
    ['chats on large prefixes of many tenants', chats({ tenants: 100, prefix: 30_000, pause: 2 })],
    ['chats with long pauses', chats({ tenants: 30, prefix: 8000, pause: 15 })],
    ['chats with no ids', chats({ tenants: 30, prefix: 5000, pause: 2, hasIds: false })],
    ['questions in runs', questionsInRuns()],
  ])('for %s', (_, sent) => {
    const { errorAt } = planned(sent, logged);
    expect(errorAt(logged)).toBeLessThan(0.05);
    expect(errorAt(other)).toBeLessThan(0.1);
  });
});

test('chats with no ids are one workload with their own turns and growth, and a warning', () => {
  const { workloads, warnings } = planned(chats({ tenants: 30, prefix: 5000, pause: 2, hasIds: false }), '5m');
  expect(workloads).toHaveLength(1);
  expect(workloads[0].conversation.turns / 5).toBeCloseTo(1, 0);
  expect(workloads[0].conversation.growth / 525).toBeCloseTo(1, 0);
  expect(warnings).toEqual([expect.stringContaining('another lifetime')]);
});

test('documents that were only asked about while the shared prefix was cold stay with the others', () => {
  expect(planned(questionsInRuns(), '5m').workloads).toMatchObject([{ sharedPrefix: 3000 }]);
});
