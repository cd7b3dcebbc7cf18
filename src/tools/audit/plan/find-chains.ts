/** Sorts one model's requests into conversations, and requests that stand alone. */
import { threadKeyOf } from '../rows/priced-row.ts';
import { ChainList, type Chains, eachAlone, type TimedRow, type TimedRows } from './chain.ts';
import { addUnnamedChains } from './unnamed-conversations.ts';

/** A prompt that falls below this share of the one before was compacted or cleared, and starts again. */
const SHRUNK = 0.9;
/** A label such as a user's id has prompts that grow only by chance. */
const MOSTLY = 0.6;

/** Where the log shows writes, a history counts only if it is cached. Otherwise it is just fresh input. */
function grows(requests: TimedRows, showsWrites: boolean): boolean {
  const isCached = showsWrites && requests.some(({ cached }) => cached > 0);
  const sizeOf = (request: TimedRow): number => (isCached ? request.cached : request.prompt);
  const growths = requests.slice(1).count((request, before) => sizeOf(request) > sizeOf(requests.get(before)));
  return growths >= (requests.length - 1) * MOSTLY;
}

function addSplitAtRestarts(requests: TimedRows, chains: ChainList): void {
  let start = 0;
  for (let turn = 1; turn <= requests.length; turn++) {
    const next = requests.at(turn);
    if (next && !next.traits.afterCompaction && next.prompt >= requests.get(turn - 1).prompt * SHRUNK) continue;
    chains.add(requests.slice(start, turn), true);
    start = turn;
  }
}

/** The requests must be in time order. */
export function chainsOf(requests: TimedRows): Chains {
  const showsWrites = requests.some(({ written }) => written > 0);
  const chains = new ChainList();
  for (const group of requests.groupsBy(threadKeyOf)) {
    if (group.get(0).conversationNumber === 0) addUnnamedChains(group, chains);
    else if (grows(group, showsWrites)) addSplitAtRestarts(group, chains);
    else for (const alone of eachAlone(group)) chains.add(alone.requests, false);
  }
  return chains.toList();
}
