/** From a record to its tariff: the host, card, tier, time window and service tier in force when it was made. */
import { type Column, setValue } from '../../core/columns/column.ts';
import { type Bill, billAtTariff } from '../../core/engine/bill.ts';
import { upsert } from '../../core/engine/collections.ts';
import type { Dataset } from '../../core/engine/dataset.ts';
import { type Found, lookUp, type Unpriced } from '../../core/engine/look-up.ts';
import { dollars } from '../../core/engine/money.ts';
import { type Tariff, type Terms, tariffFor, tierFor } from '../../core/engine/tariff.ts';
import { DAY, MINUTE, type Time } from '../../core/engine/time.ts';
import type { UsageRecord } from '../../core/usage/record.ts';
import { type RecordTable, tableOf } from '../../core/usage/table/record-table.ts';
import { mayHave, recordsIn } from '../../core/usage/table/stored-record.ts';
import type { Traits } from '../../core/usage/table/traits.ts';
import type { LoggedBodies } from './bodies/store/logged-bodies.ts';
import { applyImpliedLifetimes } from './pricing/implied-lifetimes.ts';
import { longPeriods } from './pricing/long-periods.ts';
import { applyMarkedLifetimes } from './pricing/marked-lifetimes.ts';
import {
  downToBaseTier,
  periodOfRecord,
  tariffOverPeriod,
  tariffOverSizes,
  withHiddenWrites,
} from './pricing/ranges.ts';
import { unlabelledTotals } from './pricing/unlabelled-totals.ts';
import type { PricedRow, Rows } from './rows/priced-row.ts';
import { hidesPromptSizes } from './rows/pricings.ts';
import { RowColumns } from './rows/row-columns.ts';

export const NO_MODEL = '(no model named)';
const NO_PRICES: Tariff = {};
/** Logs round each row's cost, so a logged cost within this share of ours agrees with it. */
export const COST_TOLERANCE = 0.01;

/** The host is not among them, because a row's model carries it. */
export const termsOf = ({ service, regional, marked }: Traits, at: Time): Terms => ({ at, service, regional, marked });

/** The size that picks a tier. A sum over many requests is never one long prompt. */
export const tierSize = ({ totals, prompt }: Pick<PricedRow, 'totals' | 'prompt'>): number =>
  totals?.promptSize ?? prompt;

export const billRow = ({ tariff, usage }: PricedRow): Bill => billAtTariff(tariff, usage);

function find(dataset: Dataset, traits: Traits, at: Time, model = traits.model): Found | undefined {
  const { platform: host, defaultPlatform: defaultHost, regional, service } = traits;
  return model === undefined ? undefined : lookUp(dataset, { model, at, host, defaultHost, regional, service });
}

/** A page fetches the hosts' prices only when some record may need them. */
export function needHostPrices(dataset: Dataset, table: RecordTable, date: Time): boolean {
  return (
    !dataset.hostPrices &&
    recordsIn(table).some(({ traits, loggedAt = date, details: { parts = [] } }) =>
      [traits, ...parts].some(({ model }) => find(dataset, traits, loggedAt, model)?.unpriced),
    )
  );
}

/** A known model on a host with no price is listed apart from the same model where it has one. */
const unpricedId = ({ kind, id, host, platform }: Unpriced): string =>
  kind === 'unknown-model' || host === undefined ? id : `${platform ?? host}/${id}`;

function price(dataset: Dataset, row: PricedRow, isUnlabelledTotal = false): void {
  const { traits, at } = row;
  const { offering: model, unpriced } = find(dataset, traits, at) ?? {};
  row.pricing = {
    modelId: model?.id ?? (unpriced ? unpricedId(unpriced) : NO_MODEL),
    model,
    notFound: unpriced,
    tariff: model ? tariffFor(model, tierSize(row), termsOf(traits, at)) : NO_PRICES,
    impliedLifetime: undefined,
    isLifetimeMarked: false,
    isUnlabelledTotal,
  };
}

const isInTier = (row: PricedRow, { card, tier }: Tariff): boolean =>
  !card?.tiers || tierFor(card, row.prompt) === tier;

/** Prices change only on the minute, so a row is often priced just as the last one with the same traits. */
function priceAll(dataset: Dataset, rows: Rows): void {
  const latest = new Map<Traits, PricedRow>();
  for (const row of rows) {
    const other = latest.get(row.traits);
    if (other && Math.floor(other.at / MINUTE) === Math.floor(row.at / MINUTE) && isInTier(row, other.tariff)) {
      row.priceAs(other);
    } else {
      price(dataset, row);
      if (!row.totals) latest.set(row.traits, row);
    }
  }
}

function matchesLoggedCost(tariff: Tariff, { loggedUsd, usage }: PricedRow): boolean {
  return !!loggedUsd && Math.abs(dollars(billAtTariff(tariff, usage).total) / loggedUsd - 1) <= COST_TOLERANCE;
}

function tariffAt(dataset: Dataset, row: PricedRow, at: Time): Tariff {
  const { traits, totals } = row;
  const model = find(dataset, traits, at)?.offering;
  if (!model) return NO_PRICES;
  const shortest = tierSize(row);
  const longest = totals?.longestPrompt ?? shortest;
  return tariffOverSizes(shortest, longest, (size) => tariffFor(model, size, termsOf(traits, at)));
}

/** A total with no time may cover any hour of the week, which matters where some are peak hours. */
function weekOfUndatedTotal(row: PricedRow): [Time, Time] | undefined {
  const { traits, tariff, at } = row;
  return !traits.hasTime && hidesPromptSizes(row) && tariff.period ? [at, at + 7 * DAY] : undefined;
}

const mayNeedRange = ({ isTotal, timeIsApproximate, writesHidden }: Traits): boolean | undefined =>
  isTotal || timeIsApproximate || writesHidden;

/** Gives a range to each row that covers several prices, may be a total, or may hide cache writes. */
function addRanges(dataset: Dataset, rows: Rows): void {
  // A report has many rows for each period, and they share one tariff.
  const known = new Map<Tariff, Map<string, Tariff>>();
  const longPeriodOf = longPeriods(rows);
  for (const row of rows) {
    const { traits, totals, model, pricing } = row;
    let { tariff } = pricing;
    const period = model && (longPeriodOf(row) ?? periodOfRecord(row) ?? weekOfUndatedTotal(row));
    const overPeriod = period && (() => tariffOverPeriod(period, (at) => tariffAt(dataset, row, at)));
    if (totals?.longestPrompt !== undefined) tariff = overPeriod?.() ?? tariffAt(dataset, row, row.at);
    else if (overPeriod) {
      const byPeriod = upsert(known, tariff, () => new Map());
      tariff = upsert(byPeriod, `${traits.model} ${period}`, overPeriod);
    }
    if (period && model && tariff.tier && !totals && !traits.hasId)
      tariff = downToBaseTier(tariff, tariffFor(model, 0, termsOf(traits, row.at)));
    if (traits.writesHidden && tariff.writes && !matchesLoggedCost(tariff, row)) tariff = withHiddenWrites(tariff);
    if (tariff !== pricing.tariff) row.pricing = { ...pricing, tariff };
  }
}

/** A row for each record, or else for each of its parts. */
function withParts(columns: RowColumns): Rows {
  const rows = columns.loggedRows;
  if (!columns.logged.detailsList.some(({ parts }) => parts)) return rows;
  const numbers: Column = [];
  let end = 0;
  for (const record of recordsIn(columns.logged)) {
    const { parts } = record.details;
    if (!parts) setValue(numbers, end++, record.place);
    for (const [partPlace, { usage, model = record.traits.model }] of parts?.entries() ?? [])
      setValue(numbers, end++, columns.add({ ...record.toRecord(), usage, model, partPlace }).number);
  }
  return rows.withNumbers(numbers, end);
}

/** In the order of the records. `date` is for those with no time of their own. */
export function rowsOf(dataset: Dataset, table: RecordTable, date: Time, bodies?: LoggedBodies): Rows {
  const columns = new RowColumns(table, date);
  let rows = withParts(columns);
  priceAll(dataset, rows);
  const totalFor = unlabelledTotals(rows);
  if (totalFor) {
    rows = rows.pick(rows, (row) => {
      const total = totalFor(row);
      const standIn = total && columns.add(total);
      if (standIn) price(dataset, standIn, true);
      return (standIn ?? row).number;
    });
  }
  applyImpliedLifetimes(rows);
  if (bodies && !bodies.isEmpty) applyMarkedLifetimes(rows, bodies);
  if (totalFor || mayHave(table, mayNeedRange))
    addRanges(
      dataset,
      rows.filter(({ traits }) => mayNeedRange(traits)),
    );
  return rows;
}

/** One row, or one for each of its parts. */
export const rowsOfRecord = (dataset: Dataset, record: UsageRecord, date: Time): PricedRow[] => [
  ...rowsOf(dataset, tableOf([record]), date),
];
