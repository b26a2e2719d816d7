import { createSignal, createUniqueId, Index, type JSX, Match, Show, Switch } from "solid-js";
import { useAction } from "../data/action.ts";
import { remembered } from "../data/stored.ts";
import { Dialog } from "../kit/dialog.tsx";
import { type Control, type Options, Select, TextArea, TextInput } from "../kit/fields.tsx";
import { t } from "../text/index.ts";
import { type Entry, fromText, kindOf, toText } from "./entries.ts";

export function SettingRow(props: { label: string; hint?: string; children: (control: Control) => JSX.Element }) {
  const id = createUniqueId();
  return (
    <div class="setting">
      <div>
        <label for={id} class="medium">
          {props.label}
        </label>
        <p id={`${id}-hint`} class="faint small">
          {props.hint}
        </p>
      </div>
      {props.children({ id, "aria-describedby": `${id}-hint` })}
    </div>
  );
}

/** Edits to some entries. Only those that were edited are saved. */
export function useEntryForm(
  entries: () => readonly Entry[],
  save: (changes: Record<string, unknown>) => Promise<unknown>,
  /** With one, unsaved edits are still there when the user comes back. */
  key?: string,
) {
  const none: Partial<Record<string, string>> = {};
  const [edits, setEdits] = key === undefined ? createSignal(none) : remembered(key, none);
  const textOf = (entry: Entry) => edits()[entry.name] ?? toText(entry.schema, entry.stored);
  const edited = () => entries().filter((entry) => textOf(entry) !== toText(entry.schema, entry.stored));
  const revert = () => setEdits({});
  const action = useAction(
    async () => {
      await save(Object.fromEntries(edited().map((entry) => [entry.name, fromText(entry, textOf(entry))])));
      revert();
    },
    { inline: true },
  );
  return {
    entries,
    textOf,
    action,
    revert,
    isEdited: () => edited().length > 0,
    edit: (name: string, text: string) => setEdits({ ...edits(), [name]: text }),
  };
}

type EntryForm = ReturnType<typeof useEntryForm>;

/** The control that suits an entry's schema. Its value is a text, as `toText` gives it. */
export function EntryControl(props: {
  entry: Entry;
  control: Control;
  value: string;
  onValue: (text: string) => void;
}) {
  const kind = () => (props.entry.choices ? "choice" : kindOf(props.entry.schema));
  const inherited = () => toText(props.entry.schema, props.entry.inherited).replace(/^\{\}$/, "");
  const choices = (): Options =>
    kind() === "flag"
      ? [
          ["true", t.settings.form.on],
          ["false", t.settings.form.off],
        ]
      : (props.entry.choices ?? (props.entry.schema.enum ?? []).map((one) => [String(one), String(one)]));
  const unset = () =>
    props.entry.isRequired && !inherited()
      ? t.settings.form.choose
      : t.common.inherited(choices().find(([value]) => value === inherited())?.[1]);
  const shared = () => ({
    ...props.control,
    value: props.value,
    onValue: props.onValue,
  });
  return (
    <Switch
      fallback={
        <TextInput
          {...shared()}
          type={props.entry.isSecret ? "password" : undefined}
          autocomplete={props.entry.isSecret ? "new-password" : undefined}
          inputmode={kind() === "number" ? "decimal" : undefined}
          spellcheck={false}
          placeholder={inherited()}
        />
      }
    >
      <Match when={kind() === "flag" || kind() === "choice"}>
        <Select {...shared()} options={[["", unset()], ...choices()]} />
      </Match>
      <Match when={kind() === "lines" || kind() === "json"}>
        <TextArea
          {...shared()}
          class="code"
          rows={1}
          spellcheck={false}
          placeholder={inherited() || (kind() === "json" ? t.settings.form.json : t.settings.form.onePerLine)}
        />
      </Match>
    </Switch>
  );
}

export const EntryRows = (props: { form: EntryForm }) => (
  <Index each={props.form.entries()}>
    {(entry) => (
      <SettingRow label={entry().label} hint={entry().hint}>
        {(control) => (
          <EntryControl
            entry={entry()}
            control={control}
            value={props.form.textOf(entry())}
            onValue={(text) => props.form.edit(entry().name, text)}
          />
        )}
      </SettingRow>
    )}
  </Index>
);

export function EntryDialog(props: {
  title: string;
  entries: readonly Entry[];
  save: (changes: Record<string, unknown>) => Promise<unknown>;
  onClose: () => void;
}) {
  const form = useEntryForm(
    () => props.entries,
    (changes) => props.save(changes).then(props.onClose),
  );
  return (
    <Dialog
      title={props.title}
      submit={{ label: t.common.save, disabled: !form.isEdited() }}
      action={form.action}
      onClose={props.onClose}
      wide
    >
      <Show when={props.entries.length > 0} fallback={<p class="faint">{t.settings.form.nothingToSet}</p>}>
        <div class="card rows">
          <EntryRows form={form} />
        </div>
      </Show>
    </Dialog>
  );
}
