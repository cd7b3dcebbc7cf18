/** The plan in writing: its inputs for the printed page, and Markdown. */
import { download } from '../../../site/kit/download.ts';
import { planMarkdown } from '../exports/markdown.ts';
import { finish } from '../steps.ts';
import { termNotes } from './own-terms.ts';
import type { PlanView } from './use-plan.ts';

export { describeRequest } from '../describe-inputs.ts';

export function saveMarkdown(view: PlanView, link: string, budget?: string): void {
  const { planned, options, result, terms } = view;
  const ranking = finish(view.ranking());
  const notes = termNotes(
    terms,
    ranking.map(({ model }) => model),
  );
  const exported = { workload: planned.workload, options, chosen: result, ranking, termNotes: notes };
  download('caching-plan.md', planMarkdown(exported, link, budget), 'text/markdown');
}
