import { MAX_REQUEST_CHARACTERS, type Spec } from "@railyard/core/api";
import { Sparkles } from "lucide";
import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { AreaField, Form, optionsOf, Segments } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { AgentChoice, type Choice } from "./agent-choice.tsx";

const words = t.writing;

type Kind = keyof typeof words.asks;

export const askAbout = (choice: Choice, specId: number, kind: Kind, instruction: string) =>
  ({
    edit: () => api.proposeSpecEdit({ ...choice.request(), specId, instruction }),
    contract: () => api.writeContract({ ...choice.request(), specId }),
    split: () => api.splitSpec({ ...choice.request(), specId, instruction }),
  })[kind]();

export function AskModel(props: { spec: Spec; choice: Choice }) {
  const [chosen, setKind] = createSignal<Kind>("edit");
  const [text, setText] = createSignal("");
  const canSplit = () => props.spec.childIds.length === 0 && ["draft", "todo"].includes(props.spec.status);
  const kind = () => (chosen() === "split" && !canSplit() ? "edit" : chosen());
  const label = () => ({ ...words.instruction, contract: undefined })[kind()];
  const ask = useAction(
    async () => {
      await askAbout(props.choice, props.spec.id, kind(), text());
      if (label()) setText("");
    },
    { inline: true },
  );
  return (
    <section class="card" aria-label={words.ask}>
      <h3 class="card-head">{words.ask}</h3>
      <Form class="card-body stack" onSubmit={ask.run}>
        <div class="row">
          <Segments
            label={words.ask}
            options={optionsOf(words.asks).filter(([one]) => one !== "split" || canSplit())}
            value={kind()}
            onValue={setKind}
          />
        </div>
        <Show when={label()}>
          {(title) => (
            <AreaField
              label={title()}
              required={kind() === "edit"}
              maxLength={MAX_REQUEST_CHARACTERS}
              value={text()}
              onValue={setText}
            />
          )}
        </Show>
        <p class="faint small">
          {words.does[kind()]} {words.paid}
        </p>
        <AgentChoice choice={props.choice} />
        <div class="row">
          <Button type="submit" icon={Sparkles} busy={ask.isBusy()}>
            {words.sends[kind()]}
          </Button>
        </div>
        <Failure error={ask.error()} />
      </Form>
    </section>
  );
}
