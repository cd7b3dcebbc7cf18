/** Records with one id are copies of one request. */
import { digestIn, digestOf, highHalf } from '../../columns/digest.ts';
import { addPlace, findPlace, newHashIndex } from '../../columns/hash-index.ts';
import { promptTokens, totalTokens } from '../../engine/usage.ts';
import { CLAUDE_CODE, CODEX } from '../formats/shapes.ts';
import type { UsageRecord } from '../record.ts';
import { cachedTokens, isSameSize } from '../sums.ts';
import { copier } from '../table/copier.ts';
import { addRecord, newTable, type RecordTable, setRecord } from '../table/record-table.ts';
import { recordsIn, StoredRecord } from '../table/stored-record.ts';
import { isSameModel } from '../terms.ts';

/** These logs give every request an id of its own, and come in great numbers. */
export const isTranscript = ({ format }: Pick<UsageRecord, 'format'>): boolean =>
  format === CLAUDE_CODE || format === CODEX.name;

const sizeOf = ({ usage }: UsageRecord): number => totalTokens(usage);

/** The original outranks a fork's copy of it, and the main thread's row a sub-agent's copy. */
const rankOf = (record: UsageRecord): number =>
  (record.timeIsApproximate ? 0 : 2) + (record.thread === undefined ? 1 : 0);

/** Early copies hold partial counts, so the largest has the usage. The earliest knows how the request began. */
export function combined(first: UsageRecord, second: UsageRecord): UsageRecord {
  if (rankOf(first) !== rankOf(second)) return rankOf(first) > rankOf(second) ? first : second;
  const growth = sizeOf(second) - sizeOf(first) || cachedTokens(second.usage) - cachedTokens(first.usage);
  const [larger, other] = growth > 0 || (growth === 0 && first.partialOutput) ? [second, first] : [first, second];
  const earlier = (second.at ?? Infinity) < (first.at ?? Infinity) ? second : first;
  return {
    ...larger,
    model: larger.model ?? other.model,
    at: earlier.at,
    endedAt: (other.endedAt ?? 0) > (larger.endedAt ?? 0) ? other.endedAt : larger.endedAt,
    conversation: earlier.conversation ?? larger.conversation,
    afterHuman: earlier.afterHuman,
    afterCompaction: earlier.afterCompaction,
    ...(larger.body === undefined && other.body !== undefined && { body: other.body }),
    ...(!larger.kept?.some(Boolean) && other.kept && { kept: other.kept }),
  };
}

/** Some gateways reuse ids, so outside transcripts a copy must also have the same model and prompt size. */
function isCopy(first: UsageRecord, second: UsageRecord): boolean {
  if (first.totals || (isTranscript(first) && isTranscript(second))) return true;
  const isSamePrompt = promptTokens(first.usage) === promptTokens(second.usage);
  if (first.format !== second.format) return isSamePrompt || isSameSize(first.usage, second.usage);
  return isSamePrompt && isSameModel(first, second);
}

/** Ids that a provider gives to one response. */
export const RESPONSE_ID = /^(msg|chatcmpl|resp|gen|cmpl)[-_]/;
/** The events of one stream are logged closer together than this. */
export const LONGEST_STREAM = 30_000;

/** Whether two copies could as well be two requests, under an id that names a retry or a session. */
export function mayReuseId(known: UsageRecord, next: UsageRecord): boolean {
  if (known.totals || known.agent || known.format !== next.format || RESPONSE_ID.test(next.id ?? '')) return false;
  const outputs = [known.usage.output, next.usage.output];
  const areApart = Math.abs((next.at ?? Number.NaN) - (known.at ?? Number.NaN)) > LONGEST_STREAM;
  return areApart && outputs[0] !== outputs[1] && Math.min(...outputs) > 1;
}

type OnCopy = (known: UsageRecord, copy: UsageRecord) => void;

export class DistinctRecords {
  readonly table: RecordTable = newTable();
  readonly #index = newHashIndex();
  readonly #onCopy: OnCopy;

  /** `onCopy` is called before each copy is combined with the record that it repeats. */
  constructor(onCopy: OnCopy) {
    this.#onCopy = onCopy;
  }

  /** The first record with this id. */
  find(id: string): UsageRecord | undefined {
    const digest = digestOf(id);
    return this.#recordAt(this.#placeOf(digest, highHalf(digest)));
  }

  /** Gives the place that holds the record, which is an earlier one if it is a copy. */
  add(record: UsageRecord): number {
    if (record.id === undefined) return addRecord(this.table, record);
    const digest = digestOf(record.id);
    // A request that reuses an id is filed under its id, model and size together.
    for (let key = digest; ; key = digestOf(`${key} ${record.model} ${promptTokens(record.usage)}`)) {
      const place = this.#placeOf(digest, highHalf(key));
      const known = this.#recordAt(place);
      if (place === undefined || !known) {
        addPlace(this.#index, highHalf(key), this.table.length);
        return addRecord(this.table, record);
      }
      if (!isCopy(known, record)) continue;
      this.#onCopy(known, record);
      setRecord(this.table, place, combined(known, record));
      return place;
    }
  }

  /** Adds the records of a table that `isLeftOut` does not name. */
  addFrom(source: RecordTable, isLeftOut: (record: StoredRecord) => boolean): void {
    const copy = copier(source, this.table);
    for (const record of recordsIn(source)) {
      if (isLeftOut(record)) continue;
      const { id } = record;
      if (id !== undefined && this.#placeOf(id, highHalf(id)) !== undefined) this.add(record.toRecord());
      else {
        if (id !== undefined) addPlace(this.#index, highHalf(id), this.table.length);
        copy(record.place);
      }
    }
  }

  #placeOf(digest: string, hash: number): number | undefined {
    return findPlace(this.#index, hash, (place) => digestIn(this.table.id, place) === digest);
  }

  #recordAt(place: number | undefined): UsageRecord | undefined {
    return place === undefined ? undefined : new StoredRecord(this.table, place).toRecord();
  }
}
