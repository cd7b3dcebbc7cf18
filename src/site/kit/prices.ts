import { useMemo } from 'preact/hooks';
import type { Dataset, Model } from '../../core/engine/dataset.ts';
import { allModels } from '../../core/engine/models.ts';
import { type Time, timeOf } from '../../core/engine/time.ts';

/** The props that lead an island to its prices. */
export interface IslandData {
  /** Names the prices that it asked for. A page holds those of all its islands together, once. */
  priceList: string;
  /** The ids of the models to offer, with spaces between. By default, all of the list's. */
  offered?: string;
  /** The build date. */
  day: string;
}

export interface Prices {
  dataset: Dataset;
  models: Model[];
  at: Time;
}

/** The id of the element that holds a page's prices. */
export const PRICES_ELEMENT = 'page-prices';

/** Datasets as JSON, by name, for rendering on the server. The build fills it. */
export const priceLists = new Map<string, string>();

export function pricesJson({ priceList }: Pick<IslandData, 'priceList'>): string {
  if (!import.meta.env.SSR) return document.getElementById(PRICES_ELEMENT)?.textContent ?? '';
  const json = priceLists.get(priceList);
  if (!json) throw new Error(`This page has no price list "${priceList}".`);
  return json;
}

const parsed = new Map<string, Omit<Prices, 'at'>>();

export function pricesNamed(priceList: string): Omit<Prices, 'at'> {
  let prices = parsed.get(priceList);
  if (!prices) {
    const dataset: Dataset = JSON.parse(pricesJson({ priceList }));
    prices = { dataset, models: allModels(dataset) };
    parsed.set(priceList, prices);
  }
  return prices;
}

export function usePrices({ priceList, offered, day }: IslandData): Prices {
  return useMemo(() => {
    const { dataset, models } = pricesNamed(priceList);
    const ids = offered?.split(' ');
    return { dataset, models: ids ? models.filter(({ id }) => ids.includes(id)) : models, at: timeOf(day) };
  }, [priceList, offered, day]);
}
