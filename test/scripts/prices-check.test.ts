import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { genaiPrices } from '../../scripts/prices/catalogues/genai-prices.ts';
import { asLitellm } from '../../scripts/prices/catalogues/litellm.ts';
import { asModelsDev } from '../../scripts/prices/catalogues/models-dev.ts';
import { compare } from '../../scripts/prices/compare.ts';
import { inventedDataset, NOW, RATES } from '../support/invented.ts';
import { folderWith, priceFile } from '../support/price-folder.ts';
import { dataset } from '../support/real-dataset.ts';
import { runScript } from './run-script.ts';

const ENTRY = {
  litellm_provider: 'example',
  mode: 'chat',
  input_cost_per_token: 1e-5,
  cache_read_input_token_cost: 1e-6,
  cache_creation_input_token_cost: 1.25e-5,
  cache_creation_input_token_cost_above_1hr: 2e-5,
  output_cost_per_token: 5e-5,
};
const TIERED = inventedDataset({ cards: [{ tiers: [{ ...RATES, above: 200_000, input: 12, output: 75 }] }] });
const withLitellm = (file, ours = inventedDataset()) => compare(ours, asLitellm(file), NOW);
const withModelsDev = (cost, ours = TIERED) =>
  compare(ours, asModelsDev({ example: { models: { 'orchid-1': { cost } } } }), NOW).differences;

describe("LiteLLM's map", () => {
  test('agrees when its prices per token are ours per million', () => {
    expect(withLitellm({ sample_spec: {}, 'orchid-1': ENTRY, 'example/orchid-1': ENTRY })).toEqual({
      compared: 1,
      differences: [],
      lacking: [],
    });
  });

  test('shows only the prices that differ, and ignores those that it lacks', () => {
    const entry = { ...ENTRY, cache_creation_input_token_cost_above_1hr: 1.5e-5, cache_read_input_token_cost: 0 };
    expect(withLitellm({ 'orchid-1-20300101': entry }).differences).toEqual([
      { model: 'orchid-1-20300101', ours: 'write.1h 20', theirs: 'write.1h 15' },
    ]);
  });

  test('has tiers as suffixes or as ranges', () => {
    const suffixed = { ...ENTRY, input_cost_per_token_above_200k_tokens: 1.2e-5 };
    expect(withLitellm({ 'orchid-1': suffixed }, TIERED).differences).toEqual([]);
    const tiered_pricing = [
      { range: [0, 200_000], input_cost_per_token: 1e-5 },
      { range: [200_000, 1e6], input_cost_per_token: 1.3e-5 },
    ];
    expect(withLitellm({ 'orchid-1': { litellm_provider: 'example', tiered_pricing } }, TIERED).differences).toEqual([
      { model: 'orchid-1', ours: 'from 200001 tokens input 12', theirs: 'from 200001 tokens input 13' },
    ]);
  });

  test("lists a model that we lack, unless it is deprecated, not text or another provider's", () => {
    const file = {
      'example/orchid-2': ENTRY,
      'orchid-0': { ...ENTRY, deprecation_date: '2029-01-01' },
      'orchid-embed': { ...ENTRY, mode: 'embedding' },
      'orchid-1': { ...ENTRY, litellm_provider: 'bedrock', input_cost_per_token: 1 },
    };
    expect(withLitellm(file)).toEqual({ compared: 0, differences: [], lacking: ['orchid-2'] });
  });
});

describe('models.dev', () => {
  test('agrees with a tier in either of its forms', () => {
    expect(withModelsDev({ input: 10, context_over_200k: { input: 12 } })).toEqual([]);
    expect(withModelsDev({ input: 10, tiers: [{ input: 12, tier: { type: 'context', size: 200_000 } }] })).toEqual([]);
  });

  test('cannot say that a threshold is inclusive, which is no difference', () => {
    const inclusive = inventedDataset({ cards: [{ tiers: [{ ...RATES, atLeast: 200_000, input: 12 }] }] });
    expect(withModelsDev({ input: 10, context_over_200k: { input: 12 } }, inclusive)).toEqual([]);
    expect(withModelsDev({ input: 10, context_over_200k: { input: 13 } }, inclusive)).toHaveLength(1);
  });

  test('differs when a tier is missing or starts elsewhere', () => {
    const difference = {
      model: 'orchid-1',
      ours: 'from 200001 tokens input 12',
      theirs: 'from 200001 tokens input 10',
    };
    expect(withModelsDev({ input: 10 })).toEqual([difference]);
    expect(withModelsDev({ input: 10, tiers: [{ input: 12, tier: { size: 272_000 } }] })).toEqual([difference]);
  });

  test('may give a free write as the input price', () => {
    expect(withModelsDev({ cache_write: 10 }, inventedDataset({ cards: [{ write: undefined }] }))).toEqual([]);
  });
});

test('genai-prices agrees with dated, tiered and peak prices of ours on a day that it covers', async () => {
  const ids = ['claude-haiku-5-5', 'gpt-5.6-sol', 'gemini-3.8-flash', 'deepseek-flash', 'grok-4.7'];
  const whole = await genaiPrices();
  const only = { ...whole, models: whole.models.filter(({ id }) => ids.includes(id)) };
  const { compared, differences } = compare(dataset, only, Date.parse('2026-10-15T12:00Z'));
  expect(compared).toBeGreaterThanOrEqual(ids.length);
  expect(differences).toEqual([]);
});

test('a list with off-peak prices that we lack gives one result all day', async () => {
  const whole = await genaiPrices();
  const only = { ...whole, models: whole.models.filter(({ id }) => id === 'deepseek-chat') };
  const [morning, evening] = ['06', '19'].map((hour) => compare(dataset, only, Date.parse(`2027-01-02T${hour}:00Z`)));
  expect(morning.compared).toBe(1);
  expect(evening).toEqual(morning);
});

describe('the script', () => {
  const RECORD = 'differences:\n  - { list: litellm, model: orchid-1, ours: read 1, theirs: read 2, reason: Stale. }\n';
  const listWith = (read) => JSON.stringify({ 'orchid-1': { ...ENTRY, cache_read_input_token_cost: read } });

  function check(files, place = 'list.json') {
    const folder = folderWith({ 'example.yaml': priceFile(), ...files });
    const list = place.startsWith('http') ? place : join(folder, place);
    return runScript('prices-check', list, '--data', folder, '--date', '2030-01-07').then((run) => ({
      ...run,
      folder,
    }));
  }

  test('exits 1 on a difference, prints a record to paste, and edits nothing', async () => {
    const { code, out, folder } = await check({ 'list.json': listWith(2e-6) });
    expect(code).toBe(1);
    expect(readFileSync(join(folder, 'example.yaml'), 'utf8')).toBe(priceFile());
    const pasted = `differences:\n${/^ {2}- list:[\s\S]*reason:/m.exec(out)[0]}`;
    const withRecord = (text) => check({ 'list.json': listWith(2e-6), 'examined/differences.yaml': text });
    expect(await withRecord(pasted)).toMatchObject({
      code: 2,
      err: expect.stringContaining('reason is empty: say why'),
    });
    expect((await withRecord(`${pasted} Stale.`)).code).toBe(0);
  });

  test('speaks up again when either side changes', async () => {
    const files = { 'list.json': listWith(2e-6), 'examined/differences.yaml': RECORD };
    expect((await check({ ...files, 'list.json': listWith(3e-6) })).code).toBe(1);
    expect((await check({ ...files, 'example.yaml': priceFile({ cards: [{ read: 1.5 }] }) })).code).toBe(1);
    expect(await check({ ...files, 'list.json': listWith(1e-6) })).toMatchObject({
      code: 0,
      out: expect.stringContaining('Records that no longer match, and can go: orchid-1'),
    });
  });

  test('is quiet about a model left out on purpose', async () => {
    const files = { 'list.json': JSON.stringify({ 'orchid-2': ENTRY }) };
    expect(await check(files)).toMatchObject({ code: 1, out: expect.stringContaining('- orchid-2') });
    const record = 'leftOut: [{ reason: It has no cache., models: [orchid-2] }]';
    expect((await check({ ...files, 'examined/differences.yaml': record })).code).toBe(0);
  });

  test('reads a list from a URL, and says when the server refuses', async () => {
    const server = createServer((request, response) => {
      response.writeHead(request.url === '/list.json' ? 200 : 404).end(listWith(2e-6));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const origin = `http://127.0.0.1:${server.address().port}`;
    expect((await check({}, `${origin}/list.json`)).out).toContain('theirs: read 2');
    expect((await check({}, `${origin}/gone`)).err).toBe(`Cannot read ${origin}/gone: the server answered 404.\n`);
  });

  test.each([
    [{}, 'there is no such file'],
    [{ 'list.json': '<html>' }, 'it is not JSON'],
    [{ 'list.json': '[]' }, "is neither LiteLLM's price map nor the api.json of models.dev"],
    [{ 'list.json': '{"a":{"models":{}}}' }, 'models.dev prices none of our providers'],
  ])('exits 2 on %j', async (files, message) => {
    expect(await check(files)).toMatchObject({ code: 2, err: expect.stringContaining(message) });
  });
});
