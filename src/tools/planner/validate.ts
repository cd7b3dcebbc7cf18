/** Checks what a program or a plan file gives: its fields, their types and their limits. */
import type { Model } from '../../core/engine/dataset.ts';
import { modifiersAt } from '../../core/engine/modifiers.ts';
import { MINUTE } from '../../core/engine/time.ts';
import { FieldError, onlyFields } from '../../core/text/field-names.ts';
import { formatCount, listOf } from '../../core/text/format.ts';
import type { NumberRule } from '../../core/text/parse.ts';
import { TRAFFIC_KINDS, type Traffic } from './arrivals/traffic.ts';
import { checkAgreement } from './conflicts.ts';
import { isWithin, LIMITS, LONGEST_TEXT } from './limits.ts';
import { type PlanOptions, PRICE_KINDS, STANDARD_SERVICE, type Workload } from './workload.ts';

function checkNumber(field: string, value: unknown, rule: NumberRule): void {
  if (isWithin(value, rule)) return;
  const { min, max, decimal } = rule;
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

function checkCounts(field: string, counts: number[]): void {
  if (!Array.isArray(counts)) throw new FieldError(field, 'Give an array of numbers.');
  for (const count of counts) checkNumber(field, count, LIMITS.hourlyCount);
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
  checkAgreement(workload);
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

const OPTION_RULES: Record<string, Rule> = {
  canWait: checkBoolean,
  noPings: checkBoolean,
  service: checkText,
  discount: LIMITS.discount,
  assumptions: (field, assumptions) => checkFields(field, assumptions, ASSUMPTION_RULES),
  prices: (field, prices) => checkFields(field, prices, PRICE_RULES),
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
