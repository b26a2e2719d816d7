import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import type { ButtonKind } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Prose } from "./prose.tsx";
import { Note } from "./states.tsx";

interface Question {
  title: string;
  /** What will happen. */
  does: string;
  /** What the user should know first. */
  cautions?: string[];
  label: string;
  kind?: ButtonKind;
  work: () => Promise<unknown>;
}

const [asked, setAsked] = createSignal<Question>();

/** Asks first. The dialog stays while the work is done, and shows why it failed. */
export const confirm = (question: Question) => void setAsked(question);

/** A question is about the page on which it was asked. */
export const dropQuestion = () => setAsked(undefined);

export const Confirmation = () => (
  <Show when={asked()} keyed>
    {(question) => {
      const close = () => setAsked((now) => (now === question ? undefined : now));
      const action = useAction(() => question.work().then(close), { inline: true });
      return (
        <Dialog title={question.title} submit={question} action={action} onClose={close}>
          <Prose class="soft" text={question.does} />
          <For each={question.cautions}>
            {(caution) => (
              <Note tone="warn">
                <Prose text={caution} />
              </Note>
            )}
          </For>
        </Dialog>
      );
    }}
  </Show>
);
