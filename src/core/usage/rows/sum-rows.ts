/** Finds rows that add up the other rows of a file by the sums themselves. `csv/totals.ts` has those that start with a label. */
import { promptTokens } from '../../engine/usage.ts';
import type { Collector } from '../collector.ts';
import { textIn } from '../formats/facts.ts';
import type { StoredRecord } from '../table/stored-record.ts';
import { hasNoClock } from '../times.ts';
import type { Call } from './call.ts';

const SUM_ROW = 'This row is the sum of other rows, so it was left out.';
const MAYBE_SUM_ROW =
  'This row may be a sum of the other rows, so it was left out. If it is a sum, delete it. If it is a request, audit it apart.';
const UNLIKE_TOTAL =
  'This row is labelled as a total, so it was left out. It does not equal the rows above it, so some rows may be missing.';
const TOTAL_LABEL = /^\W*(grand |sub-?)?totals?\W*$/i;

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

/** A row with a time of day is a request, whatever it is called. */
const saysTotal = (call: Call): boolean =>
  (!hasTime(call) || hasNoClock(call.facts.start?.value)) &&
  Object.values(call.holder).some((value) => typeof value === 'string' && value.length < 20 && TOTAL_LABEL.test(value));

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
    const isLabelled = this.#isLabelledTotal(call, previous);
    if (!isLabelled && !differ(call, previous)) return false;
    const isBare = this.#isTable && labelsOf(call) < labelsOf(previous) && !call.facts.start;
    const addsUp = [this.#sinceLastSum, this.#all].some((sum) => sum.equals(call, isLabelled || isBare ? 1 : 2));
    if (!addsUp && !isLabelled) return false;
    this.#sinceLastSum = new Sum();
    this.#collector.reportOnce(addsUp ? 'note' : 'incomplete', call.line, addsUp ? SUM_ROW : UNLIKE_TOTAL);
    return true;
  }

  add(call: Call, record: StoredRecord): void {
    if (!this.#applies(call)) return;
    if (this.#isTable) this.#followHeading(call);
    this.#all.add(call);
    this.#sinceLastSum.add(call);
    this.#beforeLast = this.#last?.[0];
    this.#largestInput = Math.max(this.#largestInput, this.#beforeLast?.tally.input ?? 0);
    this.#last = [call, record];
    this.#first ??= this.#last;
  }

  end(): void {
    this.#closeHeading();
    const { record, isCertain } = this.#sumOfWholeFile() ?? {};
    if (!record) return;
    this.#collector.remove(record);
    this.#collector.reportOnce(isCertain ? 'note' : 'overlap', record.line, isCertain ? SUM_ROW : MAYBE_SUM_ROW);
  }

  /** Few rows are as large as those above them together, so few are searched for a label. */
  #isLabelledTotal(call: Call, previous: Call): boolean {
    if (call.tally.input < this.#sinceLastSum.input || !saysTotal(call)) return false;
    // Otherwise every row has the label, or each total stands above its rows.
    return !saysTotal(previous) && !saysTotal(this.#first?.[0] ?? previous);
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
    if (!heading?.under.equals(heading.call, this.#headings > 0 ? 1 : 2)) return;
    this.#headings++;
    this.#all.add(heading.call, -1);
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
