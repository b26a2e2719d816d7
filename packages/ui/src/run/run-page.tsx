import { isAtRest, isTerminal, type RunDetail } from "@railyard/core/api";
import { useNavigate, useParams } from "@solidjs/router";
import {
  Bot,
  Clock,
  Coins,
  EyeOff,
  FileText,
  GitBranch,
  GitFork,
  GitPullRequest,
  Hand,
  Plug,
  Server,
  Square,
  SquareTerminal,
  Users,
  Workflow,
} from "lucide";
import { type Component, For, lazy, Show } from "solid-js";
import { Dynamic } from "solid-js/web";
import { attempt } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { optionsOf } from "../kit/fields.tsx";
import { Cost, Elapsed } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { RunBadge } from "../kit/looks.tsx";
import { Menu } from "../kit/menu.tsx";
import { Loaded } from "../kit/states.tsx";
import { Tabs } from "../kit/tabs.tsx";
import { useCommands } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { openInWorktree, takeOver } from "../terminal/takeover.tsx";
import { t } from "../text/index.ts";
import { Costs } from "./costs.tsx";
import { Diagnosis } from "./diagnosis.tsx";
import { Graph } from "./graph.tsx";
import { loopName, spansOf } from "./live-step.ts";
import { Log } from "./log.tsx";
import { Parts } from "./parts.tsx";
import { Race } from "./race.tsx";
import { Receipts } from "./receipts.tsx";
import { Standing } from "./standing.tsx";
import { Steering } from "./steering.tsx";
import { Story } from "./story.tsx";
import "./run.css";

const TABS: Record<keyof typeof t.run.tabs, Component<{ run: RunDetail }>> = {
  story: Story,
  log: Log,
  changes: lazy(() => import("./changes.tsx")),
  checks: Receipts,
  cost: Costs,
  diagnosis: Diagnosis,
};

const Heading = (props: { run: RunDetail }) => (
  <div class="stack heading-block">
    <h2 class="title">{props.run.title}</h2>
    <div class="facts">
      <span role="status">
        <RunBadge run={props.run} />
      </span>
      <Show when={props.run.parentId}>
        {(runId) => (
          <a href={paths.run({ projectId: props.run.projectId, runId: runId() })}>
            <Icon icon={GitFork} />
            {t.race.partOf}
          </a>
        )}
      </Show>
      <For each={props.run.specIds}>
        {(id) => (
          <a href={paths.spec(props.run.projectId, id)}>
            <Icon icon={FileText} />
            {t.common.specNumber(id)}
          </a>
        )}
      </For>
      <span>
        <Icon icon={Workflow} />
        {loopName(props.run.loop)}
      </span>
      <span>
        <Icon icon={Bot} />
        {props.run.provider} {props.run.calls.findLast(({ provider }) => provider === props.run.provider)?.model}
      </span>
      <Show when={props.run.worker}>
        {(worker) => (
          <a href={paths.settings("workers")}>
            <Icon icon={Server} label={t.workers.worker} />
            {worker()}
          </a>
        )}
      </Show>
      <Show when={props.run.profile}>
        {(profile) => (
          <span>
            <Icon icon={Users} label={t.profiles.profile} />
            {[
              profile(),
              ...new Set(props.run.customAgents.map(({ name, version }) => t.agents.inVersion(name, version))),
            ].join(" · ")}
          </span>
        )}
      </Show>
      <Show when={props.run.mcpServers.length > 0}>
        <span>
          <Icon icon={Plug} label={t.settings.sections.mcp} />
          {props.run.mcpServers.join(", ")}
        </span>
      </Show>
      <span>
        <Icon icon={Clock} />
        <Elapsed of={spansOf(props.run)} />
      </span>
      <span>
        <Icon icon={Coins} />
        <Cost of={props.run.cost} />
      </span>
      <Show when={props.run.branch}>
        {(branch) => (
          <span>
            <Icon icon={GitBranch} />
            <code class="truncate">{branch()}</code>
          </span>
        )}
      </Show>
    </div>
  </div>
);

export default function RunPage() {
  const navigate = useNavigate();
  const params = useParams<{ runId: string; tab?: string }>();
  const project = useProject();
  const address = { projectId: project.id(), runId: params.runId };
  const run = useAnswer("getRun", () => address);
  const tabs = optionsOf(t.run.tabs).map(([id, title]) => ({
    id,
    title,
    href: paths.run(address, id === "story" ? undefined : id),
  }));
  const tab = () => tabs.find(({ id }) => id === params.tab)?.id ?? "story";

  const canTakeOver = ({ worktree, worker, takenOverAt, decision, purpose }: RunDetail) =>
    worktree !== null && worker === null && takenOverAt === null && purpose !== "proof" && !isTerminal(decision);
  const takeable = () => (run.value && canTakeOver(run.value) ? run.value : undefined);
  const canCancel = () => run.value?.takenOverAt === null && (!isAtRest(run.value) || run.value.status === "waiting");
  const cancel = () =>
    confirm({
      title: t.run.cancelTitle,
      does: t.run.cancelDoes,
      label: t.run.cancel,
      kind: "danger",
      work: () => api.cancelRun(address),
    });
  const more = () => [
    Boolean(run.value?.worktree) &&
      !run.value?.worker && {
        title: t.terminal.inWorktree,
        icon: SquareTerminal,
        run: () => attempt(openInWorktree(address)),
      },
    run.value && {
      title: t.run.openDelivery,
      icon: GitPullRequest,
      run: () => run.value && navigate(paths.delivery(run.value)),
    },
    run.value &&
      !canCancel() &&
      !run.value.dismissed && {
        title: t.run.dismiss,
        icon: EyeOff,
        run: () => attempt(api.dismissRun(address).then(() => navigate(paths.runs(address.projectId)))),
      },
  ];
  useCommands(() => [
    ...tabs.map(({ title, href }, index) => ({
      title: t.run.showTab(title),
      keys: `${index + 1}`,
      run: () => navigate(href),
    })),
    canCancel() && { title: t.run.cancel, icon: Square, run: cancel },
    takeable() && { title: t.takeover.take, icon: Hand, run: () => run.value && takeOver(run.value) },
    ...more(),
  ]);

  return (
    <Page
      title={run.value?.title ?? t.runs.columns.run}
      trail={[
        [project.name(), paths.board(address.projectId)],
        [t.shell.runs, paths.runs(address.projectId)],
      ]}
      width="wide"
      actions={
        <Show when={run.value}>
          <Show when={takeable()}>
            {(found) => (
              <Button icon={Hand} onClick={() => takeOver(found())}>
                {t.takeover.take}
              </Button>
            )}
          </Show>
          <Show when={canCancel()}>
            <Button icon={Square} onClick={cancel}>
              {t.run.cancel}
            </Button>
          </Show>
          <Menu label={t.common.more} items={more()} />
        </Show>
      }
    >
      <Loaded answer={run}>
        {(found) => (
          <div class="stack run">
            <Heading run={found()} />
            <Standing run={found()} />
            <Graph run={found()} />
            <Show when={found().race} fallback={found().parts.length > 0 && <Parts run={found()} />}>
              {(race) => <Race run={found()} race={race()} />}
            </Show>
            <Steering run={found()} />
            <Tabs label={t.run.sections} tabs={tabs} current={tab()} />
            <Dynamic component={TABS[tab()]} run={found()} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
