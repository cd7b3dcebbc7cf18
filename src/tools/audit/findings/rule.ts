/** What a kind of finding is made of. Each kind is one file in `kinds/`, listed in `rules.ts`. */

import type { List } from '../../../core/columns/list.ts';
import type { Money } from '../../../core/engine/money.ts';
import type { Outcome } from '../../../core/engine/simulator.ts';
import type { Tariff } from '../../../core/engine/tariff.ts';
import type { Openings } from '../openings.ts';
import type { PricedRow, Rows } from '../rows/priced-row.ts';
import type { LinkedRequest, Requests, Thread } from '../threads.ts';

/** A request that read less than the one before it had cached. */
export interface Miss {
  request: LinkedRequest;
  previous: LinkedRequest;
  thread: Thread;
  /** What the simulator expects of it if its prefix had not changed. */
  outcome: Outcome;
}

export interface LinkedLog {
  rows: Rows;
  threads: List<Thread>;
  /** The timed requests of all threads. */
  requests: Requests;
  openings: Openings;
}

/** The rows of one finding, with its figures as text. */
export interface Facts {
  rows: Rows;
  amount: Money;
  /** `12 requests`. */
  requests: string;
  /** `40,000 tokens`. */
  tokens: string;
}

export interface Link {
  text: string;
  /** Relative to the site's root. */
  route: string;
}

export interface Wording {
  evidence: string;
  /** What the log cannot tell. */
  doubt?: string;
  fix: string;
  links: Link[];
}

export interface Remedy {
  /** An instruction, such as `Keep the prefix unchanged`. */
  name: string;
  /** The requests that it would help, where that is not all of the finding's. */
  helps?(row: PricedRow): boolean;
  /** In place of the finding's own fix. */
  howTo?: string;
}

export interface FindingRule {
  title: string;
  /** The amount rests on how much the prompts share, which a log does not show. It holds only for all rows together. */
  estimate?: true;
  /** The start of the prompt changed, so no other lifetime would have helped. */
  changesPrefix?: true;

  // A rule detects in one or more of three ways.
  /** Claims a miss. The first rule that does is its cause. */
  explains?(miss: Miss): boolean;
  /** Gives a cause to rows that have none, once the misses have theirs. */
  markCauses?(log: LinkedLog): void;
  /** For a loss in the price, not in the tokens: the tariff that the row could have paid. */
  cheaperTariff?(row: PricedRow): Tariff | undefined;

  words(facts: Facts): Wording;
  remedy?: Remedy;
}
