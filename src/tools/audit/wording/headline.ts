/** The sentences that open an audit, in the page and in the terminal. */
import type { Bill } from '../../../core/engine/bill.ts';
import { shareOf } from '../../../core/engine/money.ts';
import { formatRange, isUncertain } from '../../../core/text/bills.ts';
import { countOf, formatMoney, formatPercent, listOf } from '../../../core/text/format.ts';
import type { Audit } from '../audit.ts';
import { mayBeMiscounted } from '../completeness.ts';
import type { Examination } from '../examine.ts';
import type { Fit } from '../replay/policies.ts';
import { hasUsage, type Summary } from '../summary.ts';

type Gaps = Pick<Audit, 'unpriced' | 'input' | 'unplaced'>;

export const isAnyPriced = ({ lines }: Bill): boolean => lines.some(({ rate }) => rate !== undefined);

/** The default lifetime is nearly always the true one, so a range for that reason alone is left to the notes. */
export function rangeToShow(bill: Bill): string | undefined {
  return isUncertain(bill) && bill.reasons.some(({ kind }) => kind !== 'write-lifetime')
    ? formatRange(bill)
    : undefined;
}

function effectOfCaching({ bill, uncached, tokens }: Summary): string {
  if (tokens.cacheRead + tokens.cacheWrite === 0)
    return rangeToShow(bill) ? 'Nothing was read from the cache.' : 'Nothing was cached.';
  const saving = uncached - bill.total;
  if (saving === 0n) return bill.complete ? 'Caching made no difference to that.' : '';
  const about = rangeToShow(bill) ? 'about ' : '';
  const share = formatPercent(Math.abs(shareOf(saving, uncached)));
  return saving > 0n
    ? `Caching saved ${about}${formatMoney(saving)} (${share}).`
    : `Caching lost money: it added ${about}${formatMoney(-saving)} (${share}).`;
}

function whatIsMissing({ unpriced, input, unplaced }: Gaps): string[] {
  const models = unpriced.length > 3 ? countOf(unpriced.length, 'model') : listOf(unpriced.map(({ model }) => model));
  return [
    unpriced.length > 0 && `${models} could not be priced in full`,
    input.problemCount > 0 && `the input has ${countOf(input.problemCount, 'problem')}`,
    unplaced > 0 && `it leaves out ${countOf(unplaced, 'row')} that may be partly or wholly inside the date range`,
  ].filter((gap) => typeof gap === 'string');
}

function totalOf(bill: Bill, gaps: Gaps): string {
  if (mayBeMiscounted(gaps.input)) return `${formatMoney(bill.total)} as far as the input was understood`;
  if (whatIsMissing(gaps).length > 0) return `at least ${formatMoney(bill.low)}`;
  const range = rangeToShow(bill);
  return range ? `from ${range}` : formatMoney(bill.total);
}

export function headlineOf(summary: Summary, gaps: Gaps, log: { fromAgent: boolean; mayBeBiased: boolean }): string {
  if (!hasUsage(summary)) return 'These requests were logged with no usage, so their cost is unknown.';
  const { requests, bill } = summary;
  const subject = requests > 0 ? countOf(requests, 'request') : 'This usage';
  if (!bill.complete && !isAnyPriced(bill)) return `${subject} could not be priced.`;

  const total = totalOf(bill, gaps);
  const missing = whatIsMissing(gaps);
  return [
    log.fromAgent ? `${subject} would cost ${total} at API prices.` : `${subject} cost ${total}.`,
    !log.mayBeBiased && effectOfCaching(summary),
    missing.length > 0 && `The total is incomplete: ${listOf(missing)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function fitSentence({ requests, actual, replayed, error }: Fit): string {
  const gap =
    Math.abs(error) < 0.0005 ? 'matches' : `is ${formatPercent(Math.abs(error), 1)} ${error < 0 ? 'under' : 'over'}`;
  return `Replayed with your own set-up, the input of ${countOf(requests, 'request')} costs ${formatMoney(replayed)}, which ${gap} the actual ${formatMoney(actual)}.`;
}

export function whyNoReplay({ rows }: Examination): string {
  if (rows.every(({ totals }) => totals)) {
    return 'This report holds only totals. A replay needs the time and size of each request, so another lifetime or model cannot be tried. A log of single requests would allow it.';
  }
  return rows.some(({ traits }) => traits.hasTime && !traits.isTotal && !traits.timeIsApproximate)
    ? 'None of the timed requests is on a model whose prices and cache are known, so there is nothing to replay.'
    : 'These records have no times. A replay needs the gaps between requests, so another lifetime or model cannot be tried.';
}
