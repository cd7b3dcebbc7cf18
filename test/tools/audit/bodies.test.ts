// Logs of request bodies on Claude Sonnet 5.5: $2 input, $0.10 read and $2.50 write, per million tokens.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeReadings } from '../../../src/core/usage/merge.ts';
import { readUsage } from '../../../src/core/usage/read.ts';
import { auditUsage } from '../../../src/library/audit.ts';
import { auditRecords } from '../../../src/tools/audit/audit.ts';
import { bodyKeeper } from '../../../src/tools/audit/bodies/store/keeper.ts';
import { dataset } from '../../support/real-dataset.ts';

const START = Date.parse('2026-11-04T09:00Z');
const MARK = { cache_control: { type: 'ephemeral' } };
const WORDS = 'order refund policy agent ticket invoice days account return plan support always never must'.split(' ');

/** About one token a word, and the same for the same seed. */
function prose(seed, words) {
  let state = seed * 7919 + 1;
  return Array.from({ length: words }, (_, index) => {
    state = (state * 48271) % 2147483647;
    return WORDS[state % WORDS.length] + (index % 40 === 39 ? '.\n' : ' ');
  }).join('');
}

const HANDBOOK = prose(1, 8000);
const tool = (name) => ({ name, description: prose(name.length, 400), input_schema: { type: 'object' } });

function turnsOf(conversation, turn, size = 100) {
  const said = (index) => prose(1000 * conversation + index + 100, size);
  const earlier = Array.from({ length: turn * 2 }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: said(index),
  }));
  return [...earlier, { role: 'user', content: [{ type: 'text', text: said(turn * 2), ...MARK }] }];
}

const body = ({ system = HANDBOOK, messages, ...rest }) => ({
  model: 'claude-sonnet-5-5',
  max_tokens: 100,
  system: [{ type: 'text', text: system, ...MARK }],
  messages,
  ...rest,
});

/** `counts` are the tokens read, written and fresh. */
function row(second, request, counts) {
  const [read, written, fresh = 0] = counts ?? [];
  const usage = {
    input_tokens: fresh,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: written,
    output_tokens: 10,
  };
  const response = counts && { id: `msg_${second}`, type: 'message', model: request.model, usage };
  return { timestamp: new Date(START + second * 1000).toISOString(), request, response };
}

const audit = (rows, options) => auditUsage(rows, { dataset, date: '2026-11-05', ...options });
const causes = async (rows) => (await audit(rows)).breaks.map(({ kind, path, requests }) => [kind, path, requests]);

/** With the sentences and excerpts that the JSON report leaves out. */
async function wordedBreaks(rows, range) {
  const { onRequestBody, kept } = bodyKeeper();
  const bytes = [Buffer.from(rows.map((one) => JSON.stringify(one)).join('\n'))];
  const { records, withoutUsage } = mergeReadings([await readUsage('log', bytes, { onRequestBody })]);
  const { value } = auditRecords(dataset, records, { now: START, withoutUsage, keptBodies: kept(), ...range });
  return value.audit.bodies.breaks;
}

const each = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Three conversations of three turns, taking turns. */
const chats = (make) => each(9, (index) => make(index % 3, Math.floor(index / 3), index));
/** Twelve conversations of three turns, one after another. */
const manyChats = (make) => each(36, (index) => make(Math.floor(index / 3), index % 3, index));

/** A single question on an automatic cache, with a block for each text. */
const asked = (texts, rest) => ({
  model: 'gpt-5.4',
  messages: [
    { role: 'system', content: HANDBOOK },
    { role: 'user', content: texts.map((text) => ({ type: 'text', text })) },
  ],
  ...rest,
});

const stamped = (index) => `Current time: 2026-11-04T09:0${index}:00Z\n${HANDBOOK}`;

describe('a timestamp before the handbook', () => {
  const rows = each(5, (index) =>
    row(index * 60, body({ system: stamped(index), messages: turnsOf(index, 0, 5) }), [0, 10_000]),
  );

  test('is one break, from the first request that could have read', async () => {
    const { breaks, changes, bodies } = await audit(rows);
    expect(breaks).toMatchObject([
      { kind: 'timestamp', path: 'system[0].text', requests: 4, since: '2026-11-04T09:01:00.000Z' },
    ]);
    // Four requests wrote nearly all of 10,000 tokens at $2.40 a million over the read price.
    expect(Number(breaks[0].usd)).toBeCloseTo(0.096, 2);
    expect(Number(breaks[0].usdPerMonth)).toBeCloseTo(Number(breaks[0].usd) * 30, 9);
    expect(changes[0].name).toContain('system[0].text');
    expect(bodies.prediction).toEqual({ requests: 5, matched: 5 });
  });

  test('leaves no prompt text in the JSON', async () => {
    expect(JSON.stringify(await audit(rows))).not.toMatch(/Current time|refund/);
  });

  test('is found in any order of the rows', async () => {
    const expected = await causes(rows);
    const orders = fc.shuffledSubarray(rows, { minLength: rows.length });
    await fc.assert(
      fc.asyncProperty(orders, async (order) => void expect(await causes(order)).toEqual(expected)),
      { seed: 20270102, numRuns: 8 },
    );
  });

  test('is found with no usage logged, and there is then no bill', async () => {
    const { breaks, complete, usd } = await audit(rows.map(({ response, ...rest }) => rest));
    expect(breaks).toMatchObject([{ kind: 'timestamp', requests: 4 }]);
    expect([complete, usd]).toEqual([false, '0']);
  });

  test('costs nothing when the cache had expired anyway', async () => {
    const rare = each(3, (index) => row(index * 600, rows[index].request, [0, 10_000]));
    const { breaks, whatIfs, bodies } = await audit(rare);
    expect(breaks).toEqual([]);
    expect(bodies.notes[0]).toMatch(/^2 requests found the cache expired.*`system\[0\]\.text`: a timestamp/);
    expect(Number(whatIfs.find(({ id }) => id === '1h').savingUsd)).toBeLessThan(0);
  });
});

test.each([
  ['timestamp', (index) => `Current time: 2026-11-04T09:0${index}:00Z`],
  ['id', (index) => `Trace: ${index}bcdef01-3f2a-4c1b-9d7e-5a6b7c8d9e0f`],
])('a short block with a new %s in it counts among the lost tokens', async (kind, opening) => {
  const system = (index) => [
    { type: 'text', text: `${opening(index)}\n${prose(3, 130)}` },
    { type: 'text', text: prose(4, 1000), ...MARK },
  ];
  const messages = [{ role: 'user', content: 'Hi' }];
  const rows = each(5, (index) => row(index * 60, { ...body({ messages }), system: system(index) }, [0, 1500, 3]));
  const { breaks } = await audit(rows);
  expect(breaks).toMatchObject([{ kind, path: 'system[0].text', requests: 4 }]);
  // Four requests wrote 1,500 tokens at $2.40 a million over the read price, of which the opening is under 3%.
  expect(Number(breaks[0].usd)).toBeGreaterThan(0.0144 * 0.97);
  expect(Number(breaks[0].usd)).toBeLessThanOrEqual(0.0144 * 1.002);
});

describe('no fault is found in', () => {
  test('interleaved conversations', async () => {
    expect(await causes(chats((chat, turn, index) => row(index, body({ messages: turnsOf(chat, turn) }))))).toEqual([]);
  });

  test('tenants with prompts of their own', async () => {
    const rows = chats((chat, turn, index) =>
      row(index, body({ system: prose(chat + 50, 3000), messages: turnsOf(chat, turn) })),
    );
    expect(await causes(rows)).toEqual([]);
  });

  test('conversations that each keep to their own model', async () => {
    const models = ['claude-sonnet-5-5', 'claude-opus-5-5', 'claude-haiku-5-5'];
    const rows = chats((chat, turn, index) => row(index, body({ model: models[chat], messages: turnsOf(chat, turn) })));
    expect(await causes(rows)).toEqual([]);
  });

  test('different documents that have some phrases in common', async () => {
    const messages = (index) => [
      {
        role: 'user',
        content: [
          {
            type: 'text',
            text: `Ticket 48${index}213. ${prose(index + 70, 2000)}${prose(5, 200)}${prose(index + 90, index * 2000 + 2000)}`,
            ...MARK,
          },
        ],
      },
    ];
    const kinds = (await causes(each(4, (index) => row(index, body({ messages: messages(index) }))))).map(
      ([kind]) => kind,
    );
    expect(kinds).toEqual([]);
  });

  test.each([
    ['a release that edits the prompt', (index) => index >= 14],
    ['two variants of a prompt', (_, chat) => chat % 2 === 1],
    ['one side task', (_, chat) => chat === 7],
  ])('%s', async (_, isOther) => {
    const rows = manyChats((chat, turn, index) => {
      const system = isOther(index, chat) ? `Be brief. ${HANDBOOK}` : HANDBOOK;
      return row(index * 10, body({ system, messages: turnsOf(chat, turn) }));
    });
    expect(await causes(rows)).toEqual([]);
  });

  test('two variants of a prompt, one of which comes back after it has expired', async () => {
    const rows = each(60, (index) => {
      const system = index % 10 === 1 ? `Be brief. ${HANDBOOK}` : HANDBOOK;
      return row(index * 120, body({ system, messages: turnsOf(index, 0) }));
    });
    expect(await causes(rows)).toEqual([]);
  });

  test('a date that changes overnight', async () => {
    const rows = each(15, (index) => {
      const day = Math.floor(index / 5);
      const system = `Today is 2026-11-0${4 + day}.\n${HANDBOOK}`;
      return row(day * 86_400 + index, body({ system, messages: turnsOf(index, 0) }));
    });
    expect((await audit(rows)).bodies.notes[0]).toBe('The bodies of 15 requests show no fault.');
  });

  test('tenants that have only their tools in common', async () => {
    const tools = [tool('find'), tool('refund'), tool('escalate')];
    const rows = manyChats((chat, turn, index) =>
      row(index, body({ tools, system: prose(chat + 50, 3000), messages: turnsOf(chat, turn) })),
    );
    expect(await causes(rows)).toEqual([]);
  });

  test('a compaction that keeps the last turns', async () => {
    const compacted = (turn) => [{ role: 'user', content: 'A summary.' }, ...turnsOf(1, turn, 600).slice(9)];
    const rows = each(9, (turn) => row(turn, body({ messages: turn < 6 ? turnsOf(1, turn, 600) : compacted(turn) })));
    expect(await causes(rows)).toEqual([]);
  });

  test('a question that its user edits', async () => {
    const edited = [...turnsOf(1, 2, 600).slice(0, -1), ...turnsOf(2, 0, 600)];
    const turns = [...each(3, (turn) => turnsOf(1, turn, 600)), edited];
    expect(await causes(turns.map((messages, index) => row(index, body({ messages }))))).toEqual([]);
  });

  test('parallel calls that go on from one conversation after a pause', async () => {
    const branch = (index) => [...turnsOf(1, 2, 600).slice(0, -1), ...turnsOf(index + 2, 0, 600)];
    const before = each(2, (turn) => row(turn, body({ messages: turnsOf(1, turn, 600) })));
    const parallel = each(3, (index) => row(900 + index / 10, body({ messages: branch(index) })));
    expect(await causes([...before, ...parallel])).toEqual([]);
  });

  test('questions that retrieve some of the same documents', async () => {
    const documents = (index) => [index + 20, index % 4, (index % 5) + 4].map((seed) => prose(seed + 300, 400));
    expect(await causes(each(30, (index) => row(index, asked(documents(index)))))).toEqual([]);
  });

  test('new questions on an automatic cache', async () => {
    const messages = (index) => [
      { role: 'system', content: HANDBOOK },
      { role: 'user', content: prose(index + 9, 300) },
    ];
    expect(await causes(each(6, (index) => row(index, { model: 'gpt-5.4', messages: messages(index) })))).toEqual([]);
  });
});

describe('the break is named for', () => {
  test('tools that change their order', async () => {
    const tools = [tool('find'), tool('refund'), tool('escalate')];
    const rotated = (index) => [...tools.slice(index), ...tools.slice(0, index)];
    const rows = each(3, (index) => row(index, body({ tools: rotated(index), messages: turnsOf(index, 0) })));
    expect(await causes(rows)).toEqual([['tools-reordered', expect.stringMatching(/^tools\[0\]/), 2]]);
  });

  test('tools that return to an order that has expired', async () => {
    const tools = [tool('find'), tool('refund')];
    const rows = each(7, (minute) =>
      row(minute * 60, body({ tools: minute % 6 === 0 ? tools : tools.toReversed(), messages: turnsOf(minute, 0) })),
    );
    expect(await causes(rows)).toEqual([['tools-reordered', expect.stringMatching(/^tools\[0\]/), 2]]);
  });

  test('a timestamp on a cache that promises no hit, with its cost as an upper end', async () => {
    const messages = (index) => [
      { role: 'system', content: stamped(index) },
      { role: 'user', content: 'Hello' },
    ];
    const [{ sentence }] = await wordedBreaks(
      each(3, (index) => row(index, { model: 'gpt-5.4', messages: messages(index) })),
    );
    expect(sentence).toContain('That cost up to $');
  });

  test('shuffled tools, as one break, and the timestamp behind them as another', async () => {
    const [a, b, c] = [tool('find'), tool('refund'), tool('escalate')];
    const orders = [
      [a, b, c],
      [a, c, b],
      [b, a, c],
      [b, c, a],
      [c, a, b],
    ];
    const rows = orders.map((tools, index) =>
      row(index, body({ tools, system: stamped(index), messages: turnsOf(index, 0) })),
    );
    const { breaks } = await audit(rows);
    expect(breaks).toMatchObject([
      { kind: 'timestamp', requests: 4, fix: expect.stringContaining('Sort the tools') },
      { kind: 'tools-reordered', requests: 4, fix: expect.stringContaining('timestamp') },
    ]);
    // They share the loss as 8,000 words to 1,200 and a hidden tool prompt.
    expect(breaks[0].usd / breaks[1].usd).toBeGreaterThan(5);
    expect(breaks[0].usd / breaks[1].usd).toBeLessThan(8000 / 1200);
  });

  test('a timestamp that a release adds, from the first request that has it', async () => {
    const rows = chats((chat, turn, index) =>
      row(index, body({ system: index < 4 ? HANDBOOK : stamped(index), messages: turnsOf(chat, turn) })),
    );
    expect((await audit(rows)).breaks).toMatchObject([
      { kind: 'timestamp', requests: 5, since: '2026-11-04T09:00:04.000Z' },
    ]);
  });

  test('a timestamp that a release adds, when each conversation is closest to its own last turn', async () => {
    const rows = chats((chat, turn, index) =>
      row(index, body({ system: turn < 2 ? HANDBOOK : stamped(index), messages: turnsOf(chat, turn, 600) })),
    );
    expect(await causes(rows)).toEqual([['timestamp', 'system[0].text', 3]]);
  });

  test('a timestamp in a system message, whether or not shuffled tools stand before it', async () => {
    const tools = ['find', 'refund'].map((name) => ({
      type: 'function',
      function: { name, description: prose(2, 400) },
    }));
    const rows = each(8, (index) => {
      const messages = [
        { role: 'system', content: stamped(index) },
        { role: 'user', content: 'Hello' },
      ];
      return row(index, { model: 'gpt-5.4', tools: index < 4 ? tools : tools.toReversed(), messages });
    });
    expect((await causes(rows)).filter(([kind]) => kind === 'timestamp')).toEqual([
      ['timestamp', 'messages[0].content', 7],
    ]);
  });

  test('an id that takes the place of a timestamp after many requests', async () => {
    const time = (index) => new Date(START + index * 1000).toISOString();
    const id = (index) => `${(index * 7654321).toString(16).padStart(8, 'a')}-3f2a-4c1b-9d7e-5a6b7c8d9e0f`;
    const system = (index) => `Trace: ${index < 100 ? time(index) : id(index)}\n${prose(1, 1000)}`;
    const rows = each(120, (index) => row(index, body({ system: system(index), messages: turnsOf(index, 0, 5) })));
    const counts = Object.fromEntries((await causes(rows)).map(([kind, , requests]) => [kind, requests]));
    expect(counts.timestamp).toBe(99);
    expect(counts.id).toBeGreaterThanOrEqual(19);
  });

  test('notes on each user before the handbook', async () => {
    const rows = manyChats((chat, turn, index) =>
      row(index, body({ system: `${prose(chat + 40, 30)}\n${HANDBOOK}`, messages: turnsOf(chat, turn) })),
    );
    expect(await causes(rows)).toEqual([['system-changed', 'system[0].text', 11]]);
  });

  test('a handbook with no breakpoint, before notes on each user', async () => {
    const system = (chat) => [
      { type: 'text', text: HANDBOOK },
      { type: 'text', text: prose(chat + 40, 500), ...MARK },
    ];
    const rows = manyChats((chat, turn, index) =>
      row(index, { ...body({ messages: turnsOf(chat, turn) }), system: system(chat) }),
    );
    expect(await causes(rows)).toEqual([['breakpoint-after-change', 'system[1].cache_control', 11]]);
  });

  test('conversations that mark only their newest turn', async () => {
    const rows = manyChats((chat, turn, index) =>
      row(index, { ...body({ messages: turnsOf(chat, turn) }), system: HANDBOOK }),
    );
    expect(await causes(rows)).toEqual([['breakpoint-after-change', 'messages[0].content[0].cache_control', 11]]);
  });

  test('a marked reminder that the next turn drops', async () => {
    const reminded = (turn) => {
      const turns = turnsOf(1, turn, 600);
      const content = [
        { type: 'text', text: turns.pop().content[0].text },
        { type: 'text', text: 'Be brief.', ...MARK },
      ];
      return [...turns, { role: 'user', content }];
    };
    const rows = each(4, (turn) => row(turn, body({ messages: reminded(turn) })));
    expect(await causes(rows)).toEqual([['history-rewritten', expect.stringMatching(/^messages/), 3]]);
  });

  test('tools that switch on every turn of a conversation', async () => {
    const tools = (turn) => [tool('find'), ...(turn % 2 ? [tool('refund')] : [])];
    const rows = each(6, (turn) => row(turn, body({ tools: tools(turn), messages: turnsOf(1, turn, 600) })));
    expect(await causes(rows)).toEqual([['tools-changed', expect.stringMatching(/^tools/), 5]]);
  });

  test('fixed instructions after each document', async () => {
    const rows = each(10, (index) => row(index, asked([prose(index + 300, 1500), prose(7, 800)])));
    expect(await causes(rows)).toEqual([['changing-prefix', 'messages[1].content[0].text', 9]]);
  });

  test('a new routing key on each request, where the usage shows the miss', async () => {
    const response = {
      model: 'gpt-4o',
      usage: { prompt_tokens: 8200, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 0 } },
    };
    const rows = each(4, (index) => ({
      ...row(index * 30, asked([prose(index, 9)], { model: 'gpt-4o', prompt_cache_key: `k${index}` })),
      response,
    }));
    expect(await causes(rows)).toEqual([['cache-key-changed', 'prompt_cache_key', 3]]);
  });

  test('a name of any length, in a text with no line breaks', async () => {
    const system = (name) => `You are helping ${name} today. ${HANDBOOK.replaceAll('\n', ' ')}`;
    const rows = ['Al', 'Bartholomew', 'Christina'].map((name, index) =>
      row(index, body({ system: system(name), messages: turnsOf(index, 0, 5) }), [0, 10_000]),
    );
    const { breaks } = await audit(rows);
    expect(breaks).toMatchObject([{ kind: 'name', path: 'system[0].text', requests: 2 }]);
    expect(Number(breaks[0].usd)).toBeCloseTo(0.048, 2);
  });

  test('a sliding window of history', async () => {
    const rows = each(5, (turn) => row(turn, body({ messages: turnsOf(1, turn, 600).slice(-5) })));
    expect(await causes(rows)).toEqual([['history-rewritten', 'messages[0].content', 2]]);
  });

  test('a conversation that moves to another model', async () => {
    const rows = each(3, (turn) =>
      row(turn, body({ model: turn < 2 ? 'claude-sonnet-5-5' : 'claude-opus-5-5', messages: turnsOf(1, turn) })),
    );
    expect(await causes(rows)).toEqual([['model-changed', 'model', 1]]);
  });

  test('an id in the system prompt, on an automatic cache', async () => {
    const messages = (index) => [
      { role: 'system', content: `Request id: req_${index}a81f3\n${HANDBOOK}` },
      { role: 'user', content: 'Hello' },
    ];
    const rows = each(3, (index) => row(index, { model: 'gpt-5.4', messages: messages(index) }));
    expect(await causes(rows)).toEqual([['id', 'messages[0].content', 2]]);
  });
});

test('a fault of the last hour is extended to a month at the volume of whole days', async () => {
  // Ten requests an hour for two days. The last nine of them hold a timestamp.
  const rows = each(490, (index) => {
    const system = index < 481 ? HANDBOOK : stamped(index - 481);
    const marked = [{ type: 'text', text: system, cache_control: { type: 'ephemeral', ttl: '1h' } }];
    const request = { ...body({ messages: [{ role: 'user', content: 'Hello' }] }), system: marked };
    return row(index * 360, request, index < 481 ? [10_000, 0] : [0, 10_000]);
  });
  const [{ usd, usdPerMonth, requests }] = (await audit(rows)).breaks;
  expect(requests).toBe(9);
  expect(Number(usdPerMonth)).toBeCloseTo((Number(usd) / 9) * 240 * 30, 6);
});

test.each([
  // 10,000 tokens at $2.50 or $4 a million, and 10 of output at $10.
  [[undefined, undefined], '0.0251', false],
  [['1h', '1h'], '0.0401', false],
  [['1h', '5m'], '0.0251', true],
])('writes with no logged lifetime take that of their markers, %j', async (lifetimes, usd, isAssumed) => {
  const [system, content] = [HANDBOOK, 'Hello'].map((text, index) => [
    { type: 'text', text, cache_control: { type: 'ephemeral', ttl: lifetimes[index] } },
  ]);
  const report = await audit([row(0, { ...body({ messages: [{ role: 'user', content }] }), system }, [0, 10_000])]);
  expect(report.usd).toBe(usd);
  expect(/lifetime/.test(report.caveats.join())).toBe(isAssumed);
});

describe('in a log with more text than is kept', () => {
  // Seven million characters of questions, none of them repeated.
  const rows = each(900, (index) => {
    const system = index < 700 ? HANDBOOK : `Now: ${new Date(START + index * 1000).toISOString()}\n${HANDBOOK}`;
    const messages = [{ role: 'user', content: prose(index + 100, 1200) }];
    return row(index, body({ system, messages }), index < 700 ? [10_000, 0, 1500] : [0, 10_000, 1500]);
  });

  test.each([
    ['oldest first', rows],
    ['newest first', rows.toReversed()],
  ])('a late timestamp is one break, with the rows %s', async (_, log) => {
    expect(await causes(log)).toEqual([['timestamp', 'system[0].text', 200]]);
  });
});

test('a sliding window behind a timestamp gets its own share of the cost', async () => {
  const rows = each(9, (turn) => row(turn, body({ system: stamped(turn), messages: turnsOf(1, turn, 600).slice(-5) })));
  expect(await causes(rows)).toEqual([
    ['timestamp', 'system[0].text', 8],
    ['history-rewritten', 'messages[0].content', 6],
  ]);
});

test('a miss on an unchanged prefix is named as unexplained', async () => {
  const rows = [
    [0, 10_000],
    [9900, 100],
    [0, 10_000],
  ].map((counts, index) => row(index * 60, body({ messages: turnsOf(index, 0) }), counts));
  const { breaks, bodies } = await audit(rows);
  expect(breaks).toEqual([]);
  expect(bodies).toMatchObject({ prediction: { requests: 3, matched: 2 }, unexplained: { requests: 1 } });
});

describe('the breakpoint is recommended', () => {
  const unmarked = (index) => body({ system: undefined, messages: turnsOf(index, 0, 5) });
  const log = (gap) =>
    each(10, (index) =>
      row(index * gap, { ...unmarked(index), system: [{ type: 'text', text: HANDBOOK }] }, [0, 10_000]),
    );
  const best = async (rows) => (await audit(rows)).whatIfs.find(({ kind }) => kind === 'breakpoints');

  test('after the shared part', async () => {
    const { name, savingUsd } = await best(log(60));
    expect(name).toBe('One breakpoint after `system[0]` (5 minutes)');
    // Nine writes of 10,000 tokens become reads.
    expect(Number(savingUsd)).toBeCloseTo(0.216, 2);
  });

  test('with the lifetime that the pauses need', async () => {
    const { name, savingUsd } = await best(log(1200));
    expect(name).toBe('One breakpoint after `system[0]` (1 hour)');
    // Ten writes at $0.025 become one at $0.04 and nine reads at $0.001.
    expect(Number(savingUsd)).toBeCloseTo(0.201, 2);
  });
});

/** From the third turn on, the question before the last one is sent again with Windows line endings. */
function withOtherLineEndings(chat, turn) {
  const messages = turnsOf(chat, turn, 2000);
  const respelled = ({ role, content }) => ({ role, content: content.replaceAll('\n', '\r\n') });
  return messages.map((message, index) => (index % 2 === 0 && index < turn * 2 - 2 ? respelled(message) : message));
}

test('a message whose line endings all change is lost too, with what follows it', async () => {
  const rows = each(3, (turn) =>
    row(
      turn,
      body({ messages: withOtherLineEndings(1, turn) }),
      [
        [0, 10_000],
        [10_000, 4000],
        [8000, 10_000],
      ][turn],
    ),
  );
  const [{ kind, usd }] = (await audit(rows)).breaks;
  expect(kind).toBe('line-endings');
  // Three messages of 2,000 tokens were written again, at $2.40 a million over the read price.
  expect(Number(usd)).toBeCloseTo(0.0144, 3);
});

describe('the excerpt of a break', () => {
  const excerpts = async (rows, range) =>
    (await wordedBreaks(rows, range)).map(({ excerpt }) => JSON.stringify(excerpt));

  test('is not from an earlier release that edited the same text', async () => {
    const opening = (index) => (index < 6 ? 'Alpha.' : index < 30 ? 'Beta.' : `Mood: ${prose(index, 3)} Beta.`);
    const rows = manyChats((chat, turn, index) =>
      row(index * 10, body({ system: `${opening(index)} ${HANDBOOK}`, messages: turnsOf(chat, turn) })),
    );
    expect(await excerpts(rows)).toEqual([expect.stringContaining('Mood')]);
  });

  test('is from the span of time that was asked for', async () => {
    const rows = each(9, (index) => row(index * 60, body({ system: stamped(index), messages: turnsOf(index, 0, 5) })));
    expect(await excerpts(rows, { from: START + 7 * 60_000 })).toEqual([expect.stringContaining('"changed":"07"')]);
  });

  const withOldRepliesCut = (chat, turn) =>
    turnsOf(chat, turn, 600).map((message, index) =>
      index % 2 === 1 && index < turn * 2 - 1 ? { ...message, content: `[cut] ${index}` } : message,
    );

  test.each([
    ['line endings', withOtherLineEndings, '\\r'],
    ['shortened replies', withOldRepliesCut, '[cut]'],
  ])('is there for %s that first come after most text is no longer kept', async (_, turns, quoted) => {
    const document = each(200_000, (index) => `Line ${index} of a very long document.\n`).join('');
    const rows = [
      row(0, body({ messages: [{ role: 'user', content: document }] })),
      ...each(5, (turn) => row(1000 + turn, body({ messages: turns(1, turn) }))),
    ];
    expect((await excerpts(rows))[0]).toContain(quoted);
  });
});

describe('a break is priced at what its fix would save', () => {
  const expectCost = async (rows, kind, requests, usd) => {
    const { breaks } = await audit(rows);
    expect(breaks).toMatchObject([{ kind, requests }]);
    expect(Math.abs(Number(breaks[0].usd) / usd - 1)).toBeLessThan(0.1);
  };
  const windowOf = (turn, size) => turnsOf(1, turn, size).slice(-5);

  test('on Gemini 4, where the last 2,050 tokens are billed again with or without the fault', async () => {
    const rows = each(8, (turn) => {
      const contents = windowOf(turn, 200).map(({ role, content }) => ({
        role: role === 'user' ? role : 'model',
        parts: [{ text: content[0].text ?? content }],
      }));
      const request = { model: 'gemini-4-argon', systemInstruction: { parts: [{ text: HANDBOOK }] }, contents };
      return row(turn * 10, request);
    });
    // The whole window has about 1,000 tokens, so none of it could have been read.
    expect(await causes(rows)).toEqual([]);
  });

  test('when the provider has also dropped the handbook before a sliding window', async () => {
    const counts = (turn) => (turn === 4 ? [0, 13_000] : [8000, 5000]);
    const rows = each(4, (index) => row(index, body({ messages: windowOf(index + 2, 1000) }), counts(index + 2)));
    // Three requests each wrote three old messages of 1,000 tokens, at $2.40 a million over the read price.
    await expectCost(rows, 'history-rewritten', 3, 3 * 3000 * 2.4e-6);
  });

  test('when a long tool result comes back with its keys in another order', async () => {
    const result = (index, isOld) => {
      const [title, text] = [`Ticket ${index}`, prose(index + 40, 2000)];
      return JSON.stringify(isOld ? { text, title } : { title, text });
    };
    const messagesAt = (last) => [
      { role: 'user', content: 'Go on.' },
      ...each(last + 1, (index) => {
        const [id, content] = [`toolu_${index}`, result(index, index < last)];
        return [
          { role: 'assistant', content: [{ type: 'tool_use', id, name: 'find', input: { index } }] },
          { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content, ...(index === last && MARK) }] },
        ];
      }).flat(),
    ];
    const rows = each(3, (last) => row(last, body({ messages: messagesAt(last) }), [8000, 2000 * (last + 1)]));
    // The second request could have read one result of 2,000 tokens, and the third two.
    await expectCost(rows, 'key-order', 2, 6000 * 2.4e-6);
  });

  test('when a conversation gains a tool that others already have', async () => {
    const [few, more] = [[tool('find')], [tool('find'), tool('escalate')]];
    const rows = [
      row(0, body({ tools: more, messages: turnsOf(2, 0, 500) }), [0, 9300]),
      row(1, body({ tools: few, messages: turnsOf(1, 0, 500) }), [0, 8900]),
      row(2, body({ tools: few, messages: turnsOf(1, 1, 500) }), [8900, 1000]),
      row(3, body({ tools: more, messages: turnsOf(1, 2, 500) }), [8800, 2500]),
      row(100, body({ tools: few, messages: turnsOf(3, 0, 500) }), [8400, 500]),
    ];
    // Only the three old messages of 500 tokens were lost.
    await expectCost(rows, 'tools-changed', 1, 1500 * 2.4e-6);
  });

  test('when a conversation comes back from a pause to an unmarked handbook that another is using', async () => {
    const request = (chat, turn) => ({ ...body({ messages: turnsOf(chat, turn) }), system: HANDBOOK });
    const rows = [
      row(0, request(1, 0), [0, 8100]),
      row(200, request(2, 0), [0, 8100]),
      row(400, request(1, 1), [0, 8300]),
    ];
    await expectCost(rows, 'breakpoint-after-change', 2, 2 * 8000 * 2.4e-6);
  });
});

describe('in sparse traffic, a break costs what the same requests save without the fault', () => {
  const TOOLS = [tool('find'), tool('refund'), tool('escalate')];
  const rotated = (by) => [...TOOLS.slice(by % 3), ...TOOLS.slice(0, by % 3)];
  const handbook = prose(1, 3000);
  const SOUND = { tools: TOOLS, system: handbook };
  const FAULTS = {
    'an order of tools for each request': ({ second }) => ({ tools: rotated(second) }),
    'an order of tools for each conversation': ({ chat }) => ({ tools: rotated(chat) }),
    'the time at which a conversation began': ({ chat }) => ({ system: `Began: 09:${10 + chat}:00\n${handbook}` }),
    'the name of a user who comes back': ({ chat }) => ({
      system: `You are talking to ${['Ann Wong', 'Bob Diaz', 'Carla Rao'][chat % 3]}.\n${handbook}`,
    }),
  };

  /** A 5-minute cache with entries after the system prompt and the last turn. A word is a token. */
  function play(requests) {
    const expiries = new Map();
    return requests.map(({ second, tools, system, messages }) => {
      const parts = [JSON.stringify([tools, system]), ...messages.map(({ content }) => content[0].text ?? content)];
      const prefixes = parts.map((_, last) => parts.slice(0, last + 1).join(' '));
      const hit = prefixes.findLast((prefix) => expiries.get(prefix) > second) ?? '';
      for (const prefix of [hit, prefixes[0], prefixes.at(-1)]) expiries.set(prefix, second + 300);
      const [read, all] = [hit, prefixes.at(-1)].map((text) => text.split(/ |\\n|\n/).length - 1);
      return [read, all - read];
    });
  }

  const pause = fc.oneof(fc.integer({ min: 10, max: 200 }), fc.integer({ min: 10, max: 700 }));
  const traffic = fc.array(fc.array(pause, { minLength: 1, maxLength: 3 }), { minLength: 15, maxLength: 20 });

  test.each(Object.entries(FAULTS))('%s', async (_, faultOf) => {
    const property = fc.asyncProperty(traffic, async (chatPauses) => {
      let start = 0;
      const turns = chatPauses.flatMap(([first, ...later], chat) => {
        start += first;
        let second = start;
        return [0, ...later].map((wait, turn) => {
          second += wait;
          return { chat, second, messages: turnsOf(chat, turn) };
        });
      });
      const sound = turns.sort((a, b) => a.second - b.second).map((turn) => ({ ...SOUND, ...turn }));
      fc.pre(new Set(sound.map(({ second }) => second)).size === sound.length);
      const faulty = sound.map((request) => ({ ...request, ...faultOf(request) }));
      const [counts, soundCounts] = [play(faulty), play(sound)];
      const lost = counts.reduce((sum, [read], index) => sum + soundCounts[index][0] - read, 0);

      const { breaks } = await audit(
        faulty.map(({ chat, second, ...rest }, index) => row(second, body(rest), counts[index])),
      );
      const usd = breaks.reduce((sum, one) => sum + Number(one.usd), 0);
      expect(Math.abs(usd / (lost * 2.4e-6) - 1)).toBeLessThan(0.08);
    });
    await fc.assert(property, { seed: 20270103, numRuns: 5 });
  });
});
