/** Each what-if as the reader sees it: a name, what the whole bill would have been, and the working. */

import type { Bill } from '../../../core/engine/bill.ts';
import type { Model } from '../../../core/engine/dataset.ts';
import { promptLimit } from '../../../core/engine/models.ts';
import type { Money } from '../../../core/engine/money.ts';
import { writtenTokens } from '../../../core/engine/usage.ts';
import { countOf, formatCount, formatDay, formatMoney, lifetimeAdjective } from '../../../core/text/format.ts';
import { cacheName, TOKENIZER_NOTE } from '../../../core/text/names.ts';
import { GUIDE, modelRoute } from '../../../core/text/routes.ts';
import type { Examination } from '../examine.ts';
import { ledgerOf } from '../summary.ts';
import { lifetimeHowTo, pingHowTo } from './how-to.ts';
import type { ReplayedPolicy } from './policies.ts';
import { billLogToday, moveToModel } from './repricing.ts';

export interface WhatIf {
  kind: 'lifetime' | 'keep-alive' | 'breakpoints' | 'no-cache' | 'today' | 'model';
  /** Such as `1h`, `5m+3-pings` or a model's id. */
  id: string;
  name: string;
  /** What the whole log would have cost. */
  cost: Money;
  /** Negative when the change costs more. */
  saving: Money;
  /** The requests that the change touches, as they would have been billed. */
  bill: Bill;
  working: string;
  /** What to know before trusting the figure. */
  warning?: string;
  /** How to make the change, where it is the reader's to make. */
  howTo?: string;
  route: string;
}

export function policyWhatIf(policy: ReplayedPolicy, total: Money, examination: Examination): WhatIf {
  const { lifetime, pings, subAgents, requests, before, after, saving } = policy;
  const adjective = lifetimeAdjective(lifetime);
  const replayed = `The ${countOf(requests, 'request')} that this changes replay at ${formatMoney(before.total)} as logged, and at ${formatMoney(after.total)} with it.`;
  const figures = { cost: total - saving, saving, bill: after };
  if (pings === 0) {
    return {
      kind: 'lifetime',
      id: subAgents ? `${lifetime}-sub-agents` : lifetime,
      name: `The ${adjective} lifetime${subAgents ? ' for sub-agents' : ''}`,
      ...figures,
      working: replayed,
      howTo: lifetimeHowTo(policy, examination),
      route: GUIDE.lifetimes,
    };
  }
  return {
    kind: 'keep-alive',
    id: `${lifetime}+${pings}-pings`,
    name: `The ${adjective} lifetime with up to ${pings} pings a pause`,
    ...figures,
    working: `${replayed} That includes the pings after each last request, which cannot be known to be the last.`,
    howTo: pingHowTo(policy, examination),
    route: GUIDE.keepAlive,
  };
}

/** Only for the requests whose caching can be switched off. */
export function noCacheWhatIf({ batches }: Examination, total: Money): WhatIf | undefined {
  const optional = batches.filter(({ tariff, usage }) => tariff.writes && usage.read + writtenTokens(usage) > 0);
  if (optional.length === 0 || optional.some(({ cache }) => cache && !cache.mode.canDisable)) return undefined;
  const ledger = ledgerOf(optional);
  const bill = ledger.uncachedBill();
  const saving = ledger.bill().total - bill.total;
  return {
    kind: 'no-cache',
    id: 'none',
    name: 'No paid caching',
    cost: total - saving,
    saving,
    bill,
    working: 'Every read and write on a model that charges for writes is billed as fresh input. This needs no replay.',
    howTo: 'Switch caching off for these requests. They pay for writes that too few later requests read.',
    route: GUIDE.costsMore,
  };
}

export function todayWhatIf(examination: Examination, total: Money): WhatIf | undefined {
  const bill = billLogToday(examination);
  if (!bill.complete || bill.lines.length === 0) return undefined;
  return {
    kind: 'today',
    id: 'today',
    name: 'Today’s prices',
    cost: bill.total,
    saving: total - bill.total,
    bill,
    working: `The logged tokens at each model’s prices of ${formatDay(examination.now)}. A retired model keeps its last price.`,
    route: 'changes/',
  };
}

/** Undefined when nothing can be replayed, or the model has no published price for it. */
export function modelWhatIf(examination: Examination, model: Model): WhatIf | undefined {
  const { batches, requests, now } = examination;
  const move = requests.length > 0 ? moveToModel(examination, model) : undefined;
  if (!move) return undefined;
  const { bill, cache, moved, standard } = move;
  const saving = ledgerOf(requests).bill().total - bill.total;
  const limit = promptLimit(model);
  const tooLong = requests.count(({ prompt }) => prompt > limit);
  const warnings = [
    tooLong > 0 && `${countOf(tooLong, 'prompt')} would not fit its limit of ${formatCount(limit)} tokens.`,
    bill.low !== bill.high && `It could be from ${formatMoney(bill.low)} to ${formatMoney(bill.high)}.`,
    ...bill.reasons.map(({ text }) => text),
    standard > 0 &&
      `It has no price for the service tier or region of ${countOf(standard, 'request')}, so the standard price is used.`,
    moved > 0 && `Token counts are kept as logged. ${TOKENIZER_NOTE}`,
  ];
  const stayed = requests.length - moved;
  const working = [
    moved > 0 &&
      `${countOf(moved, 'request')} replayed with ${cache ? `its ${cacheName(cache)}` : 'no cache'}, the cheapest way here.`,
    stayed > 0 && `${countOf(stayed, 'request')} already on this model, with tokens as logged.`,
    `Prices are those of ${formatDay(now)}.`,
  ];
  return {
    kind: 'model',
    id: model.id,
    name: model.name,
    cost: ledgerOf(batches).bill().total - saving,
    saving,
    bill,
    working: working.filter(Boolean).join(' '),
    warning: warnings.filter(Boolean).join(' '),
    route: modelRoute(model.id),
  };
}
