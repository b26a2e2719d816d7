import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { useQueryValue } from "../data/query.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { SearchInput } from "../kit/fields.tsx";
import { Ago } from "../kit/figures.tsx";
import { runLooks } from "../kit/looks.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { Starter } from "./starter.tsx";

const PAGE = 50;

export default function MissionsPage() {
  const project = useProject();
  const projectId = project.id();
  const [text, setText] = useQueryValue("q");
  const [from, setFrom] = useQueryValue("from");
  const offset = () => Math.max(0, Math.trunc(Number(from())) || 0);
  const list = useAnswer("listMissions", () => ({ projectId, text: text(), offset: offset(), limit: PAGE }), {
    keep: true,
  });
  const found = () => list.value?.missions ?? [];
  return (
    <Page title={t.missions.title} trail={[[project.name(), paths.board(projectId)]]}>
      <Starter projectId={projectId} />
      <Show when={found().length > 0 || text() || offset() > 0}>
        <section class="stack" aria-label={t.missions.chats}>
          <div class="row">
            <SearchInput placeholder={t.missions.search} value={text() ?? ""} onValue={setText} />
          </div>
          <ul class="card rows">
            <For each={found()} fallback={<li class="faint">{t.missions.noMatch}</li>}>
              {(mission) => (
                <li class="row target">
                  <a class="cover truncate grow medium" href={paths.mission({ projectId, missionId: mission.id })}>
                    {mission.title || t.missions.untitled}
                  </a>
                  <Show when={mission.isWorking}>
                    <Badge {...runLooks.running}>{t.missions.working}</Badge>
                  </Show>
                  <Badge>{mission.isExploration ? t.explore.title : t.missions.levels[mission.level]}</Badge>
                  <span class="faint small">
                    <Ago at={mission.updatedAt} />
                  </span>
                </li>
              )}
            </For>
          </ul>
          <div class="row">
            <Show when={offset() > 0}>
              <Button onClick={() => setFrom(undefined)}>{t.common.newest}</Button>
            </Show>
            <Show when={found().length === PAGE}>
              <Button onClick={() => setFrom(`${offset() + PAGE}`)}>{t.common.older}</Button>
            </Show>
          </div>
        </section>
      </Show>
    </Page>
  );
}
