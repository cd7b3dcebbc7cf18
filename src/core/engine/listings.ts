/** Finds an entry in a host's imported price list, and makes a model of it that the engine can price. */

import { unknownMode } from './caches.ts';
import { upsert } from './collections.ts';
import type { Card, Dataset, Evidence, Listing, Model, Modifier, Provider } from './dataset.ts';
import { followedOn, type Host } from './following.ts';
import { allModels, undated } from './models.ts';
import { parseSpelling, type Spelling } from './spelling.ts';
import { inForce, type Time } from './time.ts';

/** A listing, with what its id implies and the maker's model that it is. */
export interface Listed {
  host: Host;
  listing: Listing;
  spelling: Spelling;
  original?: Model;
  priced?: Model;
}

interface ListIndex {
  all: Listed[];
  byId: Map<string, Listed[]>;
  byModel: Map<Model, Listed[]>;
}

const indexes = new WeakMap<Dataset, Map<Host, ListIndex>>();

function buildIndex(dataset: Dataset, host: Host): ListIndex {
  const { directory, hostPrices } = dataset;
  const index: ListIndex = { all: [], byId: new Map(), byModel: new Map() };
  if (!directory) return index;
  const platform = directory.platforms.find((each) => each === host);
  const models = new Map(allModels(dataset).map((model) => [model.id, model]));
  // The shortest id is the plainest, and is the one chosen where several fit.
  const listings = [...(hostPrices?.[host.id]?.listings ?? [])].sort((a, b) => a.id.length - b.id.length);
  for (const listing of listings) {
    const original = listing.model === undefined ? undefined : models.get(listing.model);
    const listed = { host, listing, original, spelling: parseSpelling(directory, listing.id, platform) };
    index.all.push(listed);
    upsert(index.byId, listed.spelling.id, () => []).push(listed);
    if (original) upsert(index.byModel, original, () => []).push(listed);
  }
  return index;
}

const indexOf = (dataset: Dataset, host: Host): ListIndex =>
  upsert(
    upsert(indexes, dataset, () => new Map()),
    host,
    () => buildIndex(dataset, host),
  );

export const listingsOf = (dataset: Dataset, host: Host, model?: Model): Listed[] =>
  model ? (indexOf(dataset, host).byModel.get(model) ?? []) : indexOf(dataset, host).all;

/** A region that the id names must be listed, because regions' prices differ. */
function inRegion(candidates: Listed[], region: string | undefined, regional: boolean): Listed | undefined {
  if (region !== undefined) return candidates.find(({ spelling }) => spelling.region === region);
  const same = candidates.find(({ spelling }) => (spelling.region !== undefined) === regional);
  // A model that is sold only in regions has no other price.
  return same ?? (regional ? undefined : candidates[0]);
}

export function listingFor(
  dataset: Dataset,
  host: Host,
  { id, region, service }: Spelling,
  regional: boolean,
  model?: Model,
): Listed | undefined {
  const { byId, byModel } = indexOf(dataset, host);
  const candidates = byId.get(id) ?? (model ? byModel.get(model) : byId.get(undated(id))) ?? [];
  const onTier = (tier: string | undefined): Listed[] => candidates.filter(({ spelling }) => spelling.service === tier);
  return inRegion(onTier(service), region, regional) ?? inRegion(onTier(undefined), region, regional);
}

/** Whether the host has, at this time, a standard price of its own for the model. */
export const listsOwnPrice = (dataset: Dataset, host: Host, model: Model, at: Time): boolean =>
  listingsOf(dataset, host, model).some(
    ({ listing, spelling }) => spelling.service === undefined && inForce(listing.cards ?? [], at),
  );

const evidenceOf = ({ source, checked, grade }: Evidence): Evidence => ({ source, checked, grade });
const idsOf = (entries: { id: string }[]): string[] => entries.map(({ id }) => id);

/** The listed price already includes the region and the service tier of its id, so they multiply it by 1. */
function includedModifiers({ host, spelling }: Listed, evidence: Evidence): Modifier[] {
  const included = { ...evidence, platform: spelling.platform && host.id, factor: 1 };
  return [
    ...(spelling.region === undefined
      ? []
      : [{ ...included, id: 'regional', name: 'Regional', regional: true as const }]),
    ...(spelling.service ? [{ ...included, id: 'service', name: spelling.service, service: [spelling.service] }] : []),
  ];
}

/** The maker's modes where the host follows it. Otherwise one of unknown rules, if reads have a price. */
function cacheRulesOf({ host, original }: Listed, card: Card): Pick<Provider, 'modes' | 'hitRates' | 'sources'> {
  const { modes, hitRates, sources } = followedOn(host, original)?.provider ?? {
    modes: card.read === 'unknown' ? [] : [unknownMode(evidenceOf(card), card.write !== undefined)],
    sources: {},
  };
  return { modes, hitRates, sources };
}

function modelOf(dataset: Dataset, listed: Listed, cards: Card[], latest: Card): Model {
  const { host, listing, original } = listed;
  const rules = cacheRulesOf(listed, latest);
  const modifiers = includedModifiers(listed, evidenceOf(latest));
  const extras = listing.extras ? [{ ...evidenceOf(latest), id: 'listed', prices: listing.extras }] : [];
  const { id, name } = original?.provider ?? host;
  const sources = { ...rules.sources, ...dataset.hostPrices?.[host.id]?.sources };
  const ownRules = { modes: idsOf(rules.modes), minimum: undefined, platformMinimums: undefined };
  return {
    ...(original ?? { id: listing.id, name: listing.id, family: listing.id, context: listing.context ?? 'unknown' }),
    ...(followedOn(host, original) ?? ownRules),
    // A host can sell a model after its maker retires it.
    retires: undefined,
    modifiers: idsOf(modifiers),
    extras: idsOf(extras),
    cards,
    listedAs: listing.id,
    calendars: dataset.calendars,
    provider: { ...rules, id, name, sources, modifiers, extras, models: [] },
  };
}

/** Undefined while the listing has no card of its own in force. */
export function listedModel(dataset: Dataset, listed: Listed, at: Time): Model | undefined {
  const { cards = [] } = listed.listing;
  const latest = cards.at(-1);
  if (!latest || !inForce(cards, at)) return undefined;
  listed.priced ??= modelOf(dataset, listed, cards, latest);
  return listed.priced;
}
