/** Asks the prompt check about a pair of requests from a log, and spares it the pairs that it has already judged. */
import { upsert } from '../../../core/engine/collections.ts';
import { type Comparison, compare, isConversation, WORTH_MOVING } from '../../check/compare/comparison.ts';
import { playBoth } from '../../check/compare/reuse.ts';
import { findingsForTwo } from '../../check/findings/all.ts';
import type { Finding } from '../../check/findings/finding.ts';
import { settingFindings } from '../../check/findings/settings.ts';
import { cachingOff } from '../../check/findings/setup.ts';
import { isReply } from '../../check/read/prompt.ts';
import { type Call, tokensBefore } from '../../check/request/call.ts';
import { partingOf } from './parting.ts';
import type { LoggedBodies } from './store/logged-bodies.ts';
import { NOT_KEPT } from './store/texts.ts';

/** Two conversations of one product share their instructions, and perhaps some documents, but never a reply. */
function isOneConversation({ first, second, differences }: Comparison): boolean {
  const replies = new Set(first.prompt.blocks.filter(isReply).map(({ hash }) => hash));
  const startsAlike = differences.every(
    ({ section, index }) =>
      section !== 'messages' || first.prompt.blocks.slice(0, index).some((block) => block.section === section),
  );
  return startsAlike || second.prompt.blocks.some((block) => isReply(block) && replies.has(block.hash));
}

/** The check takes its two requests to be consecutive. In a log they may be unrelated, and differ by design. */
function isFaultInLog({ kind, level, path }: Finding, comparison: Comparison): boolean {
  const { first, second, differences, repeated } = comparison;
  if (level !== 'miss') return false;
  if (kind === 'history-rewritten' && !isOneConversation(comparison)) return false;
  if (kind === 'model-changed') return second.prompt.blocks.some(isReply) && isOneConversation(comparison);
  const difference = differences.find((each) => each.path === path);
  if (!difference || repeated - tokensBefore(second, difference.index) >= WORTH_MOVING) return true;
  // Nothing repeats after an edit to the newest turn, but the entry that ended there held the whole conversation.
  const isInNewestTurn = difference.index > first.prompt.blocks.findLastIndex(isReply);
  return (
    difference.section === 'messages' && isInNewestTurn && isConversation(comparison) && isOneConversation(comparison)
  );
}

/** In prefix order. */
function faultsIn(comparison: Comparison): Finding[] {
  const findings = findingsForTwo(comparison);
  const faults = findings.filter((each) => isFaultInLog(each, comparison));
  const isOtherModel = findings.some(({ kind }) => kind === 'model-changed');
  if (isOtherModel && faults[0]?.kind !== 'model-changed') return [];
  // The check speaks of a first and a second request, and a break is of many.
  return faults.map(
    (fault) => (fault.kind === 'no-breakpoint' && cachingOff(comparison.second, 'these requests')) || fault,
  );
}

const doubtfulSettingsIn = (comparison: Comparison): Finding[] =>
  settingFindings(comparison, playBoth(comparison)).filter(({ level }) => level === 'may');

export const withoutIndexes = (path = ''): string => path.replace(/\[\d+\]/g, '[]');

const gistOf = (findings: Finding[]): string => findings.map(({ kind, path }) => kind + withoutIndexes(path)).join();

export const isQuotable = ({ excerpt }: Finding): boolean => !NOT_KEPT.test(JSON.stringify(excerpt ?? ''));

export interface Judged {
  findings: Finding[];
  /** Whether the text in which the pair parts was kept. */
  hasText: boolean;
}

/** What the check said of the latest pair that parts in one way. */
interface Verdict extends Judged {
  /** How many pairs in a row it said that of, and how many have been taken on trust since. */
  agreed: number;
  trusted: number;
}

/** After this many alike verdicts, one pair is skipped before the next is compared, then two, and so on. */
const LEAST_AGREED = 16;
const MOST_VERDICTS = 20_000;

/** A fault breaks thousands of requests in the same way, and comparing text is slow. */
export class PairFindings {
  /** Each finding once. Its excerpt is from any pair in the log, and only shows whether real text was ever seen. */
  readonly distinct = new Map<string, Finding>();
  readonly #bodies: LoggedBodies;
  readonly #verdicts = new Map<string, Verdict>();

  constructor(bodies: LoggedBodies) {
    this.#bodies = bodies;
  }

  /** In prefix order. */
  faultsOf(first: Call, second: Call): Judged {
    return this.#findingsOf(first, second, faultsIn, 'faults');
  }

  /** The changed settings that may or may not lose the cache. */
  doubtfulSettingsOf(first: Call, second: Call): Judged {
    return this.#findingsOf(first, second, doubtfulSettingsIn, 'settings');
  }

  #findingsOf(first: Call, second: Call, judge: (comparison: Comparison) => Finding[], question: string): Judged {
    const bodies = this.#bodies;
    const { way, differingTexts } = partingOf(first, second);
    const hasText = differingTexts.every((hash) => bodies.hasText(hash));
    const key = `${question} ${way}`;
    const known = this.#verdicts.get(key);
    if (known) {
      const isSettled = known.hasText === hasText && known.trusted++ < known.agreed - LEAST_AGREED;
      const knowsBetter = known.hasText && !hasText && known.agreed >= LEAST_AGREED;
      if (isSettled || knowsBetter) return { findings: known.findings, hasText };
    }
    const comparison = compare(bodies.withText(first), bodies.withText(second));
    const findings = judge(comparison).map((finding) => this.#distinctOne(finding));
    const agreed = known && gistOf(known.findings) === gistOf(findings) ? known.agreed + 1 : 1;
    if (this.#verdicts.size >= MOST_VERDICTS) this.#verdicts.clear();
    this.#verdicts.set(key, { findings, hasText, agreed, trusted: 0 });
    return { findings, hasText };
  }

  #distinctOne(finding: Finding): Finding {
    const { kind, path, title, fix } = finding;
    // A copy, because an excerpt would keep the whole text that it was cut from.
    const distinct = upsert(this.distinct, `${kind} ${path} ${title} ${fix}`, () => structuredClone(finding));
    if (!isQuotable(distinct) && isQuotable(finding)) distinct.excerpt = structuredClone(finding.excerpt);
    return distinct;
  }
}
