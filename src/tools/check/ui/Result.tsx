import type { ComponentChildren, JSX } from 'preact';
import { promptTokens, type Usage } from '../../../core/engine/usage.ts';
import { formatCount } from '../../../core/text/format.ts';
import { KIND_NAMES } from '../../../core/text/names.ts';
import { StackedBar } from '../../../site/kit/charts/StackedBar.tsx';
import { Term } from '../../../site/kit/Term.tsx';
import type { Report } from '../check.ts';
import { differenceCaption, judgedAs, partsOf } from '../wording.ts';
import { Difference, Sentence } from './Difference.tsx';
import { Findings } from './Findings.tsx';

function TokenBar({ usage, caption }: { usage: Usage; caption: string }): JSX.Element {
  const parts = partsOf(usage);
  return (
    <figure class="token-bar">
      <StackedBar parts={parts} max={promptTokens(usage)} />
      <p class="legend">
        {parts.map(({ kind, size }) => (
          <Term key={kind} kind={kind}>
            {KIND_NAMES[kind]} <b>{formatCount(size)}</b>
          </Term>
        ))}
      </p>
      <figcaption class="hint">{caption}</figcaption>
    </figure>
  );
}

/** Everything under the verdict. `children` is the cost. */
export function Result({ report, children }: { report: Report; children: ComponentChildren }): JSX.Element {
  const { usage, hit, firstDifference, findings, assumptions } = report;
  const fault = firstDifference?.isHarmless ? undefined : firstDifference;
  // With text that cannot be seen, the token counts are only a floor.
  const isWhole = findings.every(({ kind }) => kind !== 'unseen-content');
  return (
    <>
      {usage && isWhole && (
        <TokenBar
          usage={usage}
          caption={`Estimated tokens of the ${hit ? 'second ' : ''}request. ${judgedAs(report)}.`}
        />
      )}
      {fault && <Difference excerpt={fault} caption={differenceCaption(false)} />}
      <Findings findings={findings} shown={fault?.path} />
      {firstDifference?.isHarmless && !findings.some(({ excerpt }) => excerpt?.path === firstDifference.path) && (
        <Difference excerpt={firstDifference} caption={differenceCaption(true)} />
      )}
      {children}
      <div>
        <p class="question">
          {report.isMiss ? 'Assumptions' : 'Still no cached tokens in your responses? Check these assumptions'}
        </p>
        <ul class="notes">
          {assumptions.map((line) => (
            <li key={line}>
              <Sentence text={line} />
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}
