/** The input for the hit rate of a cache that does not guarantee its hits. It is a percentage. */
import { type Assumptions, prefixCachesAt } from '../../core/engine/caches.ts';
import type { Model } from '../../core/engine/dataset.ts';
import type { Time } from '../../core/engine/time.ts';
import { percentField } from '../../core/text/number-fields.ts';
import { modelWithId } from './example.ts';

export interface AssumedHitRate {
  /** Percent. Left out, it is the dataset's figure for the model. A cache that guarantees hits ignores it. */
  hitRate?: number;
}

export const HIT_RATE_FIELD = percentField('Assumed hit rate', 'Of the requests that could hit');

export const assuming = ({ hitRate }: AssumedHitRate): Assumptions =>
  hitRate === undefined ? {} : { hitRate: hitRate / 100 };

/** What the input shows until the reader edits it. */
export const hitRateOfModel =
  (models: Model[], at: Time) =>
  ({ model }: { model: string }): number =>
    Math.round((prefixCachesAt(modelWithId(models, model), at)[0]?.hitRate ?? 1) * 1000) / 10;
