/** The page starts with the makers' own prices. The hosts' prices, and the code that looks them up, load when needed. */
import { useCallback, useMemo } from 'preact/hooks';
import type { Dataset, Model } from '../../../core/engine/dataset.ts';
import { allModels, findModel } from '../../../core/engine/models.ts';
import { FieldError } from '../../../core/text/field-names.ts';
import { withHostPrices } from '../../../site/kit/host-prices.ts';
import { useLoaded } from '../../../site/kit/use-loaded.ts';
import type { PageInputs } from '../budget/page-inputs.ts';
import { priceOn } from '../model-plan.ts';
import { planOptions, type WorkloadTerms } from '../workload.ts';

/** What is on sale, and the ways to find it. */
export interface Market extends Pick<typeof import('../offerings.ts'), 'priceWorkload' | 'offeringsOf' | 'soldOn'> {
  dataset: Dataset;
}

const LOADING = "The hosts' prices are loading.";

function needsLookUp(dataset: Dataset, { model, countedOn, platform, regional }: WorkloadTerms): boolean {
  const isOtherName = (name?: string): boolean =>
    name !== undefined && !allModels(dataset).some(({ id }) => id === name);
  return platform !== undefined || regional === true || isOtherName(model) || isOtherName(countedOn);
}

export const makersMarket = (dataset: Dataset): Market => ({
  dataset,
  priceWorkload(_, planned, at) {
    if (needsLookUp(dataset, planned)) throw new FieldError('platform', LOADING);
    const [listed, countedOn] = [planned.model, planned.countedOn].map((id) =>
      id ? findModel(dataset, id, at) : undefined,
    );
    return priceOn(listed as Model, planned, planOptions(planned, at, countedOn));
  },
  offeringsOf: (_, models) => models,
  soldOn: allModels,
});

/** `waiting` says why the inputs cannot be priced yet. */
export function useMarket(makersOnly: Dataset, inputs: PageInputs): { market: Market; waiting: string | undefined } {
  const workloads = [inputs, ...(inputs.others ?? []).flatMap((plan) => plan.workloads)];
  const needed = workloads.some((terms) => terms && needsLookUp(makersOnly, terms));
  const load = useCallback(async (): Promise<Market> => {
    // The prices come first. With no network they fail and can be tried again, while a failed import is remembered.
    const dataset = await withHostPrices(makersOnly);
    return { ...(await import('../offerings.ts')), dataset };
  }, [makersOnly]);
  const { part, problem } = useLoaded(load, needed);
  const market = useMemo(() => part ?? makersMarket(makersOnly), [part, makersOnly]);
  return { market, waiting: needed && !part ? (problem ?? LOADING) : undefined };
}
