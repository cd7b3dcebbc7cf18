/** Gateways and frameworks that reuse a provider's names, and are known by some other field. */
import { type Shape, within } from './shape.ts';

const PYDANTIC_AI: Shape = {
  name: 'Pydantic AI message',
  input: 'input_tokens',
  includesCache: true,
  read: 'cache_read_tokens',
  write: 'cache_write_tokens',
  output: 'output_tokens',
  reasoning: 'details.reasoning_tokens details.thoughts_tokens details.thinking_tokens',
};

export const GATEWAYS: Shape[] = [
  {
    name: 'Helicone request',
    when: 'prompt_cache_read_tokens prompt_cache_write_tokens',
    input: 'prompt_tokens',
    includesCache: 'unknown',
    read: 'prompt_cache_read_tokens',
    write: 'prompt_cache_write_tokens',
    output: 'completion_tokens',
    reasoning: 'reasoning_tokens',
    total: 'total_tokens',
  },
  {
    name: 'Braintrust span',
    when: 'prompt_cached_tokens prompt_cache_creation_tokens',
    needs: 'tokens',
    input: 'prompt_tokens',
    includesCache: true,
    read: 'prompt_cached_tokens',
    write: 'prompt_cache_creation_tokens',
    output: 'completion_tokens',
    total: 'tokens',
  },
  { name: 'Ollama response', input: 'prompt_eval_count', includesCache: true, output: 'eval_count', host: 'ollama' },
  {
    name: 'LangSmith run',
    when: 'run_type prompt_token_details.cache_read prompt_token_details.cache_creation',
    input: 'prompt_tokens',
    includesCache: true,
    read: within('prompt_token_details', 'cache_read priority_cache_read flex_cache_read'),
    write: 'prompt_token_details.cache_creation',
    lifetimes: 'prompt_token_details',
    output: 'completion_tokens',
    reasoning: 'completion_token_details.reasoning',
    total: 'total_tokens',
  },
  {
    name: 'Vercel AI Gateway report',
    when: 'request_count',
    needs: 'cached_input_tokens',
    input: 'input_tokens',
    includesCache: 'unknown',
    read: 'cached_input_tokens',
    write: 'cache_creation_input_tokens',
    output: 'output_tokens',
    reasoning: 'reasoning_tokens',
    totals: true,
  },
  // Other loggers use its names beside an input that leaves the cache out, so something else must identify it.
  { ...PYDANTIC_AI, when: 'cache_audio_read_tokens' },
  { ...PYDANTIC_AI, isWrittenBy: ({ idField }) => idField === 'provider_response_id' },
  // The names that its older versions use.
  {
    ...PYDANTIC_AI,
    input: 'request_tokens',
    read: within('details', 'cached_tokens cache_read_input_tokens cached_content_tokens'),
    write: 'details.cache_creation_input_tokens',
    output: 'response_tokens',
    total: 'total_tokens',
  },
];
