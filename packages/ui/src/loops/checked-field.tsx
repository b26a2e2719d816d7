import { createUniqueId, For, type JSX } from "solid-js";
import type { Control } from "../kit/fields.tsx";

/** A field with what is wrong with its value beneath it. */
export function CheckedField(props: {
  label: string;
  hint?: string;
  faults: readonly string[];
  children: (control: Control & { readonly "aria-invalid": boolean }) => JSX.Element;
}) {
  const id = createUniqueId();
  const control = {
    id,
    "aria-describedby": `${id}-notes`,
    get "aria-invalid"() {
      return props.faults.length > 0;
    },
  };
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.children(control)}
      <div id={`${id}-notes`} class="small">
        <For each={props.faults}>{(fault) => <p class="fault prose">{fault}</p>}</For>
        <p class="faint">{props.hint}</p>
      </div>
    </div>
  );
}
