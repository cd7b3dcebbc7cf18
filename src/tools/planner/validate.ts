/** The limits of every input, for the library, the command line and the page alike. */

import type { Model } from '../../core/engine/dataset.ts';
import { modifiersAt } from '../../core/engine/modifiers.ts';
import { MINUTE } from '../../core/engine/time.ts';
import { FieldError, onlyFields } from '../../core/text/field-names.ts';
import { MAX_TOKENS } from '../../core/text/fields.ts';
import { formatCount, listOf } from '../../core/text/format.ts';
import type { NumberRule } from '../../core/text/parse.ts';
import { MAX_SKEW } from './arrivals/key-bands.ts';
import { BURST_MINUTES, TRAFFIC_NAMES, type Traffic } from './arrivals/traffic.ts';
import {
  firstPrompt,
  fullConversation,
  type PlanOptions,
  PRICE_KINDS,
  STANDARD_SERVICE,
  type Workload,
} from './workload.ts';

const TOKENS = { min: 0, max: MAX_TOKENS };
export const SHARE = { min: 0, max: 1, decimal: true };

export const LIMITS = {
  sharedPrefix: TOKENS,
  prefix: { ...TOKENS, min: 1 },
  input: TOKENS,
  output: TOKENS,
  perDay: { min: 0.01, max: 1e9, decimal: true },
  keys: { min: 1, max: 1e9 },
  skew: { min: 0, max: MAX_SKEW, decimal: true },
  fanOut: { min: 1, max: 100_000, decimal: true },
  burstiness: { min: 0, max: 20, decimal: true },
  bursts: { min: 0.01, max: 1440, decimal: true },
  burstMinutes: { min: 1, max: 10_080, decimal: true },
  bucketMinutes: { min: 5, max: 60 },
  firstWeekday: { min: 1, max: 7 },
  utcOffset: { min: -12, max: 14, decimal: true },
  coldStarts: { min: 0, max: 1e9, decimal: true },
  hourlyCount: { min: 0, max: 1e12, decimal: true },
  turns: { min: 1, max: 2000, decimal: true },
  maxTurns: { min: 1, max: 2000 },
  growth: TOKENS,
  pauseShare: SHARE,
  pauseMinutes: { min: 0, max: 10_080, decimal: true },
  editShare: SHARE,
  compactAt: TOKENS,
  summary: TOKENS,
  discount: { ...SHARE, max: 0.99 },
  hitRate: SHARE,
  lifetimeMinutes: { min: 1, max: 10_080, decimal: true },
  minimum: TOKENS,
  months: { min: 1, max: 60 },
  monthlyGrowth: { min: -0.9, max: 1, decimal: true },
  price: { min: 0, max: 10_000, decimal: true, symbol: '$' },
} as const satisfies Record<string, NumberRule>;

export const MAX_DAYS = 366;
/** A year of hours, or a month of five minutes. */
export const MAX_COUNTS = 31 * 288;
export const LONGEST_TEXT = 200;
export const TRAFFIC_KINDS = Object.keys(TRAFFIC_NAMES) as Traffic['kind'][];

function checkNumber(field: string, value: unknown, { min, max, decimal }: NumberRule): void {
  if (typeof value === 'number' && value >= min && value <= max && (decimal || Number.isInteger(value))) return;
  const range = `${decimal ? 'a' : 'a whole'} number from ${formatCount(min)} to ${formatCount(max)}`;
  throw new FieldError(field, `Use ${range}, not ${typeof value === 'string' ? JSON.stringify(value) : value}.`);
}

function checkBoolean(field: string, value: unknown): void {
  if (typeof value !== 'boolean') throw new FieldError(field, `Use true or false, not ${JSON.stringify(value)}.`);
}

export function checkText(field: string, value: unknown): void {
  if (typeof value === 'string' && value.trim() !== '' && value.length <= LONGEST_TEXT) return;
  throw new FieldError(field, `Give text of 1 to ${LONGEST_TEXT} characters.`);
}

/** A number's limits, a check of its own, or `ELSEWHERE` for a field that the caller checks. */
export type Rule = NumberRule | ((field: string, value: never) => void);
export const ELSEWHERE: Rule = () => {};

export function checkFields(what: string, object: unknown, rules: Record<string, Rule>, required: string[] = []): void {
  onlyFields(what, object, Object.keys(rules), { required });
  const values = object as Record<string, never>;
  for (const [field, rule] of Object.entries(rules)) {
    if (values[field] === undefined && !required.includes(field)) continue;
    if (typeof rule === 'function') rule(field, values[field] as never);
    else checkNumber(field, values[field], rule);
  }
}

const limitsOf = (...fields: (keyof typeof LIMITS)[]): Record<string, NumberRule> =>
  Object.fromEntries(fields.map((field) => [field, LIMITS[field]]));

function checkWholeDays({ length }: number[], bucketMinutes = 60): void {
  if (60 % bucketMinutes !== 0) throw new FieldError('bucketMinutes', 'Use 5, 10, 15, 30 or 60.');
  const perDay = (24 * 60) / bucketMinutes;
  const mostDays = Math.min(MAX_DAYS, Math.floor(MAX_COUNTS / perDay));
  if (length > 0 && length % perDay === 0 && length <= mostDays * perDay) return;
  const there = `There ${length === 1 ? 'is' : 'are'} ${formatCount(length)}`;
  throw new FieldError('counts', `Give ${perDay} counts for each day, for up to ${mostDays} days. ${there}.`);
}

function checkCounts(field: string, counts: number[]): void {
  if (!Array.isArray(counts)) throw new FieldError(field, 'Give an array of numbers.');
  for (const count of counts) checkNumber(field, count, LIMITS.hourlyCount);
  if (counts.length > 0 && !counts.some((count) => count > 0))
    throw new FieldError(field, 'At least one hour needs some traffic.');
}

/** For a field whose own name would be unclear in a message. */
const named =
  (field: keyof typeof LIMITS): Rule =>
  (_, value) =>
    checkNumber(field, value, LIMITS[field]);

const TRAFFIC_RULES: Record<Traffic['kind'], [rules: Record<string, Rule>, required?: string[]]> = {
  typical: [limitsOf('burstiness')],
  random: [{}],
  even: [{}],
  office: [limitsOf('utcOffset')],
  bursts: [{ perDay: named('bursts'), minutes: named('burstMinutes') }, ['perDay']],
  hourly: [{ counts: checkCounts, ...limitsOf('bucketMinutes', 'firstWeekday', 'utcOffset') }, ['counts']],
  'cold-starts': [{ perDay: named('coldStarts') }, ['perDay']],
};

function checkTraffic(field: string, traffic: Traffic): void {
  if (!TRAFFIC_KINDS.includes(traffic?.kind)) throw new FieldError(field, `Use ${listOf(TRAFFIC_KINDS, 'or')}.`);
  const [rules, required] = TRAFFIC_RULES[traffic.kind];
  checkFields(`${traffic.kind} traffic`, traffic, { kind: ELSEWHERE, ...rules }, required);
  if (traffic.kind === 'hourly') checkWholeDays(traffic.counts, traffic.bucketMinutes);
  if (traffic.kind === 'bursts' && traffic.perDay * (traffic.minutes ?? BURST_MINUTES) > 24 * 60) {
    const most = formatCount(Math.floor((24 * 60) / traffic.perDay));
    throw new FieldError('burstMinutes', `That many bursts fit in a day only if each lasts ${most} minutes or less.`);
  }
}

const CONVERSATION_RULES = {
  ...limitsOf('turns', 'maxTurns', 'growth', 'pauseShare', 'pauseMinutes', 'editShare', 'compactAt', 'summary'),
  fixedPauses: checkBoolean,
};

const WORKLOAD_RULES: Record<string, Rule> = {
  ...limitsOf('sharedPrefix', 'prefix', 'input', 'output', 'perDay', 'keys', 'skew', 'fanOut'),
  oneGoesFirst: checkBoolean,
  traffic: checkTraffic,
  conversation: (field, conversation) => checkFields(field, conversation, CONVERSATION_RULES, ['turns']),
};

export function checkWorkload(workload: Workload): void {
  checkFields('workload', workload, WORKLOAD_RULES, ['prefix', 'input', 'output', 'perDay']);
  const { traffic, perDay, fanOut = 1 } = workload;
  if (traffic?.kind === 'cold-starts' && traffic.perDay > perDay / fanOut) {
    throw new FieldError(
      'coldStarts',
      `This traffic can start cold at most ${formatCount(perDay / fanOut)} times a day.`,
    );
  }
  if (!workload.conversation) return;
  const { turns, maxTurns, compactAt, summary, growth } = fullConversation(workload.conversation, workload);
  if (maxTurns < turns) throw new FieldError('maxTurns', `Use at least the average, ${formatCount(Math.ceil(turns))}.`);
  const least = firstPrompt(workload) + summary + growth;
  if (compactAt !== 0 && compactAt < least) {
    throw new FieldError('compactAt', `Use at least ${formatCount(least)}, to leave room for a turn, or 0 for never.`);
  }
}

export function checkService(models: Model[], { service, at }: PlanOptions): void {
  if (service === undefined) return;
  const tiers = models.flatMap((model) => modifiersAt(model, at).flatMap((tier) => tier.service ?? []));
  const offered = [...new Set([STANDARD_SERVICE, ...tiers])];
  if (!offered.includes(service))
    throw new FieldError('service', `Use ${listOf(offered, 'or')}, not ${JSON.stringify(service)}.`);
}

const checkPrice: Rule = (kind, price) => checkNumber(`prices.${kind}`, price, LIMITS.price);
const PRICE_RULES = Object.fromEntries(PRICE_KINDS.map((kind) => [kind, checkPrice]));
const ASSUMPTION_RULES = {
  ...limitsOf('hitRate', 'minimum'),
  duration: { min: LIMITS.lifetimeMinutes.min * MINUTE, max: LIMITS.lifetimeMinutes.max * MINUTE, decimal: true },
};

export const checkPrices = (field: string, prices: unknown): void => checkFields(field, prices, PRICE_RULES);

const OPTION_RULES: Record<string, Rule> = {
  canWait: checkBoolean,
  noPings: checkBoolean,
  service: checkText,
  discount: LIMITS.discount,
  assumptions: (field, assumptions) => checkFields(field, assumptions, ASSUMPTION_RULES),
  prices: checkPrices,
};

/** What the library and a plan file take beside a workload. */
export const TERM_RULES: Record<string, Rule> = {
  model: checkText,
  platform: checkText,
  regional: checkBoolean,
  countedOn: checkText,
  ...OPTION_RULES,
};

export function checkOptions(models: Model[], options: PlanOptions): void {
  checkFields('options', options, { at: ELSEWHERE, countedOn: ELSEWHERE, ...OPTION_RULES });
  checkService(models, options);
}
