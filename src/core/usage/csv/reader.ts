/** Reads a table of usage a chunk at a time. Its rows then go the same way as JSON objects. */
import type { Collector } from '../collector.ts';
import { isTimeField } from '../formats/facts.ts';
import { MAX_VALUE_BYTES } from '../limits.ts';
import { Refusal, TOO_LONG } from '../messages.ts';
import { isCount, type Target } from '../rows/mapping.ts';
import { placeAt, type Role, rowPlace } from '../rows/place.ts';
import { RowReader } from '../rows/reader.ts';
import { isScaledCount } from '../rows/scales.ts';
import { type DateOrder, orderOf, yearFirst } from '../times.ts';
import { type Fields, nameOf } from '../untrusted-values.ts';
import { columnName, isSummed, isUsageHeader, meaningOf, rowOf } from './header.ts';
import { filledIn, holdsNoData, type Layout, splitRows, sumKindOf, type TableRow } from './table.ts';
import { Totals } from './totals.ts';

export { layoutOf } from './header.ts';

const CLOCK = /^\d\d?:\d\d/;
const HAS_NUMBER = /^\s*\d/;
/** As in "Note, tokens in thousands". A fuller row is data, and may hold a prompt. */
const MOST_CELLS_OF_NOTE = 2;

export class CsvReader {
  line = 1;
  readonly isAgentLog = false;
  readonly #collector: Collector;
  readonly #rows: RowReader;
  readonly #totals: Totals;
  readonly #layout: Layout;
  readonly #decoder = new TextDecoder();
  #text = '';
  #wanted = 0;
  #hasRows = false;
  #columns: string[] = [];
  #countColumns = new Set<string>();
  #timeColumns: string[] = [];
  #order: DateOrder | undefined;
  /** Rows dated like 01/02/2027, kept until another row shows which number is the day. */
  #undated: [Fields, number][] = [];

  constructor(collector: Collector, layout: Layout) {
    this.#collector = collector;
    this.#rows = new RowReader(collector, true);
    this.#totals = new Totals(collector);
    this.#layout = layout;
    this.#setHeader(layout.header, layout.headerLine);
  }

  push(chunk: Uint8Array): void {
    this.#text += this.#decoder.decode(chunk, { stream: true });
    if (this.#text.length >= this.#wanted) this.#drain(false);
  }

  end(): void {
    this.#text += this.#decoder.decode();
    this.#drain(true);
    this.#readUndated();
    this.#rows.end();
    this.#totals.end();
    if (!this.#hasRows) this.#collector.ifEmpty ??= { kind: 'no-usage', message: 'It has a header, but no rows.' };
  }

  #drain(isWhole: boolean): void {
    // A last carriage return may be half of a line break.
    const text = this.#text.replace(isWhole ? /\r\n?/g : /\r\n|\r(?!$)/g, '\n');
    // So that a header that is refused is not met again at the end.
    this.#text = '';
    const { delimiter } = this.#layout;
    const { rest, line } = splitRows(text, { delimiter, line: this.line, isWhole }, (row) => this.#readRow(row));
    if (rest.length > MAX_VALUE_BYTES) throw new Refusal('limit', `${TOO_LONG} The file was read up to line ${line}.`);
    [this.#text, this.line] = [rest, line];
    this.#wanted = Math.min(rest.length * 2, MAX_VALUE_BYTES + 1);
  }

  #readRow({ cells, line, fault }: TableRow): void {
    const collector = this.#collector;
    if (line < this.#layout.headerLine) this.#rows.readTitle(cells.join(' '), line);
    if (line <= this.#layout.headerLine) return;
    if (fault) return void collector.report('broken', line, fault);
    if (holdsNoData(cells)) return void this.#readAside(cells, line);
    if (!cells.some((cell) => HAS_NUMBER.test(cell))) {
      // Joined files repeat their header.
      if (isUsageHeader(cells, collector.targets)) return void this.#setHeader(cells, line);
      if (filledIn(cells).length <= MOST_CELLS_OF_NOTE) this.#readNote(cells, line);
    }

    const columns = this.#columns;
    const cause = this.#misfitOf(cells);
    if (cause) {
      return void collector.report(
        'broken',
        line,
        `This row has ${cells.length} cells and the header has ${columns.length}. ${cause}`,
      );
    }

    this.#hasRows = true;
    this.#totals.addRow(cells);
    const row = rowOf(columns, cells);
    if (row.date !== undefined && CLOCK.test(nameOf(row.time) ?? '')) row.time = `${nameOf(row.date)} ${row.time}`;
    const orders = this.#timeColumns.map((column) => orderOf(nameOf(row[column]) ?? ''));
    this.#order ??= orders.find((order) => order !== undefined && order !== 'either');
    this.#undated.push([row, line]);
    if (this.#order || (this.#undated.length === 1 && !orders.includes('either'))) this.#readUndated();
  }

  /** A comment, an empty row or a row of sums. */
  #readAside(cells: string[], line: number): void {
    const kind = sumKindOf(cells);
    if (!kind) this.#readNote(cells, line);
    // The counts of a row of another width may not stand in their columns.
    else if (!this.#misfitOf(cells)) this.#totals.addTotal(cells, line, kind === 'subtotal');
  }

  #readNote(cells: string[], line: number): void {
    this.#rows.readTitle(cells.join(' '), line);
    this.#totals.addGap(line);
  }

  /** Why the cells do not fit the header. */
  #misfitOf(cells: string[]): string | undefined {
    const columns = this.#columns;
    if (cells.length === columns.length) return undefined;
    if (cells.slice(columns.length).some((cell) => cell.trim() !== ''))
      return `A value may hold an unquoted "${this.#layout.delimiter}".`;
    const isCut = columns.slice(cells.length).some((column) => this.#countColumns.has(column));
    return isCut ? 'It may have been cut off.' : undefined;
  }

  #setHeader(cells: string[], line: number): void {
    const targetsOf = (column: string): Target[] => this.#collector.targets.at(placeAt(rowPlace(), column));
    const isMappedTo = (column: string, ...uses: Target['use'][]): boolean =>
      targetsOf(column).some(({ use }) => uses.includes(use));
    // An ignored column gets no name, so that no format can use it either.
    const columns = cells
      .map((cell, index) => columnName(cell) || `column_${index + 1}`)
      .map((column) => (isMappedTo(column, 'ignore') ? '' : column));
    const counts = columns.filter((column) => meaningOf(column) || targetsOf(column).some(isCount));
    const twice = counts.find((column, index) => counts.indexOf(column) !== index);
    if (twice) throw new Refusal('broken', `The header has two columns named ${twice.slice(0, 40)}. Remove one.`);
    this.#readUndated();
    this.#columns = columns;
    this.#countColumns = new Set(counts);
    this.#timeColumns = columns.filter((column) => isTimeField(column) || isMappedTo(column, 'time', 'end_time'));
    const hasColumn = (roles: Role[], ...uses: Target['use'][]): boolean =>
      counts.some((column) => roles.some((role) => meaningOf(column)?.role === role) || isMappedTo(column, ...uses));
    this.#rows.setColumns({
      input: hasColumn(['input', 'fresh'], 'fresh_input', 'total_input'),
      output: hasColumn(['output'], 'output'),
    });
    const summed = counts.filter((column) => isSummed(column) || targetsOf(column).some(isCount));
    for (const [index, column] of columns.entries())
      if (isScaledCount(column) || targetsOf(column).some(isCount)) this.#rows.readTitle(cells[index] as string, line);
    this.#totals.setHeader(columns, summed, line);
    this.#collector.related = counts.length > 0 || this.#collector.related;
  }

  #readUndated(): void {
    for (const [row, line] of this.#undated) {
      for (const column of this.#timeColumns) {
        const time = row[column];
        if (this.#order && typeof time === 'string') row[column] = yearFirst(time, this.#order);
      }
      this.#rows.read(row, line);
    }
    this.#undated = [];
  }
}
