/** Inputs that are each within their limits can still disagree with one another. */
import { FieldError } from '../../core/text/field-names.ts';
import { formatCount } from '../../core/text/format.ts';
import { BURST_MINUTES } from './arrivals/traffic.ts';
import { MAX_COUNTS, MAX_DAYS } from './limits.ts';
import { firstPrompt, fullConversation, type Workload } from './workload.ts';

function checkCounts(counts: number[], bucketMinutes = 60): void {
  const { length } = counts;
  if (length > 0 && !counts.some((count) => count > 0))
    throw new FieldError('counts', 'At least one hour needs some traffic.');
  if (60 % bucketMinutes !== 0) throw new FieldError('bucketMinutes', 'Use 5, 10, 15, 30 or 60.');
  const perDay = (24 * 60) / bucketMinutes;
  const mostDays = Math.min(MAX_DAYS, Math.floor(MAX_COUNTS / perDay));
  if (length > 0 && length % perDay === 0 && length <= mostDays * perDay) return;
  const there = `There ${length === 1 ? 'is' : 'are'} ${formatCount(length)}`;
  throw new FieldError('counts', `Give ${perDay} counts for each day, for up to ${mostDays} days. ${there}.`);
}

export function checkAgreement(workload: Workload): void {
  const { traffic, perDay, fanOut = 1 } = workload;
  if (traffic?.kind === 'hourly') checkCounts(traffic.counts, traffic.bucketMinutes);
  if (traffic?.kind === 'bursts' && traffic.perDay * (traffic.minutes ?? BURST_MINUTES) > 24 * 60) {
    const most = formatCount(Math.floor((24 * 60) / traffic.perDay));
    throw new FieldError('burstMinutes', `That many bursts fit in a day only if each lasts ${most} minutes or less.`);
  }
  if (traffic?.kind === 'cold-starts' && traffic.perDay > perDay / fanOut) {
    throw new FieldError(
      'coldStarts',
      `This traffic can start cold at most ${formatCount(perDay / fanOut)} times a day.`,
    );
  }
  if (!workload.conversation) return;
  const { turns, maxTurns, compactAt, summary, growth } = fullConversation(workload.conversation, workload);
  if (maxTurns < turns) throw new FieldError('maxTurns', `Use at least the average, ${formatCount(Math.ceil(turns))}.`);
  const least = firstPrompt(workload) + summary + growth;
  if (compactAt !== 0 && compactAt < least) {
    throw new FieldError('compactAt', `Use at least ${formatCount(least)}, to leave room for a turn, or 0 for never.`);
  }
}
