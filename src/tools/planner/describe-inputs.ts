/** Every input of a plan in sentences, for where the form cannot be seen. */
import { DAYS_IN_MONTH, MINUTE } from '../../core/engine/time.ts';
import {
  countOf,
  formatCount,
  formatDay,
  formatDuration,
  formatPercent,
  formatPrice,
  listOf,
} from '../../core/text/format.ts';
import { busiestShare } from './arrivals/key-bands.ts';
import { BURST_MINUTES, TRAFFIC_NAMES, type Traffic, TYPICAL_BURSTINESS } from './arrivals/traffic.ts';
import { busiestPhrase } from './notes.ts';
import {
  type FullConversation,
  type OwnPrices,
  type PlanOptions,
  type PlanRequest,
  PRICE_KINDS,
  type Workload,
  withDefaults,
} from './workload.ts';

const joined = (parts: unknown[], separator: string): string =>
  parts.filter((part) => typeof part === 'string').join(separator);

function describeKeys(keys: number, skew: number): string {
  if (skew === 0) return `${countOf(keys, 'key')}, equally busy`;
  return `${countOf(keys, 'key')}, and ${busiestPhrase(keys)} ${formatPercent(busiestShare(keys, skew))} of the traffic`;
}

function describeTraffic(traffic: Traffic): string {
  const offset = 'utcOffset' in traffic && traffic.utcOffset;
  const zone = offset ? `, UTC${offset > 0 ? '+' : ''}${offset}` : '';
  switch (traffic.kind) {
    case 'cold-starts':
      return `${countOf(traffic.perDay, 'cold start')} a day`;
    case 'bursts':
      return `traffic in ${countOf(traffic.perDay, 'burst')} a day, of ${formatDuration((traffic.minutes ?? BURST_MINUTES) * MINUTE)} each`;
    case 'hourly':
      return `traffic shaped like ${countOf((traffic.counts.length * (traffic.bucketMinutes ?? 60)) / (24 * 60), 'day')} of your own counts${zone}`;
    case 'typical':
      return `traffic round the clock, with a burstiness of ${formatCount(traffic.burstiness ?? TYPICAL_BURSTINESS)}`;
    default:
      return `traffic: ${TRAFFIC_NAMES[traffic.kind].toLowerCase()}${zone}`;
  }
}

function describeConversation(conversation: FullConversation): string {
  const { turns, maxTurns, growth, pauseShare, pauseMinutes, fixedPauses, editShare, compactAt, summary } =
    conversation;
  const pause = `a pause of ${fixedPauses ? 'exactly' : 'typically'} ${formatDuration(pauseMinutes * MINUTE)}`;
  return joined(
    [
      `${countOf(turns, 'turn')} each${maxTurns > Math.ceil(turns) ? ` on average and ${formatCount(maxTurns)} at most` : ''}`,
      `growing by ${countOf(growth, 'token')} a turn`,
      pauseShare === 0
        ? 'with no pauses'
        : `with ${pause} before ${pauseShare === 1 ? 'every turn' : `${formatPercent(pauseShare)} of the turns`}`,
      editShare > 0 && `the history edited on ${formatPercent(editShare)} of the turns`,
      compactAt > 0 && `compacted to ${formatCount(summary)} tokens at ${formatCount(compactAt)}`,
    ],
    ', ',
  );
}

/** Every input of the workload. */
export function describeWorkload(given: Workload): string {
  const workload = withDefaults(given);
  const { sharedPrefix, prefix, input, output, perDay, keys, skew, fanOut, conversation } = workload;
  const prefixes =
    sharedPrefix > 0
      ? `${formatCount(sharedPrefix)}-token shared prefix, ${formatCount(prefix)} more for each key`
      : `${formatCount(prefix)}-token prefix`;
  const parts = [
    `${prefixes}, ${formatCount(input)} fresh, ${formatCount(output)} output`,
    conversation
      ? `${countOf(perDay, 'conversation')} a day, ${describeConversation(conversation)}`
      : `${countOf(perDay, 'request')} a day`,
    keys > 1 && describeKeys(keys, skew),
    fanOut > 1 && `${formatCount(fanOut)} at once${workload.oneGoesFirst ? ', with one sent ahead' : ''}`,
    describeTraffic(workload.traffic),
  ];
  return `${joined(parts, '; ')}.`;
}

const PRICE_NAMES: Record<keyof OwnPrices, string> = {
  input: 'fresh input',
  read: 'reads',
  write: 'writes',
  longWrite: 'writes with a longer lifetime',
  storage: 'an hour of storage',
  output: 'output',
};

/** Every term that differs from the list prices. Empty when there is none. */
export function describeTerms({ service, discount, prices = {}, canWait, noPings }: PlanOptions): string {
  const own = PRICE_KINDS.flatMap((kind) =>
    prices[kind] === undefined ? [] : `${formatPrice(prices[kind])} for ${PRICE_NAMES[kind]}`,
  );
  const terms = [
    service && `The service tier is ${service}.`,
    own.length > 0 && `Your own prices for a million tokens are ${listOf(own)}.`,
    discount && `A discount of ${formatPercent(discount, 2)} is taken off.`,
    canWait && 'The work can wait.',
    noPings && 'Keep-alive pings are left out.',
  ];
  return joined(terms, ' ');
}

export function describeRequest({ workload, options }: PlanRequest): string {
  return `${describeWorkload(workload)} ${DAYS_IN_MONTH} days at the prices of ${formatDay(options.at)}. ${describeTerms(options)}`.trim();
}
