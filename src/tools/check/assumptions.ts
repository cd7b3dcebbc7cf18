/** What a verdict takes for granted. */
import { hitsArePromised } from '../../core/engine/hit-rates.ts';
import { isStored } from '../../core/engine/mechanics.ts';
import { assumptionSentences } from '../../core/text/assumptions.ts';
import { countOf, formatCount, formatLifetime, formatPercent } from '../../core/text/format.ts';
import { tokenFactorOf } from '../../core/tokens/factors.ts';
import { code, modelName, providerName } from './findings/finding.ts';
import { continues, removedBlock } from './request/as-seen.ts';
import type { Call } from './request/call.ts';
import { ATTACHMENT_TOKENS } from './request/sizes.ts';
import type { SubjectOptions } from './request/subject.ts';

/** A tokenizer that is nearer than this to the usual one is not worth a sentence. */
const NOTABLE_FACTOR = 1.05;

/** What two request bodies cannot show, and so the next things to check when a real count is still zero. */
function conditionsOfAHit({ cache }: Call): string[] {
  if (!cache) return [];
  if (isStored(cache)) return ['The stored cache has not expired. A read does not extend its lifetime.'];
  const { mode, lifetime } = cache;
  const readable = mode.readable === 'response-start' ? 'has begun' : 'has ended';
  return [
    ...(lifetime ? [`The next request starts within ${formatLifetime(lifetime)} of the first.`] : []),
    ...assumptionSentences(cache, ['duration']),
    `The next request is sent after the first response ${readable}, and not in parallel.`,
    `Both requests are sent from the same ${mode.isolation ?? 'account'}.`,
    ...(hitsArePromised(cache)
      ? []
      : ['Hits are not guaranteed on this cache, so a request that matches can still miss.']),
  ];
}

function aboutEstimates(call: Call): (string | false)[] {
  const { prompt, model, tokenRules, cache } = call;
  const factor = model ? tokenFactorOf(model) : 1;
  const attachments = prompt.blocks.reduce((sum, { contents }) => sum + contents.attachments, 0);
  const hasToolPrompt = prompt.blocks[0]?.section === 'tools' && tokenRules.toolPrompt >= 100;
  const interval = cache?.mode.interval;
  return [
    factor > NOTABLE_FACTOR &&
      `${modelName(call)} counts about ${formatPercent(Math.round((factor - 1) * 20) / 20)} more tokens for the same text than OpenAI's models do. The estimates include that.`,
    hasToolPrompt &&
      `The estimates include about ${formatCount(tokenRules.toolPrompt)} tokens of hidden instructions, which the provider adds when there are tools.`,
    interval !== undefined &&
      `Entries are stored every ${formatCount(interval)} tokens, so a read is rounded down to that.`,
    attachments > 0 &&
      `${countOf(attachments, 'image or file counts', 'images or files count')} as ${formatCount(ATTACHMENT_TOKENS)} tokens${attachments > 1 ? ' each' : ''}.`,
  ];
}

export const STAYS_WARM = 'Once fixed, requests come often enough to keep the cache warm.';

export function assumptionsOf(first: Call, second: Call, canHit: boolean, options: SubjectOptions): string[] {
  const { shape, heldHistory } = second.prompt;
  const removed = removedBlock(second.sent, second) && second.requestRules.removedBlock;
  return [
    ...(canHit ? conditionsOfAHit(first) : []),
    second.how === 'stored'
      ? "The stored cache's size is not in the request, so its tokens are not counted or priced."
      : 'The cache was empty before the first request.',
    shape === 'plain' &&
      second.cache?.mode.breakpoints &&
      'A breakpoint stands at the end of the shared text. Use the request bodies to check the real one.',
    heldHistory &&
      first !== second &&
      continues(first.prompt, second.prompt) &&
      `${code(heldHistory.path)} stands for the first request and its reply. The reply's tokens are not counted.`,
    second.model &&
      second.rules !== second.model &&
      `No cache rules are listed for ${second.model.name}, so those of ${second.rules?.name} are used.`,
    removed &&
      `The requests go to ${providerName(second)}'s own API, which removes ${removed.name} before it matches the prefix. Other hosts do not remove it.`,
    options.model !== undefined &&
      !second.usesChosenModel &&
      !first.usesChosenModel &&
      `The chosen model is not used, because ${second.needsModel ? 'it does not take this kind of request' : 'the requests name their own'}.`,
    ...aboutEstimates(second),
  ].filter((line) => typeof line === 'string');
}
