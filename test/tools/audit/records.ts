// Made-up requests to the made-up model: $10 input, $1 read, $12.50 and $20 writes and $50 output, per million.

import { exactDollars } from '../../../src/core/engine/money.ts';
import { tableOf } from '../../../src/core/usage/table/record-table.ts';
import { auditRecords } from '../../../src/tools/audit/audit.ts';
import { inventedDataset, NOW } from '../../support/invented.ts';

export const START = NOW - 86_400_000;

/** A request `minute` minutes into the log, or with no time when that is undefined. */
export function request(minute, { input = 0, read = 0, write = 0, lifetime = '5m', output = 0, ...rest } = {}) {
  return {
    format: 'Test log',
    file: 'log',
    line: 1,
    at: minute === undefined ? undefined : START + Math.round(minute * 60_000),
    model: 'orchid-1',
    usage: { input, read, writes: write ? { [lifetime]: write } : undefined, output },
    ...rest,
  };
}

export const turn = (minute, fields) => request(minute, { conversation: 'a', ...fields });

export const auditOf = (records, dataset = inventedDataset(), settings = {}) =>
  auditRecords(dataset, tableOf(records), { now: NOW, ...settings }).value.audit;

/** Dollars by kind of finding. */
export const findingsOf = (records, dataset) =>
  Object.fromEntries(auditOf(records, dataset).findings.map(({ kind, amount }) => [kind, exactDollars(amount)]));

/** The made-up dataset with a second model, `orchid-2`. */
export function withSecondModel(card = {}, entry = {}) {
  const dataset = inventedDataset();
  const { models } = dataset.providers[0];
  models.push({
    ...models[0],
    id: 'orchid-2',
    name: 'Orchid 2',
    cards: [{ ...models[0].cards[0], ...card }],
    ...entry,
  });
  return dataset;
}

export const LONG_TIER = { above: 100_000, input: 20, read: 2, write: { '5m': 25, '1h': 40 }, output: 100 };
