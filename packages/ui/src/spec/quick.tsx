import { MAX_REQUEST_CHARACTERS } from "@railyard/core/api";
import { Sparkles } from "lucide";
import { For, onMount } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { Attachments } from "../attachments/attachments.tsx";
import { Button } from "../kit/button.tsx";
import { AreaField, Checkbox, Form } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { AgentChoice, useAgentChoice } from "./agent-choice.tsx";
import { WritingCard } from "./writing-card.tsx";

const words = t.writing;
const MOST_SAVED = 3;

export function Quick(props: { projectId: string }) {
  const { projectId } = props;
  const choice = useAgentChoice(projectId);
  const blank = { idea: "", attachmentIds: [] as string[], isDraft: false };
  const [form, setForm] = stored(`quick.${projectId}`, blank);
  const edit = (fields: Partial<typeof blank>) => setForm({ ...form(), ...fields });
  const open = useAnswer("listWritings", () => ({ projectId }));
  const latest = useAnswer("listWritings", () => ({ projectId, all: true, limit: 20 }));
  const shown = () => {
    const saved = latest.value?.writings.filter(({ kind, status }) => kind === "quick" && status === "done") ?? [];
    const unsaved = open.value?.writings.filter(
      ({ kind, id }) => kind === "quick" && !saved.some((one) => one.id === id),
    );
    return [...(unsaved ?? []), ...saved.slice(0, MOST_SAVED)];
  };

  const begin = (idea: string, attachmentIds: string[]) =>
    api.quickSpec({ ...choice.request(), idea, attachmentIds, status: form().isDraft ? "draft" : "todo" });
  const send = useAction(
    () => begin(form().idea, form().attachmentIds).then(() => edit({ idea: "", attachmentIds: [] })),
    { inline: true },
  );

  return (
    <Form class="with-aside" onSubmit={send.run}>
      <div class="stack spec-form">
        <AreaField
          label={words.idea}
          hint={words.ideaHint}
          ref={(input) => onMount(() => input.focus())}
          required
          maxLength={MAX_REQUEST_CHARACTERS}
          placeholder={words.ideaExample}
          value={form().idea}
          onValue={(idea) => edit({ idea })}
        />
        <Attachments
          projectId={projectId}
          ids={form().attachmentIds}
          onIds={(attachmentIds) => edit({ attachmentIds })}
        />
        <AgentChoice choice={choice} />
        <Failure error={send.error()} />
        <div class="row wrap send">
          <Button type="submit" kind="primary" icon={Sparkles} busy={send.isBusy()}>
            {words.write}
          </Button>
          <Checkbox checked={form().isDraft} onValue={(isDraft) => edit({ isDraft })}>
            {words.asDraft}
          </Checkbox>
        </div>
      </div>
      <div class="stack">
        <For each={shown()}>
          {(writing) => <WritingCard writing={writing} again={(one) => begin(one.request, [...one.attachmentIds])} />}
        </For>
      </div>
    </Form>
  );
}
