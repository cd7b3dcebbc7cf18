/** Spots a rewritten history while a log is still being read, which is the only chance to keep its text. */
import { Hash } from '../../../../core/text/hash.ts';
import { type Block, isReply } from '../../../check/read/prompt.ts';
import { RecentHashes } from '../recent-hashes.ts';

const RECENT_REQUESTS = 2 ** 16;

export class Histories {
  /** For each request, a hash of all its messages, and one of those before its last reply. */
  readonly #seen = new RecentHashes(RECENT_REQUESTS);

  /** Gives whether an earlier request held the same messages before the last reply. It is true if there is no reply. */
  add(blocks: Block[]): boolean {
    const history = new Hash();
    let answered: number | undefined;
    let isInReply = false;
    for (const block of blocks) {
      if (block.section !== 'messages') continue;
      if (isReply(block) && !isInReply) answered = history.value;
      isInReply = isReply(block);
      history.mixHash(block.contents.hash);
    }
    const isKnown = answered === undefined || this.#seen.get(answered) !== undefined;
    // Examples that stand before every question were never a request of their own.
    if (answered !== undefined) this.#seen.set(answered, 0);
    this.#seen.set(history.value, 0);
    return isKnown;
  }
}
