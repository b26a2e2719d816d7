import type { Definition } from "@railyard/core/api";
import { TextArea, TextInput } from "../kit/fields.tsx";
import { t } from "../text/index.ts";
import { CheckedField } from "./checked-field.tsx";
import { SchemaFields } from "./schema-fields.tsx";
import type { Editor } from "./use-editor.ts";

/** What belongs to the whole loop. It is shown while no step is selected. */
export function LoopPanel(props: { editor: Editor }) {
  const { editor } = props;
  const change = (fields: Partial<Definition>, topic: string) => editor.edit((now) => ({ ...now, ...fields }), topic);
  return (
    <section class="editor-panel" aria-label={t.editor.loop} tabindex="0">
      <div class="card-head">
        <h2 class="grow">{t.editor.loop}</h2>
        <code class="faint truncate">{editor.loop().id}</code>
      </div>
      <fieldset class="stack card-body" disabled={editor.isReadOnly()}>
        <CheckedField label={t.loops.name} faults={editor.definition().name.trim() ? [] : [t.editor.needsName]}>
          {(control) => (
            <TextInput
              {...control}
              maxLength={200}
              value={editor.definition().name}
              onValue={(name) => change({ name }, "name")}
            />
          )}
        </CheckedField>
        <CheckedField label={t.spec.description} faults={[]}>
          {(control) => (
            <TextArea
              {...control}
              maxLength={2000}
              value={editor.definition().description}
              onValue={(description) => change({ description }, "description")}
            />
          )}
        </CheckedField>
        <p class="soft">{editor.takesSpec() ? t.editor.takesSpec : t.editor.takesNoSpec}</p>
        <h3 class="eyebrow">{t.editor.limits}</h3>
        <SchemaFields
          editor={editor}
          schema={editor.vocabulary().limitsSchema}
          values={editor.definition().limits}
          problems={editor.problemsOf(null)}
          onValues={(limits, field) => change({ limits }, `limits.${field}`)}
        />
      </fieldset>
    </section>
  );
}
