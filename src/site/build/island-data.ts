import { hash } from 'node:crypto';
import type { Dataset, Model, Provider } from '../../core/engine/dataset.ts';
import { allModels } from '../../core/engine/models.ts';
import { dayOf, inForce } from '../../core/engine/time.ts';
import { type IslandData, PRICES_ELEMENT, priceLists } from '../kit/prices.ts';
import { AT, dataset, releasedModels } from './build.ts';

/** Wording that only the reference pages show. Islands link there instead. */
const PROSE_FIELDS = new Set([
  'sources',
  'source',
  'checked',
  'text',
  'events',
  'doubts',
  'enable',
  'usageField',
  'url',
  'measurements',
]);

/** What pricing a first-party request on the build date does not need. */
const LOOK_UP_FIELDS = new Set([
  'aliases',
  'invalidatedBy',
  'isolation',
  'platformMinimums',
  'tokenizer',
  'tokenFactor',
  'approximate',
  'directory',
  'extras',
]);

const idsOf = (models: Model[]): string => models.map(({ id }) => id).join(' ');

function serialise(models: Model[], whole: boolean): string {
  const providers = dataset.providers.flatMap((provider): Provider[] => {
    const entries = provider.models
      .filter((entry) => models.some((model) => model.id === entry.id))
      .map((entry) => (whole ? entry : { ...entry, cards: [inForce(entry.cards, AT) ?? []].flat() }));
    return entries.length > 0 ? [{ ...provider, models: entries }] : [];
  });
  const slice: Dataset = { ...dataset, providers };
  return JSON.stringify(slice, (key, value) => {
    if (PROSE_FIELDS.has(key) || (!whole && LOOK_UP_FIELDS.has(key))) return undefined;
    return key === 'notes' ? value.filter((note: { grade?: string }) => note.grade) : value;
  });
}

interface PriceRequest {
  models: Model[];
  whole: boolean;
}

/** What islands have asked for, by the name in their props. */
const requests = new Map<string, PriceRequest>();

function request(models: Model[], whole: boolean): IslandData {
  const priceList = `prices-${hash('sha1', `${whole} ${idsOf(models)}`).slice(0, 8)}`;
  if (!requests.has(priceList)) {
    requests.set(priceList, { models, whole });
    priceLists.set(priceList, serialise(models, whole));
  }
  return { priceList, day: dayOf(AT) };
}

/** For a worked example: the prices of the build date. A link can name any released model, so all are the default. */
export const exampleData = (models?: Model[]): IslandData => ({
  ...request(models ?? releasedModels, false),
  offered: models && idsOf(models),
});

/** For a tool: every card, alias and modifier, so that it can price any date. */
export const toolData = (): IslandData => request(allModels(dataset), true);

/** One element with the prices that all of a page's islands asked for, and no others. */
export function pricesElementFor(html: string): string {
  const named = [...requests].filter(([name]) => html.includes(name));
  if (named.length === 0) return '';
  const json = serialise(
    named.flatMap(([, { models }]) => models),
    named.some(([, { whole }]) => whole),
  );
  return `<script type="application/json" id="${PRICES_ELEMENT}">${json.replaceAll('<', '\\u003c')}</script>`;
}

export interface LoadingProps {
  /** Loads its code only when the reader uses it. For a page whose calculators together are over its size budget. */
  onUse?: boolean;
}

/** The value for `client:needed`. */
export const loadingOf = ({ onUse }: LoadingProps): true | 'on-use' => (onUse ? 'on-use' : true);
