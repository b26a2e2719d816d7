import { For } from "solid-js";
import { type Control, TextArea } from "../kit/fields.tsx";
import { t } from "../text/index.ts";
import type { Editor } from "./use-editor.ts";

const OF_A_STEP = "steps.ID.";

function groupsOf(editor: Editor, isProse: boolean) {
  const { tokens, commands, constants } = editor.vocabulary();
  const results = tokens.filter(({ name }) => name.startsWith(OF_A_STEP));
  const words = t.editor.tokens;
  return [
    { title: words.general, tokens: tokens.filter((token) => !results.includes(token)) },
    { title: words.commands, tokens: isProse ? commands : [] },
    { title: words.constants, tokens: constants.map(({ name }) => ({ name: `const:${name}`, summary: "" })) },
    ...editor
      .steps()
      .filter(({ kind }) => kind !== "end")
      .map(({ id }) => ({
        title: words.resultsOf(id),
        tokens: results.map(({ name, summary }) => ({ name: `steps.${id}.${name.slice(OF_A_STEP.length)}`, summary })),
      })),
  ].filter((group) => group.tokens.length > 0);
}

/** A text with tokens, which are put in at the caret. Commands are prompts, so only prose can name them. */
export function TokenArea(props: {
  editor: Editor;
  control: Control;
  label: string;
  isProse: boolean;
  value: string;
  onValue: (text: string) => void;
}) {
  let area: HTMLTextAreaElement | undefined;
  function insert(select: HTMLSelectElement) {
    if (!area || !select.value) return;
    area.setRangeText(`{{${select.value}}}`, area.selectionStart, area.selectionEnd, "end");
    select.value = "";
    props.onValue(area.value);
    area.focus();
  }
  return (
    <>
      <TextArea
        {...props.control}
        ref={(element) => (area = element)}
        class="code token-area"
        spellcheck={false}
        value={props.value}
        onValue={props.onValue}
      />
      <select
        class="input"
        aria-label={t.editor.tokens.insertInto(props.label)}
        hidden={props.editor.isReadOnly()}
        onChange={(event) => insert(event.currentTarget)}
      >
        <option value="">{t.editor.tokens.insert}</option>
        <For each={groupsOf(props.editor, props.isProse)}>
          {({ title, tokens }) => (
            <optgroup label={title}>
              <For each={tokens}>
                {({ name, summary }) => <option value={name}>{t.editor.tokens.described(name, summary)}</option>}
              </For>
            </optgroup>
          )}
        </For>
      </select>
    </>
  );
}
