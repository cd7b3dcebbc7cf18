/** Where the breakpoints should go and with which lifetimes, found by replaying the logged bodies under each candidate. */

import type { List } from '../../../core/columns/list.ts';
import type { Bill } from '../../../core/engine/bill.ts';
import type { Cache } from '../../../core/engine/caches.ts';
import { largest } from '../../../core/engine/collections.ts';
import { termsFor } from '../../../core/engine/mechanics.ts';
import { compareMoney, type Money } from '../../../core/engine/money.ts';
import { Simulator } from '../../../core/engine/simulator.ts';
import { tariffFor } from '../../../core/engine/tariff.ts';
import type { Usage } from '../../../core/engine/usage.ts';
import { countOf, formatLifetime, formatMoney, listOf } from '../../../core/text/format.ts';
import { GUIDE } from '../../../core/text/routes.ts';
import { code, markerName } from '../../check/findings/finding.ts';
import { placedBy } from '../../check/request/cache-use.ts';
import type { Call } from '../../check/request/call.ts';
import { type BodyRequest, simulatorRequestOf } from '../../check/request/segments.ts';
import { Ledger } from '../ledger.ts';
import { termsOf } from '../price.ts';
import type { WhatIf } from '../replay/what-ifs.ts';
import type { TracedRequest } from './traced-request.ts';

/** Breakpoints after the blocks at some paths, and perhaps on the last block of each request. */
interface Layout {
  after: { path: string; cache: Cache }[];
  last?: Cache;
}

/** Two shared layers and the newest turn cover real prompts, and each further place doubles the replays. */
const MOST_PLACES = 2;

/** The places at which requests part from one another with the most tokens shared, in prompt order. */
function sharedPlaces(requests: List<TracedRequest>, minimum: number): string[] {
  const forks = requests.filter(({ fork }) => fork && fork.tokens >= minimum).groupBy(({ fork }) => fork?.path ?? '');
  const places = Array.from(forks, ([path, group]) => ({
    path,
    count: group.length,
    total: group.sum(({ fork }) => fork?.tokens ?? 0),
  }));
  return largest(places, MOST_PLACES, ({ total }) => total)
    .sort((a, b) => a.total / a.count - b.total / b.count)
    .map(({ path }) => path);
}

/** The simplest first. A longer lifetime always stands before a shorter one, as some providers require. */
function layoutsFor(places: string[], [short, ...longer]: Cache[]): Layout[] {
  if (!short) return [];
  const subsets = Array.from({ length: 2 ** places.length }, (_, bits) =>
    places.filter((_, place) => bits & (1 << place)),
  );
  return subsets
    .flatMap((paths) =>
      [false, true].flatMap((marksLast) => {
        const count = paths.length + Number(marksLast);
        const cuts = longer.flatMap((long) => Array.from({ length: count }, (_, index) => ({ long, cut: index + 1 })));
        return (count === 0 ? [] : [{ long: short, cut: 0 }, ...cuts]).map(({ long, cut }) => {
          const cacheAt = (index: number): Cache => (index < cut ? long : short);
          const after = paths.map((path, index) => ({ path, cache: cacheAt(index) }));
          return { after, last: marksLast ? cacheAt(paths.length) : undefined };
        });
      }),
    )
    .sort((a, b) => a.after.length - b.after.length);
}

/** Gives a function that puts a layout's markers on the request, in place of those that it has. */
function layerOf(
  request: BodyRequest,
  { prompt: { blocks }, caches }: Call,
  places: string[],
): (layout: Layout) => void {
  const { segments } = request;
  const ends = places.map((path) => segments.findLast(({ block }) => blocks[block]?.path === path));
  const lastMarkable = segments.findLast(({ unmarkable }) => !unmarkable);
  const movable = [...segments.filter(({ marker }) => marker), ...ends, lastMarkable];
  const atEnd = placedBy('prompt-end', caches);
  return ({ after, last }) => {
    for (const segment of movable) if (segment) segment.marker = undefined;
    for (const { path, cache } of after) {
      const end = ends[places.indexOf(path)];
      if (end) end.marker = cache;
    }
    // Where the provider can place the last one itself, that one also finds the earlier turns.
    request.automatic = last && atEnd.find(({ lifetime }) => lifetime === last.lifetime);
    if (last && lastMarkable && !request.automatic) lastMarkable.marker = last;
  };
}

function inLoggedTokens({ input, read, writes }: Usage, scale: number, output: number): Usage {
  const scaled: Usage['writes'] = {};
  for (const lifetime in writes) scaled[lifetime] = (writes[lifetime] ?? 0) * scale;
  return { input: input * scale, read: read * scale, writes: scaled, output };
}

/** A bill for the requests as they were sent, and then one for each layout. */
function replayLayouts(requests: List<TracedRequest>, layouts: Layout[], places: string[]): Bill[] {
  const trials = [undefined, ...layouts].map((layout) => ({
    layout,
    simulator: new Simulator(),
    ledger: new Ledger(),
  }));
  for (const traced of requests) {
    const { model, traits, at, prompt, tariff } = traced.row;
    const call = traced.call();
    const request = simulatorRequestOf(call, traced.recurring);
    const [lay, scale, { output }] = [layerOf(request, call, places), traced.scale, traced.usage];
    const [marked] = placedBy('markers', call.caches);
    const markedTariff = model && marked ? tariffFor(model, prompt, termsFor(marked, termsOf(traits, at))) : tariff;
    for (const { layout, simulator, ledger } of trials) {
      if (layout) lay(layout);
      ledger.add(layout ? markedTariff : tariff, inLoggedTokens(simulator.play(request).usage, scale, output));
    }
  }
  return trials.map(({ ledger }) => ledger.bill());
}

function describe({ after, last }: Layout): string {
  const lasting = ({ lifetime }: Cache): string => (lifetime ? ` (${formatLifetime(lifetime)})` : '');
  const places = after.map(({ path, cache }) => `after ${code(path)}${lasting(cache)}`);
  return listOf(last ? [...places, `on the last block${lasting(last)}`] : places);
}

function bestLayout(requests: List<TracedRequest>, total: Money, named: boolean): WhatIf | undefined {
  const latest = requests.get(requests.length - 1);
  const caches = placedBy('markers', latest.call().caches);
  const places = sharedPlaces(requests, caches[0]?.minimum ?? 0);
  const layouts = layoutsFor(places, caches);
  if (layouts.length === 0) return undefined;
  const [asSent, ...bills] = replayLayouts(requests, layouts, places);
  const [best] = bills
    .map((bill, index) => ({ bill, layout: layouts[index] as Layout }))
    .filter(({ bill }) => bill.complete)
    .sort((a, b) => compareMoney(a.bill.total, b.bill.total));
  if (!asSent?.complete || !best || best.bill.total >= asSent.total) return undefined;

  const { bill, layout } = best;
  const saving = asSent.total - bill.total;
  const isOne = layout.after.length + Number(!!layout.last) === 1;
  return {
    kind: 'breakpoints',
    id: `breakpoints-${latest.row.modelId}`,
    name: `${isOne ? 'One breakpoint' : 'Breakpoints'} ${describe(layout)}${named ? ` on ${latest.row.model?.name}` : ''}`,
    cost: total - saving,
    saving,
    bill,
    working: `The bodies of ${countOf(requests.length, 'request')} replay at ${formatMoney(asSent.total)} as sent, and at ${formatMoney(bill.total)} with it. That is the cheapest of ${countOf(layouts.length, 'layout')} tried.`,
    warning: requests.some(({ finding, hiddenFinding }) => finding ?? hiddenFinding)
      ? 'This is for the prompts as they were sent. Fix the faults in them first, and then audit again.'
      : undefined,
    howTo: `Put ${markerName(latest.call())} ${describe(layout)}, and remove any other.`,
    route: GUIDE.breakpoints,
  };
}

/** For each model that takes markers, the cheapest layout, where it beats the one that was sent. */
export function layoutWhatIfs(traced: List<TracedRequest>, total: Money): WhatIf[] {
  const priced = traced.filter(({ row, hasUsage }) => hasUsage && row.model && row.traits.hasTime);
  const byModel = priced.groupBy(({ row }) => row.model);
  return [...byModel.values()].flatMap((requests) => bestLayout(requests, total, byModel.size > 1) ?? []);
}
