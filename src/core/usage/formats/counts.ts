/** Turns the logged counts into buckets that never overlap. Names do not settle what a count includes, so sums are tested. */
import type { Maker } from '../../engine/dataset.ts';
import type { Time } from '../../engine/time.ts';
import { UNSTATED_LIFETIME, type Usage } from '../../engine/usage.ts';
import { Refusal } from '../messages.ts';
import type { Fields } from '../untrusted-values.ts';
import { CACHE_OUTSIDE_INPUT, type Shape } from './shapes.ts';
import { sumOfSplit, type Tally, tallyOf } from './tally.ts';

/** What the rest of a row says about how to read its counts. */
export interface Hints {
  model?: string;
  /** The provider, or else the model. */
  api?: string;
  reasoningApart?: Maker['reasoningApart'];
  at?: () => Time | undefined;
}

export interface Counted {
  usage: Usage;
  /** Nothing shows whether the input includes the cached tokens. `usage` takes the cheaper reading that fits. */
  isUnsure?: boolean;
  /** The stated total is the sum of the buckets. */
  addsUp?: boolean;
  /** How a known fault of the logger was corrected. */
  note?: string;
}

/** A split divides the write total and is no extra charge. Some formats give it in place of the total. */
function writesIn({ write, split }: Tally): Usage['writes'] {
  const stated = sumOfSplit(split);
  if (write > 0 && stated > write) {
    throw new Refusal('impossible', `The writes by lifetime add up to ${stated}, more than their total of ${write}.`);
  }
  return write > stated ? { ...split, [UNSTATED_LIFETIME]: write - stated } : split;
}

/** The cached tokens that the input leaves out, and the reasoning that the output leaves out. */
interface Outside {
  cache: number;
  reasoning: number;
}

export const leavesCacheOut = ({ includesCache }: Tally, { api = '' }: Hints): boolean =>
  includesCache === false || (includesCache === 'by-provider' && CACHE_OUTSIDE_INPUT.test(api));

function outsideByNames(tally: Tally, shape: Shape, cached: number, hints: Hints): Outside {
  const { includesCache, input, reasoning, output, total } = tally;
  const isUnnamed = includesCache === 'unknown' || (includesCache === 'by-provider' && !hints.api);
  const isExtra = reasoning > output || (total === 0 && !!shape.isProvidersOwn && hints.reasoningApart === 'always');
  return {
    cache: leavesCacheOut(tally, hints) || (isUnnamed && cached > input) ? cached : 0,
    reasoning: tally.extraOutput || (isExtra ? reasoning : 0),
  };
}

/** The reading that makes the buckets add up to the stated total, if there is one. */
function outsideByTotal(
  tally: Tally,
  shape: Shape,
  named: Outside,
  written: number,
  hints: Hints,
): Outside | undefined {
  const cached = tally.read + written;
  const surplus = tally.total - tally.input - tally.extraInput - tally.output;
  // These models' thinking may show in the total alone, and can happen to be as large as the cached count.
  const hidesReasoning = shape.reasoning && hints.reasoningApart !== undefined;
  if (hidesReasoning && surplus > named.cache && cached <= tally.input + named.cache) {
    return { cache: named.cache, reasoning: surplus - named.cache };
  }
  const mayBeInside = shape.totalHasCache && cached <= tally.input && !shape.totalOmitsCacheOn?.test(hints.model ?? '');
  const caches = tally.isMapped ? [named.cache] : [named.cache, cached, ...(named.cache ? [] : [written])];
  // A logger's total may be only input plus output, which does not put the extra output inside either.
  const isSurelyExtra =
    tally.isExtraMapped || tally.names.extraOutput === 'extra_output' || tally.extraOutput > tally.output;
  const reasonings = isSurelyExtra ? [named.reasoning] : [named.reasoning, tally.reasoning, 0];
  for (const cache of mayBeInside && !tally.isMapped ? [...caches, 0] : caches) {
    const reasoning = reasonings.find((count) => cache + count === surplus);
    if (reasoning !== undefined) return { cache, reasoning };
  }
  return undefined;
}

export function countedFrom(tally: Tally, shape: Shape, hints: Hints = {}): Counted {
  const { input, fresh, read, names } = tally;
  const writes = writesIn(tally);
  const written = sumOfSplit(writes);
  const cached = read + written;
  const named = outsideByNames(tally, shape, cached, hints);
  const summed = tally.total > 0 ? outsideByTotal(tally, shape, named, written, hints) : undefined;
  const outside = summed ?? named;

  let inside = cached - outside.cache;
  let note: string | undefined;
  if (inside > input) {
    const fault = shape.oldFault;
    const kept = fault?.leftOut === 'writes' ? read : 0;
    const isAffected = fault?.on.test(`${names.write} ${hints.model}`) && (hints.at?.() ?? Infinity) < fault.before;
    if (!isAffected || kept > input) {
      const message = `${inside} tokens are cached, but ${names.input ?? 'the input'}, which includes them, is ${input}.`;
      throw new Refusal('impossible', message);
    }
    [inside, note] = [kept, fault?.note];
  }
  if (fresh > 0 && fresh + Math.min(read, inside) > input) {
    throw new Refusal('impossible', `${fresh} fresh and ${read} read tokens are more than their total of ${input}.`);
  }

  const output = tally.output + outside.reasoning;
  const usage: Usage = { input: input - inside + tally.extraInput, read, writes, output, extras: undefined };
  const isProven = summed?.cache === cached || (names.fresh !== undefined && fresh + cached === input);
  return { usage, note, addsUp: !!summed, isUnsure: tally.includesCache === 'unknown' && cached > 0 && !isProven };
}

/** For formats whose counts need no hints. */
export const usageIn = (fields: Fields, shape: Shape): Usage => countedFrom(tallyOf(fields, shape), shape).usage;
