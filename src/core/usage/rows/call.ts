/** Usage that was found in a row. It can still be corrected by the rest of the row, or turn out to be a copy. */
import type { Extras } from '../../engine/extras.ts';
import { type Counted, countedFrom, type Hints } from '../formats/counts.ts';
import { textIn } from '../formats/facts.ts';
import { withIterations } from '../formats/iterations.ts';
import type { Found } from '../formats/locate-usage.ts';
import { emptyTally, type Tally, tallyOf } from '../formats/tally.ts';
import { Refusal } from '../messages.ts';
import type { Part, ReadOptions } from '../record.ts';
import { noUsage } from '../sums.ts';
import { aliased, makerOf } from '../terms.ts';
import { timeIn } from '../times.ts';
import { type Fields, fieldsOf } from '../untrusted-values.ts';

export interface Call extends Found, Counted {
  tally: Tally;
  parts?: Part[];
  /** As logged: media in the input include their cached part. */
  extras?: Extras;
  /** Why the counts cannot be used. */
  refusal?: Refusal;
  /** A count is not a number, so no correction can help. */
  isUnreadable?: boolean;
  /** The path of `holder`. */
  path: string;
  line: number;
  inList?: boolean;
  partialOutput?: boolean;
  requestBody?: Fields;
  /** The values of `ReadOptions.keep`. */
  kept?: (string | undefined)[];
}

export function hintsFor({ facts, holder }: Found, options: ReadOptions): Hints {
  const model = aliased(textIn(facts.model), options) ?? options.model;
  const provider = aliased(textIn(facts.provider), options) ?? '';
  const sdkProviders = holder.providerMetadata ? Object.keys(fieldsOf(holder.providerMetadata)).join(' ') : '';
  const api = sdkProviders + provider || `${options.platform ?? ''}${model ?? ''}`;
  return {
    model,
    api,
    reasoningApart: makerOf(model, options)?.reasoningApart,
    at: () => facts.start && timeIn(facts.start.value, facts.start.name, options.dateOrder),
  };
}

function refusalOf(attempt: () => void): Refusal | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Works out the usage from the tally, again after `change`. */
export function recount(call: Call, options: ReadOptions, change?: (tally: Tally) => void): void {
  if (call.isUnreadable) return;
  call.refusal = change && refusalOf(() => change(call.tally));
  call.isUnreadable = call.refusal !== undefined;
  call.refusal ??= refusalOf(() => {
    const hints = hintsFor(call, options);
    const counted = countedFrom(call.tally, call.shape, hints);
    const stepped = withIterations(counted.usage, call.counts.iterations, hints.model);
    call.usage = stepped?.usage ?? counted.usage;
    call.parts = stepped?.parts ?? call.parts;
    call.note = counted.note;
    call.addsUp = counted.addsUp;
    call.isUnsure = counted.isUnsure;
  });
}

export function callFrom(found: Found, path: string, line: number, options: ReadOptions): Call {
  const { counts, shape, holder, source, facts, isSum } = found;
  const call: Call = { counts, shape, holder, source, facts, isSum, path, line, tally: emptyTally(), usage: noUsage() };
  recount(call, options, () => {
    call.tally = tallyOf(found.counts, found.shape);
  });
  return call;
}
