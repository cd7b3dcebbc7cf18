import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { tableOf } from '../../../../src/core/usage/table/record-table.ts';
import { auditRecords } from '../../../../src/tools/audit/audit.ts';
import { requestsCsv } from '../../../../src/tools/audit/report/csv.ts';
import { auditHtml } from '../../../../src/tools/audit/report/html.ts';
import { auditJson } from '../../../../src/tools/audit/report/json.ts';
import { inventedDataset, NOW } from '../../../support/invented.ts';
import { auditOf, request, turn } from '../records.ts';

const records = [
  turn(0, { write: 100_000, output: 1 }),
  turn(6, { write: 100_000 }),
  request(7, { input: 3, model: '=hyperlink("x")' }),
];

test('the JSON has the fixed keys, a format version and exact dollars', () => {
  expect(JSON.parse(JSON.stringify(auditJson(auditOf(records))))).toMatchObject({
    format: 1,
    requests: 3,
    tokens: { input: 3, cacheRead: 0, cacheWrite: 200_000, output: 1 },
    usd: '2.50005',
    complete: false,
    unpriced: ['=hyperlink("x")'],
    findings: [{ kind: 'expiry', usd: '1.15' }],
  });
});

test('the CSV has a row for each request, and no cell that a spreadsheet would run', () => {
  const csv = [...requestsCsv(auditRecords(inventedDataset(), tableOf(records), { now: NOW }).value)].join('');
  expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { time: '2030-01-06T12:00:00.000Z', usd: '1.25005', finding: '' },
    { usd: '1.25', finding: 'expiry', finding_usd: '1.15' },
    { model: `'=hyperlink("x")`, usd: 'unpriced' },
  ]);
});

test('the saved page has the report, needs no other file, and keeps text from the log as text', () => {
  const html = auditHtml(auditOf([...records, request(8, { input: 1, model: '<img src=x onerror=alert(1)>' })]));
  expect(html).toContain('cost at least $2.50');
  expect(html).toContain('Expiry after a pause');
  expect(html).toContain('&lt;img');
  expect(html).not.toMatch(/<(img|script|link)|url\(/);
});
