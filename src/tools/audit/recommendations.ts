/** What the reader could change, ranked by what it would have saved. */

import { compareMoney, type Money, shareOf } from '../../core/engine/money.ts';
import { formatMoney, formatPercent } from '../../core/text/format.ts';
import { code } from '../check/findings/finding.ts';
import type { Break } from './bodies/breaks.ts';
import { amountLost, type Loss, wordingOf } from './findings/findings.ts';
import type { Link } from './findings/rule.ts';
import { RULES } from './findings/rules.ts';
import type { WhatIf } from './replay/what-ifs.ts';

export interface Recommendation {
  /** An instruction, such as `Keep the prefix unchanged`. */
  name: string;
  saving: Money;
  /** A what-if gives a net saving. A finding gives what a perfect fix would save. */
  basis: 'what-if' | 'finding';
  /** The what-if that it comes from. */
  whatIfId?: string;
  /** The name and the saving. */
  sentence: string;
  howTo: string;
  doubt?: string;
  links: Link[];
}

type Unworded = Omit<Recommendation, 'sentence'>;

/** A smaller share of the bill is not worth anyone's time. */
const LEAST_SHARE = 0.01;

export const isWorthwhile = (amount: Money, total: Money): boolean => shareOf(amount, total) >= LEAST_SHARE;

const AGENTS_GUIDE: Link = { text: 'Caching in coding agents', route: 'agents/#habits-that-change-the-bill' };
const MIXED_TRAFFIC =
  'This is for the log as a whole. If it mixes several features, group it by feature, because each may need a different set-up.';

function changeForLoss({ kind, amount, rows: all }: Loss): Unworded[] {
  const { remedy } = RULES[kind];
  const rows = all.filter((row) => !(row.causeKind === kind && row.cause?.inBreak) && remedy?.helps?.(row) !== false);
  if (!remedy || rows.length === 0) return [];
  const saving = rows.length === all.length ? amount : amountLost(kind, rows);
  const { fix, doubt, links } = wordingOf({ kind, rows, amount: saving });
  return [{ name: remedy.name, saving, basis: 'finding', howTo: remedy.howTo ?? fix, doubt, links }];
}

function changeForBreak({ path, amount = 0n, title, fix, guide }: Break): Unworded {
  const name = path === undefined ? 'Fix the misses that the bodies show' : `Fix the misses at ${code(path)}`;
  const links = [{ text: 'Read the guide', route: guide }];
  return { name, saving: amount, basis: 'finding', howTo: `${title}. ${fix}`, links };
}

function changeForSetUp(whatIfs: WhatIf[], agent: boolean): Unworded[] {
  // A coding agent sets its own breakpoints and sends no pings. Its user can choose only the lifetime.
  const best = whatIfs.find(({ howTo, kind }) => howTo !== undefined && (!agent || kind === 'lifetime'));
  if (!best?.howTo) return [];
  const { id, name, saving, howTo, route } = best;
  const links = [{ text: 'Read the guide', route }];
  const instruction =
    best.kind === 'no-cache' ? 'Switch paid caching off' : `Use ${name.charAt(0).toLowerCase()}${name.slice(1)}`;
  return [
    {
      name: instruction,
      saving,
      basis: 'what-if',
      whatIfId: id,
      howTo,
      doubt: agent ? undefined : MIXED_TRAFFIC,
      links,
    },
  ];
}

export function withSentence(change: Unworded, total: Money, bill = 'the bill'): Recommendation {
  const { name, saving, basis } = change;
  const amount = `${formatMoney(saving)}, ${formatPercent(shareOf(saving, total))} of ${bill}`;
  return {
    ...change,
    sentence: `${name}. That would have saved ${basis === 'finding' ? 'up to' : 'about'} ${amount}.`,
  };
}

/** Greatest saving first. The changes overlap, so their savings do not add up. */
export function recommendationsOf(
  { losses, whatIfs, breaks }: { losses: Loss[]; whatIfs: WhatIf[]; breaks: Break[] },
  total: Money,
  agent: boolean,
): Recommendation[] {
  return [...changeForSetUp(whatIfs, agent), ...losses.flatMap(changeForLoss), ...breaks.map(changeForBreak)]
    .filter(({ saving }) => isWorthwhile(saving, total))
    .sort((a, b) => compareMoney(b.saving, a.saving))
    .map((change) => withSentence(agent ? { ...change, links: [...change.links, AGENTS_GUIDE] } : change, total));
}
