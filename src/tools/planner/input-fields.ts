/** How each of the planner's inputs is named, and read from what was typed. */

import { DAY, dayOf, type Time } from '../../core/engine/time.ts';
import { FieldError } from '../../core/text/field-names.ts';
import { choiceField, type Field, type Fields } from '../../core/text/fields.ts';
import { numberField } from '../../core/text/number-fields.ts';
import { type NumberRule, parseTime } from '../../core/text/parse.ts';
import { busiestShare } from './arrivals/key-bands.ts';
import { TRAFFIC_KINDS, TRAFFIC_NAMES } from './arrivals/traffic.ts';
import { checkAgreement } from './conflicts.ts';
import { type Inputs, workloadOf } from './inputs.ts';
import { isWithin, LIMITS, LONGEST_TEXT, MAX_COUNTS, SHARE } from './limits.ts';

const percentRule = ({ min, max }: NumberRule): NumberRule => ({
  min: min * 100,
  max: max * 100,
  decimal: true,
  symbol: '%',
});

const percent = (label: string, share: NumberRule, hint?: string): Field<number> & NumberRule =>
  numberField(label, percentRule(share), hint);

/** Left blank, it goes back to its default. */
function optional(label: string, rule: NumberRule, hint?: string): Field<number | undefined> & NumberRule {
  const field = numberField(label, rule, hint);
  return { ...field, parse: (text) => (text.trim() === '' ? { value: undefined } : field.parse(text)) };
}

function toggle(label: string, hint?: string): Field<boolean> {
  const parse: Field<boolean>['parse'] = (text) =>
    text === 'true' || text === 'false' ? { value: text === 'true' } : { problem: 'Use true or false.' };
  return { label, hint, parse };
}

/** A name or an id. Left blank, there is none. */
function text(label: string, hint?: string): Field<string | undefined> {
  const parse: Field<string | undefined>['parse'] = (typed) =>
    typed.length > LONGEST_TEXT
      ? { problem: `Use at most ${LONGEST_TEXT} characters.` }
      : { value: typed.trim() || undefined };
  return { label, hint, parse };
}

/** Whether there is such a model depends on the host and the date, so that is checked when it is priced. */
const model: Field<string> = {
  label: 'Model',
  parse: (typed) =>
    typed.trim() === '' || typed.length > LONGEST_TEXT ? { problem: 'Name a model.' } : { value: typed },
};

/** Counts as a link holds them. What the reader pastes is read by `traffic-table/`. */
const hourly: Field<number[] | undefined> = {
  label: 'Your counts',
  parse(typed) {
    const value = typed
      .trim()
      .split(/[\s,]+/, MAX_COUNTS + 1)
      .map(Number);
    return value.every((count) => isWithin(count, LIMITS.hourlyCount))
      ? { value }
      : { problem: 'They are not a list of counts.' };
  },
  encode: (counts = []) => counts.join(' '),
};

export const momentText = (at: Time): string => (at % DAY === 0 ? dayOf(at) : new Date(at).toISOString());

export const FIELDS = {
  name: text('Name of this workload'),
  model,
  platform: text('Host'),
  regional: toggle('Keep the processing in one region', 'Most hosts charge more for this'),
  service: text('Service tier'),
  countedOn: text('Token counts are from'),
  strategy: text('Caching in the totals'),
  shape: choiceField('Requests are', [
    { value: 'prefix', label: 'Separate, on a shared prefix' },
    { value: 'conversation', label: 'Turns of a conversation or agent loop' },
  ]),
  perDay: numberField('Requests per day', LIMITS.perDay),
  keys: numberField('Distinct prefixes', LIMITS.keys, 'Tenants or documents'),
  skew: numberField('Skew', LIMITS.skew),
  busiestTenth: optional(
    'The busiest tenth of them get',
    percentRule(SHARE),
    'Of the traffic. Few products have equally busy keys.',
  ),
  sharedPrefix: numberField('Shared prefix tokens', LIMITS.sharedPrefix, 'Before each prefix, and the same for all'),
  prefix: numberField('Prefix tokens', LIMITS.prefix, 'The same every time'),
  input: numberField('Fresh input tokens', LIMITS.input, 'New in each request'),
  output: numberField('Output tokens', LIMITS.output, 'In each reply'),
  traffic: choiceField(
    'When does the traffic come?',
    TRAFFIC_KINDS.map((value) => ({ value, label: TRAFFIC_NAMES[value] })),
  ),
  burstiness: numberField(
    'Burstiness',
    LIMITS.burstiness,
    'How much the hours differ. Most API clients are between 0.4 and 3.',
  ),
  bursts: numberField('Bursts per day', LIMITS.bursts, '0.5 is every other day'),
  burstMinutes: numberField('Minutes in each burst', LIMITS.burstMinutes),
  coldStarts: numberField('Cold starts per day', LIMITS.coldStarts, 'Over all keys, at the shortest lifetime'),
  hourly,
  bucketMinutes: numberField('Minutes in each count', LIMITS.bucketMinutes),
  firstWeekday: numberField('First weekday of the counts', LIMITS.firstWeekday),
  countsAre: choiceField('These count', [
    { value: 'requests', label: 'Requests: one for each turn' },
    { value: 'conversations', label: 'Conversations' },
  ]),
  utcOffset: numberField('Hours ahead of UTC', LIMITS.utcOffset, 'For prices with peak hours'),
  fanOut: numberField('Sent at once', LIMITS.fanOut, 'Parallel requests on one prefix'),
  oneFirst: toggle('Send one ahead of the rest'),
  canWait: toggle('The work can wait', 'Adds batch, other slower tiers and off-peak hours'),
  noPings: toggle('Leave out keep-alive pings', 'They need a timer of your own for each prefix'),
  all: toggle('Include older and preview models'),
  turns: numberField('Turns', LIMITS.turns, 'Requests in the average conversation'),
  maxTurns: optional('Turns in the longest', LIMITS.maxTurns, 'If their lengths vary'),
  growth: optional('Growth per turn', LIMITS.growth, 'Tokens: the reply and new input'),
  pauseShare: percent('Turns after a pause', LIMITS.pauseShare, 'The rest follow at once'),
  pause: numberField('Median pause', LIMITS.pauseMinutes, 'Minutes'),
  fixedPauses: toggle('Every pause is exactly that long'),
  editShare: percent('Turns that edit history', LIMITS.editShare, 'They write it again'),
  compactAt: numberField('Compact at', LIMITS.compactAt, 'Tokens, or 0 for never'),
  summary: numberField('Summary tokens', LIMITS.summary, 'What replaces the history'),
  date: { label: 'Price date', parse: parseTime, encode: momentText },
  months: numberField('Months', LIMITS.months, 'Of 30 days each'),
  monthlyGrowth: percent('Growth each month', LIMITS.monthlyGrowth, 'In the volume'),
  discount: percent('Discount', LIMITS.discount),
  priceInput: optional('Fresh input', LIMITS.price),
  priceWrite: optional('Write', LIMITS.price),
  priceLongWrite: optional('Write, longer lifetime', LIMITS.price),
  priceRead: optional('Read', LIMITS.price),
  priceStorage: optional('Storage, per hour', LIMITS.price),
  priceOutput: optional('Output', LIMITS.price),
  hitRate: optional('Assumed hit rate', percentRule(LIMITS.hitRate), 'Where hits are not guaranteed'),
  assumeLifetime: optional('Assumed lifetime', LIMITS.lifetimeMinutes, 'Minutes, where none is published'),
  assumeMinimum: optional('Assumed minimum', LIMITS.minimum, 'Tokens, where none is published'),
} satisfies Fields<Inputs>;

export interface Conflict {
  name: keyof typeof FIELDS;
  problem: string;
}

/** The input that a refusal is about. */
export function conflictOf(error: unknown): Conflict {
  if (!(error instanceof FieldError)) throw error;
  return { name: error.field === 'counts' ? 'hourly' : (error.field as Conflict['name']), problem: error.problem };
}

/** The inputs must each have been read by their field. */
export function conflictIn(inputs: Inputs): Conflict | undefined {
  const { keys, busiestTenth, traffic, hourly } = inputs;
  if (traffic === 'hourly' && !hourly) return { name: 'hourly', problem: 'Give a table or a list of counts.' };
  const evenShare = Math.floor(busiestShare(keys, 0) * 100);
  if (keys > 1 && busiestTenth !== undefined && busiestTenth < evenShare) {
    return {
      name: 'busiestTenth',
      problem: `Use at least ${evenShare}%, which is what they get when all are equally busy.`,
    };
  }
  try {
    checkAgreement(workloadOf(inputs));
    return undefined;
  } catch (error) {
    return conflictOf(error);
  }
}
