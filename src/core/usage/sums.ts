import { addExtras } from '../engine/extras.ts';
import { promptTokens, type Usage, writtenTokens } from '../engine/usage.ts';

export const noUsage = (): Usage => ({ input: 0, read: 0, writes: undefined, output: 0, extras: undefined });

export function addTo(sum: Usage, usage: Usage): Usage {
  sum.input += usage.input;
  sum.read += usage.read;
  sum.output += usage.output;
  // With `for…in`, Node 24 compiles this function again hundreds of times.
  for (const [lifetime, tokens] of usage.writes ? Object.entries(usage.writes) : []) {
    sum.writes ??= {};
    sum.writes[lifetime] = (sum.writes[lifetime] ?? 0) + tokens;
  }
  if (usage.extras) sum.extras = addExtras(sum.extras, usage.extras);
  return sum;
}

export function usageOfAll(items: Iterable<{ usage: Usage }>): Usage {
  const sum = noUsage();
  for (const { usage } of items) addTo(sum, usage);
  return sum;
}

export const cachedTokens = (usage: Usage): number => usage.read + writtenTokens(usage);

/** Each number that a logger might call the input of this usage. */
export function inputSizes(usage: Usage): number[] {
  const { input, read } = usage;
  return [promptTokens(usage), input, input + read, input + writtenTokens(usage)];
}

/** Whether two places describe the same tokens, though one may count the cache differently or not at all. */
export function isSameSize(first: Usage, second: Usage): boolean {
  if (first.output !== second.output) return false;
  const fits = (plain: Usage, other: Usage): boolean =>
    [0, other.read].includes(plain.read) &&
    [0, writtenTokens(other)].includes(writtenTokens(plain)) &&
    inputSizes(other).includes(promptTokens(plain) - (plain.input === other.input ? cachedTokens(plain) : 0));
  return fits(first, second) || fits(second, first);
}
