/** A conversation's requests, or one request that stands alone. */
import { type Column, columnOf, setValue, valueIn } from '../../../core/columns/column.ts';
import type { List } from '../../../core/columns/list.ts';
import { Lists } from '../../../core/columns/lists.ts';
import type { Model } from '../../../core/engine/dataset.ts';
import type { PricedRow } from '../rows/priced-row.ts';

/** One request with a time and a price. */
export type TimedRow = PricedRow & { model: Model };
export type TimedRows = List<TimedRow>;

/** Requests in time order, each of which extends the prompt of the one before. It is never empty. */
export interface Chain {
  requests: TimedRows;
  first: TimedRow;
  /** A conversation may have ended after one request. */
  isConversation: boolean;
}

export type Chains = List<Chain>;

export const chainOf = (requests: TimedRows, isConversation: boolean): Chain => ({
  requests,
  first: requests.get(0),
  isConversation,
});

export const eachAlone = (requests: TimedRows): Chains =>
  requests.map((_, place) => chainOf(requests.slice(place, place + 1), false));

export const lastOf = ({ requests }: Chain): TimedRow => requests.get(requests.length - 1);

/** Gathers chains, of which there may be millions. */
export class ChainList {
  readonly #lists = new Lists<TimedRow>();

  add(requests: TimedRows, isConversation: boolean): void {
    this.#lists.add(requests, Number(isConversation));
  }

  toList(): Chains {
    return this.#lists.toList((requests, kind) => chainOf(requests, kind === 1));
  }
}

/** There must be a chain. */
export function requestsOf(chains: Chains): TimedRows {
  const numbers = new Int32Array(chains.sum(({ requests }) => requests.length));
  let end = 0;
  for (const { requests } of chains)
    for (let turn = 0; turn < requests.length; turn++) numbers[end++] = requests.numberAt(turn);
  // Rows are nearly always numbered in time order, and numbers sort many times faster than rows.
  return chains
    .get(0)
    .requests.withNumbers(columnOf(numbers.sort()), end)
    .sortedBy(({ at }) => at);
}

/** The first request of each, in the chains' order. There must be a chain. */
export const firstsOf = (chains: Chains): TimedRows => chains.get(0).requests.pick(chains, ({ first }) => first.number);

/** A request, with its place in its chain. */
export interface Turn {
  request: TimedRow;
  first: TimedRow;
  previous: TimedRow | undefined;
}

/** `requests` are those of the chains, and give the order. */
export function turnsOf(chains: Chains, requests: TimedRows): List<Turn> {
  // Distances between row numbers, which are 0 and take no memory for a request that stands alone.
  const [toFirst, toPrevious]: [Column, Column] = [[], []];
  for (const chain of chains) {
    for (let turn = 1; turn < chain.requests.length; turn++) {
      const number = chain.requests.numberAt(turn);
      setValue(toFirst, number, number - chain.first.number);
      setValue(toPrevious, number, number - chain.requests.numberAt(turn - 1));
    }
  }
  return requests.map((request) => {
    const { number } = request;
    const back = valueIn(toPrevious, number);
    if (back === 0) return { request, first: request, previous: undefined };
    return {
      request,
      first: requests.itemOf(number - valueIn(toFirst, number)),
      previous: requests.itemOf(number - back),
    };
  });
}
