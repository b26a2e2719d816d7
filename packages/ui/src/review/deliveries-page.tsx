import { GitPullRequest } from "lucide";
import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { useQueryValue } from "../data/query.ts";
import { Segments } from "../kit/fields.tsx";
import { Ago } from "../kit/figures.tsx";
import { DecisionBadge } from "../kit/looks.tsx";
import { Pager, useBefore } from "../kit/pager.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { useRowKeys } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { ProofBadge } from "./proof.tsx";

export default function DeliveriesPage() {
  const project = useProject();
  const before = useBefore();
  const [which, setWhich] = useQueryValue("show", ["all"]);
  const page = useAnswer("listDeliveries", () => ({ projectId: project.id(), before: before(), undecided: !which() }), {
    rowKey: "deliveryId",
    keep: true,
  });
  const { columns } = t.deliveries;
  useRowKeys(".table .cover", t.inbox);
  return (
    <Page
      title={t.shell.deliveries}
      trail={[[project.name(), paths.board(project.id())]]}
      width="wide"
      actions={
        <Segments<string>
          label={t.deliveries.which}
          options={[
            ["", t.deliveries.undecided],
            ["all", t.deliveries.all],
          ]}
          value={which() ?? ""}
          onValue={setWhich}
        />
      }
    >
      <Loaded answer={page}>
        {(found) => (
          <>
            <Show
              when={found().deliveries.length > 0}
              fallback={
                <Empty
                  icon={GitPullRequest}
                  title={which() ? t.deliveries.emptyAll : t.deliveries.empty}
                  text={t.deliveries.emptyText}
                />
              }
            >
              <div class="card table-frame">
                <table class="table">
                  <thead>
                    <tr>
                      <th>{columns.delivery}</th>
                      <th>{columns.decision}</th>
                      <th class="wide-only">{columns.proof}</th>
                      <th class="wide-only">{columns.pullRequest}</th>
                      <th class="number wide-only">{columns.updated}</th>
                    </tr>
                  </thead>
                  <tbody>
                    <For each={found().deliveries}>
                      {(delivery) => (
                        <tr class="target">
                          <td class="main">
                            <a class="cover medium" href={paths.delivery(delivery)}>
                              <span class="faint figure">{delivery.specIds.map(t.common.specNumber).join(" ")}</span>{" "}
                              {delivery.title}
                              <Show when={delivery.parentId}>
                                {" "}
                                <span class="faint">{delivery.repositoryName}</span>
                              </Show>
                            </a>
                          </td>
                          <td>
                            <DecisionBadge decision={delivery.decision} />
                          </td>
                          <td class="wide-only">
                            <Show when={delivery.head}>{(head) => <ProofBadge head={head()} />}</Show>
                          </td>
                          <td class="soft wide-only">
                            {delivery.pullRequest && t.common.specNumber(delivery.pullRequest.number)}
                          </td>
                          <td class="number faint wide-only">
                            <Ago at={delivery.updatedAt} />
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
