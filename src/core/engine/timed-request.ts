/** What the simulator is given. A request body, a workload and a log of counts all take this one form. */
import type { Cache } from './caches.ts';
import type { Time } from './time.ts';

/** A stretch of a prompt: one block of a request body, or one layer of a workload. */
export interface Segment {
  /**
   * Names the whole prefix that ends here: a hash of the text so far, or a name such as `tenant 7`. A name may come
   * back with more tokens, as a conversation does. Left out on text that is never sent again.
   */
  id?: string | number;
  tokens: number;
  /** How many of its tokens are the same as when this id was last sent. By default, all that both have. */
  unchanged?: number;
  /** The caller's breakpoint after this segment, with the lifetime that it asks for. */
  marker?: Cache;

  // Only request bodies need the rest.
  /** Providers that work by message use the end of the instructions and of each message. `false` is neither. */
  endsMessage?: false | 'instructions';
  /** The provider never puts its own breakpoint here, as on a thinking block. */
  unmarkable?: boolean;
  /** A tool call or result that follows another. Some providers count such a run as one position. */
  continuesRun?: boolean;
}

export interface TimedRequest {
  /** When the request starts. */
  at: Time;
  segments: Segment[];
  output: number;
  /** The cache whose entries the provider places: at the end of the prompt, or anywhere. */
  automatic?: Cache;
  /** Milliseconds until the response begins, and until it ends. Both are 0 by default. */
  startsAfter?: number;
  endsAfter?: number;
  /** Leading tokens that traffic outside the simulation keeps cached, such as a common system prompt. */
  warm?: number;
  /** How many of its first segments any later request sends again, where that is known. Only their entries are held. */
  recurring?: number;
  /** It may read, but asks the provider to write nothing. */
  readOnly?: boolean;
  /** A keep-alive request. It leaves out the end of the prompt, so later requests are not compared with it. */
  ping?: boolean;
}
