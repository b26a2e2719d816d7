import type { BlueprintView } from "@railyard/core/api";
import { Milestone, Play } from "lucide";
import { For, type ParentProps, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Badge } from "../kit/badge.tsx";
import { LinkButton } from "../kit/button.tsx";
import { Meter } from "../kit/meter.tsx";
import { Prose } from "../kit/prose.tsx";
import { Empty, Loaded, Note } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Activity } from "./activity.tsx";
import { Unpushed } from "./creation.tsx";
import { DesignPanel, Titles } from "./design-panel.tsx";
import { Drafts } from "./drafts.tsx";

const words = t.builder;
const TONES = { unplanned: "plain", todo: "plain", in_progress: "accent", delivered: "warn", done: "good" } as const;

function MilestoneCard(props: ParentProps<{ projectId: string; of: BlueprintView["milestones"][number] }>) {
  const progress = () => props.of.progress;
  const figures = () => {
    const { done, total, onReview, inProgress, failed } = progress();
    const others = [
      onReview && words.onReview(onReview),
      inProgress && words.running(inProgress),
      failed && words.failed(failed),
    ];
    return [words.merged(done, total), ...others.filter(Boolean)].join(" · ");
  };
  return (
    <section class="card" aria-label={props.of.label}>
      <div class="card-head">
        <h2 class="truncate grow">
          {props.of.label} {props.of.title}
        </h2>
        <Badge tone={TONES[progress().status]}>{words.stage[progress().status]}</Badge>
      </div>
      <div class="card-body stack">
        <p class="prose soft">{props.of.goal}</p>
        <Show when={progress().status !== "unplanned"} fallback={<Titles of={props.of.plannedSpecs} />}>
          <div class="row wrap">
            <Meter share={progress().done / (progress().total || 1)} tone="good" />
            <span class="figure" role="status">
              {figures()}
            </span>
            <Show when={progress().status !== "done"}>
              <LinkButton kind="primary" icon={Play} href={paths.autopilot(props.projectId, props.of.label)}>
                {words.run(props.of.label)}
              </LinkButton>
            </Show>
          </div>
        </Show>
        {props.children}
      </div>
    </section>
  );
}

function Milestones(props: { projectId: string; blueprintId: string }) {
  const answer = useAnswer("getBlueprint", () => ({ blueprintId: props.blueprintId }));
  return (
    <Loaded answer={answer}>
      {(blueprint) => (
        <div class="with-aside">
          <div class="stack">
            <Activity blueprint={blueprint()} />
            <Show when={blueprint().remote?.url === null && blueprint().remote}>
              {(remote) => <Unpushed blueprintId={props.blueprintId} remote={remote()} />}
            </Show>
            <For each={blueprint().milestones}>
              {(milestone, index) => (
                <MilestoneCard projectId={props.projectId} of={milestone}>
                  <Show when={index() === 0 && milestone.progress.done === 0}>
                    <Note>{words.firstChecks}</Note>
                  </Show>
                  <Show when={index() === blueprint().planned}>
                    <Show when={blueprint().blocker}>{(text) => <Prose class="faint" text={text()} />}</Show>
                    <Drafts blueprint={blueprint()} begin={words.plan(milestone.label)} />
                  </Show>
                </MilestoneCard>
              )}
            </For>
          </div>
          <DesignPanel blueprint={blueprint()} />
        </div>
      )}
    </Loaded>
  );
}

export default function MilestonesPage() {
  const project = useProject();
  const projectId = project.id();
  const list = useAnswer("listBlueprints", () => ({ projectId }));
  return (
    <Page title={words.milestones} trail={[[project.name(), paths.board(projectId)]]} width="wide">
      <Loaded answer={list}>
        {(found) => (
          <Show
            when={found().blueprints[0]?.id}
            fallback={<Empty icon={Milestone} title={words.noBlueprint} text={words.noBlueprintText} />}
          >
            {(blueprintId) => <Milestones projectId={projectId} blueprintId={blueprintId()} />}
          </Show>
        )}
      </Loaded>
    </Page>
  );
}
