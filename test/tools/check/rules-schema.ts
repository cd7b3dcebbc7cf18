/** The shape of the files in `data/request-rules/`. `src/tools/check/rules.ts` documents the fields. */
import { z } from 'zod';
import { SHAPE_NAMES } from '../../../src/tools/check/read/prompt.ts';

const text = z.string().min(1);
const names = z.array(text).min(1);
const amount = z.number().min(0);
const shape = z.enum(Object.keys(SHAPE_NAMES));
const markerStyle = z.enum(['cache_control', 'prompt_cache_breakpoint', 'cachePoint']);

function isPattern(source) {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}
const pattern = text.refine(isPattern, 'use a regular expression');

/** As in the price files. `source` is a key of the file's `sources`. */
const modelRule = {
  models: pattern,
  note: text.optional(),
  source: text,
  checked: z.union([z.iso.date(), z.literal('unknown')]),
  grade: z.enum(['provider', 'second-hand', 'assumed']),
};
const sources = z.record(text, text);

const tokenRules = z.strictObject({
  perRequest: amount,
  perMessage: amount,
  perField: amount,
  perTool: amount,
  perToolCall: amount,
  perToolResult: amount,
  toolPrompt: amount,
  forcedToolPrompt: amount.optional(),
  serialToolPrompt: amount.optional(),
  toolPromptLateShare: amount.max(1),
  formatPrompt: amount,
  perEncryptedCharacter: amount.max(1),
  builtInTools: z.record(text, amount),
});

const factor = z.number().min(0.5).max(3);

export const tokenizersFile = z.strictObject({
  sources,
  rules: z.array(z.strictObject({ wordFactor: factor, symbolFactor: factor, ...modelRule })),
});

export const tokensFile = z.strictObject({
  sources,
  defaults: tokenRules,
  rules: z.array(tokenRules.partial().extend(modelRule)),
});

const refusedCombination = z.strictObject({
  kind: z.enum(['prewarm-refused', 'thread-refused']),
  api: shape,
  field: text,
  is: z.json(),
  with: text,
  values: z.array(z.json()).optional(),
  fix: text.optional(),
});

const requestRules = z
  .strictObject({
    relative: text,
    invalidatedBy: z.record(text, z.enum(['all', 'system', 'messages', 'undocumented'])),
    defaultEffort: text,
    defaultThinking: text,
    parsesArguments: z.boolean(),
    removedBlock: z.strictObject({ start: text, name: text, fix: text }),
    topLevelMarkerFrom: z.record(text, z.iso.date()),
    changesInMessages: text,
    refusedCombinations: z.array(refusedCombination),
  })
  .partial();

export const modelsFile = z.strictObject({ sources, rules: z.array(requestRules.extend(modelRule)) });

const api = z
  .strictObject({
    usualModels: pattern,
    onlyUsualModels: z.boolean(),
    platform: text,
    refusedLifetimes: names,
    messageMarkers: z.array(markerStyle),
  })
  .partial();

const marker = z.strictObject({
  usualModels: pattern,
  apis: z.array(shape),
  example: z.record(text, text),
  optionalFields: names,
  notOn: z.array(z.enum(['tool', 'tool-call', 'tool-result', 'image', 'file'])).optional(),
});

const platform = z
  .strictObject({ version: text, routing: text, session: text, translatesMarkers: z.boolean() })
  .partial()
  .extend({ id: text });

export const apisFile = z.strictObject({
  apis: z.partialRecord(shape, api),
  markers: z.record(markerStyle, marker),
  platforms: z.array(platform),
  statedDefaults: z.record(text, z.array(z.json())),
});

export const frameworksFile = z.array(
  z
    .strictObject({ requestFields: names, messageFields: names, types: names, advice: text })
    .partial()
    .extend({ name: text }),
);
