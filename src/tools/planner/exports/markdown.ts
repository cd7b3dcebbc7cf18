import { describeRequest } from '../describe-inputs.ts';
import type { ModelPlan } from '../model-plan.ts';
import { assumptionsOf, conversionNote, exclusions, rankingNotes } from '../notes.ts';
import type { Comparison } from '../strategies.ts';
import { headline, offeringName, runnerUp } from '../wording.ts';
import type { PlanRequest } from '../workload.ts';
import { rankingRows, receiptRows, strategyRows } from './tables.ts';

/** Names come from the reader, and must not become links, markup or more cells. */
export const escaped = (text: string): string => text.replace(/[\\|<>[\]*_`]/g, '\\$&').replace(/\s+/g, ' ');
export const bullets = (texts: string[]): string =>
  texts
    .filter(Boolean)
    .map((text) => `- ${escaped(text)}`)
    .join('\n');

export function markdownTable([header = [], ...rows]: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(escaped).join(' | ')} |`).join('\n');
}

export const markdownText = (blocks: (string | false | undefined)[]): string => blocks.filter(Boolean).join('\n\n');

export interface Exported extends PlanRequest {
  chosen: ModelPlan;
  ranking: Comparison[];
  /** What the ranking's other models were given of the reader's prices and discounts. */
  termNotes: string[];
}

/** `budget` is that section's own Markdown, where the plan has one. */
export function planMarkdown(exported: Exported, link: string, budget?: string): string {
  const { chosen, ranking, options } = exported;
  const parts = [
    '# Caching plan',
    `**${escaped(headline(chosen))}** ${runnerUp(chosen)}`.trim(),
    `${escaped(describeRequest(exported))} [Open in the planner](${link})`,
    bullets(chosen.warnings.map(({ text }) => text)),
    `## Strategies on ${escaped(offeringName(chosen.model))}`,
    markdownTable(strategyRows(chosen)),
    bullets([...assumptionsOf(chosen), conversionNote(chosen, options)]),
    chosen.best && `## Where the money goes\n\n${markdownTable(receiptRows(chosen.best.bill))}`,
    budget,
    '## Models',
    markdownTable(rankingRows(ranking)),
    escaped([...rankingNotes(ranking, options), ...exported.termNotes, ...exclusions(ranking)].join(' ')),
  ];
  return `${markdownText(parts)}\n`;
}
