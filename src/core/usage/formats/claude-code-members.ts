/** The members of Claude Code's rows that its reader looks at. The rest, which is most of a row, is never decoded. */
import { only, usually } from '../json/wanted.ts';

const LIFETIMES = usually((member) => ({ ephemeral_5m_input_tokens: member(), ephemeral_1h_input_tokens: member() }));

export const OUTPUT_DETAILS = usually((member) => ({ thinking_tokens: member() }));

const STEP = usually((member) => ({
  type: member(),
  input_tokens: member(),
  output_tokens: member(),
  cache_read_input_tokens: member(),
  cache_creation_input_tokens: member(),
  cache_creation: member(LIFETIMES),
}));

export const USAGE = usually((member) => ({
  input_tokens: member(),
  output_tokens: member(),
  cache_read_input_tokens: member(),
  cache_creation_input_tokens: member(),
  cache_creation: member(LIFETIMES),
  output_tokens_details: member(OUTPUT_DETAILS),
  service_tier: member(),
  speed: member(),
  inference_geo: member(),
  iterations: member(STEP),
  server_tool_use: member(),
}));

const BLOCK = only((member) => ({ type: member() }));

const MESSAGE = only((member) => ({
  id: member(),
  model: member(),
  stop_reason: member(),
  usage: member(USAGE),
  content: member(BLOCK),
}));

const TURN = only((member) => ({ type: member(), timestamp: member('time'), message: member(MESSAGE) }));
const PROGRESS = only((member) => ({ agentId: member(), message: member(TURN) }));

export const ROW = only((member) => ({
  type: member(),
  timestamp: member('time'),
  message: member(MESSAGE),
  data: member(PROGRESS),
  sessionId: member(),
  isSidechain: member(),
  agentId: member(),
  subtype: member(),
  isMeta: member(),
  isCompactSummary: member(),
  leafUuid: member(),
  costUSD: member(),
  usage: member(),
  // The names in the output of `claude -p`. Its result's `modelUsage` is left out, so that row is read whole.
  session_id: member(),
  parent_tool_use_id: member(),
}));
