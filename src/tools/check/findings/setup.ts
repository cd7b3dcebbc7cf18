/** Whether caching is on at all, for which model, and with which key. */
import { countOf } from '../../../core/text/format.ts';
import { GUIDE } from '../../../core/text/routes.ts';
import { quoted } from '../compare/excerpt.ts';
import { cacheKeyOf } from '../request/cache-settings.ts';
import type { Call } from '../request/call.ts';
import { isOff } from '../request/placement.ts';
import { code, type Finding, markerName, modelName, providerName } from './finding.ts';

/** `which` is "the request", "the first request" and so on. */
export function cachingOff(call: Call, which: string): Finding | undefined {
  if (!isOff(call)) return undefined;
  if (!call.cache) {
    return {
      kind: 'no-cache',
      level: 'miss',
      title: 'This model has no prompt cache',
      detail: `No cache is listed for ${modelName(call)} on this date.`,
      doubt: call.model?.listedAs && "That rests only on its host's price list, which has no price for cache reads.",
      fix: 'Use a model that has one.',
      path: call.prompt.model.path,
      guide: GUIDE.settings,
    };
  }
  if (!call.cache.mode.breakpoints) {
    return {
      kind: 'no-breakpoint',
      level: 'miss',
      title: `Caching is not switched on in ${which}`,
      detail: `On the Messages API, ${modelName(call)} writes nothing unless the request asks for it.`,
      fix: 'Set `cache_control` at the top level of every request.',
      guide: GUIDE.breakpoints,
    };
  }
  const isExplicit = call.prompt.automatic?.on === false && !call.foreignMarkers.includes(call.prompt.automatic);
  return {
    kind: 'no-breakpoint',
    level: 'miss',
    title: `There is no breakpoint in ${which}`,
    detail: `${isExplicit ? 'In explicit mode, ' : ''}${modelName(call)} reads and writes only at breakpoints. With none, all of the input is fresh.`,
    fix: `In every request, put ${markerName(call)} at the end of the part that stays the same. In a conversation, mark the newest turn too.`,
    guide: GUIDE.breakpoints,
  };
}

export function writesOff({ prompt }: Call, which: string): Finding | undefined {
  return (
    prompt.writesOff && {
      kind: 'writes-off',
      level: 'miss',
      title: `Writing is switched off in ${which}`,
      detail: 'It can read from the cache, but leaves nothing there for the next request.',
      fix: `Remove ${code(prompt.writesOff.path)} from requests whose prefix will be used again.`,
      path: prompt.writesOff.path,
      guide: GUIDE.settings,
    }
  );
}

export function unlistedModel(call: Call): Finding | undefined {
  if (call.model) return undefined;
  const judged = call.rules
    ? `It is judged by the rules of ${call.rules.name}, and its own may differ.`
    : 'It is judged only by how much of the prefix is the same. Its minimum and other rules are not known.';
  return {
    kind: call.id === undefined ? 'no-model' : 'unknown-model',
    level: 'note',
    title: call.id === undefined ? 'The request names no model' : 'The model is not in the dataset',
    detail: `${call.id === undefined ? 'The request' : code(quoted(call.id))} is not priced. ${judged}`,
    fix: 'If it is a name for a listed model, choose that model (`--model` on the command line) to get its own rules and the cost.',
    path: call.prompt.model.value && call.prompt.model.path,
    guide: GUIDE.settings,
  };
}

/** Turns that the provider holds, a stored prompt, or a variable in a pasted command. */
export function unseenContent({ prompt, how, cache }: Call, cachedBlocks: number): Finding | undefined {
  const block = prompt.blocks.slice(0, cachedBlocks).find(({ unseen }) => unseen !== undefined);
  if (!block || how === 'stored') return undefined;
  const isFromShell = block.unseen?.startsWith('$');
  const minimum = cache && !cache.assumed.includes('minimum') ? `, which takes ${countOf(cache.minimum, 'token')}` : '';
  return {
    kind: 'unseen-content',
    level: 'may',
    title: 'A part of the prompt is not in the request',
    detail: `${code(block.unseen?.slice(0, 80) ?? '')} stands for text that cannot be seen here. The verdict holds if that text never changes, and if the prefix is long enough to be cached${minimum}. The token counts can be far too low.`,
    fix: isFromShell
      ? 'For a certain verdict and the cost, print the finished body and give that. With `jq`, run the part before `| curl`.'
      : 'To check that text too, give requests that hold it.',
    path: block.text?.path ?? block.path,
    guide: GUIDE.misses,
  };
}

export function missingRoutingKey(call: Call): Finding | undefined {
  const key = call.cache?.mode.key;

  if (key?.effect !== 'routes' || cacheKeyOf(call)?.value !== undefined || call.prompt.shape === 'plain')
    return undefined;
  return {
    kind: 'no-cache-key',
    level: 'may',
    title: 'The body has no cache key',
    detail: `${providerName(call)} uses a key to send related requests to the server that holds their prefix. Without one, a request may go to a server that does not have the prefix. A key sent as a header cannot be seen here.`,
    fix: `Give requests that share a prefix the same key: ${key.name.includes('`') ? key.name : code(key.name)}.`,
    guide: GUIDE.keys,
  };
}

export function besideStoredCache({ how, prompt }: Call): Finding | undefined {
  const block = prompt.blocks[0];
  if (how !== 'stored' || prompt.shape !== 'gemini' || !block || block.section === 'messages') return undefined;
  return {
    kind: 'beside-stored-cache',
    level: 'may',
    title: 'Tools or instructions are sent beside a stored cache',
    detail: 'They come before the stored content in the prefix, so the API may refuse the request.',
    fix: 'Put them in the stored cache when you create it, and leave them out of the request.',
    path: block.message.path,
    guide: GUIDE.tools,
  };
}
