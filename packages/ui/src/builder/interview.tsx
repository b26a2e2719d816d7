import { type BlueprintView, MAX_REQUEST_CHARACTERS } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { Button } from "../kit/button.tsx";
import { AreaField, Form } from "../kit/fields.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import type { Writer } from "./writer-choice.tsx";

const words = t.builder;

export const Turns = (props: { of: BlueprintView["turns"] }) => (
  <section class="stack interview" aria-label={words.interview}>
    <For each={props.of}>
      {(turn) => (
        <article classList={{ mine: turn.by === "person" }} aria-label={turn.by === "person" ? words.you : words.model}>
          <Show when={turn.by === "model"} fallback={<p class="prose">{turn.text}</p>}>
            <Markdown text={turn.text} />
          </Show>
        </article>
      )}
    </For>
  </section>
);

export function Answer(props: { blueprint: BlueprintView; writer: Writer }) {
  const blueprintId = props.blueprint.id;
  const [draft, setDraft] = stored(`answer.${blueprintId}`, "");
  const say = useAction(
    async (text?: string) => {
      await api.answerBlueprint({ ...props.writer, blueprintId, text });
      if (text === draft()) setDraft(null);
    },
    { inline: true },
  );
  const last = () => props.blueprint.turns.at(-1);
  const isBusy = () => props.blueprint.working !== null;
  const offered = () => [
    ...(last()?.suggestions ?? []),
    ...(props.blueprint.stage === "interview" ? [words.surprise] : []),
  ];
  return (
    <Form class="stack interview" onSubmit={() => isBusy() || say.run(draft())}>
      <Show when={!isBusy()}>
        <div class="row wrap">
          <Show when={last()?.by === "model"} fallback={<Button onClick={() => say.run()}>{t.states.retry}</Button>}>
            <For each={offered()}>{(text) => <Button onClick={() => say.run(text)}>{text}</Button>}</For>
          </Show>
        </div>
      </Show>
      <AreaField
        label={words.answer}
        hint={props.blueprint.drafts.length > 0 && words.changesDrafts}
        required
        rows={2}
        maxLength={MAX_REQUEST_CHARACTERS}
        value={draft()}
        onValue={setDraft}
      />
      <Failure error={say.error()} />
      <div class="row">
        <Button type="submit" disabled={isBusy()} busy={say.isBusy()}>
          {words.send}
        </Button>
      </div>
    </Form>
  );
}
