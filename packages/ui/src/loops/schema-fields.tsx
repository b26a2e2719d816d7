import { Plus, X } from "lucide";
import { createSignal, For, Index, Match, Show, Switch } from "solid-js";
import { Button } from "../kit/button.tsx";
import type { Control } from "../kit/fields.tsx";
import { type Entry, entriesOf, type Schema } from "../settings/entries.ts";
import { EntryControl } from "../settings/entry-form.tsx";
import { t } from "../text/index.ts";
import { CheckedField } from "./checked-field.tsx";
import { isSame, withField } from "./edits.ts";
import { isTable, textOf, valueIn } from "./field-values.ts";
import { TokenArea } from "./token-area.tsx";
import type { Editor } from "./use-editor.ts";
import type { Problem } from "./use-findings.ts";

type Values = Record<string, unknown>;

const labelOf = (name: string) => new Map(Object.entries(t.editor.fields)).get(name) ?? name;

function ValueControl(props: { entry: Entry; control: Control; onValue: (value: unknown) => void }) {
  const [typed, setTyped] = createSignal<string>();
  // What was typed stays as it is for as long as it means the value, as "1." does.
  const text = () => {
    const [own, { schema, stored }] = [typed(), props.entry];
    return own !== undefined && isSame(valueIn(schema, own), stored) ? own : textOf(schema, stored);
  };
  function type(next: string) {
    setTyped(next);
    props.onValue(valueIn(props.entry.schema, next));
  }
  return <EntryControl entry={props.entry} control={props.control} value={text()} onValue={type} />;
}

function Rows(props: { entry: Entry; faults: readonly string[]; onValue: (rows: Values[]) => void }) {
  const rows = () => (props.entry.stored ?? []) as Values[];
  // A column that takes a text or a number is typed as a text.
  const cellsOf = (row: Values) =>
    entriesOf(props.entry.schema.items ?? null, row).map((cell) => ({
      ...cell,
      schema: { ...cell.schema, type: cell.schema.type ?? "string" },
    }));
  return (
    <fieldset class="field">
      <legend>{props.entry.label}</legend>
      <div class="stack editable-list">
        <Index each={rows()}>
          {(row, index) => (
            <div class="card field-row stack" role="group" aria-label={t.editor.row(index + 1)}>
              <Index each={cellsOf(row())}>
                {(cell) => (
                  <CheckedField label={labelOf(cell().name)} hint={cell().hint} faults={[]}>
                    {(control) => (
                      <ValueControl
                        entry={cell()}
                        control={control}
                        onValue={(value) => props.onValue(rows().with(index, withField(row(), cell().name, value)))}
                      />
                    )}
                  </CheckedField>
                )}
              </Index>
              <Button
                kind="quiet"
                icon={X}
                label={t.editor.removeRow(index + 1)}
                onClick={() => props.onValue(rows().toSpliced(index, 1))}
              />
            </div>
          )}
        </Index>
        <For each={props.faults}>{(fault) => <p class="fault prose small">{fault}</p>}</For>
        <Button kind="quiet" icon={Plus} onClick={() => props.onValue([...rows(), {}])}>
          {t.common.add}
        </Button>
      </div>
    </fieldset>
  );
}

/** A form drawn from a JSON Schema, whose every keystroke is an edit. */
export function SchemaFields(props: {
  editor: Editor;
  schema: Schema | null;
  values: Values;
  problems: readonly Problem[];
  /** The fields that take tokens. */
  tokenFields?: ReadonlyMap<string, "prose" | "line">;
  onValues: (values: Values, field: string) => void;
}) {
  const isRequired = ({ name }: Entry) => props.schema?.required?.includes(name) ?? false;
  const entries = () => {
    // Fields that the schema lacks are shown too, so that they can be emptied.
    const strays = Object.fromEntries(Object.keys(props.values).map((name) => [name, {}]));
    const known = entriesOf(props.schema, props.values);
    return [
      ...known.toSorted((a, b) => Number(isRequired(b)) - Number(isRequired(a))),
      ...entriesOf({ properties: strays }, props.values).filter(({ name }) => !known.some((one) => one.name === name)),
    ].map((entry) => ({ ...entry, label: labelOf(entry.name), isRequired: isRequired(entry) }));
  };
  return (
    <Index each={entries()}>
      {(entry) => {
        const faults = () => props.problems.flatMap(({ field, message }) => (field === entry().name ? message : []));
        const set = (value: unknown) => props.onValues(withField(props.values, entry().name, value), entry().name);
        return (
          <Show
            when={!isTable(entry().schema, entry().stored)}
            fallback={<Rows entry={entry()} faults={faults()} onValue={set} />}
          >
            <CheckedField label={entry().label} hint={entry().hint} faults={faults()}>
              {(control) => (
                <Switch fallback={<ValueControl entry={entry()} control={control} onValue={set} />}>
                  <Match when={props.tokenFields?.get(entry().name)}>
                    {(sort) => (
                      <TokenArea
                        editor={props.editor}
                        control={control}
                        label={entry().label}
                        isProse={sort() === "prose"}
                        value={textOf(entry().schema, entry().stored)}
                        onValue={(text) => set(text || undefined)}
                      />
                    )}
                  </Match>
                </Switch>
              )}
            </CheckedField>
          </Show>
        );
      }}
    </Index>
  );
}
