/** Finds rows that add up the other rows of a file. A table's rows that start with "Total" go to `csv/totals.ts` instead. */
import { promptTokens } from '../../engine/usage.ts';
import type { Collector } from '../collector.ts';
import { textIn } from '../formats/facts.ts';
import type { StoredRecord } from '../table/stored-record.ts';
import { hasNoClock } from '../times.ts';
import type { Call } from './call.ts';
import { unlikeTotalText } from './questions.ts';

const SUM_ROW = 'This row is the sum of other rows, so it was left out.';
const MAYBE_SUM_ROW =
  'This row may be a sum of the other rows, so it was left out. If it is a sum, delete it. If it is a request, audit it apart.';
const TOTAL_LABEL = /^\W*(grand |sub-?)?totals?\W*$/i;
/** Rows labelled "total" are taken for sums if they have this share of the other rows' tokens, and are this much larger. */
const [LEAST_SHARE, LEAST_SIZE] = [2 / 3, 1.5];

class Sum {
  rows = 0;
  input = 0;
  prompt = 0;
  output = 0;

  /** `times` is -1 to take the call out again. */
  add({ tally, usage }: Call, times = 1): void {
    this.rows += times;
    this.input += tally.input * times;
    this.prompt += promptTokens(usage) * times;
    this.output += tally.output * times;
  }

  /** `times` is 2 where the call is itself in the sum. */
  equals({ tally, usage }: Call, leastRows: number, times = 1): boolean {
    // Zeros add up in any table, so they prove nothing.
    const addsUp = (sum: number, own: number): boolean => own > 0 && sum === own * times;
    const sameInput = addsUp(this.input, tally.input) || addsUp(this.prompt, promptTokens(usage));
    return this.rows >= leastRows && sameInput && this.output === tally.output * times;
  }
}

/** A label such as "All" may stand where other rows have their time. */
const hasTime = ({ facts: { start } }: Call): boolean =>
  typeof start?.value === 'number' || /\d/.test(textIn(start) ?? '');
const labelsOf = (call: Call): number => Number(hasTime(call)) + Number(!!call.facts.model) + Number(!!call.facts.id);

/** A row of sums looks different from the rows that it adds up. */
const differ = (first: Call, second: Call): boolean =>
  labelsOf(first) !== labelsOf(second) ||
  first.path !== second.path ||
  textIn(first.facts.event) !== textIn(second.facts.event);

/** Such a row is a request unless its counts show otherwise, because a feature may be called "total". */
const hasClockOrId = (call: Call): boolean =>
  (hasTime(call) && !hasNoClock(call.facts.start?.value)) || !TOTAL_LABEL.test(textIn(call.facts.id) ?? 'total');

interface Verdict {
  record: StoredRecord;
  /** It adds up the others exactly, in a way that a request could hardly do by chance. */
  isCertain: boolean;
}

export class SumRows {
  readonly #collector: Collector;
  readonly #isTable: boolean;
  readonly #all = new Sum();
  #sinceLastSum = new Sum();
  /** Rows labelled as totals that do not equal the rows beside them. They are in `#all` too, and are judged at the end. */
  readonly #labelled = { sum: new Sum(), records: new Set<StoredRecord>(), field: '' };
  /** A labelled row did equal its rows, so in this file the label means a sum. */
  #labelMeansSum = false;
  /** The line of a labelled row that equals only one row, and looks like it. Two requests may have the same counts. */
  #twin: number | undefined;
  /** A row with fewer labels than the next one, which may add up the rows under it. */
  #heading: { call: Call; record: StoredRecord; under: Sum } | undefined;
  #headings = 0;
  #largestInput = 0;
  #first: [Call, StoredRecord] | undefined;
  #beforeLast: Call | undefined;
  #last: [Call, StoredRecord] | undefined;

  constructor(collector: Collector, isTable: boolean) {
    this.#collector = collector;
    this.#isTable = isTable;
  }

  /** Whether the call adds up the rows above it: all of them, or those since the last sum. */
  leavesOut(call: Call): boolean {
    const previous = this.#last?.[0];
    if (!previous || !this.#applies(call)) return false;
    const isLabelled = this.#hasPlainRows() && this.#totalField(call) !== undefined;
    if (!isLabelled && !differ(call, previous)) return false;
    const isBare = this.#isTable && labelsOf(call) < labelsOf(previous) && !call.facts.start;
    const leastRows = isLabelled || isBare ? 1 : 2;
    const equal = [this.#sinceLastSum, this.#all].find((sum) => sum.equals(call, leastRows));
    if (!equal) return false;
    if (equal.rows === 1 && !differ(call, previous)) this.#twin ??= call.line;
    else this.#labelMeansSum ||= isLabelled;
    this.#sinceLastSum = new Sum();
    this.#collector.reportOnce('note', call.line, SUM_ROW);
    return true;
  }

  add(call: Call, record: StoredRecord): void {
    if (!this.#applies(call)) return;
    if (this.#isTable) this.#followHeading(call);
    const field = this.#totalField(call);
    // Totals on top are no part of the first group.
    if (field === undefined && !this.#hasPlainRows()) this.#sinceLastSum = new Sum();
    if (field !== undefined) {
      this.#labelled.sum.add(call);
      this.#labelled.records.add(record);
      this.#labelled.field = field;
    }
    this.#all.add(call);
    if (field !== undefined && this.#hasPlainRows()) this.#sinceLastSum = new Sum();
    else this.#sinceLastSum.add(call);
    this.#beforeLast = this.#last?.[0];
    this.#largestInput = Math.max(this.#largestInput, this.#beforeLast?.tally.input ?? 0);
    this.#last = [call, record];
    this.#first ??= this.#last;
  }

  end(): void {
    this.#closeHeading();
    if (this.#removeLabelled()) return;
    if (this.#twin !== undefined && !this.#labelMeansSum && this.#sinceLastSum.rows > 0)
      this.#collector.reportOnce('overlap', this.#twin, MAYBE_SUM_ROW);
    const { record, isCertain } = this.#sumOfWholeFile() ?? {};
    if (!record) return;
    this.#collector.remove(record);
    this.#collector.reportOnce(isCertain ? 'note' : 'overlap', record.line, isCertain ? SUM_ROW : MAYBE_SUM_ROW);
  }

  /** The field that labels the row as a total. */
  #totalField(call: Call): string | undefined {
    const { holder, tally } = call;
    const above = this.#sinceLastSum;
    const coversRows = above.rows > 1 && tally.input >= above.input && tally.output >= above.output;
    if (!coversRows && hasClockOrId(call)) return undefined;
    return Object.keys(holder).find((key) => {
      const value = holder[key];
      const isLabel = typeof value === 'string' && value.length < 20 && TOTAL_LABEL.test(value);
      return isLabel && !this.#collector.targets.cover(key, 'ignore');
    });
  }

  /** A label on every row, as in a report for all teams, says nothing. */
  #hasPlainRows(): boolean {
    return this.#all.rows > this.#labelled.sum.rows;
  }

  /** Takes out the labelled rows if together they look like sums of the others. */
  #removeLabelled(): boolean {
    const { sum, records, field } = this.#labelled;
    const [first] = records;
    if (!first || !this.#hasPlainRows()) return false;
    const all = this.#all;
    const [rows, input, output] = [all.rows - sum.rows, all.input - sum.input, all.output - sum.output];
    // Totals for each model and a grand total hold every token twice.
    const times = sum.input / input;
    const addsUp = rows > 1 && times > 0 && Number.isInteger(times) && sum.output === output * times;
    const areFewAndLarge = sum.rows <= rows && sum.input / sum.rows >= (input / rows) * LEAST_SIZE;
    const holdMost = sum.input >= input * LEAST_SHARE && sum.output >= output * LEAST_SHARE;
    if (!addsUp && !(areFewAndLarge && holdMost) && !this.#labelMeansSum) return false;
    for (const record of records) this.#collector.remove(record);
    this.#collector.reportOnce(addsUp ? 'note' : 'incomplete', first.line, addsUp ? SUM_ROW : unlikeTotalText(field));
    return true;
  }

  #followHeading(call: Call): void {
    if (this.#heading && labelsOf(call) <= labelsOf(this.#heading.call)) this.#closeHeading();
    const [previous, record] = this.#last ?? [];
    if (previous && record && labelsOf(call) > labelsOf(previous))
      this.#heading = { call: previous, record, under: new Sum() };
    this.#heading?.under.add(call);
  }

  #closeHeading(): void {
    const heading = this.#heading;
    this.#heading = undefined;
    if (!heading) return;
    const isLabelled = this.#labelled.records.has(heading.record);
    if (!heading.under.equals(heading.call, isLabelled || this.#headings > 0 ? 1 : 2)) return;
    this.#headings++;
    this.#all.add(heading.call, -1);
    if (isLabelled) {
      this.#labelled.records.delete(heading.record);
      this.#labelled.sum.add(heading.call, -1);
      this.#labelMeansSum = true;
    }
    this.#collector.remove(heading.record);
    this.#collector.reportOnce('note', heading.call.line, SUM_ROW);
  }

  /** Spans have links, a roll-up has no row of sums, and agents write no sums, unless a person has edited their table. */
  #applies({ shape, facts }: Call): boolean {
    return !facts.span && !facts.longestPrompt && (this.#isTable || !shape.agent);
  }

  /** A sum that only the whole file shows: one on top, or one at the end that looks like any row or does not add up. */
  #sumOfWholeFile(): Verdict | undefined {
    if (!this.#first || !this.#last || !this.#beforeLast) return undefined;
    const [[first, firstRecord], [last, record]] = [this.#first, this.#last];
    if (differ(first, last) && this.#all.equals(first, 3, 2)) return { record: firstRecord, isCertain: true };
    const isUndatedRow = this.#isTable && !hasTime(last);
    // Among few rows, one can be the sum of the others by chance.
    if (this.#all.equals(last, isUndatedRow ? 3 : 4, 2)) return { record, isCertain: this.#all.rows > 4 };
    if (this.#all.equals(first, 4, 2)) return { record: firstRecord, isCertain: this.#all.rows > 4 };
    if (!isUndatedRow) return undefined;
    const isBare = labelsOf(last) === 0 && labelsOf(this.#beforeLast) > 0;
    return isBare && last.tally.input > this.#largestInput ? { record, isCertain: false } : undefined;
  }
}
