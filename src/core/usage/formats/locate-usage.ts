/** Where in one object each format keeps its counts. */
import { type Fields, fieldsOf, isFields, type Path, pathOf, paths, valueAt } from '../untrusted-values.ts';
import { byKeys, pathsFrom } from './by-keys.ts';
import { type Facts, factsIn } from './facts.ts';
import { ANTHROPIC, BEDROCK, type Shape } from './shapes.ts';
import { firstPresent, pathsOf, shapeOf } from './tally.ts';

export interface Found {
  counts: Fields;
  shape: Shape;
  /** The object around the counts. In a flat row, that is the counts themselves. */
  holder: Fields;
  /** The member of `holder` that the counts were taken from. */
  source?: unknown;
  facts: Facts;
  /** It adds up a run, whose requests may also be listed. */
  isSum?: boolean;
}

const USAGE_PATHS = paths(`usage_metadata usageMetadata usage metadata.usage_object usage_object response.usage
  response_metadata.usage response_metadata.token_usage totalUsage`);
const usagePathsIn = byKeys((keys) => pathsFrom(keys, USAGE_PATHS));
const COMPACTION_INPUT = pathOf('anthropic.usage.compaction.input_tokens');
const COMPACTION_OUTPUT = pathOf('anthropic.usage.compaction.output_tokens');

/** Joins the counts that some formats keep apart from the usage object. */
function completed(usage: Fields, holder: Fields, place: string): Fields {
  if (place.endsWith('usage_object') || (usage === holder && isFields(holder.metadata) && 'prompt_tokens' in holder)) {
    const { prompt_tokens, completion_tokens, metadata } = holder;
    return { prompt_tokens, completion_tokens, ...fieldsOf(fieldsOf(metadata).additional_usage_values), ...usage };
  }
  if (place === 'usage_metadata') {
    const metadata = fieldsOf(holder.response_metadata);
    return { ...usage, raw: metadata.usage ?? metadata.token_usage };
  }
  const compacted = valueAt(usage, COMPACTION_INPUT);
  if (compacted !== undefined) {
    const compaction = {
      type: 'compaction',
      input_tokens: compacted,
      output_tokens: valueAt(usage, COMPACTION_OUTPUT),
    };
    return { ...usage, iterations: [compaction] };
  }
  if (!isFields(holder.providerMetadata)) return usage;
  const { anthropic, bedrock, openai, google, vertex } = holder.providerMetadata;
  const raw = fieldsOf(anthropic ?? bedrock).usage ?? fieldsOf(google ?? vertex).usageMetadata;
  const written = fieldsOf(anthropic).cacheCreationInputTokens ?? fieldsOf(raw).cacheWriteInputTokens;
  const read = fieldsOf(anthropic).cacheReadInputTokens ?? fieldsOf(openai).cachedPromptTokens;
  return { raw, cacheCreationInputTokens: written, cachedInputTokens: read, ...usage };
}

/** Frameworks differ on whether their own counts cover a compaction, so the provider's are read where it lists steps. */
function orOriginal(counts: Fields): Fields {
  const raw = fieldsOf(counts.raw);
  return Array.isArray(raw.iterations) && shapeOf(raw) === ANTHROPIC ? raw : counts;
}

/** A framework keeps the speed, region and service tier only in the provider's original object. */
const withOriginalFacts = ({ raw }: Fields, outer: Facts): Facts => (isFields(raw) ? factsIn(raw, outer) : outer);

/** Counts in a member with a known name, such as `usage`. */
export function usageHeldBy(holder: Fields, outer: Facts): Found | undefined {
  // Bedrock's log leaves out a large response. One that is there says more, so the search goes on to it.
  if (holder.schemaType === 'ModelInvocationLog' && !fieldsOf(holder.output).outputBodyJson) {
    return { counts: { ...fieldsOf(holder.input), ...fieldsOf(holder.output) }, shape: BEDROCK, holder, facts: outer };
  }
  for (const path of usagePathsIn(holder)) {
    const source = holder[path.keys[0] as string] && valueAt(holder, path);
    // A gateway's row knows more than the response inside it. Otherwise the search gets there by itself.
    if (!isFields(source) || (path.name === 'response.usage' && !('prompt_tokens' in holder))) continue;
    const counts = orOriginal(completed(source, holder, path.name));
    const shape = shapeOf(counts, outer);
    if (!shape) continue;
    const facts = factsIn(counts, withOriginalFacts(counts, outer));
    return { counts, shape, holder, source, facts, isSum: path.name === 'totalUsage' };
  }
  return undefined;
}

/** The object is the counts. An input alone is not enough, unless `isRow`: lists of details have those too. */
export function bareUsage(holder: Fields, outer: Facts, isRow: boolean): Found | undefined {
  const first = shapeOf(holder, outer);
  if (!first) return undefined;
  const { input, output } = pathsOf(first);
  const inputPath = firstPresent(holder, input) as Path;
  const { keys } = inputPath;
  if (Array.isArray(valueAt(holder, inputPath))) return undefined;
  // The answer of an endpoint that only counts tokens.
  if (inputPath.name === 'input_tokens' && Object.keys(holder).length === 1) return undefined;
  if (!isRow && keys.length === 1 && !firstPresent(holder, output)) return undefined;
  const counts = orOriginal(completed(holder, holder, ''));
  const shape = counts === holder ? first : (shapeOf(counts, outer) ?? first);
  return {
    counts,
    shape,
    holder,
    source: keys.length > 1 ? holder[keys[0] as string] : undefined,
    facts: withOriginalFacts(holder, outer),
  };
}
