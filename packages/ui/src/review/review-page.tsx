import type { Packet } from "@railyard/core/api";
import { useParams } from "@solidjs/router";
import { Coins, ExternalLink, FolderGit2, GitBranch, History } from "lucide";
import { createMemo, For, on, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { type Comments, useComments } from "../diff/comments.ts";
import { Diff } from "../diff/diff.tsx";
import { Cost } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { DecisionBadge } from "../kit/looks.tsx";
import { Loaded } from "../kit/states.tsx";
import { loopName } from "../run/live-step.ts";
import { RunLine } from "../run/run-line.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Account } from "./account.tsx";
import { Notices } from "./notices.tsx";
import { Parts } from "./parts.tsx";
import { Proof, Score } from "./proof.tsx";
import { useMoves } from "./use-moves.ts";
import { Verbs } from "./verbs.tsx";
import "./review.css";

function Heading(props: { packet: Packet }) {
  const delivery = () => props.packet.delivery;
  return (
    <div class="stack heading-block">
      <h2 class="title">{delivery().title}</h2>
      <div class="facts">
        <span role="status">
          <DecisionBadge decision={delivery().decision} />
        </span>
        <Show when={delivery().parentId}>
          <span>
            <Icon icon={FolderGit2} label={t.repositories.one} />
            {delivery().repositoryName}
          </span>
        </Show>
        <Show when={delivery().pullRequest}>
          {(pull) => (
            <a
              class="link"
              href={/^https?:/.test(pull().url) ? pull().url : undefined}
              target="_blank"
              rel="noreferrer"
            >
              {t.review.pullRequest(pull().number)}
              <Icon icon={ExternalLink} />
            </a>
          )}
        </Show>
        <Show when={delivery().supersedesId}>
          {(deliveryId) => (
            <a
              href={paths.delivery({ projectId: delivery().projectId, deliveryId: deliveryId() })}
              title={t.review.openEarlier}
            >
              <Icon icon={History} />
              {t.review.generation(delivery().generation)}
            </a>
          )}
        </Show>
        <span>
          <Icon icon={Coins} />
          <Cost of={props.packet.cost} />
        </span>
        <span>
          <Icon icon={GitBranch} />
          <code class="truncate">{delivery().remote.branch}</code>
          <span class="figure">{t.review.into(delivery().baseBranch)}</span>
        </span>
      </div>
    </div>
  );
}

export default function ReviewPage() {
  const project = useProject();
  const address = { projectId: project.id(), deliveryId: useParams<{ deliveryId: string }>().deliveryId };
  const packet = useAnswer("getPacket", () => address);
  // A packet takes git some time, and a step of a run does not outdate it.
  const live = useAnswer("getDelivery", () => address, { rowKey: "runId" });
  const moves = useMoves(address, () => packet.value);
  const rootId = createMemo(() => packet.value?.delivery.rootId);
  const comments = createMemo(
    on(rootId, (id): Comments => useComments(id ?? "", () => packet.value?.delivery.head?.commit)),
  );
  return (
    <Page
      title={packet.value?.delivery.title ?? t.review.title}
      trail={[
        [project.name(), paths.board(address.projectId)],
        [t.shell.deliveries, paths.deliveries(address.projectId)],
      ]}
      width="wide"
      actions={
        <Show when={packet.value}>{(found) => <Verbs packet={found()} comments={comments()} moves={moves} />}</Show>
      }
    >
      <Loaded answer={packet}>
        {(found) => (
          <>
            <Heading packet={found()} />
            <Notices packet={found()} moves={moves} />
            <div class="with-aside packet">
              <div class="stack">
                <Parts delivery={live.value ?? found().delivery} />
                <Account packet={found()} />
              </div>
              <div class="stack">
                <Proof packet={found()} />
                <Show when={found().proof["reviewer-score"]}>{(score) => <Score score={score()} />}</Show>
                <ul class="card rows" aria-label={t.review.runs} hidden={!live.value?.runs.length}>
                  <For each={live.value?.runs}>
                    {(run) => <RunLine run={run} title={t.review.run(loopName(run.loop))} />}
                  </For>
                </ul>
              </div>
            </div>
            <Show when={found().verbs.requestChanges ? "open" : "closed"} keyed>
              {(state) => (
                <Diff
                  address={address}
                  origin={{ repo: found().delivery.repositoryId }}
                  isRevision={found().delivery.supersedesId !== null}
                  comments={state === "open" ? comments() : undefined}
                />
              )}
            </Show>
          </>
        )}
      </Loaded>
    </Page>
  );
}
