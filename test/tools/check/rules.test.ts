import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { platformsIn } from '../../../src/core/engine/look-up.ts';
import { tokenRulesOf } from '../../../src/core/tokens/estimate.ts';
import { PLATFORMS } from '../../../src/tools/check/rules.ts';
import { dataset, realModel } from '../../support/real-dataset.ts';
import { apisFile, frameworksFile, modelsFile, tokenizersFile, tokensFile } from './rules-schema.ts';
import { AT } from './support.ts';

const file = (name) => JSON.parse(readFileSync(`data/request-rules/${name}.json`, 'utf8'));

test.each([
  ['apis', apisFile],
  ['frameworks', frameworksFile],
  ['models', modelsFile],
  ['tokenizers', tokenizersFile],
  ['tokens', tokensFile],
])('%s.json has the shape of its schema', (name, schema) => {
  expect(schema.safeParse(file(name)).error?.issues).toBeUndefined();
});

test.each(['models', 'tokenizers', 'tokens'])(
  'each rule of %s.json cites one of its sources, and each source is cited',
  (name) => {
    const { sources, rules } = file(name);
    expect(new Set(rules.map(({ source }) => source))).toEqual(new Set(Object.keys(sources)));
  },
);

test('the relatives and the platforms that the rules name are in the dataset', () => {
  const relatives = file('models').rules.flatMap(({ relative }) => relative ?? []);
  expect(relatives.map((id) => realModel(id, AT).id)).toEqual(relatives);
  expect(platformsIn(dataset).map(({ id }) => id)).toEqual(expect.arrayContaining(PLATFORMS.map(({ id }) => id)));
});

test.each([
  ['claude-3-5-haiku', 264],
  ['claude-sonnet-4', 313],
  ['claude-opus-4-1', 313],
  ['claude-haiku-4-5', 496],
  ['claude-opus-4-7', 675],
  ['claude-opus-4-8', 290],
  ['claude-sonnet-5', 354],
])("%s has the tool prompt of Anthropic's table, %i tokens", (id, tokens) => {
  expect(tokenRulesOf({ id }).toolPrompt).toBe(tokens);
});
