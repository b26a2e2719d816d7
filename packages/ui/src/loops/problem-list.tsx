import { CircleAlert, CircleCheck } from "lucide";
import { Index, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { Icon } from "../kit/icon.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { removeEdge } from "./edits.ts";
import { openStep } from "./step-face.tsx";
import type { Editor } from "./use-editor.ts";

/** All that keeps the loop from being published. Each selects its step. */
export function ProblemList(props: { editor: Editor }) {
  const { editor } = props;
  const amount = () => editor.problems().length;
  return (
    <section class="problems" aria-label={t.editor.problems} aria-busy={editor.isChecking()}>
      <Show when={!editor.failure()} fallback={<Failure error={editor.failure()} />}>
        <p class="row medium" role="status">
          <Icon icon={amount() > 0 ? CircleAlert : CircleCheck} tone={amount() > 0 ? "bad" : "good"} />
          {t.editor.problemCount(amount())}
        </p>
      </Show>
      <ul>
        <Index each={editor.problems()}>
          {(problem) => (
            <li class="row">
              <button
                type="button"
                class="problem grow prose"
                onClick={(event) => openStep(editor, editor.indexOf(problem().stepId), event)}
              >
                {problem().message}
              </button>
              <Show when={!editor.isReadOnly() && problem().edge}>
                {(edge) => (
                  <Button kind="quiet" onClick={() => editor.edit((now) => removeEdge(now, edge()))}>
                    {t.editor.removeEdge}
                  </Button>
                )}
              </Show>
            </li>
          )}
        </Index>
      </ul>
    </section>
  );
}
