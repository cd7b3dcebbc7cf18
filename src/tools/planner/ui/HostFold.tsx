import type { JSX } from 'preact';
import type { Dataset } from '../../../core/engine/dataset.ts';
import { modifiersAt } from '../../../core/engine/modifiers.ts';
import { Fold } from '../../../site/kit/Fold.tsx';
import { Checkbox, OptionalSelect, summaryOf } from './controls.tsx';
import { movedTo, type PlannerForm } from './planner-form.ts';
import type { PlanView } from './use-plan.ts';

export function HostFold({
  form,
  view,
  dataset,
}: {
  form: PlannerForm;
  view: PlanView;
  dataset: Dataset;
}): JSX.Element {
  const { platform, regional, service } = form.values;
  const hosts = (dataset.directory?.platforms ?? []).map(({ id, name }) => ({ value: id, label: name }));
  const host = hosts.find(({ value }) => value === platform)?.label ?? platform ?? "the maker's API";
  const tiers = (): { value: string; label: string }[] =>
    modifiersAt(view.listed, view.options.at).flatMap(({ name, service: [value] = [] }) =>
      value ? { value, label: name } : [],
    );
  return (
    <Fold summary={summaryOf('Host and service tier', [host, regional && 'regional', service ?? false])}>
      {() => (
        <div class="fields">
          <OptionalSelect
            {...form.bind('platform')}
            none="The maker's API"
            options={hosts}
            enter={(id) => form.set(movedTo(dataset, form.values, { platform: id || undefined }))}
          />
          <OptionalSelect {...form.bind('service')} none="Standard" options={tiers()} />
          <Checkbox {...form.bind('regional')} />
        </div>
      )}
    </Fold>
  );
}
