import { expect, test } from 'vitest';
import { tableOf } from '../../../src/core/usage/table/record-table.ts';
import { examine } from '../../../src/tools/audit/examine.ts';
import { inspect } from '../../../src/tools/audit/inspect.ts';
import { inventedDataset, NOW } from '../../support/invented.ts';
import { START, turn } from './records.ts';

const examined = (records) => examine(inventedDataset(), tableOf(records), { now: NOW });

test('a long conversation is thinned for its chart without losing its one miss', () => {
  const records = Array.from({ length: 1000 }, (_, minute) =>
    turn(minute, { [minute === 0 || minute === 503 ? 'write' : 'read']: 50_000, line: minute + 1 }),
  );
  const { prompts, worst } = inspect(examined(records), { conversation: 'a' });
  expect(prompts.length).toBeLessThanOrEqual(150);
  expect(prompts.filter(({ miss }) => miss)).toMatchObject([{ number: 504, write: 50_000 }]);
  expect(worst).toMatchObject([{ line: 504 }]);
  expect(inspect(examined(records), { from: START, until: START + 503 * 60_000 }).worst).toEqual([]);
});
