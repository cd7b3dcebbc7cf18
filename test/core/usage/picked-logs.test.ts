/** Agents' logs are read without decoding most of each row. These tests hold that to parsing every row whole. */
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readUsage } from '../../../src/core/usage/read.ts';
import { assistantRow, faultsIn, inChunks, stamp, tokensOf, unpacked, userRow } from './support.ts';

const QUOTED = JSON.stringify(assistantRow(0, 'quoted'));
const text = fc.constantFrom('Done.', QUOTED, 'C:\\', 'a\n"usage":{"input_tokens":9}', '→ }]', 'x'.repeat(1500));
const count = fc.constantFrom(0, 7, 70, 7000, 1_234_567_890);

const claudeUsage = fc.record(
  {
    output_tokens: count,
    cache_creation: fc.constant({ ephemeral_5m_input_tokens: 1000, ephemeral_1h_input_tokens: 500 }),
    server_tool_use: fc.record({ web_search_requests: fc.nat(1) }),
    service_tier: fc.constantFrom('standard', 'priority', null),
    iterations: fc.constantFrom(null, [], [{ type: 'compaction', input_tokens: 9, output_tokens: 9, model: 'm' }]),
    output_tokens_details: fc.record({ thinking_tokens: count }),
    new_tokens: count,
  },
  { requiredKeys: [] },
);

const claudeTurn = fc.tuple(text, claudeUsage, claudeUsage, fc.boolean()).map(([content, first, last, isAgent]) => {
  return (turn) => {
    const result = [{ type: 'tool_result', content }];
    const toolUseResult = { timestamp: stamp(0), type: 'assistant', stdout: content, usage: { input_tokens: 5 } };
    const rows = [
      userRow(turn * 10, turn % 2 ? result : content, { toolUseResult }),
      assistantRow(turn * 10 + 1, `msg_${turn}`, first),
      assistantRow(turn * 10 + 2, `msg_${turn}`, last),
    ];
    const nested = (message) => ({ type: 'progress', isSidechain: false, data: { agentId: 'a', message } });
    return [{ type: 'file-history-snapshot', snapshot: { content } }, ...(isAgent ? rows.map(nested) : rows)];
  };
});

const codexTurn = fc.tuple(text, fc.boolean()).map(([output, hasNewCount]) => (turn) => {
  const row = (type, payload) => ({ timestamp: stamp(turn * 10), type, payload });
  const tokens = (times) => ({ input_tokens: 900 * times, cached_input_tokens: 600 * times, output_tokens: times });
  const last = { ...tokens(1), ...(hasNewCount && { new_tokens: 77 }) };
  return [
    row(turn === 0 ? 'session_meta' : 'turn_context', { id: 's', model: 'gpt-5.4' }),
    row('response_item', { type: 'function_call_output', output }),
    row('event_msg', { type: 'token_count', info: { total_token_usage: tokens(turn + 1), last_token_usage: last } }),
  ];
});

const withKeys = (order) => (_, value) =>
  value?.constructor === Object ? Object.fromEntries(order(Object.entries(value))) : value;
const sorted = withKeys((entries) => entries.sort(([a], [b]) => a.localeCompare(b)));
const reversed = withKeys((entries) => entries.reverse());

const writer = fc.constantFrom(
  (row) => JSON.stringify(row),
  (row) => JSON.stringify(row, sorted),
  (row) => JSON.stringify(row, reversed),
  (row) => `${JSON.stringify(row)}\r`,
  (row) => JSON.stringify(row, null, 2),
  // As Python writes it.
  (row) => JSON.stringify(row, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ', '),
  (row) => JSON.stringify(row).replace('"web_search_requests"', '\n$&'),
);

async function readIn(log, chunkSize, options = {}) {
  const { records, problems } = unpacked(await readUsage('log.jsonl', inChunks(log, chunkSize), options));
  return { records: records.map(({ kept, ...record }) => record), problems };
}

describe.each([
  ['Claude Code', claudeTurn],
  ['Codex', codexTurn],
])('%s', (_, turn) => {
  const rows = fc.array(turn, { minLength: 2, maxLength: 6 }).map((turns) => turns.flatMap((rowsOf, at) => rowsOf(at)));
  const chunkSize = fc.constantFrom(97, 4096, 65_536);

  test('a log gives the same records and problems as when every row is parsed whole', async () => {
    const property = fc.asyncProperty(rows, writer, chunkSize, async (values, write, size) => {
      const log = `${values.map(write).join('\n')}\n`;
      // A field to keep may be anywhere, so then nothing is skipped.
      const whole = await readIn(log, size, { keep: ['absent'] });
      expect(whole.records.length).toBeGreaterThan(0);
      expect(await readIn(log, size)).toEqual(whole);
    });
    await fc.assert(property, { seed: 1 });
  });

  test('a line that is cut, with or without its line break, is reported', async () => {
    const property = fc.asyncProperty(rows, fc.nat(), fc.nat(), fc.boolean(), async (values, which, where, isGlued) => {
      const lines = values.map((row) => `${JSON.stringify(row)}\n`);
      const line = 1 + (which % (lines.length - 1));
      lines[line] = lines[line].slice(0, 1 + (where % (lines[line].length - 2))) + (isGlued ? '' : '\n');
      expect(faultsIn(await readIn(lines.join(''), 4096)).join()).toMatch(/JSON/);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('lines that have lost only their line breaks are all read', async () => {
    const property = fc.asyncProperty(rows, async (values) => {
      const lines = values.map((row) => JSON.stringify(row));
      expect(tokensOf(await readIn(lines.join(''), 4096))).toEqual(tokensOf(await readIn(lines.join('\n'), 4096)));
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});
