/** Compares each row that is labelled as a sum with the rows that it adds up. A difference shows that rows are missing. */
import { formatCount } from '../../text/format.ts';
import type { Collector } from '../collector.ts';
import { countOrNaN, figureAt, repeatsUsage } from '../rows/accounting.ts';
import { placeAt, rowPlace } from '../rows/place.ts';
import { usageOfAll } from '../sums.ts';
import { EMPTY_CELL, meaningOf } from './header.ts';

/** One column of counts, added up from the start of the file. */
interface Sum {
  count: number;
  /** How far off it may be, because cells such as `12k` are rounded. */
  slack: number;
}

/** The sums at a header, a gap, a row of sums or the end. A total adds up the rows between its own mark and another. */
interface Mark {
  line: number;
  rows: number;
  sums: Map<string, Sum>;
  isGap: boolean;
}

interface Stated {
  column: string;
  cell: string;
  count: number;
}

interface Total {
  /** Its place among the marks. */
  at: number;
  counts: Stated[];
  /** It may add up only some of the rows beside it. */
  isPartial: boolean;
}

/** The rows between two marks. */
type Span = [from: Mark, to: Mark];

const [UP, DOWN] = [-1, 1];
/** A file may have an empty line after every row. */
const MOST_GAPS = 10_000;
const NO_SUM: Sum = { count: 0, slack: 0 };
const ABBREVIATED = /[kmb]$|e\+?\d+$/i;
/** A total such as 33,000 may have been rounded, if that changed it by less than this. */
const MOST_ROUNDING = 0.01;

/** Half of the last digit of a count such as `1.2M`. */
function slackOf(cell: string, count: number): number {
  if (!ABBREVIATED.test(cell)) return 0;
  const digits = cell.replace(ABBREVIATED, '').replace(/^[0.,]+|\D/g, '');
  return 10 ** (String(count).length - digits.length) / 2;
}

const hasRows = ([from, to]: Span): boolean => to.rows > from.rows;

function sumIn([from, to]: Span, column: string): Sum {
  const [before = NO_SUM, after = NO_SUM] = [from.sums.get(column), to.sums.get(column)];
  return { count: after.count - before.count, slack: after.slack - before.slack };
}

/** How much larger than its rows a stated count is. It is 0 where rounding explains it, or the column has text. */
function excessOf({ column, cell, count }: Stated, span: Span): number {
  const sum = sumIn(span, column);
  const rows = span[1].rows - span[0].rows;
  const zeros = /0*$/.exec(String(count))?.[0].length ?? 0;
  // More than half of a usual row is likelier to be a missing row.
  const roundedTotal = Math.min(10 ** zeros / 2, count * MOST_ROUNDING, count / (rows || 1) / 2);
  // A spreadsheet may add up fractions that its cells do not show.
  const slack = Math.sqrt(rows) + sum.slack + (slackOf(cell, count) || roundedTotal);
  return Math.abs(count - sum.count) > slack ? count - sum.count : 0;
}

function unlikeText(stated: Stated, span: Span): string {
  const { column, count } = stated;
  const sum = sumIn(span, column).count;
  const cause = count > sum ? 'Some rows may be missing' : 'Some rows may be repeated, or the total may be out of date';
  return (
    `This total has ${formatCount(count)} in ${column}, but its rows add up to ${formatCount(sum)}. ${cause}. ` +
    'Export the table again, or delete this row if the other rows are right.'
  );
}

export class Totals {
  readonly #collector: Collector;
  readonly #sums = new Map<string, Sum>();
  #columns: { column: string; index: number; sum: Sum }[] = [];
  #rows = 0;
  readonly #marks: Mark[] = [];
  readonly #totals: Total[] = [];
  /** The latest total under the present header. */
  #latest: Total | undefined;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  /** `summed` are those of the `columns` whose counts add up. */
  setHeader(columns: string[], summed: string[], line: number): void {
    this.#mark(line);
    this.#latest = undefined;
    this.#columns = summed.map((column) => {
      const sum = this.#sums.get(column) ?? { ...NO_SUM };
      this.#sums.set(column, sum);
      return { column, index: columns.indexOf(column), sum };
    });
  }

  addRow(cells: string[]): void {
    this.#rows++;
    for (const { index, sum } of this.#columns) {
      const cell = cells[index] as string;
      const number = Number(cell);
      if (number >= 0) sum.count += number;
      else if (!Number.isNaN(sum.count) && !EMPTY_CELL.test(cell.trim())) {
        const count = countOrNaN(cell.trim());
        sum.count += count;
        sum.slack += slackOf(cell.trim(), count);
      }
    }
  }

  addTotal(cells: string[], line: number, isPartial: boolean): void {
    const counts = this.#columns.flatMap(({ column, index }) => {
      const cell = cells[index]?.trim() ?? '';
      const count = countOrNaN(cell);
      // A spreadsheet that holds its counts as text adds them up to 0.
      return count > 0 ? { column, cell, count } : [];
    });
    // Only the last sum of a table is surely one of all its rows.
    if (this.#latest) this.#latest.isPartial = true;
    this.#latest = { at: this.#marks.length, counts, isPartial };
    this.#totals.push(this.#latest);
    this.#mark(line);
  }

  /** An empty row or a title, after which a table may start again with no header. */
  addGap(line: number): void {
    if (this.#marks.length < MOST_GAPS && this.#rows > (this.#marks.at(-1)?.rows ?? 0)) this.#mark(line, true);
  }

  /** Call it when the file's records are final. It names the first total that is unlike its rows. */
  end(): void {
    // A table of anything else may have a column such as `input`.
    if (this.#collector.records.length === 0 && !this.#columns.some(({ column }) => meaningOf(column)?.isTokens))
      return;
    this.#mark(Infinity);
    const total = this.#totals.find(
      (each) => !this.#addsUp(each) && !this.#fitsAsPart(each) && !this.#equalsRecords(each),
    );
    if (!total) return;
    const distance = (span: Span): number =>
      total.counts.reduce((sum, each) => sum + Math.abs(excessOf(each, span)), 0);
    const above = [...this.#spans(total, UP)];
    const spans = above.some(hasRows) ? above : [...this.#spans(total, DOWN)];
    const closest = spans.reduce((best, span) => (distance(span) < distance(best) ? span : best));
    const unlike = total.counts.find((stated) => excessOf(stated, closest)) as Stated;
    this.#collector.report('incomplete', this.#marks[total.at]?.line, unlikeText(unlike, closest));
  }

  #mark(line: number, isGap = false): void {
    const sums = new Map(Array.from(this.#sums, ([column, sum]) => [column, { ...sum }]));
    this.#marks.push({ line, rows: this.#rows, sums, isGap });
  }

  /** Ever more rows on one side of the total. */
  *#spans({ at }: Total, step: number): Generator<Span> {
    const marks = this.#marks;
    for (let other = at + step; marks[other]; other += step)
      yield [marks[Math.min(at, other)], marks[Math.max(at, other)]] as Span;
  }

  #addsUp(total: Total): boolean {
    for (const step of [UP, DOWN]) {
      for (const span of this.#spans(total, step)) {
        const excesses = total.counts.map((stated) => excessOf(stated, span));
        if (excesses.every((excess) => excess === 0)) return true;
        if (excesses.some((excess) => excess < 0)) break;
      }
    }
    return false;
  }

  /** A subtotal may be smaller than the rows since the last sum, but never larger. */
  #fitsAsPart(total: Total): boolean {
    for (const step of total.isPartial ? [UP, DOWN] : []) {
      for (const span of this.#spans(total, step))
        if (hasRows(span) && !span.some(({ isGap }) => isGap))
          return total.counts.every((stated) => excessOf(stated, span) <= 0);
    }
    return false;
  }

  /** A total may rightly leave out copies and unlabelled sums, as the records do. */
  #equalsRecords({ counts }: Total): boolean {
    const collector = this.#collector;
    const kept = collector.records.filter((record) => !collector.isRemoved(record));
    const usage = usageOfAll(kept);
    const repeats = ({ column, count }: Stated): boolean => {
      const figure = figureAt(placeAt(rowPlace(), column), count);
      return !!figure && (figure.meaning.role === 'reasoning' || repeatsUsage(figure, usage));
    };
    return kept.length < this.#rows && counts.every(repeats);
  }
}
