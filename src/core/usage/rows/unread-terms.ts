/** Names a unit or a service tier that the log states in its own way. It changes the price, and is never guessed. */
import { upsert } from '../../engine/collections.ts';
import type { Collector } from '../collector.ts';
import { type Facts, textIn } from '../formats/facts.ts';
import type { Question } from '../record.ts';
import type { Fields } from '../untrusted-values.ts';
import type { Call } from './call.ts';
import type { Place, Term } from './place.ts';
import { columnsQuestion, numberedBatchText, scaleInFieldText, scaleInTitleText, unreadTierText } from './questions.ts';
import { serviceIn } from './record-from.ts';
import { scaleIn } from './scales.ts';
import { setOf, wordsOf } from './words.ts';

/** A field whose name and value suggest a unit or a tier. */
export interface StatedTerm {
  term: Term;
  place: Place;
  value: unknown;
  /** What its own object, and those around it, say. */
  facts: Facts;
}

interface Doubt {
  line: number;
  message: string;
  question?: Question;
}

/** Objects that describe the rest of their row. */
const DESCRIPTION = /^(meta(data)?|summary|header|info|units?|usage)\b/i;

/** Objects that hold what a model was given, or what it answered. */
const CONTENT = /(^|\.)(inputs?|outputs?|args|variables|answer|parsed)\./i;
/** Their tier or mode is not that of the request. */
const OTHER_OWNERS = setOf(`user customer account org organization organisation tenant team plan subscription support
  ui layout style prop export exporter logger logging db`);

const saysTokens = ({ place, value }: StatedTerm): boolean => /tok/i.test(`${place.name} ${value}`);

/** The keys of the objects around a field. */
const keysAround = ({ place }: StatedTerm): string[] => place.name.split('.').slice(0, -1);

/** Whether usage was found in the field's own object, or further in. */
function standsWithUsage(calls: Call[], stated: StatedTerm): boolean {
  const holder = keysAround(stated).join('.');
  return calls.some(({ path }) => holder === '' || `${path}.`.startsWith(`${holder}.`));
}

/** In `revenue: { value: 5, unit: "millions" }`, the unit is that of another number. */
function isUnitOf(calls: Call[], stated: StatedTerm): boolean {
  const keys = keysAround(stated);
  const describesRow = DESCRIPTION.test(keys.at(-1) ?? 'meta') || keys.includes('usage');
  return saysTokens(stated) || describesRow || standsWithUsage(calls, stated);
}

/** `customer.tier` and `output.mode` say nothing of how the request was sent. */
function isTierOf(calls: Call[], stated: StatedTerm): boolean {
  const owners = wordsOf(keysAround(stated).at(-1) ?? '');
  const isOthers = CONTENT.test(stated.place.name) || owners.some((word) => OTHER_OWNERS.has(word.replace(/s$/, '')));
  return calls.length > 0 && (!isOthers || standsWithUsage(calls, stated));
}

/** OpenAI's responses say `default` inside a batch too. */
function settlesTier(facts: Facts, term: Term): boolean {
  const stated = textIn(facts.service) ?? 'auto';
  return serviceIn(facts) !== undefined || (stated !== 'auto' && !(stated === 'default' && term === 'batch'));
}

/** The tier may be stated beside the field, or further in with each request. */
function isSettled({ term, facts }: StatedTerm, calls: Call[]): boolean {
  const hasTier = (call: Call): boolean => settlesTier(call.facts, term);
  return settlesTier(facts, term) ? calls.some(hasTier) : calls.every(hasTier);
}

function doubtAbout({ place: { name }, value }: StatedTerm, row: Fields, line: number, message: string): Doubt {
  return {
    line,
    message,
    question: columnsQuestion({ unit: row, path: '', unclear: [{ name, sample: String(value) }] }),
  };
}

export class UnreadTerms {
  readonly #collector: Collector;
  #hasCalls = false;
  /** The first unit. It waits for a row with usage, because a table of anything else may have one too. */
  #scale: Doubt | undefined;
  /** By field. They wait for the end, because a later row may show that the field holds customers' plans. */
  readonly #tiers = { batch: new Map<string, Doubt>(), flex: new Map<string, Doubt>() };
  readonly #planFields = new Set<string>();
  /** In a table, `batch` is read as a flag where it is 1. A larger value shows that it numbers the batches. */
  #hasFirstBatch = false;
  #numbered: Doubt | undefined;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  /** Text above, between or under the rows of a table. */
  addTitle(text: string, line: number): void {
    const words = this.#scale ? undefined : scaleIn(text);
    if (words) this.#setScale({ line, message: scaleInTitleText(words) });
  }

  addRow(row: Fields, terms: StatedTerm[], calls: Call[], line: number): void {
    if (!this.#hasCalls && calls.length > 0) {
      this.#hasCalls = true;
      if (this.#scale) this.#report(this.#scale);
    }
    for (const stated of terms) this.#addTerm(stated, row, calls, line);
  }

  end(): void {
    const { batch, flex } = this.#tiers;
    for (const name of this.#planFields) flex.delete(name);
    for (const doubt of new Map([...flex, ...batch]).values()) this.#report(doubt);
    if (this.#hasFirstBatch && this.#numbered) this.#report(this.#numbered);
  }

  #addTerm(stated: StatedTerm, row: Fields, calls: Call[], line: number): void {
    const { term, place, value } = stated;
    if (term === 'scale') return void this.#addScale(stated, row, calls, line);
    if (!isTierOf(calls, stated)) return;
    if (term === 'plan') this.#planFields.add(place.name);
    else if (term === 'batchNumber') this.#numbered ??= doubtAbout(stated, row, line, numberedBatchText(place.name));
    else if (isSettled(stated, calls)) this.#hasFirstBatch ||= value === '1';
    else
      upsert(this.#tiers[term], place.name, () =>
        doubtAbout(stated, row, line, unreadTierText(place.name, value, term)),
      );
  }

  #addScale(stated: StatedTerm, row: Fields, calls: Call[], line: number): void {
    if (this.#scale || !isUnitOf(calls, stated)) return;
    // A row with no usage speaks for the others if it is a heading, and not a measurement of its own.
    const isHeading = !this.#hasCalls && row.value === undefined && row.amount === undefined;
    if (calls.length > 0 || isHeading || saysTokens(stated))
      this.#setScale(doubtAbout(stated, row, line, scaleInFieldText(stated.place.name, stated.value)));
  }

  #setScale(doubt: Doubt): void {
    this.#scale = doubt;
    if (this.#hasCalls) this.#report(doubt);
  }

  #report({ line, message, question }: Doubt): void {
    this.#collector.report('unclear', line, message, question);
  }
}
