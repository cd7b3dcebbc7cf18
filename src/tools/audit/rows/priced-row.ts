import { setValue, valueIn } from '../../../core/columns/column.ts';
import type { List } from '../../../core/columns/list.ts';
import type { Cache } from '../../../core/engine/caches.ts';
import type { Model } from '../../../core/engine/dataset.ts';
import type { Tariff } from '../../../core/engine/tariff.ts';
import type { Time } from '../../../core/engine/time.ts';
import { UNSTATED_LIFETIME, type Usage } from '../../../core/engine/usage.ts';
import type { Part } from '../../../core/usage/record.ts';
import { StoredRecord } from '../../../core/usage/table/stored-record.ts';
import { type Layout, layoutAt, layoutOf, usageAt } from '../../../core/usage/table/usage-columns.ts';
import type { Cause } from '../findings/cause.ts';
import type { Pricing } from './pricings.ts';
import type { RowColumns } from './row-columns.ts';

/**
 * One prompt with its tariff: a request, a part of one, or a row of totals. A list makes a new object each time that
 * it gives a row, so rows are told apart by `number`. What is set on a row goes into the audit's columns.
 */
export class PricedRow extends StoredRecord {
  declare readonly number: number;
  declare private readonly columns: RowColumns;

  constructor(columns: RowColumns, number: number) {
    const added = number - columns.logged.length;
    super(added < 0 ? columns.logged : columns.added, added < 0 ? number : added);
    this.columns = columns;
    this.number = number;
  }

  /** The record's time, or the default one. */
  get at(): Time {
    return valueIn(this.table.at, this.place) || (this.loggedAt ?? this.columns.date);
  }

  get part(): Part | undefined {
    const { parts, partPlace = 0 } = this.details;
    return parts?.[partPlace];
  }

  /** True for exactly one row of each record, however many parts it has. */
  get isFirstOfRecord(): boolean {
    return !this.details.partPlace;
  }

  /** API calls. A row of totals that does not count its requests adds none. */
  get requests(): number {
    const { totals, partPlace } = this.details;
    return partPlace ? 0 : totals ? (totals.requests ?? 0) : 1;
  }

  isSameRecordAs(other: PricedRow): boolean {
    const { parts } = this.details;
    return this.number === other.number || (parts !== undefined && parts === other.details.parts);
  }

  get pricing(): Pricing {
    return this.columns.pricings.all[valueIn(this.columns.pricing, this.number)] as Pricing;
  }

  set pricing(pricing: Pricing) {
    setValue(this.columns.pricing, this.number, this.columns.pricings.numberOf(pricing, this));
  }

  /** The other row must have the same traits. */
  priceAs(other: PricedRow): void {
    setValue(this.columns.pricing, this.number, valueIn(this.columns.pricing, other.number));
  }

  get modelId(): string {
    return this.pricing.modelId;
  }

  get model(): Model | undefined {
    return this.pricing.model;
  }

  get tariff(): Tariff {
    return this.pricing.tariff;
  }

  override get usage(): Usage {
    const usage = usageAt(this.table.usage, this.place);
    const { impliedLifetime } = this.pricing;
    if (impliedLifetime === undefined) return usage;
    const { [UNSTATED_LIFETIME]: unstated = 0, ...writes } = usage.writes ?? {};
    writes[impliedLifetime] = (writes[impliedLifetime] ?? 0) + unstated;
    usage.writes = writes;
    return usage;
  }

  /** Quicker than `usage`, for the many questions that need no counts. */
  get layout(): Layout {
    if (this.pricing.impliedLifetime === undefined) return layoutAt(this.table.usage, this.place);
    return layoutOf(this.usage);
  }

  // The rest is filled in as the log is examined.

  /** The cache that the request used, or would use by default. */
  get cache(): Cache | undefined {
    return this.columns.caches[valueIn(this.columns.cache, this.number)];
  }

  set cache(cache: Cache | undefined) {
    const { caches } = this.columns;
    const known = caches.indexOf(cache);
    setValue(this.columns.cache, this.number, known < 0 ? caches.push(cache) - 1 : known);
  }

  /** The tokens that it was meant to cache. */
  get prefix(): number {
    return valueIn(this.columns.prefix, this.number);
  }

  set prefix(tokens: number) {
    setValue(this.columns.prefix, this.number, tokens);
  }

  get cause(): Cause | undefined {
    return this.columns.causes.get(this.number);
  }

  set cause(cause: Cause) {
    this.columns.causes.set(this.number, cause);
  }

  /** Quicker than `cause`. */
  get causeKind(): Cause['kind'] | undefined {
    return this.columns.causes.kindOf(this.number);
  }
}

export type Rows = List<PricedRow>;

/** Tells apart the conversations and each of their sub-agents. It is 0 where the log names no conversation. */
export const threadKeyOf = ({ conversationNumber, threadNumber }: PricedRow): number =>
  conversationNumber && conversationNumber * 2 ** 26 + threadNumber;
