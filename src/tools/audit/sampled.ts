/** A sample of conversations gives advice. It is never the bill, and never a part of it. */
import type { Money } from '../../core/engine/money.ts';
import { countOf, formatMoney } from '../../core/text/format.ts';
import type { Audit, Audited } from './audit.ts';
import { withSentence } from './recommendations.ts';

export interface Sample {
  /** The share of all conversations that it holds. */
  percent: number;
  requests: number;
  cost: Money;
  /** Nothing else was given, so every figure in the report is the sample's. */
  isAlone: boolean;
}

/** A smaller sample of one table lies inside a larger one. */
function sampleOf({ audit, examination: { batches } }: Audited, isAlone: boolean): Sample {
  const percent = batches.reduce((most, { traits }) => Math.max(most, traits.samplePercent ?? 0), 0);
  return { percent, requests: audit.requests, cost: audit.bill.total, isAlone };
}

const nameOf = ({ percent }: Sample): string => `a sample of ${percent}% of conversations`;

function sharedPrefixCaveat({ percent }: Sample): string[] {
  const text =
    'A prefix that many conversations share is used less often in a sample than in the full traffic. So the what-ifs may overstate how often it expires.';
  return percent < 100 ? [text] : [];
}

export const SAMPLE_BILL = 'the sample’s bill';

/** The same advice, with sentences that say whose bill each share is of. */
function reworded(audit: Audit): Audit {
  const { changes, bill, groups } = audit;
  const list = groups?.list.map(({ advice, ...group }) => ({
    ...group,
    advice: advice && {
      ...advice,
      changes: advice.changes.map((change) =>
        withSentence(change, group.bill.total, 'this group’s bill in the sample'),
      ),
    },
  }));
  return {
    ...audit,
    changes: changes.map((change) => withSentence(change, bill.total, SAMPLE_BILL)),
    groups: groups && list && { ...groups, list },
  };
}

export function asSample(audited: Audited): Audited {
  const audit = reworded(audited.audit);
  const sample = sampleOf(audited, true);
  const headline = `This is ${nameOf(sample)}, not your whole bill. ${audit.headline}`;
  const caveats = [
    'Every amount here is for the sample only. For the whole bill, give the roll-up from "cachemath sql" as well.',
    ...sharedPrefixCaveat(sample),
    ...audit.caveats,
  ];
  return { ...audited, audit: { ...audit, sample, complete: false, headline, caveats } };
}

/** The totals of `whole`, with the advice and the conversations of `sampled`. */
export function advisedBy(whole: Audited, sampled: Audited): Audited {
  const sample = sampleOf(sampled, false);
  const { changes, findings, whatIfs, replay, withheld, conversations, groups } = reworded(sampled.audit);
  const adviceOf = new Map(groups?.list.map(({ key, advice }) => [key, advice]));
  const size = `${countOf(sample.requests, 'request')}, ${formatMoney(sample.cost)}`;
  const audit: Audit = {
    ...whole.audit,
    ...{ sample, changes, findings, whatIfs, replay, withheld, conversations },
    headline: `${whole.audit.headline} The findings and what-ifs come from ${nameOf(sample)} (${size}), and their amounts are for that sample only.`,
    caveats: [...whole.audit.caveats, ...sharedPrefixCaveat(sample)],
    groups: whole.audit.groups && {
      ...whole.audit.groups,
      list: whole.audit.groups.list.map((group) => ({ ...group, advice: adviceOf.get(group.key) })),
    },
  };
  return { audit, examination: whole.examination, sample: sampled.examination };
}
