import { For } from "solid-js";
import { t } from "../text/index.ts";
import { KindIcon } from "./step-face.tsx";
import type { Editor } from "./use-editor.ts";

export const KIND_DRAG_TYPE = "application/x-railyard-step-kind";

/** A loop has one start. */
export const addableKinds = (editor: Editor) =>
  editor.vocabulary().kinds.filter(({ kind }) => kind !== "start" || !editor.steps().some((one) => one.kind === kind));

/** A kind is clicked to add a step below the selected one, or dragged to its place. */
export const StepPalette = (props: { editor: Editor }) => (
  <section class="step-palette" aria-label={t.editor.addStep}>
    <h2 class="eyebrow">{t.editor.addStep}</h2>
    <For each={addableKinds(props.editor)}>
      {(kind) => (
        <button
          type="button"
          class="place"
          title={kind.summary}
          draggable={true}
          onDragStart={(event) => event.dataTransfer?.setData(KIND_DRAG_TYPE, kind.kind)}
          onClick={() => props.editor.add(kind)}
        >
          <KindIcon kind={kind.kind} />
          <span class="truncate">{kind.name}</span>
        </button>
      )}
    </For>
  </section>
);
