/** Words for what a row left unexplained, with what the user needs in order to explain it. */
import { listOf } from '../../text/format.ts';
import type { ColumnMap, OwnColumn } from '../column-map.ts';
import type { Tally } from '../formats/tally.ts';
import { quoted } from '../messages.ts';
import type { FieldSample, Question } from '../record.ts';
import { type Fields, isFields, numberOf, unpacked } from '../untrusted-values.ts';
import type { Figure } from './accounting.ts';
import { pairsIn } from './embedded.ts';
import type { Role } from './place.ts';
import { holdsPrompt, isBlock, isMessage, isRequestBody } from './prompts.ts';

const MOST_FIELDS = 80;
const DEEPEST = 8;
const NAMES_SHOWN = 4;
/** A name, id or time. Longer text may be a prompt. */
const SHORT_VALUE = /^\S{1,40}( \S{1,20}){0,2}$/;
const SECRET = /auth|secret|password|cookie|bearer|(api|access)[-_]?(key|token)$|headers/i;

/** The fields of a row that could be mapped, each with its value. */
export function fieldsIn(row: Fields, path: string): FieldSample[] {
  const samples = new Map<string, string>();
  function visit(value: unknown, name: string, depth: number): void {
    if (samples.size >= MOST_FIELDS || depth > DEEPEST || value === null) return;
    const node = Array.isArray(value) ? (pairsIn(value) ?? value[0]) : unpacked(value);
    if (!isFields(node)) {
      if (typeof node !== 'object' && node !== undefined && SHORT_VALUE.test(String(node)))
        samples.set(name, String(node));
      return;
    }
    if (depth > 0 && (isBlock(node) || isRequestBody(node, name))) return;
    for (const [key, inner] of Object.entries(node)) {
      const isText = Number.isNaN(numberOf(inner)) && holdsPrompt(key, inner, isMessage(node));
      if (!isText && !SECRET.test(key)) visit(inner, name === '' ? key : `${name}.${key}`, depth + 1);
    }
  }
  visit(row, path, 0);
  return Array.from(samples, ([name, sample]) => ({ name: name.slice(0, 200), sample }));
}

function understoodIn({ names, includesCache }: Tally, candidates: FieldSample[]): ColumnMap {
  const inFull = (name: string): string =>
    candidates.find((each) => `.${each.name}`.endsWith(`.${name}`))?.name ?? name;
  const input = includesCache === true ? 'total_input' : includesCache === false ? 'fresh_input' : undefined;
  const columns = {
    ...(input && { [input]: names.input }),
    cache_read: names.read,
    cache_write: names.write,
    output: names.output,
  };
  return Object.fromEntries(
    Object.entries(columns).flatMap(([column, name]) => (name === undefined ? [] : [[column, inFull(name)]])),
  );
}

export interface Asked {
  unit: Fields;
  path: string;
  tally?: Tally;
  unclear?: FieldSample[];
  missing?: OwnColumn[];
}

export function columnsQuestion({ unit, path, tally, unclear = [], missing = [] }: Asked): Question {
  const candidates = fieldsIn(unit, path);
  const unlisted = unclear.filter(({ name }) => !candidates.some((candidate) => candidate.name === name));
  return {
    kind: 'columns',
    unclear,
    missing,
    understood: tally ? understoodIn(tally, candidates) : {},
    candidates: [...candidates, ...unlisted],
  };
}

export function samplesOf(figures: Figure[]): FieldSample[] {
  const samples = new Map(figures.map(({ place, written }) => [place.name.slice(0, 200), String(written)]));
  return Array.from(samples, ([name, sample]) => ({ name, sample })).slice(0, MOST_FIELDS);
}

function named(samples: FieldSample[]): string {
  const names = samples.slice(0, NAMES_SHOWN).map(({ name }) => name);
  return listOf(samples.length > NAMES_SHOWN ? [...names, `${samples.length - NAMES_SHOWN} more`] : names, 'and');
}

const flag = (column: string, name = 'NAME'): string =>
  `--map ${/^[\w.-]+$/.test(name) ? `${column}=${name}` : `"${column}=${name}"`}`;

const LIKELY_COLUMNS: Partial<Record<Role, OwnColumn>> = {
  input: 'total_input',
  fresh: 'fresh_input',
  write: 'cache_write',
  output: 'output',
  reasoning: 'extra_output',
};

export function unexplainedText(figures: Figure[]): string {
  const samples = samplesOf(figures);
  const [{ meaning, place }] = figures as [Figure];
  const ignore = `If it is no count, or repeats another, use ${flag('ignore', place.name)}.`;
  if (figures.every((figure) => figure.meaning.role === 'total')) {
    return `${named(samples)} is not the sum of the counts that were read, so some tokens may be missing. ${ignore}`;
  }
  if (meaning.role === 'cacheShare') {
    return `${place.name} shows cache hits, but the row has no count of cached tokens. Log that count as well.`;
  }
  const example = flag(LIKELY_COLUMNS[meaning.role] ?? 'cache_read', place.name);
  const verb = samples.length > 1 ? 'were' : 'was';
  return `${named(samples)} may count tokens, and ${verb} not used. Say what it means, as in ${example}. ${ignore}`;
}

export const orphansText = (figures: Figure[]): string =>
  `${named(samplesOf(figures))} may count tokens, but no count of input tokens with its output was found there, so the ` +
  `row was left out. Name the fields, as in ${flag('total_input')} ${flag('cache_read')} ${flag('output')}.`;

export const PRINTED =
  'Token counts are printed here as text, and were not read. Print the response as JSON: ' +
  'response.model_dump_json() or json.dumps(…) in Python, or JSON.stringify(…) in JavaScript.';

export const maybeCacheText = (name: string, missing: OwnColumn): string =>
  `No count of ${missing === 'cache_write' ? 'cache writes' : 'cached tokens'} was found, and ${name} may be one. ` +
  `If it is, use ${flag(missing, name)}. If it is not, use ${flag('ignore', name)}.`;

export const uncountedHitsText = (name: string): string =>
  `${name} suggests cache hits, but the row has no count of cached tokens. If it is that count, use ` +
  `${flag('cache_read', name)}. If it is not about the prompt cache, use ${flag('ignore', name)}. Otherwise log that count as well.`;

export const loneCacheText = (name: string): string =>
  `${name} may count cached tokens, but its row has no other usage and no request in the file has such a count. Log it ` +
  `in the row of its request. If it is not about the prompt cache, use ${flag('ignore', name)}.`;

export const reasoningApartText = (name: string): string =>
  `Some rows show that their output leaves out ${name}, so the output of the other rows may be too small. If no ` +
  `output includes it, use ${flag('extra_output', name)}. If only some do, log each request's total as well.`;

export const unlikeTotalText = (name: string): string =>
  'This row is labelled as a total, so it was left out. It does not equal the other rows, so some may be missing or ' +
  `repeated. Export them again, or delete this row. If it is usage of its own, use ${flag('ignore', name)}.`;

const SCALED = 'so the counts may not be single tokens. They were priced as they stand. Write them out in full';

export const scaleInTitleText = (words: string): string =>
  `This line says ${quoted(words)}, ${SCALED}, and delete those words.`;

export const scaleInFieldText = (name: string, value: unknown): string =>
  `${name} is ${quoted(value)}, ${SCALED}. If they already are, use ${flag('ignore', name)}.`;

export const unreadTierText = (name: string, value: unknown, tier: string): string =>
  `${name} is ${quoted(value)}, but rows such as this were not given the ${tier} price. If it is the provider's service ` +
  `tier, use ${flag('service_tier', name)}. If it is not, use ${flag('ignore', name)}.`;

export const numberedBatchText = (name: string): string =>
  `Rows where ${name} is 1 were given the batch price, but other rows have larger numbers there. If it only numbers ` +
  `your own batches, use ${flag('ignore', name)}.`;

export const runningTotalsText = (output: string): string =>
  'The counts rise from row to row, so they may be running totals, which were added up as if each were new usage. ' +
  `Log the usage of each request, or keep only the last row of each run. If no row includes an earlier one, use ${flag('output', output)}.`;

export const mayBeFreshText = (name: string): string =>
  `In this log, ${name} may leave out the cached tokens. If it does, use ${flag('fresh_input', name)}.`;

export function unsureText({ names }: Tally): string {
  const cached =
    listOf(
      [names.read, names.write].filter((name) => name !== undefined),
      'and',
    ) || 'the cache';
  return (
    `It is not clear whether ${names.input} includes ${cached}. If it does, use ${flag('total_input', names.input)}. ` +
    `If it does not, use ${flag('fresh_input', names.input)}.`
  );
}

export const NO_INPUT = 'This row has token counts, but no count of input tokens, so it was left out.';
export const NO_OUTPUT = `No count of output tokens was found, so output is missing from the total. Name its field with ${flag('output')}.`;
export const NO_KNOWN_NAMES = `No field has a name that means tokens. If some do count tokens, name them, as in ${flag('total_input')} ${flag('output')}.`;

export const unclearCallText = (path: string): string =>
  `The token counts in ${path || 'this row'} differ from the other usage in the row. They may be another request or a ` +
  `sum, and were left out. If they only repeat other usage, use ${flag('ignore', path || 'NAME')}.`;
