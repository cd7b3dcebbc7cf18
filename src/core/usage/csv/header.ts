/** Finds the header of a table, under any title rows, and turns rows into the objects that JSON would have given. */
import { shapeOf } from '../formats/tally.ts';
import { isCostReport } from '../formats/wrappers.ts';
import { AUDIT_EXPORT, COST_REPORT, Refusal } from '../messages.ts';
import type { Targets } from '../rows/mapping.ts';
import { type Meaning, placeAt, rowPlace } from '../rows/place.ts';
import { type Fields, isFields, unpacked } from '../untrusted-values.ts';
import { areNames, findHeader, isAboveValues, type Layout } from './table.ts';

export const EMPTY_CELL = /^(|-+|–|—|null|none|nan|n\/a)$/i;

/** `Input Tokens` and `InputTokens` are `input_tokens`. A name in camel case is some format's own, and stays. */
export function columnName(cell: string): string {
  const name = cell.normalize('NFKC').trim();
  if (/^[a-z][\w.]*$/.test(name) && /[A-Z]/.test(name)) return name;
  return name
    .replace(/^([A-Z][a-z]+)+$/, (words) => words.replace(/\B[A-Z]/g, '_$&'))
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

function cellValue(cell: string): unknown {
  if (cell.startsWith('{')) return unpacked(cell);
  // A cell is a slice of the whole chunk, and would keep it in memory. Joining makes a copy.
  return cell.length > 12 ? ` ${cell}`.slice(1) : cell;
}

/** Empty cells are left out. */
function flatRow(columns: string[], cells: string[]): Fields {
  const row: Fields = {};
  columns.forEach((column, index) => {
    const cell = cells[index]?.trim() ?? '';
    if (EMPTY_CELL.test(cell) || column === '' || column.includes('__proto__')) return;
    row[column] = cellValue(cell);
  });
  return row;
}

/** Dotted columns, as from a flattened response, are nested again. */
export function rowOf(columns: string[], cells: string[]): Fields {
  const flat = flatRow(columns, cells);
  if (!columns.some((column) => column.includes('.'))) return flat;
  const row: Fields = {};
  // Shorter names first: `input_tokens` is a value, so `input_tokens.cached` stays one key beside it.
  for (const column of Object.keys(flat).sort((a, b) => a.length - b.length)) {
    const keys = column.split('.');
    let parent = row;
    while (keys.length > 1 && (!Object.hasOwn(parent, keys[0] as string) || isFields(parent[keys[0] as string]))) {
      const key = keys.shift() as string;
      if (!Object.hasOwn(parent, key)) parent[key] = {};
      parent = parent[key] as Fields;
    }
    parent[keys.join('.')] = flat[column];
  }
  return row;
}

export const meaningOf = (column: string): Meaning | undefined => placeAt(rowPlace(), column).meaning;

const SUMMED_ROLES = /^(input|fresh|read|write|cache|output|reasoning|total)$/;
const NOT_SUMMED = /avg|average|mean|median|cumul|running|(^|_)per_/i;

/** Whether a row of totals should have the sum of this column. */
export const isSummed = (column: string): boolean =>
  SUMMED_ROLES.test(meaningOf(column)?.role ?? '') && !NOT_SUMMED.test(column);

const filledIn = (cells: string[]): Fields =>
  rowOf(
    cells.map(columnName),
    cells.map(() => '1'),
  );

/** Names of a known format, or of two counts, or one that the user mapped. */
export function isUsageHeader(cells: string[], targets: Targets): boolean {
  if (!areNames(cells)) return false;
  const columns = cells.map(columnName);
  const roles = new Set(columns.map((column) => meaningOf(column)?.role));
  const isMapped = columns.some((column) => targets.at(placeAt(rowPlace(), column)).some(({ use }) => use !== 'keep'));
  return isMapped || (roles.has('input') && roles.has('output')) || shapeOf(filledIn(cells)) !== undefined;
}

/** Undefined for text that is no table. */
export function layoutOf(head: string, targets: Targets): Layout | undefined {
  const known = findHeader(head, (cells, next) => {
    if (cells.includes('finding_usd')) throw new Refusal('no-usage', AUDIT_EXPORT);
    if (isUsageHeader(cells, targets)) return next === undefined || next.length > 1;
    if (isCostReport(filledIn(cells))) throw new Refusal('no-usage', COST_REPORT);
    return false;
  });
  // Any other table may still have counts under new names, or a response in a cell. Lines of a log can look like one.
  const areShort = (cells: string[]): boolean =>
    cells.every((cell) => cell.trim().split(/\s+/).length <= 5 && !/[=:[\]{}]/.test(cell));
  const isLog = /^[^"\n]*\{\s*"[^"]/m.test(head) && !head.includes('\t{');
  return (
    known ?? (isLog ? undefined : findHeader(head, (cells, next) => areShort(cells) && isAboveValues(cells, next)))
  );
}
