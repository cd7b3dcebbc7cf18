/** A plan as rows of text, for the terminal and Markdown. Each table starts with its header. */
import type { Bill } from '../../../core/engine/bill.ts';
import { pricePerMillion } from '../../../core/engine/money.ts';
import { formatRange } from '../../../core/text/bills.ts';
import { formatCount, formatMoney, formatPrice } from '../../../core/text/format.ts';
import { lineName } from '../../../core/text/names.ts';
import { type Comparison, isRanked, type Option } from '../strategies.ts';
import { changeOf, strategyName } from '../wording.ts';

const COST_HEADERS = ['30 days', 'Change', 'Range'];

const costCells = (option: Option, uncached: Option | undefined): string[] => [
  formatMoney(option.bill.total),
  changeOf(option, uncached),
  formatRange(option.bill) ?? '',
];

/** Leaves out the last column when no row has anything in it. */
const trimmed = (rows: string[][]): string[][] =>
  rows.slice(1).some((row) => row.at(-1)) ? rows : rows.map((row) => row.slice(0, -1));

export function strategyRows({ options, uncached }: Comparison): string[][] {
  return trimmed([
    ['Strategy', ...COST_HEADERS],
    ...options.map((option) => [
      `${strategyName(option)}${option.baseline ? ' (baseline only)' : ''}`,
      ...costCells(option, uncached),
    ]),
  ]);
}

export function rankingRows(comparisons: Comparison[]): string[][] {
  return trimmed([
    ['Model', 'Best strategy', ...COST_HEADERS],
    ...comparisons
      .filter(isRanked)
      .map(({ model, best, uncached }) => [model.id, strategyName(best), ...costCells(best, uncached)]),
  ]);
}

export function receiptRows({ lines }: Bill): string[][] {
  return [
    ['Item', 'Tokens', 'Per million', 'Cost'],
    ...lines.map((line) => [
      line.kind === 'storage' ? 'Storage, in token-hours' : lineName(line),
      formatCount(line.quantity),
      formatPrice(line.rate === undefined ? undefined : pricePerMillion(line.rate)),
      formatMoney(line.amount),
    ]),
  ];
}
