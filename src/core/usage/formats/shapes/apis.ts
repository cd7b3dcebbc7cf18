/** Providers' responses and reports, the SDKs around them, and our own CSV. */
import { CODEX } from './agents.ts';
import { type Shape, within } from './shape.ts';

/** OpenAI's details object, which gateways and compatible APIs fill with names of their own. */
function details(parents: string): Pick<Shape, 'read' | 'write' | 'lifetimes'> {
  const writes = 'cache_write_tokens cache_creation_tokens cache_creation_input_tokens cacheWriteTokens';
  const splits = 'cache_write_tokens_details cache_write_details cache_creation_token_details cache_creation';
  return {
    read: `${within(parents, 'cached_tokens cachedTokens')} cache_read_input_tokens cached_tokens
      prompt_cache_hit_tokens num_cached_tokens cached_prompt_text_tokens`,
    write: `${within(parents, writes)} cache_creation_input_tokens cache_write_tokens`,
    lifetimes: `${within(parents, splits)} cache_creation`,
  };
}

/** Frameworks keep the split by lifetime only in `raw`, the provider's original object. */
const RAW_SPLITS = within('raw', `cacheDetails ${details('input_tokens_details prompt_tokens_details').lifetimes}`);

export const ANTHROPIC: Shape = {
  name: 'Anthropic response',
  when: 'cache_read_input_tokens cache_creation_input_tokens cache_creation',
  input: 'input_tokens',
  includesCache: false,
  read: 'cache_read_input_tokens',
  write: 'cache_creation_input_tokens',
  lifetimes: 'cache_creation',
  output: 'output_tokens',
};

const CHAT: Shape = {
  name: 'Chat Completions response',
  input: 'prompt_tokens promptTokens',
  includesCache: true,
  fresh: 'prompt_cache_miss_tokens',
  ...details('prompt_tokens_details promptTokensDetails prompt_token_details'),
  output: 'completion_tokens completionTokens',
  reasoning: 'completion_tokens_details.reasoning_tokens reasoning_tokens',
  isProvidersOwn: true,
  total: 'total_tokens totalTokens',
  oldFault: {
    before: Date.UTC(2026, 0),
    leftOut: 'writes',
    on: /^cache_creation_input_tokens|claude/,
    note: 'prompt_tokens is too small to include the writes, so they were added: LiteLLM left them out in 2025.',
  },
};

export const BEDROCK: Shape = {
  name: 'Bedrock response',
  when: 'cacheReadInputTokens cacheWriteInputTokens cacheReadInputTokenCount cacheWriteInputTokenCount',
  input: 'inputTokens inputTokenCount',
  includesCache: false,
  read: 'cacheReadInputTokens cacheReadInputTokenCount',
  write: 'cacheWriteInputTokens cacheWriteInputTokenCount cacheCreationInputTokens',
  lifetimes: 'cacheDetails',
  output: 'outputTokens outputTokenCount',
  total: 'totalTokens',
  totalHasCache: true,
  totalOmitsCacheOn: /claude/,
};

const LANGCHAIN: Shape = {
  name: 'LangChain message',
  when: 'input_token_details',
  input: 'input_tokens',
  includesCache: true,
  read: within('input_token_details', 'cache_read priority_cache_read flex_cache_read'),
  write: within('input_token_details', 'cache_creation priority_cache_creation flex_cache_creation'),
  lifetimes: `input_token_details ${RAW_SPLITS}`,
  output: 'output_tokens',
  reasoning: 'output_token_details.reasoning',
  total: 'total_tokens',
  oldFault: {
    before: Date.UTC(2026, 0),
    leftOut: 'cache',
    on: /claude/,
    note: 'input_tokens is too small to include the cache, so it was added: LangChain.js left it out in 2025.',
  },
};

export const GEMINI: Shape = {
  name: 'Gemini response',
  input: 'promptTokenCount prompt_token_count',
  includesCache: true,
  extraInput: 'toolUsePromptTokenCount tool_use_prompt_token_count',
  read: 'cachedContentTokenCount cached_content_token_count',
  output: 'candidatesTokenCount candidates_token_count responseTokenCount generation_token_count',
  extraOutput: 'thoughtsTokenCount thoughts_token_count',
  total: 'totalTokenCount total_token_count',
  omitsZeros: true,
};

const RESPONSES: Shape = {
  name: 'Responses API response',
  input: 'input_tokens',
  includesCache: true,
  ...details('input_tokens_details prompt_tokens_details'),
  output: 'output_tokens',
  reasoning: 'output_tokens_details.reasoning_tokens',
  total: 'total_tokens',
};

const OWN_CSV: Shape = {
  name: 'Plain CSV',
  input: 'fresh_input',
  includesCache: false,
  read: 'cache_read read',
  write: 'cache_write write',
  lifetimes: '*',
  output: 'output output_tokens',
  extraOutput: 'extra_output',
  reasoning: 'reasoning reasoning_tokens',
};

export const APIS: Shape[] = [
  {
    name: 'OpenAI usage report',
    when: 'num_model_requests input_cached_tokens input_uncached_tokens',
    input: 'input_tokens',
    includesCache: true,
    fresh: 'input_uncached_tokens',
    read: 'input_cached_tokens',
    write: 'input_cache_write_tokens',
    lifetimes: '*',
    output: 'output_tokens',
    totals: true,
  },
  {
    name: 'AI SDK result',
    when: 'inputTokenDetails inputTokens.total',
    input: 'inputTokens.total inputTokens',
    includesCache: true,
    fresh: 'inputTokenDetails.noCacheTokens inputTokens.noCache',
    read: 'inputTokenDetails.cacheReadTokens inputTokens.cacheRead cachedInputTokens',
    write: 'inputTokenDetails.cacheWriteTokens inputTokens.cacheWrite',
    lifetimes: RAW_SPLITS,
    output: 'outputTokens.total outputTokens',
    reasoning: 'outputTokenDetails.reasoningTokens reasoningTokens',
  },
  BEDROCK,
  {
    name: 'AI SDK 5 result',
    when: 'cachedInputTokens cacheCreationInputTokens',
    input: 'inputTokens promptTokens',
    includesCache: 'by-provider',
    read: 'cachedInputTokens',
    write: 'cacheCreationInputTokens',
    lifetimes: RAW_SPLITS,
    output: 'outputTokens completionTokens',
    reasoning: 'reasoningTokens',
    total: 'totalTokens',
  },
  CHAT,
  { ...RESPONSES, when: 'input_tokens_details' },
  LANGCHAIN,
  // These are the names of two writers that disagree.
  { ...CODEX, name: 'API response', needs: 'cache_creation_input_tokens', includesCache: 'unknown' },
  // Anthropic sends no total. A logger that adds one may have added the cache to the input too.
  {
    ...ANTHROPIC,
    name: 'API response',
    needs: 'total_tokens',
    total: 'total_tokens',
    includesCache: 'unknown',
    readsLikeWrites: true,
  },
  // These models' own APIs never use Anthropic's names, so a logger chose them, and may have kept the provider's input.
  {
    ...ANTHROPIC,
    name: 'API response',
    isWrittenBy: ({ event, model }) => event !== 'message' && /(^|\/)(gpt|o\d|gemini)/.test(model),
    includesCache: 'unknown',
    readsLikeWrites: true,
  },
  ANTHROPIC,
  { ...CODEX, name: 'API response', reasoning: 'reasoning_output_tokens', total: 'total_tokens' },
  { ...RESPONSES, name: 'API response', when: 'prompt_tokens_details' },
  { ...RESPONSES, name: 'API response', includesCache: 'unknown', followsProvider: true },
  GEMINI,
  {
    name: 'Gemini interaction',
    when: 'total_cached_tokens total_thought_tokens total_tool_use_tokens input_tokens_by_modality',
    input: 'total_input_tokens',
    includesCache: true,
    extraInput: 'total_tool_use_tokens',
    read: 'total_cached_tokens',
    output: 'total_output_tokens',
    extraOutput: 'total_thought_tokens',
    total: 'total_tokens',
  },
  {
    ...BEDROCK,
    name: 'Bedrock or AI SDK result',
    when: undefined,
    includesCache: 'unknown',
    reasoning: 'reasoningTokens',
  },
  {
    name: 'Cohere response',
    input: 'billed_units.input_tokens',
    includesCache: 'unknown',
    output: 'billed_units.output_tokens',
    repeats: 'input_tokens output_tokens cached_tokens',
    omitsZeros: true,
  },
  { ...ANTHROPIC, name: 'Anthropic usage report', when: undefined, input: 'uncached_input_tokens', totals: true },
  {
    name: 'Claude Console export',
    input: 'usage_input_tokens_no_cache',
    includesCache: false,
    read: 'usage_input_tokens_cache_read',
    write: 'usage_input_tokens_cache_write',
    lifetimes: '*',
    output: 'usage_output_tokens',
    totals: true,
  },
  {
    name: 'OpenRouter activity',
    input: 'native_tokens_prompt tokens_prompt',
    includesCache: true,
    read: 'native_tokens_cached tokens_cached',
    output: 'native_tokens_completion tokens_completion',
    reasoning: 'native_tokens_reasoning tokens_reasoning',
    repeats: 'tokens_prompt tokens_completion',
    host: 'openrouter',
    writesHidden: true,
  },
  {
    name: 'OpenAI usage report',
    input: 'input_uncached_tokens',
    includesCache: false,
    read: 'input_cached_tokens',
    write: 'input_cache_write_tokens',
    lifetimes: '*',
    output: 'output_tokens',
    totals: true,
  },
  OWN_CSV,
  { ...OWN_CSV, input: 'total_input', includesCache: true },
];
