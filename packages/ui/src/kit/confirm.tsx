import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import type { ButtonKind } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Prose } from "./prose.tsx";

interface Question {
  title: string;
  /** What will happen. */
  does: string;
  label: string;
  kind?: ButtonKind;
  work: () => Promise<unknown>;
}

const [asked, setAsked] = createSignal<Question>();

/** Asks first. The dialog stays while the work is done, and shows why it failed. */
export const confirm = (question: Question) => void setAsked(question);

export const Confirmation = () => (
  <Show when={asked()} keyed>
    {(question) => {
      const close = () => setAsked((now) => (now === question ? undefined : now));
      const action = useAction(() => question.work().then(close), { inline: true });
      return (
        <Dialog title={question.title} submit={question} action={action} onClose={close}>
          <Prose class="soft" text={question.does} />
        </Dialog>
      );
    }}
  </Show>
);
