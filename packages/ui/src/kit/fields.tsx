import { Search } from "lucide";
import { type Component, createEffect, createUniqueId, For, type JSX, Show, splitProps } from "solid-js";
import { Icon } from "./icon.tsx";

export interface Control {
  id: string;
  "aria-describedby": string | undefined;
}

/** A label and a hint around one control, which spreads what it is given. */
export function Field(props: {
  label: string;
  hint?: JSX.Element;
  class?: string;
  children: (control: Control) => JSX.Element;
}) {
  const id = createUniqueId();
  const hintId = "hint" in props ? `${id}-hint` : undefined;
  return (
    <div class={`field ${props.class ?? ""}`}>
      <label for={id}>{props.label}</label>
      {props.children({ id, "aria-describedby": hintId })}
      <Show when={hintId}>
        <div id={hintId} class="faint small">
          {props.hint}
        </div>
      </Show>
    </div>
  );
}

type Texts<Attributes> = Omit<Attributes, "value"> & { value: string; onValue: (value: string) => void };

export function TextInput(props: Texts<JSX.InputHTMLAttributes<HTMLInputElement>>) {
  const [own, rest] = splitProps(props, ["onValue", "class"]);
  return (
    <input
      class={`input ${own.class ?? ""}`}
      autocomplete="off"
      {...rest}
      onInput={(event) => own.onValue(event.currentTarget.value)}
    />
  );
}

/** Control or Command with Enter sends its form. */
export function TextArea(props: Texts<JSX.TextareaHTMLAttributes<HTMLTextAreaElement>>) {
  const [own, rest] = splitProps(props, ["onValue", "class"]);
  return (
    <textarea
      class={`input ${own.class ?? ""}`}
      {...rest}
      onInput={(event) => own.onValue(event.currentTarget.value)}
      onKeyDown={(event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.form?.requestSubmit()
      }
    />
  );
}

export const SearchInput = (props: Texts<JSX.InputHTMLAttributes<HTMLInputElement>> & { placeholder: string }) => (
  <div class="search grow">
    <Icon icon={Search} />
    <TextInput type="search" aria-label={props.placeholder} maxLength={200} {...props} />
  </div>
);

export type Options<Value extends string = string> = readonly (readonly [value: Value, label: string])[];

export const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
  Object.entries(labels) as [Value, string][];

export function Select(props: Texts<JSX.SelectHTMLAttributes<HTMLSelectElement>> & { options: Options }) {
  const [own, rest] = splitProps(props, ["onValue", "value", "options", "class"]);
  // A value that no option has is shown as it is, so that the control never says something else.
  const options = () =>
    own.options.some(([value]) => value === own.value)
      ? own.options
      : [...own.options, [own.value, own.value] as const];
  return (
    <select
      class={`input ${own.class ?? ""}`}
      {...rest}
      ref={(select) => createEffect(() => options() && (select.value = own.value))}
      onChange={(event) => own.onValue(event.currentTarget.value)}
    >
      <For each={options()}>{([value, label]) => <option value={value}>{label}</option>}</For>
    </select>
  );
}

/** A control in a field of its own. It takes the label and the hint beside what the control takes. */
export const labelled =
  <Props extends object>(Input: Component<Props>) =>
  (props: Props & { label: string; hint?: JSX.Element }) => {
    const [own, rest] = splitProps(props, ["label", "hint"]);
    return <Field {...own}>{(control) => <Input {...control} {...(rest as Props)} />}</Field>;
  };

export const TextField = labelled(TextInput);
export const AreaField = labelled(TextArea);
export const SelectField = labelled(Select);
export const AmountField: typeof TextField = (props) => <TextField type="number" min="0" step="any" {...props} />;

export const Checkbox = (props: {
  checked: boolean;
  onValue: (checked: boolean) => void;
  disabled?: boolean;
  children: JSX.Element;
}) => (
  <label class="row">
    <input
      type="checkbox"
      checked={props.checked}
      disabled={props.disabled}
      onChange={(event) => props.onValue(event.currentTarget.checked)}
    />
    <span>{props.children}</span>
  </label>
);

export const Segments = <Value extends string>(props: {
  label: string;
  options: Options<Value>;
  value: Value;
  onValue: (value: Value) => void;
}) => (
  <div class="segments" role="group" aria-label={props.label}>
    <For each={props.options}>
      {([value, label]) => (
        <button type="button" aria-pressed={props.value === value} onClick={() => props.onValue(value)}>
          {label}
        </button>
      )}
    </For>
  </div>
);

export const Form = (props: { onSubmit: () => void; class?: string; children: JSX.Element }) => (
  <form
    class={props.class ?? "stack"}
    onSubmit={(event) => {
      event.preventDefault();
      props.onSubmit();
    }}
  >
    {props.children}
  </form>
);
