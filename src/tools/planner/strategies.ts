/** Every way to run a workload on one model, priced and ranked. */

import type { Bill } from '../../core/engine/bill.ts';
import { type Cache, cachesAt } from '../../core/engine/caches.ts';
import type { Model, Modifier } from '../../core/engine/dataset.ts';
import { promptLimit } from '../../core/engine/models.ts';
import { chosenModifiers, modifiersAt } from '../../core/engine/modifiers.ts';
import { compareMoney, type Money } from '../../core/engine/money.ts';
import { cardAt, type Terms } from '../../core/engine/tariff.ts';
import type { Forecast, Policy } from './forecast/forecast.ts';
import { pingLimits, policiesOf, strategyOf } from './policies.ts';
import { billMonth, inTokensOf, type Scenario, settingOf } from './scenario.ts';
import { tokenRatio } from './token-counts.ts';
import { STANDARD_SERVICE } from './workload.ts';

/** One way to run the workload on one model, for a month. */
export interface Option extends Policy, Omit<Forecast, 'bill'> {
  model: Model;
  /** `none`, a cache such as `5m`, `automatic` or `stored`, or a combination such as `5m+pings` or `batch+1h`. */
  strategy: string;
  /** The slower tier that it waits for, or `off-peak`. */
  wait?: Modifier | 'off-peak';
  /** The service tier that prices it, unless that is the standard one. */
  tier?: Modifier;
  /** Set on `none` where caching cannot be switched off. It is then only there to compare with. */
  baseline: boolean;
  bill: Bill;
}

export interface Comparison {
  model: Model;
  /** Cheapest first. Of equal ones, the simplest comes first. */
  options: Option[];
  /** Strategies that need a price that is not published. */
  unpriced: Option[];
  /**
   * The cheapest that can be chosen, but with pings only if they are worth it. Undefined when none has a price,
   * or the prompt does not fit.
   */
  best: Option | undefined;
  uncached: Option | undefined;
  /** The model's tokens for each one that was counted. Undefined where that is unknown, so the counts are as given. */
  tokenRatio: number | undefined;
  /** False when a prompt is too long for the model. */
  fits: boolean;
}

const byCost = (a: Option, b: Option): number => compareMoney(a.bill.total, b.bill.total);

/** Pings need a timer and code of their own, so they have to save 1% to be recommended. */
export const handicappedCost = ({ bill, maxPings }: Option): Money => bill.total * (maxPings ? 100n : 99n);

export function bestOf(options: Option[]): Option | undefined {
  return options
    .filter(({ baseline }) => !baseline)
    .sort((a, b) => compareMoney(handicappedCost(a), handicappedCost(b)))[0];
}

const isSlower = ({ service, factor }: Modifier): boolean =>
  service !== undefined && factor !== 'unknown' && factor < 1;

/** The provider decides when queued work runs, so no hit is guaranteed on a slower tier. */
function cachesOn({ workload, options: { at, assumptions } }: Scenario, model: Model, tier?: Modifier): Cache[] {
  if (tier?.cache === 'lost') return [];
  return cachesAt(model, at, {
    ...assumptions,
    conversation: workload.conversation !== undefined,
    queued: tier && isSlower(tier),
  });
}

/** Picks strategies by name, so that the others need not be priced. */
type Wanted = (strategy: string) => boolean;

function optionsOn(
  scenario: Scenario,
  model: Model,
  tier: Modifier | undefined,
  terms: Terms,
  wanted: Wanted,
): Option[] {
  const { workload, options, longestPrompt } = scenario;
  const caches = cachesOn(scenario, model, tier);
  const setting = settingOf(scenario, model, caches);
  const alwaysOn = caches.some(({ mode }) => mode.onByDefault && !mode.canDisable);
  function price(policy: Policy, forecast: Forecast = scenario.forecast(setting, policy)): Option {
    return {
      cache: policy.cache,
      sharedOnly: policy.sharedOnly,
      longer: policy.longer,
      maxPings: policy.maxPings,
      held: policy.held,
      model,
      tier,
      strategy: strategyOf(policy, workload),
      baseline: alwaysOn && !policy.cache,
      requests: forecast.requests,
      misses: forecast.misses,
      sharedMisses: forecast.sharedMisses,
      pings: forecast.pings,
      bill: billMonth(scenario, model, forecast, terms),
    };
  }
  function cheapestWithPings(policy: Policy): Option[] {
    const tried: Option[] = [];
    for (const maxPings of pingLimits(setting, policy, longestPrompt)) {
      const forecast = scenario.forecast(setting, { ...policy, maxPings });
      // More pings that prevent no more misses cannot be cheaper, so they are not billed.
      if (forecast.misses !== tried.at(-1)?.misses) tried.push(price({ ...policy, maxPings }, forecast));
    }
    return tried.sort(byCost).slice(0, 1);
  }
  const policies = policiesOf(caches, workload, tier !== undefined && isSlower(tier));
  const plain = policies.filter((policy) => wanted(strategyOf(policy, workload))).map((policy) => price(policy));
  if (options.noPings) return plain;
  const pingable = policies.filter((policy) => wanted(`${strategyOf(policy, workload)}+pings`));
  return plain.concat(pingable.flatMap(cheapestWithPings));
}

/** What can be chosen on each slower tier, and in off-peak hours. */
function waitingOptions(scenario: Scenario, model: Model, terms: Terms, wanted: Wanted): Option[] {
  const waits: NonNullable<Option['wait']>[] = modifiersAt(model, terms.at).filter(isSlower);
  if (cardAt(model, terms.at)?.offPeak) waits.push('off-peak');
  return waits.flatMap((wait) => {
    const name = wait === 'off-peak' ? wait : wait.service?.[0];
    const named = (strategy: string): string => (strategy === 'none' ? `${name}` : `${name}+${strategy}`);
    const [tier, waiting] = wait === 'off-peak' ? [undefined, { period: wait }] : [wait, { service: name }];
    return optionsOn(scenario, model, tier, { ...terms, ...waiting }, (strategy) => wanted(named(strategy)))
      .filter(({ bill, baseline }) => bill.complete && !baseline)
      .map((option) => ({ ...option, wait, strategy: named(option.strategy) }));
  });
}

/** Priced or not, cheapest first. A baseline follows its equals. The counts must be in the model's own tokens. */
export function everyOption(scenario: Scenario, model: Model, wanted: Wanted = () => true): Option[] {
  const { at, discount, canWait } = scenario.options;
  const named = scenario.options.service ?? model.service;
  const service = named === STANDARD_SERVICE ? undefined : named;
  const terms = { at, service, discount };
  const [tier] = chosenModifiers(model, { at, service })?.filter((modifier) => modifier.service) ?? [];
  const all = optionsOn(scenario, model, tier, terms, wanted);
  if (canWait && service === undefined) all.push(...waitingOptions(scenario, model, terms, wanted));
  return all.sort((a, b) => byCost(a, b) || +a.baseline - +b.baseline);
}

export function compareStrategies(given: Scenario, model: Model): Comparison {
  const { countedOn } = given.options;
  const scenario = inTokensOf(given, model);
  const all = everyOption(scenario, model);
  // Each way of waiting is listed once, at its cheapest.
  const options = all.filter(
    ({ bill, wait }, index) => bill.complete && (!wait || all.findIndex((other) => other.wait === wait) === index),
  );
  const fits = scenario.longestPrompt <= promptLimit(model, scenario.workload.output);
  return {
    model,
    options,
    unpriced: all.filter(({ bill }) => !bill.complete),
    best: fits ? bestOf(options) : undefined,
    uncached: options.find(({ strategy }) => strategy === 'none'),
    tokenRatio: countedOn ? tokenRatio(countedOn, model) : 1,
    fits,
  };
}

/** Whether the model can run the workload, at a published price. */
export const isRanked = <C extends Comparison>(each: C): each is C & { best: Option } => each.best !== undefined;

/** Cheapest first. Models that are not ranked come last. */
export function byBestCost(a: Comparison, b: Comparison): number {
  return a.best && b.best ? byCost(a.best, b.best) : +!a.best - +!b.best;
}

/** Every priced strategy on every model that can run the workload, cheapest first. */
export function allOptions(comparisons: Comparison[]): Option[] {
  return comparisons.flatMap((each) => (each.fits ? each.options : [])).sort(byCost);
}

/** Undefined where the strategy is not on offer, or has no price. */
export const pricedAs = (scenario: Scenario, model: Model, strategy: string): Option | undefined =>
  everyOption(scenario, model, (name) => name === strategy).find(({ bill }) => bill.complete);
