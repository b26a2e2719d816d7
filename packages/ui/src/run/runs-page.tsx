import { Play } from "lucide";
import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { useQueryValue } from "../data/query.ts";
import { LinkButton } from "../kit/button.tsx";
import { Checkbox } from "../kit/fields.tsx";
import { Ago, Cost, Elapsed } from "../kit/figures.tsx";
import { RunBadge } from "../kit/looks.tsx";
import { Pager, useBefore } from "../kit/pager.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { useRowKeys } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { loopName, spansOf } from "./live-step.ts";

export default function RunsPage() {
  const project = useProject();
  const before = useBefore();
  const [dismissed, setDismissed] = useQueryValue("dismissed");
  const page = useAnswer(
    "listRuns",
    () => ({ projectId: project.id(), before: before(), dismissed: Boolean(dismissed()) }),
    { rowKey: "runId", keep: true },
  );
  const { columns } = t.runs;
  useRowKeys(".table .cover", t.inbox);
  return (
    <Page
      title={t.shell.runs}
      trail={[[project.name(), paths.board(project.id())]]}
      width="wide"
      actions={
        <Checkbox checked={Boolean(dismissed())} onValue={(on) => setDismissed(on ? "yes" : undefined)}>
          {t.runs.showDismissed}
        </Checkbox>
      }
    >
      <Loaded answer={page}>
        {(found) => (
          <>
            <Show
              when={found().runs.length > 0}
              fallback={
                <Empty icon={Play} title={t.runs.empty} text={t.runs.emptyText}>
                  <LinkButton href={paths.board(project.id())}>{t.setUp.toBoard}</LinkButton>
                </Empty>
              }
            >
              <div class="card table-frame">
                <table class="table">
                  <thead>
                    <tr>
                      <th>{columns.run}</th>
                      <th>{columns.status}</th>
                      <th class="wide-only">{columns.loop}</th>
                      <th class="wide-only">{columns.provider}</th>
                      <th class="number wide-only">{columns.time}</th>
                      <th class="number wide-only">{columns.cost}</th>
                      <th class="number wide-only">{columns.started}</th>
                    </tr>
                  </thead>
                  <tbody>
                    <For each={found().runs}>
                      {(run) => (
                        <tr class="target">
                          <td class="main">
                            <a class="cover medium" href={paths.run(run)}>
                              <span class="faint figure">{run.specIds.map(t.common.specNumber).join(" ")}</span>{" "}
                              {run.title}
                            </a>
                          </td>
                          <td>
                            <RunBadge run={run} />
                          </td>
                          <td class="soft wide-only">{loopName(run.loop)}</td>
                          <td class="soft wide-only">{run.provider}</td>
                          <td class="number soft wide-only">
                            <Elapsed of={spansOf(run)} />
                          </td>
                          <td class="number soft wide-only">
                            <Cost of={run.cost} />
                          </td>
                          <td class="number faint wide-only">
                            <Ago at={run.createdAt} />
                          </td>
                        </tr>
                      )}
                    </For>
                  </tbody>
                </table>
              </div>
            </Show>
            <Pager next={found().nextBefore} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
