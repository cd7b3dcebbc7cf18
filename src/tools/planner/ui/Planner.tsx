import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Model } from '../../../core/engine/dataset.ts';
import { isRetired } from '../../../core/engine/models.ts';
import { type Time, timeOf } from '../../../core/engine/time.ts';
import { formatDay, formatMoney } from '../../../core/text/format.ts';
import { Answer, Calculator } from '../../../site/kit/Calculator.tsx';
import { useForm } from '../../../site/kit/form/use-form.ts';
import { type IslandData, pricesNamed, usePrices } from '../../../site/kit/prices.ts';
import { isBudget, PAGE_FIELDS, type PageInputs } from '../budget/page-inputs.ts';
import { inputsOf, ONE_MONTH, plannedOf } from '../inputs.ts';
import { PLANNER_ID } from '../link.ts';
import { SUPPORT_BOT, SUPPORT_BOT_MODEL } from '../support-bot.ts';
import { headline, runnerUp, strategyName, strategyPhrase } from '../wording.ts';
import { BudgetPanel } from './BudgetPanel.tsx';
import { type PlannerForm, plannerForm } from './planner-form.ts';
import { CheapestModel, Ranking } from './Ranking.tsx';
import { PrintedInputs, Share } from './Share.tsx';
import { Strategies } from './Strategies.tsx';
import { useBudgetTools } from './use-budget-tools.ts';
import { makersMarket, useMarket } from './use-market.ts';
import { type PlanView, usePlan } from './use-plan.ts';
import { VolumeChart } from './VolumeChart.tsx';
import { WakesLater } from './WakesLater.tsx';
import { WorkloadForm } from './WorkloadForm.tsx';

function Verdict({ view }: { view: PlanView }): JSX.Element {
  const { result, used } = view;
  const isOther = used && used.strategy !== result.best?.strategy;
  return (
    <div class="verdict">
      <Answer>{headline(result)}</Answer>
      <p>
        {isOther ? `Your plan has ${strategyPhrase(used)}, at ${formatMoney(used.bill.total)}.` : runnerUp(result)}{' '}
        <CheapestModel view={view} />
      </p>
      <PrintedInputs view={view} />
    </div>
  );
}

/** A provider can point an old id at a newer model, which is then the one that is priced. */
function Rerouted({ view: { inputs, listed }, models }: { view: PlanView; models: Model[] }): JSX.Element | null {
  const asked = models.find(({ id }) => id === inputs.model);
  if (!asked || asked.id === listed.id) return null;
  const retired =
    asked.retires && isRetired(asked, inputs.date) ? ` was retired on ${formatDay(asked.retires.on)}, and` : '';
  return (
    <p class="notice">
      {asked.name}
      {retired} is served and priced as {listed.name}.
    </p>
  );
}

const exampleAt = (date: Time): PageInputs => ({
  ...inputsOf({ model: SUPPORT_BOT_MODEL, workload: SUPPORT_BOT }),
  ...{ ...ONE_MONTH, date, others: undefined, kept: undefined },
});

export default function Planner(data: IslandData): JSX.Element {
  const { dataset: makersOnly, models, at } = usePrices(data);
  const example = useMemo(() => exampleAt(at), [at]);
  const typed: PlannerForm = useForm(PLANNER_ID, PAGE_FIELDS, example);
  const { values } = typed;
  const { market, waiting } = useMarket(makersOnly, values);
  const { dataset } = market;
  const { view, conflict } = usePlan(values, market);
  const budget = useBudgetTools(typed);
  const { tools } = budget;
  const form = plannerForm(typed, waiting ? undefined : conflict);
  const { date } = view.inputs;

  const conflictText = conflict && `${PAGE_FIELDS[conflict.name].label}: ${conflict.problem}`;
  const blocker = (conflict && waiting) ?? conflictText ?? (form.hasProblem ? 'An input cannot be read.' : undefined);
  return (
    <Calculator title="What will this cost for 30 days?" form={form} at={date} model={view.listed}>
      {date !== at && (
        <p class="notice price-date">
          These are the prices of {formatDay(date)}.{' '}
          <button type="button" class="quiet" onClick={() => form.set({ date: at })}>
            Use those of {formatDay(at)}
          </button>
        </p>
      )}
      {budget.ignored && (
        <p class="notice" role="alert">
          {budget.ignored}
        </p>
      )}
      {tools && <tools.WorkloadTabs form={form} isLocked={conflict !== undefined} />}
      <Verdict view={view} />
      <div class="planner">
        <div class="workload" data-screen-only>
          {tools && (isBudget(values) || values.strategy !== undefined) && (
            <tools.BudgetInputs form={form} view={view} />
          )}
          <WorkloadForm form={form} market={market} view={view} />
          {view.used && (
            <p class="running-total" aria-hidden="true">
              {strategyName(view.used)} <strong>{formatMoney(view.used.bill.total)}</strong>
            </p>
          )}
        </div>
        <WakesLater class="results">
          {blocker && (
            <p class="notice" role="alert">
              {blocker} This is the last good result.
            </p>
          )}
          <Rerouted view={view} models={models} />
          <Strategies form={form} view={view} />
          <Share view={view} dataset={dataset} budget={budget} blocker={blocker} />
        </WakesLater>
      </div>
      <BudgetPanel
        form={form}
        dataset={dataset}
        inputs={view.inputs}
        blocker={blocker ?? waiting}
        today={at}
        budget={budget}
      />
      <VolumeChart view={view} />
      <Ranking form={form} view={view} dataset={dataset} />
    </Calculator>
  );
}

/** The engine remembers the rates and the cold starts, so the first render then has little left to work out. */
Planner.prepare = ({ priceList, day }: IslandData): void => {
  const { dataset } = pricesNamed(priceList);
  makersMarket(dataset).priceWorkload(dataset, plannedOf(exampleAt(timeOf(day))), timeOf(day));
};
