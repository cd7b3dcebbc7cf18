import { expect, test } from 'vitest';
import { tableOf } from '../../../src/core/usage/table/record-table.ts';
import { auditRecords } from '../../../src/tools/audit/audit.ts';
import { sampleRecords } from '../../../src/tools/audit/sample.ts';
import { dataset } from '../../support/real-dataset.ts';

test('the sample lies in the past, is fully priced, and shows the usual faults', () => {
  const now = Date.parse('2027-01-02');
  const result = auditRecords(dataset, tableOf(sampleRecords(dataset, now)), { now }).value.audit;
  expect(result.span.to).toBeLessThan(now);
  expect(result.bill.complete).toBe(true);
  expect(result.findings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['expiry', 'prefix-changed', 'compaction', 'model-switch']),
  );
  expect(result.changes[0].name).toBe('Use the 1-hour lifetime');
});
