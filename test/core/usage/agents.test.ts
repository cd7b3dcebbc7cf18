import { describe, expect, test } from 'vitest';
import {
  anthropicUsage,
  assistantRow,
  faultsIn,
  jsonl,
  read,
  recordsIn,
  response,
  stamp,
  usagesIn,
  userRow,
} from './support.ts';

const at = (seconds) => Date.parse(stamp(seconds));
const TOOL_RESULT = [{ type: 'tool_result', content: 'ok' }];

describe('Claude Code', () => {
  test('a request starts at the row that prompted it, and ends at its last row', async () => {
    const log = jsonl(
      userRow(0),
      assistantRow(5, 'a', { output_tokens: 4 }),
      userRow(6, TOOL_RESULT),
      assistantRow(7, 'a'),
      userRow(9, TOOL_RESULT),
      assistantRow(12, 'b'),
    );
    expect(await recordsIn(log)).toMatchObject([
      {
        at: at(0),
        endedAt: at(7),
        afterHuman: true,
        usage: { output: 200 },
        line: 4,
        agent: 'claude-code',
        conversation: 'c1',
      },
      { at: at(9), afterHuman: false },
    ]);
  });

  test('a day that does not exist is reported, not moved into the next month', async () => {
    const log = jsonl(assistantRow(1, 'a'), assistantRow(2, 'b', {}, { timestamp: '2026-02-30T09:00:00.000Z' }));
    const { records, problems } = await read(log);
    expect([records.length, problems]).toMatchObject([
      1,
      [{ line: 2, message: expect.stringContaining('not a time') }],
    ]);
  });

  test('its reads are from the marked cache, since it always sends markers', async () => {
    expect(await recordsIn(assistantRow(1, 'a', { cache_creation_input_tokens: 0 }))).toMatchObject([{ marked: true }]);
  });

  test('an odd count or key in the usage is read as JSON.parse reads it', async () => {
    const [first, second] = [assistantRow(1, 'a'), assistantRow(2, 'b', { output_tokens: 777 })];
    const outputsWith = async (text) =>
      (await read(jsonl(first, second).replace('"output_tokens":777', text))).records.map(({ usage }) => usage.output);
    expect(await outputsWith('"output_tokens":7e2')).toEqual([200, 700]);
    expect(await outputsWith('"output\\u005ftokens":777')).toEqual([200, 777]);
    expect(await outputsWith('"__proto__":{"output_tokens":777}')).toEqual([200, 0]);
    expect(await outputsWith('"a":{"b":{"c":[{}]}},"output_tokens":1234567890')).toEqual([200, 1_234_567_890]);
  });

  test('the largest copy counts, whichever file it is in', async () => {
    const [early, final] = [4, 200].map((output_tokens) => jsonl(assistantRow(1, 'a', { output_tokens })));
    expect([...(await usagesIn(early, final)), ...(await usagesIn(final, early))]).toMatchObject([
      { output: 200 },
      { output: 200 },
    ]);
  });

  test("the parent's row outranks a side-chain copy with larger counts", async () => {
    const copy = assistantRow(9, 'a', { cache_read_input_tokens: 90_000 }, { isSidechain: true, agentId: 'x' });
    expect(await recordsIn(jsonl(copy), jsonl(assistantRow(1, 'a')))).toMatchObject([
      { thread: undefined, usage: { read: 8000 } },
    ]);
  });

  test('a sub-agent request counts once, though three places log it', async () => {
    const nested = { type: 'progress', sessionId: 'c1', data: { agentId: 'x', message: assistantRow(2, 's') } };
    const result = userRow(3, TOOL_RESULT, { toolUseResult: { usage: anthropicUsage() } });
    const own = assistantRow(2, 's', {}, { isSidechain: true, agentId: 'x' });
    expect(await recordsIn(jsonl(userRow(0), nested, result), jsonl(own))).toMatchObject([{ id: 's', thread: 'x' }]);
  });

  test('a placeholder row is not a request', async () => {
    const placeholder = assistantRow(2, 'b');
    placeholder.message.model = '<synthetic>';
    expect(await recordsIn(jsonl(assistantRow(1, 'a'), placeholder))).toHaveLength(1);
  });

  test('only the first request after a compaction is marked', async () => {
    const boundary = { type: 'system', subtype: 'compact_boundary', sessionId: 'c1' };
    const records = await recordsIn(jsonl(assistantRow(1, 'a'), boundary, assistantRow(3, 'b'), assistantRow(4, 'c')));
    expect(records.map(({ afterCompaction }) => afterCompaction)).toEqual([false, true, false]);
  });

  test("another logger's rows are not taken for its own by their type", async () => {
    const usage = { input_tokens: 900, input_tokens_details: { cached_tokens: 800 }, output_tokens: 5 };
    const log = jsonl(
      { type: 'summary', response: response('a') },
      { type: 'assistant', message: { id: 'b', usage } },
      { type: 'assistant', message: { id: 'c', usage: { prompt_tokens: 70, completion_tokens: 5 } } },
      { type: 'assistant', message: { content: 'Hi' }, response: response('d') },
    );
    expect((await usagesIn(log)).map(({ input }) => input)).toEqual([500, 100, 70, 500]);
  });

  test("a gateway's extra names in its usage change nothing", async () => {
    const log = jsonl(assistantRow(1, 'a', { prompt_tokens: 10_000, cached_tokens: 8000 }));
    expect(await recordsIn(log)).toMatchObject([{ agent: 'claude-code', usage: { input: 500, output: 200 } }]);
  });

  test.each([
    [{ thinking_tokens: 150 }, []],
    [null, []],
    [{ thinking_tokens: 900 }, [expect.stringContaining('thinking_tokens may count tokens')]],
    [{ hidden_tokens: 150 }, [expect.stringContaining('hidden_tokens may count tokens')]],
  ])('details of %j are named only if they may lie outside an output of 200', async (details, faults) => {
    const reading = await read(jsonl(assistantRow(0, 'a', { output_tokens_details: details })));
    expect([reading.records[0].usage.output, faultsIn(reading)]).toEqual([200, faults]);
  });

  test('usage that is no object is reported', async () => {
    const row = assistantRow(2, 'b');
    const { problems } = await read(jsonl(assistantRow(1, 'a'), { ...row, message: { ...row.message, usage: '5' } }));
    expect(problems).toMatchObject([{ kind: 'broken', line: 2 }]);
  });

  test("a bad time on a prompt's row is reported there, and its request still counts", async () => {
    const { records, problems } = await read(jsonl(userRow(0, 'Hi', { timestamp: 'soon' }), assistantRow(5, 'a')));
    expect([records, problems]).toMatchObject([[{ at: at(5) }], [{ line: 1 }]]);
  });

  test('no prompt is kept, and usage quoted in one is not counted', async () => {
    const secret = `secret ${JSON.stringify(assistantRow(1, 'quoted'))}`;
    const records = await recordsIn(jsonl(userRow(0, secret), assistantRow(1, 'a'), userRow(2, secret)));
    expect(records).toHaveLength(1);
    expect(JSON.stringify(records)).not.toContain('secret');
  });
});

describe('Codex', () => {
  const row = (seconds, type, payload) => ({ timestamp: stamp(seconds), type, payload });
  const open = (seconds, id, more = {}) => [
    row(seconds, 'session_meta', { id, ...more }),
    row(seconds, 'turn_context', { model: 'gpt-5.4' }),
  ];
  const tokens = (times) => ({
    input_tokens: 1000 * times,
    cached_input_tokens: 600 * times,
    output_tokens: 10 * times,
  });
  const count = (seconds, total, last = 1) =>
    row(seconds, 'event_msg', {
      type: 'token_count',
      info: { total_token_usage: tokens(total), last_token_usage: tokens(last) },
    });
  const record = (seconds, response_id, size = 1) =>
    row(seconds, 'token_usage_record', { response_id, usage: tokens(size), thread_token_usage: tokens(99) });
  const inputsIn = async (...files) => (await usagesIn(...files)).map(({ input }) => input);

  test('each request takes the model of the latest turn', async () => {
    const log = jsonl(
      ...open(0, 'p'),
      count(5, 1),
      row(6, 'turn_context', { model: 'gpt-5.5' }),
      count(7, 1),
      count(9, 2),
    );
    expect((await recordsIn(log)).map(({ model }) => model)).toEqual(['gpt-5.4', 'gpt-5.5']);
  });

  test('a running total with no input count is reported, and makes no request', async () => {
    const faulty = count(6, 1);
    faulty.payload.info.total_token_usage.input_tokens = null;
    const { records, problems } = await read(jsonl(...open(0, 'p'), count(5, 1), faulty, count(7, 1)));
    expect([records.length, problems]).toMatchObject([1, [{ line: 4 }]]);
  });

  test('a log with running totals alone gives their differences', async () => {
    const total = (seconds, times) =>
      row(seconds, 'event_msg', { type: 'token_count', info: { total_token_usage: tokens(times) } });
    expect(await inputsIn(jsonl(...open(0, 'p'), total(5, 1), total(9, 4)))).toEqual([400, 1200]);
  });

  test.each([
    ['first', [record(9, 'a'), count(9, 2), record(12, 'compaction', 5), record(15, 'b'), count(15, 3)]],
    ['second', [count(9, 2), record(9, 'a'), record(12, 'compaction', 5), count(15, 3), record(15, 'b')]],
  ])('the two forms are never added, with the newer one %s', async (_, rows) => {
    const inputs = await inputsIn(jsonl(...open(0, 'p'), count(5, 1), ...rows));
    expect(inputs.toSorted((a, b) => a - b)).toEqual([400, 400, 400, 2000]);
  });

  const parent = jsonl(...open(0, 'p'), count(5, 1), count(9, 3, 2));
  const fork = (id, size) =>
    jsonl(
      ...open(60, id, { forked_from_id: 'p' }),
      ...open(60, 'p'),
      count(60, 1),
      count(60, 3, 2),
      count(70, 3 + size, size),
    );

  test("a fork's copies count only when the parent is absent, and then with false times", async () => {
    expect(await inputsIn(fork('f', 3), parent)).toEqual([1200, 400, 800]);
    expect(await inputsIn(fork('f', 3) + parent)).toEqual([1200, 400, 800]);
    expect((await recordsIn(fork('f', 3))).map(({ timeIsApproximate }) => timeIsApproximate)).toEqual([
      true,
      true,
      false,
    ]);
  });

  test('two forks of an absent parent share one set of copies', async () => {
    expect(await inputsIn(fork('f', 3), fork('g', 3))).toEqual([400, 800, 1200, 1200]);
  });

  test('an archived copy of a session adds nothing, but another session with equal counts does', async () => {
    expect(await inputsIn(parent, parent, jsonl(...open(0, 'q'), count(5, 1)))).toEqual([400, 800, 400]);
  });
});
