import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Dataset } from '../../../core/engine/dataset.ts';
import { toCsv } from '../../../core/text/csv.ts';
import { download } from '../../../site/kit/download.ts';
import { ServerDrawn } from '../../../site/kit/ServerDrawn.tsx';
import { NOT_LOADED, useLoaded } from '../../../site/kit/use-loaded.ts';
import { hashOf, isBudget } from '../budget/page-inputs.ts';
import { planCsvRows } from '../exports/csv.ts';
import { finish } from '../steps.ts';
import { termsOn } from './own-terms.ts';
import type { BudgetAccess } from './use-budget-tools.ts';
import type { PlanView } from './use-plan.ts';

interface Props {
  view: PlanView;
  dataset: Dataset;
  budget: BudgetAccess;
  /** Why the inputs on show have no result. A link or a file would then hold other inputs than these. */
  blocker: string | undefined;
}

const loadWriteUp = (): Promise<typeof import('./write-up.ts')> => import('./write-up.ts');
const WRITE_UP_ON_SERVER = import.meta.env.SSR ? await loadWriteUp() : undefined;

/** A printed page has no form, so it says the inputs in words. */
export function PrintedInputs({ view }: Pick<Props, 'view'>): JSX.Element {
  const { part, problem } = useLoaded(loadWriteUp, !view.isDrawn, WRITE_UP_ON_SERVER);
  const text = part?.describeRequest({ workload: view.planned.workload, options: view.options });
  return <ServerDrawn class="print-only">{text ?? problem}</ServerDrawn>;
}

/** Its code is in the page's first script, so that it works with no network. */
function saveCsv({ inputs, options, ranking, terms }: PlanView): void {
  const rows = planCsvRows(finish(ranking()), (model) => ({
    ...inputs,
    ...termsOn(terms, model),
    countedOn: options.countedOn.id,
  }));
  download('caching-plan.csv', toCsv(rows), 'text/csv');
}

export function Share({ view, dataset, budget, blocker }: Props): JSX.Element {
  const [latest, setLatest] = useState<Pick<Props, 'view' | 'blocker'> & { message: string; link?: string }>();
  const say = (message: string, link?: string): void => setLatest({ view, blocker, message, link });
  const linkOf = (): string => location.origin + location.pathname + hashOf(view.inputs);

  async function copyLink(): Promise<void> {
    if (blocker) return say(`Nothing was copied. ${blocker}`);
    const link = linkOf();
    try {
      await navigator.clipboard.writeText(link);
      say('Copied. The link holds these inputs and the price date.', link);
    } catch {
      say('Copy the link from here.', link);
    }
  }

  const save = (write: () => void): void => (blocker ? say(`Nothing was saved. ${blocker}`) : write());

  function saveMarkdown(): void {
    const write = (section?: string): Promise<void> =>
      loadWriteUp().then(
        (writeUp) => writeUp.saveMarkdown(view, linkOf(), section),
        () => say(NOT_LOADED),
      );
    if (isBudget(view.inputs)) budget.withTools(({ budgetSection }) => write(budgetSection(dataset, view.inputs)));
    else write();
  }

  const current = latest?.view === view && latest.blocker === blocker ? latest : undefined;
  return (
    <div class="share" data-screen-only>
      <div class="actions">
        <button type="button" class="primary" onClick={copyLink}>
          Copy link
        </button>
        <button type="button" aria-label="Save as Markdown" onClick={() => save(saveMarkdown)}>
          Markdown
        </button>
        <button type="button" aria-label="Save as CSV" onClick={() => save(() => saveCsv(view))}>
          CSV
        </button>
      </div>
      <p class={current && !current.link ? 'problem' : 'hint'} aria-live="polite">
        {current?.message}
      </p>
      {current?.link && (
        <input
          type="text"
          readOnly
          aria-label="Link"
          value={current.link}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </div>
  );
}
