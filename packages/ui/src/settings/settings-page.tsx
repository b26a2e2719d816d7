import { useNavigate, useParams } from "@solidjs/router";
import type { Component } from "solid-js";
import { Dynamic } from "solid-js/web";
import { Connections } from "../connections/connections.tsx";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Loaded } from "../kit/states.tsx";
import { Tabs } from "../kit/tabs.tsx";
import { useCommands } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Workers } from "../workers/workers.tsx";
import { Disk } from "./disk.tsx";
import { type Layer, useLayer } from "./layer.ts";
import { McpServers } from "./mcp-servers.tsx";
import { Budgets, Checks, Deliveries, General, Project, Runs } from "./plain-sections.tsx";
import { Plugins } from "./plugins.tsx";
import { Prices } from "./prices.tsx";
import { Providers } from "./providers.tsx";
import { Tokens } from "./tokens.tsx";
import "./settings.css";

type Sections = Partial<Record<keyof typeof t.settings.sections, Component<{ layer: Layer }>>>;

const SHARED: Sections = {
  providers: Providers,
  runs: Runs,
  deliveries: Deliveries,
  budgets: Budgets,
  connections: Connections,
};
const OF_A_PROJECT: Sections = { project: Project, checks: Checks, ...SHARED, mcp: McpServers };
const OF_ALL: Sections = {
  general: General,
  ...SHARED,
  prices: Prices,
  plugins: Plugins,
  workers: Workers,
  disk: Disk,
  tokens: Tokens,
};

export default function SettingsPage() {
  const navigate = useNavigate();
  const params = useParams();
  const project = useProject();
  const { projectId } = params;
  const layer = useLayer(projectId);
  const tabs = Object.entries(projectId ? OF_A_PROJECT : OF_ALL).map(([id, component]) => ({
    id,
    component,
    title: t.settings.sections[id as keyof Sections],
    href: paths.settings(id, projectId),
  }));
  const current = () => tabs.find(({ id }) => id === params.section) ?? tabs[0];
  useCommands(() => tabs.map(({ title, href }) => ({ title: t.run.showTab(title), run: () => navigate(href) })));
  return (
    <Page
      title={projectId ? t.shell.projectSettings : t.shell.settings}
      trail={projectId ? [[project.name(), paths.board(projectId)]] : []}
    >
      <div class="stack settings">
        <Tabs label={t.settings.navigation} tabs={tabs} current={current()?.id ?? ""} />
        <h2 class="unseen">{current()?.title}</h2>
        <Loaded answer={layer.answer}>{() => <Dynamic component={current()?.component} layer={layer} />}</Loaded>
      </div>
    </Page>
  );
}
