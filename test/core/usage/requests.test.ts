import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { recordOf } from '../../../src/core/usage/read.ts';
import { jsonl, read, readWith, recordsIn, response, sse, usagesIn } from './support.ts';

const chat = { prompt_tokens: 1000, completion_tokens: 20 };
const gemini = { promptTokenCount: 1000, candidatesTokenCount: 20 };

test.each([
  ['an Anthropic batch', { custom_id: 'a', result: { message: response('a') } }, { service: 'batch' }],
  [
    'an OpenAI batch',
    { custom_id: 'a', response: { body: { service_tier: 'default', usage: chat } } },
    { service: 'batch' },
  ],
  ['a Gemini batch', { key: 'a', response: { usageMetadata: gemini } }, { service: 'batch' }],
  ['fast mode in the US', response('a', { speed: 'fast', inference_geo: 'us' }), { service: 'fast', regional: true }],
  ['a flex request', { service_tier: 'flex', usage: chat }, { service: 'flex' }],
  [
    'priority traffic on Google Cloud',
    { usageMetadata: { ...gemini, trafficType: 'ON_DEMAND_PRIORITY' } },
    { service: 'priority', platform: 'google-cloud' },
  ],
  [
    "Qwen's marked cache",
    { usage: { ...chat, prompt_tokens_details: { cached_tokens: 9, cache_type: 'ephemeral' } } },
    { marked: true },
  ],
  [
    'a Bedrock invocation log',
    { modelId: 'us.anthropic.claude-sonnet-5-5', output: { outputBodyJson: response('a') } },
    { model: 'us.anthropic.claude-sonnet-5-5' },
  ],
  [
    'a LangChain message',
    { kwargs: { response_metadata: { model_name: 'gpt-5.4' }, usage_metadata: { input_tokens: 9, output_tokens: 1 } } },
    { model: 'gpt-5.4' },
  ],
  ['a tier as OpenAI’s reports spell it', { service_tier: 'flex-tier', usage: chat }, { service: 'flex' }],
  [
    'a request for a background window',
    {
      request: { background_options: { completion_window: '8h' } },
      response: { service_tier: 'default', usage: chat },
    },
    { service: 'background-8h' },
  ],
  [
    'a response that echoes its lifetime',
    { prompt_cache_options: { ttl: '12h' }, usage: { ...chat, prompt_tokens_details: { cache_write_tokens: 900 } } },
    { usage: { input: 100, writes: { '12h': 900 } } },
  ],
  [
    'a response whose split differs from the lifetime asked for',
    {
      request: { cache_control: { ttl: '1h' } },
      ...response('a', { cache_creation: { ephemeral_5m_input_tokens: 1500 } }),
    },
    { usage: { writes: { '5m': 1500 } } },
  ],
  ['a write on Qwen, in Anthropic’s shape', { ...response('a'), model: 'qwen3.8-max' }, { marked: true }],
  [
    'a LiteLLM row whose response names the tier',
    { ...chat, response: { service_tier: 'flex', usage: chat } },
    { service: 'flex' },
  ],
  [
    'a whole batch in LiteLLM',
    { ...chat, call_type: 'aretrieve_batch' },
    { service: 'batch', totals: { promptSize: 0 } },
  ],
  [
    'an AI SDK result on OpenAI',
    { usage: { inputTokens: 9, outputTokens: 1 }, providerMetadata: { openai: { serviceTier: 'priority' } } },
    { service: 'priority' },
  ],
  [
    'an AI SDK result on Anthropic',
    { usage: { inputTokens: 9, outputTokens: 1, inputTokenDetails: {}, raw: { speed: 'fast', inference_geo: 'us' } } },
    { service: 'fast', regional: true },
  ],
  [
    'a LangChain message from the US',
    { usage_metadata: { input_tokens: 9, output_tokens: 1 }, response_metadata: { usage: { inference_geo: 'us' } } },
    { regional: true },
  ],
  [
    'a span that asked Bedrock for a region',
    {
      'gen_ai.request.model': 'eu.anthropic.claude-sonnet-5-5',
      'gen_ai.response.model': 'claude-sonnet-5-5',
      'gen_ai.usage.input_tokens': 9,
      'gen_ai.usage.output_tokens': 1,
    },
    { model: 'eu.anthropic.claude-sonnet-5-5' },
  ],
  ['a Gemini batch from Python', { key: 'a', response: { usage_metadata: gemini } }, { service: 'batch' }],
  [
    'a Bedrock invocation log with no body',
    {
      schemaType: 'ModelInvocationLog',
      modelId: 'us.anthropic.claude-sonnet-5-5',
      input: { inputTokenCount: 500, cacheReadInputTokenCount: 8000 },
      output: { outputBodyS3Path: 's3://logs/a', outputTokenCount: 200 },
    },
    { model: 'us.anthropic.claude-sonnet-5-5', usage: { input: 500, read: 8000, output: 200 } },
  ],
  [
    'a LangChain message on Qwen',
    {
      usage_metadata: { input_tokens: 1000, output_tokens: 1, input_token_details: { cache_creation: 900 } },
      response_metadata: {
        token_usage: {
          prompt_tokens_details: { cache_type: 'ephemeral', cache_creation: { ephemeral_1h_input_tokens: 900 } },
        },
      },
    },
    { marked: true, usage: { input: 100, writes: { '1h': 900 } } },
  ],
  ["a response's own time", { created: 1796083200, usage: chat }, { at: Date.UTC(2026, 11, 1) }],
  [
    "a logger's time",
    { timestamp: '2026-12-01T01:00:00+01:00', session_id: 's', response: response('a') },
    { at: Date.UTC(2026, 11, 1), conversation: 's', id: 'a' },
  ],
])('%s keeps the terms that set its price', async (_, value, terms) => {
  expect(await recordsIn(value)).toMatchObject([terms]);
});

const iterations = [
  { type: 'compaction', input_tokens: 90_000, output_tokens: 3000 },
  { type: 'message', input_tokens: 500, output_tokens: 200 },
];
const raw = { input_tokens: 500, cache_read_input_tokens: 0, output_tokens: 200, iterations };

test.each([
  ['a gateway that leaves it out', { prompt_tokens: 500, completion_tokens: 200, iterations }],
  ['a gateway that adds it in', { prompt_tokens: 90_500, completion_tokens: 3200, iterations }],
  ['a framework that leaves it out', { inputTokens: 500, inputTokenDetails: {}, outputTokens: 200, raw }],
  ['a framework that adds it in', { inputTokens: 90_500, inputTokenDetails: {}, outputTokens: 3200, raw }],
])('a compaction is counted once behind %s', async (_, usage) => {
  expect(await recordsIn({ usage })).toMatchObject([
    { usage: { input: 90_500, output: 3200 }, parts: [{ kind: 'compaction' }, { kind: 'message' }] },
  ]);
});

test('a page of a report says when more pages follow', async () => {
  const page = (has_more) => ({ data: [{ uncached_input_tokens: 9, output_tokens: 1 }], has_more, next_page: 'p2' });
  expect((await read(page(true))).problems).toMatchObject([
    { kind: 'incomplete', message: expect.stringContaining('every page') },
  ]);
  expect((await read(page(true), { ...page(false), id: 2 })).problemCount).toBe(0);
  expect((await read(page(false))).problems).toEqual([]);
});

test('row numbers that start again in another file are not copies', async () => {
  const row = (timestamp) => ({ id: 1, timestamp, usage: chat });
  expect(await recordsIn(row('2026-12-01'), row('2026-12-02'), row('2026-12-02'))).toHaveLength(2);
});

test('unlisted thinking that is as long as the read is still output', async () => {
  const usage = { ...chat, prompt_tokens_details: { cached_tokens: 800 }, total_tokens: 1820 };
  expect(await usagesIn({ model: 'gemini-3.8-flash', usage })).toEqual([{ input: 200, read: 800, output: 820 }]);
});

test("a logger's own fields are not taken for terms", async () => {
  const [record] = (await read({ service: 'shop', batch: 1, time: 45_000, cache_hit: true, usage: chat })).records;
  expect([record.service, record.at]).toEqual([undefined, undefined]);
});

test("a hit in LiteLLM's response cache reached no provider", async () => {
  const row = (request_id, cache_hit) => ({ request_id, cache_hit, startTime: 1796083200.5, ...chat });
  expect(await recordsIn(jsonl(row('a', 'False'), row('b', 'True'), row('c', 'None')))).toMatchObject([
    { id: 'a' },
    { id: 'c' },
  ]);
});

test('the steps of an AI SDK result are its requests, and its total is not one more', async () => {
  const usage = (inputTokens) => ({ inputTokens, outputTokens: 1 });
  const result = { steps: [{ usage: usage(10) }, { usage: usage(20) }], usage: usage(20), totalUsage: usage(30) };
  expect((await usagesIn(result)).map(({ input }) => input)).toEqual([10, 20]);
});

test("an agent's span is not added to the calls beneath it", async () => {
  const span = (operation) => ({
    attributes: { 'gen_ai.operation.name': operation, 'gen_ai.usage.input_tokens': 9, 'gen_ai.usage.output_tokens': 1 },
  });
  expect(await recordsIn([span('invoke_agent'), span('chat')])).toHaveLength(1);
});

test('the model given for a bare AI SDK 5 object settles whether its input includes the cache', async () => {
  const text = JSON.stringify({ inputTokens: 9000, cachedInputTokens: 8000, outputTokens: 1 });
  const inputOn = async (model) => (await readWith({ model, directory: undefined }, text)).records[0].usage.input;
  expect([await inputOn('claude-sonnet-5-5'), await inputOn('gpt-5.4')]).toEqual([9000, 1000]);
});

describe('copies', () => {
  test('a response in two files is one request', async () => {
    expect(await read(response('a'), [response('a'), response('b')])).toMatchObject({
      records: { length: 2 },
      duplicates: 1,
    });
  });

  test('equal responses with no id, and different ones with a reused id, are each a request', async () => {
    expect(await recordsIn(jsonl({ usage: chat }, { usage: chat }))).toHaveLength(2);
    expect(await recordsIn(jsonl(response('a'), response('a', { input_tokens: 7 })))).toHaveLength(2);
  });
});

describe.each([
  ['as events', sse],
  ['as JSON lines', jsonl],
])('streams saved %s', (_, saved) => {
  const start = (id) => ({ type: 'message_start', message: response(id, { output_tokens: 1 }) });
  const delta = {
    type: 'message_delta',
    usage: { input_tokens: null, cache_read_input_tokens: 8000, output_tokens: 200 },
  };
  const chunk = (id, usage) => ({ id, object: 'chat.completion.chunk', choices: [{ delta: {} }], usage });

  test("Anthropic's deltas replace the opening counts", async () => {
    const usage = { input: 500, read: 8000, writes: { unstated: 1500 }, output: 200 };
    expect(await usagesIn(saved(start('a'), delta, delta, start('b'), delta))).toEqual([usage, usage]);
  });

  test('an Anthropic stream cut before its delta has a partial output count, and is named', async () => {
    const { records, problems } = await read(saved(start('a')));
    expect(records).toMatchObject([{ partialOutput: true, usage: { read: 8000 } }]);
    expect(problems).toMatchObject([{ kind: 'incomplete' }]);
  });

  test('interleaved chat chunks with running totals give one request for each id', async () => {
    const early = { ...chat, completion_tokens: 3 };
    const text = saved(chunk('a', null), chunk('a', early), chunk('b', early), chunk('a', chat), chunk('b', chat));
    expect((await usagesIn(text)).map(({ output }) => output)).toEqual([20, 20]);
  });

  test('a chat stream with no usage is reported as of unknown cost', async () => {
    const { records, problems } = await read(saved(chunk('a', null), chunk('b', chat)));
    expect([records.length, problems.map(({ kind }) => kind)]).toEqual([1, ['incomplete']]);
  });

  test('a Responses stream counts at its last event', async () => {
    const event = (type, usage) => ({ type, response: { id: 'r', object: 'response', usage } });
    const text = saved(
      event('response.created', null),
      event('response.completed', { input_tokens: 9, output_tokens: 2 }),
    );
    expect(await usagesIn(text)).toEqual([{ input: 9, read: 0, output: 2 }]);
  });

  test("Bedrock's usage comes in the metadata event", async () => {
    const text = saved({ messageStart: {} }, { metadata: { usage: { inputTokens: 9, outputTokens: 2 } } });
    expect(await usagesIn(text)).toEqual([{ input: 9, read: 0, output: 2 }]);
  });

  test.each([[['a', 'b']], [[undefined, undefined]]])("Gemini's last chunk counts, with the ids %j", async (ids) => {
    const part = (responseId, candidatesTokenCount, finishReason) => ({
      responseId,
      candidates: [{ finishReason }],
      usageMetadata: { ...gemini, candidatesTokenCount },
    });
    const text = saved(...ids.flatMap((id, index) => [part(id, 5 + 20 * index), part(id, 20 + 20 * index, 'STOP')]));
    expect((await usagesIn(text)).map(({ output }) => output)).toEqual([20, 40]);
  });
});

describe('totals', () => {
  const bucket = (fields) => ({
    data: [
      {
        starting_at: '2026-12-01T00:00:00Z',
        ending_at: '2026-12-02T00:00:00Z',
        results: [{ model: 'claude-haiku-5-5', uncached_input_tokens: 5_000_000, output_tokens: 9, ...fields }],
      },
    ],
  });

  test.each([
    [{}, { promptSize: 0 }],
    [{ context_window: '0-200k' }, { promptSize: 0 }],
    [{ context_window: '200k-1M' }, { promptSize: 200_001 }],
    [{ requests: 1000 }, { promptSize: 5000, requests: 1000 }],
  ])('a row with %j is never one long prompt', async (fields, totals) => {
    expect((await recordsIn(bucket(fields)))[0].totals).toMatchObject(totals);
  });

  test("the analytics report's groups and request counts are read", async () => {
    const usage = {
      uncached_input_tokens: 500,
      output_tokens: 1,
      cache_creation: { ephemeral_1h_input_tokens: 70 },
      requests: 4,
    };
    const row = (model) => ({ starting_at: '2026-12-01T00:00:00Z', group: { model, service_tier: 'batch' }, usage });
    expect(await recordsIn({ data: [row('claude-opus-5'), row(null)] })).toMatchObject([
      { model: 'claude-opus-5', service: 'batch', totals: { requests: 4 }, usage: { writes: { '1h': 70 } } },
      { totals: { requests: 4 } },
    ]);
  });

  test('a cost report is named as such', async () => {
    const { problems } = await read({ data: [{ results: [{ amount: '123.5', currency: 'USD' }] }] });
    expect(problems).toMatchObject([{ kind: 'no-usage', message: expect.stringContaining('cost report') }]);
  });
});

test('no JSON value makes a reader throw, or gives a count that is not a whole number', async () => {
  const key = fc.constantFrom(
    ...`usage input_tokens prompt_tokens output_tokens inputTokens cache_creation cacheDetails iterations type message
      payload data model timestamp attributes gen_ai.usage.input_tokens steps metadata requests id toString info
      usageMetadata promptTokenCount candidates provider batch cost group uncached_input_tokens key`.split(/\s+/),
  );
  const word = fc.constantFrom('assistant', 'user', 'progress', 'message_start', 'message_delta', 'token_usage_record');
  const value = fc.object({
    key,
    values: [word, fc.nat(), fc.nat(), fc.constant(null), fc.double()],
    maxKeys: 8,
    maxDepth: 3,
  });
  const holds = fc.property(value, (row) => {
    const usage = recordOf(JSON.parse(JSON.stringify(row))).value?.usage;
    return !usage || [usage.input, usage.read, usage.output].every((count) => Number.isInteger(count) && count >= 0);
  });
  await fc.assert(holds, { seed: 1, numRuns: 3000 });
});

test("Anthropic's streams may be interleaved where the logger names each request", async () => {
  const start = (id) => ({ request_id: id, type: 'message_start', message: response(id, { output_tokens: 1 }) });
  const delta = (id, output_tokens) => ({ request_id: id, type: 'message_delta', usage: { output_tokens } });
  expect(await recordsIn(jsonl(start('a'), start('b'), delta('a', 1000), delta('b', 2000)))).toMatchObject([
    { id: 'a', usage: { output: 1000 } },
    { id: 'b', usage: { output: 2000 } },
  ]);
  // Where the names do not match, they follow one another.
  const bare = (event) => ({ ...event, request_id: undefined });
  const stop = { type: 'message_stop' };
  const mixed = [bare(start('a')), bare(delta('a', 50)), stop, start('b'), bare(delta('b', 70))];
  expect((await usagesIn(jsonl(...mixed))).map(({ output }) => output)).toEqual([50, 70]);
  const events = [start('1'), delta('2', 1000), start('3'), delta('4', 2000)];
  expect(await recordsIn(jsonl(...events))).toMatchObject([{ usage: { output: 1000 } }, { usage: { output: 2000 } }]);
});

test('a finished response whose usage is null is reported', async () => {
  const { problems } = await read(jsonl(response('a'), { object: 'chat.completion', choices: [], usage: null }));
  expect(problems).toMatchObject([{ kind: 'incomplete', line: 2 }]);
});
