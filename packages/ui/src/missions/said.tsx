import { MAX_MISSION_MESSAGE_CHARACTERS, type Reference, splitMentions } from "@railyard/core/api";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TextArea } from "../kit/fields.tsx";
import { t } from "../text/index.ts";
import { addressOf, entryAddress, type EntryProps } from "./entry.ts";

const hrefOf = (projectId: string, { type, id }: Pick<Reference, "type" | "id">) =>
  ({
    spec: paths.spec(projectId, Number(id.replace("#", ""))),
    run: paths.run({ projectId, runId: id }),
    delivery: paths.delivery({ projectId, deliveryId: id }),
    rail: paths.board(projectId),
    file: undefined,
  })[type];

function Editing(props: EntryProps<"message"> & { onClose: () => void }) {
  const [text, setText] = createSignal(props.entry.text);
  const save = useAction(() => api.editMissionMessage({ ...entryAddress(props), text: text() }).then(props.onClose), {
    inline: true,
  });
  return (
    <Dialog
      title={t.common.edit}
      submit={{ label: t.common.save, disabled: !text().trim() }}
      action={save}
      onClose={props.onClose}
    >
      <TextArea
        aria-label={t.missions.message}
        rows={5}
        maxLength={MAX_MISSION_MESSAGE_CHARACTERS}
        value={text()}
        onValue={setText}
      />
    </Dialog>
  );
}

/** A message of the user's. */
export function Said(props: EntryProps<"message">) {
  const [isEditing, setEditing] = createSignal(false);
  const takeBack = useAction(() => api.editMissionMessage({ ...entryAddress(props), text: null }));
  const send = useAction(() => api.sendQueued(addressOf(props.mission)));
  const isQueued = () => props.entry.state === "queued";
  const labelOf = (named: Pick<Reference, "type" | "id">) =>
    props.entry.references.find(({ type, id }) => type === named.type && id === named.id)?.label;
  return (
    <article class="said" classList={{ queued: isQueued() }} aria-label={t.missions.you}>
      <p class="prose">
        <For each={splitMentions(props.entry.text)}>
          {(part) =>
            typeof part === "string" ? (
              part
            ) : (
              <a class="mention" href={hrefOf(props.mission.projectId, part)}>
                {labelOf(part)}
              </a>
            )
          }
        </For>
      </p>
      <Show when={isQueued() || props.entry.live}>
        <div class="row wrap">
          <span class="faint small" role="status">
            {t.missions.said[props.entry.state]}
          </span>
          <Show when={isQueued()}>
            <Button kind="quiet" onClick={() => setEditing(true)}>
              {t.common.edit}
            </Button>
            <Button kind="quiet" busy={takeBack.isBusy()} onClick={() => takeBack.run()}>
              {t.missions.takeBack}
            </Button>
            <Show when={props.mission.working?.steers !== false}>
              <Button busy={send.isBusy()} onClick={() => send.run()}>
                {t.missions.steer}
              </Button>
            </Show>
          </Show>
        </div>
      </Show>
      <Show when={isEditing()}>
        <Editing {...props} onClose={() => setEditing(false)} />
      </Show>
    </article>
  );
}
