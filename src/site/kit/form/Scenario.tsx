/** A calculator's inputs as a sentence, whose numbers and choices the reader edits in place. */
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { type ChoiceBinding, choiceBox, type ModelBinding, optionsOf, useModelOptions } from './controls.tsx';
import type { Binding } from './use-form.ts';

/** Messages by the id of their field. */
type Problems = Record<string, string | undefined>;

const ProblemsContext = createContext<(change: (problems: Problems) => Problems) => void>(() => {});

/** Milliseconds. A number is often unreadable for a moment while it is typed, and that needs no message. */
const EXPLAIN_AFTER = 400;

/** Characters. Longer text scrolls in its box, so that the box fits a phone. */
const WIDEST = { number: 14, choice: 30 };

/** What is wrong with a field is said under the sentence, so that the sentence keeps its shape. */
export function Scenario({ children }: { children: ComponentChildren }): JSX.Element {
  const [problems, setProblems] = useState<Problems>({});
  return (
    <div class="scenario">
      <ProblemsContext.Provider value={setProblems}>
        <p>{children}</p>
      </ProblemsContext.Provider>
      <div aria-live="polite">
        {Object.entries(problems).map(
          ([id, problem]) =>
            problem && (
              <p key={id} id={`${id}-note`} class="problem">
                {problem}
              </p>
            ),
        )}
      </div>
    </div>
  );
}

interface SlotProps extends Pick<Binding<unknown>, 'id' | 'draft' | 'following'> {
  field: { label: string; hint?: string };
  /** What the control shows. An unseen copy of it sets the control's width. */
  text: string;
  kind: 'number' | 'choice';
  children: ComponentChildren;
}

/** A control's place in the sentence. */
export function Slot({ id, field, draft, following, text, kind, children }: SlotProps): JSX.Element {
  const setProblems = useContext(ProblemsContext);
  const problem = draft?.problem && `${field.label}: ${draft.problem}`;
  useEffect(() => {
    if (!problem) return;
    const show = (message?: string): void => setProblems((problems) => ({ ...problems, [id]: message }));
    const timer = setTimeout(show, EXPLAIN_AFTER, problem);
    return () => {
      clearTimeout(timer);
      show();
    };
  }, [id, problem, setProblems]);
  return (
    <span
      class={`inline-field ${kind}${following ? ' following' : ''}`}
      data-text={text.slice(0, WIDEST[kind])}
      title={field.hint ? `${field.label}: ${field.hint}` : field.label}
    >
      {children}
      {!problem && (
        <span id={`${id}-note`} hidden>
          {field.hint}
        </span>
      )}
    </span>
  );
}

/** Give it `options` whose labels read as part of the sentence. */
export function InlineChoice<T extends string>(binding: ChoiceBinding<T>): JSX.Element {
  const { field, value, options = field.options } = binding;
  return (
    <Slot {...binding} kind="choice" text={options?.find((option) => option.value === value)?.label ?? ''}>
      <select {...choiceBox(binding)} aria-label={field.label}>
        {optionsOf(options)}
      </select>
    </Slot>
  );
}

export function InlineModel(binding: ModelBinding): JSX.Element {
  const { field, value, models } = binding;
  return (
    <Slot {...binding} kind="choice" text={models.find(({ id }) => id === value)?.name ?? ''}>
      <select {...choiceBox(binding)} aria-label={field.label}>
        {useModelOptions(binding)}
      </select>
    </Slot>
  );
}
