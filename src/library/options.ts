import { builtInDataset } from '../core/catalog/built-in.ts';
import { pricesFile } from '../core/catalog/published.ts';
import { upsert } from '../core/engine/collections.ts';
import type { Dataset } from '../core/engine/dataset.ts';
import { type Found, isKnownHost, lookUp } from '../core/engine/look-up.ts';
import type { Terms } from '../core/engine/tariff.ts';
import type { Time } from '../core/engine/time.ts';
import { parseTime } from '../core/text/parse.ts';
import { platformChoices } from '../core/text/unpriced.ts';
import { serviceNamed } from '../core/usage/terms.ts';

export interface Options {
  /** The moment whose prices apply: a `Date`, milliseconds since 1970, or text such as `2027-01-31`. Now by default. */
  date?: Date | number | string;
  /** Prices to use in place of the built-in ones. */
  dataset?: Dataset;
}

/** A time in seconds, read as milliseconds, falls long before this. */
const EARLIEST = Date.UTC(2000, 0);

export function timeFrom({ date = Date.now() }: Options): Time {
  if (typeof date === 'string') {
    const { value, problem } = parseTime(date);
    if (problem !== undefined) throw new RangeError(`date: ${problem}`);
    return value;
  }
  const time = typeof date === 'number' ? date : date?.getTime?.();
  if (time >= EARLIEST && time < Infinity) return time;
  throw new RangeError('date: Use a valid Date, milliseconds (not seconds) since 1970, or text such as 2027-01-31.');
}

const completed = new WeakMap<Dataset, Dataset>();

function publish(whole: Dataset): Dataset {
  const published = pricesFile(whole);
  completed.set(published, whole);
  return published;
}

/** What the site publishes as `/prices.json`. Given back as an option, it stands for the whole built-in dataset. */
export const publishedDataset: Dataset = /* @__PURE__ */ publish(builtInDataset);

/** `/prices.json` has no hosts, so a dataset from there gets the built-in ones. */
function datasetOr(builtIn: Dataset, { dataset = builtIn }: Options): Dataset {
  if (!Array.isArray(dataset?.providers))
    throw new RangeError('dataset: Use what loadPrices returns, or /prices.json.');
  if (dataset.directory) return dataset;
  return upsert(completed, dataset, () => ({
    ...dataset,
    directory: builtIn.directory,
    hostPrices: builtIn.hostPrices,
  }));
}

export const datasetFrom = (options: Options): Dataset => datasetOr(builtInDataset, options);

/** A misspelt platform is the caller's mistake, where an unknown host in a log is only unpriced. */
export function checkPlatform(dataset: Dataset, platform: string | undefined): void {
  if (platform === undefined || (typeof platform === 'string' && isKnownHost(dataset, platform))) return;
  throw new RangeError(`platform: Use ${platformChoices(dataset)}.`);
}

export function lookUpModel(
  builtIn: Dataset,
  model: string,
  at: Time,
  options: Options & Pick<Terms, 'platform' | 'regional' | 'service'>,
): Found {
  if (typeof model !== 'string') throw new RangeError("model: Give a model's id.");
  const dataset = datasetOr(builtIn, options);
  const { platform, regional, service } = options;
  checkPlatform(dataset, platform);
  return lookUp(dataset, { model, at, host: platform, regional, service: serviceNamed(service) });
}
