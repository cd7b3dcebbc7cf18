/** How finely counts of traffic are kept. */
import { MAX_COUNTS } from '../limits.ts';

/** Within an hour, random arrivals have a variance equal to their mean. Well above that, the minutes matter. */
const UNEVEN = 1.5;

/** The sum of each run of `size` counts. */
export function summedBy(counts: number[], size: number): number[] {
  const sums = new Array<number>(counts.length / size).fill(0);
  counts.forEach((count, index) => {
    sums[Math.floor(index / size)] = (sums[Math.floor(index / size)] as number) + count;
  });
  return sums;
}

/** Hours, unless the traffic within an hour is more uneven than chance would make it. */
export function coarsest(counts: number[], bucketMinutes: number): { counts: number[]; bucketMinutes: number } {
  const perHour = 60 / bucketMinutes;
  const hours = summedBy(counts, perHour);
  const spread = counts.reduce((sum, count, index) => {
    const mean = (hours[Math.floor(index / perHour)] as number) / perHour;
    return mean > 0 ? sum + (count - mean) ** 2 / mean : sum;
  }, 0);
  const byChance = hours.filter((count) => count > 0).length * (perHour - 1);
  return spread > UNEVEN * byChance && counts.length <= MAX_COUNTS
    ? { counts, bucketMinutes }
    : { counts: hours, bucketMinutes: 60 };
}
