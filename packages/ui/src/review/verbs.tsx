import type { Packet } from "@railyard/core/api";
import { Check, GitMerge, MessageSquareText, Undo2 } from "lucide";
import { createSignal, For, Show } from "solid-js";
import type { Comments } from "../diff/comments.ts";
import { Button } from "../kit/button.tsx";
import { Menu } from "../kit/menu.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { ReviseDialog } from "./revise-dialog.tsx";
import type { Moves } from "./use-moves.ts";

/** The three friendly verbs, and behind a menu whatever else is legal. Which those are is the server's word. */
export function Verbs(props: { packet: Packet; comments: Comments; moves: Moves }) {
  const { moves } = props;
  const [isRevising, setRevising] = createSignal(false);
  const verbs = () => props.packet.verbs;
  const delivery = () => props.packet.delivery;
  const can = (move: Packet["delivery"]["legalMoves"][number]) => delivery().legalMoves.includes(move);
  const pending = () => props.comments.written().length;
  const accept = () => moves.accept(pending());
  const actions = () =>
    delivery()
      .legalActions.filter((action) => action !== "discard" && action !== verbs().accept?.action)
      .map((action) => ({ title: t.review.actions[action].title, run: () => moves.take(action) }));
  const lead = () => (verbs().fineControlOnly && !delivery().failure?.secrets ? actions().slice(0, 1) : []);
  const others = () => [
    ...actions().slice(lead().length),
    ...(verbs().requestChanges && delivery().head ? [{ title: t.review.moves.update.title, run: moves.update }] : []),
    ...(can("checkout") ? [{ title: t.review.moves.checkout.title, run: moves.checkout }] : []),
  ];
  useCommands(() => [
    verbs().accept && { title: t.review.accept, icon: Check, keys: "a", run: accept },
    verbs().requestChanges && {
      title: t.review.requestChanges,
      icon: MessageSquareText,
      keys: "r",
      run: () => setRevising(true),
    },
    verbs().discard && { title: t.review.discard, keys: "D", run: moves.discard },
    ...lead(),
    ...others(),
  ]);

  return (
    <div class="verbs row">
      <Show when={others().length > 0}>
        <Menu label={t.common.more} items={others()} />
      </Show>
      <Show when={verbs().discard}>
        <Button onClick={moves.discard}>{t.review.discard}</Button>
      </Show>
      <Show when={verbs().requestChanges}>
        <Button kind={pending() > 0 ? "primary" : undefined} onClick={() => setRevising(true)}>
          {t.review.requestChanges}
          <Show when={pending() > 0}>
            <span class="pending">{pending()}</span>
          </Show>
        </Button>
      </Show>
      <Show when={verbs().accept}>
        <Button kind={pending() > 0 ? undefined : "primary"} icon={Check} onClick={accept}>
          {t.review.accept}
        </Button>
      </Show>
      <For each={lead()}>
        {(action) => (
          <Button kind="primary" onClick={action.run}>
            {action.title}
          </Button>
        )}
      </For>
      <Show when={can("merge-pr")}>
        <Button kind="primary" icon={GitMerge} onClick={moves.merge}>
          {t.review.merge}
        </Button>
      </Show>
      <Show when={delivery().decision === "discarded"}>
        <Button icon={Undo2} onClick={moves.restore}>
          {t.review.moves.restore.title}
        </Button>
      </Show>
      <Show when={isRevising()}>
        <ReviseDialog {...props} onClose={() => setRevising(false)} />
      </Show>
    </div>
  );
}
