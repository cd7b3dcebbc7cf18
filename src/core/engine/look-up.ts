/** The one model look-up: from a spelling, a host and a time to an offering, which is a model on a host. */
import { upsert } from './collections.ts';
import type { Dataset, Directory, Maker, Model, Offering, Platform } from './dataset.ts';
import { followedOn } from './following.ts';
import { listedModel, listingFor, listsOwnPrice } from './listings.ts';
import { hasName, modelAlwaysNamed, modelNamedAt, type Name, namesFor } from './models.ts';
import { hostNamed, makerOfId, parseSpelling, type Spelling, writtenId } from './spelling.ts';
import { cardAt } from './tariff.ts';
import type { Time } from './time.ts';

export interface Query {
  /** An id or a name, as it was logged or typed. */
  model: string;
  at: Time;
  /** The host as a log or a user names it: `bedrock`, `vertex_ai`, `aws.bedrock`, `anthropic` or an address. */
  host?: string;
  /** The host to assume when neither `host` nor the spelling names one. */
  defaultHost?: string;
  /** What the record says besides its model. Give them here, because some hosts list each variant apart. */
  regional?: boolean;
  service?: string;
}

export interface Unpriced {
  /** `hosts-not-loaded`: the answer needs the hosts' prices, which this dataset does not hold. */
  kind: 'unknown-model' | 'unknown-host' | 'no-host-price' | 'hosts-not-loaded';
  /** The id without any host's decoration. */
  id: string;
  /** A known host's name, or an unknown one's as it was given. Left out for a gateway that is not named. */
  host?: string;
  /** The id of a known platform. */
  platform?: string;
  /** Whether regional routing was asked for. */
  regional?: boolean;
  /** The maker's model of that id. It says what the model is, and never prices the request. */
  model?: Model;
}

export type Found = { offering: Offering; unpriced?: undefined } | { offering?: undefined; unpriced: Unpriced };

const NO_DIRECTORY: Directory = { sources: {}, makers: [], platforms: [], neutralNames: [], respell: [] };
const directoryOf = (dataset: Dataset): Directory => dataset.directory ?? NO_DIRECTORY;

export const platformsIn = (dataset: Dataset): Platform[] => directoryOf(dataset).platforms;

/** The platform that a name stands for, in any spelling. Undefined for a maker's own API too. */
export const platformNamed = (dataset: Dataset, name: string): Platform | undefined =>
  hostNamed(directoryOf(dataset), name)?.platform;

/** Whether a name is a platform's, a maker's or a proxy's. */
export const isKnownHost = (dataset: Dataset, name: string): boolean =>
  hostNamed(directoryOf(dataset), name) !== undefined;

/** Who makes a model, by how its id starts. The model need not be listed. */
export function makerOf(dataset: Dataset, spelling: string): Maker | undefined {
  return makerOfId(directoryOf(dataset), parseSpelling(directoryOf(dataset), spelling).id);
}

function isListedAs(dataset: Dataset, host: string, id: string): boolean {
  const listings = dataset.hostPrices?.[platformNamed(dataset, host)?.id ?? '']?.listings ?? [];
  return listings.some((listing) => listing.id.toLowerCase() === id.toLowerCase());
}

/** The spelling, with what the host's name adds to it. */
function spellingOn(dataset: Dataset, model: string, host?: string, defaultHost?: string): Spelling {
  const directory = directoryOf(dataset);
  const given = host ? hostNamed(directory, host) : {};
  const spelling = parseSpelling(directory, model, given?.platform, host);
  if (spelling.platform) return spelling;
  if (!given) return { ...spelling, unknownHost: host };
  // Telemetry names the SDK. Beside another maker's model, an SDK that many makers serve says nothing of the host.
  const isOnlySdk = given.maker?.sharedApi && (makerOfId(directory, spelling.id) ?? given.maker) !== given.maker;
  if (given.maker && !isOnlySdk) return { ...spelling, maker: given.maker, viaGateway: false };
  if (!defaultHost) return spelling;
  // An unknown name before the id is a host, unless the default host lists the id with it, as a publisher.
  const namesHost = spelling.unknownHost !== undefined && !isListedAs(dataset, defaultHost, model);
  return namesHost ? spelling : spellingOn(dataset, model, defaultHost);
}

const MOST_REMEMBERED = 2000;

/** Logs repeat a few spellings, but a log is not trusted to. */
function rememberFew<K extends object, V>(
  known: WeakMap<K, Map<string, V>>,
  owner: K,
  key: string,
  create: () => V,
): V {
  const values = upsert(known, owner, () => new Map<string, V>());
  if (values.size > MOST_REMEMBERED) values.clear();
  return upsert(values, key, create);
}

/** All of a look-up that does not depend on the time. */
interface Reading {
  spelling: Spelling;
  names: Name[];
}

const readings = new WeakMap<Dataset, Map<string, Reading>>();

function readingOf(dataset: Dataset, { model, host = '', defaultHost = '' }: Query): Reading {
  const key = host || defaultHost ? `${model}\n${host}\n${defaultHost}` : model;
  return rememberFew(readings, dataset, key, () => {
    const parsed = spellingOn(dataset, model, host, defaultHost);
    // A user's file can have an id such as `gpt-5-high`. It prices exactly that, so no part of it is decoration.
    const id = writtenId(model);
    const isTakenWhole = id !== parsed.id && hasName(dataset, id);
    const spelling = isTakenWhole
      ? { ...parsed, id, region: undefined, listedOnly: false, service: undefined }
      : parsed;
    return { spelling, names: namesFor(dataset, spelling.id) };
  });
}

const variants = new WeakMap<Model, Map<string, Offering>>();

/** Equal terms give the same object, and no terms give the model itself. */
function withTerms(model: Model, platform?: string, regional?: true, service?: string): Offering {
  if (platform === undefined && !regional && service === undefined) return model;
  const key = `${platform} ${regional} ${service}`;
  return rememberFew(variants, model, key, () => ({ ...model, platform, regional, service }));
}

/** Whether the model's own price file prices it where this spelling says that it ran. */
function isInOwnFile(model: Model, spelling: Spelling, at: Time): boolean {
  const { platform, maker, unknownHost, viaGateway, listedOnly } = spelling;
  // What users price in a file of their own is what they pay, wherever it runs.
  if (model.provider.own) return true;
  if (platform) return !listedOnly && cardAt(model, at, platform.id)?.platform !== undefined;
  return unknownHost === undefined && !viaGateway && (!maker || maker.id === model.provider.id);
}

/** The model with the price that the host's list gives it, or the reason why there is none. */
function onHost(dataset: Dataset, { spelling, names }: Reading, regional: boolean, at: Time): Model | Unpriced['kind'] {
  const { id, platform, maker, unknownHost, viaGateway, listedOnly } = spelling;
  if (unknownHost !== undefined || viaGateway) return 'unknown-host';
  const idMaker = makerOfId(directoryOf(dataset), id);
  const host = platform ?? maker ?? idMaker;
  if (!host) return 'unknown-model';
  const model = modelNamedAt(names, at);
  if (host.hasList && !dataset.hostPrices) return platform || model ? 'hosts-not-loaded' : 'unknown-model';

  const listing = listingFor(dataset, host, spelling, regional, modelAlwaysNamed(names));
  const listed = listing && listedModel(dataset, listing, at);
  if (listed) return listed;
  const followed = followedOn(host, model);
  if (followed && listing) return followed;
  if (followed && model && !listedOnly && !listsOwnPrice(dataset, host, model, at)) return followed;
  if (model || listing) return 'no-host-price';

  // A platform that follows a maker also has the prices in that maker's imported list.
  const isFollowed = !listedOnly && platform?.follows?.some((each) => each.maker === idMaker?.id);
  if (isFollowed) return onHost(dataset, { spelling: { id, maker: idMaker }, names }, false, at);
  // An alias that moves is known, although it names no model at this time.
  return names.length > 0 ? 'no-host-price' : 'unknown-model';
}

/** A maker's price applies on another host only where the directory or the host's own list says so. */
export function lookUp(dataset: Dataset, query: Query): Found {
  const { spelling, names } = readingOf(dataset, query);
  const { id, platform, maker, unknownHost } = spelling;
  const { at, service = spelling.service } = query;
  const regional = query.regional || spelling.region !== undefined;
  const model = modelNamedAt(names, at);
  const priced =
    model && isInOwnFile(model, spelling, at)
      ? model
      : onHost(dataset, { spelling: { ...spelling, service }, names }, regional, at);
  if (typeof priced !== 'string') return { offering: withTerms(priced, platform?.id, regional || undefined, service) };
  const host = unknownHost ?? (platform ?? maker)?.name;
  return { unpriced: { kind: priced, id, host, platform: platform?.id, regional, model } };
}

/** Whether the look-up might succeed once the hosts' prices are loaded. */
export const needsHostPrices = (dataset: Dataset, { unpriced }: Found): boolean =>
  unpriced !== undefined && !dataset.hostPrices;
