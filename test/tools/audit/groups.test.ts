import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../src/core/engine/time.ts';
import { tableOf } from '../../../src/core/usage/table/record-table.ts';
import { auditRecords } from '../../../src/tools/audit/audit.ts';
import { parseRangeEnd } from '../../../src/tools/audit/date-range.ts';
import { auditJson } from '../../../src/tools/audit/report/json.ts';
import { inventedDataset, NOW } from '../../support/invented.ts';
import { auditOf, request, START, turn } from './records.ts';

const reportOf = (records, settings) => auditJson(auditOf(records, undefined, settings));
const problemOf = (records, settings) =>
  auditRecords(inventedDataset(), tableOf(records), { now: NOW, ...settings }).problem;

describe('groups', () => {
  // Four writes of $1.25. One 1-hour write and three reads would cost $2.30.
  const search = [0, 10, 20, 30].map((minute) => turn(minute, { write: 100_000, kept: ['search'] }));
  // One write of $0.50 and two reads of $0.04. A longer lifetime or pings only add to that.
  const chat = [0, 1, 2].map((minute) =>
    turn(minute, { [minute ? 'read' : 'write']: 40_000, conversation: 'b', kept: ['chat'] }),
  );

  test('are listed most expensive first, and records with no value form one', () => {
    expect(reportOf([...chat, request(5, { input: 100 }), ...search], { by: 'feature' }).groups).toMatchObject([
      { key: 'search', requests: 4, usd: '5', readShare: 0 },
      { key: 'chat', requests: 3, usd: '0.58', readShare: 2 / 3 },
      { key: '(none)', requests: 1, usd: '0.001' },
    ]);
  });

  test('a set-up that would cost one group more is advised only for the others', () => {
    const { changes, groups } = reportOf([...chat, ...search], { by: 'feature' });
    expect(changes).toMatchObject([{ name: 'Use the 1-hour lifetime for search only', savingUsd: '2.7' }]);
    expect(changes[0].doubt).toContain('for all traffic would cost chat');
    expect(groups.map((group) => group.changes.length)).toEqual([1, 0]);
  });

  test('a write that another group reads is not called wasted', () => {
    const records = [request(0, { write: 9000, kept: ['a'] }), request(1, { read: 9000, kept: ['b'] })];
    const names = reportOf(records, { by: 'tenant' }).groups.flatMap((group) => group.changes.map(({ name }) => name));
    expect(names).toEqual([]);
  });

  test('every log can be grouped by its model, and a field that no record has is refused', () => {
    expect(reportOf([request(0, { input: 1 })], { by: 'Model' }).groups).toMatchObject([{ key: 'orchid-1' }]);
    expect(problemOf([request(0, { input: 1 })], { by: 'featur' })).toContain('No record has a value for "featur"');
  });
});

describe('a date range', () => {
  const log = [0, 10, 20].map((minute) => turn(minute, { write: 100_000 }));

  test('keeps its start and leaves out its end, and a miss keeps the cause that earlier requests show', () => {
    const report = reportOf(log, { from: START + 10 * MINUTE, until: START + 20 * MINUTE });
    expect(report).toMatchObject({ requests: 1, usd: '1.25', complete: true, findings: [{ kind: 'expiry' }] });
  });

  test('includes the whole of a last day', () => {
    expect(['2030-01-06', '2030-01-06 10:00'].map((end) => parseRangeEnd(end).value)).toEqual([
      Date.parse('2030-01-07'),
      Date.parse('2030-01-06T10:00Z'),
    ]);
  });

  test.each([
    ['has no time', request(undefined, { input: 7 })],
    ['is a total that crosses its start', request(-60, { input: 7, endedAt: START + HOUR, totals: { promptSize: 0 } })],
  ])('is incomplete when a row %s', (_, record) => {
    expect(reportOf([...log, record], { from: START })).toMatchObject({
      usd: '3.75',
      complete: false,
      unplacedRows: 1,
    });
  });

  test('with nothing in it says what the log covers', () => {
    expect(problemOf(log, { from: START + DAY })).toContain('The log covers 6 Jan 2030');
  });
});

test('a field with a value for each request is refused in a large log', { timeout: 30_000 }, () => {
  const records = Array.from({ length: 250_001 }, (_, index) => request(undefined, { input: 10, kept: [`r${index}`] }));
  expect(problemOf(records, { by: 'request_id' })).toContain('"request_id" has more than 250,000 different values');
});
