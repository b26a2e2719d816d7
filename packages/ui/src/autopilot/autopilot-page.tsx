import type { AutopilotView, GraphNode } from "@railyard/core/api";
import { useParams } from "@solidjs/router";
import { Plus } from "lucide";
import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { useQueryValue } from "../data/query.ts";
import { addressOf } from "../inbox/address.ts";
import { Badge } from "../kit/badge.tsx";
import { LinkButton } from "../kit/button.tsx";
import { optionsOf, Segments } from "../kit/fields.tsx";
import { Ago, Cost } from "../kit/figures.tsx";
import { Meter } from "../kit/meter.tsx";
import { Prose } from "../kit/prose.tsx";
import { Loaded, Note } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { addressOfSpec } from "./address.ts";
import { Controls } from "./controls.tsx";
import { SpecGraph } from "./graph.tsx";
import { History } from "./history.tsx";
import { progressOf, standingLooks, StatusBadge } from "./looks.tsx";
import { Report } from "./report.tsx";
import { useAutopilot } from "./use-autopilots.ts";

const words = t.autopilot;

function Summary(props: { pilot: AutopilotView }) {
  const { pilot } = props;
  const countOf = (wanted: string) =>
    pilot.specs.filter(({ standing, inScope }) => inScope && standing === wanted).length;
  const notice = () =>
    [
      pilot.message,
      pilot.missingVariables.length > 0 ? pilot.next : pilot.status === "paused" && words.paused,
      pilot.status === "waiting" && pilot.next,
      pilot.status === "cancelled" && words.asOfNow,
    ]
      .filter(Boolean)
      .join(" ");
  return (
    <div class="stack">
      <div class="row wrap">
        <h2 class="title">{words.scope(pilot.label)}</h2>
        <span role="status" class="row">
          <StatusBadge status={pilot.status} />
        </span>
        <Show when={pilot.endedAt === null}>
          <div class="push">
            <Controls pilot={pilot} />
          </div>
        </Show>
      </div>
      <div class="facts">
        <span>
          {words.cost} <Cost of={pilot.cost} />
        </span>
        <span>
          {words.started} <Ago at={pilot.createdAt} />
        </span>
        <Show when={pilot.endedAt}>
          {(at) => (
            <span>
              {words.ended} <Ago at={at()} />
            </span>
          )}
        </Show>
        <span>{words.base(pilot.baseBranch)}</span>
        <For each={optionsOf(words.modes)}>{([mode, title]) => <>{pilot[mode] && <span>{title}</span>}</>}</For>
      </div>
      <div class="row wrap">
        <div class="row pilot-progress">
          <span class="medium" role="status">
            {progressOf(pilot).words}
          </span>
          <Meter share={progressOf(pilot).share} tone="special" />
        </div>
        <For each={optionsOf(words.standings)}>
          {([standing, title]) => (
            <Show when={standing !== "merged" && countOf(standing)}>
              {(amount) => (
                <Badge {...standingLooks[standing]}>
                  {title} {amount()}
                </Badge>
              )}
            </Show>
          )}
        </For>
      </div>
      <Show when={notice()}>
        <Note tone={pilot.endedAt === null ? "warn" : "plain"}>
          <Prose text={notice()} />
        </Note>
      </Show>
    </div>
  );
}

function Progress(props: { pilot: AutopilotView }) {
  const { pilot } = props;
  const { projectId } = pilot;
  const [chosen, choose] = useQueryValue("view", ["graph", "report"]);
  // Chosen once, so that the view does not change under its reader.
  const usual = pilot.status === "running" ? "graph" : "report";
  const view = () => chosen() ?? usual;
  const inbox = useAnswer("getInbox", () => ({}));
  const askedOf = ({ standing, deliveryId }: GraphNode) =>
    deliveryId && (standing === "waiting" || standing === "failed")
      ? inbox.value?.items.find((item) => item.deliveryId === deliveryId)
      : undefined;
  function hrefOf(spec: GraphNode) {
    const asked = askedOf(spec);
    return asked ? addressOf(asked) : addressOfSpec(projectId, spec);
  }
  return (
    <>
      <Summary pilot={pilot} />
      <div class="row wrap">
        <Segments
          label={words.view}
          options={[
            ["graph", words.graph.title],
            ["report", words.report.title],
          ]}
          value={view()}
          onValue={choose}
        />
        <History projectId={projectId} autopilotId={pilot.autopilotId} />
      </div>
      <Show when={view() === "graph"} fallback={<Report pilot={pilot} askedOf={askedOf} />}>
        <SpecGraph specs={pilot.specs} hrefOf={hrefOf} />
      </Show>
    </>
  );
}

export default function AutopilotPage() {
  const project = useProject();
  const { projectId, autopilotId } = useParams<{ projectId: string; autopilotId: string }>();
  const answer = useAutopilot(() => ({ projectId, autopilotId }));
  return (
    <Page
      title={words.title}
      trail={[[project.name(), paths.board(projectId)]]}
      width="wide"
      actions={
        <LinkButton icon={Plus} href={paths.newAutopilot(projectId)}>
          {words.new}
        </LinkButton>
      }
    >
      <Loaded answer={answer}>{(pilot) => <Progress pilot={pilot()} />}</Loaded>
    </Page>
  );
}
