/** A workload and its terms as one flat form, which the page, its links and the command's flags share. */
import { MINUTE, type Time } from '../../core/engine/time.ts';
import { skewFor } from './arrivals/key-bands.ts';
import { BURST_MINUTES, type Traffic, TYPICAL_BURSTINESS } from './arrivals/traffic.ts';
import type { PlannedWorkload } from './budget/plan-file.ts';
import { LIMITS } from './limits.ts';
import { fullConversation, type OwnPrices, PRICE_KINDS, type Workload, withDefaults } from './workload.ts';

/** What a preset sets. Shares are percentages here, and times are minutes. */
export interface WorkloadInputs {
  shape: 'prefix' | 'conversation';
  sharedPrefix: number;
  prefix: number;
  input: number;
  output: number;
  perDay: number;
  keys: number;
  skew: number;
  /** The skew in plain words. It replaces `skew`. */
  busiestTenth: number | undefined;
  fanOut: number;
  oneFirst: boolean;
  canWait: boolean;
  traffic: Traffic['kind'];
  burstiness: number;
  bursts: number;
  burstMinutes: number;
  coldStarts: number;
  hourly: number[] | undefined;
  bucketMinutes: number;
  firstWeekday: number;
  countsAre: 'requests' | 'conversations';
  utcOffset: number;
  turns: number;
  maxTurns: number | undefined;
  growth: number | undefined;
  pauseShare: number;
  pause: number;
  fixedPauses: boolean;
  editShare: number;
  compactAt: number;
  summary: number;
}

export const PRICE_INPUTS = {
  input: 'priceInput',
  write: 'priceWrite',
  longWrite: 'priceLongWrite',
  read: 'priceRead',
  storage: 'priceStorage',
  output: 'priceOutput',
} as const satisfies Record<keyof OwnPrices, string>;

type PriceInputs = Record<(typeof PRICE_INPUTS)[keyof OwnPrices], number | undefined>;

/** Where one workload runs, and at what prices. */
export interface TermInputs extends PriceInputs {
  name: string | undefined;
  model: string;
  platform: string | undefined;
  regional: boolean;
  service: string | undefined;
  countedOn: string | undefined;
  strategy: string | undefined;
  noPings: boolean;
  discount: number;
  hitRate: number | undefined;
  assumeLifetime: number | undefined;
  assumeMinimum: number | undefined;
}

/** What all the workloads of a plan share. */
export interface PlanInputs {
  date: Time;
  months: number;
  monthlyGrowth: number;
  /** Ranks older and preview models too. */
  all: boolean;
}

export interface Inputs extends WorkloadInputs, TermInputs, PlanInputs {}

export const UNNAMED = 'Workload';
export const ONE_MONTH = { months: 1, monthlyGrowth: 0, all: false };

/** 0.35 × 100 is not quite 35. */
export const percentOf = (share: number): number => Number((share * 100).toPrecision(12));
export const shareFrom = (percent: number): number => Number((percent / 100).toPrecision(12));

/** Inputs that the workload does not use get a starting value, ready for when the reader switches to them. */
export function workloadInputs(workload: Workload, canWait = false): WorkloadInputs {
  const { traffic, oneGoesFirst, conversation, ...sizes } = withDefaults(workload);
  const talk = conversation ?? fullConversation({ turns: 8 }, workload);
  const table = traffic.kind === 'hourly' ? traffic : undefined;
  const bursts = traffic.kind === 'bursts' ? traffic : undefined;
  return {
    shape: conversation ? 'conversation' : 'prefix',
    ...sizes,
    busiestTenth: undefined,
    oneFirst: oneGoesFirst,
    canWait,
    traffic: traffic.kind,
    burstiness: (traffic.kind === 'typical' ? traffic.burstiness : undefined) ?? TYPICAL_BURSTINESS,
    bursts: bursts?.perDay ?? 3,
    burstMinutes: bursts?.minutes ?? BURST_MINUTES,
    coldStarts: traffic.kind === 'cold-starts' ? traffic.perDay : Math.min(24, Math.floor(sizes.perDay / sizes.fanOut)),
    hourly: table?.counts,
    bucketMinutes: table?.bucketMinutes ?? 60,
    firstWeekday: table?.firstWeekday ?? 1,
    countsAre: 'requests',
    utcOffset: ('utcOffset' in traffic && traffic.utcOffset) || 0,
    turns: talk.turns,
    maxTurns: workload.conversation?.maxTurns,
    growth: workload.conversation?.growth,
    pauseShare: percentOf(talk.pauseShare),
    pause: talk.pauseMinutes,
    fixedPauses: talk.fixedPauses,
    editShare: percentOf(talk.editShare),
    compactAt: talk.compactAt,
    summary: talk.summary,
  };
}

export const priceInputs = (prices: OwnPrices = {}): PriceInputs =>
  Object.fromEntries(PRICE_KINDS.map((kind) => [PRICE_INPUTS[kind], prices[kind]])) as PriceInputs;

export function inputsOf(planned: Omit<PlannedWorkload, 'name'> & { name?: string }): WorkloadInputs & TermInputs {
  const {
    name,
    model,
    platform,
    service,
    countedOn,
    strategy,
    assumptions: { hitRate, duration, minimum } = {},
  } = planned;
  return {
    ...workloadInputs(planned.workload, planned.canWait),
    ...{ name, model, platform, service, countedOn, strategy },
    regional: planned.regional ?? false,
    noPings: planned.noPings ?? false,
    discount: percentOf(planned.discount ?? 0),
    ...priceInputs(planned.prices),
    hitRate: hitRate && percentOf(hitRate),
    assumeLifetime: duration && duration / MINUTE,
    assumeMinimum: minimum,
  };
}

const TRAFFIC_INPUTS: Record<Traffic['kind'], (keyof Inputs)[]> = {
  typical: ['burstiness'],
  random: [],
  even: [],
  office: ['utcOffset'],
  bursts: ['bursts', 'burstMinutes'],
  hourly: ['hourly', 'bucketMinutes', 'firstWeekday', 'countsAre', 'utcOffset'],
  'cold-starts': ['coldStarts'],
};
const CONVERSATION_INPUTS = [
  'turns',
  'maxTurns',
  'growth',
  'pauseShare',
  'pause',
  'fixedPauses',
  'editShare',
  'compactAt',
  'summary',
  'countsAre',
] as const;

/** The inputs that have no effect, given the shape and the traffic. */
export function unusedInputs({ shape, traffic, busiestTenth }: WorkloadInputs): (keyof Inputs)[] {
  return [
    ...Object.values(TRAFFIC_INPUTS)
      .flat()
      .filter((name) => !TRAFFIC_INPUTS[traffic].includes(name)),
    ...(shape === 'conversation' ? [] : CONVERSATION_INPUTS),
    ...(busiestTenth === undefined ? [] : (['skew'] as const)),
  ];
}

/** The daily volume that the reader's counts add up to. Requests are shared out among the turns of a conversation. */
export function countedVolume({
  traffic,
  hourly,
  bucketMinutes,
  shape,
  countsAre,
  turns,
}: WorkloadInputs): number | undefined {
  if (traffic !== 'hourly' || !hourly) return undefined;
  const days = (hourly.length * bucketMinutes) / (24 * 60);
  const each = shape === 'conversation' && countsAre === 'requests' ? turns : 1;
  const mean = Number((hourly.reduce((sum, count) => sum + count, 0) / days / each).toFixed(2));
  return Math.min(LIMITS.perDay.max, Math.max(LIMITS.perDay.min, mean));
}

/** A plan file leaves out what is at its default. */
const unless = <T>(value: T, usual: T): T | undefined => (value === usual ? undefined : value);
const unlessEmpty = <T extends object>(values: T): T | undefined =>
  Object.values(values).some((value) => value !== undefined) ? values : undefined;

function trafficOf(inputs: WorkloadInputs): Traffic {
  const { traffic: kind, burstiness, hourly: counts = [], utcOffset } = inputs;
  if (kind === 'typical') return { kind, burstiness };
  if (kind === 'office') return { kind, utcOffset };
  if (kind === 'bursts') return { kind, perDay: inputs.bursts, minutes: inputs.burstMinutes };
  if (kind !== 'hourly') return kind === 'cold-starts' ? { kind, perDay: inputs.coldStarts } : { kind };
  return {
    kind,
    counts,
    bucketMinutes: unless(inputs.bucketMinutes, 60),
    firstWeekday: unless(inputs.firstWeekday, 1),
    utcOffset,
  };
}

export function workloadOf(inputs: WorkloadInputs): Workload {
  const { prefix, input, output, perDay, keys, busiestTenth, fanOut } = inputs;
  const { turns, maxTurns, growth, fixedPauses, compactAt, summary } = inputs;
  const conversation = {
    ...{ turns, maxTurns, growth },
    pauseShare: shareFrom(inputs.pauseShare),
    pauseMinutes: inputs.pause,
    fixedPauses,
    editShare: shareFrom(inputs.editShare),
    ...{ compactAt, summary },
  };
  return {
    sharedPrefix: unless(inputs.sharedPrefix, 0),
    ...{ prefix, input, output, perDay, keys },
    skew: unless(busiestTenth === undefined ? inputs.skew : skewFor(keys, busiestTenth / 100), 0),
    fanOut,
    oneGoesFirst: inputs.oneFirst,
    traffic: trafficOf(inputs),
    conversation: inputs.shape === 'conversation' ? conversation : undefined,
  };
}

export function plannedOf(inputs: WorkloadInputs & TermInputs): PlannedWorkload {
  const { name = UNNAMED, model, platform, service, countedOn, strategy, hitRate, assumeLifetime } = inputs;
  return {
    ...{ name, model, platform },
    regional: unless(inputs.regional, false),
    ...{ service, countedOn, strategy },
    canWait: unless(inputs.canWait, false),
    noPings: unless(inputs.noPings, false),
    discount: unless(shareFrom(inputs.discount), 0),
    prices: unlessEmpty(Object.fromEntries(PRICE_KINDS.map((kind) => [kind, inputs[PRICE_INPUTS[kind]]]))),
    assumptions: unlessEmpty({
      hitRate: hitRate && shareFrom(hitRate),
      duration: assumeLifetime && assumeLifetime * MINUTE,
      minimum: inputs.assumeMinimum,
    }),
    workload: workloadOf(inputs),
  };
}
