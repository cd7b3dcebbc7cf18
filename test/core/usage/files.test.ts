import { gzipSync, zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { packTar } from 'modern-tar';
import { describe, expect, test } from 'vitest';
import { MAX_VALUE_BYTES } from '../../../src/core/usage/limits.ts';
import { mayHoldUsage, readUsage } from '../../../src/core/usage/read.ts';
import { assistantRow, inChunks, jsonl, read, recordsIn, response, sse, unpacked, userRow } from './support.ts';

const ROWS = ['a', 'b', 'c'].map((id) => response(id));
const pretty = (value) => JSON.stringify(value, null, 2);
const idsOf = ({ records }) => records.map(({ id }) => id).join('');
const faultsOf = ({ problems }) => problems.map(({ kind, line }) => [kind, line]);

test.each([
  ['JSON lines', jsonl(...ROWS)],
  ['Windows lines with a byte order mark', `\ufeff${jsonl(...ROWS).replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${jsonl(...ROWS)}`, 'utf16le')],
  ['gzip', gzipSync(jsonl(...ROWS))],
  ['Zstandard', zstdCompressSync(jsonl(...ROWS))],
  ['joined gzip files', Buffer.concat(ROWS.map((row) => gzipSync(jsonl(row))))],
  ['an array on one line', JSON.stringify(ROWS)],
  ['a pretty-printed array', pretty(ROWS)],
  ['pretty-printed values in a row', ROWS.map(pretty).join('')],
  ['a wrapped list', pretty({ logs: ROWS })],
  ['a wrapped list with a row on each line', `{"logs":[\n${ROWS.map((row) => JSON.stringify(row)).join(',\n')}\n]}`],
  ['a paste with code fences', `\`\`\`json\n${jsonl(...ROWS)}\`\`\`\n`],
  ['events', `: ping\n\n${sse(...ROWS)}data: [DONE]\n`],
])('%s is recognised without being told', async (_, file) => {
  const reading = await read(file);
  expect([idsOf(reading), reading.problems]).toEqual(['abc', []]);
});

test('the result does not depend on where chunks end, or on what prompts hold', async () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', '{', '}', '[', '\n', 'é', '😀', 'a', ','), maxLength: 40 });
  const same = fc.asyncProperty(text, fc.integer({ min: 1, max: 700 }), fc.boolean(), async (prompt, size, spaced) => {
    const rows = ['a', 'b', 'c'].flatMap((id) => [
      userRow(0, prompt),
      assistantRow(1, id, {}, { [`x${prompt}`]: [prompt] }),
    ]);
    const lines = rows.map((row) =>
      spaced ? JSON.stringify(row, null, 1).replace(/\n */g, ' ') : JSON.stringify(row),
    );
    // The opening row is long, so that the rest comes after the head that is read in one piece.
    const log = `${jsonl(userRow(0, 'x'.repeat(17_000)))}${lines.join('\n')}`;
    const reading = unpacked(await readUsage('a', inChunks(log, size)), 'a b c');
    expect([reading.records.map(({ id, line }) => id + line), reading.problems]).toEqual([['a3', 'b5', 'c7'], []]);
  });
  await fc.assert(same, { seed: 1 });
});

describe.each([
  ['responses', (id) => response(id)],
  ['agent rows', (id) => assistantRow(1, id)],
])('a line of %s cut at any point', (_, rowOf) => {
  test.each([0, 1, 2])('is reported as line %i + 1, and the others are read', async (cutIndex) => {
    const lines = ['a', 'b', 'c'].map((id) => JSON.stringify(rowOf(id)));
    for (let length = 1; length < lines[cutIndex].length; length++) {
      const reading = await read(lines.with(cutIndex, lines[cutIndex].slice(0, length)).join('\n'));
      expect([idsOf(reading), faultsOf(reading)], `cut at ${length}`).toEqual([
        'abc'.replace('abc'[cutIndex], ''),
        [['broken', cutIndex + 1]],
      ]);
    }
  });
});

test('a log that starts in the middle of a line loses only that line', async () => {
  const reading = await read(jsonl(...ROWS).slice(20));
  expect([idsOf(reading), faultsOf(reading)]).toEqual(['bc', [['broken', 1]]]);
});

test('a cut array keeps its whole items', async () => {
  const reading = await read(pretty(ROWS).slice(0, -40));
  expect([idsOf(reading), faultsOf(reading)]).toEqual(['ab', [['broken', 22]]]);
});

test('a bad item in a pretty-printed array loses only itself', async () => {
  for (const damage of ['"b",,', '"b,']) {
    const reading = await read(pretty(ROWS).replace('"b",', damage));
    expect([idsOf(reading), faultsOf(reading)]).toEqual(['ac', [['broken', 12]]]);
  }
});

describe('a tar archive', () => {
  const tar = (files) =>
    packTar(Object.entries(files).map(([name, body]) => ({ header: { name, size: Buffer.byteLength(body) }, body })));

  test('is read like a folder', async () => {
    const archive = await tar({
      'logs/a.jsonl': jsonl(ROWS[0]),
      'logs/README.md': jsonl(response('example')),
      'logs/picture': Buffer.alloc(100_000),
      'logs/usage.xlsx': `PK\x03\x04${'x'.repeat(100_000)}`,
      'logs/b.jsonl.gz': gzipSync(jsonl(ROWS[1], ROWS[2])),
    });
    const reading = await read(gzipSync(archive));
    expect([idsOf(reading), reading.problems]).toMatchObject([
      'abc',
      [{ kind: 'unread', file: 'file-1/logs/usage.xlsx' }],
    ]);
  });

  test('that is cut off keeps its whole files, and is reported', async () => {
    const archive = await tar({ 'a.jsonl': jsonl(ROWS[0]), 'b.jsonl': jsonl(...Array(500).fill(ROWS[1])) });
    const reading = await read(archive.subarray(0, 40_000));
    expect([idsOf(reading)[0], reading.problems.at(-1).message]).toEqual(['a', expect.stringContaining('tar archive')]);
  });
});

test('cut Zstandard data is reported', async () => {
  const { problems } = await read(zstdCompressSync(jsonl(...ROWS)).subarray(0, -9));
  expect(problems[0].message).toContain('Zstandard');
});

test('cut gzip data keeps what came before the cut', async () => {
  const whole = gzipSync(jsonl(...Array.from({ length: 5000 }, (_, index) => response(`r${index}`))));
  const { records, problems } = await read(whole.subarray(0, whole.length / 2));
  expect(records.length).toBeGreaterThan(1000);
  expect(problems[0].message).toContain('gzip');
});

test.each([
  ["{'input_tokens': 5}", 'single quotes'],
  ['{ input_tokens: 5 }', 'no quotes'],
  ['{"input_tokens": NaN}', 'NaN'],
  ['{"input_tokens": 5,}', 'comma'],
])('%s is refused with its cause', async (text, cause) => {
  expect((await read(text)).problems).toMatchObject([{ kind: 'broken', message: expect.stringContaining(cause) }]);
});

test('every broken line is counted, and the first twenty are listed', async () => {
  const { problems, problemCount } = await read(`${jsonl(ROWS[0])}${'oops\n'.repeat(500)}`);
  expect([problems.length, problemCount]).toEqual([20, 500]);
});

test.each([
  ['nested', `{"a":${'['.repeat(100_000)}`, 'nested deeper'],
  ['long', `{"a":"${'x'.repeat(MAX_VALUE_BYTES)}"}`, '64 MiB'],
])('a line too %s is refused, and the rest is read', async (_, line, cause) => {
  const reading = await read(`${jsonl(ROWS[0])}${line}\n${jsonl(ROWS[1])}`);
  expect([idsOf(reading), faultsOf(reading)]).toEqual(['ab', [['limit', 2]]]);
  expect(reading.problems[0].message).toContain(cause);
});

test.each([
  ['', 'empty'],
  ['{"name":"shop"}', 'no token counts'],
  ['{ name: shop }', 'not valid JSON'],
  ['Dear diary', 'no token counts'],
  ['usage_date_utc,model,token_type,cost_usd\n2026-12-01,Claude Opus 5,output,1.25', 'cost report'],
])('%j holds no usage, and says why', async (file, cause) => {
  expect(await read(file)).toMatchObject({
    problemCount: 0,
    problems: [{ kind: 'no-usage', message: expect.stringContaining(cause) }],
  });
});

test('inside a folder, only likely files are opened', () => {
  const names = [
    'a/b.jsonl',
    'b.csv.gz',
    'app.log.1',
    'dump',
    'a.png',
    'README.md',
    'c1/tool-results/a.txt',
    '.git/HEAD',
  ];
  expect(names.filter(mayHoldUsage)).toEqual(names.slice(0, 4));
});

describe('tables', () => {
  const TABLE = 'time,model,fresh_input,cache_read,cache_write_1h,output\n2026-12-13 09:00,m,500,8000,1500,200\n';
  const USAGE = { input: 500, read: 8000, writes: { '1h': 1500 }, output: 200 };

  test.each([
    ['plain', TABLE],
    ['semicolons', `sep=;\n${TABLE.replaceAll(',', ';')}`],
    ['tabs', TABLE.replaceAll(',', '\t')],
    ['old Mac lines', TABLE.replaceAll('\n', '\r')],
    ['a title, empty rows and a sum', `Usage\n\n${TABLE},,,,,\nTotal,,500,8000,1500,200\n`],
    ['a retyped header', TABLE.replace('fresh_input', ' Fresh Input ')],
    ['grouped numbers', TABLE.replace('8000', '"8,000"').replace('1500', '1500.0')],
    ['a day-first date', TABLE.replace('2026-12-13', '13/12/2026')],
    ['an American time', TABLE.replace('2026-12-13 09:00', '12/13/26 9:00 AM')],
    ['a named month', TABLE.replace('2026-12-13', '13-Dec-2026')],
    ['a serial date', TABLE.replace('2026-12-13 09:00', '46369.375')],
    ['date and time apart', `date,${TABLE.replace('13 09', '13,09')}`],
  ])('a table with %s gives the clean result', async (_, file) => {
    expect(await recordsIn(file)).toMatchObject([{ at: Date.UTC(2026, 11, 13, 9), model: 'm', usage: USAGE }]);
  });

  test('a date that could be either way round follows the rest of its file, or is refused', async () => {
    const unclear = TABLE.replace('2026-12-13', '01/12/2026');
    expect((await recordsIn(`${unclear}13/12/2026,m,1,0,0,1`))[0].at).toBe(Date.UTC(2026, 11, 1, 9));
    expect((await read(unclear)).problems).toMatchObject([{ line: 2, message: expect.stringContaining('day first') }]);
  });

  test.each([
    ['2026-12-13,m,500,80', 'cut off'],
    ['2026-12-13,m,500,8,000,0,200', 'unquoted'],
    ['2026-12-13,m,500,8.000,0,200', 'could mean 8000'],
    ['2026-12-13,m,,8000,0,200', 'input'],
    ['2026-12-13,"m,500,8000,0,200', 'quotation mark'],
    ['soon,m,500,8000,0,200', 'not a time'],
  ])('the row %s is reported with its line and cause', async (row, cause) => {
    const { records, problems } = await read(TABLE + row);
    expect(records).toHaveLength(1);
    expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining(cause) }]);
  });

  test('rows with line breaks in a cell are read the same in any chunks', async () => {
    const rows = Array.from({ length: 900 }, (_, index) => `"one\r\n""é""",${index + 1},1\r\n`);
    for (const size of [7, 1000]) {
      const { records } = unpacked(await readUsage('a', inChunks(`note,fresh_input,output\r\n${rows.join('')}`, size)));
      expect(records.map(({ usage, line }) => [usage.input, line])).toEqual(rows.map((_, n) => [n + 1, 2 * n + 2]));
    }
  });

  test("the Claude Console's export gives totals with their terms", async () => {
    const file = `usage_date_utc,model_version,api_key,workspace,usage_type,context_window,usage_input_tokens_no_cache,usage_input_tokens_cache_write_5m,usage_input_tokens_cache_write_1h,usage_input_tokens_cache_read,usage_output_tokens,web_search_count,inference_geo,speed
2026-12-01 09:00,claude-sonnet-5-5,demo,Default,standard,≤ 200k,500,0,1500,8000,200,0,global,
2026-12-01 09:00,claude-sonnet-5-5,demo,Default,batch,> 200k,500,0,1500,8000,200,0,us,`;
    expect(await recordsIn(file)).toMatchObject([
      { usage: USAGE, totals: { promptSize: 0 } },
      { usage: USAGE, totals: { promptSize: 200_001 }, service: 'batch', regional: true },
    ]);
  });

  test("OpenRouter's export has no write count, and says so", async () => {
    const file = `generation_id,created_at,cost_total,cost_cache,tokens_prompt,tokens_completion,tokens_reasoning,tokens_cached,model_permaslug
gen-a,2026-12-01 09:00:04.000,0.00755,-0.01,10000,200,50,8000,anthropic/claude-sonnet-5.5`;
    expect(await recordsIn(file)).toMatchObject([
      {
        id: 'gen-a',
        platform: 'openrouter',
        usage: { input: 2000, output: 200 },
        writesHidden: true,
        loggedUsd: 0.00755,
      },
    ]);
  });
});

test('a line that was cut just before a colon is not taken for the comment of a stream', async () => {
  const reading = await read(`${jsonl(ROWS[0])}:500,"output_tokens":200}}\n: keep-alive\n${jsonl(ROWS[1])}`);
  expect([idsOf(reading), faultsOf(reading)]).toEqual(['ab', [['broken', 2]]]);
});
