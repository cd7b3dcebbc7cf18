import { builtInDataset } from '../core/catalog/built-in.ts';
import { type Bill, bill, billAtTariff, sumBills } from '../core/engine/bill.ts';
import type { Dataset } from '../core/engine/dataset.ts';
import { EXTRAS, type Extras, MEDIA, MEDIUMS } from '../core/engine/extras.ts';
import { type Terms, tariffFor } from '../core/engine/tariff.ts';
import { UNSTATED_LIFETIME, type Usage } from '../core/engine/usage.ts';
import { type BillJson, billJson } from '../core/text/bill-json.ts';
import { onlyFields } from '../core/text/field-names.ts';
import { noRatesText, unpricedText } from '../core/text/unpriced.ts';
import { recordOf } from '../core/usage/read.ts';
import { billRow, rowsOfRecord, termsOf } from '../tools/audit/price.ts';
import type { PricedRow } from '../tools/audit/rows/priced-row.ts';
import { checkPlatform, datasetFrom, lookUpModel, type Options, timeFrom } from './options.ts';

/** Each token of a request, counted exactly once. A missing count is 0. */
export interface Tokens {
  /** Fresh input only: neither read from the cache nor written to it. */
  input?: number;
  cacheRead?: number;
  /** A count, priced at the default lifetime, or a count for each lifetime: `{ '5m': 1000, '1h': 500 }`. */
  cacheWrite?: number | Record<string, number>;
  output?: number;
  /** Tokens of audio, images and video, which are not in the counts above, and calls of server tools. */
  extras?: Extras;
}

export interface PriceOptions
  extends Options,
    Pick<Terms, 'service' | 'regional' | 'platform' | 'marked' | 'discount'> {}

/** `usd` is null when the model, or a price that the request needs, is unknown. Unknown is never $0. */
export type Price = (
  | BillJson
  | (Omit<BillJson, 'usd' | 'lowUsd' | 'highUsd'> & { usd: null; lowUsd: null; highUsd: null })
) & {
  /** Why there is no price, where the cause is not one line's missing rate. */
  unpriced?: string;
};

function priceOf(priced: Bill, unpriced?: string): Price {
  if (priced.complete && unpriced === undefined) return billJson(priced);
  return { ...billJson(priced), usd: null, lowUsd: null, highUsd: null, ...(unpriced !== undefined && { unpriced }) };
}

function count(name: string, value: number | undefined = 0): number {
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw new RangeError(
    `${name}: Use a whole number of tokens, 0 or more, not ${typeof value === 'string' ? `"${value}"` : value}.`,
  );
}

const TOKEN_FIELDS = ['input', 'cacheRead', 'cacheWrite', 'output', 'extras'];
const OPTION_FIELDS = ['date', 'dataset', 'service', 'regional', 'platform', 'marked', 'discount'];
const LIFETIME = /^\d+[mh]$/;

/** The engine counts each medium as a part of the input, the reads or the output. */
function withExtras(text: Usage, extras: Extras): Usage {
  onlyFields('extras', extras, EXTRAS, { path: 'extras.' });
  for (const extra of EXTRAS) count(`extras.${extra}`, extras[extra]);
  const usage = { ...text, extras };
  for (const medium of MEDIUMS) usage[MEDIA[medium].of] += extras[medium] ?? 0;
  return usage;
}

function usageFrom(tokens: Tokens): Usage {
  onlyFields('tokens', tokens, TOKEN_FIELDS, { advice: "For a provider's own fields, call priceResponse." });
  const { cacheWrite } = tokens;
  const writes =
    typeof cacheWrite === 'object'
      ? cacheWrite
      : cacheWrite === undefined
        ? undefined
        : { [UNSTATED_LIFETIME]: cacheWrite };
  for (const lifetime in writes) {
    if (lifetime !== UNSTATED_LIFETIME && !LIFETIME.test(lifetime))
      throw new RangeError(`cacheWrite: Use lifetimes such as 5m or 1h, not "${lifetime}".`);
    count('cacheWrite', writes[lifetime]);
  }
  const text = {
    input: count('input', tokens.input),
    read: count('cacheRead', tokens.cacheRead),
    writes,
    output: count('output', tokens.output),
  };
  return tokens.extras === undefined ? text : withExtras(text, tokens.extras);
}

function checkTerms({ service, regional, marked, discount }: PriceOptions): void {
  if (service !== undefined && typeof service !== 'string') throw new RangeError('service: Use a name, such as batch.');
  if (regional !== undefined && typeof regional !== 'boolean') throw new RangeError('regional: Use true or false.');
  if (marked !== undefined && typeof marked !== 'boolean') throw new RangeError('marked: Use true or false.');
  if (discount !== undefined && !(discount >= 0 && discount < 1))
    throw new RangeError('discount: Use a share from 0 to below 1.');
}

export function priceTokens(builtIn: Dataset, model: string, tokens: Tokens, options: PriceOptions): Price {
  onlyFields('options', options, OPTION_FIELDS);
  checkTerms(options);
  const { marked, discount } = options;
  const at = timeFrom(options);
  const { offering, unpriced } = lookUpModel(builtIn, model, at, options);
  const usage = usageFrom(tokens);
  if (!offering) return priceOf(billAtTariff({}, usage), unpricedText(unpriced));
  const terms = { at, marked, discount };
  const priced = bill(offering, usage, terms);
  const hasRates = priced.complete || tariffFor(offering, 0, terms).card;
  return priceOf(priced, hasRates ? undefined : noRatesText(offering, terms));
}

/** What one request costs, by the prices in force on its date. The model may be in any host's spelling. */
export const priceUsage = (model: string, tokens: Tokens, options: PriceOptions = {}): Price =>
  priceTokens(builtInDataset, model, tokens, options);

function whyUnpriced({ pricing: { model, notFound, tariff }, traits, at }: PricedRow): string | undefined {
  if (!model) return notFound ? unpricedText(notFound) : 'The response names no model. Give the option `model`.';
  return tariff.card ? undefined : noRatesText(model, termsOf(traits, at));
}

/**
 * What a response, a usage object or a log row costs, in any format that the audit reads.
 * `model`, `platform` and `date` fill in what it lacks.
 */
export function priceResponse(response: unknown, options: Options & { model?: string; platform?: string } = {}): Price {
  onlyFields('options', options, ['date', 'dataset', 'model', 'platform']);
  const dataset = datasetFrom(options);
  checkPlatform(dataset, options.platform);
  const { model, platform } = options;
  const { value, partial, problem } = recordOf(response, { model, platform, directory: dataset.directory });
  const record = value ?? partial;
  if (!record) throw new RangeError(problem);
  const rows = rowsOfRecord(dataset, record, timeFrom(options));
  const priced = sumBills(rows.map(billRow));
  if (!value) return priceOf(priced, problem);
  return priceOf(priced, priced.complete ? undefined : rows.map(whyUnpriced).find(Boolean));
}
