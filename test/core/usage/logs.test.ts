import { describe, expect, test } from 'vitest';
import { readUsage } from '../../../src/core/usage/read.ts';
import { faultsIn, inChunks, jsonl, read, readWith, recordsIn, response, sse, tokensOf } from './support.ts';

const AT = Date.UTC(2026, 11, 1, 9);
const text = JSON.stringify;
const STREAM = [
  { type: 'message_start', message: response('a', { output_tokens: 1 }) },
  { type: 'message_delta', usage: { output_tokens: 200 } },
  { type: 'message_stop' },
];

describe.each([
  ['Python logging', (json) => `2026-12-01 09:00:00,000 INFO app: ${json}`],
  ['brackets', (json) => `[2026-12-01T09:00:00Z] [info] {worker 3} réponse ${json} (took 3 s)`],
  ['colours and a container name', (json) => `\x1b[32mweb-1 |\x1b[0m 2026-12-01T09:00:00Z ${json}`],
  ['indented JSON', (json) => `2026-12-01 09:00:00 DEBUG body: ${text(JSON.parse(json), null, 2)}`],
  ['logfmt', (json) => `time=2026-12-01T09:00:00Z level=info msg="done" body=${text(json)} ok=true`],
  ['Lambda', (json) => `2026-12-01T09:00:00.000Z\tc6af9ac6\tINFO\t${json}`],
  ['Docker', (json) => text({ log: `INFO ${json}\n`, time: '2026-12-01T09:00:00Z' })],
  ['two layers of strings', (json) => text({ timestamp: AT, message: text({ log: json }) })],
  ['Cloud Logging', (json) => text({ timestamp: '2026-12-01T09:00:00Z', textPayload: json })],
])('a response behind %s', (_, line) => {
  const lines = ['a', 'b'].map((id) => line(text(response(id))));

  test('is read, with the time of its line, among lines that hold no usage', async () => {
    const log = [
      '2026-12-01 08:59:59 INFO starting, max_tokens=4096',
      lines[0],
      '[warn] slow {retry 2}',
      lines[1],
      '',
    ].join('\n');
    expect(await recordsIn(log)).toMatchObject([
      { id: 'a', at: AT, line: 2 },
      { id: 'b', usage: { read: 8000 } },
    ]);
  });

  test('is read in any chunks, far into the file', async () => {
    const log = `${'INFO idle\n'.repeat(2000)}${lines.join('\r\n')}`;
    const { records, problems } = await readUsage('app.log', inChunks(log, 7));
    expect([records.length, problems]).toEqual([2, []]);
  });

  test('is reported when it is cut off', async () => {
    const reading = await read(`${lines[0].slice(0, lines[0].indexOf('output_tokens'))}\n${lines[1]}\n`);
    expect([reading.records.map(({ id }) => id), reading.problemCount > 0]).toEqual([['b'], true]);
  });
});

test('a response in a cell of a table is read', async () => {
  const cell = `"${text(response('a')).replaceAll('"', '""')}"`;
  expect(await recordsIn(`@timestamp,@message\n2026-12-01 09:00:00,${cell}\n`)).toMatchObject([{ id: 'a', at: AT }]);
});

describe('a HAR file', () => {
  const har = (url, body, sent = { model: 'm', max_tokens: 9, messages: [] }) => ({
    log: {
      entries: [
        {
          request: { url: 'https://example.com/app.js' },
          response: { content: { text: 'const cache = { tokens: 500 };' } },
        },
        {
          startedDateTime: '2026-12-01T09:00:00Z',
          time: 1834.2,
          request: { url, postData: { text: text(sent) } },
          response: {
            headers: [{ name: 'x-ratelimit-remaining-tokens', value: '900' }],
            content: { size: 90, text: body },
          },
        },
      ],
    },
  });

  test('gives a streamed response, with its time and host', async () => {
    expect(await recordsIn(har('https://api.anthropic.com/v1/messages', sse(...STREAM)))).toMatchObject([
      { at: AT, platform: 'https://api.anthropic.com', usage: { read: 8000, output: 200 } },
    ]);
  });

  test("takes Bedrock's model from the address", async () => {
    const url = 'https://bedrock-runtime.us-east-1.amazonaws.com/model/us.anthropic.claude-haiku-4-5-v1%3A0/converse';
    const body = text({ usage: { inputTokens: 9, outputTokens: 1 } });
    expect(await recordsIn(har(url, body))).toMatchObject([{ model: 'us.anthropic.claude-haiku-4-5-v1:0' }]);
  });

  test.each([text(response('a')), sse(...STREAM)])('hands on the request body with its record', async (answer) => {
    const seen = [];
    const onRequestBody = (record, body, url) => seen.push([record.usage.read, body.model, url]);
    const reading = await readWith({ onRequestBody }, har('https://api.anthropic.com/v1/messages', answer));
    expect([seen, reading.problems]).toEqual([[[8000, 'm', 'https://api.anthropic.com/v1/messages']], []]);
  });
});

test('a body with no usage is handed on apart, and makes the total incomplete', async () => {
  const request = { model: 'm', messages: [{ role: 'user', content: 'Hi' }] };
  const onRequestBody = (record, body) => Object.assign(record, { body: body.messages.length });
  const log = jsonl({ timestamp: AT, request }, request, { request: text(request), response: response('a') });
  expect(await readWith({ onRequestBody }, log)).toMatchObject({
    records: [{ id: 'a', body: 1 }],
    withoutUsage: [{ at: AT, model: 'm', body: 1 }, { line: 2 }],
    problemCount: 1,
  });
});

test.each([
  "INFO {'input_tokens': 2740, 'output_tokens': 615}",
  'CompletionUsage(completion_tokens=615, prompt_tokens=2740)',
  'Input tokens: 2,740, Output tokens: 615',
  'usage: { inputTokens: 2740,\n  outputTokens: 615 }',
  'model=m prompt_tokens=2740 completion_tokens=615',
])('%j is not called free of token counts', async (line) => {
  const reading = await read(line);
  expect([tokensOf(reading), faultsIn(reading)[0]]).toEqual([[0, 0, 0, 0], expect.stringContaining('JSON')]);
});

test.each([
  ['PK\x03\x04', 'Excel'],
  ['SQLite format 3\0', 'sqlite3'],
  ['PAR1', 'Parquet'],
  [Buffer.from('fd377a585a00', 'hex'), 'xz -d'],
  [Buffer.from('{"usage":{"input_tokens":9}}', 'utf16le'), 'not UTF-8'],
  [{ metrics: [{ name: 'claude_code.token.usage', sum: { dataPoints: [{ asDouble: 900 }] } }] }, 'metrics'],
])('%j may hold usage, so it is named as unread', async (file, cause) => {
  expect(await read(file)).toMatchObject({
    problemCount: 1,
    problems: [{ kind: 'unread', message: expect.stringContaining(cause) }],
  });
});
