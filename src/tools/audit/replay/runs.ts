/**
 * Turns a log into calls for the engine's replay. The log supplies times, sizes and the points where a prefix
 * changed. The replay works out what expires, which is what another lifetime would alter.
 */
import { type Column, setValue, valueIn } from '../../../core/columns/column.ts';
import type { Cache } from '../../../core/engine/caches.ts';
import { countBefore } from '../../../core/engine/collections.ts';
import type { Model } from '../../../core/engine/dataset.ts';
import type { Call } from '../../../core/engine/replay.ts';
import type { Time } from '../../../core/engine/time.ts';
import type { Examination } from '../examine.ts';
import { RULES } from '../findings/rules.ts';
import { commonStart } from '../openings.ts';
import { byModel, type LinkedRequest, type Requests, type Thread } from '../threads.ts';

/** The requests of one thread on one model. */
export interface Run {
  thread: Thread;
  first: LinkedRequest;
  requests: Requests;
  /** The cache that most of them used. */
  cache: Cache;
  /** Tokens at the start that the model's other threads share. */
  common: number;
  /** The time of every request to the model, in order. */
  traffic: Float64Array;
  /** For each request, how many stand between it and the last one that cached anything. */
  sinceCached: Column;
  /** For each request, the milliseconds until its entry was readable, where the log shows that it was late. */
  startsAfter: Column;
}

export interface LoggedCall extends Call {
  request: LinkedRequest;
}

function usualCache(requests: Requests, first: LinkedRequest): Cache {
  if (requests.every(({ cache }) => cache.id === first.cache.id)) return first.cache;
  const groups = [...requests.groupBy(({ cache }) => cache.id).values()];
  const writtenBy = (group: Requests): number => group.sum(({ written }) => written);
  return (groups.sort((a, b) => writtenBy(b) - writtenBy(a))[0]?.first ?? first).cache;
}

function timingOf(requests: Requests): Pick<Run, 'sinceCached' | 'startsAfter'> {
  const [sinceCached, startsAfter]: [Column, Column] = [[], []];
  let uncached = 0;
  let burstStart = 0;
  for (let index = 0; index < requests.length; index++) {
    const { prefix, at } = requests.get(index);
    setValue(sinceCached, index, uncached);
    uncached = prefix > 0 ? 0 : uncached + 1;
    if (requests.at(index + 1)?.causeKind === 'parallel-cold-start') continue;
    // The log shows that no entry was readable until the last request of a parallel burst had started.
    for (; burstStart < index; burstStart++) setValue(startsAfter, burstStart, at - requests.get(burstStart).at + 1);
    burstStart++;
  }
  return { sinceCached, startsAfter };
}

/** Each run is made as it is asked for, because there may be millions. They can be gone through more than once. */
export function runsOf({ threads, requests, openings }: Examination): Iterable<Run> {
  const shared = new Map<Model, Pick<Run, 'common' | 'traffic'>>();
  for (const [model, group] of requests.groupBy((request) => request.model)) {
    const common = commonStart(openings.get(model) ?? group.slice(0, 0));
    shared.set(model, { common, traffic: group.values(({ at }) => at).sort() });
  }
  function* runs(): Generator<Run> {
    for (const thread of threads) {
      if (!thread.timed) continue;
      for (const group of byModel(thread.requests)) {
        const first = group.get(0);
        const { common, traffic } = shared.get(first.model) as Pick<Run, 'common' | 'traffic'>;
        const { sinceCached, startsAfter } = timingOf(group);
        const cache = usualCache(group, first);
        yield { thread, first, requests: group, cache, common, traffic, sinceCached, startsAfter };
      }
    }
  }
  return { [Symbol.iterator]: runs };
}

/** How long the model had gone without any request of the reader's. */
export function idleBefore({ traffic }: Run, at: Time): number {
  return at - (traffic[countBefore(traffic, at) - 1] ?? -Infinity);
}

/** What other threads would have kept warm under `cache`, going by what they kept warm in the log. */
function warmTokens(run: Run, request: LinkedRequest, pause: number, cache: Cache): number {
  const { read } = request;
  const logged = request.cache.duration;
  const ownEntryLived = pause < logged && !request.cause?.expired;
  if (ownEntryLived && pause < cache.duration && cache.renews) return 0;

  const idle = idleBefore(run, request.at);
  const othersActive = idle < cache.duration;
  if (ownEntryLived) return othersActive ? Math.min(run.common, read) : 0;
  // A read with no traffic of the reader's to explain it came from outside the log, and stays.
  if (read > 0) return othersActive || idle >= logged || cache.duration >= logged ? read : 0;
  return othersActive && idle >= logged ? run.common : 0;
}

/** The run's request at `index`, sent to `cache`. */
export function callOf(run: Run, cache: Cache, index: number, key = 0): LoggedCall {
  const request = run.requests.get(index);
  const { at, prefix, prompt, read, output, cause } = request;
  const pause = at - (run.requests.at(index - 1 - valueIn(run.sinceCached, index))?.at ?? -Infinity);
  return {
    request,
    key,
    at,
    prefix,
    suffix: prompt - prefix,
    output,
    shared: cause && RULES[cause.kind].changesPrefix ? read : (cause?.unchanged ?? prefix),
    warm: warmTokens(run, request, pause, cache),
    startsAfter: valueIn(run.startsAfter, index),
    ping: false,
  };
}
