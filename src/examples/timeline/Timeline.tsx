import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { hitsArePromised } from '../../core/engine/hit-rates.ts';
import { pingInterval, SHORT_PAUSE_PINGS } from '../../core/engine/keep-alive.ts';
import { compareMoney } from '../../core/engine/money.ts';
import { MINUTE } from '../../core/engine/time.ts';
import { modelField } from '../../core/text/fields.ts';
import { formatDuration, formatMoney } from '../../core/text/format.ts';
import { capitalised } from '../../core/text/names.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { CostBars } from '../../site/kit/charts/CostBars.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { InlineChoice, InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { useForm } from '../../site/kit/form/use-form.ts';
import { type IslandData, usePrices } from '../../site/kit/prices.ts';
import { ServerDrawn } from '../../site/kit/ServerDrawn.tsx';
import { useLoaded } from '../../site/kit/use-loaded.ts';
import { cautions, lifetimeCautions } from '../common/cautions.ts';
import { FIELDS, MAX_REQUESTS } from './inputs.ts';
import { POSITIONS, TimeAxis, Track } from './Track.tsx';
import { PATTERNS, QUESTION_TOKENS, TIMELINE, timeline, timelineSentence } from './timeline.ts';
import { describeStep, formatMinutes } from './wording.ts';

const loadChart = (): Promise<typeof import('./RunningBill.tsx')> => import('./RunningBill.tsx');
const CHART_ON_SERVER = import.meta.env.SSR ? await loadChart() : undefined;

/** The middle of the longest pause, where a new request is easiest to see. */
function emptiestMoment(times: number[], span: number): number {
  const edges = [0, ...times.toSorted((a, b) => a - b), span];
  const pauses = edges.slice(1).map((end, index) => ({ end, length: end - (edges[index] ?? 0) }));
  const { end, length } = pauses.reduce((longest, pause) => (pause.length > longest.length ? pause : longest));
  return (Math.round(((end - length / 2) / span) * POSITIONS) * span) / POSITIONS;
}

interface Props extends IslandData {
  /** Leaves out the chart of the running bill. */
  brief?: boolean;
}

export default function Timeline({ brief, ...data }: Props): JSX.Element {
  const { models, at } = usePrices(data);
  const form = useForm('timeline', { model: modelField(models), ...FIELDS }, TIMELINE);
  const [selected, setSelected] = useState<number>();
  const { times, prefix } = form.values;
  const span = Math.max(form.values.span, ...times);
  const result = timeline(models, form.values, at);
  const { model, strategies, shown, uncached, costs } = result;
  const chosen = costs.find(({ step }) => step.call.index === selected && !step.call.ping);
  const chart = useLoaded(loadChart, !brief && (form.edited || selected !== undefined), CHART_ON_SERVER);

  // The marker to focus exists only after the next render.
  const focusNext = useRef<string>();
  useLayoutEffect(() => {
    if (focusNext.current) document.getElementById(focusNext.current)?.focus();
    focusNext.current = undefined;
  });

  function add(minutes: number): void {
    if (times.length >= MAX_REQUESTS) return;
    focusNext.current = `request-${times.length}`;
    form.set({ times: [...times, minutes] });
  }

  function remove(index: number): void {
    focusNext.current = times.length > 1 ? `request-${Math.max(0, index - 1)}` : 'add-request';
    form.set({ times: times.toSpliced(index, 1) });
  }

  const notes = shown && [
    ...cautions(model, shown.cache, { prefix, suffix: QUESTION_TOKENS, output: 0 }, at),
    ...lifetimeCautions(shown.cache),
    ...(shown.id === 'pings'
      ? [
          `A ping goes out every ${formatDuration(pingInterval(shown.cache))}, at most ${SHORT_PAUSE_PINGS} times in each pause. You also pay for the pings after the last request.`,
        ]
      : []),
  ];
  const [cheapest] = [uncached, ...strategies.map(({ bill }) => bill)].map(({ total }) => total).sort(compareMoney);
  const rows = [{ name: 'uncached', bill: uncached, cache: undefined }, ...strategies].map(({ name, bill, cache }) => ({
    label: capitalised(name),
    bill,
    note: cache && !hitsArePromised(cache) ? 'best case' : undefined,
    badge: bill.complete && bill.total === cheapest && times.length > 0 ? 'cheapest' : undefined,
  }));

  return (
    <Calculator title="Which requests write, and which read?" form={form} at={at} model={model}>
      <Scenario>
        These requests to <InlineModel {...form.bind('model')} models={models} at={at} /> start with the same{' '}
        <InlineNumber {...form.bind('prefix')} /> tokens.
        {shown && (
          <>
            {' '}
            They use the{' '}
            <InlineChoice
              {...form.bind('cache')}
              value={shown.id}
              options={strategies.map(({ id, name }) => ({ value: id, label: name }))}
            />
            .
          </>
        )}
      </Scenario>
      <Answer>{timelineSentence(result)}</Answer>
      <div class="actions chips">
        {Object.entries(PATTERNS).map(([name, traffic]) => (
          <button
            key={name}
            type="button"
            aria-pressed={traffic.times.join() === times.join()}
            onClick={() => form.set(traffic)}
          >
            {name}
          </button>
        ))}
      </div>
      {shown && (
        <div class="timeline">
          <p class="hint" data-screen-only>
            Each marker is a request. Drag it, or use the arrow keys. Click an empty spot to add one. The green areas
            show when the prefix is in the cache.
          </p>
          <Track
            steps={shown.steps}
            span={span}
            selected={selected}
            onSelect={setSelected}
            onAdd={add}
            onRemove={remove}
            onMove={(index, minutes, done) => (done ? form.set : form.preview)({ times: times.with(index, minutes) })}
          />
          {brief && <TimeAxis span={span} />}
          <p class="hint chosen">
            {chosen
              ? `At ${formatMinutes(chosen.step.call.at / MINUTE)}, ${formatMoney(chosen.cached.total)}. ${describeStep(chosen.step)}.`
              : `W is a cache write, R is a cache read, and M is a miss with no write fee. Each request also has ${QUESTION_TOKENS} tokens of fresh input.`}
          </p>
          {!brief && (
            <ServerDrawn>
              {chart.part ? (
                <chart.part.RunningBill costs={costs} span={span} />
              ) : (
                chart.problem && <p class="problem">{chart.problem}</p>
              )}
            </ServerDrawn>
          )}
          <div class="actions">
            <button
              id="add-request"
              type="button"
              disabled={times.length >= MAX_REQUESTS}
              onClick={() => add(emptiestMoment(times, span))}
            >
              {times.length < MAX_REQUESTS ? 'Add a request' : `At most ${MAX_REQUESTS} requests`}
            </button>
            <button
              type="button"
              disabled={times.length === 0}
              onClick={() => remove(chosen?.step.call.index ?? times.length - 1)}
            >
              {chosen ? 'Remove selected' : 'Remove the last'}
            </button>
          </div>
        </div>
      )}
      <CostBars label="Input cost of these requests" rows={rows} />
      <Notes notes={notes ?? []} />
    </Calculator>
  );
}
