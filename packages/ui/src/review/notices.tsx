import type { Packet } from "@railyard/core/api";
import { LoaderCircle } from "lucide";
import { For, Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { Button } from "../kit/button.tsx";
import { Message } from "../kit/prose.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { Adoption } from "./adoption.tsx";
import { Request } from "./request.tsx";
import type { Moves } from "./use-moves.ts";
import "./review.css";

/** All that a person should know of a delivery before deciding on it. */
export function Notices(props: { packet: Packet; moves: Moves }) {
  const delivery = () => props.packet.delivery;
  const failed = () => delivery().runs.find(({ status }) => status !== "succeeded");
  const lostWords = ({ wanted, wasBusy }: { wanted: string; wasBusy: boolean }) =>
    wasBusy && delivery().busyWith
      ? t.review.busy(wanted)
      : t.review.lost(wanted, t.status.decision[delivery().decision]);
  function updateCause() {
    const { decision, failure, drift } = delivery();
    if (!props.packet.verbs.requestChanges) return undefined;
    if (failure?.blocked)
      return decision === "on_review" && failure.code !== "checks_failed" && t.review.needsUpdate.blocked;
    return drift && t.review.needsUpdate.stacked;
  }
  return (
    <div class="stack notices">
      <Show when={props.moves.lost()}>
        {(lost) => (
          <Note tone="warn" role="alert">
            {lostWords(lost())}
          </Note>
        )}
      </Show>
      <Show when={delivery().request}>{(request) => <Request request={request()} moves={props.moves} />}</Show>
      <Show when={delivery().busyWith}>
        <Note tone="accent" icon={LoaderCircle}>
          {t.review.working}
        </Note>
      </Show>
      <Show when={delivery().supersededById}>
        {(deliveryId) => (
          <Note>
            <p>
              {t.review.superseded}{" "}
              <a class="link" href={paths.delivery({ projectId: delivery().projectId, deliveryId: deliveryId() })}>
                {t.review.openLatest}
              </a>
            </p>
          </Note>
        )}
      </Show>
      <Show when={delivery().failure?.message}>
        {(message) => (
          <Note tone="bad">
            <Message text={message()} />
          </Note>
        )}
      </Show>
      <Show when={delivery().failure?.secrets && delivery().legalActions.includes("create-pr")}>
        <Note tone="bad">
          <p>{t.review.secrets.advice(delivery().continuation)}</p>
          <div class="row">
            <Button onClick={props.moves.pushAnyway}>{t.review.secrets.title}</Button>
          </div>
        </Note>
      </Show>
      <Show when={updateCause()}>
        {(cause) => (
          <Note tone="warn">
            <p>{cause()}</p>
            <div class="row">
              <Button onClick={props.moves.update}>{t.review.moves.update.title}</Button>
            </div>
          </Note>
        )}
      </Show>
      <Show when={delivery().watchError}>
        {(message) => (
          <Note tone="warn">
            <Message text={message()} />
          </Note>
        )}
      </Show>
      <Show when={delivery().decision === "no_changes"}>
        <Note tone="warn">{t.review.noChanges}</Note>
      </Show>
      <Show when={delivery().decision === "implementation_failed"}>
        <Note tone="bad">
          <p>
            {t.review.nothingDelivered}{" "}
            <Show when={failed()}>
              {(run) => (
                <a class="link" href={paths.run(run(), "diagnosis")}>
                  {t.run.diagnose}
                </a>
              )}
            </Show>
          </p>
        </Note>
      </Show>
      <For each={[...props.packet.cautions, ...props.packet.warnings]}>
        {(warning) => (
          <Note tone="warn">
            <Message text={warning.message} />
          </Note>
        )}
      </For>
      <Adoption delivery={delivery()} />
    </div>
  );
}
