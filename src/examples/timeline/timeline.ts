import { type Bill, bill } from '../../core/engine/bill.ts';
import { type Cache, prefixCachesAt } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import { overHitRange } from '../../core/engine/hit-rates.ts';
import { canKeepAlive, SHORT_PAUSE_PINGS, withPings } from '../../core/engine/keep-alive.ts';
import { allModels } from '../../core/engine/models.ts';
import { billSteps, type Call, type ReplayedCall, replay } from '../../core/engine/replay.ts';
import { MINUTE, SECOND, type Time } from '../../core/engine/time.ts';

import { countOf, formatMoney, listOf } from '../../core/text/format.ts';
import { cacheName } from '../../core/text/names.ts';
import { type Example, exampleTerms, modelWithId } from '../common/example.ts';
import { comparedWith, unpricedSentence } from '../common/verdict.ts';

export interface Traffic {
  /** When each request starts, in minutes. The order is the reader's, not the clock's. */
  times: number[];
  /** The minutes shown. */
  span: number;
}

export interface TimelineInputs extends Traffic {
  model: string;
  /** A strategy's id. One that the model lacks falls back to its first. */
  cache: string;
  prefix: number;
}

const every = (gap: number, count: number): number[] => Array.from({ length: count }, (_, index) => index * gap);

export const PATTERNS = {
  Bursts: { span: 30, times: [1, 4, 7, 10, 18, 21, 28] },
  'One a minute': { span: 30, times: every(1, 20) },
  'Every ten minutes': { span: 60, times: every(10, 7) },
  'A working day': { span: 720, times: [12, 36, 60, 156, 180, 312, 336, 360, 516, 660] },
} satisfies Record<string, Traffic>;

export const TIMELINE: TimelineInputs = { model: 'claude-sonnet-5-5', cache: '5m', prefix: 20_000, ...PATTERNS.Bursts };

/** Each request also has a short question. Output is left out, since caching does not change its cost. */
export const QUESTION_TOKENS = 200;
const RESPONSE = { startsAfter: 2 * SECOND, endsAfter: 10 * SECOND };

/** `index` is its place in `times`. */
export type TimelineCall = Call & { index: number };

export interface Strategy {
  id: string;
  name: string;
  cache: Cache;
  steps: ReplayedCall<TimelineCall>[];
  bill: Bill;
}

export interface TimelineResult {
  model: Model;
  strategies: Strategy[];
  /** Undefined where the model has no priced cache. */
  shown?: Strategy;
  uncached: Bill;
  /** The cost of each of the shown strategy's steps, with and without the cache. */
  costs: { step: ReplayedCall<TimelineCall>; cached: Bill; uncached: Bill }[];
}

export function timeline(models: Model[], inputs: TimelineInputs, at: Time): TimelineResult {
  const model = modelWithId(models, inputs.model);
  const terms = exampleTerms(at);
  const shape = { prefix: inputs.prefix, suffix: QUESTION_TOKENS, output: 0 };
  const calls = inputs.times.map((minutes, index) => ({
    ...shape,
    ...RESPONSE,
    index,
    at: Math.round(minutes * MINUTE),
  }));
  const strategy = (id: string, name: string, cache: Cache, sent: TimelineCall[]): Strategy => {
    const cost = overHitRange(cache, (hitRate) => billSteps(model, cache, replay(cache, sent, { hitRate }), terms));
    return { id, name, cache, steps: replay(cache, sent), bill: cost };
  };

  const caches = prefixCachesAt(model, at, { hitRate: 1 });
  const pinged = caches.find(canKeepAlive);
  const strategies = [
    ...caches.map((cache) => strategy(cache.id, cacheName(cache), cache, calls)),
    ...(pinged
      ? [strategy('pings', `${cacheName(pinged)} with pings`, pinged, withPings(pinged, calls, SHORT_PAUSE_PINGS))]
      : []),
  ].filter(({ bill }) => bill.complete);

  const uncached = (requests: number): Bill =>
    bill(model, { input: shape.prefix + shape.suffix, read: 0, output: 0 }, terms, requests);
  const shown = strategies.find(({ id }) => id === inputs.cache) ?? strategies[0];
  const costs =
    shown?.steps.map((step) => ({
      step,
      cached: billSteps(model, shown.cache, [step], terms),
      uncached: uncached(step.call.ping ? 0 : 1),
    })) ?? [];
  return { model, strategies, shown, uncached: uncached(calls.length), costs };
}

/** What a request did with the prefix. */
export function stepKind({ outcome, usage }: ReplayedCall): 'read' | 'write' | 'input' {
  if (outcome === 'hit') return 'read';
  return outcome !== 'below-minimum' && (usage.writes || usage.stored) ? 'write' : 'input';
}

/** The stretches of time, in minutes, during which the cache holds the prefix. */
export function warmSpans(steps: ReplayedCall[]): [start: number, end: number][] {
  const spans: [number, number][] = [];
  for (const { call, warmUntil } of steps) {
    if (warmUntil === undefined) continue;
    const last = spans.at(-1);
    if (last && call.at / MINUTE < last[1]) last[1] = warmUntil / MINUTE;
    else spans.push([call.at / MINUTE, warmUntil / MINUTE]);
  }
  return spans;
}

export function timelineSentence({ model, shown, uncached }: TimelineResult): string {
  if (!shown || !uncached.complete) return unpricedSentence(model);
  if (shown.steps.length === 0) return 'There are no requests yet. Add one to start.';
  const requests = shown.steps.filter(({ call }) => !call.ping);
  const count = (kind: string): number => requests.filter((step) => stepKind(step) === kind).length;
  const parts: [number, string, string?][] = [
    [count('write'), 'write'],
    [count('input'), 'miss', 'misses'],
    [count('read'), 'read'],
    [shown.steps.length - requests.length, 'ping'],
  ];
  const made = listOf(parts.filter(([total]) => total > 0).map((part) => countOf(...part)));
  const comparison = comparedWith(shown.bill, uncached);
  return `${made}: ${formatMoney(shown.bill.total)}, which is ${comparison} the ${formatMoney(uncached.total)} with no cache.`;
}

export const timelineExample: Example = {
  title: 'Lifetime timeline',
  headline: (dataset, at) => timelineSentence(timeline(allModels(dataset), TIMELINE, at)),
};
