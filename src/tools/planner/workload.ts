/** What the reader describes. */
import type { Assumptions } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import type { Time } from '../../core/engine/time.ts';
import type { Traffic } from './arrivals/traffic.ts';

export interface Workload {
  /** Tokens that all keys share, ahead of each key's own `prefix`. 0 by default. */
  sharedPrefix?: number;
  /** Tokens that do not change between the requests of one key: tools, instructions, documents. */
  prefix: number;
  /** Fresh tokens after the prefix. In a conversation, the first message. */
  input: number;
  /** Tokens in each reply. */
  output: number;
  /** Requests on an average day, or conversations if `conversation` is given. */
  perDay: number;
  /** Distinct prefixes or cache keys. 1 by default. */
  keys?: number;
  /** Key k gets traffic in proportion to 1 / k^skew. At 0, the default, all are equally busy. */
  skew?: number;
  /** Requests, or conversations, that start at the same moment on one key. 1 by default. */
  fanOut?: number;
  /** Whether one of those is sent ahead, so that the rest can read what it writes. */
  oneGoesFirst?: boolean;
  /** Typical by default. */
  traffic?: Traffic;
  conversation?: Conversation;
}

/** A prompt that grows: a chat or an agent's loop. */
export interface Conversation {
  /** Requests in the average conversation. */
  turns: number;
  /** Requests in the longest. Lengths then vary from 1 up to this. By default, they do not vary. */
  maxTurns?: number;
  /** Tokens that each turn adds to the prompt. By default, `input` plus `output`. */
  growth?: number;
  /** The share of turns that wait for a person, from 0 to 1. The rest follow at once. 1 by default. */
  pauseShare?: number;
  /** The median of those waits. 2 by default. */
  pauseMinutes?: number;
  /** Makes every pause exactly that long. By default they spread out as people's do. */
  fixedPauses?: boolean;
  /** The share of turns that edit the history, and so cannot read it. 0 by default. */
  editShare?: number;
  /** The largest prompt before the history is replaced by a summary. 0, the default, is never. */
  compactAt?: number;
  /** Tokens in that summary. 5,000 by default. */
  summary?: number;
}

/** US dollars per million tokens, in place of the list prices. */
export interface OwnPrices {
  input?: number;
  read?: number;
  /** At the shortest lifetime. */
  write?: number;
  /** At any longer lifetime. */
  longWrite?: number;
  /** Per million token-hours. */
  storage?: number;
  output?: number;
}

export const PRICE_KINDS: (keyof OwnPrices)[] = ['input', 'read', 'write', 'longWrite', 'storage', 'output'];

export const STANDARD_SERVICE = 'standard';

export interface PlanOptions {
  /** The moment whose prices apply to the whole month. */
  at: Time;
  /** Adds the cheaper, slower ways to run the work: batch and the like, and off-peak hours. */
  canWait?: boolean;
  /** Leaves out keep-alive pings, which need a timer of your own. */
  noPings?: boolean;
  /** Prices everything on this service tier, such as `batch` or `priority`. */
  service?: string;
  /** The model whose tokenizer gave the counts. They are converted for the others, where a factor is known. */
  countedOn?: Model;
  /** 0.2 takes a fifth off every price. */
  discount?: number;
  /** Values for what providers leave unpublished. */
  assumptions?: Pick<Assumptions, 'hitRate' | 'duration' | 'minimum'>;
  /** Applies to every model that is planned, so it is usually given with one. */
  prices?: OwnPrices;
}

/** The options as people and files give them: by name. */
export interface WorkloadTerms extends Omit<PlanOptions, 'at' | 'countedOn'> {
  /** An id, in any host's spelling. */
  model?: string;
  /** The host, such as `bedrock`. By default, the maker's own API. */
  platform?: string;
  /** Pays the premium for processing in one region. */
  regional?: boolean;
  /** The id of the model whose tokenizer gave the counts. By default, they are each model's own. */
  countedOn?: string;
}

export function planOptions(terms: WorkloadTerms, at: Time, countedOn: Model | undefined): PlanOptions {
  const { canWait, noPings, service, discount, assumptions, prices } = terms;
  return { at, canWait, noPings, service, discount, assumptions, prices, countedOn };
}

export interface PlanRequest {
  workload: Workload;
  options: PlanOptions;
}

export type FullConversation = Required<Conversation>;
export type FullWorkload = Required<Omit<Workload, 'conversation'>> & { conversation?: FullConversation };

export function fullConversation(conversation: Conversation, { input, output }: Workload): FullConversation {
  return {
    turns: conversation.turns,
    maxTurns: conversation.maxTurns ?? Math.ceil(conversation.turns),
    growth: conversation.growth ?? input + output,
    pauseShare: conversation.pauseShare ?? 1,
    pauseMinutes: conversation.pauseMinutes ?? 2,
    fixedPauses: conversation.fixedPauses ?? false,
    editShare: conversation.editShare ?? 0,
    compactAt: conversation.compactAt ?? 0,
    summary: conversation.summary ?? 5000,
  };
}

/** Each request's prompt, or the first of a conversation. */
export const firstPrompt = ({ sharedPrefix = 0, prefix, input }: Workload): number => sharedPrefix + prefix + input;

export function withDefaults(workload: Workload): FullWorkload {
  return {
    ...workload,
    sharedPrefix: workload.sharedPrefix ?? 0,
    keys: workload.keys ?? 1,
    skew: workload.skew ?? 0,
    fanOut: workload.fanOut ?? 1,
    oneGoesFirst: workload.oneGoesFirst ?? false,
    traffic: workload.traffic ?? { kind: 'typical' },
    conversation: workload.conversation && fullConversation(workload.conversation, workload),
  };
}
