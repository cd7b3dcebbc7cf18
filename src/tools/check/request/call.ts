/** One request on one model: its blocks as the model sees them, their sizes, and the cache that it uses. */
import type { Dataset } from '../../../core/engine/dataset.ts';
import type { Time } from '../../../core/engine/time.ts';
import type { Prompt } from '../read/prompt.ts';
import { asSeen } from './as-seen.ts';
import { type CacheUse, cacheUseOf } from './cache-use.ts';
import { blockEnds } from './sizes.ts';
import { type Subject, type SubjectOptions, subjectOf } from './subject.ts';

export interface Call extends Subject, CacheUse {
  at: Time;
  sent: Prompt;
  prompt: Prompt;
  /** The tokens up to the end of each block. */
  ends: number[];
  tokens: number;
}

export function callOn(subject: Subject, sent: Prompt, at: Time): Call {
  const prompt = asSeen(sent, subject);
  const use = cacheUseOf(prompt, subject);
  const ends = blockEnds(prompt, subject.tokenRules, use.cache?.minimum ?? 0);
  // Field by field, which is many times quicker than joining the objects.
  const { found, id, model, rules, platform, isMakersApi, caches, requestRules, tokenRules } = subject;
  const { needsModel, usesChosenModel } = subject;
  const { how, cache, marked, automatic, foreignMarkers } = use;
  return {
    found,
    id,
    model,
    rules,
    platform,
    isMakersApi,
    caches,
    requestRules,
    tokenRules,
    needsModel,
    usesChosenModel,
    how,
    cache,
    marked,
    automatic,
    foreignMarkers,
    at,
    sent,
    prompt,
    ends,
    tokens: ends.at(-1) ?? 0,
  };
}

export const callOf = (dataset: Dataset, sent: Prompt, options: SubjectOptions): Call =>
  callOn(subjectOf(dataset, sent, options), sent, options.at);

/** The tokens of the blocks before this one. */
export const tokensBefore = ({ ends }: Call, index: number): number => ends[Math.min(index, ends.length) - 1] ?? 0;

export const tokensAt = (call: Call, index: number): number =>
  tokensBefore(call, index + 1) - tokensBefore(call, index);
