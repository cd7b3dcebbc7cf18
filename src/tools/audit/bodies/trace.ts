/** Plays a log's request bodies through the simulator in time order, and sets each against its closest relative. */
import { List } from '../../../core/columns/list.ts';
import type { Dataset } from '../../../core/engine/dataset.ts';
import { Simulator } from '../../../core/engine/simulator.ts';
import { tariffFor } from '../../../core/engine/tariff.ts';
import { WORTH_MOVING } from '../../check/compare/comparison.ts';
import { type Call, tokensBefore } from '../../check/request/call.ts';
import { simulatorRequestOf } from '../../check/request/segments.ts';
import { termsOf } from '../price.ts';
import type { Rows } from '../rows/priced-row.ts';
import { excuseByDesign } from './by-design.ts';
import { EarlierRequests, prefixIdsOf } from './earlier-requests.ts';
import { FaultFinder, type PairFault } from './fault.ts';
import { LaterPrefixes } from './later-prefixes.ts';
import { EMPTY_PREFIX, PrefixUses } from './prefix-uses.ts';
import type { LoggedBodies } from './store/logged-bodies.ts';
import { type BodyRow, CLOSE_ENOUGH, Trace, type TracedRequest } from './traced-request.ts';

function playableInOrder(bodies: LoggedBodies, rows: Rows, withoutUsage: Rows): List<BodyRow> {
  const rowAt = (place: number): BodyRow =>
    place < rows.length
      ? { row: rows.get(place), hasUsage: true }
      : { row: withoutUsage.get(place - rows.length), hasUsage: false };
  const canPlay = ({ row }: BodyRow): boolean =>
    row.body !== undefined && row.isFirstOfRecord && bodies.problemOf(row.body) === undefined;
  // Among requests with one time, a conversation's earlier turn is the shorter.
  const lengthOf = ({ row }: BodyRow): number => (row.traits.hasTime ? bodies.blocksIn(row.body as number) : 0);
  return new List(rowAt, bodies.isEmpty ? 0 : rows.length + withoutUsage.length).filter(canPlay).sortedBy(
    ({ row }) => row.at,
    (a, b) => lengthOf(a) - lengthOf(b),
  );
}

/** Notes how many of each request's segments recur, and gives how many of its blocks do. */
function markRecurring(requests: List<TracedRequest>): Uint32Array {
  const later = new LaterPrefixes();
  const recurringBlocks = new Uint32Array(requests.length);
  for (let number = requests.length - 1; number >= 0; number--) {
    const request = requests.get(number);
    const call = request.call();
    request.set('recurring', later.add(simulatorRequestOf(call).segments.map(({ id }) => id)));
    recurringBlocks[number] = later.add(prefixIdsOf(call.prompt.blocks));
  }
  return recurringBlocks;
}

/** The blocks of the tools and the system prompt, which stand before all others. */
const setupBlocks = ({ prompt: { blocks } }: Call): number =>
  blocks.findLastIndex(({ section }) => section !== 'messages') + 1;

/** The id of the prefix up to the end of that block, or of all that stands before the messages. */
const setupId = (call: Call, block = Infinity): number =>
  prefixIdsOf(call.prompt.blocks.slice(0, Math.min(block + 1, setupBlocks(call)))).at(-1) ?? EMPTY_PREFIX;

function noteFault(request: TracedRequest, call: Call, { first, fault }: PairFault, uses: PrefixUses): void {
  const setup = setupId(call);
  request.setFault(
    Object.assign(fault, {
      isInMessages: fault.block >= setupBlocks(call),
      ownPrefix: setupId(call, fault.block),
      oldPrefix: setupId(first, fault.block),
      setup,
      openers: uses.of(request, setup).openers,
    }),
  );
}

function play({ requests, bodies }: Trace): PrefixUses {
  const recurringBlocks = markRecurring(requests);
  const simulator = new Simulator({ hitRate: 1 });
  const earlier = new EarlierRequests(requests.length);
  const [uses, finder] = [new PrefixUses(), new FaultFinder(bodies)];
  for (const request of requests) {
    const { number, row } = request;
    const call = request.call();
    const {
      at,
      tokens,
      prompt: { blocks },
    } = call;
    const step = simulator.play(simulatorRequestOf(call, request.recurring));
    const read = step.possibleRead;
    request.set('tokens', tokens);
    request.set('read', read);
    request.set('matched', step.longest?.tokens ?? 0);
    if (!request.hasUsage) {
      const model = row.traits.model === undefined ? call.found?.offering : row.model;
      request.predict(step.usage, model ? tariffFor(model, tokens, termsOf(row.traits, at)) : row.tariff);
    }

    const cachedUntil = step.warmUntil ?? at + (call.cache?.duration ?? 0);
    const [ids, recurring] = [prefixIdsOf(blocks), recurringBlocks[number] as number];
    const { sharedBlocks, hasGrown, candidates, expired, keptWarm } = earlier.add({
      number,
      at,
      cachedUntil,
      blocks,
      ids,
      recurring,
    });
    const shared = tokensBefore(call, sharedBlocks);
    if (hasGrown) request.set('growth', 1 + blocks.length - sharedBlocks);
    else if (sharedBlocks > 0) request.setFork(blocks[sharedBlocks - 1]?.path, shared);
    uses.add(request, ids.slice(0, Math.min(setupBlocks(call), Math.max(sharedBlocks, recurring))));
    const warmSetup = keptWarm && keptWarm.blocks >= setupBlocks(call) ? tokensBefore(call, setupBlocks(call)) : 0;
    if (keptWarm && warmSetup - read >= WORTH_MOVING) {
      const [own, other] = [requests.get(keptWarm.own), requests.get(keptWarm.other)];
      const unmarked = finder.unmarkedSetupOf(call, own.call(), other, read, warmSetup);
      if (unmarked) noteFault(request, call, unmarked, uses);
    }
    if (candidates.length === 0) {
      // With a longer lifetime, it would have read only what matches.
      if (expired.length > 0 && step.cached - request.matched >= WORTH_MOVING) {
        const relatives = expired.map((candidate) => requests.get(candidate));
        request.hiddenFinding = finder.hiddenFindingOf(call, relatives, request.matched, step.cached);
      }
      continue;
    }

    // Nearly every request of a healthy log has read all that it could, and is compared with nothing.
    const mostReadable = Math.min(hasGrown && candidates.length === 1 ? shared : tokens, step.cached || Infinity);
    const relatives = candidates.map((candidate) => requests.get(candidate));
    const mayHaveLost = mostReadable - read >= WORTH_MOVING && tokens >= (call.cache?.minimum ?? Infinity);
    let found = mayHaveLost ? finder.faultOf(call, relatives, read, step.cached) : undefined;
    if (request.shortfall > CLOSE_ENOUGH) found ??= finder.settingFaultOf(call, relatives[0] as TracedRequest, read);
    if (found) noteFault(request, call, found, uses);
  }
  finder.nameUnquoted(requests);
  return uses;
}

/** In time order. `withoutUsage` are the rows that hold a body and no counts. */
export function traceBodies(
  dataset: Dataset,
  bodies: LoggedBodies,
  rows: Rows,
  withoutUsage: Rows,
): List<TracedRequest> {
  const trace = new Trace(dataset, bodies, playableInOrder(bodies, rows, withoutUsage));
  if (trace.requests.length > 0) excuseByDesign(trace.requests, play(trace));
  return trace.requests;
}
