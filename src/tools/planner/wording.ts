/** A plan in words, for the page, the terminal and the exports. */
import type { Bill } from '../../core/engine/bill.ts';
import type { Cache } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import { hitsArePromised } from '../../core/engine/hit-rates.ts';
import { pingInterval } from '../../core/engine/keep-alive.ts';
import { isStored, servesSharedPrefix } from '../../core/engine/mechanics.ts';
import { type Money, shareOf } from '../../core/engine/money.ts';
import { formatChange, isUncertain } from '../../core/text/bills.ts';
import { countOf, formatDuration, formatMoney, formatPercent, lifetimeAdjective } from '../../core/text/format.ts';
import { cacheName, capitalised } from '../../core/text/names.ts';
import type { Comparison, Option } from './strategies.ts';

/** `Claude Sonnet 5.5 (bedrock, regional)`. */
export function offeringName({ name, platform, regional }: Model): string {
  const place = [platform, regional && 'regional'].filter(Boolean).join(', ');
  return place ? `${name} (${place})` : name;
}

function storedPhrase({ lifetime }: Cache, held: boolean | undefined): string {
  return held || !lifetime ? 'stored cache, always held' : `${lifetimeAdjective(lifetime)} stored cache`;
}

function cachePhrase({ cache, sharedOnly, longer, held, maxPings }: Option, pings = 'pings'): string {
  if (!cache) return 'no cache';
  const name = isStored(cache) ? storedPhrase(cache, held) : cacheName(cache);
  if (longer) {
    const layers = longer.through === 'key' ? 'both prefixes' : 'the shared prefix';
    return `${cacheName(longer.cache)} on ${layers}, then ${formatDuration(cache.duration)}`;
  }
  return `${name}${sharedOnly ? ' on the shared prefix only' : ''}${maxPings ? ` with ${pings}` : ''}`;
}

const waitName = (wait: NonNullable<Option['wait']>): string => (wait === 'off-peak' ? 'Off-peak' : wait.name);

/** `5-minute cache with pings`, to head a row. */
export function strategyName(option: Option): string {
  return option.wait ? `${waitName(option.wait)}, ${cachePhrase(option)}` : capitalised(cachePhrase(option));
}

/** The same, to stand inside a sentence. */
export function strategyPhrase(option: Option): string {
  const phrase = `${option.cache ? 'the ' : ''}${cachePhrase(option, 'keep-alive pings')}`;
  if (!option.wait) return phrase;
  return `${option.wait === 'off-peak' ? 'off-peak hours' : option.wait.name} with ${phrase}`;
}

const timesOf = (count: number): string => ['once', 'twice'][count - 1] ?? countOf(count, 'time');

/** Whether every request writes a prompt that no other can read. */
export const neverReads = ({ cache, misses, requests }: Option): boolean =>
  cache !== undefined && !servesSharedPrefix(cache) && misses >= requests;

/** What to do, and how often it misses. */
export function strategyDetail(option: Option): string {
  const { cache, baseline, maxPings, misses, sharedMisses, requests, held } = option;
  if (!cache) return baseline ? 'A baseline: caching cannot be switched off.' : 'Every token is fresh input.';
  if (isStored(cache)) {
    return `Made ${timesOf(Math.round(misses))} a month, and ${held ? 'paid for through idle hours' : 'left to expire'}.`;
  }
  if (neverReads(option)) {
    return 'The breakpoint follows the changing input, so at worst every request writes it all.';
  }
  const finding = (missed: number): string =>
    missed < requests / 1000 ? 'nearly all' : `${formatPercent(1 - missed / requests)} of`;
  const found =
    sharedMisses === undefined
      ? `${finding(misses)} requests find it in the cache`
      : `${finding(sharedMisses)} requests find the shared prefix in the cache, and ${finding(misses)} requests find the rest`;
  const assumed = hitsArePromised(cache) ? '' : ` We assume that ${formatPercent(cache.hitRate)} of those hit.`;
  const warm = `${capitalised(found)}.${assumed}`;
  if (!maxPings) return warm;
  const limit = maxPings === Infinity ? 'day and night' : `at most ${timesOf(maxPings)} in a row`;
  return `${warm} Send a ping after each idle ${formatDuration(pingInterval(cache))}, ${limit}.`;
}

/** `82% less`, against the same model with no cache. */
export function changeOf(option: Option, uncached: Option | undefined): string {
  return uncached && option !== uncached ? formatChange(uncached.bill.total, option.bill.total) : '';
}

/** `$12.30`, or `about $12.30` where the bill has a range. */
export const costText = (bill: Bill): string => `${isUncertain(bill) ? 'about ' : ''}${formatMoney(bill.total)}`;

/** Pings that are cheaper than the best strategy, but by too little to recommend. */
export function cheaperThanBest({ best, options }: Comparison): Option | undefined {
  return best && options.find(({ baseline, bill }) => !baseline && bill.total < best.bill.total);
}

/** One sentence: the best way, its cost and its saving. */
export function headline(comparison: Comparison): string {
  const { best, uncached, options, fits } = comparison;
  const name = offeringName(comparison.model);
  if (!fits) return `${name} cannot run this workload: the prompt is too long for it.`;
  if (!best) return `${name} has no published price for this workload.`;
  const way = `the ${cheaperThanBest(comparison) ? 'best' : 'cheapest'} way is ${strategyPhrase(best)}`;
  const cost = `${costText(best.bill)} a month`;
  const saving: Money = uncached ? uncached.bill.total - best.bill.total : 0n;
  if (!uncached || saving > 0n) {
    const saves = uncached
      ? `, which saves ${formatMoney(saving)} (${formatPercent(shareOf(saving, uncached.bill.total))})`
      : '';
    return `On ${name}, ${way}: ${cost}${saves}.`;
  }
  if (saving < 0n) {
    return `On ${name}, caching cannot be switched off and loses ${formatMoney(-saving)}: ${way}, at ${cost}.`;
  }
  const cached = options.find(({ cache, bill }) => cache && bill.total > best.bill.total);
  if (!cached || options.some(({ cache, bill }) => cache && bill.total === best.bill.total)) {
    return `On ${name}, caching saves nothing here: it costs ${cost} with or without it.`;
  }
  return `On ${name}, caching loses money: no cache costs ${cost}, and ${strategyPhrase(cached)} would add ${formatMoney(cached.bill.total - best.bill.total)}.`;
}

/** The pings that were passed over, a tie, or the best that needs no pings. Empty when there is none of these. */
export function runnerUp(comparison: Comparison): string {
  const { best, options } = comparison;
  if (!best) return '';
  const pinged = cheaperThanBest(comparison);
  if (pinged) {
    const way = pinged.strategy === `${best.strategy}+pings` ? 'Keep-alive pings' : capitalised(strategyPhrase(pinged));
    return `${way} would be under 1% cheaper.`;
  }
  if (!best.cache) return '';
  const others = options.filter((option) => option !== best && !option.baseline);
  const tied = others.find(({ cache, bill }) => cache && bill.total === best.bill.total);
  if (tied) return `${capitalised(strategyPhrase(tied))} costs the same.`;
  const plain = best.maxPings ? others.find(({ maxPings }) => !maxPings) : undefined;
  if (!plain) return '';
  return `Without pings, the best is ${strategyPhrase(plain)}, at ${costText(plain.bill)}.`;
}
