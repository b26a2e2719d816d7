import { jsonSchemaOf, settingsLayerSchema } from "@railyard/core/api";
import { type ParentProps, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { Form, type Options } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import type { Entry, Schema } from "./entries.ts";
import { EntryRows, useEntryForm } from "./entry-form.tsx";
import type { Layer } from "./layer.ts";

type Name = keyof typeof t.settings.fields;

// A copy, because a schema that has a name is given as a reference to itself.
const layerSchema: Schema = jsonSchemaOf(settingsLayerSchema.partial()) ?? {};

const schemaAt = (name: string) =>
  name.split(".").reduce<Schema>((schema, key) => schema.properties?.[key] ?? {}, layerSchema);
const valueAt = (layer: object, name: string) =>
  name.split(".").reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], layer);

/** Some settings in a card, which saves them together. */
export function Group(
  props: ParentProps<{ layer: Layer; title: string; names: readonly Name[]; choices?: Partial<Record<Name, Options>> }>,
) {
  const entries = () =>
    props.names.map((name): Entry => {
      const [label, hint] = t.settings.fields[name];
      return {
        name,
        label,
        hint,
        schema: schemaAt(name),
        choices: props.choices?.[name],
        stored: valueAt(props.layer.stored(), name),
        inherited: valueAt(props.layer.inherited(), name),
      };
    });
  const form = useEntryForm(
    entries,
    (changes) => props.layer.change(changes).then(() => toast(t.common.saved)),
    `${props.layer.projectId} ${props.title}`,
  );
  return (
    <Form class="card" onSubmit={form.action.run}>
      <h3 class="card-head">{props.title}</h3>
      <div class="rows">
        {props.children}
        <EntryRows form={form} />
        <Show when={form.isEdited()}>
          <div class="stack save-bar">
            <Failure error={form.action.error()} />
            <div class="row">
              <Button class="push" onClick={form.revert}>
                {t.settings.form.revert}
              </Button>
              <Button type="submit" kind="primary" busy={form.action.isBusy()}>
                {t.common.save}
              </Button>
            </div>
          </div>
        </Show>
      </div>
    </Form>
  );
}
