/** What the first requests of threads show about the start that they all share, such as a system prompt. */
import type { List } from '../../core/columns/list.ts';
import type { Model } from '../../core/engine/dataset.ts';
import type { Requests, Thread } from './threads.ts';

export type Openings = Map<Model, Requests>;

/** The first request of each timed thread that used the cache, by model and in time order. */
export function openingsOf(threads: List<Thread>, requests: Requests): Openings {
  const opened = threads.filter(({ timed, cached }) => timed && cached);
  const firsts = requests.pick(opened, (thread) => thread.requests.numberAt(0));
  return firsts.sortedBy(({ at }) => at).groupBy(({ model }) => model);
}

/** What a new conversation usually finds cached already. */
export function commonStart(openings: Requests): number {
  const opened = openings.filter(({ conversationNumber, read }) => conversationNumber !== 0 && read > 0);
  return opened.median(({ read }) => read);
}
