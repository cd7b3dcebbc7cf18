/** The same workload at other volumes, to show where the cheapest strategy changes. */
import type { Model } from '../../core/engine/dataset.ts';
import { dollars, type Money } from '../../core/engine/money.ts';
import { DAYS_IN_MONTH } from '../../core/engine/time.ts';
import { countOf, formatCount } from '../../core/text/format.ts';
import { LIMITS } from './limits.ts';
import { inTokensOf, type Scenario, withTraffic } from './scenario.ts';
import { mapInSteps, type Steps } from './steps.ts';
import { bestOf, compareStrategies, everyOption, handicappedCost, type Option } from './strategies.ts';
import { strategyPhrase } from './wording.ts';

export interface Curve {
  option: Option;
  /** The volume a day, and the dollars that a thousand of them cost. */
  points: [perDay: number, perThousand: number][];
}

export interface Sweep {
  curves: Curve[];
  /** Each strategy that is cheapest somewhere, with the volume a day from which it is. */
  leaders: { option: Option; from: number }[];
}

const STEPS = 24;
/** A lead that never reaches this share of the cost is not worth a change of strategy. */
const CLEAR_LEAD = 0.01;

/** From one a day to enough to keep every key warm, and always around the workload's own. */
function volumesOf({ workload: { perDay, keys, fanOut } }: Scenario): number[] {
  const low = Math.min(1, perDay);
  const high = Math.min(LIMITS.perDay.max, 10 ** Math.ceil(Math.log10(Math.max(perDay * 1.01, 5000 * keys * fanOut))));
  const steps = Array.from({ length: STEPS + 1 }, (_, step) =>
    Number((low * (high / low) ** (step / STEPS)).toPrecision(2)),
  );
  return [...new Set([...steps, perDay])].sort((a, b) => a - b);
}

/** What the same strategy costs among the options of another volume. */
function costOf(options: Option[], { strategy }: Option, measure = ({ bill }: Option): Money => bill.total): number {
  const same = options.find((option) => option.strategy === strategy);
  return same ? dollars(measure(same)) : Infinity;
}

/** Pings that have stopped being worth it give way at once. Any other leader has to be clearly beaten. */
function takesOver(options: Option[], best: Option, leader: Option): boolean {
  if (leader.maxPings && !best.maxPings) return true;
  return costOf(options, best) < costOf(options, leader) * (1 - CLEAR_LEAD);
}

export function* sweepVolume(given: Scenario, model: Model): Steps<Sweep> {
  const scenario = inTokensOf(given, model);
  const optionsAt = (perDay: number): Option[] =>
    everyOption(withTraffic(scenario, { perDay }), model).filter(({ bill }) => bill.complete);
  const samples = yield* mapInSteps(volumesOf(scenario), (perDay) => ({ perDay, options: optionsAt(perDay) }));

  /** Where the challenger last overtook the leader, up to this sample. */
  function* crossing(leader: Option, challenger: Option, index: number): Steps<number> {
    const isAhead = (options: Option[]): boolean =>
      costOf(options, challenger, handicappedCost) < costOf(options, leader, handicappedCost);
    const behind = samples.slice(0, index).findLastIndex(({ options }) => !isAhead(options));
    let [low = 0, high = low] = samples.slice(Math.max(0, behind)).map(({ perDay }) => perDay);
    for (let round = 0; round < 6; round++) {
      const middle = Math.sqrt(low * high);
      if (isAhead(optionsAt(middle))) high = middle;
      else low = middle;
      yield;
    }
    return Number(high.toPrecision(2));
  }

  const leaders: Sweep['leaders'] = [];
  for (const [index, { perDay, options }] of samples.entries()) {
    const best = bestOf(options);
    const leader = leaders.at(-1);
    if (!best) continue;
    if (!leader) leaders.push({ option: best, from: perDay });
    else if (takesOver(options, best, leader.option)) {
      const from = yield* crossing(leader.option, best, index);
      if (from <= leader.from) leaders.pop();
      leaders.push({ option: best, from: Math.max(from, leader.from) });
    }
  }

  const shown = [...leaders.map(({ option }) => option), ...compareStrategies(scenario, model).options];
  const curves = shown
    .filter((option, index) => shown.findIndex(({ strategy }) => strategy === option.strategy) === index)
    .map((option) => ({
      option,
      points: samples
        .map(({ perDay, options }): [number, number] => [
          perDay,
          (costOf(options, option) * 1000) / (perDay * DAYS_IN_MONTH),
        ])
        .filter(([, cost]) => cost < Infinity),
    }));
  return { curves, leaders };
}

export function sweepSentence({ leaders: [first, ...later] }: Sweep, unit: string): string {
  if (!first) return '';
  if (later.length === 0)
    return `At every volume shown, ${strategyPhrase(first.option)} is cheapest, or within 1% of it.`;
  const changes = later.map(
    ({ option, from }, index) =>
      `From about ${index === 0 ? `${countOf(from, unit)} a day` : formatCount(from)}, it is ${strategyPhrase(option)}.`,
  );
  return `With little traffic, the cheapest way is ${strategyPhrase(first.option)}. ${changes.join(' ')} Leads of under 1% are ignored.`;
}
