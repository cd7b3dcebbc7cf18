import type { JSX } from 'preact';
import { Labelled } from '../../../site/kit/form/Labelled.tsx';
import type { Binding } from '../../../site/kit/form/use-form.ts';
import { strategyProblem } from '../budget/budget.ts';
import { removeWorkload, renamePlan } from '../budget/editing.ts';
import { PLAN_NAMES } from '../budget/plan-file.ts';
import { LONGEST_TEXT } from '../limits.ts';
import { strategyName } from '../wording.ts';
import { OptionalSelect } from './controls.tsx';
import type { PlannerForm } from './planner-form.ts';
import type { PlanView } from './use-plan.ts';

function TextInput({ id, field, value, draft, enter, leave }: Binding<string | undefined>): JSX.Element {
  return (
    <Labelled id={id} label={field.label} problem={draft?.problem}>
      <input
        id={id}
        type="text"
        autocomplete="off"
        value={draft?.text ?? value ?? ''}
        aria-describedby={`${id}-note`}
        onInput={(event) => enter(event.currentTarget.value)}
        onBlur={leave}
      />
    </Labelled>
  );
}

/** What a workload needs only as a part of a budget. */
export function BudgetInputs({ form, view }: { form: PlannerForm; view: PlanView }): JSX.Element {
  const strategy = form.bind('strategy');
  const problem = strategyProblem(view) && 'That way is no longer on offer. Choose another.';
  const options = [...view.result.options, ...(view.used ? [view.used] : [])].filter(({ baseline }) => !baseline);
  const choices = new Map(options.map((option) => [option.strategy, strategyName(option)]));
  const canRemove = (form.values.others?.flatMap(({ workloads }) => workloads).length ?? 0) > 1;
  return (
    <div class="fields budget-inputs">
      <TextInput {...form.bind('name')} />
      <OptionalSelect
        {...strategy}
        draft={problem ? { text: '', problem } : undefined}
        none="The best way"
        options={[...choices].map(([value, label]) => ({ value, label }))}
      />
      {canRemove && (
        <button type="button" class="quiet across" onClick={() => form.set(removeWorkload(form.values))}>
          Remove this workload
        </button>
      )}
    </div>
  );
}

function PlanName({ form, plan }: { form: PlannerForm; plan: number }): JSX.Element {
  const id = `${form.id}-plan-name-${plan}`;
  return (
    <Labelled id={id} label={plan === 0 ? 'Name of the first plan' : 'Name of the second plan'}>
      <input
        id={id}
        type="text"
        maxLength={LONGEST_TEXT}
        placeholder={PLAN_NAMES[plan]}
        value={form.values.others?.[plan]?.name ?? ''}
        onInput={(event) => form.set(renamePlan(form.values, plan, event.currentTarget.value))}
      />
    </Labelled>
  );
}

export function PlanNames({ form }: { form: PlannerForm }): JSX.Element {
  return (
    <>
      <PlanName form={form} plan={0} />
      <PlanName form={form} plan={1} />
    </>
  );
}
