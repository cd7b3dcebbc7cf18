import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Dataset } from '../../../core/engine/dataset.ts';
import { gradeOfPrices } from '../../../core/engine/grades.ts';
import { cardAt } from '../../../core/engine/tariff.ts';
import { formatRange, isUncertain } from '../../../core/text/bills.ts';
import { countOf, formatMoney } from '../../../core/text/format.ts';
import { ServerDrawn } from '../../../site/kit/ServerDrawn.tsx';
import { FIELDS } from '../input-fields.ts';
import { exclusions, rankingNotes } from '../notes.ts';
import type { Steps } from '../steps.ts';
import { type Comparison, isRanked } from '../strategies.ts';
import { strategyName } from '../wording.ts';
import { Checkbox } from './controls.tsx';
import { termNotes } from './own-terms.ts';
import { movedTo, type PlannerForm } from './planner-form.ts';
import { TYPING_PAUSE, useLater } from './use-later.ts';
import type { PlanView } from './use-plan.ts';

interface Props {
  view: PlanView;
  form: PlannerForm;
  dataset: Dataset;
}

/** A pointer from the answer to the ranking, which is a long way down. */
export function CheapestModel({ view }: Pick<Props, 'view'>): JSX.Element {
  const ranked = useLater(view.isDrawn ? undefined : view.ranking)?.filter(isRanked);
  const [first] = ranked ?? [];
  const link = first && (
    <a href="#every-model">
      Compare {countOf(ranked?.length ?? 0, 'model')}, from {formatMoney(first.best.bill.total)}
    </a>
  );
  return <ServerDrawn as="span">{ranked && (link ?? null)}</ServerDrawn>;
}

/** Rows are keyed by their place, because new text is far quicker to lay out than a moved row. */
function rowsOf(ranking: Comparison[], { result, options }: PlanView): JSX.Element[] {
  return ranking.filter(isRanked).map(({ model, best }, place) => {
    const card = cardAt(model, options.at);
    return (
      <li key={place} aria-current={model === result.model}>
        <button type="button" class="quiet" value={model.id}>
          {model.name}
        </button>
        <strong data-grade={card && gradeOfPrices(card, best.cache)}>{formatMoney(best.bill.total)}</strong>
        <span class="hint">{`${model.provider.name} · ${strategyName(best)}`}</span>
        <span class="hint range">{isUncertain(best.bill) && formatRange(best.bill)}</span>
      </li>
    );
  });
}

function* drawRanking(view: PlanView): Steps<{ notes: string; rows: JSX.Element[]; leftOut: string }> {
  const ranking = yield* view.ranking();
  const models = ranking.map(({ model }) => model);
  const notes = [...termNotes(view.terms, models), ...rankingNotes(ranking, view.options)].join(' ');
  return { notes, rows: rowsOf(ranking, view), leftOut: exclusions(ranking).join(' ') };
}

export function Ranking({ view, form, dataset }: Props): JSX.Element {
  const section = useRef<HTMLElement>(null);
  const draw = useMemo(() => (view.isDrawn ? undefined : () => drawRanking(view)), [view]);
  // An edit changes every row, so they wait until the typing stops. The ranking's own boxes answer at once.
  const drawn = useLater(draw, section.current?.matches(':focus-within') ? 0 : TYPING_PAUSE);

  /** One listener serves the rows that the build drew too. */
  function openRow({ target }: MouseEvent): void {
    const model = (target as Element).closest('button')?.value;
    if (!model) return;
    // The counts stay those of the model that they were typed for, so that the new answer is the row's figure.
    form.set(movedTo(dataset, form.values, { model, countedOn: view.options.countedOn.id }));
    document.getElementById(`${form.id}-model`)?.focus({ preventScroll: true });
    document.getElementById(form.id)?.scrollIntoView();
  }

  return (
    <section ref={section} class="ranking">
      <h2 id="every-model">Every model, cheapest first</h2>
      <p class="hint">
        Costs for 30 days. <ServerDrawn as="span">{drawn?.notes}</ServerDrawn>
      </p>
      <div data-screen-only>
        <Checkbox {...form.bind('all')} />
        <Checkbox {...form.bind('noPings')} id="plan-ranking-noPings" field={{ label: FIELDS.noPings.label }} />
      </div>
      <ServerDrawn as="ol" aria-labelledby="every-model" onClick={openRow}>
        {drawn?.rows}
      </ServerDrawn>
      <p class="hint">
        A range means that hits are not guaranteed, or that some billing is undocumented.{' '}
        <ServerDrawn as="span">{drawn?.leftOut}</ServerDrawn>
      </p>
    </section>
  );
}
