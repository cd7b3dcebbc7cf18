/** The limits of every input, for the library, the command line and the page alike. */
import { MAX_TOKENS } from '../../core/text/number-fields.ts';
import type { NumberRule } from '../../core/text/parse.ts';
import { MAX_SKEW } from './arrivals/key-bands.ts';

const TOKENS = { min: 0, max: MAX_TOKENS };
export const SHARE = { min: 0, max: 1, decimal: true };

export const LIMITS = {
  sharedPrefix: TOKENS,
  prefix: { ...TOKENS, min: 1 },
  input: TOKENS,
  output: TOKENS,
  perDay: { min: 0.01, max: 1e9, decimal: true },
  keys: { min: 1, max: 1e9 },
  skew: { min: 0, max: MAX_SKEW, decimal: true },
  fanOut: { min: 1, max: 100_000, decimal: true },
  burstiness: { min: 0, max: 20, decimal: true },
  bursts: { min: 0.01, max: 1440, decimal: true },
  burstMinutes: { min: 1, max: 10_080, decimal: true },
  bucketMinutes: { min: 5, max: 60 },
  firstWeekday: { min: 1, max: 7 },
  utcOffset: { min: -12, max: 14, decimal: true },
  coldStarts: { min: 0, max: 1e9, decimal: true },
  hourlyCount: { min: 0, max: 1e12, decimal: true },
  turns: { min: 1, max: 2000, decimal: true },
  maxTurns: { min: 1, max: 2000 },
  growth: TOKENS,
  pauseShare: SHARE,
  pauseMinutes: { min: 0, max: 10_080, decimal: true },
  editShare: SHARE,
  compactAt: TOKENS,
  summary: TOKENS,
  discount: { ...SHARE, max: 0.99 },
  hitRate: SHARE,
  lifetimeMinutes: { min: 1, max: 10_080, decimal: true },
  minimum: TOKENS,
  months: { min: 1, max: 60 },
  monthlyGrowth: { min: -0.9, max: 1, decimal: true },
  price: { min: 0, max: 10_000, decimal: true, symbol: '$' },
} as const satisfies Record<string, NumberRule>;

export const MAX_DAYS = 366;
/** A year of hours, or a month of five minutes. */
export const MAX_COUNTS = 31 * 288;
export const LONGEST_TEXT = 200;

export const isWithin = (value: unknown, { min, max, decimal }: NumberRule): boolean =>
  typeof value === 'number' && value >= min && value <= max && (decimal || Number.isInteger(value));
