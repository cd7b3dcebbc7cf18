import { onlyFields } from '../core/text/field-names.ts';
import { checkPrompts, MIXED_INPUT, obstacleTo } from '../tools/check/check.ts';
import { COST_FIELDS, costOf, DEFAULT_PER_DAY } from '../tools/check/cost.ts';
import { type CheckJson, checkJson } from '../tools/check/json.ts';
import type { Prompt } from '../tools/check/read/prompt.ts';
import { readRequest } from '../tools/check/read/request.ts';
import { datasetFrom, type Options, timeFrom } from './options.ts';

export type { Finding as CheckFinding, FindingKind as CheckFindingKind } from '../tools/check/findings/finding.ts';
export type { CheckJson as Check };

/** The object that you pass to the SDK, or text: its JSON, a curl command or a plain prompt. */
export type RequestBody = object | string;

export interface CheckOptions extends Options {
  /** For plain prompts, and for bodies that name no model or an unlisted one, such as a deployment. */
  model?: string;
  /** The host of requests that do not show their own, such as `bedrock`. */
  platform?: string;
  /** Such requests a day, for the monthly cost of a miss. 1,000 by default. */
  perDay?: number;
  /** The share of possible hits, from 0 to 1, to assume where hits are not guaranteed. */
  hitRate?: number;
}

const OPTION_FIELDS: (keyof CheckOptions)[] = ['date', 'dataset', 'model', 'platform', 'perDay', 'hitRate'];

/** An object is written out as an SDK would write it, so `undefined` fields and `toJSON` behave as on the wire. */
function promptFrom(name: string, request: RequestBody): Prompt {
  if (typeof request !== 'string' && (typeof request !== 'object' || request === null)) {
    throw new RangeError(`${name}: Give a request body, as an object or as text.`);
  }
  const isText = typeof request === 'string';
  const { value, problem } = readRequest(isText ? request : JSON.stringify(request), !isText);
  if (problem !== undefined) throw new RangeError(`${name}: ${problem}`);
  return value;
}

function refuseBadOptions(options: CheckOptions): void {
  onlyFields('options', options, OPTION_FIELDS);
  const { model = '', platform = '', perDay = 1, hitRate = 0 } = options;
  if (typeof model !== 'string') throw new RangeError("model: Give a model's id.");
  if (typeof platform !== 'string') throw new RangeError("platform: Give a platform's id.");
  const problem = Number.isInteger(perDay) ? COST_FIELDS.perDay.parse(String(perDay)).problem : 'Use a whole number.';
  if (problem !== undefined) throw new RangeError(`perDay: ${problem}`);
  if (!(hitRate >= 0 && hitRate <= 1)) throw new RangeError('hitRate: Use a share from 0 to 1.');
}

/**
 * How much of what the first request caches the second can read, and if it misses, why. With no second request, it
 * gives the findings that need no comparison. The result is that of `cachemath check --json`.
 */
export function checkRequests(first: RequestBody, second?: RequestBody, options: CheckOptions = {}): CheckJson {
  refuseBadOptions(options);
  const { model, platform, perDay = DEFAULT_PER_DAY, hitRate } = options;
  const checkOptions = { at: timeFrom(options), model, platform };
  const earlier = promptFrom('first', first);
  const later = second === undefined ? undefined : promptFrom('second', second);
  const obstacle = obstacleTo(later ? [earlier, later] : [earlier], checkOptions);
  if (obstacle === 'mixed') throw new RangeError(MIXED_INPUT);
  if (obstacle === 'no-model') throw new RangeError('model: Plain text names no model, so give one.');
  const report = checkPrompts(datasetFrom(options), earlier, later, checkOptions);
  return checkJson(report, report.costBasis && costOf(report.costBasis, perDay, hitRate), perDay);
}
