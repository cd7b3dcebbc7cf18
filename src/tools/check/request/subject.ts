/** Which model a request is for, and whose rules judge it when that is not known. */
import { type Cache, cacheOfUnknownModel, cachesAt } from '../../../core/engine/caches.ts';
import { upsert } from '../../../core/engine/collections.ts';
import type { Dataset, Model } from '../../../core/engine/dataset.ts';
import { type Found, lookUp, makerOf } from '../../../core/engine/look-up.ts';
import { allModels, findModel, lineUp } from '../../../core/engine/models.ts';
import { HOUR, type Time } from '../../../core/engine/time.ts';
import { type TokenRules, tokenRulesOf } from '../../../core/tokens/estimate.ts';
import type { MarkerStyle, Prompt } from '../read/prompt.ts';
import { APIS, isUsualModel, MARKERS, PLATFORMS, type RequestRules, requestRulesFor } from '../rules.ts';

export interface SubjectOptions {
  at: Time;
  /** Stands in where the request names no model, or one that is not listed, such as a deployment. */
  model?: string;
  /** The host of a request that does not show its own. */
  platform?: string;
}

export interface Subject {
  /** What the look-up found. Only its `offering` is ever priced. */
  found?: Found;
  /** The id without any platform's spelling. */
  id?: string;
  /** Set only when the dataset lists the model. */
  model?: Model;
  /** The model itself, or a relative that lends its cache rules. */
  rules?: Model;
  platform?: string;
  /** False on a platform, a gateway or an unknown host. */
  isMakersApi: boolean;
  caches: Cache[];
  requestRules: RequestRules;
  tokenRules: TokenRules;
  /** Whether the request itself names no listed model, so that the reader's choice counts. */
  needsModel: boolean;
  usesChosenModel: boolean;
}

/** Where no minimum is published or assumed, nobody is taken to cache less than the lowest that anyone publishes. */
export const LOWEST_MINIMUM = 64;

function cachesOf(model: Model, at: Time, platform: string | undefined): Cache[] {
  const caches = cachesAt(model, at, {}, platform);
  return caches.some(({ minimum }) => minimum === 0)
    ? cachesAt(model, at, { minimum: LOWEST_MINIMUM }, platform)
    : caches;
}

/** A current model of the same maker, or else one that the request's API or its markers were made for. */
function relativeOf(dataset: Dataset, { shape }: Prompt, style: MarkerStyle | undefined, id: string, at: Time) {
  const maker = makerOf(dataset, id)?.id;
  const current = lineUp(allModels(dataset), at);
  const family = [
    current.filter((model) => model.provider.id === maker),
    current.filter((model) => isUsualModel(APIS[shape], model.id)),
    current.filter((model) => style && isUsualModel(MARKERS[style], model.id)),
  ].find((models) => models.length > 0);
  const isPlain = (model: Model): boolean =>
    cachesAt(model, at).every((cache) => !cache.assumed.includes('minimum') && !cache.mode.rebilledTail);
  return family?.find(isPlain) ?? family?.[0];
}

const modelIn = (found: Found | undefined): Model | undefined => found?.offering ?? found?.unpriced.model;
const idIn = (found: Found | undefined): string | undefined => modelIn(found)?.id ?? found?.unpriced?.id;
const platformIn = (found: Found | undefined): string | undefined =>
  found?.offering?.platform ?? found?.unpriced?.platform;

function serviceOf({ settings }: Prompt): string | undefined {
  const service = settings.speed?.value ?? settings['service-tier']?.value;
  return typeof service === 'string' ? service.toLowerCase() : undefined;
}

function findSubject(
  dataset: Dataset,
  prompt: Prompt,
  style: MarkerStyle | undefined,
  options: SubjectOptions,
): Subject {
  const { at } = options;
  const terms = { at, defaultHost: options.platform, regional: prompt.regional, service: serviceOf(prompt) };
  const find = (model: string | undefined, host: string | undefined): Found | undefined =>
    model ? lookUp(dataset, { ...terms, model, host }) : undefined;
  const named = find(prompt.model.value, prompt.host);
  const needsModel = modelIn(named) === undefined;
  const chosen = needsModel ? find(options.model, platformIn(named) ?? prompt.host) : undefined;
  const api = APIS[prompt.shape];
  const found = chosen && (!api?.onlyUsualModels || isUsualModel(api, idIn(chosen))) ? chosen : named;

  const [id, model] = [idIn(found), modelIn(found)];
  const platform = platformIn(found) ?? (found ? undefined : api?.platform);
  const { relative } = requestRulesFor(id ?? '');
  // A model that only a host lists has a price, but no cache rules of its own.
  const own = findModel(dataset, id ?? '', at) && model;
  const rules =
    own ?? findModel(dataset, relative ?? '', at) ?? model ?? relativeOf(dataset, prompt, style, id ?? '', at);
  return {
    found,
    id,
    model,
    rules,
    platform,
    isMakersApi:
      platform === undefined && found?.unpriced?.host === undefined && found?.unpriced?.kind !== 'unknown-host',
    caches: rules ? cachesOf(rules, at, platform) : [cacheOfUnknownModel({ minimum: LOWEST_MINIMUM })],
    requestRules: requestRulesFor(id ?? rules?.id ?? ''),
    tokenRules: tokenRulesOf(model ?? { id: id ?? rules?.id ?? '' }),
    needsModel,
    usesChosenModel: chosen !== undefined && found === chosen,
  };
}

/** Only one of two requests may show where they go, by its address or by a gateway's field. */
export function withHostOf(other: Prompt | undefined, prompt: Prompt): Prompt {
  const wouldShow = PLATFORMS.some(({ id, version }) => version !== undefined && id === other?.host);
  const isUnstated = prompt.host === undefined && !wouldShow && prompt.model.value === other?.model.value;
  return isUnstated ? { ...prompt, host: other?.host } : prompt;
}

export const markerStyleOf = ({ automatic, blocks }: Prompt): MarkerStyle | undefined =>
  (automatic ?? blocks.find(({ marker }) => marker)?.marker)?.style;

const subjects = new WeakMap<Dataset, Map<string, Subject>>();
const MOST_REMEMBERED = 1000;

/** `style` hints at the maker of an unlisted model. Requests that are judged together must share it. */
export function subjectOf(
  dataset: Dataset,
  prompt: Prompt,
  options: SubjectOptions,
  style = markerStyleOf(prompt),
): Subject {
  // A log asks for the same few subjects, and no rule changes within an hour.
  const known = upsert(subjects, dataset, () => new Map<string, Subject>());
  if (known.size > MOST_REMEMBERED) known.clear();
  const { model, shape, host, regional } = prompt;
  const hour = Math.floor(options.at / HOUR);
  const key = `${model.value}\n${shape}\n${host}\n${regional}\n${serviceOf(prompt)}\n${style}\n${options.model}\n${options.platform}\n${hour}`;
  return upsert(known, key, () => findSubject(dataset, prompt, style, options));
}
