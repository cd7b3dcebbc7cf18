/** The first question: when the traffic comes. It decides the misses more than any other input. */
import type { JSX } from 'preact';
import { NumberInput } from '../../../site/kit/form/NumberInput.tsx';
import { Select } from '../../../site/kit/form/Select.tsx';
import { useLoaded } from '../../../site/kit/use-loaded.ts';
import { TRAFFIC_NAMES, type Traffic } from '../arrivals/traffic.ts';
import type { PlannerForm } from './planner-form.ts';

/** The likeliest first. */
const HINTS: Record<Traffic['kind'], string> = {
  typical: 'Every day, with busy and quiet hours',
  office: '09:00 to 17:00 on weekdays. The daily figure is still the average of all seven days.',
  bursts: 'Jobs or short spells of use, with nothing between them',
  hourly: 'From your dashboard or logs. This is the most accurate.',
  random: 'At random moments, at the same rate in every hour',
  even: 'With equal gaps between the requests',
  'cold-starts': 'For when you know how many requests find the cache empty',
};
const OPTIONS = (Object.keys(HINTS) as Traffic['kind'][]).map((value) => ({ value, label: TRAFFIC_NAMES[value] }));

const loadCountsInput = (): Promise<typeof import('./CountsInput.tsx')> => import('./CountsInput.tsx');

/** The table reader is large, and most visits do not need it. */
function OwnCounts({ form }: { form: PlannerForm }): JSX.Element | null {
  const { part, problem } = useLoaded(loadCountsInput);
  if (problem) return <p class="problem across">{problem}</p>;
  return part ? <part.CountsInput form={form} /> : null;
}

export function TrafficInputs({ form }: { form: PlannerForm }): JSX.Element {
  const { traffic, shape } = form.values;
  const pattern = form.bind('traffic');
  return (
    <>
      <Select {...pattern} field={{ ...pattern.field, hint: HINTS[traffic] }} options={OPTIONS} wide />
      {traffic === 'bursts' && <NumberInput {...form.bind('bursts')} />}
      {traffic === 'bursts' && <NumberInput {...form.bind('burstMinutes')} />}
      {traffic === 'cold-starts' && <NumberInput {...form.bind('coldStarts')} />}
      {traffic === 'hourly' && <OwnCounts form={form} />}
      {traffic === 'hourly' && shape === 'conversation' && <Select {...form.bind('countsAre')} wide />}
    </>
  );
}
