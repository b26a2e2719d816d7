import { type BlueprintView, MAX_REQUEST_CHARACTERS } from "@railyard/core/api";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Form, TextInput } from "../kit/fields.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { Titles } from "./design-panel.tsx";
import type { Writer } from "./writer-choice.tsx";

const words = t.builder;

/** The next milestone's specs as far as they are written, and the ways to go on. `begin` names the first of those. */
export function Drafts(props: { blueprint: BlueprintView; writer?: Writer; begin: string }) {
  const { blueprint } = props;
  const [note, setNote] = createSignal("");
  const write = useAction(
    (text?: string) =>
      api.planMilestone({ ...props.writer, blueprintId: blueprint.id, note: text }).then(() => setNote("")),
    { inline: true },
  );
  const title = () => words.drafts(blueprint.milestones[blueprint.planned]?.label ?? "");
  const mayWrite = () => blueprint.blocker === null && !blueprint.working;
  return (
    <>
      <Show when={blueprint.drafts.length > 0}>
        <section class="card drafted" aria-label={title()}>
          <div class="card-head">
            <h3>{title()}</h3>
          </div>
          <div class="rows">
            <For each={blueprint.drafts}>
              {(draft) => (
                <details>
                  <summary>
                    {draft.title} <span class="faint small">{draft.description ? "" : words.unwritten}</span>
                  </summary>
                  <div class="stack">
                    <Markdown text={draft.description ?? draft.summary} />
                    <Show when={draft.description}>
                      <h4>{words.criteria}</h4>
                      <Titles of={draft.criteria} />
                    </Show>
                  </div>
                </details>
              )}
            </For>
          </div>
        </section>
      </Show>
      <Show when={mayWrite() && blueprint.stage !== "ready"}>
        <div class="row">
          <Button kind="primary" busy={write.isBusy()} onClick={() => write.run()}>
            {blueprint.drafts.length > 0 ? words.goOn : props.begin}
          </Button>
        </div>
      </Show>
      <Show when={mayWrite() && blueprint.drafts.length > 0}>
        <Form class="row wrap rewrite" onSubmit={() => write.run(note())}>
          <TextInput
            required
            aria-label={words.note}
            placeholder={words.note}
            maxLength={MAX_REQUEST_CHARACTERS}
            value={note()}
            onValue={setNote}
          />
          <Button type="submit">{words.rewrite}</Button>
        </Form>
      </Show>
      <Failure error={write.error()} />
    </>
  );
}
