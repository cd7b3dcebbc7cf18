/** Finds why a request could not read what an earlier one had cached. */
import type { List } from '../../../core/columns/list.ts';
import { reusableTokens, servesSharedPrefix } from '../../../core/engine/mechanics.ts';
import { isInvisible } from '../../check/compare/cause.ts';
import { isConversation, WORTH_MOVING } from '../../check/compare/comparison.ts';
import { settingChanges } from '../../check/compare/settings.ts';
import type { Finding, FindingKind } from '../../check/findings/finding.ts';
import { isReply } from '../../check/read/prompt.ts';
import { type Call, tokensBefore } from '../../check/request/call.ts';
import { isQuotable, PairFindings } from './pair-findings.ts';
import { partingBlock } from './parting.ts';
import { holdsPath, repeatedIn } from './repeated.ts';
import type { LoggedBodies } from './store/logged-bodies.ts';
import type { TracedRequest } from './traced-request.ts';

/** What one pair of requests shows. */
interface FaultInPair {
  finding: Finding;
  /** Another fault, which would stop the match once this one is fixed, and the tokens before its block. */
  behind?: Finding;
  beforeBehind: number;
  isBehindInMessages: boolean;
  /** The estimated tokens that the request would have read without either. */
  readable: number;
  /** The number of the earlier request, and the first block in which the two differ. */
  relative: number;
  block: number;
  /** The earlier request against which the finding shows, and whether the text in which the two part was kept. */
  witness: number;
  hasText: boolean;
  /** The hash of the last text that both hold, or 0. */
  lastRepeated: number;
}

export interface PairFault {
  /** The earlier request. */
  first: Call;
  fault: FaultInPair;
}

/** With its place among the versions of the prompt, which only the whole log shows. */
export interface Fault extends FaultInPair {
  isInMessages: boolean;
  /** Ids for `PrefixUses`: the request's prefix to the end of `block`, its relative's, and all before its messages. */
  ownPrefix: number;
  oldPrefix: number;
  setup: number;
  /** How many conversations had begun with that `setup` by then. */
  openers: number;
}

const UNNAMED_EDITS: FindingKind[] = ['system-changed', 'tools-changed', 'history-rewritten', 'changing-prefix'];
const UNMARKED: FindingKind[] = ['no-breakpoint', 'breakpoint-after-change'];
const NAMED_EDITS: FindingKind[] = ['timestamp', 'id', 'name', 'whitespace', 'line-endings', 'unicode', 'key-order'];

/** The check saw that text changed, and could not say what changes in it. */
const isUnnamedEdit = ({ kind }: Finding): boolean => UNNAMED_EDITS.includes(kind);

export const isEditedPrefix = ({ kind }: Finding): boolean => kind === 'system-changed' || kind === 'tools-changed';

/** When a timestamp is first added, the text has only changed. Later pairs show what changes there. */
export const isNameFor = (unnamed: Finding, other: Finding): boolean =>
  isUnnamedEdit(unnamed) && NAMED_EDITS.includes(other.kind) && other.path === unnamed.path;

/** Spacing or key order can change every piece of a text, and a short text with a timestamp in it is only one piece. */
function retouchedTexts({ prompt: { blocks } }: Call, findings: Finding[]): string[] {
  const isShort = (path?: string): boolean =>
    blocks.some(({ text, contents }) => !contents.pieces && text?.path === path);
  return findings
    .filter(
      ({ kind, path }) => isInvisible(kind) || kind === 'key-order' || (NAMED_EDITS.includes(kind) && isShort(path)),
    )
    .map(({ path = '' }) => path);
}

/** The message in which a conversation parts from its last turn. Only its text can show that it is nearly the same. */
function mayBeRetouched(first: Call, second: Call): string[] {
  const block = second.prompt.blocks[partingBlock(first, second)];
  return block?.section === 'messages' && isConversation({ first, second }) ? [block.path] : [];
}

/** The tools that a next turn read though its last turn lacked them, because other conversations had cached them. */
function addedToolsRead(call: Call, first: Call, read: number): number {
  const { blocks } = call.prompt;
  const toolTokens = (each: Call): number =>
    tokensBefore(each, each.prompt.blocks.findLastIndex(({ section }) => section === 'tools') + 1);
  const added = Math.min(toolTokens(call), read) - toolTokens(first);
  const isNextTurn = (): boolean =>
    blocks.slice(0, blocks.findLastIndex(isReply) + 1).some(({ hash }) => hash === first.prompt.blocks.at(-1)?.hash);
  return added > 0 && isNextTurn() ? added : 0;
}

type FaultBehind = Pick<Fault, 'behind' | 'beforeBehind' | 'isBehindInMessages'>;

const NONE_BEHIND: FaultBehind = { behind: undefined, beforeBehind: 0, isBehindInMessages: false };

/** The next fault that a pair shows. A text that has only changed must strand what both requests hold. */
function faultBehind(call: Call, later: Finding[], readable: number): FaultBehind {
  for (const behind of later) {
    const { kind, path = '' } = behind;
    const block = call.prompt.blocks.findIndex((each) => holdsPath(each, path));
    const beforeBehind = block === -1 ? readable : tokensBefore(call, block);
    const strandsText = isUnnamedEdit(behind) && readable - beforeBehind >= WORTH_MOVING;
    const isBehindInMessages = call.prompt.blocks[block]?.section === 'messages';
    if (NAMED_EDITS.includes(kind) || strandsText) return { behind, beforeBehind, isBehindInMessages };
  }
  return NONE_BEHIND;
}

export class FaultFinder {
  readonly #findings: PairFindings;

  constructor(bodies: LoggedBodies) {
    this.#findings = new PairFindings(bodies);
  }

  /** `read` is what the simulator has the request read, and `cached` what it leaves in the cache. */
  faultOf(call: Call, earlier: TracedRequest[], read: number, cached: number): PairFault | undefined {
    const { cache } = call;
    const readableOf = (first: Call, repeated: number): number => {
      const added = addedToolsRead(call, first, read);
      const shared = Math.min(Math.min(repeated, first.tokens) + added, cached || Infinity);
      // Whole blocks and a re-billed tail would limit the read without the fault too.
      return cache ? reusableTokens(cache, shared, call.tokens, servesSharedPrefix(cache) ? first.tokens : shared) : 0;
    };
    const isWorthReading = (readable: number): boolean => readable - read >= WORTH_MOVING;
    const closestFirst = earlier
      .map((relative) => {
        const first = relative.call();
        const { tokens, lastText = 0 } = repeatedIn(call, first);
        return { first, relative: relative.number, readable: readableOf(first, tokens), lastRepeated: lastText };
      })
      .filter(({ first, readable }) => {
        if (isWorthReading(readable)) return true;
        const texts = mayBeRetouched(first, call);
        return texts.length > 0 && isWorthReading(readableOf(first, repeatedIn(call, first, texts).tokens));
      })
      .sort((a, b) => b.readable - a.readable);

    let found: PairFault | undefined;
    for (const { first, relative, readable: byHashes, lastRepeated } of closestFirst) {
      const block = partingBlock(first, call);
      // Two features may have the same tools and nothing else. An edit is a fault only if it strands repeated text.
      const strandsText = byHashes - tokensBefore(call, block) >= WORTH_MOVING;
      const { findings, hasText } = this.#findings.faultsOf(first, call);
      const [finding, ...later] = findings.filter((each) => strandsText || !isEditedPrefix(each));
      if (!finding) continue;
      const retouched = retouchedTexts(call, findings);
      const readable = retouched.length > 0 ? readableOf(first, repeatedIn(call, first, retouched).tokens) : byHashes;
      if (!isWorthReading(readable)) continue;
      const shown = { finding, witness: relative, hasText };
      found ??= {
        first,
        fault: { readable, relative, block, lastRepeated, ...shown, ...faultBehind(call, later, readable) },
      };
      if (isNameFor(found.fault.finding, finding)) Object.assign(found.fault, shown);
      if (!isUnnamedEdit(found.fault.finding)) break;
    }
    return found;
  }

  /**
   * A conversation whose own turns have expired could still read the setup that others keep cached. Two first turns
   * show whether a breakpoint for it is missing.
   */
  unmarkedSetupOf(call: Call, opener: Call, other: TracedRequest, read: number, setup: number): PairFault | undefined {
    if (opener.id !== call.id || settingChanges(opener, call).length > 0) return undefined;
    const found = this.faultOf(opener, [other], read, setup);
    return found && UNMARKED.includes(found.fault.finding.kind) ? found : undefined;
  }

  /** A fault against requests that have expired. It costs nothing now, but a longer lifetime would not be read. */
  hiddenFindingOf(call: Call, expired: TracedRequest[], matched: number, cached: number): Finding | undefined {
    const finding = this.faultOf(call, expired, matched, cached)?.fault.finding;
    return finding && [...NAMED_EDITS, 'tools-reordered'].includes(finding.kind) ? finding : undefined;
  }

  /** A changed setting that only may lose the cache, such as a routing key, is the cause when the log shows that it did. */
  settingFaultOf(call: Call, earlier: TracedRequest, readable: number): PairFault | undefined {
    const first = earlier.call();
    if (settingChanges(first, call).length === 0) return undefined;
    const { findings, hasText } = this.#findings.doubtfulSettingsOf(first, call);
    const [finding, relative, block] = [findings[0], earlier.number, partingBlock(first, call)];
    if (!finding) return undefined;
    const shown = { finding, witness: relative, hasText };
    return { first, fault: { readable, relative, block, lastRepeated: 0, ...shown, ...NONE_BEHIND } };
  }

  /** An edit whose text was never kept takes the name of another edit at its place. */
  nameUnquoted(requests: List<TracedRequest>): void {
    const all = [...this.#findings.distinct.values()];
    const unquoted = all.filter((finding) => isUnnamedEdit(finding) && !isQuotable(finding));
    const names = new Map(unquoted.map((finding) => [finding, all.find((other) => isNameFor(finding, other))]));
    if (names.size === 0) return;
    for (const request of requests) request.finding &&= names.get(request.finding) ?? request.finding;
  }
}
