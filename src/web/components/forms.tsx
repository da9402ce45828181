/** Forms and buttons that call the server: they show that they are busy, and what went wrong. */

import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Failure } from './states.js';

/** An action may give a few words that confirm it. */
type Action<Input> = (input: Input) => unknown;

function useAction<Input>(action: Action<Input>): {
  run: (input: Input) => void;
  isBusy: boolean;
  outcome: VNode;
} {
  const [state, setState] = useState<{ isBusy?: boolean; error?: Error; result?: unknown }>({});
  return {
    isBusy: state.isBusy ?? false,
    run(input) {
      setState({ isBusy: true });
      Promise.resolve(input)
        .then(action)
        .then(
          (result) => setState({ result }),
          (error: Error) => setState({ error }),
        );
    },
    outcome: state.error ? (
      <Failure error={state.error} />
    ) : (
      <span class="done" role="status">
        {state.isBusy && <span class="muted working">Working…</span>}
        {typeof state.result === 'string' && state.result}
      </span>
    ),
  };
}

export type FormValues = Readonly<Record<string, string | undefined>>;

interface FormProps {
  readonly submit: string;
  readonly action: (values: FormValues, data: FormData) => unknown;
  readonly inline?: boolean;
  readonly children?: ComponentChildren;
}

export function Form({ submit, action, inline, children }: FormProps): VNode {
  const { run, isBusy, outcome } = useAction((data: FormData) =>
    action(Object.fromEntries(data) as FormValues, data),
  );
  return (
    <form
      class={inline ? 'inline' : 'stacked'}
      onSubmit={(event) => {
        event.preventDefault();
        run(new FormData(event.currentTarget));
      }}
    >
      {children}
      <div class="actions">
        <button class="primary" disabled={isBusy}>
          {submit}
        </button>
        {outcome}
      </div>
    </form>
  );
}

interface ActionButtonProps {
  readonly action: () => unknown;
  /** Asked before something that cannot be undone. */
  readonly warning?: string;
  readonly primary?: boolean;
  readonly children: ComponentChildren;
}

export function ActionButton({ action, warning, primary, children }: ActionButtonProps): VNode {
  const { run, isBusy, outcome } = useAction<void>(action);
  const look = warning ? 'danger' : primary ? 'primary' : undefined;
  return (
    <>
      <button
        type="button"
        class={look}
        disabled={isBusy}
        onClick={() => (!warning || confirm(warning)) && run()}
      >
        {children}
      </button>
      {outcome}
    </>
  );
}

interface FieldProps {
  readonly label: string;
  readonly name: string;
  readonly hint?: string;
  /** The value that it starts with. */
  readonly value?: string;
  readonly required?: boolean;
  readonly type?: 'text' | 'email' | 'url' | 'password' | 'search';
  /** Makes it a text area of this height. */
  readonly lines?: number;
  /** Makes it a list to choose from. */
  readonly choices?: readonly string[];
  readonly suggestions?: readonly { value: string; label?: string }[];
  readonly onInput?: (value: string) => void;
}

export function Field({
  label,
  hint,
  value,
  type = 'text',
  lines,
  choices,
  suggestions,
  onInput,
  ...rest
}: FieldProps): VNode {
  const id = useId();
  const [text, setText] = useState(value ?? choices?.[0] ?? '');
  const common = {
    ...rest,
    id,
    value: text,
    'aria-describedby': hint && `${id}-hint`,
    onInput(event: { currentTarget: { value: string } }) {
      setText(event.currentTarget.value);
      onInput?.(event.currentTarget.value);
    },
  };
  let control = (
    <input
      {...common}
      type={type as 'text'}
      list={suggestions && `${id}-list`}
      autocomplete={suggestions && 'off'}
    />
  );
  if (lines) control = <textarea {...common} rows={lines} spellcheck={false} />;
  if (choices) {
    control = (
      <select {...common}>
        {choices.map((choice) => (
          <option>{choice}</option>
        ))}
      </select>
    );
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((item) => (
            <option value={item.value}>{item.label}</option>
          ))}
        </datalist>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface CheckboxProps {
  readonly label: string;
  readonly name: string;
  readonly value?: string;
  readonly checked?: boolean;
  readonly hint?: string;
}

export function Checkbox({ label, name, value = 'on', checked, hint }: CheckboxProps): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" name={name} value={value} defaultChecked={checked} />
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
