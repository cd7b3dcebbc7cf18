/** Builds a record from a call's counts and from what the objects around them say of the request. */
import { exactlyNamed } from '../../engine/spelling.ts';
import { DAY, type Time } from '../../engine/time.ts';
import { promptTokens, UNSTATED_LIFETIME, type Usage, writtenTokens } from '../../engine/usage.ts';
import type { Collector } from '../collector.ts';
import { type Facts, type Stated, textIn } from '../formats/facts.ts';
import { withExtras } from '../formats/iterations.ts';
import { isParentKind, spanIdIn, spanKey } from '../formats/spans.ts';
import type { ReadOptions, Totals, UsageRecord } from '../record.ts';
import { modelKey, serviceNamed, setSpeedAndPlace } from '../terms.ts';
import { hasNoClock, timeIn } from '../times.ts';
import { countIn, fieldsOf, isYes, nameOf } from '../untrusted-values.ts';
import { extrasOf } from './accounting.ts';
import type { Call } from './call.ts';
import { placeAt, rowPlace } from './place.ts';

const LONG_WINDOW = /^\s*(>|200k\s*[-–]|.*\b1m\b)/i;
const SHORT_WINDOW_END = 200_000;

/** The shortest and longest prompt of a row of a roll-up. They count only if its tokens agree with them. */
function promptSizesOf({ facts, usage }: Call): Pick<Totals, 'promptSize' | 'longestPrompt'> | undefined {
  const { shortestPrompt: shortest, longestPrompt: longest, requests } = facts;
  if (!shortest || !longest || !requests) return undefined;
  const [promptSize, longestPrompt] = [countIn(shortest.value, shortest.name), countIn(longest.value, longest.name)];
  const mean = promptTokens(usage) / countIn(requests.value, requests.name);
  return promptSize <= mean && mean <= longestPrompt ? { promptSize, longestPrompt } : undefined;
}

/** A sum is not one prompt. Only the window column, or the mean where requests are counted, shows long prompts. */
function totalsOf(record: UsageRecord, facts: Facts): Totals {
  const requests = facts.requests && countIn(facts.requests.value, facts.requests.name);
  const mean = requests ? Math.floor(promptTokens(record.usage) / requests) : 0;
  const window = textIn(facts.window);
  if (window === undefined) return { requests, promptSize: mean };
  const long = LONG_WINDOW.test(window);
  return { requests, promptSize: long ? Math.max(mean, SHORT_WINDOW_END + 1) : Math.min(mean, SHORT_WINDOW_END) };
}

const NOT_A_GROUPING =
  /requests|_count$|cost|usd|usage$|time|_at$|date|^(day|hour|week|month|when|object|column_\d+|period_(start|end)|min_prompt|max_prompt)$/;

/** The columns that a report is split by, with this row's values. */
function groupingOf({ holder }: Call): Record<string, string> {
  const columns = Object.entries({ ...holder, ...fieldsOf(holder.group) }).filter(([key, value]) => {
    const isCount = placeAt(rowPlace(), key).meaning !== undefined;
    return typeof value !== 'object' && value !== undefined && !isCount && !NOT_A_GROUPING.test(key);
  });
  return Object.fromEntries(columns.map(([key, value]) => [key, nameOf(String(value)) ?? '']).sort());
}

/** LiteLLM logs a whole batch as the one call that fetched its results. */
const isWholeBatch = (facts: Facts): boolean => textIn(facts.callType)?.endsWith('retrieve_batch') ?? false;
/** Cline adds up the requests of sub-agents and of deleted messages, and lists them nowhere else. */
const UNLISTED_TOTALS = new Set<unknown>(['deleted_api_reqs', 'subagent_usage']);

/** A duration such as `12h`. Other values, such as `soonest`, change no price. */
const durationIn = (stated: Stated | undefined): string | undefined =>
  stated && /^\d{1,3}[mh]$/.exec(textIn(stated) ?? '')?.[0];

/** Where the counts do not split the writes, the request may still say which lifetime it asked for. */
function withLifetime(usage: Usage, lifetime: string | undefined): Usage {
  const written = writtenTokens(usage);
  const allUnstated = usage.writes?.[UNSTATED_LIFETIME] === written;
  return lifetime && allUnstated ? { ...usage, writes: { [lifetime]: written } } : usage;
}

const API_PATH = /(v1|openai)\/(messages|responses)|completions|generateContent|rawPredict|converse|invoke/i;
const ADDRESS = /^(https?:\/\/[^/?#]+)(.*)/i;
/** These serve models, but an application may also run on them. */
const APPLICATION_HOST = /^(aws|az|azure|vercel|gateway)$/i;
/** Programs that serve a model on the user's own machine. */
const LOCAL_SERVER = /^(?:fp_)?(ollama|vllm|sglang|lm.?studio|llama.?cpp)$/i;
const MODEL_IN_URL = /\/models?\/([^/?#]+?)(?:\/(?:converse|invoke)|:\w+(?:\?|$))/;
/** Applications log a `platform` of their own. */
const DEVICE = /^(web|ios|android|mobile|desktop|browser|linux|darwin|mac|win|node|cli|api|slack|discord|telegram)/i;

/** `response_model` may also name the class of a structured answer, such as `InvoiceV2`. */
const MODEL_ID = /^[a-z][^ ]*-/;

function servedModelIn({ servedModel, model }: Facts): string | undefined {
  const name = textIn(servedModel);
  return name && MODEL_ID.test(name) && (!model || model.layer === servedModel?.layer) ? name : undefined;
}

const modelInUrl = (url: Stated): string | undefined =>
  MODEL_IN_URL.exec(textIn(url) ?? '')?.[1]
    ?.replace(/%3A/gi, ':')
    .replace(/%2F/gi, '/');

/** A response names the bare model. The id that was asked for may also name the host and the region. */
function spellingOf({ facts, requestBody }: Call): string | undefined {
  const served = servedModelIn(facts);
  const asked =
    textIn(facts.askedModel ?? facts.outerModel ?? (served ? facts.model : undefined)) ??
    (facts.url && modelInUrl(facts.url)) ??
    nameOf(requestBody?.model);
  const answered = served ?? textIn(facts.model);
  if (answered === undefined || asked === undefined) return answered ?? asked;
  if (answered.includes('/') || !/[/@:]|[a-z]\.[a-z]/.test(asked)) return answered;
  return modelKey(asked) === modelKey(answered) ? asked : asked.slice(0, asked.lastIndexOf('/') + 1) + answered;
}

/** A request id that names its host. */
export const HOST_IN_ID = { prefix: 'gen-', host: 'openrouter' };

function hostInAddress(url: Stated): string | undefined {
  const [, origin, path = ''] = ADDRESS.exec(textIn(url) ?? '') ?? [];
  return url.name.includes('base') || API_PATH.test(path) ? origin : undefined;
}

function hostAmongOtherThings(stated: Stated, { directory }: ReadOptions): string | undefined {
  // A host may add a member of its own to the response, named after itself.
  const name = /^x_(\w+)\./.exec(stated.name)?.[1] ?? textIn(stated);
  if (name === undefined) return undefined;
  const isHost = directory && exactlyNamed(directory, name)?.platform && !APPLICATION_HOST.test(name);
  return isHost ? name : LOCAL_SERVER.exec(name)?.[1];
}

function hostOf({ facts, shape }: Call, options: ReadOptions): string | undefined {
  if (shape.host) return shape.host;
  // Only Google Cloud reports a traffic type. OpenRouter's `provider` is the one behind it, and does not set the price.
  if (facts.service?.name.startsWith('traffic')) return 'google-cloud';
  if (textIn(facts.id)?.startsWith(HOST_IN_ID.prefix)) return HOST_IN_ID.host;
  const named = textIn(facts.provider);
  const isDevice = facts.provider?.name === 'platform' && DEVICE.test(named ?? '');
  if (named !== undefined && !isDevice) return named;
  const { url, mayBeHost } = facts;
  return (url && hostInAddress(url)) ?? (mayBeHost && hostAmongOtherThings(mayBeHost, options));
}

/** Undefined for the standard tier. */
export function serviceIn(facts: Facts): string | undefined {
  if (isYes(facts.batch?.value) || isWholeBatch(facts)) return 'batch';
  const completionWindow = durationIn(facts.completionWindow);
  if (completionWindow) return `background-${completionWindow}`;
  const inUsageType = facts.usageType && /batch|priority|flex|fast/i.exec(textIn(facts.usageType) ?? '')?.[0];
  return serviceNamed(inUsageType ?? textIn(facts.service));
}

/** A flag such as `batch` may be about the application's own jobs. One that a batch's layout implies is not. */
const isBatchIgnored = ({ batch }: Facts, { targets }: Collector): boolean =>
  !!batch && batch.name in batch.layer && targets.cover(batch.name);

function setTerms(record: UsageRecord, facts: Facts, collector: Collector): void {
  const service = serviceIn(isBatchIgnored(facts, collector) ? { ...facts, batch: undefined } : facts);
  if (service !== undefined) record.service = service;
  setSpeedAndPlace(record, textIn(facts.speed), textIn(facts.place));
  if (isYes(facts.regional?.value)) record.regional = true;
  // Some providers price the reads of a marked cache apart, and only that cache reports writes.
  if (facts.cacheType?.value === 'ephemeral' || record.usage.writes) record.marked = true;
}

export const ROW_NUMBER = /^\d{1,9}$/;
/** A spreadsheet keeps 15 digits of a number, and a JSON number 16, so different ids come out the same. */
export const ROUNDED_ID = /^(\d([.,]\d+)?e\+?\d+|\d{15}0+)$/i;
/** A longer id that looks like a number is a hash. */
export const LONGEST_ROUNDED_ID = 29;

/** What loggers and spreadsheets write where there is no id. */
export const NO_ID = /^(#[A-Z/]+[?!]?|unknown|undefined|null|none|n\/a|-)$/i;

function exactId(stated: Stated | undefined): string | undefined {
  const isRounded = typeof stated?.value === 'number' && !Number.isSafeInteger(stated.value);
  const id = textIn(stated);
  if (id === undefined || isRounded || NO_ID.test(id)) return undefined;
  return id.length <= LONGEST_ROUNDED_ID && ROUNDED_ID.test(id) ? undefined : id;
}

const isFromLiteLlm = ({ facts, holder }: Call): boolean =>
  facts.start?.name === 'startTime' && ('prompt_tokens' in holder || facts.cacheHit?.name === 'cache_hit');

export function isGatewayCacheHit(call: Call): boolean {
  const { cacheHit, reusedAnswer } = call.facts;
  if (reusedAnswer && /[1-9a-f]/.test(textIn(reusedAnswer) ?? '')) return true;
  return isYes(cacheHit?.value) && isFromLiteLlm(call);
}

function conversationOf(call: Call, { file, conversation }: Collector): string | undefined {
  const { facts, shape } = call;
  // LiteLLM makes up a session for each request that names none, and LangSmith's is the whole project.
  const isOtherwiseUsed =
    facts.conversation?.name === 'session_id' && (isFromLiteLlm(call) || 'run_type' in call.holder);
  const stated = isOtherwiseUsed ? undefined : exactId(facts.conversation);
  if (stated !== undefined || !shape.agent) return stated;
  return conversation ?? (shape.folderIsConversation ? file.split(/[/\\]/).at(-2) : undefined) ?? file;
}

/** A row that starts under one of these names adds up a period. */
const PERIOD = /^(week|month|(period|bucket|window)_?start)$/i;

/** The end of a period that is given as days. A last day is usually included. */
function endOfDays(at: Time, endedAt: Time | undefined, { start, end }: Facts): Time {
  if (endedAt !== undefined) return hasNoClock(end?.value) ? endedAt + DAY : endedAt;
  const unit = start?.name.toLowerCase();
  if (unit === 'month') return new Date(at).setUTCMonth(new Date(at).getUTCMonth() + 1);
  return at + (unit === 'week' ? 7 : 1) * DAY;
}

function setTotals(record: UsageRecord, call: Call): void {
  const { facts, shape } = call;
  const isSummary = !!shape.summary || !!call.isSum || isParentKind(facts);
  const isCounted =
    facts.requests !== undefined && (facts.requests.layer === call.counts || facts.requests.layer === call.holder);
  const sizes = promptSizesOf(call);
  const isReport =
    shape.totals ||
    PERIOD.test(facts.start?.name ?? '') ||
    (isCounted && (Number(facts.requests?.value) !== 1 || !!sizes));
  if (!isSummary && !isReport && !isWholeBatch(facts) && !UNLISTED_TOTALS.has(facts.callType?.value)) return;
  const totals = { ...totalsOf(record, facts), ...sizes };
  record.totals = totals;
  if (isSummary) {
    totals.summary = shape.summary ?? 'sum';
    totals.run = record.trace ?? record.conversation;
    if (facts.spanKind?.value === 'invoke_workflow') totals.workflow = true;
    // An agent's span may carry the id of its last call, and is no copy of it.
    const name = textIn(facts.span) ?? record.id;
    if (name !== undefined && record.trace !== undefined) record.span = name;
    record.id = name && `${name} ${record.model} ${promptTokens(record.usage)} ${record.usage.output}`;
  } else if (isReport && record.at !== undefined) {
    totals.grouping = groupingOf(call);
    // Overlapping exports repeat a row under the same period and grouping.
    if (shape.totals)
      record.id = [record.format, record.at, record.endedAt, ...Object.entries(totals.grouping)].join(' ');
  }
}

/** Until now, `span` is the row's own id. */
function setSpanKey(record: UsageRecord): void {
  const { file, trace, span, id } = record;
  const name = span ?? id;
  if (name === undefined) return;
  const key = spanKey(file, trace, name);
  record.hasSpanId = span !== undefined;
  record.span = key === id ? undefined : key;
}

/** NaN where no cost is stated. */
const dollarsIn = (value: unknown): number =>
  typeof value === 'number' ? value : typeof value === 'string' ? Number(value.replace(/^\$/, '')) : Number.NaN;

export function recordFrom(call: Call, collector: Collector): UsageRecord {
  const { shape, facts, tally } = call;
  const { dateOrder } = collector.options;
  const extras = extrasOf(call);
  const record: UsageRecord = {
    format: isFromLiteLlm(call) ? 'LiteLLM log' : shape.name,
    file: collector.file,
    line: call.line,
    id: exactId(facts.id),
    at: facts.start && timeIn(facts.start.value, facts.start.name, dateOrder),
    endedAt: facts.end && timeIn(facts.end.value, facts.end.name, dateOrder),
    usage: withLifetime(extras ? { ...call.usage, extras } : call.usage, durationIn(facts.lifetime)),
  };
  // pi's event stream repeats a message several times, with no id but its time to the millisecond.
  if (shape.isChain && typeof facts.start?.value === 'number' && call.holder.role) record.id ??= shape.name;
  // A short id starts again in each file, so it names a request only together with its time.
  const isShort = record.id !== undefined && (shape.isChain || ROW_NUMBER.test(record.id));
  const span = textIn(facts.span) ?? (isShort ? record.id : facts.id ? undefined : spanIdIn(call.holder));
  if (isShort && record.at !== undefined) record.id += ` ${record.at}`;
  if (span !== undefined && span !== record.id && !shape.isChain) record.span = span;
  collector.setModel(record, spellingOf(call), hostOf(call, collector.options));
  setTerms(record, facts, collector);

  const conversation = conversationOf(call, collector);
  if (conversation !== undefined) record.conversation = conversation;
  if (facts.trace) record.trace = textIn(facts.trace);
  if (call.parts) record.parts = withExtras(call.parts, record.usage);
  if (call.partialOutput) record.partialOutput = true;
  if (call.kept) record.kept = call.kept;
  if (shape.agent) record.agent = shape.agent;
  if (shape.writesHidden && tally.names.write === undefined) record.writesHidden = true;
  const cost = dollarsIn(facts.cost?.value);
  // Agents log a cost of 0 on a subscription.
  if (cost > 0 || (cost === 0 && !shape.agent)) record.loggedUsd = cost;
  const samplePercent = facts.sample && Number.parseFloat(String(facts.sample.value).replace(',', '.'));
  if (samplePercent) record.samplePercent = samplePercent;
  setTotals(record, call);
  setSpanKey(record);

  if (record.at !== undefined && hasNoClock(facts.start?.value)) {
    if (record.totals) record.endedAt = endOfDays(record.at, record.endedAt, facts);
    else record.timeIsApproximate = true;
  }
  return record;
}
