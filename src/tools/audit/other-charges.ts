/** Findings and replays move text between the input, write and read prices. These keep other charges out of that. */
import { EXTRAS, type Extra, isMedium, MEDIA } from '../../core/engine/extras.ts';
import type { Tariff } from '../../core/engine/tariff.ts';
import type { Usage } from '../../core/engine/usage.ts';

const isInPrompt = (extra: Extra): boolean => isMedium(extra) && MEDIA[extra].of !== 'output';

/** False where a charge is unpriced, or the prompt holds audio with its own price: a log does not show where it stands. */
export function promptIsPricedAsText({ extras }: Usage, tariff: Tariff): boolean {
  return (
    !extras ||
    EXTRAS.every((extra) => {
      const rate = tariff.extras?.[extra]?.rate;
      if (!extras[extra]) return true;
      return isMedium(extra) && isInPrompt(extra) ? rate === tariff[MEDIA[extra].of]?.rate : rate !== undefined;
    })
  );
}

/** `replayed`, with the logged request's tool calls and media output, which caching does not change. */
export function withChargesOf({ extras }: Usage, replayed: Usage): Usage {
  if (!extras) return replayed;
  const kept = EXTRAS.filter((extra) => extras[extra] && !isInPrompt(extra));
  return { ...replayed, extras: Object.fromEntries(kept.map((extra) => [extra, extras[extra]])) };
}
