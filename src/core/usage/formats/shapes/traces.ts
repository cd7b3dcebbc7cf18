/** Spans, log events and observations. */
import { type Shape, within } from './shape.ts';

const genAi = (names: string): string => within('gen_ai.usage', names);

const TELEMETRY: Shape = {
  name: 'OpenTelemetry span',
  input: genAi('input_tokens prompt_tokens'),
  includesCache: true,
  read: genAi(`cache_read.input_tokens cache_read_input_tokens input_tokens.cached details.cache_read_tokens
    details.cache_read_input_tokens`),
  write: genAi(`cache_write.input_tokens cache_creation.input_tokens cache_write_input_tokens
    cache_creation_input_tokens input_tokens.cache_write details.cache_write_tokens details.cache_creation_input_tokens`),
  lifetimes: 'anthropic.usage.cache_creation *',
  output: genAi('output_tokens completion_tokens'),
  reasoning: genAi('reasoning.output_tokens reasoning_tokens details.reasoning_tokens details.thoughts_tokens'),
  total: 'gen_ai.usage.total_tokens llm.usage.total_tokens',
};

const ai = (names: string): string => within('ai.usage', names);

const AI_SDK_SPAN: Shape = {
  name: 'AI SDK span',
  when: within('ai.usage.inputTokenDetails', 'noCacheTokens cacheReadTokens cacheWriteTokens'),
  input: `${ai('inputTokens promptTokens')} gen_ai.usage.input_tokens`,
  includesCache: true,
  fresh: ai('inputTokenDetails.noCacheTokens'),
  read: ai('inputTokenDetails.cacheReadTokens cachedInputTokens'),
  write: ai('inputTokenDetails.cacheWriteTokens'),
  output: `${ai('outputTokens completionTokens')} gen_ai.usage.output_tokens`,
  reasoning: ai('outputTokenDetails.reasoningTokens reasoningTokens'),
  total: ai('totalTokens'),
};

const CLAUDE_CODE_EVENT: Shape = {
  name: 'Claude Code telemetry',
  isWrittenBy: ({ scope, event, provider, model }) =>
    event === 'api_request' || /claude[-_]code/.test(scope + event + provider + model),
  when: 'cache_read_tokens cache_creation_tokens',
  input: 'input_tokens',
  includesCache: false,
  read: 'cache_read_tokens',
  write: 'cache_creation_tokens',
  output: 'output_tokens',
  agent: 'claude-code',
};

export const TRACES: Shape[] = [
  AI_SDK_SPAN,
  { ...AI_SDK_SPAN, when: ai('inputTokens promptTokens cachedInputTokens'), includesCache: 'by-provider' },
  { ...TELEMETRY, isWrittenBy: ({ event }) => event === 'gen_ai.client.inference.operation.details', summary: 'echo' },
  // These copy the provider's own count. Where an exporter dropped the scope, they cannot be told from the others.
  { ...TELEMETRY, isWrittenBy: ({ scope }) => scope === 'opentelemetry.instrumentation.bedrock', includesCache: false },
  { ...TELEMETRY, isWrittenBy: ({ scope }) => /ruby_?llm/i.test(scope), includesCache: 'unknown' },
  {
    ...TELEMETRY,
    isWrittenBy: ({ scope, provider }) => scope === '' && /^aws|bedrock/i.test(provider),
    includesCache: 'unknown',
  },
  TELEMETRY,
  {
    name: 'OpenInference span',
    input: 'llm.token_count.prompt',
    // Its Bedrock package leaves the cache out, which the total shows.
    includesCache: true,
    read: 'llm.token_count.prompt_details.cache_read',
    write: 'llm.token_count.prompt_details.cache_write',
    output: 'llm.token_count.completion',
    reasoning: 'llm.token_count.completion_details.reasoning',
    total: 'llm.token_count.total',
  },
  // With traces on, each request is logged both ways.
  { ...CLAUDE_CODE_EVENT, name: 'Claude Code span', isWrittenBy: ({ event }) => event === 'claude_code.llm_request' },
  CLAUDE_CODE_EVENT,
  {
    name: 'Gemini CLI telemetry',
    when: 'cached_content_token_count thoughts_token_count tool_token_count',
    input: 'input_token_count',
    includesCache: true,
    extraInput: 'tool_token_count',
    read: 'cached_content_token_count',
    output: 'output_token_count',
    extraOutput: 'thoughts_token_count',
    total: 'total_token_count',
    agent: 'gemini-cli',
  },
  ...['usageDetails', 'usage_details'].map(
    (parent): Shape => ({
      name: 'Langfuse observation',
      input: `${parent}.input`,
      includesCache: false,
      read: within(parent, 'input_cached_tokens input_cache_read cache_read_input_tokens'),
      write: within(parent, 'input_cache_creation input_cache_write cache_creation_input_tokens'),
      lifetimes: parent,
      splitIsExtra: true,
      output: `${parent}.output`,
      extraOutput: within(parent, 'output_reasoning output_reasoning_tokens'),
      reasoning: `${parent}.completion_details.reasoning`,
      total: `${parent}.total`,
      totalHasCache: true,
    }),
  ),
];
