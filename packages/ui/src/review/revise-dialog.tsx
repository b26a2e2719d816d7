import type { Packet } from "@railyard/core/api";
import { Trash2 } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { type Comments, toRequest } from "../diff/comments.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { AreaField, Checkbox } from "../kit/fields.tsx";
import { Prose } from "../kit/prose.tsx";
import { t } from "../text/index.ts";
import type { Moves } from "./use-moves.ts";

export function ReviseDialog(props: { packet: Packet; comments: Comments; moves: Moves; onClose: () => void }) {
  const { projectId, deliveryId, rootId } = props.packet.delivery;
  const does = props.packet.verbs.requestChanges?.does ?? "";
  const [note, setNote] = stored(`note.${rootId}`, "");
  const open = () => props.packet.delivery.openComments.length;
  const [fromPullRequest, setFromPullRequest] = createSignal(open() > 0);
  const ciFails = () => props.packet.delivery.pullRequest?.checks === "failed";
  const send = useAction(
    async () => {
      await props.moves.racing(t.review.requestChanges, async () => {
        const comments = props.comments.written().map((one) => toRequest(one, props.packet.delivery.head?.commit));
        const started = await api.reviseDelivery({
          projectId,
          deliveryId,
          note: note().trim() || undefined,
          comments,
          fromPullRequest: fromPullRequest(),
        });
        props.comments.clear();
        setNote(null);
        props.moves.follow(started);
      });
      props.onClose();
    },
    { inline: true },
  );
  const isEmpty = () => !note().trim() && props.comments.written().length === 0 && !fromPullRequest() && !ciFails();
  return (
    <Dialog
      title={t.review.requestChanges}
      submit={{ label: t.review.revise.send, disabled: isEmpty() }}
      action={send}
      onClose={props.onClose}
    >
      <p class="soft">{does}</p>
      <AreaField
        label={t.review.revise.note}
        hint={t.review.revise.noteHint}
        maxLength={20_000}
        value={note()}
        onValue={setNote}
      />
      <Show when={props.comments.written().length > 0}>
        <ul class="card rows" aria-label={t.review.revise.comments(props.comments.written().length)}>
          <For each={props.comments.written()}>
            {(comment) => (
              <li class="row">
                <div class="grow">
                  <p class="code faint truncate">
                    {comment.path}:{comment.line}
                  </p>
                  <Prose text={comment.body} />
                </div>
                <Button
                  kind="quiet"
                  icon={Trash2}
                  label={t.diff.deleteComment}
                  onClick={() => props.comments.remove(comment)}
                />
              </li>
            )}
          </For>
        </ul>
      </Show>
      <Show when={open() > 0}>
        <Checkbox checked={fromPullRequest()} onValue={setFromPullRequest}>
          {t.review.revise.fromForge(open())}
        </Checkbox>
      </Show>
    </Dialog>
  );
}
