import { type DeliveryView, isAtRest, isTerminal, type RunView } from "@railyard/core/api";
import { Check, Eye, GitMerge } from "lucide";
import { For, Show } from "solid-js";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { DecisionBadge } from "../kit/looks.tsx";
import { Loaded } from "../kit/states.tsx";
import { Notices } from "../review/notices.tsx";
import { useMoves } from "../review/use-moves.ts";
import { RunLine } from "../run/run-line.tsx";
import { Standing } from "../run/standing.tsx";
import { t } from "../text/index.ts";

const cancel = ({ projectId, runId }: RunView) =>
  confirm({
    title: t.cards.cancelTitle,
    does: t.cards.cancelDoes,
    label: t.cards.cancel,
    kind: "danger",
    work: () => api.cancelRun({ projectId, runId }),
  });

/** The run's own question, approval or resume, as its page has them. */
function Halted(props: { run: RunView }) {
  const detail = useAnswer("getRun", () => ({ projectId: props.run.projectId, runId: props.run.runId }));
  return <Show when={detail.value && isAtRest(detail.value) && detail.value}>{(run) => <Standing run={run()} />}</Show>;
}

function Actions(props: { delivery: DeliveryView; address: { projectId: string; deliveryId: string } }) {
  const { address } = props;
  const isBuilding = () => props.delivery.decision === "building";
  const answer = useAnswer("getPacket", () => (isBuilding() ? undefined : address));
  const packet = () => (isBuilding() ? undefined : answer.value);
  const moves = useMoves(address, packet);
  const halted = () => props.delivery.runs.filter((run) => isAtRest(run) && run.status !== "succeeded");
  const active = () =>
    props.delivery.runs.find(({ status }) => status === "running" || status === "waiting") ??
    props.delivery.runs.find((run) => !isAtRest(run));
  return (
    <div class="card-body stack">
      <For each={halted()}>{(run) => <Halted run={run} />}</For>
      <Show when={props.delivery.decision !== "implementation_failed" && packet()}>
        {(found) => <Notices packet={found()} moves={moves} />}
      </Show>
      <div class="row wrap">
        <Show when={packet()?.verbs.accept}>
          <Button kind="primary" icon={Check} onClick={() => moves.accept(0)}>
            {t.review.accept}
          </Button>
        </Show>
        <Show when={packet()?.delivery.legalMoves.includes("merge-pr")}>
          <Button kind="primary" icon={GitMerge} onClick={moves.merge}>
            {t.review.merge}
          </Button>
        </Show>
        <Show when={packet()}>
          <LinkButton icon={Eye} href={paths.delivery(address)}>
            {t.cards.review}
          </LinkButton>
        </Show>
        <Show when={packet()?.verbs.discard}>
          <Button onClick={moves.discard}>{t.review.discard}</Button>
        </Show>
        <Show when={active()}>
          {(run) => (
            <>
              <LinkButton href={paths.run(run(), run().parts.length > 0 ? undefined : "log")}>{t.cards.log}</LinkButton>
              <Button onClick={() => cancel(run())}>{t.cards.cancel}</Button>
            </>
          )}
        </Show>
      </div>
    </div>
  );
}

/** One delivery, from the same answers as the board and the review. */
export function WorkCard(props: { projectId: string; deliveryId: string }) {
  const address = { projectId: props.projectId, deliveryId: props.deliveryId };
  const delivery = useAnswer("getDelivery", () => address, { rowKey: "runId" });
  return (
    <section class="card work" aria-label={delivery.value?.title}>
      <Loaded answer={delivery}>
        {(found) => (
          <>
            <div class="card-head">
              <h2 class="truncate grow">
                <a href={paths.delivery(address)}>{found().title}</a>
              </h2>
              <span role="status">
                <DecisionBadge decision={found().decision} />
              </span>
            </div>
            <ul class="rows">
              <For each={found().runs}>{(run) => <RunLine run={run} />}</For>
            </ul>
            <Show when={!isTerminal(found().decision)}>
              <Actions delivery={found()} address={address} />
            </Show>
          </>
        )}
      </Loaded>
    </section>
  );
}
