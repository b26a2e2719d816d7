import { isRefusal } from "@railyard/core/api";
import { ListTodo, Plus } from "lucide";
import { Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { useQueryValue } from "../data/query.ts";
import { LinkButton } from "../kit/button.tsx";
import { Empty, Failure, Loaded, Note } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { addressOfSpec } from "./address.ts";
import { SpecGraph } from "./graph.tsx";
import { History } from "./history.tsx";
import { StartForm } from "./start-form.tsx";
import { useAutopilot, useAutopilots } from "./use-autopilots.ts";

const words = t.autopilot.start;
/** Asking again does not help with these, and an earlier answer no longer holds. */
const REFUSALS = ["dependency_cycle", "autopilot_too_large"];

export default function StartPage() {
  const project = useProject();
  const projectId = project.id();
  const [label, setLabel] = useQueryValue("label");
  const graph = useAnswer("getSpecGraph", () => ({ projectId, label: label() }));
  const { latest } = useAutopilots(projectId);
  const open = useAutopilot(() => (latest()?.endedAt === null ? latest() : undefined));
  const isRunning = () => open.value?.status === "running";
  const isRefused = () => isRefusal(graph.error) && REFUSALS.includes(graph.error.code);
  const size = () => (isRefused() ? 0 : (graph.value?.specs.filter(({ inScope }) => inScope).length ?? 0));
  return (
    <Page title={t.autopilot.new} trail={[[project.name(), paths.board(projectId)]]} width="wide">
      <div class="row wrap">
        <p class="soft">{words.intro}</p>
        <History projectId={projectId} />
      </div>
      <Show when={open.value}>
        {(pilot) => (
          <Note tone={isRunning() ? "warn" : "plain"}>
            <p>
              {isRunning() ? words.isRunning : words.replaces}{" "}
              <a class="link" href={paths.autopilotReport(pilot())}>
                {words.openIt}
              </a>
            </p>
          </Note>
        )}
      </Show>
      <div class="pilot-start">
        <StartForm projectId={projectId} label={label()} onLabel={setLabel} size={size()} isHeld={isRunning()} />
        <Show when={!isRefused()} fallback={<Failure error={graph.error} />}>
          <Loaded answer={graph}>
            {(found) => (
              <Show
                when={size() > 0}
                fallback={
                  <Empty icon={ListTodo} title={words.empty} text={words.emptyText(label())}>
                    <LinkButton icon={Plus} href={paths.spec(projectId, "new")}>
                      {t.spec.new}
                    </LinkButton>
                  </Empty>
                }
              >
                <SpecGraph isPlan specs={found().specs} hrefOf={(spec) => addressOfSpec(projectId, spec)} />
              </Show>
            )}
          </Loaded>
        </Show>
      </div>
    </Page>
  );
}
