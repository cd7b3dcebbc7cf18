/** Turns tools and messages into blocks. The APIs differ in their field names far more than in their layout. */
import { Hash } from '../../../core/text/hash.ts';
import { removedBlockIn } from '../rules.ts';
import { attachmentKind, contentAt } from './content.ts';
import { contentsOf, hashOf } from './digest.ts';
import { parseJson } from './json.ts';
import { isLoneMarker, markerOn, markersInside } from './markers.ts';
import {
  type Block,
  type Contents,
  isObject,
  type Json,
  type JsonObject,
  type Located,
  type Marker,
  type MarkerStyle,
  type Message,
  type Prompt,
  type Section,
  type StrayMarker,
} from './prompt.ts';
import { contentsOfTool } from './tool-memo.ts';
import { child, items, MOST_BLOCKS, ShapeError, TOO_MANY_BLOCKS } from './walk.ts';

export interface Draft extends Pick<Prompt, 'blocks' | 'strayMarkers'> {
  /** Whether a call's arguments are parsed on their way to the model. */
  parsesArguments?: boolean;
  /** Tools that enter the prompt only where a block refers to them, by name. */
  deferred?: Map<Json | undefined, Contents>;
}

const OWN_TOOL_TYPES = ['function', 'custom', 'namespace'];
const SYSTEM_ROLES = ['system', 'developer'];
const LABEL_FIELDS = new Set(['name', 'tool_call_id', 'toolCallId', 'phase', 'output_config', 'clear_at']);
const PART_FIELDS = ['reasoning_content', 'content', 'parts', 'tool_calls', 'toolCalls'];

function messageOf(path: string, role: string, fields: JsonObject = {}): Message {
  const labels: JsonObject = {};
  let hasLabels = false;
  for (const name in fields) {
    if (!LABEL_FIELDS.has(name) || !fields[name] || contentAt(fields, name) === undefined) continue;
    labels[name] = fields[name];
    hasLabels = true;
  }
  return { path, role, labels, hash: hashOf(hasLabels ? [role, labels] : role) };
}

function addStray(draft: Draft, marker: Marker | undefined, place: StrayMarker['place']): void {
  if (marker) draft.strayMarkers.push({ ...marker, place, index: draft.blocks.length });
}

function kindOf(part: JsonObject): Block['kind'] {
  if (part.type === 'text' && typeof part.text === 'string') return 'text';
  const type = typeof part.type === 'string' ? part.type : '';
  if (/thinking$|^reasoning$/.test(type) || part.reasoningContent || part.thought === true) return 'thinking';
  if (/(tool_result|_output)$/.test(type) || part.toolResult || part.functionResponse) return 'tool-result';
  if (/(tool_use|_call|^function)$/.test(type) || part.toolUse || part.functionCall) return 'tool-call';
  return attachmentKind(part) ?? (typeof part.text === 'string' ? 'text' : 'other');
}

/** Chat Completions holds a call's arguments as JSON in a string. */
function withParsedArguments(call: JsonObject): JsonObject {
  const written = isObject(call.function) ? call.function.arguments : undefined;
  const input = typeof written === 'string' ? parseJson(written).value : undefined;
  return input === undefined ? call : { ...call, function: { ...(call.function as JsonObject), arguments: { input } } };
}

function builtInType({ type }: JsonObject): string | undefined {
  return typeof type === 'string' && !OWN_TOOL_TYPES.includes(type) ? type : undefined;
}

/** The provider puts the whole definition of a deferred tool in the place of a reference to it. */
function addLoadedTools(contents: Contents, value: Json, deferred: Map<Json | undefined, Contents>): void {
  if (typeof value !== 'object' || value === null) return;
  const tool =
    isObject(value) && value.type === 'tool_reference' ? deferred.get(value.tool_name ?? value.name) : undefined;
  for (const count of tool ? (['words', 'symbols', 'fields'] as const) : []) contents[count] += tool?.[count] ?? 0;
  for (const inner of Object.values(value)) addLoadedTools(contents, inner, deferred);
}

export const hashOfBlock = (contents: Contents, message: Message): number =>
  new Hash().mixHash(contents.hash).mixHash(message.hash).value;

function addBlock(draft: Draft, fields: Omit<Block, 'opensMessage' | 'contents' | 'hash'>): void {
  const { path, value, section, message, kind, text, marker, unseen } = fields;
  const previous = draft.blocks.at(-1);
  const contents = kind === 'tool' ? contentsOfTool(value) : contentsOf(text ? text.value : value);
  if (draft.deferred && !text && kind !== 'tool') addLoadedTools(contents, value, draft.deferred);
  const hash = hashOfBlock(contents, message);
  const opensMessage = previous?.message !== message;
  const builtIn = kind === 'tool' && isObject(value) ? builtInType(value) : undefined;
  const opensSystem = section === 'system' && previous?.section !== 'system';
  const isRemovable = opensSystem && text && !!removedBlockIn(text.value) && !text.value.trimEnd().includes('\n');
  const block = {
    path,
    value,
    section,
    message,
    kind,
    text,
    marker,
    unseen,
    opensMessage,
    contents,
    hash,
    builtIn,
    isRemovable,
  };
  if (draft.blocks.push(block) > MOST_BLOCKS) throw new ShapeError(TOO_MANY_BLOCKS);
}

function addPart(draft: Draft, part: Located<Json>, section: Section, message: Message): void {
  const { path, value } = part;
  if (typeof value === 'string') {
    addBlock(draft, { path, value, section, message, kind: 'text', text: { path, value } });
    return;
  }
  if (!isObject(value)) throw new ShapeError(`${path} should be text or an object.`);
  const kind = section === 'tools' ? 'tool' : kindOf(value);
  if (kind === 'tool-result') addStray(draft, markersInside(child(part, 'toolResult'))[0], 'inside-tool-result');
  if (kind === 'tool') addStray(draft, markerOn(child(part, 'function')), 'no-block');
  const text = kind === 'text' ? { path: `${path}.text`, value: value.text as string } : undefined;
  // A marker on a part of a tool's result ends the prefix at that result.
  const inside = text ? [] : markersInside(part);
  const marker = markerOn(part) ?? inside.pop();
  for (const other of inside) addStray(draft, other, 'shared-block');
  const content = kind === 'tool-call' && draft.parsesArguments ? withParsedArguments(value) : value;
  addBlock(draft, { path, value: content, section, message, kind, text, marker });
}

function addParts(draft: Draft, parts: Located<Json>[], section: Section, message: Message): void {
  for (const part of parts) {
    const last = draft.blocks.at(-1);
    if (!isLoneMarker(part.value)) addPart(draft, part, section, message);
    else if (last && (last.message === message || section === 'system')) {
      addStray(draft, last.marker, 'shared-block');
      last.marker = markerOn(part);
    } else addStray(draft, markerOn(part), 'before-content');
  }
}

/** A deferred tool is loaded later in the conversation, so it is no part of the prefix. */
export function addTools(draft: Draft, path: string, tools: Located<Json>[]): void {
  const isDeferred = ({ value }: Located): boolean => isObject(value) && value.defer_loading === true;
  const loaded = tools.filter((tool) => !isDeferred(tool));
  addParts(draft, loaded, 'tools', messageOf(path, 'tools'));
  for (const tool of tools.filter(isDeferred)) {
    addStray(draft, markerOn(tool), 'deferred-tool');
    draft.deferred = (draft.deferred ?? new Map()).set(child(tool, 'name').value, contentsOf(tool.value));
  }
}

/** Instructions given outside the messages: text, a list of blocks, or Gemini's `{ parts }`. */
export function addSystem(draft: Draft, system: Located): void {
  if (system.value === '') return;
  const parts = child(system, 'parts');
  const message = messageOf(system.path, 'system');
  addParts(draft, items(parts.value === undefined ? system : parts), 'system', message);
}

/** An id that stands for content which the provider holds. */
export function addUnseen(draft: Draft, { path, value = null }: Located, section: Section): void {
  const message = messageOf(path, section === 'system' ? 'system' : 'user');
  addBlock(draft, { path, value, section, message, kind: 'other', unseen: path });
}

/** The role of an item that has none: bare text, or a Responses call, result or reasoning item. */
function impliedRole(item: Json): string {
  const kind = isObject(item) ? kindOf(item) : 'text';
  if (kind === 'tool-result') return 'tool';
  return kind === 'tool-call' || kind === 'thinking' ? 'assistant' : 'user';
}

/** System messages at the start belong to the system prompt. Later ones are part of the conversation. */
export function addMessages(draft: Draft, turns: Located, messageMarkers: MarkerStyle[] = []): void {
  for (const turn of items(turns)) {
    const fields = isObject(turn.value) ? turn.value : {};
    const role = typeof fields.role === 'string' ? fields.role : impliedRole(turn.value);
    const isOpening = SYSTEM_ROLES.includes(role) && draft.blocks.at(-1)?.section !== 'messages';
    const section = isOpening ? 'system' : 'messages';
    const isMessage = 'role' in fields || 'parts' in fields;
    const message = messageOf(turn.path, role, isMessage ? fields : {});
    if (fields.type === 'item_reference') addUnseen(draft, turn, section);
    else if (!isMessage) addParts(draft, [turn], section, message);
    else {
      for (const name of PART_FIELDS) if (fields[name]) addParts(draft, items(child(turn, name)), section, message);
      const [marker, last] = [markerOn(turn), draft.blocks.at(-1)];
      if (marker && last && messageMarkers.includes(marker.style)) last.marker ??= marker;
      else addStray(draft, marker, 'no-block');
    }
  }
}
