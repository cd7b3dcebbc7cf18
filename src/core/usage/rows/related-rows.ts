/**
 * A logger may write the same usage as two kinds of row, such as calls and their turn, or a response and a metric.
 * Whatever the fields are called, such rows share an id, and each kind adds up to the same tokens.
 */

import { type Column, setValue, valueIn } from '../../columns/column.ts';
import { digestNumber, digestNumberIn, scrambled } from '../../columns/digest.ts';
import { List } from '../../columns/list.ts';
import { Lists } from '../../columns/lists.ts';
import { upsert } from '../../engine/collections.ts';
import type { Collector } from '../collector.ts';
import { textIn } from '../formats/facts.ts';
import type { ReadOptions, UsageRecord } from '../record.ts';
import { cachedTokens, isSameSize, usageOfAll } from '../sums.ts';
import type { Records, StoredRecord } from '../table/stored-record.ts';
import { makerOf } from '../terms.ts';
import type { Call } from './call.ts';
import { type Reference, referencesIn } from './links.ts';

/** What rows that were written alike have in common. */
interface Form {
  /** Where the counts stand, and in which format. */
  path: string;
  format: string;
  /** What the row calls itself, and the names of its ids. */
  event: string | undefined;
  fields: string[];
}

/** Rows that have one id under different names, such as `id` and `task_id`, are of different kinds. */
function namesOf({ path, format, event, fields }: Form): { layout: string; kinds: string[] } {
  const layout = `${path} ${format}`;
  return { layout, kinds: ['', ...fields].map((field) => `${layout} ${event} ${field}`) };
}

/** A row, as one of those that share an id. */
interface Member {
  record: StoredRecord;
  form: number;
  layout: string;
  kind: string;
  id: number;
}

type Members = List<Member>;

const REPEATED = 'Rows such as this repeat the usage of other rows with the same id, so they were left out.';
const MAYBE_REPEATED =
  'This row has the same counts as a related row of another kind. Both were counted, but they may be one request.';
const UNMATCHED_SUM =
  'Rows of this kind add up other rows, but this one does not equal those in its file, so it was left out. The total ' +
  'is short unless its other requests are in another file that you gave.';

/** Each kind in a group is compared with every other, so a group with more kinds is not. */
const MOST_KINDS = 8;
/** Ids are grouped about this many at a time, so that an index of all of them is never in memory. */
const IDS_AT_ONCE = 3e6;
/** These stand for ids that the record holds already. */
const [OWN_ID, OWN_TRACE] = [1, 2];

/** So few are quicker to compare than to look up. */
const FEW_FORMS = 32;

/** Stands for an id that every row of the file has. */
const WHOLE_FILE = -1;

const usageOf = (members: Members): ReturnType<typeof usageOfAll> => usageOfAll(members.map(({ record }) => record));

/** `sum` has the same tokens as `parts`, and both have the id `shared`. */
function judge(sum: Members, parts: Members, shared: number, options: ReadOptions): 'repeat' | 'doubtful' | 'distinct' {
  const [{ record: one, layout }, { record: other, layout: otherLayout }] = [sum.get(0), parts.get(0)];
  const isShared = (id: string | undefined): boolean => id !== undefined && digestNumber(id) === shared;
  const haveOwnIds = one.traits.hasId && other.traits.hasId;
  if (shared === WHOLE_FILE) {
    const varies = sum.some(({ record }) => record.output !== one.output);
    const mayBeCopies = sum.length === parts.length && varies && one.traits.model === other.traits.model;
    return mayBeCopies && !haveOwnIds ? 'doubtful' : 'distinct';
  }
  if (shared === one.loggedAt) return haveOwnIds ? 'distinct' : 'doubtful';
  if (sum.length !== parts.length || isShared(one.id) || isShared(other.id)) return 'repeat';
  // One conversation may call two makers' APIs, and get the same counts by chance.
  const [maker, otherMaker] = [one, other].map(({ traits }) => makerOf(traits.model, options));
  const areTwoMakers = maker && otherMaker && maker !== otherMaker;
  if (layout !== otherLayout && !areTwoMakers) return 'repeat';
  if (isShared(one.conversation)) return haveOwnIds && !one.traits.hasSpanId ? 'distinct' : 'doubtful';
  return haveOwnIds ? 'doubtful' : 'repeat';
}

/** The members that share each id, where they are of several kinds. The smallest groups come first. */
function mixedGroups(members: Members, idOf: (number: number) => number): List<Members> {
  const groups = new Lists<Member>();
  const shares = Math.ceil(members.length / IDS_AT_ONCE);
  const numbers = new List((number) => number, members.length);
  for (let share = 0; share < shares; share++) {
    const ofShare = numbers.filter((number) => {
      const id = idOf(number);
      return id > 0 && (scrambled(id) >>> 0) % shares === share;
    });
    for (const sameId of ofShare.groupsBy(idOf)) {
      if (sameId.length < 2) continue;
      const group = members.pick(sameId, (number) => number);
      const { kind } = group.get(0);
      if (group.some((member) => member.kind !== kind)) groups.add(group);
    }
  }
  return groups
    .toList((group) => group)
    .sortedBy(
      ({ length }) => length,
      (a, b) => a.numberAt(0) - b.numberAt(0),
    );
}

export class RelatedRows {
  readonly #collector: Collector;
  readonly #formNumbers = new Map<string, number>();
  readonly #forms: Form[] = [];
  /** For each record, the place of its form plus 1, and a number for each id in its row. */
  readonly #form: Column = [];
  readonly #ids: Column[] = [];

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  add({ path, shape, facts }: Call, record: UsageRecord, { place }: StoredRecord): void {
    // Rows that name a parent are settled once every file is read.
    if (facts.link || shape.isChain) return;
    const references = referencesIn(facts);
    setValue(this.#form, place, this.#numberOf(path, shape.name, textIn(facts.event), references));
    references.forEach(({ id }, index) => {
      if (index === this.#ids.length) this.#ids.push([]);
      const isFirst = references.findIndex((other) => other.id === id) === index;
      const number = id === record.id ? OWN_ID : id === record.trace ? OWN_TRACE : digestNumber(id);
      if (isFirst) setValue(this.#ids[index] as Column, place, number);
    });
  }

  /** A parent may look like its children, except that it names no parent of its own. */
  #numberOf(path: string, format: string, event: string | undefined, references: Reference[]): number {
    const fits = (form: Form): boolean =>
      form.path === path &&
      form.format === format &&
      form.event === event &&
      form.fields.length === references.length &&
      references.every(({ field }, index) => field === form.fields[index]);
    const known = this.#forms.length <= FEW_FORMS ? this.#forms.findIndex(fits) : -1;
    if (known >= 0) return known + 1;
    const form = { path, format, event, fields: references.map(({ field }) => field) };
    return upsert(this.#formNumbers, JSON.stringify(form), () => this.#forms.push(form));
  }

  /** True if any row was removed. */
  removeRepeats(): boolean {
    if (this.#formNumbers.size < 2) return false;
    const collector = this.#collector;
    const doubtful = new Lists<Member>();
    const isLeft = ({ record }: Member): boolean => !collector.isRemoved(record);
    const formsOfSums = new Set<number>();
    let hasRepeats = false;

    const settle = (group: Members): void => {
      const byKind = group.filter(isLeft).groupBy(({ kind }) => kind);
      if (byKind.size > MOST_KINDS) return;
      // The kind with the fewest rows and the least detail is the one to drop.
      const kinds = Array.from(byKind.values(), (members) => ({ members, usage: usageOf(members) })).sort(
        (a, b) => a.members.length - b.members.length || cachedTokens(a.usage) - cachedTokens(b.usage),
      );
      for (const [at, { members: sum, usage }] of kinds.entries()) {
        const [next, ...later] = kinds.slice(at + 1);
        if (!next) return;
        const parts =
          [next, ...later].find((other) => isSameSize(usage, other.usage))?.members ??
          (isSameSize(usage, usageOfAll([next, ...later])) && next.members.concat(...later.map((one) => one.members)));
        if (!parts) continue;
        const verdict = judge(sum, parts, group.get(0).id, collector.options);
        if (verdict === 'doubtful') doubtful.add(sum.concat(parts));
        if (verdict !== 'repeat') continue;
        const { form } = sum.get(0);
        if (sum.length < parts.length && parts.every((part) => part.form !== form)) formsOfSums.add(form);
        for (const { record } of sum) collector.remove(record);
        collector.reportOnce('note', sum.get(0).record.line, REPEATED);
        hasRepeats = true;
      }
    };

    const { all, idOf, wholeFile } = this.#members();
    // Turns are settled before the runs that hold them.
    for (const group of mixedGroups(all, idOf)) settle(group);
    settle(wholeFile);
    for (const form of formsOfSums) this.#removeUnmatched(wholeFile.filter((member) => member.form === form));
    const unsettled = doubtful.toList((members) => members).find((members) => members.every(isLeft));
    if (unsettled) collector.report('overlap', unsettled.get(0).record.line, MAYBE_REPEATED);
    return hasRepeats;
  }

  /** Slot 0 is the whole file. Then come the row's ids, and last its time. It gives 0 where there is none. */
  #idIn(records: Records, place: number, slot: number): number {
    if (valueIn(this.#form, place) === 0) return 0;
    if (slot === 0) return WHOLE_FILE;
    const { table, loggedAt = 0 } = records.get(place);
    const id = slot > this.#ids.length ? loggedAt : valueIn(this.#ids[slot - 1] as Column, place);
    return id === OWN_ID ? digestNumberIn(table.id, place) : id === OWN_TRACE ? digestNumberIn(table.trace, place) : id;
  }

  /** A file may start in the middle of a turn. But if most sums have no parts listed, they are all that was logged. */
  #removeUnmatched(sums: Members): void {
    const collector = this.#collector;
    const unmatched = sums.filter(({ record }) => !collector.isRemoved(record));
    if (unmatched.length * 2 > sums.length) return;
    for (const { record } of unmatched) {
      collector.remove(record);
      collector.report('incomplete', record.line, UNMATCHED_SUM);
    }
  }

  /** Each row is a member once for each slot. `idOf` takes a member's number, and is quicker than making it. */
  #members(): { all: Members; idOf: (number: number) => number; wholeFile: Members } {
    const { records } = this.#collector;
    const names = [undefined, ...this.#forms.map(namesOf)];
    const width = this.#ids.length + 2;
    const idOf = (number: number): number => this.#idIn(records, Math.floor(number / width), number % width);
    const all = new List((number): Member => {
      const record = records.get(Math.floor(number / width));
      const form = valueIn(this.#form, record.place);
      const { layout = '', kinds = [] } = names[form] ?? {};
      return { record, form, layout, kind: kinds[number % width] ?? kinds[0] ?? '', id: idOf(number) };
    }, records.length * width);
    const related = records.filter(({ place }) => valueIn(this.#form, place) !== 0);
    return { all, idOf, wholeFile: all.pick(related, ({ place }) => place * width) };
  }
}
