/** What the objects around a usage object say of its request: the id, time, model and terms. */
import { upsert } from '../../engine/collections.ts';
import { type Fields, nameOf, numberOf, type Path, pathOf, paths, valueAt } from '../untrusted-values.ts';
import { byKeys } from './by-keys.ts';
import type { Writer } from './shapes/shape.ts';

/** Where formats keep each fact, best name first. */
const FACTS = {
  id: `gen_ai.response.id ai.response.id provider_response_id id responseId response_id generation_id request_id requestId
    response.id messageId spanId span_id context.span_id`,
  /** The logger's name for a request, where `id` may be one event's. */
  request: 'request_id requestId',
  model: `gen_ai.response.model ai.response.model model modelVersion model_version provided_model_name response_model
    modelId modelID model_id model_permaslug model_name modelName llm.model_name llm.model model.modelId model.id model.name
    modelInfo.modelId modelInfo.id group.model response.modelId response_metadata.model_name response_metadata.model
    response_metadata.model_id extra.metadata.ls_model_name gen_ai.request.model ai.model.id request_model request.model request.modelId`,
  /** It may name a platform and region that the response's model does not. */
  askedModel: 'gen_ai.request.model ai.model.id request_model request.model request.modelId',
  /** Beside it, `model` is the one that was asked for, which a fallback may have replaced. */
  servedModel: 'response_model served_model actual_model resolved_model model_used',
  start: `start_time_iso starting_at usage_date_utc startTime start_time started_at startedAt startedDateTime
    startTimeUnixNano request_created_at event.timestamp timestamp @timestamp time time.created created_at createdAt
    created createTime create_time datetime date_time date ts timeUnixNano hrTime asctime response.timestamp logged_at event_time
    request_time when period_start start_date bucket_start window_start usage_date hour day week month`,
  end: `end_time_iso ending_at endTime end_time ended_at endedAt endTimeUnixNano completed_at time.completed
    response_created_at period_end end_date bucket_end window_end`,
  conversation: `conversation conversation.id gen_ai.conversation.id conversation_id conversationId session_id sessionId
    sessionID session.id thread_id extra.metadata.thread_id`,
  service: `service_tier serviceTier.type serviceTier trafficType traffic_type group.service_tier
    response_metadata.service_tier response.service_tier providerMetadata.openai.serviceTier
    openai.response.service_tier gen_ai.openai.response.service_tier anthropic.response.service_tier`,
  completionWindow: 'background_options.completion_window request.background_options.completion_window',
  lifetime:
    'prompt_cache_options.ttl request.prompt_cache_options.ttl request.cache_control.ttl cache_control.ttl cache_ttl',
  batch: 'batch is_batch',
  usageType: 'usage_type',
  callType: 'call_type say',
  speed: 'speed group.speed',
  place: 'inference_geo group.inference_geo',
  regional: 'regional',
  provider: `platform custom_llm_provider provider providerID provider_name model.provider modelInfo.providerId
    modelInfo.provider gen_ai.provider.name ai.model.provider gen_ai.system llm.provider extra.metadata.ls_provider
    model_provider server.address`,
  /** These name a host in some logs, and a machine or a login service in others. */
  mayBeHost: 'x_groq.id vendor metadata.provider backend engine upstream system_fingerprint host',
  url: 'request.url url endpoint api_base base_url target_url',
  requests: 'requests num_model_requests request_count num_requests requests.count api.totalRequests',
  shortestPrompt: 'min_prompt',
  longestPrompt: 'max_prompt',
  sample: 'sample_percent',
  window: 'context_window group.context_window',
  cost: `cost.total cost cost_usd cost_($) cost_(usd) costUSD spend response_cost cost_total total_cost totalCost
    total_cost_usd costDetails.total cost_details.total usd price_usd billed_usd`,
  cacheType: 'prompt_tokens_details.cache_type input_tokens_details.cache_type',
  cacheHit: 'cache_hit cached is_cached from_cache',
  /** Helicone names the request whose answer it gave again. */
  reusedAnswer: 'cache_reference_id',

  /** The library that wrote a span or event. */
  scope: `instrumentation_scope.name instrumentationScope.name instrumentationLibrary.name scope.name otel.scope.name
    otel.library.name scope_name ScopeName`,
  event: 'event.name eventName event_name body.stringValue event kind span_kind record_type name type',
  /** See `spans.ts`. */
  spanKind: 'gen_ai.operation.name openinference.span.kind ai.operationId run_type sdk_span_type name type',
  trace: 'traceId trace_id TraceId context.trace_id _spanContext.traceId',
  span: 'spanId span_id SpanId context.span_id _spanContext.spanId',
};
export type Fact = keyof typeof FACTS;

interface Lead {
  fact: Fact;
  path: Path;
  rank: number;
}

/** Each first key, with the facts that it can lead to. One pass over a layer's keys then finds them all. */
const BY_KEY = new Map<string, Lead[]>();
for (const [fact, list] of Object.entries(FACTS) as [Fact, string][]) {
  paths(list).forEach((path, rank) => {
    for (const key of new Set([path.name, path.keys[0] as string]))
      upsert(BY_KEY, key, () => []).push({ fact, path, rank });
  });
}

/** `Model`, `llm_model` and `$ai_model` are `model`. */
const plainKey = (key: string): string => key.toLowerCase().replace(/^\$?(ai|llm)_|[_\s-]/g, '');
const BY_PLAIN_KEY = new Map(
  [...BY_KEY].map(([key, leads]) => [
    plainKey(key),
    leads.filter(({ fact, path }) => path.name === key && fact !== 'spanKind'),
  ]),
);
const NO_LEADS: Lead[] = [];
const MOST_KEYS = 20_000;

/** Another spelling of a known name ranks just below it. */
function leadsFrom(key: string): Lead[] {
  let leads = BY_KEY.get(key);
  if (!leads) {
    const known = key.includes('.') ? undefined : BY_PLAIN_KEY.get(plainKey(key));
    leads = known?.map(({ fact, rank }) => ({ fact, path: pathOf(key), rank: rank + 0.5 })) ?? NO_LEADS;
    if (BY_KEY.size < MOST_KEYS) BY_KEY.set(key, leads);
  }
  return leads;
}

const leadsIn = byKeys((keys) => [...keys].flatMap(leadsFrom));

export const isFactField = (key: string): boolean => leadsFrom(key).some(({ path }) => path.name === key);

export const isTimeField = (key: string): boolean =>
  leadsFrom(key).some(({ fact, path }) => (fact === 'start' || fact === 'end') && path.name === key);

export interface Stated {
  value: unknown;
  name: string;
  rank: number;
  /** The object that stated it. */
  layer: Fields;
}
/** The model that was named further out, every id in the row, and whether the row is linked to a parent or children. */
const DERIVED = ['outerModel', 'references', 'link'] as const;
export type Facts = Record<Fact | (typeof DERIVED)[number], Stated | undefined>;

/** All facts are copies of this. With one layout, they are several times quicker to copy and to read. */
export const NO_FACTS = {
  ...Object.fromEntries([...Object.keys(FACTS), ...DERIVED].map((fact) => [fact, undefined])),
} as Facts;

/** A fact from outside the row's own fields, which any of those replaces. */
export const given = (name: string, value: unknown, layer: Fields = {}): Stated => ({
  value,
  name,
  rank: Infinity,
  layer,
});

export const textIn = (stated: Stated | undefined): string | undefined => nameOf(stated?.value);

/** Values of `type` and `name` that say what a span is. Other values belong to messages and blocks. */
const SPAN_TYPES = /^(GENERATION|EMBEDDING|SPAN|CHAIN|AGENT|TOOL|turn\.completed|ai\.(stream|generate)[\w.]+)$/;
const SMALLEST_TIME = 1e9;
const MAY_BE_NO_DATE = new Set(['hour', 'day', 'week', 'month', 'when', 'request_time']);

/** Undefined where the name is in use for something else. */
function usableValue(fact: Fact, { name }: Path, value: unknown): unknown {
  const isTime = fact === 'start' || fact === 'end';
  // OpenTelemetry's JavaScript SDK writes a time as seconds and nanoseconds.
  if (isTime && Array.isArray(value) && value.length === 2) return numberOf(value[0]) + numberOf(value[1]) / 1e9;
  if (value === '' || typeof value === 'object') return undefined;
  if (isTime && typeof value === 'number' && value < SMALLEST_TIME) return undefined;
  if (name === 'month' && /^\d{4}-\d\d$/.test(String(value))) return `${value}-01`;
  if (MAY_BE_NO_DATE.has(name)) return /^\d+[-/.]\w+[-/.]/.test(String(value)) ? value : undefined;
  return fact === 'spanKind' && (name === 'type' || name === 'name') && !SPAN_TYPES.test(String(value))
    ? undefined
    : value;
}

/** Adds what one object says to what the objects around it said. The inner one knows best, except about the time. */
export function factsIn(layer: Fields, outer: Facts): Facts {
  let facts = outer;
  for (const { fact, path, rank } of leadsIn(layer)) {
    const value = usableValue(fact, path, valueAt(layer, path));
    if (value === undefined) continue;
    const known = facts[fact];
    const isRanked = known?.layer === layer || fact === 'start' || fact === 'event';
    if (isRanked && rank > (known?.rank ?? rank)) continue;
    if (facts === outer) facts = { ...outer };
    facts[fact] = { value, name: path.name, rank, layer };
  }
  if (facts.model !== outer.model) facts.outerModel ??= outer.model;
  return facts;
}

/** What holds for each item of a list. An id, a cost or a count belongs to the whole, and an item's own time is better. */
export function factsOfItems(facts: Facts): Facts {
  const start = facts.start && { ...facts.start, rank: Infinity };
  return { ...facts, id: undefined, cost: undefined, requests: undefined, start };
}

/** `facts`, with its gaps filled from `others`. */
export function filledFrom(facts: Facts, others: Facts): Facts {
  return { ...others, ...Object.fromEntries(Object.entries(facts).filter(([, stated]) => stated)) };
}

export const writerOf = ({ scope, event, id, model, provider }: Facts): Writer => ({
  scope: textIn(scope) ?? '',
  event: model?.name.startsWith('modelInfo') ? 'modelInfo' : (textIn(event) ?? ''),
  idField: id?.name ?? '',
  provider: textIn(provider) ?? '',
  model: textIn(model) ?? '',
});
