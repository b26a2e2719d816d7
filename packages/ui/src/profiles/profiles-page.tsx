import { useNavigate, useParams } from "@solidjs/router";
import { Dynamic } from "solid-js/web";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { optionsOf } from "../kit/fields.tsx";
import { Tabs } from "../kit/tabs.tsx";
import { useCommands } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { AgentList } from "./agent-list.tsx";
import { Comparison } from "./comparison.tsx";
import { ProfileList } from "./profile-list.tsx";
import "./profiles.css";

const VIEWS = { profiles: ProfileList, agents: AgentList, comparison: Comparison };

export default function ProfilesPage() {
  const navigate = useNavigate();
  const params = useParams();
  const project = useProject();
  const projectId = project.id();
  const tabs = optionsOf(t.profiles.tabs).map(([id, title]) => ({
    id,
    title,
    href: paths.profiles(projectId, id === "profiles" ? undefined : id),
  }));
  const tab = () => tabs.find(({ id }) => id === params.tab)?.id ?? "profiles";
  useCommands(() => tabs.map(({ title, href }) => ({ title: t.run.showTab(title), run: () => navigate(href) })));
  return (
    <Page title={t.profiles.title} trail={[[project.name(), paths.board(projectId)]]}>
      <div class="stack">
        <Tabs label={t.profiles.title} tabs={tabs} current={tab()} />
        <h2 class="unseen">{t.profiles.tabs[tab()]}</h2>
        <Dynamic component={VIEWS[tab()]} projectId={projectId} />
      </div>
    </Page>
  );
}
