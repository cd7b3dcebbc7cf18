import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Model } from '../../../core/engine/dataset.ts';
import { countOf, formatCount } from '../../../core/text/format.ts';
import { estimateTokens } from '../../../core/tokens/estimate.ts';
import { Labelled } from '../../../site/kit/form/Labelled.tsx';
import { LIMITS } from '../limits.ts';
import type { PlannerForm } from './planner-form.ts';
import { TYPING_PAUSE } from './use-later.ts';

const ID = 'plan-prefix-text';
/** Twice the text that fills the largest context window. */
const MAX_CHARACTERS = 8_000_000;

interface Props {
  form: PlannerForm;
  /** The model that the plan's counts are from. */
  model: Model;
  /** It is kept out of the form, so that it can never reach a link. */
  text: string;
  onText(text: string): void;
}

export function PrefixCounter({ form, model, text, onText }: Props): JSX.Element {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, TYPING_PAUSE, text);
    return () => clearTimeout(timer);
  }, [text]);
  const tooLong = settled.length > MAX_CHARACTERS;
  const tokens = useMemo(
    () => (tooLong ? 0 : Math.min(estimateTokens(settled, model), LIMITS.prefix.max)),
    [settled, tooLong, model],
  );
  const isUsed = tokens === form.values.prefix;

  // New text becomes the prefix. A new count of the same text, on another model, replaces only the count before it.
  const before = useRef({ settled, tokens });
  useEffect(() => {
    const isNew = before.current.settled !== settled || before.current.tokens === form.values.prefix;
    if (tokens > 0 && isNew && !isUsed) form.set({ prefix: tokens });
    before.current = { settled, tokens };
  });

  const status = `About ${countOf(tokens, 'token')} on ${model.name}${isUsed ? ', now used as the prefix' : ''}. This is an estimate.`;
  return (
    <div class="fields">
      <Labelled
        id={ID}
        label="Prefix text"
        hint={tokens > 0 ? status : 'It stays in your browser, and out of links and exports.'}
        problem={tooLong ? `Paste at most ${formatCount(MAX_CHARACTERS)} characters.` : undefined}
        wide
      >
        <textarea
          id={ID}
          rows={5}
          spellcheck={false}
          value={text}
          aria-describedby={`${ID}-note`}
          onInput={(event) => onText(event.currentTarget.value)}
        />
      </Labelled>
      {tokens > 0 && !isUsed && (
        <div class="actions across">
          <button type="button" onClick={() => form.set({ prefix: tokens })}>
            Use it as the prefix
          </button>
        </div>
      )}
    </div>
  );
}
