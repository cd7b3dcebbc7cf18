/** One shape of usage object or row, as field names. Each cell lists dotted paths that are names for one number. */
import type { Agent } from '../../record.ts';

/** What tells apart programs that use the same names. Each is empty where the row does not say. */
export type Writer = Record<'scope' | 'event' | 'idField' | 'provider' | 'model', string>;

export interface Shape {
  name: string;
  /** The shape fits when `input` is present, and one of these too, if any are given. */
  when?: string;
  /** And one of these, if any are given. */
  needs?: string;
  input: string;
  /** Where programs give the same names different meanings: whether this is the shape of the one that logged it. */
  isWrittenBy?: (writer: Writer) => boolean;
  /**
   * Whether `input` includes reads and writes. `by-provider`: it does, except on `CACHE_OUTSIDE_INPUT`. `unknown`: the
   * numbers must show it, or else the user is asked.
   */
  includesCache: boolean | 'by-provider' | 'unknown';
  /** Where that is unknown, the names are a provider's own, so its convention holds on its models. */
  followsProvider?: true;
  /** Where that is unknown, the input includes both reads and writes or neither. */
  readsLikeWrites?: true;
  /** The stated fresh part of an inclusive input, which is only checked. */
  fresh?: string;
  /** Billed as fresh input, on top of `input`. */
  extraInput?: string;
  read?: string;
  write?: string;
  /** Objects whose keys split the writes, such as `ephemeral_1h_input_tokens`. `*` is the usage object itself. */
  lifetimes?: string;
  /** The writes by lifetime are not included in `write`. */
  splitIsExtra?: true;
  output: string;
  /** Billed as output, on top of `output`. */
  extraOutput?: string;
  /** Inside `output`, unless `total` shows that it is not. */
  reasoning?: string;
  /** The counts are the provider's own, so a maker that keeps reasoning apart does so here, with or without a total. */
  isProvidersOwn?: true;
  total?: string;
  /** The total covers every bucket. If it is only input plus output, the input includes the cache after all. */
  totalHasCache?: true;
  totalOmitsCacheOn?: RegExp;
  /** Keys of figures that repeat the counts in another measure, and are never billed. */
  repeats?: string;
  /** A count of zero is left out, so an absent output is no gap. */
  omitsZeros?: true;
  /** A fault of the writer that was fixed at a known time. `on` is tested on the write field's name and the model. */
  oldFault?: { before: number; leftOut: 'writes' | 'cache'; on: RegExp; note: string };
  /** Each row adds up many requests. */
  totals?: true;
  /** Each row adds up requests that are usually listed too (`sum`), or repeats one of them in less detail (`echo`). */
  summary?: 'sum' | 'echo';
  writesHidden?: true;
  /** A coding agent's log. A row that names no conversation belongs to that of its file. */
  agent?: Agent;
  /** Or to that of its folder. */
  folderIsConversation?: true;
  /** The host that bills these requests, whatever provider they name. */
  host?: string;
  /** Rows form a chain: a row's parent is the one before it, and its short id is unique only with its time. */
  isChain?: true;
}

/** Providers and models whose own count of input leaves out the cache. */
export const CACHE_OUTSIDE_INPUT = /anthropic|bedrock|claude/i;
/** These agents' other events give sizes in tokens, such as a tool result's. Their requests' events have those. */
export const AGENT_EVENT = /claude[-_]code|gemini[-_]cli/;

/** Each name under each parent. */
export const within = (parents: string, names: string): string =>
  parents
    .split(' ')
    .flatMap((parent) => names.split(/\s+/).map((name) => `${parent}.${name}`))
    .join(' ');
