/** Why an audit has no result, or lacks a part that was asked for. */
import type { Model } from '../../../core/engine/dataset.ts';
import type { Time } from '../../../core/engine/time.ts';
import { countOf, formatCount, listOf } from '../../../core/text/format.ts';
import { EXPECTED, problemText } from '../../../core/usage/messages.ts';
import { makesIncomplete } from '../../../core/usage/record.ts';
import type { Audit } from '../audit.ts';
import type { Input } from '../completeness.ts';
import { OWN_FIELD_NAMES } from '../groups.ts';
import { formatSpan } from './times.ts';

const MOST_FIELDS = 20;

export function whyNoUsage({ problems, problemCount, files, skipped }: Input): string {
  const fault = problems.find(makesIncomplete);
  if (fault) {
    return problemText(fault) + (problemCount > 1 ? ` No usage was read: ${problemCount} problems in all.` : '');
  }
  const count = files + skipped.length;
  const [only] = problems;
  return `${only && count === 1 ? problemText(only) : `No usage was found in ${countOf(count, 'file')}.`} ${EXPECTED}`;
}

export function whyNoneInRange(span: { from: Time; to: Time } | undefined, unplaced: number): string {
  if (!span) return 'These records have no times, so they cannot be selected by date.';
  const crossing = unplaced > 0 ? ' Some rows have no time, or add up a period that crosses an end of the range.' : '';
  return `No usage falls inside that date range. The log covers ${formatSpan(span.from, span.to)} (UTC).${crossing}`;
}

/** The fields that the user can group by. */
export const groupingFields = ({ fields = [] }: Input): string[] => [...new Set([...fields, ...OWN_FIELD_NAMES])];

export function whyNoField(field: string, input: Input): string {
  const choices = groupingFields(input).filter((name) => name !== field);
  return `No record has a value for "${field}". You can group by ${listOf(choices.slice(0, MOST_FIELDS), 'or')}.`;
}

export function whyNoComparison({ name }: Model, { replay }: Audit): string {
  return `There is no comparison with ${name}. ${replay.fit ? 'It has no published price for these requests.' : replay.sentence}`;
}

export const whyNoSample = (problem = 'The other files list single requests, so the advice is from those.'): string =>
  `The sample of conversations was not used. ${problem}`;

export const whyTooManyGroups = (field: string, most: number): string =>
  `"${field}" has more than ${formatCount(most)} different values, which is too many groups to report. Group by a field with fewer values, or narrow the dates.`;
