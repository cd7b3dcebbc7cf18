/** Reads a model id or a host's name as a log spells it. Every name and pattern comes from the dataset's directory. */

import { upsert } from './collections.ts';
import type { Directory, Maker, Platform, Respelling } from './dataset.ts';

/** Who a name stands for. With neither field, it is a proxy or a part of an address, and says nothing of the host. */
export interface Named {
  platform?: Platform;
  maker?: Maker;
}

export interface Spelling {
  /** The id without any host's decoration. It may still end in a date. */
  id: string;
  platform?: Platform;
  /** The maker named before the id, as in `anthropic/…`. */
  maker?: Maker;
  /** A name before the id that the directory does not know, as in `ollama/…`. */
  unknownHost?: string;
  /** Some gateway spells it so, and nothing says which. */
  viaGateway?: boolean;
  /** Set on regional routing. It is empty where the id names no region. */
  region?: string;
  /** The maker's prices do not apply in this region, even where the platform follows the maker. */
  listedOnly?: boolean;
  service?: string;
}

/** Far above any real id. It bounds the time that the patterns take. */
const LONGEST_SPELLING = 300;

const lowerCased = (text: string): string => text.slice(0, LONGEST_SPELLING).trim().toLowerCase();

const patterns = new Map<string, RegExp>();
const pattern = (source: string): RegExp => upsert(patterns, source, () => new RegExp(source, 'g'));
const matchOf = (source: string | undefined, text: string): RegExpExecArray | undefined =>
  source === undefined ? undefined : text.matchAll(pattern(source)).next().value;

const respelled = (id: string, rules: Respelling[] = []): string =>
  rules.reduce((text, [from, to]) => text.replace(pattern(from), to), id);

/** `Vertex_AI`, `vertex-ai` and `Vertex AI` are one name. */
const plainName = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

const nameIndexes = new WeakMap<Directory, Map<string, Named>>();

/** Who has this whole name. */
export function exactlyNamed(directory: Directory, name: string): Named | undefined {
  const index = upsert(nameIndexes, directory, () => {
    const entries = (names: string[], meaning: Named) => names.map((each) => [plainName(each), meaning] as const);
    return new Map([
      ...entries(directory.neutralNames, {}),
      ...directory.makers.flatMap((maker) => entries([maker.id, ...maker.names], { maker })),
      ...directory.platforms.flatMap((platform) =>
        entries([platform.id, platform.name, ...platform.names], { platform }),
      ),
    ]);
  });
  return index.get(plainName(name));
}

/** Takes `vertex_ai`, `aws.bedrock`, `openai.chat` or an address. Undefined for a host that is not in the directory. */
export function hostNamed(directory: Directory, host: string): Named | undefined {
  const name = lowerCased(host).replace(/^https?:\/\/([^/:]*).*/, '$1');
  if (matchOf(directory.unpricedAddresses, name)) return undefined;
  const maker = directory.makers.find(({ address }) => matchOf(address, name));
  const platform = directory.platforms.find(({ address }) => matchOf(address, name));
  if (maker || platform) return { maker, platform };

  const parts = name.split(/[./:]/).map((part) => exactlyNamed(directory, part));
  const whole = exactlyNamed(directory, name) ?? parts.find((part) => part?.platform);
  // The first part that is not neutral says whose service it is, so `ollama.openai` is not OpenAI's.
  const first = parts.findIndex((part) => !part || part.maker);
  return whole ?? (first < 0 ? {} : parts[first]);
}

/** The maker whose ids start as this one does, listed or not. */
export const makerOfId = ({ makers }: Directory, id: string): Maker | undefined =>
  makers.find(({ idPrefixes }) => idPrefixes.some((prefix) => id.startsWith(prefix)));

/** Pydantic AI and LangChain write `openai:gpt-5`. After any other word, a colon is a part of the id. */
const withSlashAfterHost = (directory: Directory, spelling: string): string =>
  spelling.replace(/^([^/:]+):/, (start, name) => (exactlyNamed(directory, name) ? `${name}/` : start));

/** The id as it was written, without the names in front of it. */
export const writtenId = (spelling: string): string => lowerCased(spelling).replace(/.*\//, '');

/**
 * `us.anthropic.claude-haiku-4-5-20251001-v1:0` is `claude-haiku-4-5-20251001` on Bedrock, with regional routing.
 * `known` is the platform where something besides the spelling names it. `host` may be an address with a region in it.
 */
export function parseSpelling(directory: Directory, spelling: string, known?: Platform, host = ''): Spelling {
  const whole = withSlashAfterHost(directory, respelled(lowerCased(spelling), directory.respell));
  const path = whole.split('/');
  let id = path.pop() ?? '';
  const prefixes = path.map((segment) => exactlyNamed(directory, segment));
  const platform =
    known ??
    prefixes.find((prefix) => prefix?.platform)?.platform ??
    directory.platforms.find(({ recognise }) => matchOf(recognise, whole));

  const found: Spelling = { id };
  if (platform) {
    found.platform = platform;
    const route = `${lowerCased(host)}/${whole}`;
    const apart = matchOf(platform.separateRegions, route);
    const regional = apart ?? matchOf(platform.regional, route);
    if (regional) found.region = regional.groups?.region ?? '';
    if (apart) found.listedOnly = true;
    const service = matchOf(platform.service, id);
    if (service) {
      found.service = service.groups?.service;
      id = id.replace(service[0], '');
    }
    id = respelled(id, platform.respell);
  } else if (matchOf(directory.gatewayIds, whole)) found.viaGateway = true;
  else if (prefixes.includes(undefined)) found.unknownHost = path[prefixes.indexOf(undefined)];
  else found.maker = prefixes.find((prefix) => prefix?.maker)?.maker;

  found.id = respelled(id, makerOfId(directory, id)?.respell) || whole;
  return found;
}
