/** The one token estimator. Its figures are in `data/request-rules/tokens.json`. */
import file from '../../../data/request-rules/tokens.json' with { type: 'json' };
import { type CountedModel, type Factors, factorsOf } from './factors.ts';
import { type ModelRule, rulesFor } from './model-rules.ts';
import { countText, type TextCount } from './text.ts';

/** The tokens that a model's provider adds to a request. */
interface AddedTokens {
  perRequest: number;
  perMessage: number;
  /** For each field of a schema or of a tool's input. */
  perField: number;
  perTool: number;
  perToolCall: number;
  perToolResult: number;
  /** Hidden instructions when there are tools. They differ when a call is forced, or parallel calls are off. */
  toolPrompt: number;
  forcedToolPrompt?: number;
  serialToolPrompt?: number;
  /** The share of the tool prompt that stands after the system prompt. */
  toolPromptLateShare: number;
  /** Hidden instructions for structured output, beside the schema itself. */
  formatPrompt: number;
  /** For each character of encrypted reasoning. */
  perEncryptedCharacter: number;
  /** The hidden definitions of the provider's own tools, by how their `type` starts. */
  builtInTools: Record<string, number>;
}

export type TokenRules = Factors & AddedTokens;

const RULES = file.rules as ModelRule<AddedTokens>[];

export const tokenRulesOf = (model: CountedModel): TokenRules => ({
  ...rulesFor<AddedTokens>(model.id, file.defaults, RULES),
  ...factorsOf(model),
});

export const tokensIn = ({ words, symbols }: TextCount, rules: TokenRules): number =>
  words * rules.wordFactor + symbols * rules.symbolFactor;

export const estimateTokens = (text: string, model: CountedModel): number =>
  Math.round(tokensIn(countText(text), tokenRulesOf(model)));
