/** Tables as people save them: any common delimiter, title rows, empty rows and a row of sums. */
import Papa from 'papaparse';
import type { Parsed } from '../../text/parse.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const LINES_SEARCHED = 50;
const LONGEST_COLUMN_NAME = 120;
const SUM_LABEL = /^(grand |sub-?)?(totals?|sum)\b:?$/i;
const GROUP_LABEL = /^(?!all\b|n\/a$|usd$)[a-z]|^\d+[-/]\d/i;
const COMMENT = /^(# |```|sep=)/;
const ROW_COUNT = /^\(\d+ rows?\)$/;
const MOMENT = /^\s*\d+[-/.]\d+[-/.]\d+[T ](?!00:00)\d\d?:\d\d/;
const RULE = /^[\s:]*-{3,}[\s:+-]*$/;
/** A number, date or JSON value. A name may start with a digit, as in `5m writes`. */
const VALUE =
  /^\s*([-+$]?[\d.,:/\s]+(e[+-]?\d+|[%km])?\s*$|\d{1,4}[-/.:]\w+[-/.:]|[[{])|["']\s*:|[=:]\s*\d+(?![\dmh])/i;

export interface Layout {
  delimiter: string;
  header: string[];
  /** From 1. */
  headerLine: number;
}

export const filledIn = (cells: string[]): string[] => cells.filter((cell) => cell.trim() !== '');

/** Whether the cells could all be column names. */
export const areNames = (cells: string[]): boolean =>
  filledIn(cells).length > 1 && cells.every((cell) => cell.length <= LONGEST_COLUMN_NAME && !VALUE.test(cell));

/** An empty row, a comment, a Markdown rule, or a row that is labelled as a sum. */
export function holdsNoData(cells: string[]): boolean {
  const first = cells.find((cell) => cell.trim() !== '')?.trim();
  if (first === undefined || ROW_COUNT.test(first)) return true;
  // A request has a time of its own, even where its feature is called "sum".
  if (SUM_LABEL.test(first) || COMMENT.test(first)) return !cells.some((cell) => MOMENT.test(cell));
  return RULE.test(first) && filledIn(cells).every((cell) => RULE.test(cell));
}

/** For a row that holds no data: whether it is a sum of all the rows beside it, or may be a sum of only some. */
export function sumKindOf(cells: string[]): 'total' | 'subtotal' | undefined {
  const [label = '', ...others] = filledIn(cells).map((cell) => cell.trim());
  if (!SUM_LABEL.test(label)) return undefined;
  // A second label, as in "Total, gpt-5.4", names a group.
  return /^sub/i.test(label) || others.some((cell) => GROUP_LABEL.test(cell)) ? 'subtotal' : 'total';
}

/** Names, directly above a row of the same width that has a value in it. */
export function isAboveValues(cells: string[], next: string[] | undefined): boolean {
  return areNames(cells) && next?.length === cells.length && !areNames(next) && filledIn(next).length > 1;
}

/** The first line that a delimiter splits into a header. */
export function findHeader(
  head: string,
  isHeader: (cells: string[], next: string[] | undefined) => boolean = isAboveValues,
): Layout | undefined {
  const lines = head.split(/\r\n?|\n/, LINES_SEARCHED);
  const rowsFrom = (index: number, delimiter: string, count: number): string[][] =>
    Papa.parse<string[]>(lines.slice(index, index + count).join('\n'), { delimiter, newline: '\n' }).data;
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS.filter((each) => line.includes(each))) {
      const [header = []] = rowsFrom(index, delimiter, 1);
      if (!areNames(header)) continue;
      const next = rowsFrom(index + 1, delimiter, LINES_SEARCHED).find((cells) => !holdsNoData(cells));
      if (isHeader(header, next)) return { delimiter, header, headerLine: index + 1 };
    }
  }
  return undefined;
}

export interface TableRow {
  cells: string[];
  line: number;
  /** Set when a quotation mark is not closed: a sentence that says so. */
  fault?: string;
}

function lineBreaksIn(text: string, start: number, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n', start); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Hands on each row, and gives the text that is left over and its line. Line breaks must be `\n`. */
export function splitRows(
  text: string,
  { delimiter, line, isWhole }: { delimiter: string; line: number; isWhole: boolean },
  onRow: (row: TableRow) => void,
): { rest: string; line: number } {
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step: ({ data, errors, meta }) => {
      // The last row may go on in the next chunk.
      if (!isWhole && meta.cursor >= text.length) return;
      const lines = lineBreaksIn(text, start, meta.cursor);
      const lost = lines > 1 ? `, so ${lines} lines from here were not read` : '';
      const fault = errors.length > 0 ? `A quotation mark in this row is not closed${lost}.` : undefined;
      onRow({ cells: data, line, fault });
      line += lines;
      start = meta.cursor;
    },
  });
  return { rest: text.slice(start), line };
}

export interface Table {
  /** Empty when the table has none. */
  header: string[];
  rows: TableRow[];
}

/** A whole table, with its cells trimmed. Title rows, empty rows and rows labelled as sums are left out. */
export function readTable(written: string, isHeader?: Parameters<typeof findHeader>[1]): Parsed<Table> {
  const text = written.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const layout = findHeader(text, isHeader);
  const delimiter = layout?.delimiter ?? Papa.parse(text, { preview: 10, skipEmptyLines: true }).meta.delimiter;
  const trimmed = (cells: string[]): string[] => cells.map((cell) => cell.trim());
  const rows: TableRow[] = [];
  splitRows(text, { delimiter, line: 1, isWhole: true }, (row) => {
    if (row.line > (layout?.headerLine ?? 0) && !holdsNoData(row.cells))
      rows.push({ ...row, cells: trimmed(row.cells) });
  });
  const faulty = rows.find(({ fault }) => fault !== undefined);
  if (faulty) return { problem: `Line ${faulty.line}: ${faulty.fault}` };
  return { value: { header: trimmed(layout?.header ?? []), rows } };
}
