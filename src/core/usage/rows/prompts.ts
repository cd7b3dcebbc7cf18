/** Tells prompts, answers and tool results from the rest of a row. Counts inside them are nobody's usage. */
import { type Fields, fieldsOf, isFields } from '../untrusted-values.ts';
import { setOf } from './words.ts';

/** Members that hold text, arguments or settings in any object. */
const ALWAYS_TEXT = setOf(`tools functions toolUseResult arguments logprobs schema input_schema
  response_format embedding cookies queryString context_management cache_miss_reason model_map_information model_info`);
/** Members that hold the text of a message. */
const IN_MESSAGES = setOf('content parts text thoughts displayContent function_call tool_calls toolCalls');
const MESSAGE_TYPES: ReadonlySet<unknown> = setOf('user assistant gemini human ai');
const BLOCK_TYPE = /^(text|thinking|reasoning|tool|\w+_tool_\w+|tool[-_]\w+|function(_call\w*)?|(in|out)put_\w+)$/;
/** Names of text, and of lists of messages, that were sent to a model or came back from it. */
const PROMPT_NAME =
  /(^|[._])(prompts?|completions?|answer|question|query|inputs?|request|messages|contents|tool\w*)(\.|$)|\w_text$|Text$/;
const REQUEST_NAME = /request|body|input|kwargs|params|payload|prompt/i;
/** Names that say that their object was sent. */
const SENT = /^inputs?$|request(_?body)?$|^input_?body/i;
/** The first word of each field that providers' requests have at their top level. */
const REQUEST_FIELDS = setOf(`model messages contents input prompt system instructions tool tools function functions max
  temperature top stream stop n seed user metadata thinking reasoning cache cached response text store include service
  parallel anthropic betas context output generation safety inference additional previous presence frequency logit
  logprobs provider extra`);
const ASSET_TYPE = /script|css|html|image|font|wasm|audio|video/;
const COUNT_KEY = /^(?!max|budget).*(usage|tok)/i;
/** Only a response has these. */
const ANSWER_KEY = /^(response|output)$|usage|^(?!max).*(out|completion).*tok|^tok.*out/i;

const hasKey = (node: unknown, pattern: RegExp): boolean =>
  isFields(node) && Object.keys(node).some((key) => pattern.test(key.slice(0, 100)));

/** Whether a member is a response. */
const holdsUsage = (node: Fields): boolean =>
  Object.values(node).some((value) => hasKey(value, /^usage(_?metadata)?$/i));

export const isMessage = (node: Fields): boolean => typeof node.role === 'string' || MESSAGE_TYPES.has(node.type);

/** One piece of a message, such as text or a tool's result. */
export function isBlock(item: Fields): boolean {
  const isTyped = item.part_kind !== undefined || (typeof item.type === 'string' && BLOCK_TYPE.test(item.type));
  return isTyped && !hasKey(item, COUNT_KEY) && !holdsUsage({ ...item, input: undefined, args: undefined });
}

/** Whether a member's value is a prompt, an answer or a setting, for a key that can hold one. */
export type PromptSign = (value: unknown, inMessage: boolean) => boolean;

export function promptSignOf(key: string): PromptSign | undefined {
  if (ALWAYS_TEXT.has(key)) return () => true;
  const namesText = PROMPT_NAME.test(key);
  if (IN_MESSAGES.has(key)) return (value, inMessage) => inMessage || (namesText && typeof value === 'string');
  if (key === 'system' || key === 'instructions') return (value) => !isFields(value);
  // A logger may also keep its counts of input under this name.
  if (key === 'input' || key === 'inputs')
    return (value) => typeof value === 'string' || (Array.isArray(value) && !value.every(hasNoText));
  return namesText ? (value) => typeof value === 'string' : undefined;
}

export const holdsPrompt = (key: string, value: unknown, inMessage: boolean): boolean =>
  promptSignOf(key)?.(value, inMessage) ?? false;

const hasNoText = (item: unknown): boolean =>
  isFields(item) && !['role', 'type', 'content', 'parts', 'kwargs'].some((key) => key in item);

/** A HAR file also has the page's scripts and images. */
export const isPageAsset = ({ mimeType }: Fields): boolean => typeof mimeType === 'string' && ASSET_TYPE.test(mimeType);

export const mayBeRequestName = (key: string): boolean => REQUEST_NAME.test(key);

/** What was sent to a model. A transcript has messages too, but those have usage. */
export function isRequestBody(node: Fields, key: string): boolean {
  const messages = node.messages ?? node.contents ?? node.input ?? node.prompt;
  const isPrompt = Array.isArray(messages)
    ? !messages.length || !messages.every(hasNoText)
    : typeof messages === 'string';
  if (!isPrompt || hasKey(node, ANSWER_KEY) || holdsUsage(node)) return false;
  if (SENT.test(key)) return true;
  const hasCounts = (item: unknown): boolean => hasKey(item, COUNT_KEY) || hasKey(fieldsOf(item).metrics, COUNT_KEY);
  if (Array.isArray(messages) && messages.some(hasCounts)) return false;
  // A logger's own row can have a model and a prompt too, with the response somewhere beside them.
  const isRequestField = ([name, value]: [string, unknown]): boolean =>
    REQUEST_FIELDS.has(/^[a-z]*/.exec(name)?.[0] ?? '') && !COUNT_KEY.test(name) && !hasKey(value, COUNT_KEY);
  const isNamed = typeof node.model === 'string' || mayBeRequestName(key) || key === 'text';
  return isNamed && Object.entries(node).every(isRequestField);
}
