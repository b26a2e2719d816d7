import { useLocation } from "@solidjs/router";
import {
  ChartColumn,
  FolderTree,
  GitPullRequest,
  type IconNode,
  Inbox,
  MessagesSquare,
  Milestone,
  Play,
  Plus,
  Route,
  Search,
  Settings,
  SlidersHorizontal,
  SquareKanban,
  SquareTerminal,
  SunMoon,
  Users,
  Workflow,
} from "lucide";
import { For, type ParentProps, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProjects } from "../data/projects.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { Icon } from "../kit/icon.tsx";
import { isPanelOpen, togglePanel } from "../terminal/state.ts";
import { t } from "../text/index.ts";
import { Keys } from "./keys.tsx";
import { setDrawerOpen } from "./page.tsx";
import { switchTheme } from "./theme.ts";

function Place(
  props: ParentProps<{
    href: string;
    icon: IconNode;
    title: string;
    /** What lies below this belongs to it too. */ covers?: string;
    /** Another address that belongs to it. */ also?: string;
  }>,
) {
  const location = useLocation();
  const isHere = () =>
    [props.href, props.also].includes(location.pathname) ||
    `${location.pathname}/`.startsWith(`${props.covers ?? props.href}/`);
  return (
    <a class="place" href={props.href} aria-current={isHere() ? "page" : undefined}>
      <Icon icon={props.icon} />
      <span class="truncate grow">{props.title}</span>
      {props.children}
    </a>
  );
}

export function Sidebar(props: { projectId: string | undefined; waiting: number; onSearch: () => void }) {
  const projects = useProjects();
  const built = useAnswer("listBlueprints", () => ({}));
  return (
    <nav class="sidebar" aria-label={t.shell.navigation}>
      <div class="brand row">
        <img src="/icon.svg" alt="" width="20" height="20" />
        <strong class="grow">{t.shell.product}</strong>
        <Button kind="quiet" icon={SunMoon} label={t.shell.switchTheme} onClick={switchTheme} />
      </div>
      <button type="button" class="place finder" onClick={() => props.onSearch()}>
        <Icon icon={Search} />
        <span class="truncate grow">{t.shell.search}</span>
        <Keys keys="mod+k" />
      </button>
      <Place href={paths.inbox} icon={Inbox} title={t.shell.inbox}>
        <Show when={props.waiting > 0}>
          <span class="tally" title={t.shell.waiting(props.waiting)}>
            {props.waiting}
          </span>
        </Show>
      </Place>
      <Place href={paths.loops} also={paths.constants} icon={Workflow} title={t.loops.title} />
      <Place href={paths.spend} icon={ChartColumn} title={t.shell.spend} />
      <div class="row sidebar-heading">
        <span class="eyebrow grow">{t.shell.projects}</span>
        <LinkButton kind="quiet" href={paths.newProject} icon={Plus} label={t.shell.addProject} />
      </div>
      <ul class="sidebar-projects">
        <For each={projects.all()}>
          {(project) => (
            <li>
              <a class="place" href={paths.board(project.id)} title={project.repositories[0]?.path}>
                <span class="initial" aria-hidden="true">
                  {Array.from(project.name)[0]}
                </span>
                <span class="truncate">{project.name}</span>
              </a>
              <Show when={project.id === props.projectId}>
                <div class="sidebar-nested">
                  <Place
                    href={paths.board(project.id)}
                    covers={`${paths.board(project.id)}/specs`}
                    icon={SquareKanban}
                    title={t.shell.board}
                  />
                  <Show when={built.value?.blueprints.some(({ projectId }) => projectId === project.id)}>
                    <Place href={paths.milestones(project.id)} icon={Milestone} title={t.builder.milestones} />
                  </Show>
                  <Place href={paths.missions(project.id)} icon={MessagesSquare} title={t.missions.title} />
                  <Place href={paths.autopilot(project.id)} icon={Route} title={t.autopilot.title} />
                  <Place href={paths.runs(project.id)} icon={Play} title={t.shell.runs} />
                  <Place href={paths.deliveries(project.id)} icon={GitPullRequest} title={t.shell.deliveries} />
                  <Place href={paths.code(project.id)} icon={FolderTree} title={t.code.title} />
                  <button
                    type="button"
                    class="place"
                    aria-expanded={isPanelOpen()}
                    onClick={() => {
                      setDrawerOpen(false);
                      togglePanel();
                    }}
                  >
                    <Icon icon={SquareTerminal} />
                    <span class="truncate">{t.terminal.title}</span>
                  </button>
                  <Place href={paths.profiles(project.id)} icon={Users} title={t.profiles.title} />
                  <Place
                    href={paths.settings(undefined, project.id)}
                    icon={SlidersHorizontal}
                    title={t.shell.projectSettings}
                  />
                </div>
              </Show>
            </li>
          )}
        </For>
      </ul>
      <Place href={paths.settings()} icon={Settings} title={t.shell.settings} />
    </nav>
  );
}
