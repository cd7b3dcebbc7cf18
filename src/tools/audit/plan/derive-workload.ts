/** Describes one kind of logged traffic as a workload. It measures tokens and times, and the planner gives the cost. */
import type { List } from '../../../core/columns/list.ts';
import { cachesAt } from '../../../core/engine/caches.ts';
import { sumOf } from '../../../core/engine/collections.ts';
import type { Model } from '../../../core/engine/dataset.ts';
import { hitsArePromised } from '../../../core/engine/hit-rates.ts';
import { promptLimit } from '../../../core/engine/models.ts';
import { tierStarts } from '../../../core/engine/tariff.ts';
import { DAY, DAYS_IN_MONTH, HOUR, type Time } from '../../../core/engine/time.ts';
import type { PlannedWorkload } from '../../planner/budget/plan-file.ts';
import { coldAtStart } from '../../planner/forecast/conversation-forecast.ts';
import type { Policy } from '../../planner/forecast/forecast.ts';
import { LIMITS } from '../../planner/limits.ts';
import { strategyOf } from '../../planner/policies.ts';
import { scenarioOf, settingOf } from '../../planner/scenario.ts';
import type { Option } from '../../planner/strategies.ts';
import { pricedAs } from '../../planner/strategies.ts';
import { fullConversation, type PlanOptions, type Workload, withDefaults } from '../../planner/workload.ts';
import { type Chains, eachAlone, type TimedRow, type TimedRows, type Turn, turnsOf } from './chain.ts';
import { type SetUp, setUpOf } from './clusters.ts';
import { pausesOf, rounded, sizesOf } from './conversations.ts';
import { type Layers, layersOf } from './layers.ts';
import { type Days, type ErrorAtLifetime, withFittedTraffic } from './traffic.ts';

export interface DerivedWorkload extends Pick<PlannedWorkload, 'workload' | 'strategy' | 'assumptions'> {
  /** Its 30 days under the logged set-up. Undefined where the planner has no price for that. */
  option: Option | undefined;
  /** Nothing was cached, so the log does not show where the prefix ends. */
  prefixIsGuessed: boolean;
  /** The log does not show how many more hits another lifetime has, or no workload has that many. */
  otherLifetimeIsUnsure: boolean;
}

/** Uncached requests are taken to share as much as a short one among them holds. */
const SHORT_PROMPT = 0.1;
/** Roughly what reads and output cost, in tokens of fresh input. It only says how closely the traffic must be fitted. */
const WEIGHTS = { read: 0.1, output: 4 };
/** A token that is written instead of read costs up to twice as much as fresh input, so this is a tenth of the bill. */
const MOST_READ_ERROR = 0.05;

function guessedLayers(chains: Chains): Layers {
  const prefix = Math.max(
    1,
    chains.quantile(SHORT_PROMPT, ({ first }) => first.prompt),
  );
  return {
    sharedPrefix: 0,
    prefix,
    keys: 1,
    skew: 0,
    fanOut: 1,
    keysAreSeen: true,
    starts: chains.length,
    readWith: () => undefined,
  };
}

const ROOM_FOR_REPLY = 0.98;

/** The prompt sizes at which the model's prices change, or it refuses the request. */
const limitsOf = ({ model, at }: TimedRow): number[] => [...tierStarts(model, at), promptLimit(model) * ROOM_FOR_REPLY];

function measured(chains: Chains, turns: List<Turn>, layers: Layers, setUp: SetUp, days: Days): Workload {
  const { sharedPrefix, prefix, keys, skew, fanOut } = layers;
  const prefixEnd = sharedPrefix + prefix;
  const { firstPrompt, ...lengths } =
    chains.length < turns.length
      ? sizesOf(chains, prefixEnd, limitsOf(turns.get(turns.length - 1).request))
      : { firstPrompt: chains.mean(({ first }) => first.prompt) };
  return {
    ...(sharedPrefix > 0 && { sharedPrefix }),
    prefix,
    input: Math.max(0, Math.round(firstPrompt) - prefixEnd),
    output: Math.round(turns.mean(({ request }) => request.output)),
    perDay: Math.max(LIMITS.perDay.min, rounded(chains.length / days.size, 6)),
    ...(keys > 1 && { keys, skew }),
    ...(fanOut > 1 && { fanOut: Math.min(fanOut, LIMITS.fanOut.max) }),
    ...('turns' in lengths && { conversation: { ...lengths, ...pausesOf(chains, turns, layers, setUp) } }),
  };
}

function policyOf({ cache, longer }: SetUp, { sharedPrefix }: Layers): Policy {
  return { cache, longer: longer && sharedPrefix > 0 ? { cache: longer, through: 'shared' } : undefined };
}

function errorsAgainst(requests: TimedRows, layers: Layers, setUp: SetUp, model: Model, at: Time): ErrorAtLifetime[] {
  const weight = requests.sum(
    ({ prompt, read, output }) => prompt - read * (1 - WEIGHTS.read) + output * WEIGHTS.output,
  );
  const caches = cachesAt(model, at);
  const policies: Policy[] = [policyOf(setUp, layers), ...setUp.others.map((cache) => ({ cache }))];
  return policies.flatMap((policy) => {
    const { cache } = policy;
    const read = cache && layers.readWith(cache.duration);
    if (!cache || read === undefined) return [];
    return (workload: Workload) => {
      const setting = settingOf(scenarioOf({ ...workload, conversation: undefined }, { at }), model, caches);
      const cold = coldAtStart(setting, fullConversation(workload.conversation ?? { turns: 1 }, workload), policy);
      const excess = layers.prefix * (1 - cold.key) + layers.sharedPrefix * (1 - cold.shared) - read;
      // A cache that guarantees nothing may read less than the traffic allows. Its hit rate then says so.
      return ((hitsArePromised(cache) ? excess : Math.min(0, excess)) * layers.starts) / (weight || 1);
    };
  });
}

const readsOf = (option: Option | undefined): number =>
  sumOf(option?.bill.lines ?? [], ({ kind, quantity }) => (kind === 'read' ? quantity : 0));

/** What the provider leaves unpublished, as the log shows it: the hit rate, and a lifetime long enough for its reads. */
function observedAssumptions(
  reads: number,
  priced: (assumptions: PlanOptions['assumptions']) => Option | undefined,
): PlanOptions['assumptions'] {
  const { cache } = priced({}) ?? {};
  if (!cache || hitsArePromised(cache)) return undefined;
  const longer = cache.assumed.includes('duration') ? [HOUR, DAY].filter((duration) => duration > cache.duration) : [];
  const tries = [undefined, ...longer].map((duration) => ({
    duration,
    possible: readsOf(priced({ hitRate: 1, duration })),
  }));
  const { duration, possible = 0 } = tries.find((each) => each.possible >= reads * 0.99) ?? tries.at(-1) ?? {};
  return { hitRate: rounded(Math.min(1, reads / (possible || 1))), ...(duration && { duration }) };
}

/** The chains must all be on one model, host and service tier. `requests` are theirs, in time order. `at` picks the prices. */
export function deriveWorkload(
  given: Chains,
  requests: TimedRows,
  model: Model,
  days: Days,
  at: Time,
): DerivedWorkload {
  const inConversations = given.sum((chain) => (chain.isConversation ? chain.requests.length : 0));
  const chains = inConversations * 2 > requests.length ? given : eachAlone(requests);
  const turns = turnsOf(chains, requests);
  const setUp = setUpOf(requests);
  const { cache } = setUp;
  const layers = cache ? layersOf(turns, cache, chains.length < requests.length) : guessedLayers(chains);

  const starts = chains.values(({ first }) => first.at).sort();
  const errors = errorsAgainst(requests, layers, setUp, model, at);
  const workload = withFittedTraffic(
    measured(chains, turns, layers, setUp, days),
    layers.keysAreSeen,
    starts,
    days,
    errors,
  );
  const strategy = strategyOf(policyOf(setUp, layers), withDefaults(workload));
  const priced = (assumptions: PlanOptions['assumptions']): Option | undefined =>
    pricedAs(scenarioOf(workload, { at, assumptions }), model, strategy);
  const monthlyReads = (requests.sum(({ read }) => read) * DAYS_IN_MONTH) / days.size;
  const assumptions = observedAssumptions(monthlyReads, priced);
  const turnsAreGuessed =
    chains.length < requests.length && requests.every(({ conversationNumber }) => conversationNumber === 0);
  const otherLifetimeIsUnsure =
    (setUp.others.length > 0 && (!layers.keysAreSeen || turnsAreGuessed)) ||
    errors.slice(1).some((errorOf) => Math.abs(errorOf(workload)) > MOST_READ_ERROR);
  const option = priced(assumptions);
  return { workload, strategy, assumptions, option, prefixIsGuessed: !cache, otherLifetimeIsUnsure };
}
