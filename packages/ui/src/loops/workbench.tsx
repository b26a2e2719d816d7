import { For, Show } from "solid-js";
import { Canvas } from "./canvas.tsx";
import { LoopPanel } from "./loop-panel.tsx";
import { ProblemList } from "./problem-list.tsx";
import { StepList } from "./step-list.tsx";
import { StepPalette } from "./step-palette.tsx";
import { StepPanel } from "./step-panel.tsx";
import type { Editor } from "./use-editor.ts";

export function Workbench(props: { editor: Editor }) {
  const { editor } = props;
  const step = () => editor.steps()[editor.selected()];
  return (
    <div class="workbench" classList={{ "with-step": step() !== undefined }}>
      <Show when={!editor.isReadOnly()}>
        <StepPalette editor={editor} />
      </Show>
      <div class="workbench-middle">
        <Canvas editor={editor} />
        <StepList editor={editor} />
        <ProblemList editor={editor} />
      </div>
      {/* Each step has a form of its own, which lasts while the step is edited. */}
      <For each={step() ? [editor.selected()] : []} fallback={<LoopPanel editor={editor} />}>
        {(index) => (
          <Show when={editor.steps()[index]}>
            {(shown) => <StepPanel editor={editor} step={shown()} index={index} />}
          </Show>
        )}
      </For>
    </div>
  );
}
