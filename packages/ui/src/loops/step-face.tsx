import { CircleAlert } from "lucide";
import { Show } from "solid-js";
import { Badge } from "../kit/badge.tsx";
import { Icon } from "../kit/icon.tsx";
import { t } from "../text/index.ts";
import type { Step } from "./edits.ts";
import { kindLook } from "./looks.tsx";
import type { Editor } from "./use-editor.ts";

export const KindIcon = (props: { kind: string }) => (
  <span class="kind-icon" data-tone={kindLook(props.kind).tone}>
    <Icon icon={kindLook(props.kind).icon} />
  </span>
);

/** Selects a step. The focus goes to its form if the keyboard asked, or if the form has taken the button's place. */
export function openStep(editor: Editor, index: number, click: MouseEvent & { currentTarget: HTMLElement }) {
  const { detail: presses, currentTarget: button } = click;
  editor.select(index);
  if (presses > 0 && button.offsetParent) return;
  const panel = document.querySelector<HTMLElement>(".editor-panel");
  panel?.focus({ preventScroll: true });
  panel?.scrollIntoView({ block: "start" });
}

/** A step's name, kind and problems, as a button that selects it. */
export function StepFace(props: { editor: Editor; step: Step; index: number }) {
  const { editor } = props;
  const problems = () => editor.problemsOf(props.step.id).map(({ message }) => message);
  const name = () => props.step.title || props.step.id;
  const kind = () => editor.kindOf(props.step)?.name ?? props.step.kind;
  return (
    <button
      type="button"
      class="step-face row"
      aria-pressed={editor.selected() === props.index}
      title={problems().join("\n") || undefined}
      onClick={(event) => openStep(editor, props.index, event)}
    >
      <KindIcon kind={props.step.kind} />
      <span class="grow">
        <span class="truncate medium">{name()}</span>
        <span class="truncate faint">{kind()}</span>
      </span>
      <Show when={problems().length > 0}>
        <Badge tone="bad" icon={CircleAlert}>
          <span aria-hidden="true">{problems().length}</span>
          <span class="unseen">{t.editor.problemCount(problems().length)}</span>
        </Badge>
      </Show>
    </button>
  );
}
