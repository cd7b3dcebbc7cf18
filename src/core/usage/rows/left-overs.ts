/** Reports the figures that no usage accounts for, where they may be tokens that the total lacks. */

import type { Usage } from '../../engine/usage.ts';
import type { Collector } from '../collector.ts';
import { type Facts, textIn, writerOf } from '../formats/facts.ts';
import { AGENT_EVENT } from '../formats/shapes.ts';
import { isParentKind } from '../formats/spans.ts';
import type { Question } from '../record.ts';
import type { Fields } from '../untrusted-values.ts';
import { type Figure, mayBeCount, repeatsUsage } from './accounting.ts';
import type { Call } from './call.ts';
import type { ConversationSums } from './conversation-sums.ts';
import { columnsQuestion, NO_INPUT, orphansText, PRINTED, samplesOf, unexplainedText } from './questions.ts';

/** Figures of one request that nothing accounts for. */
export interface LeftOver {
  figures: Figure[];
  /** The row or list item that holds them. */
  unit: Fields;
  path: string;
  /** The usage that was found beside them. */
  call: Call | undefined;
  facts: Facts;
}

/** What is known of the file so far. */
export interface FileSoFar {
  collector: Collector;
  total: Usage;
  byConversation: ConversationSums;
  /** Set for a table: which of the counts that every request has are among its columns. */
  columns?: { input: boolean; output: boolean };
}

/** One `token` is more often a key than a count. */
const SEVERAL_TOKENS = /tokens|toks|tkns|units|tok\w*(count|usage|used)/i;

const isSum = ({ meaning, place }: Figure): boolean => meaning.senses.has('total') || place.within === 'sum';

/** Beside a request, a logger may keep the sums so far of its file or its conversation. */
function isSumSoFar(figure: Figure, { facts }: Call, { total, byConversation }: FileSoFar): boolean {
  const sums = [total, byConversation.of(textIn(facts.conversation))];
  return isSum(figure) && sums.some((sum) => sum && repeatsUsage(figure, sum));
}

/** Whether a figure that stands apart from any usage says that it counts tokens, and is no sum of what was read. */
export function isLostTokens(figure: Figure, total: Usage): boolean {
  const { meaning, place } = figure;
  if (!mayBeCount(figure) || !meaning.isTokens || meaning.role === 'size') return false;
  if (meaning.role === 'unknown' && !SEVERAL_TOKENS.test(place.name)) return false;
  return !(isSum(figure) && repeatsUsage(figure, total));
}

function isLost(figure: Figure, facts: Facts, { total, columns }: FileSoFar): boolean {
  const { role, senses } = figure.meaning;
  if (role === 'unknown' && AGENT_EVENT.test(Object.values(writerOf(facts)).join())) return false;
  if (isLostTokens(figure, total)) return true;
  if (role === 'unknown' && facts.model && figure.meaning.isTokens && figure.place.name.includes('.'))
    return mayBeCount(figure);
  // Without the word "tokens", a count still matters in a row that is plainly about a request.
  if (role === 'output') return !!columns?.output && figure.value > 0;
  const isCache = (role === 'read' || role === 'write') && !senses.has('hit');
  return isCache && (facts.model !== undefined || columns !== undefined) && mayBeCount(figure);
}

function questionAbout(figures: Figure[], { unit, path, call }: LeftOver): Question {
  const missing = call ? [] : (['fresh_input', 'output'] as const);
  return columnsQuestion({ unit, path, tally: call?.tally, unclear: samplesOf(figures), missing: [...missing] });
}

/** `input` and `output` may count characters, so they are not read. They are named if they look like a request. */
function reportSizes(leftOver: LeftOver, line: number, collector: Collector): void {
  const sizes = leftOver.figures.filter(
    ({ meaning: { role }, value }) => /^(input|output|size)$/.test(role) && value > 1,
  );
  const looksLikeUsage = !!leftOver.facts.model && new Set(sizes.map(({ meaning }) => meaning.role)).size > 1;
  if (!looksLikeUsage && !sizes.some(({ meaning }) => meaning.isTokens)) return;
  const kind = looksLikeUsage ? 'unclear' : 'no-usage';
  const hasBoth = ['input', 'output'].every((role) => sizes.some(({ meaning }) => meaning.role === role));
  if (looksLikeUsage && hasBoth)
    return void collector.reportOnce(kind, line, orphansText(sizes), () => questionAbout(sizes, leftOver));
  collector.ifEmpty ??= { kind, message: orphansText(sizes), question: questionAbout(sizes, leftOver) };
}

export function reportLeftOver(leftOver: LeftOver, line: number, file: FileSoFar): void {
  const { call, facts } = leftOver;
  const { collector } = file;
  if (call?.refusal) return;
  const figures = leftOver.figures.filter((figure) =>
    call ? !isSumSoFar(figure, call, file) : isLost(figure, facts, file),
  );
  if (figures.length === 0 && !call) reportSizes(leftOver, line, collector);
  if (figures.length === 0) return;
  // A span that is no call often holds copies of its calls' responses, in any form.
  if (isParentKind(facts) && (!call || call.holder !== call.counts)) {
    collector.ifEmpty ??= { kind: 'unclear', message: orphansText(figures) };
    return;
  }
  const fields = figures.filter(({ isText }) => !isText);
  if (fields.length < figures.length) collector.reportOnce('unread', line, PRINTED);
  if (fields.length === 0) return;
  const isEmptyCell = !call && file.columns?.input && !fields.some(({ meaning }) => meaning.role === 'input');
  if (isEmptyCell) return void collector.report('incomplete', line, NO_INPUT);
  const message = call ? unexplainedText(fields) : orphansText(fields);
  collector.reportOnce('unclear', line, message, () => questionAbout(fields, leftOver));
}
