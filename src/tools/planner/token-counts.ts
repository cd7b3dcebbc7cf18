/** The same text is a different number of tokens on each model. */
import type { Model } from '../../core/engine/dataset.ts';
import { hasKnownFactor, tokenFactorOf } from '../../core/tokens/factors.ts';
import { memoised } from './memoised.ts';
import type { FullWorkload } from './workload.ts';

const factorOf = memoised((model: Model) => (hasKnownFactor(model) ? tokenFactorOf(model) : undefined), { keep: 500 });

/** How many tokens `model` makes of each one that was counted. Undefined where that is not known. */
export function tokenRatio(countedOn: Model, model: Model): number | undefined {
  if (countedOn.id === model.id) return 1;
  const [from, to] = [factorOf(countedOn), factorOf(model)];
  return from && to && Number((to / from).toPrecision(12));
}

export function withCountsTimes(workload: FullWorkload, ratio: number): FullWorkload {
  const { sharedPrefix, prefix, input, output, conversation } = workload;
  const times = (tokens: number): number => Math.round(tokens * ratio);
  return {
    ...workload,
    sharedPrefix: times(sharedPrefix),
    prefix: Math.max(1, times(prefix)),
    input: times(input),
    output: times(output),
    conversation: conversation && {
      ...conversation,
      growth: times(conversation.growth),
      compactAt: times(conversation.compactAt),
      summary: times(conversation.summary),
    },
  };
}
