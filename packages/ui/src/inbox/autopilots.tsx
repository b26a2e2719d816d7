import { For, Show } from "solid-js";
import { progressOf, statusLooks } from "../autopilot/looks.tsx";
import { useAutopilot, useAutopilots } from "../autopilot/use-autopilots.ts";
import { paths } from "../data/paths.ts";
import { useProjects } from "../data/projects.ts";
import { Cost } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { t } from "../text/index.ts";

const NEWS_MS = 24 * 3600_000;

function Latest(props: { projectId: string; project: string }) {
  const { latest } = useAutopilots(props.projectId);
  const isNews = (endedAt?: string | null) => !endedAt || Date.now() - Date.parse(endedAt) < NEWS_MS;
  const answer = useAutopilot(() => (isNews(latest()?.endedAt) ? latest() : undefined));
  return (
    <Show when={answer.value?.status !== "cancelled" && answer.value}>
      {(pilot) => (
        <li class="inbox-row going target">
          <Icon {...statusLooks[pilot().status]} />
          <div class="stack tight">
            <a class="cover truncate medium" href={paths.autopilotReport(pilot())}>
              {t.autopilot.inInbox(t.autopilot.scope(pilot().label))}
            </a>
            <p class="soft inbox-message">
              {t.autopilot.status[pilot().status]} · {progressOf(pilot()).words}
            </p>
          </div>
          <div class="facts small">
            <span class="truncate">{props.project}</span>
            <Cost of={pilot().cost} />
          </div>
        </li>
      )}
    </Show>
  );
}

/** Each project's latest autopilot, until a day after it is done. */
export function Autopilots() {
  const projects = useProjects();
  return (
    <ul class="card rows inbox-autopilots">
      <For each={projects.all()}>{(project) => <Latest projectId={project.id} project={project.name} />}</For>
    </ul>
  );
}
