import type { JSX } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import { formatCount } from '../../core/text/format.ts';
import { Answer, Calculator, Notes } from '../../site/kit/Calculator.tsx';
import { InlineNumber } from '../../site/kit/form/InlineNumber.tsx';
import { MoreInputs } from '../../site/kit/form/MoreInputs.tsx';
import { NumberInput } from '../../site/kit/form/NumberInput.tsx';
import { InlineChoice, InlineModel, Scenario } from '../../site/kit/form/Scenario.tsx';
import { HostContext } from '../../site/kit/host.ts';
import { plural } from '../common/example.ts';
import { BotBars } from './BotBars.tsx';
import { ESTIMATE_NOTE } from './cold-starts.ts';
import { plannerRoute } from './planner-route.ts';
import { botSentence } from './support-bot.ts';
import { type BotProps, useBot } from './use-bot.tsx';

export default function SupportBot(props: BotProps): JSX.Element {
  const { models, at, form, result } = useBot(props);
  const { base } = useContext(HostContext);
  const { model, cache, notes } = result;
  const { perDay, input, output } = form.values;
  const [coldStarts, hitRate] = [form.bind('coldStarts'), form.bind('hitRate')];
  const carried = { ...form.values, hitRate: hitRate.following ? undefined : hitRate.value };
  // A link or an embed can misplace the breakpoint too. Its choice then stays, so that the reader can move it back.
  const isAboutBreakpoint = useRef(false);
  isAboutBreakpoint.current ||= form.values.breakpoint === 'message';
  const showsBreakpoint = isAboutBreakpoint.current && cache && !result.ignoresBreakpoint;
  const coldStartsMatter = !showsBreakpoint || form.values.breakpoint === 'prefix' || input === 0;
  return (
    <Calculator title="A support bot's bill for 30 days" form={form} at={at} model={model}>
      <Scenario>
        A bot on <InlineModel {...form.bind('model')} models={models} at={at} /> gets{' '}
        <InlineNumber {...form.bind('perDay')} /> {plural(perDay, 'request')} a day, each starting with{' '}
        <InlineNumber {...form.bind('prefix')} /> tokens of instructions.{' '}
        {showsBreakpoint && (
          <>
            Its breakpoint is <InlineChoice {...form.bind('breakpoint')} />.{' '}
          </>
        )}
        {coldStartsMatter && (
          <>
            The cache is empty <InlineNumber {...coldStarts} /> {plural(coldStarts.value, 'time')} a day.
          </>
        )}
      </Scenario>
      <Answer>{botSentence(result)}</Answer>
      <BotBars {...result} />
      <MoreInputs summary={`More inputs: ${formatCount(input)} new tokens in, ${formatCount(output)} out`}>
        <NumberInput {...form.bind('input')} />
        <NumberInput {...form.bind('output')} />
        {cache?.assumed.includes('hitRate') && <NumberInput {...hitRate} />}
      </MoreInputs>
      <Notes notes={form.edited && coldStarts.following && coldStartsMatter ? [ESTIMATE_NOTE, ...notes] : notes} />
      {!isAboutBreakpoint.current && (
        <p class="actions">
          <a class="button" href={base + (form.edited ? plannerRoute(carried) : 'planner/')}>
            Plan your workload
          </a>{' '}
          <span class="hint">Compare every model and lifetime, with these numbers.</span>
        </p>
      )}
    </Calculator>
  );
}
