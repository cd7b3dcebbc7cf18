/** The planner's inputs, with the edits that change more than one of them. */
import type { Dataset } from '../../../core/engine/dataset.ts';
import { findModel } from '../../../core/engine/models.ts';
import type { Form } from '../../../site/kit/form/use-form.ts';
import type { PAGE_FIELDS, PageInputs } from '../budget/page-inputs.ts';
import type { Conflict } from '../input-fields.ts';
import { countedVolume } from '../inputs.ts';
import { type Sold, termsOn, typedTerms } from './own-terms.ts';

export type PlannerForm = Form<PageInputs, typeof PAGE_FIELDS>;

/** Inputs that decide how many conversations the reader's counts are. */
const SHARE_OUT_COUNTS: (keyof PageInputs)[] = ['shape', 'turns', 'countsAre'];

/** Shows a conflict beside its input, and keeps a volume that came from the reader's counts in step with them. */
export function plannerForm(typed: PlannerForm, conflict: Conflict | undefined): PlannerForm {
  const { values } = typed;
  return {
    ...typed,
    bind(name) {
      const binding = typed.bind(name);
      function enter(text: string): void {
        binding.enter(text);
        if (!SHARE_OUT_COUNTS.includes(name) || countedVolume(values) !== values.perDay) return;
        const { value, problem } = binding.field.parse(text);
        if (problem === undefined) typed.set({ perDay: countedVolume({ ...values, [name]: value }) });
      }
      if (conflict?.name !== name || binding.draft?.problem) return { ...binding, enter };
      return {
        ...binding,
        enter,
        draft: { text: binding.draft?.text ?? String(binding.value ?? ''), problem: conflict.problem },
      };
    },
  };
}

function soldAs(dataset: Dataset, { model, platform, date }: PageInputs): Sold {
  return { id: model, provider: { id: model }, ...findModel(dataset, model, date), platform };
}

/** The inputs after a change of model or host. The reader's prices stay with the one that they were typed for. */
export function movedTo(
  dataset: Dataset,
  values: PageInputs,
  change: Partial<Pick<PageInputs, 'model' | 'platform' | 'countedOn'>>,
): Partial<PageInputs> {
  const terms = termsOn(typedTerms(values, soldAs(dataset, values)), soldAs(dataset, { ...values, ...change }));
  return { ...terms, ...change, strategy: undefined };
}
