import type { Usage } from '../../engine/usage.ts';
import { addTo, noUsage } from '../sums.ts';

/** More conversations than this are not open at once. One that has been quiet for twice as many is forgotten. */
const MOST_OPEN = 50_000;

/** The usage so far of each recent conversation. */
export class RecentSums {
  #newer = new Map<string, Usage>();
  #older = new Map<string, Usage>();

  get(conversation: string): Usage | undefined {
    return this.#newer.get(conversation) ?? this.#older.get(conversation);
  }

  add(conversation: string, usage: Usage): void {
    if (this.#newer.size >= MOST_OPEN) [this.#older, this.#newer] = [this.#newer, new Map()];
    this.#newer.set(conversation, addTo(this.get(conversation) ?? noUsage(), usage));
  }
}
