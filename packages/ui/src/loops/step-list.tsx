import { For, Index } from "solid-js";
import { t } from "../text/index.ts";
import { StepFace } from "./step-face.tsx";
import type { Editor } from "./use-editor.ts";

/** In place of the canvas, where there is no room for one. The steps are in the order in which they are drawn. */
export function StepList(props: { editor: Editor }) {
  const { editor } = props;
  const topOf = (index: number) => editor.boxes()[index]?.y ?? 0;
  const rows = () => [...editor.steps().entries()].toSorted(([a], [b]) => topOf(a) - topOf(b));
  return (
    <ul class="step-list" aria-label={t.editor.steps}>
      <Index each={rows()}>
        {(row) => (
          <li class="card">
            <StepFace editor={editor} step={row()[1]} index={row()[0]} />
            <ul class="facts small">
              <For each={editor.edges().filter(({ from }) => from === row()[1].id)}>
                {({ on, to }) => <li>{t.editor.route(on, to)}</li>}
              </For>
            </ul>
          </li>
        )}
      </Index>
    </ul>
  );
}
