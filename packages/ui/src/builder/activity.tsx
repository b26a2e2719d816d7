import type { BlueprintView } from "@railyard/core/api";
import { Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Output } from "../kit/prose.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";

const words = t.builder;

function doing({ working, drafts }: BlueprintView) {
  if (working === "interview") return words.thinking;
  const written = drafts.filter(({ description }) => description).length;
  return drafts.length === 0 ? words.outlining : words.writing(written, drafts.length);
}

/** What the model is doing, or why it has stopped. */
export function Activity(props: { blueprint: BlueprintView }) {
  const stop = useAction(() => api.stopBlueprint({ blueprintId: props.blueprint.id }));
  return (
    <>
      <Show when={props.blueprint.working}>
        <div class="row">
          <span class="soft" role="status">
            {doing(props.blueprint)}
          </span>
          <Button busy={stop.isBusy()} onClick={() => stop.run()}>
            {t.writing.stop}
          </Button>
        </div>
      </Show>
      <Failure error={props.blueprint.failure?.message} />
      <Show when={props.blueprint.failure && props.blueprint.reply}>
        {(reply) => (
          <details>
            <summary>{t.writing.reply}</summary>
            <Output text={reply()} />
          </details>
        )}
      </Show>
    </>
  );
}
