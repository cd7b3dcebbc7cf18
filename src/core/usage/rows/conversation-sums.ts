import { numberOfName } from '../../columns/names.ts';
import type { Usage } from '../../engine/usage.ts';
import type { Collector } from '../collector.ts';
import { addTo } from '../sums.ts';
import { newUsageColumns, setUsage, usageAt } from '../table/usage-columns.ts';

/** The usage so far of each conversation in a file. Few logs ask for it, so nothing is added up until one does. */
export class ConversationSums {
  readonly #collector: Collector;
  readonly #sums = newUsageColumns();
  #added = 0;

  constructor(collector: Collector) {
    this.#collector = collector;
  }

  of(conversation: string | undefined): Usage | undefined {
    const { records } = this.#collector;
    const names = records.first?.table.names;
    if (conversation === undefined || !names) return undefined;
    for (const { conversationNumber: number, usage, totals } of records.slice(this.#added))
      if (!totals?.summary) setUsage(this.#sums, number, addTo(usageAt(this.#sums, number), usage));
    this.#added = records.length;
    return usageAt(this.#sums, numberOfName(names, conversation));
  }
}
