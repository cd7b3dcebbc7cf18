import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeReadings } from '../../../src/core/usage/merge.ts';
import { readUsage } from '../../../src/core/usage/read.ts';
import { assistantRow, faultsIn, jsonl, read, recordsIn, response, stamp, tokensOf, unpacked } from './support.ts';

const exactly = async (...files) => {
  const reading = await read(...files);
  expect(faultsIn(reading)).toEqual([]);
  return tokensOf(reading);
};
const usage = (input_tokens, output_tokens) => ({ input_tokens, output_tokens });

describe('parents', () => {
  const tree = fc.letrec((tie) => ({
    call: fc.record({ input: fc.integer({ min: 100, max: 9000 }), output: fc.integer({ min: 1, max: 900 }) }),
    node: fc.oneof(
      { maxDepth: 3 },
      tie('call'),
      fc.record({ repeats: fc.boolean(), children: fc.array(tie('node'), { minLength: 1, maxLength: 3 }) }),
    ),
  })).node;

  test('count once by their links, whatever they are called, in any order and files', async () => {
    const holds = fc.asyncProperty(
      tree,
      fc.boolean(),
      fc.constantFrom('parent_id', 'parentCallId', 'parent'),
      async (root, apart, key) => {
        const rows = [];
        let next = 0;
        function log({ children, repeats = true, input, output }, parent) {
          const id = `a-long-id-number-${next++}`;
          const sums = children?.map((child) => log(child, id)) ?? [[input, output]];
          const sum = [0, 1].map((at) => sums.reduce((total, each) => total + each[at], 0));
          rows.push({ id, [key]: parent, usage: repeats ? usage(...sum) : undefined });
          return sum;
        }
        const [input, output] = log(root, null);
        expect(await exactly(...(apart ? rows.toReversed() : [jsonl(...rows)]))).toEqual([input, 0, 0, output]);
      },
    );
    await fc.assert(holds, { seed: 1 });
  });

  test('a message that answers another is no sum of it', async () => {
    const rows = [1, 2, 3].map((n) => ({ id: `m${n}`, parent_id: `m${n - 1}`, usage: usage(1000 * n, 50) }));
    expect(await exactly(jsonl(...rows))).toEqual([6000, 0, 0, 150]);
  });

  test('an earlier message of the same size is counted, and named', async () => {
    const rows = [1, 2].map((n) => ({
      id: `m${n}`,
      parent_id: `m${n - 1}`,
      timestamp: stamp(60 * n),
      usage: usage(9, 1),
    }));
    expect(await read(rows)).toMatchObject({ records: { length: 2 }, problems: [{ kind: 'overlap' }] });
  });

  test('a parent with more than its children is named', async () => {
    const run = (id, parent_run_id, run_type, n) => ({
      id,
      parent_run_id,
      run_type,
      trace_id: 't',
      prompt_tokens: 1000 * n,
      completion_tokens: n,
    });
    const reading = await read([run('p', null, 'chain', 3), run('c', 'p', 'llm', 1)]);
    expect([tokensOf(reading), reading.problems]).toMatchObject([[1000, 0, 0, 1], [{ kind: 'incomplete' }]]);
    const unknown = await read([
      { id: 'p', usage: usage(3000, 3) },
      { id: 'c', parent_id: 'p', usage: usage(1000, 1) },
    ]);
    expect(unknown.problems).toMatchObject([{ kind: 'overlap' }]);
  });

  test('links in a loop end', async () => {
    const rows = [
      { id: 'a', parent_id: 'b', usage: usage(9, 1) },
      { id: 'b', parent_id: 'c' },
      { id: 'c', parent_id: 'b' },
    ];
    expect(await exactly(rows)).toEqual([9, 0, 0, 1]);
  });

  test("OpenCode's steps count in place of their message, and take its model", async () => {
    const tokens = (input) => ({ input, output: 5, reasoning: 0, cache: { read: 0, write: 0 } });
    const message = { id: 'msg_0123456789ab', role: 'assistant', modelID: 'gpt-5.4', tokens: tokens(900) };
    const step = (id, input) => ({ id, messageID: message.id, type: 'step-finish', tokens: tokens(input) });
    expect(await recordsIn(message, step('prt_0123456789a', 700), step('prt_0123456789b', 900))).toMatchObject([
      { model: 'gpt-5.4', usage: { input: 700 } },
      { model: 'gpt-5.4', usage: { input: 900 } },
    ]);
  });

  test("an OpenAI Agents run's saved state lists its calls three times", async () => {
    const counts = (n) => ({ ...usage(1000 * n, 10 * n), input_tokens_details: [{ cached_tokens: 600 * n }] });
    const model_responses = [1, 2].map((n) => ({ response_id: `resp_${n}`, usage: { requests: 1, ...counts(n) } }));
    const entries = [1, 2].map((n) => ({ ...counts(n), input_tokens_details: { cached_tokens: 600 * n } }));
    const context = { usage: { requests: 2, ...counts(3), request_usage_entries: entries } };
    const state = { context, model_responses, last_model_response: model_responses[1] };
    expect(await exactly(state)).toEqual([1200, 1800, 0, 30]);
    expect(await recordsIn(state)).toMatchObject([{ id: 'resp_1' }, { id: 'resp_2' }]);
  });

  test("Amp's ledger repeats its messages", async () => {
    const message = (n) => ({
      role: 'assistant',
      messageId: n,
      usage: {
        model: 'm',
        timestamp: stamp(n),
        inputTokens: n,
        outputTokens: 10 * n,
        cacheReadInputTokens: 900,
        totalInputTokens: 900 + n,
      },
    });
    const event = (n) => ({ id: `e${n}`, model: 'm', toMessageId: n, tokens: { input: n, output: 10 * n } });
    const thread = { id: 'T-1', messages: [message(1), message(3)], usageLedger: { events: [event(1), event(3)] } };
    expect(await exactly(thread)).toEqual([4, 1800, 0, 40]);
  });

  test("the AI SDK's outer span repeats its calls", async () => {
    const span = (spanId, operation, n) => ({
      traceId: 't',
      spanId,
      attributes: {
        'ai.operationId': operation,
        'ai.model.provider': 'openai.chat',
        'ai.usage.inputTokens': 1000 * n,
        'ai.usage.cachedInputTokens': 600 * n,
        'ai.usage.outputTokens': n,
      },
    });
    const spans = [
      span('p', 'ai.streamText', 3),
      span('a', 'ai.streamText.doStream', 1),
      span('b', 'ai.streamText.doStream', 2),
    ];
    expect(await exactly(spans)).toEqual([1200, 1800, 0, 3]);
  });
});

describe('rows of two kinds that share an id', () => {
  const row = (kind, fields, n) => ({ kind, ...fields, model: 'm', usage: usage(1000 * n, n) });
  const telemetry = (fields) => ({
    ...fields,
    attributes: { 'session.id': 's', ...usage(3000, 3), cache_read_tokens: 0 },
  });

  test.each([
    [
      'a turn after its only call',
      [
        row('call', { turn_id: 'a' }, 1),
        row('turn', { id: 'a' }, 1),
        row('call', { turn_id: 'b' }, 2),
        row('turn', { id: 'b' }, 2),
      ],
    ],
    [
      'a run before its steps',
      [row('run', { jobId: 'a' }, 3), row('step', { jobId: 'a' }, 1), row('step', { jobId: 'a' }, 2)],
    ],
    [
      'a response and its metric',
      [
        { request_id: 'r', response: { id: 'x', usage: usage(3000, 3) } },
        { request_id: 'r', ...usage(3000, 3) },
      ],
    ],
    [
      'a parent that lists its children',
      [row('x', { id: 'p', children: ['a', 'b'] }, 3), row('x', { id: 'a' }, 1), row('x', { id: 'b' }, 2)],
    ],
    [
      "Claude Code's event and span",
      [telemetry({ name: 'claude_code.api_request' }), telemetry({ name: 'claude_code.llm_request' })],
    ],
  ])('%s counts once', async (_, rows) => {
    expect(await exactly(jsonl(...rows))).toEqual([3000, 0, 0, 3]);
  });

  test('two responses of one size in a session are both counted', async () => {
    const rows = [row('draft', { id: 'a', session_id: 's' }, 1), row('review', { id: 'b', session_id: 's' }, 1)];
    expect(await exactly(jsonl(...rows))).toEqual([2000, 0, 0, 2]);
  });

  test.each([
    ['gpt-5.4', 2],
    ['my-deployment', 1],
  ])("a Claude response and one of its size from %s's API in a session count as %i", async (model, count) => {
    const rows = [
      { session_id: 's', response: { id: 'a', model: 'claude-sonnet-5-5', usage: usage(1000, 1) } },
      { session_id: 's', response: { id: 'b', model, usage: { prompt_tokens: 1000, completion_tokens: 1 } } },
    ];
    expect(await exactly(jsonl(...rows))).toEqual([1000 * count, 0, 0, count]);
  });

  const turnOf = (turn_id, ...calls) => [
    ...calls.map((n) => row('call', { turn_id }, n)),
    row('turn', { id: turn_id }, calls[0] + calls[1]),
  ];

  test.each([1, 2])('a turn with %i of its calls in the file before is left out, and named', async (cut) => {
    const rows = [...turnOf('a', 1, 2), ...turnOf('b', 4, 8)];
    const reading = await read(jsonl(...rows.slice(0, cut)), jsonl(...rows.slice(cut)));
    expect(tokensOf(reading)).toEqual([15_000, 0, 0, 15]);
    expect(reading.problems).toContainEqual(expect.objectContaining({ kind: 'incomplete', line: 3 - cut }));
  });

  test('where few turns list their calls, the other turns count', async () => {
    const alone = [turnOf('b', 4, 8).at(-1), turnOf('c', 16, 32).at(-1)];
    expect(await exactly(jsonl(...turnOf('a', 1, 2), ...alone))).toEqual([63_000, 0, 0, 63]);
  });

  test('two rows of one size with no ids of their own are named', async () => {
    const rows = [row('draft', { session_id: 's' }, 1), row('review', { session_id: 's' }, 1)];
    expect((await read(jsonl(...rows))).problems).toMatchObject([{ kind: 'overlap' }]);
  });
});

describe('rows of sums', () => {
  const HEADER = 'time,model,fresh_input,output\n';
  const [A, B] = ['2026-12-01 09:00,m,700,10\n', '2026-12-01 09:05,m,900,30\n'];

  test.each([
    ['at the end', `${A}${B},,1600,40`],
    ['on top', `,,1600,40\n${A}${B}`],
    ['under a label of its own', `${A}${B}Gesamt,,1600,40`],
    ['after each group', `${A},,700,10\n${B},,900,30\n,,1600,40`],
  ])('a sum %s is left out', async (_, rows) => {
    expect(await exactly(HEADER + rows)).toEqual([1600, 0, 0, 40]);
  });

  test('a request that happens to equal the others is kept', async () => {
    expect(await exactly(`${HEADER}${A}${B}2026-12-01 09:10,m,1600,40`)).toEqual([3200, 0, 0, 80]);
  });

  test.each([`${HEADER}${A}${B},,5000,90`, 'fresh_input,output\n700,10\n900,30\n1600,40'])(
    'a doubtful sum is named',
    async (table) => {
      expect(await read(table)).toMatchObject({ records: { length: 2 }, problems: [{ kind: 'overlap', line: 4 }] });
    },
  );

  test("a logger's closing row adds up its calls", async () => {
    const call = (n) => ({ event: 'llm_call', model: 'm', usage: usage(1000 * n, n) });
    expect(await exactly(jsonl(call(1), call(2), { ...call(3), event: 'job_done' }))).toEqual([3000, 0, 0, 3]);
  });
});

test.each(['1.23457E+17', '123457000000000000'])('ids that a spreadsheet rounded to %s merge nothing', async (id) => {
  const row = (minute) => `${id},2026-12-01 09:0${minute},m,500,20\n`;
  expect(await recordsIn(`id,time,model,fresh_input,output\n${[1, 2, 3].map(row).join('')}`)).toHaveLength(3);
});

describe('files', () => {
  const table = (...minutes) =>
    `time,model,fresh_input,output\n${minutes.map((n) => `${stamp(60 * n)},m,${100 * n},1\n`).join('')}`;

  test('an identical copy counts once, and an equal answer to another prompt does not', async () => {
    const answer = (text) => ({ text, usage: usage(9, 1) });
    expect(await exactly(answer('a'), answer('a'), answer('b'))).toEqual([18, 0, 0, 2]);
  });

  test('exports of overlapping spans count each row once', async () => {
    expect(await exactly(table(1, 2, 3), table(2, 3, 4).replaceAll('\n', '\r\n'))).toEqual([1000, 0, 0, 4]);
  });

  test('logs that share only some rows of their common span are named', async () => {
    expect(await read(table(1, 3, 5), table(2, 3, 6))).toMatchObject({
      records: { length: 6 },
      problems: [{ kind: 'overlap' }],
    });
  });

  test("an application's log beside its gateway's is named", async () => {
    const gateway = {
      request_id: 'g',
      startTime: stamp(0),
      model: 'claude-sonnet-5-5',
      prompt_tokens: 10_000,
      cache_read_input_tokens: 8000,
      completion_tokens: 200,
    };
    expect((await read({ timestamp: stamp(4), response: response('a') }, gateway)).problems).toMatchObject([
      { kind: 'overlap' },
    ]);
  });

  test("Claude Code's telemetry counts once beside its transcript, and gives the final output", async () => {
    const attributes = {
      'event.name': 'api_request',
      'event.timestamp': stamp(9),
      'session.id': 'c1',
      model: 'claude-sonnet-5-5',
      ...usage(500, 200),
      cache_read_tokens: 8000,
      cache_creation_tokens: 1500,
    };
    expect(await exactly(assistantRow(1, 'a', { output_tokens: 1 }), { attributes })).toEqual([500, 8000, 1500, 200]);
  });

  test("a pi fork's copies count once", async () => {
    const row = (id, seconds) => ({
      type: 'message',
      id,
      timestamp: stamp(seconds),
      message: { role: 'assistant', usage: { input: 9, output: 1, cacheRead: 0, totalTokens: 10 } },
    });
    expect(await exactly(jsonl(row('e1', 1)), jsonl(row('e1', 1), row('e2', 5)), jsonl(row('e1', 9000)))).toEqual([
      27, 0, 0, 3,
    ]);
  });
});

describe('reports', () => {
  const HOUR = 3600;
  const report = (...rows) =>
    `start_time,end_time,project_id,num_model_requests,model,input_tokens,output_tokens\n${rows
      .map(
        ([from, to, input, project = 'p']) =>
          `${1796083200 + from * HOUR},${1796083200 + to * HOUR},${project},2,gpt-5.4,${input},${input / 100}\n`,
      )
      .join('')}`;

  test('a day gives way to the hours that add up to it', async () => {
    expect(await exactly(report([0, 24, 3000], [24, 48, 500]), report([9, 10, 1000], [10, 11, 2000]))).toEqual([
      3500, 0, 0, 35,
    ]);
  });

  test('other days and other projects are added', async () => {
    expect(await exactly(report([0, 24, 3000]), report([24, 48, 3000]), report([9, 10, 1000, 'q']))).toEqual([
      7000, 0, 0, 70,
    ]);
  });

  test.each([
    ['some of its hours', report([9, 10, 1000])],
    ['a period that starts inside it', report([12, 36, 1000])],
    ['the same period with other counts', report([0, 24, 2000])],
    ['a log with no times', { model: 'gpt-5.4', usage: usage(900, 9) }],
    ['a log of its day', { created: 1796115600, model: 'gpt-5.4-2026-03-05', usage: usage(900, 9) }],
  ])('a report beside %s is named', async (_, other) => {
    expect((await read(report([0, 24, 3000]), other)).problems).toMatchObject([{ kind: 'overlap' }]);
  });

  test("a day's total in our own columns is not added to that day's log", async () => {
    const day = (input) => `date,model,fresh_input,output\n2026-12-01,m,${input},30`;
    const log = jsonl(...[1, 2].map((n) => ({ timestamp: stamp(n), model: 'm', usage: usage(1000 * n, 10 * n) })));
    expect(await exactly(day(3000), log)).toEqual([3000, 0, 0, 30]);
    expect((await read(day(5_000_000), log)).problems).toMatchObject([{ kind: 'overlap' }]);
  });

  test("Vercel's report does not say whether its input includes the cache", async () => {
    const row = {
      day: '2026-12-01',
      model: 'm',
      ...usage(9000, 1),
      cached_input_tokens: 8000,
      cache_creation_input_tokens: 0,
      request_count: 4,
    };
    expect(await read({ results: [row] })).toMatchObject({
      records: [{ at: Date.UTC(2026, 11, 1), endedAt: Date.UTC(2026, 11, 2), totals: { requests: 4 } }],
      problems: [{ kind: 'unclear', message: expect.stringContaining('--map total_input=input_tokens') }],
    });
  });
});

describe('Copilot CLI', () => {
  const event = (type, seconds, data = {}) => ({ type, timestamp: stamp(seconds), data });
  const start = event('session.start', 0, { sessionId: 's' });
  const answer = (outputTokens) => event('assistant.message', 1, { outputTokens });
  const close = (seconds, inputTokens, outputTokens) =>
    event('session.shutdown', seconds, {
      modelMetrics: { m: { requests: { count: 1 }, usage: { inputTokens, outputTokens } } },
    });

  test('totals that start again are added', async () => {
    expect(await exactly(jsonl(start, answer(10), close(5, 900, 10), answer(30), close(9, 2000, 30)))).toEqual([
      2900, 0, 0, 40,
    ]);
  });

  test('requests after the last totals are named', async () => {
    expect(faultsIn(await read(jsonl(start, answer(10), close(5, 900, 10), answer(30))))).toEqual([
      expect.stringContaining('crashed'),
    ]);
  });
});

test("Cline's three files for a task count each request once", async () => {
  const counts = (n) => ({ tokensIn: 10 * n, tokensOut: n, cacheReads: 900 * n, cacheWrites: 0 });
  const modelInfo = { modelId: 'claude-sonnet-5-5', providerId: 'anthropic' };
  const files = {
    'tasks/17/ui_messages.json': [1, 2].map((n) => ({
      ts: Date.parse(stamp(n)),
      type: 'say',
      say: 'api_req_started',
      modelInfo,
      text: JSON.stringify(counts(n)),
    })),
    'tasks/17/api_conversation_history.json': [1, 2].map((n) => ({
      role: 'assistant',
      modelInfo,
      metrics: { tokens: { prompt: 910 * n, completion: n, cached: 900 * n } },
    })),
    'state/taskHistory.json': [{ id: '17', ts: Date.parse(stamp(3)), task: 'Fix it', ...counts(3), totalCost: 0.1 }],
  };
  const readings = Object.entries(files).map(([name, rows]) => readUsage(name, [Buffer.from(JSON.stringify(rows))]));
  const reading = unpacked(mergeReadings(await Promise.all(readings)));
  expect([tokensOf(reading), reading.problems]).toEqual([[30, 2700, 0, 3], []]);
  expect(reading.records).toMatchObject(
    [1, 2].map(() => ({ conversation: '17', model: 'claude-sonnet-5-5', agent: 'cline' })),
  );
});
