/** Compares each row that is labelled as a sum with the rows that it adds up. A difference shows that rows are missing. */
import { List } from '../../columns/list.ts';
import { sumOf, upsert } from '../../engine/collections.ts';
import { promptTokens, type Usage, writtenTokens } from '../../engine/usage.ts';
import { formatCount } from '../../text/format.ts';
import type { Collector } from '../collector.ts';
import { countOrNaN, figureAt, repeatsUsage } from '../rows/accounting.ts';
import { isCount } from '../rows/mapping.ts';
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
}

interface Stated {
  column: string;
  cell: string;
  count: number;
}

interface Total {
  mark: Mark;
  counts: Stated[];
  /** It may add up only some of the rows beside it. */
  isPartial: boolean;
}

/** The rows between two marks. */
type Span = [from: Mark, to: Mark];

type Side = 'above' | 'below';

/** A file may have an empty line after every row, and each mark takes memory. */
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

const isShortOf = ({ counts }: Total, span: Span): boolean => counts.some((stated) => excessOf(stated, span) > 0);
const isEqualTo = ({ counts }: Total, span: Span): boolean => counts.every((stated) => excessOf(stated, span) === 0);

/** The fewest rows on one side of a mark that are enough. It searches by halves, because a total may reach far back. */
function shortestSpan(marks: Mark[], own: Mark, side: Side, isEnough: (span: Span) => boolean): Span | undefined {
  const at = new List((index) => marks[index] as Mark, marks.length).countUntil(({ line }) => line >= own.line);
  const spanOf = (steps: number): Span =>
    (side === 'above' ? [marks[at - 1 - steps], own] : [own, marks[at + 1 + steps]]) as Span;
  const spans = side === 'above' ? at : marks.length - 1 - at;
  const steps = new List(spanOf, spans).countUntil(isEnough);
  return steps < spans ? spanOf(steps) : undefined;
}

function unlikeText({ column, count }: Stated, sum: number | undefined): string {
  const stated = `This total has ${formatCount(count)} in ${column}`;
  const advice = 'Export the table again, or delete this row if the other rows are right.';
  if (sum === undefined)
    return `${stated}, unlike the rows that count. Some rows may be missing or repeated. ${advice}`;
  const cause = count > sum ? 'Some rows may be missing' : 'Some rows may be repeated, or the total may be out of date';
  return `${stated}, but its rows add up to ${formatCount(sum)}. ${cause}. ${advice}`;
}

export class Totals {
  readonly #collector: Collector;
  readonly #sums = new Map<string, Sum>();
  #columns: { column: string; index: number; sum: Sum }[] = [];
  #rows = 0;
  readonly #marks: Mark[] = [];
  /** The marks that are no gaps. */
  readonly #borders: Mark[] = [];
  /** A subtotal came before any row, so subtotals stand above their rows. */
  #subtotalsLead = false;
  readonly #totals: Total[] = [];
  /** The latest total under the present header. */
  #latest: Total | undefined;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  /** `summed` are those of the `columns` whose counts add up. */
  setHeader(columns: string[], summed: string[], line: number): void {
    this.#addBorder(line);
    this.#latest = undefined;
    this.#columns = summed.map((column) => {
      const sum = upsert(this.#sums, column, () => ({ ...NO_SUM }));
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
    this.#subtotalsLead ||= isPartial && this.#rows === 0;
    // Only the last sum of a table is surely one of all its rows.
    if (this.#latest) this.#latest.isPartial = true;
    this.#latest = { mark: this.#addBorder(line), counts, isPartial };
    this.#totals.push(this.#latest);
  }

  /** An empty row or a title, after which a table may start again with no header. */
  addGap(line: number): void {
    if (this.#marks.length < MOST_GAPS && this.#rows > (this.#marks.at(-1)?.rows ?? 0)) this.#addMark(line);
  }

  /** Call it when the file's records are final. It names the first total that is unlike its rows. */
  end(): void {
    // A table of anything else may have a column such as `input`.
    if (this.#collector.records.length === 0 && !this.#columns.some(({ column }) => meaningOf(column)?.isTokens))
      return;
    if (this.#totals.length === 0) return;
    const whole: Span = [this.#marks[0] as Mark, this.#addBorder(Infinity)];
    // Each page of a report may repeat the total of all pages.
    const unlike = this.#totals.filter(
      (each) => !this.#addsUp(each) && !this.#fitsAsPart(each) && !isEqualTo(each, whole),
    );
    if (unlike.length === 0) return;
    // A total may rightly leave out copies and unlabelled sums, as the records do.
    const kept = this.#collector.records.filter((record) => !this.#collector.isRemoved(record));
    const usage = kept.length < this.#rows ? usageOfAll(kept) : undefined;
    const total = unlike.find(({ counts }) => !usage || !counts.every((stated) => this.#isIn(usage, stated)));
    if (!total) return;
    const span = this.#closestSpan(total);
    const stated = total.counts.find((each) => excessOf(each, span)) as Stated;
    const sum = sumIn(span, stated.column).count;
    // Rows that were left out are in that sum, so it would mislead where it is too large.
    this.#collector.report(
      'incomplete',
      total.mark.line,
      unlikeText(stated, usage && sum > stated.count ? undefined : sum),
    );
  }

  #addMark(line: number): Mark {
    const sums = new Map(Array.from(this.#sums, ([column, sum]) => [column, { ...sum }]));
    const mark = { line, rows: this.#rows, sums };
    this.#marks.push(mark);
    return mark;
  }

  #addBorder(line: number): Mark {
    const mark = this.#addMark(line);
    this.#borders.push(mark);
    return mark;
  }

  #addsUp(total: Total): boolean {
    return (['above', 'below'] as const).some((side) => {
      const span = shortestSpan(this.#marks, total.mark, side, (each) => !isShortOf(total, each));
      return span && isEqualTo(total, span);
    });
  }

  /** A subtotal may be smaller than the rows since the last sum, but never larger. */
  #fitsAsPart(total: Total): boolean {
    if (!total.isPartial) return false;
    const rowsOn = (side: Side): Span | undefined => shortestSpan(this.#borders, total.mark, side, hasRows);
    const span = this.#subtotalsLead ? (rowsOn('below') ?? rowsOn('above')) : (rowsOn('above') ?? rowsOn('below'));
    return !!span && !isShortOf(total, span);
  }

  /** Whether the usage has this count. */
  #isIn(usage: Usage, { column, count }: Stated): boolean {
    const place = placeAt(rowPlace(), column);
    // A mapped column's name says nothing of what it counts.
    if (this.#collector.targets.at(place).some(isCount))
      return [usage.input, usage.read, writtenTokens(usage), promptTokens(usage), usage.output].includes(count);
    const figure = figureAt(place, count);
    return !!figure && (figure.meaning.role === 'reasoning' || repeatsUsage(figure, usage));
  }

  /** The rows that the total most likely meant. */
  #closestSpan({ mark, counts, isPartial }: Total): Span {
    const above = this.#marks.filter(({ line }) => line < mark.line).map((from): Span => [from, mark]);
    const below = this.#marks.filter(({ line }) => line > mark.line).map((to): Span => [mark, to]);
    const leads = mark.rows === 0 || (isPartial && this.#subtotalsLead);
    const distance = (span: Span): number => sumOf(counts, (each) => Math.abs(excessOf(each, span)));
    return (leads ? below : above).reduce((best, span) => (distance(span) < distance(best) ? span : best));
  }
}
