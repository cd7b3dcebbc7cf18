/** A made-up month of one person's work with a coding agent, with the usual faults in it. */
import { type Cache, prefixCachesAt } from '../../core/engine/caches.ts';
import type { Dataset, Model } from '../../core/engine/dataset.ts';
import { allModels, lineUp } from '../../core/engine/models.ts';
import { type Call, replay } from '../../core/engine/replay.ts';
import { DAY, DAYS_IN_MONTH, HOUR, MINUTE, SECOND, type Time } from '../../core/engine/time.ts';
import type { UsageRecord } from '../../core/usage/record.ts';

const SYSTEM_PROMPT = 16_000;
const COMPACTS_AT = 150_000;

type Turn = Call & { model: Model; conversation: string; afterHuman: boolean; afterCompaction: boolean };
export type Between = (low: number, high: number) => number;

/** The same sample every time. */
export function seededBetween(): Between {
  let seed = 20_270_102;
  return (low, high) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return low + (seed % (high - low + 1));
  };
}

function pauseBeforeMessage(between: Between): number {
  const roll = between(1, 100);
  if (roll <= 42) return between(20, 240) * SECOND;
  return roll <= 95 ? between(6, 45) * MINUTE : between(70, 150) * MINUTE;
}

function conversationAt(start: Time, conversation: string, [usual, other]: [Model, Model], between: Between): Turn[] {
  const turns: Turn[] = [];
  let [at, prefix, model] = [start, SYSTEM_PROMPT + between(12_000, 22_000), usual];
  for (let message = 0, messages = between(3, 14); message < messages; message++) {
    if (message > 2 && between(1, 40) === 1) model = other;
    for (let step = 0, steps = between(2, 11); step < steps; step++) {
      const afterCompaction = prefix > COMPACTS_AT;
      if (afterCompaction) prefix = between(40_000, 50_000);
      const afterHuman = step === 0;
      const changed = afterCompaction || (afterHuman && between(1, 9) === 1);
      const shared = changed ? SYSTEM_PROMPT : prefix;
      const output = between(60, 900);
      turns.push({
        at,
        key: conversation,
        prefix,
        shared,
        suffix: 3,
        output,
        model,
        conversation,
        afterHuman,
        afterCompaction,
      });
      prefix += output + between(100, 2600);
      at += between(4, 25) * SECOND;
    }
    at += pauseBeforeMessage(between);
  }
  return turns;
}

/** Covers the month before `now`, on two models that were on sale then and offer a choice of lifetime. */
export function sampleRecords(dataset: Dataset, now: Time): UsageRecord[] {
  const start = Math.floor(now / DAY - DAYS_IN_MONTH) * DAY;
  const cacheOf = (model: Model): Cache | undefined => {
    const caches = prefixCachesAt(model, start).filter(({ renews, mode }) => renews && mode.promised);
    return caches.length > 1 ? caches[0] : undefined;
  };
  const candidates = lineUp(allModels(dataset), start).filter(cacheOf);
  const usual = candidates.find(({ family }) => family.includes('Opus')) ?? candidates[0];
  if (!usual) return [];
  const other = candidates.find(({ family }) => family.includes('Sonnet')) ?? usual;

  const between = seededBetween();
  const turns: Turn[] = [];
  for (let day = 0, count = 0; day < DAYS_IN_MONTH - 1; day++) {
    const isWeekend = [0, 6].includes(new Date(start + day * DAY).getUTCDay());
    for (let today = isWeekend ? 0 : between(1, 3); today > 0; today--) {
      const at = start + day * DAY + 8 * HOUR + between(0, 480) * MINUTE;
      turns.push(...conversationAt(at, `conversation-${++count}`, [usual, other], between));
    }
  }

  const steps = [...new Set([usual, other])].flatMap((model) => {
    const cache = cacheOf(model);
    return cache
      ? replay(
          cache,
          turns.filter((turn) => turn.model === model),
        )
      : [];
  });
  return steps
    .sort((a, b) => a.call.at - b.call.at)
    .map(({ call: { at, model, conversation, afterHuman, afterCompaction }, usage }, index) => ({
      format: 'Made-up sample',
      file: 'sample',
      line: index + 1,
      at,
      model: model.id,
      usage,
      agent: 'claude-code' as const,
      conversation,
      afterHuman,
      afterCompaction,
    }));
}
