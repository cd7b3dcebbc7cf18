import { upsert } from './collections.ts';
import type { Alias, Dataset, Model, Moment } from './dataset.ts';
import { type Time, timeOf } from './time.ts';

/** An id that names a model from one time until another. */
export interface Name {
  model: Model;
  from: Time;
  until: Time;
}

const timeOr = (moment: Moment | undefined, otherwise: Time): Time =>
  moment === undefined ? otherwise : timeOf(moment);

const releaseOf = (model: Model): Time => timeOr(model.released?.on ?? model.cards[0]?.from, -Infinity);

function nameOf(model: Model, { id, from, until }: Alias): Name {
  // An alias that moves named some earlier model before this one was released.
  const earliest = id.endsWith('-latest') ? releaseOf(model) : -Infinity;
  return { model, from: Math.max(earliest, timeOr(from, -Infinity)), until: timeOr(until, Infinity) };
}

const listModels = ({ providers, calendars }: Dataset): Model[] =>
  providers.flatMap((provider) => provider.models.map((entry) => ({ ...entry, provider, calendars })));

const modelLists = new WeakMap<Dataset, Model[]>();

/** Every model, retired and unreleased ones too. */
export const allModels = (dataset: Dataset): Model[] => upsert(modelLists, dataset, listModels);

/** By id in lower case, the strongest claim first. */
function indexNames(dataset: Dataset): Map<string, Name[]> {
  const names = new Map<string, Name[]>();
  const claimsTo = (id: string): Name[] => upsert(names, id.toLowerCase(), () => []);
  for (const model of allModels(dataset)) {
    claimsTo(model.id).push({ model, from: -Infinity, until: Infinity });
    // An alias outranks an id, because a provider can reroute an old id to a newer model.
    for (const alias of model.aliases ?? []) claimsTo(alias.id).unshift(nameOf(model, alias));
  }
  return names;
}

const nameIndexes = new WeakMap<Dataset, Map<string, Name[]>>();
const namesIn = (dataset: Dataset): Map<string, Name[]> => upsert(nameIndexes, dataset, indexNames);

export const undated = (id: string): string => id.replace(/-20\d\d(-?)\d\d\1\d\d$/, '');

/** Whether a price file has exactly this id or alias, which is given in lower case. */
export const hasName = (dataset: Dataset, id: string): boolean => namesIn(dataset).has(id);

/** Matches an id or an alias exactly, or with a date suffix. Never by prefix: neighbours' prices differ. */
export function namesFor(dataset: Dataset, id: string): Name[] {
  const names = namesIn(dataset);
  const lower = id.toLowerCase();
  return names.get(lower) ?? names.get(undated(lower)) ?? [];
}

export const modelNamedAt = (names: Name[], at: Time): Model | undefined =>
  names.find(({ from, until }) => from <= at && at < until)?.model;

/** When a maker reroutes an id to a newer model, another host keeps the model that the id always named. */
export const modelAlwaysNamed = (names: Name[]): Model | undefined =>
  names.find(({ from, until }) => from === -Infinity && until === Infinity)?.model;

/** For an id from the data or from our own code. Anything that was logged or typed goes to `lookUp`. */
export const findModel = (dataset: Dataset, id: string, at: Time): Model | undefined =>
  modelNamedAt(namesFor(dataset, id), at);

export const isReleased = (model: Model, at: Time): boolean => releaseOf(model) <= at;

export function isRetired(model: Model, at: Time): boolean {
  return model.retires !== undefined && timeOf(model.retires.on) <= at;
}

/** The longest prompt that it takes, beside a reply that shares its context window. Infinity where that is unknown. */
export function promptLimit({ context, maxInput = Infinity }: Model, output = 0): number {
  return Math.min(maxInput, context === 'unknown' ? Infinity : context - output);
}

export function isOnSale(model: Model, at: Time): boolean {
  return isReleased(model, at) && !isRetired(model, at);
}

/** The newest generally available model of each family. Without release dates, the first listed. */
export function lineUp(models: Model[], at: Time): Model[] {
  const newest = new Map<string, Model>();
  for (const model of models) {
    if (model.access !== undefined || !isOnSale(model, at)) continue;
    const family = `${model.provider.id} ${model.family}`;
    const rival = newest.get(family);
    if (!rival || (model.released?.on ?? '') > (rival.released?.on ?? '')) newest.set(family, model);
  }
  return [...newest.values()];
}
