/** Lists the usage that has no price, with the reason, and says whether the rest is a fair sample. */

import type { Bill } from '../../../core/engine/bill.ts';
import { listOf } from '../../../core/text/format.ts';
import { lineName } from '../../../core/text/names.ts';
import { noRatesText, unpricedText } from '../../../core/text/unpriced.ts';
import type { Tokens } from '../ledger.ts';
import { billRow, NO_MODEL, termsOf } from '../price.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';
import type { Pricing } from '../rows/pricings.ts';
import { ledgerOf, type ModelSummary } from '../summary.ts';

export type UnpricedKind = 'no-model' | 'unknown-model' | 'unknown-host' | 'no-price';

/** A name in the log that is not known. An alias for it gives its requests a price. */
export interface UnknownName {
  name: string;
  /** `host-and-model`: an unknown host in front of a model, such as `ollama/deepseek-flash`. */
  names: 'model' | 'host' | 'host-and-model';
  /** The model's id with no host, and its maker where that is known. */
  modelId: string;
  maker?: string;
}

export interface UnpricedUsage {
  model: string;
  kind: UnpricedKind;
  unknownNames: UnknownName[];
  reason: string;
  requests: number;
  tokens: Tokens;
}

function kindOf({ model, notFound }: Pricing): UnpricedKind {
  if (notFound?.kind === 'unknown-model' || notFound?.kind === 'unknown-host') return notFound.kind;
  return model || notFound ? 'no-price' : 'no-model';
}

function reasonFor({ pricing: { model, notFound, tariff }, traits, at }: PricedRow, bill: Bill): string {
  if (notFound) return unpricedText(notFound);
  if (!model) return 'The records name no model.';
  if (!tariff.card) return noRatesText(model, termsOf(traits, at));
  const charges = bill.lines.filter(({ rate }) => rate === undefined).map((line) => `"${lineName(line)}"`);
  return `There is no price for ${listOf([...new Set(charges)], 'or')} on this model, so that part is left out.`;
}

function unknownNameIn({ pricing: { notFound }, traits }: PricedRow): UnknownName | undefined {
  if (!notFound || notFound.kind === 'hosts-not-loaded') return undefined;
  const known = { name: traits.model ?? '', modelId: notFound.id, maker: notFound.model?.provider.id };
  if (notFound.kind === 'unknown-model') return { ...known, names: 'model' };
  if (notFound.kind !== 'unknown-host') return undefined;
  const host = traits.platform;
  return host !== undefined && host === notFound.host
    ? { ...known, name: host, names: 'host' }
    : { ...known, names: 'host-and-model' };
}

export function unpricedOf(rows: Rows, models: ModelSummary[]): UnpricedUsage[] {
  const incomplete = new Set(models.filter(({ bill }) => !bill.complete).map(({ id }) => id));
  if (incomplete.size === 0) return [];
  const lacking = rows.filter((row) => incomplete.has(row.modelId) && !(row.model && billRow(row).complete));
  return Array.from(
    lacking.groupBy(({ modelId }) => modelId),
    ([model, group]) => {
      const first = group.get(0);
      const ledger = ledgerOf(group);
      return {
        model,
        kind: kindOf(first.pricing),
        unknownNames: [...group.groupBy(({ traits }) => `${traits.platform} ${traits.model}`).values()].flatMap(
          (named) => unknownNameIn(named.get(0)) ?? [],
        ),
        reason: reasonFor(first, ledger.bill()),
        requests: group.sum(({ requests }) => requests),
        tokens: ledger.tokens(),
      };
    },
  );
}

/** A smaller change in the share of the prompts that was read leaves the advice as it is. */
const NEGLIGIBLE_SHIFT = 0.05;

const isPriced = (row: PricedRow): boolean => !!row.tariff.card && (!row.layout.extras || billRow(row).complete);

const readShareOf = (rows: Rows): number => rows.sum(({ read }) => read) / rows.sum(({ prompt }) => prompt);

/** Unpriced rows share a cache with the priced rows of their model and host. A row with no model may belong to any. */
export function pricedRowsAreBiased(rows: Rows): boolean {
  if (rows.every(isPriced)) return false;
  const byModel = rows.groupBy(({ modelId }) => modelId);
  const unnamed = byModel.get(NO_MODEL) ?? rows.slice(0, 0);
  const priced = rows.filter(isPriced);
  const shifts = (part: Rows, whole: Rows): boolean =>
    part.length > 0 && Math.abs(readShareOf(part) - readShareOf(whole)) > NEGLIGIBLE_SHIFT;
  return (
    shifts(priced, priced.concat(unnamed)) ||
    [...byModel.values()].some((ofModel) => shifts(ofModel.filter(isPriced), ofModel))
  );
}
