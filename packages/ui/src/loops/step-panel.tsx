import { Trash2, X } from "lucide";
import { createSignal, For, Index, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { Select, TextInput } from "../kit/fields.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { CheckedField } from "./checked-field.tsx";
import { changeStep, connect, renameStep, type Step, whyNotRename } from "./edits.ts";
import { SchemaFields } from "./schema-fields.tsx";
import { KindIcon } from "./step-face.tsx";
import type { Editor } from "./use-editor.ts";

const words = t.editor;

interface Props {
  editor: Editor;
  step: Step;
  index: number;
}

/** Each keystroke that leaves a usable id renames the step. */
function IdField(props: Props) {
  const [refused, setRefused] = createSignal<{ id: string; why: keyof typeof words.badId }>();
  const faults = () => [refused() ?? []].flat().map(({ why }) => words.badId[why]);
  function rename(id: string) {
    const why = whyNotRename(props.editor.definition(), props.index, id);
    if (!why) props.editor.edit((now) => renameStep(now, props.index, id), `id ${props.index}`);
    setRefused(why && { id, why });
  }
  return (
    <CheckedField label={words.id} faults={faults()}>
      {(control) => (
        <TextInput
          {...control}
          class="code"
          spellcheck={false}
          value={refused()?.id ?? props.step.id}
          onValue={rename}
          onBlur={() => setRefused(undefined)}
        />
      )}
    </CheckedField>
  );
}

function Routes(props: Props) {
  const { editor } = props;
  const targets = () => editor.steps().flatMap(({ id, kind }) => (kind === "start" ? [] : [[id, id] as const]));
  const targetOf = (outcome: string) =>
    editor.edges().find(({ from, on }) => from === props.step.id && on === outcome)?.to ?? "";
  return (
    <Index each={editor.outlets()[props.index]}>
      {(outcome) => (
        <label class="route">
          <span class="truncate soft">{words.onOutcome(outcome())}</span>
          <Select
            aria-label={words.onOutcome(outcome())}
            aria-invalid={targetOf(outcome()) === ""}
            options={[["", words.nowhere], ...targets()]}
            value={targetOf(outcome())}
            onValue={(to) => editor.edit((now) => connect(now, props.step.id, outcome(), to))}
          />
        </label>
      )}
    </Index>
  );
}

export function StepPanel(props: Props) {
  const { editor } = props;
  const kind = () => editor.kindOf(props.step);
  const problems = () => editor.problemsOf(props.step.id);
  const general = () => problems().flatMap(({ field, message }) => (field === undefined ? message : []));
  const change = (fields: Partial<Step>, field: string) =>
    editor.edit((now) => changeStep(now, props.index, fields), `${field} ${props.index}`);
  const tokenFields = () =>
    new Map<string, "prose" | "line">(
      props.step.kind === "shell" ? [["run", "line"]] : kind()?.templates.map((field) => [field, "prose"]),
    );
  function close() {
    document.querySelector<HTMLElement>('.step-face[aria-pressed="true"]')?.focus();
    editor.select(-1);
  }
  return (
    <section class="editor-panel" aria-label={words.step} tabindex="-1">
      <div class="card-head">
        <KindIcon kind={props.step.kind} />
        <h2 class="truncate grow">{kind()?.name ?? props.step.kind}</h2>
        <Show when={!editor.isReadOnly()}>
          <Button kind="quiet" icon={Trash2} label={words.removeStep} onClick={() => editor.remove(props.index)} />
        </Show>
        <Button kind="quiet" icon={X} label={t.common.close} onClick={close} />
      </div>
      <fieldset class="stack card-body" disabled={editor.isReadOnly()}>
        <p class="soft">{kind()?.summary}</p>
        <div class="field-pair">
          <IdField {...props} />
          <CheckedField label={words.stepTitle} faults={[]}>
            {(control) => (
              <TextInput
                {...control}
                maxLength={200}
                placeholder={props.step.id}
                value={props.step.title ?? ""}
                onValue={(title) => change({ title: title || undefined }, "title")}
              />
            )}
          </CheckedField>
        </div>
        <Routes {...props} />
        <Show when={general().length > 0}>
          <Note tone="bad">
            <For each={general()}>{(message) => <p class="prose">{message}</p>}</For>
          </Note>
        </Show>
        <SchemaFields
          editor={editor}
          schema={kind()?.configSchema ?? null}
          values={props.step.config}
          problems={problems()}
          tokenFields={tokenFields()}
          onValues={(config, field) => change({ config }, `config.${field}`)}
        />
        <Show when={props.step.maxVisits !== undefined || !["start", "end"].includes(props.step.kind)}>
          <CheckedField
            label={words.maxVisits}
            hint={words.maxVisitsHint}
            faults={problems().flatMap(({ field, message }) => (field === "maxVisits" ? message : []))}
          >
            {(control) => (
              <TextInput
                {...control}
                type="number"
                min={1}
                value={`${props.step.maxVisits ?? ""}`}
                onValue={(text) => change({ maxVisits: text === "" ? undefined : Number(text) }, "maxVisits")}
              />
            )}
          </CheckedField>
        </Show>
      </fieldset>
    </section>
  );
}
