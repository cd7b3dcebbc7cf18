/** The same traffic at today's prices, on its own models or on another. */
import { type Bill, sumBills } from '../../../core/engine/bill.ts';
import type { Cache } from '../../../core/engine/caches.ts';
import type { Model } from '../../../core/engine/dataset.ts';
import { overHitRange } from '../../../core/engine/hit-rates.ts';
import { termsFor } from '../../../core/engine/mechanics.ts';
import { compareMoney } from '../../../core/engine/money.ts';
import { periodAt } from '../../../core/engine/peak.ts';
import { requestOf } from '../../../core/engine/replay.ts';
import { Simulator } from '../../../core/engine/simulator.ts';
import { cardAt, type Terms, tariffFor } from '../../../core/engine/tariff.ts';
import type { Time } from '../../../core/engine/time.ts';
import { uncached } from '../../../core/engine/usage.ts';
import { replayableCaches } from '../available-caches.ts';
import type { Batch } from '../batches.ts';
import type { Examination } from '../examine.ts';
import { Ledger } from '../ledger.ts';
import { withChargesOf } from '../other-charges.ts';
import { termsOf, tierSize } from '../price.ts';
import type { PricedRow } from '../rows/priced-row.ts';
import type { LinkedRequest } from '../threads.ts';
import { mostly } from '../wording/rows.ts';
import { callOf, runsOf } from './runs.ts';

/** Today's card, but peak or off-peak by the hour at which the request was made. */
function periodOf(model: Model, madeAt: Time, now: Time): Terms['period'] {
  const schedule = model.provider.schedules?.[cardAt(model, now)?.offPeak?.schedule ?? ''];
  return schedule && (periodAt(schedule, model.calendars, madeAt) === 'off-peak' ? 'off-peak' : 'peak');
}

/** Needs no replay: the tokens stay as logged. */
function billToday(rows: Iterable<PricedRow | Batch>, now: Time): Bill {
  const ledger = new Ledger();
  for (const row of rows) {
    const { model, traits, at, usage, tariff } = row;
    if (!model || !tariff.card) continue;
    const terms = termsOf(traits, now);
    terms.period = periodOf(model, at, now);
    ledger.add(tariffFor(model, tierSize(row), terms), usage);
  }
  return ledger.bill();
}

export function billLogToday({ rows, batches, now }: Examination): Bill {
  // A batch shares one tariff today too, unless a newer card sorts its requests by size or by hour.
  const splits = batches.some(({ model, tariff }) => {
    const card = model && cardAt(model, now);
    return card !== tariff.card && (card?.tiers || card?.offPeak);
  });
  return billToday(splits ? rows : batches, now);
}

export interface Move {
  /** The replayable requests, at today's prices. */
  bill: Bill;
  /** How many of them move. The rest are on that model already, and keep their logged tokens. */
  moved: number;
  cache?: Cache;
  /** How many lose their service tier or region, because the model has no price for it. */
  standard: number;
}

const isOn = (model: Model, { model: logged }: LinkedRequest): boolean =>
  logged.id === model.id && (model.platform === undefined || logged.platform === model.platform);

/** A request keeps its service tier and its region, as far as the model offers them. */
function termsOn(model: Model, { model: logged, traits, at: madeAt }: LinkedRequest, at: Time): Terms {
  const [service, regional] = [logged.service ?? traits.service, logged.regional ?? traits.regional];
  const standard = { at, period: periodOf(model, madeAt, at) };
  if (service === undefined && !regional) return standard;
  const choices = [{ service, regional }, { service }, { regional }].map((kept) => ({ ...standard, ...kept }));
  return choices.find((terms) => tariffFor(model, 0, terms).input) ?? standard;
}

/** The replayable requests on `model`, with whichever of its caches is cheapest. Undefined if it lacks a price. */
export function moveToModel(examination: Examination, model: Model): Move | undefined {
  const { now, requests } = examination;
  const moving = requests.filter((request) => !isOn(model, request));
  const runs = runsOf(examination);
  const staying = billToday(
    requests.filter((request) => isOn(model, request)),
    now,
  );

  const billWith = (cache: Cache, hitRate: number): Bill => {
    const ledger = new Ledger();
    for (const run of runs) {
      if (isOn(model, run.first)) continue;
      const simulator = new Simulator({ hitRate });
      for (let index = 0; index < run.requests.length; index++) {
        const call = callOf(run, cache, index);
        const { usage } = simulator.play(requestOf(cache, call));
        const terms = termsFor(cache, termsOn(model, call.request, now));
        ledger.add(tariffFor(model, call.request.prompt, terms), withChargesOf(call.request.usage, usage));
      }
    }
    return ledger.bill();
  };
  const conversation = mostly(moving, ({ conversationNumber }) => conversationNumber);
  const options: Pick<Move, 'bill' | 'cache'>[] = replayableCaches(model, now, { conversation }).map((cache) => ({
    cache,
    bill: overHitRange(cache, (hitRate) => billWith(cache, hitRate)),
  }));
  if (options.every(({ cache }) => cache?.mode.canDisable)) {
    const ledger = new Ledger();
    for (const request of moving) {
      ledger.add(tariffFor(model, request.prompt, termsOn(model, request, now)), uncached(request.usage));
    }
    options.push({ bill: ledger.bill() });
  }

  const [cheapest] = options
    .filter(({ bill }) => bill.complete)
    .sort((a, b) => compareMoney(a.bill.total, b.bill.total));
  if (!cheapest || !staying.complete) return undefined;
  const standard = moving.count((request) => {
    const { service, regional } = termsOn(model, request, now);
    return (!service && (request.model.service ?? request.traits.service)) || (!regional && request.traits.regional);
  });
  return { ...cheapest, bill: sumBills([cheapest.bill, staying]), moved: moving.length, standard };
}
