/** Made-up gateway rows with request bodies and usage, on real text. */
import { globSync, readFileSync } from 'node:fs';

const TEXT = globSync('{src,content}/**/*.{ts,mdx}')
  .map((file) => readFileSync(file, 'utf8'))
  .join('');
const MARKER = { cache_control: { type: 'ephemeral' } };
const CONVERSATIONS_AT_ONCE = 20;
const CHARACTERS_PER_TOKEN = 4;

let seed = 1;
function between(low: number, high: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return low + (seed % (high - low + 1));
}

/** Real text, made different from every other. Some of its lines come again, as those of retrieved documents do. */
function textOf(length: number): string {
  const start = between(0, TEXT.length - length);
  return `${seed} ${TEXT.slice(start, start + length).replaceAll('\n\n', `\n${seed}\n`)}`;
}

const imageOf = (length: number): string =>
  Buffer.from(Int32Array.from({ length: (length * 3) / 16 }, () => between(0, 2 ** 31)).buffer).toString('base64');

interface Tool {
  name: string;
  description: string;
  schema: object;
}

function toolOf(index: number): Tool {
  const fields = ['id', 'query', 'limit'].map((name) => [name, { type: 'string', description: textOf(60) }]);
  const schema = { type: 'object', properties: Object.fromEntries(fields), required: ['id'] };
  return { name: `tool_${index}`, description: textOf(500), schema };
}

/** A user's turn or a reply. With `call`, the reply calls a tool and the user's turn is its result. */
interface Turn {
  text: string;
  image?: string;
  call?: string;
}

interface Exchange {
  id: number;
  tools: Tool[];
  system: string;
  turns: Turn[];
  read: number;
  rest: number;
}

const isUser = (index: number): boolean => index % 2 === 0;

function claudeParts({ text, image, call }: Turn, index: number): object[] {
  if (call && isUser(index)) return [{ type: 'tool_result', tool_use_id: call, content: text }];
  if (call) return [{ type: 'tool_use', id: call, name: 'tool_0', input: { query: text } }];
  const source = { type: 'base64', media_type: 'image/png', data: image };
  return [...(image ? [{ type: 'image', source }] : []), { type: 'text', text }];
}

const APIS = {
  anthropic: ({ id, tools, system, turns, read, rest }: Exchange) => ({
    request: {
      model: 'claude-sonnet-5-5',
      tools: tools.map(({ name, description, schema }) => ({ name, description, input_schema: schema })),
      system: [{ type: 'text', text: system, ...MARKER }],
      messages: turns.map((turn, index) => {
        const content = claudeParts(turn, index);
        if (index === turns.length - 1) content.push({ ...content.pop(), ...MARKER });
        return { role: isUser(index) ? 'user' : 'assistant', content };
      }),
    },
    response: {
      id: `msg_${id}`,
      type: 'message',
      model: 'claude-sonnet-5-5',
      usage: { input_tokens: 3, cache_read_input_tokens: read, cache_creation_input_tokens: rest, output_tokens: 200 },
    },
  }),
  openai: ({ id, tools, system, turns, read, rest }: Exchange) => ({
    request: {
      model: 'gpt-5.4',
      prompt_cache_key: turns[0]?.text.slice(0, 10),
      tools: tools.map(({ schema, ...tool }) => ({ type: 'function', function: { ...tool, parameters: schema } })),
      messages: [
        { role: 'system', content: system },
        ...turns.map(({ text }, index) => ({ role: isUser(index) ? 'user' : 'assistant', content: text })),
      ],
    },
    response: {
      id: `chatcmpl-${id}`,
      model: 'gpt-5.4',
      usage: { prompt_tokens: read + rest, completion_tokens: 200, prompt_tokens_details: { cached_tokens: read } },
    },
  }),
  gemini: ({ id, system, turns, read, rest }: Exchange) => ({
    url: 'https://generativelanguage.googleapis.com/v1beta/models/gemini-2.5-flash:generateContent',
    request: {
      systemInstruction: { parts: [{ text: system }] },
      contents: turns.map(({ text }, index) => ({ role: isUser(index) ? 'user' : 'model', parts: [{ text }] })),
    },
    response: {
      responseId: `r${id}`,
      modelVersion: 'gemini-2.5-flash',
      usageMetadata: { promptTokenCount: read + rest, cachedContentTokenCount: read, candidatesTokenCount: 200 },
    },
  }),
  bedrock: ({ id, tools, system, turns, read, rest }: Exchange) => ({
    requestId: `r${id}`,
    modelId: 'us.anthropic.claude-sonnet-5-5',
    request: {
      modelId: 'us.anthropic.claude-sonnet-5-5',
      toolConfig: {
        tools: tools.map(({ schema, ...tool }) => ({ toolSpec: { ...tool, inputSchema: { json: schema } } })),
      },
      system: [{ text: system }, { cachePoint: { type: 'default' } }],
      messages: turns.map(({ text }, index) => ({ role: isUser(index) ? 'user' : 'assistant', content: [{ text }] })),
    },
    response: { usage: { inputTokens: 3, cacheReadInputTokens: read, cacheWriteInputTokens: rest, outputTokens: 200 } },
  }),
};

export interface Traffic {
  api: keyof typeof APIS;
  turns: number;
  /** Characters in one message, in the system prompt, and in the image of each user's turn. */
  message: number;
  system: number;
  image?: number;
  tools?: number;
  callsTools?: boolean;
  fault?: 'timestamp' | 'tool-order';
}

const CHAT: Traffic = { api: 'anthropic', turns: 4, message: 600, system: 30_000, tools: 8 };

export const TRAFFIC: Record<string, Traffic> = {
  Chats: CHAT,
  'Chats with a timestamp': { ...CHAT, fault: 'timestamp' },
  'Agent loops': { ...CHAT, turns: 60, message: 2000, callsTools: true },
  'Chats with images, to 2 MB': { ...CHAT, image: 500_000 },
  'A new document in each, Gemini': { api: 'gemini', turns: 1, message: 40_000, system: 30_000 },
  '80 tools in changing order, Bedrock': { ...CHAT, api: 'bedrock', system: 4000, tools: 80, fault: 'tool-order' },
  'Chats with a timestamp, OpenAI': { ...CHAT, api: 'openai', system: 8000, fault: 'timestamp' },
  'Bodies of 2 kB, OpenAI': { api: 'openai', turns: 3, message: 200, system: 900 },
};

/** The rows of an endless log, one a second. */
export function* rowsOf(traffic: Traffic): Generator<object> {
  const { api, message, image, callsTools, fault } = traffic;
  const tools = Array.from({ length: traffic.tools ?? 0 }, (_, index) => toolOf(index));
  const handbook = textOf(traffic.system);
  const setup = JSON.stringify(tools).length + handbook.length;
  const histories = Array.from({ length: CONVERSATIONS_AT_ONCE }, (): Turn[] => []);
  for (let id = 0; ; id++) {
    const turns = histories[between(0, CONVERSATIONS_AT_ONCE - 1)] as Turn[];
    const timestamp = new Date(Date.UTC(2026, 11) + id * 1000).toISOString();
    const tokens = Math.round((setup + turns.length * message) / CHARACTERS_PER_TOKEN);
    const read = fault || tokens < 1024 ? 0 : tokens;
    turns.push({ text: textOf(message), image: image ? imageOf(image) : undefined, call: turns.at(-1)?.call });
    if (fault === 'tool-order') tools.sort(() => between(0, 2) - 1);
    const system = fault === 'timestamp' ? `It is ${timestamp}.\n${handbook}` : handbook;
    const rest = tokens - read + message / CHARACTERS_PER_TOKEN;
    yield { timestamp, ...APIS[api]({ id, tools, system, turns, read, rest }) };
    turns.push({ text: textOf(message), call: callsTools ? `toolu_${id}` : undefined });
    if (turns.length >= traffic.turns * 2) turns.length = 0;
  }
}
