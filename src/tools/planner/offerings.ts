/** From the names in a flag, a link or a plan file to the models that are priced. */

import type { Dataset, Model, Offering } from '../../core/engine/dataset.ts';
import { listingsOf } from '../../core/engine/listings.ts';
import { isKnownHost, lookUp, platformNamed, platformsIn } from '../../core/engine/look-up.ts';
import { allModels } from '../../core/engine/models.ts';
import type { Time } from '../../core/engine/time.ts';
import { FieldError } from '../../core/text/field-names.ts';
import { unpricedAdvice } from '../../core/text/unpriced.ts';
import type { PlannedWorkload } from './budget/plan-file.ts';
import { type PricedWorkload, priceOn } from './model-plan.ts';
import { type PlanOptions, planOptions, STANDARD_SERVICE, type WorkloadTerms } from './workload.ts';

type Place = Pick<WorkloadTerms, 'platform' | 'regional' | 'service'>;

function find(
  dataset: Dataset,
  model: string,
  { platform, regional, service }: Place,
  at: Time,
): ReturnType<typeof lookUp> {
  return lookUp(dataset, {
    model,
    at,
    host: platform,
    regional,
    service: service === STANDARD_SERVICE ? undefined : service,
  });
}

/** Throws a `FieldError` that says what to type instead. */
export function namedOffering(dataset: Dataset, model: string, place: Place, at: Time): Offering {
  const { offering, unpriced } = find(dataset, model.trim(), place, at);
  if (offering) return offering;
  const isHostWrong = unpriced.kind !== 'unknown-model' && place.platform !== undefined;
  throw new FieldError(isHostWrong ? 'platform' : 'model', unpricedAdvice(dataset, unpriced, at));
}

/** Those of the models that the host sells. */
export function offeringsOf(dataset: Dataset, models: Model[], place: Place, at: Time): Offering[] {
  const { platform, regional } = place;
  if (platform === undefined && !regional) return models;
  if (platform !== undefined && !isKnownHost(dataset, platform)) {
    throw new FieldError('platform', unpricedAdvice(dataset, { kind: 'unknown-host', id: '', host: platform }, at));
  }
  return models.flatMap(({ id }) => find(dataset, id, place, at).offering ?? []);
}

/** Everything that a host sells: the makers' models, and those that only its own list has. */
export function soldOn(dataset: Dataset, platform: string, at: Time): Offering[] {
  const host = platformNamed(dataset, platform);
  const ownIds = host ? listingsOf(dataset, host).flatMap(({ original, listing }) => (original ? [] : listing.id)) : [];
  const ids = [...allModels(dataset).map(({ id }) => id), ...ownIds];
  const sold = ids.flatMap((id) => find(dataset, id, { platform }, at).offering ?? []);
  return [...new Map(sold.map((offering) => [offering.id, offering])).values()];
}

/** A tokenizer is the same on every host, so this model needs no price. */
function countingModel(dataset: Dataset, name: string, at: Time): Model {
  const { offering, unpriced } = find(dataset, name.trim(), {}, at);
  if (offering) return offering;
  const known =
    unpriced.model ??
    platformsIn(dataset).flatMap(({ id }) => find(dataset, name, { platform: id }, at).offering ?? [])[0];
  if (known) return known;
  throw new FieldError('countedOn', unpricedAdvice(dataset, unpriced, at));
}

export function optionsOf(dataset: Dataset, terms: WorkloadTerms, at: Time): PlanOptions {
  return planOptions(
    terms,
    at,
    terms.countedOn === undefined ? undefined : countingModel(dataset, terms.countedOn, at),
  );
}

/** Throws a `FieldError` if the model is not known, or not sold on the host. */
export const priceWorkload = (dataset: Dataset, planned: PlannedWorkload, at: Time): PricedWorkload =>
  priceOn(namedOffering(dataset, planned.model, planned, at), planned, optionsOf(dataset, planned, at));
