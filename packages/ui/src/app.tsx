import { type RouteDefinition, Router, type RouteSectionProps, useLocation } from "@solidjs/router";
import { SearchX } from "lucide";
import { type Component, lazy, Show } from "solid-js";
import { paths } from "./data/paths.ts";
import { isSignedIn } from "./data/session.ts";
import { InboxPage } from "./inbox/inbox-page.tsx";
import { LinkButton } from "./kit/button.tsx";
import { Empty } from "./kit/states.tsx";
import { Page } from "./shell/page.tsx";
import { Shell } from "./shell/shell.tsx";
import { SignIn } from "./shell/sign-in.tsx";
import { applyTheme } from "./shell/theme.ts";
import { t } from "./text/index.ts";

/** A page whose script is fetched when it is first needed. It starts afresh for each thing that it shows. */
function page(load: () => Promise<{ default: Component }>) {
  const Content = lazy(load);
  const Route = ({ params }: RouteSectionProps) => (
    <Show
      when={[
        params.projectId,
        params.specId,
        params.runId,
        params.deliveryId,
        params.missionId,
        params.loopId,
        params.blueprintId,
        params.autopilotId,
      ].join("/")}
      keyed
    >
      <Content />
    </Show>
  );
  return Object.assign(Route, { preload: Content.preload });
}

const NotFound = () => (
  <Page title={t.states.missing}>
    <Empty icon={SearchX} title={t.states.missing} text={t.states.noSuchPage}>
      <LinkButton href={paths.inbox}>{t.shell.goTo(t.shell.inbox)}</LinkButton>
    </Empty>
  </Page>
);

const settings = page(() => import("./settings/settings-page.tsx"));

const routes: RouteDefinition[] = [
  { path: "/", component: InboxPage },
  { path: "/welcome", component: page(() => import("./welcome/welcome-page.tsx")) },
  { path: "/new-project", component: page(() => import("./welcome/new-project-page.tsx")) },
  { path: "/blueprints", component: page(() => import("./builder/idea-page.tsx")) },
  { path: "/blueprints/:blueprintId", component: page(() => import("./builder/blueprint-page.tsx")) },
  { path: "/spend", component: page(() => import("./spend/spend-page.tsx")) },
  { path: ["/loops", "/loop-constants"], component: page(() => import("./loops/loops-page.tsx")) },
  { path: "/loops/:loopId/:tab?", component: page(() => import("./loops/editor-page.tsx")) },
  { path: "/settings/:section?", component: settings },
  {
    path: "/projects/:projectId",
    children: [
      { path: "/", component: page(() => import("./board/board-page.tsx")) },
      { path: "/set-up", component: page(() => import("./welcome/set-up-page.tsx")) },
      { path: "/import", component: page(() => import("./imports/import-page.tsx")) },
      { path: "/milestones", component: page(() => import("./builder/milestones-page.tsx")) },
      { path: "/specs/:specId", component: page(() => import("./spec/spec-page.tsx")) },
      { path: "/explore/:specId?", component: page(() => import("./missions/explore-page.tsx")) },
      { path: "/missions", component: page(() => import("./missions/missions-page.tsx")) },
      { path: "/missions/:missionId", component: page(() => import("./missions/mission-page.tsx")) },
      { path: "/autopilot", component: page(() => import("./autopilot/entry-page.tsx")) },
      { path: "/autopilot/new", component: page(() => import("./autopilot/start-page.tsx")) },
      { path: "/autopilot/:autopilotId", component: page(() => import("./autopilot/autopilot-page.tsx")) },
      { path: "/runs", component: page(() => import("./run/runs-page.tsx")) },
      { path: "/runs/:runId/:tab?", component: page(() => import("./run/run-page.tsx")) },
      { path: "/profiles/new-agent", component: page(() => import("./profiles/new-agent-page.tsx")) },
      { path: "/profiles/agents/:name", component: page(() => import("./profiles/agent-page.tsx")) },
      { path: "/profiles/:tab?", component: page(() => import("./profiles/profiles-page.tsx")) },
      { path: "/code", component: page(() => import("./code/code-page.tsx")) },
      { path: "/deliveries", component: page(() => import("./review/deliveries-page.tsx")) },
      { path: "/deliveries/:deliveryId", component: page(() => import("./review/review-page.tsx")) },
      { path: "/settings/:section?", component: settings },
    ],
  },
  { path: "*", component: NotFound },
];

function Root(props: RouteSectionProps) {
  const address = useLocation();
  applyTheme();
  return (
    <Show when={isSignedIn() && address.pathname !== paths.signIn} fallback={<SignIn />}>
      <Shell>{props.children}</Shell>
    </Show>
  );
}

export const App = () => <Router root={Root}>{routes}</Router>;
