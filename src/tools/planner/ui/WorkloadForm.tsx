import type { ComponentProps, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { allModels } from '../../../core/engine/models.ts';
import { capitalised } from '../../../core/text/names.ts';
import { Fold } from '../../../site/kit/Fold.tsx';
import { Labelled } from '../../../site/kit/form/Labelled.tsx';
import { ModelPicker } from '../../../site/kit/form/ModelPicker.tsx';
import { NumberInput } from '../../../site/kit/form/NumberInput.tsx';
import { useLoaded } from '../../../site/kit/use-loaded.ts';
import { busiestShare } from '../arrivals/key-bands.ts';
import { type Inputs, unusedInputs, workloadInputs } from '../inputs.ts';
import { busiestPhrase } from '../notes.ts';
import { PRESET_DESCRIPTIONS, PRESETS, type Preset } from '../presets.ts';
import { OptionalNumber } from './controls.tsx';
import { ConversationFold, PricesFold, TrafficFold } from './folds.tsx';
import { HostFold } from './HostFold.tsx';
import type { PrefixCounter } from './PrefixCounter.tsx';
import { movedTo, type PlannerForm } from './planner-form.ts';
import { TrafficInputs } from './TrafficInputs.tsx';
import type { Market } from './use-market.ts';
import type { PlanView } from './use-plan.ts';

interface Props {
  form: PlannerForm;
  market: Market;
  view: PlanView;
}

function matches(values: Inputs, { workload, canWait }: Preset): boolean {
  const unused: string[] = unusedInputs(values);
  return Object.entries(workloadInputs(workload, canWait)).every(
    ([name, value]) => unused.includes(name) || String(values[name as keyof Inputs]) === String(value),
  );
}

function PresetPicker({ form }: Pick<Props, 'form'>): JSX.Element {
  const id = `${form.id}-preset`;
  const current = PRESETS.find((preset) => matches(form.values, preset));
  function choose(value: string): void {
    const preset = PRESETS.find((each) => each.id === value);
    if (preset) form.set({ ...workloadInputs(preset.workload, preset.canWait), strategy: undefined });
  }
  return (
    <Labelled id={id} label="Workload" wide="on-phone">
      <select id={id} value={current?.id ?? 'own'} onChange={(event) => choose(event.currentTarget.value)}>
        {!current && <option value="own">Your own</option>}
        {PRESETS.map((preset) => (
          <option
            key={preset.id}
            value={preset.id}
            title={import.meta.env.SSR ? PRESET_DESCRIPTIONS[preset.id] : undefined}
          >
            {preset.name}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

/** On a host, the models that it sells. The chosen one is always there, so that the box says what is asked for. */
function Models({ form, market: { dataset, soldOn }, view }: Props): JSX.Element {
  const { model, platform, date } = form.values;
  const models = useMemo(() => {
    const sold = platform === undefined ? allModels(dataset) : soldOn(dataset, platform, date);
    if (sold.some(({ id }) => id === model)) return sold;
    return [
      ...sold,
      allModels(dataset).find(({ id }) => id === model) ?? {
        ...view.listed,
        id: model,
        name: model,
        access: 'legacy' as const,
      },
    ];
  }, [dataset, soldOn, platform, date, model, view.listed]);
  const choose = (id: string): void => form.set(movedTo(dataset, form.values, { model: id }));
  return <ModelPicker {...form.bind('model')} enter={choose} models={models} at={date} />;
}

function KeyInputs({ form }: Pick<Props, 'form'>): JSX.Element {
  const { keys, skew, sharedPrefix } = form.values;
  const busiest = form.bind('busiestTenth');
  const field = { ...busiest.field, label: capitalised(busiestPhrase(keys)) };
  return (
    <>
      <NumberInput {...form.bind('keys')} />
      {keys > 1 && <OptionalNumber {...busiest} field={field} fallback={Math.round(busiestShare(keys, skew) * 100)} />}
      {(keys > 1 || sharedPrefix > 0) && <NumberInput {...form.bind('sharedPrefix')} />}
    </>
  );
}

const loadCounter = (): Promise<typeof import('./PrefixCounter.tsx')> => import('./PrefixCounter.tsx');

function PastedPrefix(props: ComponentProps<typeof PrefixCounter>): JSX.Element | null {
  const { part, problem } = useLoaded(loadCounter);
  if (problem) return <p class="problem">{problem}</p>;
  return part ? <part.PrefixCounter {...props} /> : null;
}

export function WorkloadForm({ form, market, view }: Props): JSX.Element {
  const { shape, keys } = form.values;
  const [pasted, setPasted] = useState('');
  const [perDay, prefix, input] = [form.bind('perDay'), form.bind('prefix'), form.bind('input')];
  if (keys > 1) prefix.field = { ...prefix.field, hint: "Each key's own" };
  if (shape === 'conversation') {
    perDay.field = { ...perDay.field, label: 'Conversations per day' };
    input.field = { ...input.field, label: 'First message tokens', hint: 'After the prefix' };
  }
  return (
    <>
      <div class="fields">
        <Models form={form} market={market} view={view} />
        <PresetPicker form={form} />
        <TrafficInputs form={form} />
        <NumberInput {...perDay} />
        <NumberInput {...prefix} />
        <NumberInput {...input} />
        <NumberInput {...form.bind('output')} />
        {shape === 'conversation' && <NumberInput {...form.bind('turns')} />}
        <KeyInputs form={form} />
      </div>
      <div class="more">
        <ConversationFold form={form} />
        <TrafficFold form={form} />
        <HostFold form={form} view={view} dataset={market.dataset} />
        <PricesFold form={form} view={view} />
        <Fold summary="Count a pasted prefix">
          {() => <PastedPrefix form={form} model={view.options.countedOn} text={pasted} onText={setPasted} />}
        </Fold>
      </div>
    </>
  );
}
