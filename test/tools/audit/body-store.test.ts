import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cachesAt } from '../../../src/core/engine/caches.ts';
import { findModel } from '../../../src/core/engine/models.ts';
import { Simulator } from '../../../src/core/engine/simulator.ts';
import { LaterPrefixes } from '../../../src/tools/audit/bodies/later-prefixes.ts';
import { bodyKeeper } from '../../../src/tools/audit/bodies/store/keeper.ts';
import { LoggedBodies } from '../../../src/tools/audit/bodies/store/logged-bodies.ts';
import { promptOf } from '../../../src/tools/check/read/shapes.ts';
import { dataset } from '../../support/real-dataset.ts';

const RUNS = { seed: 20270102, numRuns: 100 };

const text = fc.constantFrom(
  'Hi',
  'Où est 注文 42? 🙂',
  'A long line. '.repeat(200),
  `Now\n${'A long line. '.repeat(200)}`,
);
const marker = fc.constantFrom(
  {},
  { cache_control: { type: 'ephemeral' } },
  { cache_control: { type: 'ephemeral', ttl: '1h' } },
);
const part = fc.tuple(text, marker).map(([text, marker]) => ({ type: 'text', text, ...marker }));
const message = fc.oneof(
  fc.record({
    role: fc.constantFrom('user', 'assistant'),
    content: fc.oneof(text, fc.array(part, { minLength: 1, maxLength: 2 })),
  }),
  fc.record({ role: fc.constant('tool'), tool_call_id: fc.constantFrom('a', 'b'), content: text }),
);
const request = fc.record({
  model: fc.constantFrom('gpt-5.4', 'claude-sonnet-5-5'),
  prompt_cache_key: fc.constantFrom(undefined, 'one', 'two'),
  tools: fc.array(
    text.map((description) => ({ type: 'function', function: { name: 'find', description } })),
    { maxLength: 2 },
  ),
  messages: fc.array(message, { minLength: 1, maxLength: 4 }),
});

const gistOf = ({ model, keys, blocks }) => ({
  model,
  key: keys.prompt_cache_key.value,
  blocks: blocks.map(({ path, hash, marker, message, text, value, contents }) => ({
    path,
    hash,
    marker,
    message,
    content: text ?? value,
    words: contents.words.toFixed(2),
    pieces: contents.pieces?.map(({ hash }) => hash),
  })),
});

test('bodies that several threads have kept come back as they were read', () => {
  const property = fc.property(fc.array(request, { minLength: 1, maxLength: 6 }), (requests) => {
    const keepers = [bodyKeeper(), bodyKeeper()];
    const records = requests.map((body, index) => {
      const record = {};
      keepers[index % 2].onRequestBody(record, body);
      return record;
    });
    const bodies = new LoggedBodies(structuredClone(keepers.flatMap(({ kept }) => kept())));
    for (const [index, { body }] of records.entries()) {
      const { prompt } = bodies.withText({ prompt: bodies.promptOf(body) });
      expect(gistOf(prompt)).toEqual(gistOf(promptOf(requests[index])));
    }
  });
  fc.assert(property, RUNS);
});

test('forgetting the prefixes that never come again changes no request’s usage', () => {
  const at = Date.parse('2026-12-01');
  const [cache] = cachesAt(findModel(dataset, 'claude-sonnet-5-5', at), at).filter(
    ({ mode }) => mode.placement === 'markers',
  );
  const prompt = fc.array(fc.tuple(fc.constantFrom(1, 2), fc.boolean()), { minLength: 1, maxLength: 6 });
  const property = fc.property(fc.array(prompt, { maxLength: 30 }), (prompts) => {
    const requests = prompts.map((blocks, index) => {
      let id = 0;
      const segments = blocks.map(([block, isMarked]) => {
        id = id * 3 + block;
        return { id, tokens: 1000, marker: isMarked ? cache : undefined };
      });
      return { at: at + index * 60_000, segments, output: 0 };
    });
    const later = new LaterPrefixes();
    const recurring = requests
      .toReversed()
      .map(({ segments }) => later.add(segments.map(({ id }) => id)))
      .reverse();
    const [remembering, forgetting] = [new Simulator(), new Simulator()];
    for (const [index, each] of requests.entries())
      expect(forgetting.play({ ...each, recurring: recurring[index] })).toEqual(remembering.play(each));
  });
  fc.assert(property, RUNS);
});
