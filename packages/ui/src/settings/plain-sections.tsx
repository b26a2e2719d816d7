import { createSignal, Show } from "solid-js";
import { ChecksEditor } from "../checks/checks-editor.tsx";
import { attempt } from "../data/action.ts";
import { useAnswer } from "../data/api.ts";
import { useProject } from "../data/projects.ts";
import { signOut } from "../data/session.ts";
import { canNotify, isNotifying, switchNotifications } from "../inbox/notifications.ts";
import { Button } from "../kit/button.tsx";
import { optionsOf, Select } from "../kit/fields.tsx";
import { RepositoryChoice } from "../kit/repository-choice.tsx";
import { Loaded } from "../kit/states.tsx";
import { setTheme, type Theme, theme } from "../shell/theme.ts";
import { BudgetRows } from "../spend/budgets.tsx";
import { useLaunchableLoops } from "../loops/launchable.ts";
import { t } from "../text/index.ts";
import { SettingRow } from "./entry-form.tsx";
import { BugReport } from "./bug-report.tsx";
import { Group } from "./group.tsx";
import type { Layer } from "./layer.ts";
import { Repositories } from "./repositories.tsx";
import { Sandbox } from "./sandbox.tsx";

type Props = { layer: Layer };
const { groups, general } = t.settings;

const Scope = (props: Props) => (
  <p class="soft">{props.layer.projectId ? t.settings.scope.project : t.settings.scope.all}</p>
);

export function General(props: Props) {
  const server = useAnswer("getServer", () => ({}));
  return (
    <>
      <section class="card">
        <h3 class="card-head">{groups.appearance}</h3>
        <div class="rows">
          <SettingRow label={general.theme}>
            {(control) => (
              <Select
                {...control}
                options={optionsOf(t.shell.theme)}
                value={theme()}
                onValue={(next) => setTheme(next as Theme)}
              />
            )}
          </SettingRow>
          <div class="setting">
            <div>
              <p class="medium">{general.notifications}</p>
              <p class="faint small">{canNotify ? general.notificationsHint : general.notificationsUnavailable}</p>
            </div>
            <Button disabled={!canNotify} onClick={() => attempt(switchNotifications())}>
              {isNotifying() ? t.inbox.notifications.turnOff : t.inbox.notifications.turnOn}
            </Button>
          </div>
          <div class="setting">
            <div>
              <p class="medium">{t.bugReport.title}</p>
              <p class="faint small">{t.bugReport.hint}</p>
            </div>
            <BugReport />
          </div>
          <div class="setting">
            <p class="medium">{general.session}</p>
            <Button onClick={() => attempt(signOut())}>{t.shell.signOut}</Button>
          </div>
        </div>
      </section>
      <Group
        layer={props.layer}
        title={groups.server}
        names={["agentSlots", "railLimit", "minFreeDiskMb", "keepAwake", "timeZone"]}
      />
      <p class="facts small">
        <span>{general.version(server.value?.version ?? "")}</span>
        <span>
          {general.dataFolder} <code class="truncate">{server.value?.home}</code>
        </span>
      </p>
    </>
  );
}

export const Project = (props: Props) => (
  <>
    <Repositories />
    <Group layer={props.layer} title={groups.project} names={["baseBranch", "baseRemote", "railLimit"]} />
    <Group layer={props.layer} title={t.workers.placing} names={["runOn", "workerLabels"]} />
  </>
);

export function Checks() {
  const project = useProject();
  const [chosen, setChosen] = createSignal<string>();
  const repositoryId = () => chosen() ?? project.repositories()[0]?.id;
  return (
    <>
      <RepositoryChoice
        options={project.repositories().map(({ id, name }) => [id, name])}
        value={repositoryId() ?? ""}
        onValue={setChosen}
      />
      <Show when={repositoryId()} keyed>
        {(id) => <ChecksEditor projectId={project.id()} repositoryId={id} isWhole />}
      </Show>
    </>
  );
}

function LoopGroup(props: Props) {
  const loops = useLaunchableLoops();
  return (
    <Group
      {...props}
      title={groups.loop}
      choices={{ loop: loops() }}
      names={[
        "loop",
        "writeScope",
        "maxAttempts",
        "maxTurns",
        "onLowConfidence",
        "approvalBeforeArchive",
        "review",
        "onInterruption",
      ]}
    />
  );
}

export const Runs = (props: Props) => (
  <>
    <Scope {...props} />
    <LoopGroup {...props} />
    <Group {...props} title={groups.proof} names={["cleanRoom", "baseline", "redGreen", "retryFailedChecks"]} />
    <Group
      {...props}
      title={groups.time}
      names={["agentTimeoutMinutes", "agentSilenceMinutes", "commandTimeoutMinutes", "signingTimeoutMinutes"]}
    />
    <Group
      {...props}
      title={groups.environment}
      names={["variables", "agentVariables", "providerVariables", "lfs", "checkSlots"]}
    />
    <Sandbox {...props} />
  </>
);

export const Deliveries = (props: Props) => (
  <>
    <Scope {...props} />
    <Group
      {...props}
      title={groups.pullRequests}
      names={[
        "openPullRequest",
        "pushReceipts",
        "autoMerge",
        "mergeMethod",
        "repairCi",
        "repairComments",
        "maxRepairs",
        "watchIntervalSeconds",
        "forgeHosts",
      ]}
    />
    <Group {...props} title={groups.names} names={["branchTemplate", "commitTemplate", "titleTemplate"]} />
  </>
);

export function Budgets(props: Props) {
  const report = useAnswer("getCost", () => ({ projectId: props.layer.projectId, days: 1 }));
  return (
    <>
      <p class="soft">{t.settings.budgets.intro}</p>
      <section class="card">
        <h3 class="card-head">{groups.standing}</h3>
        <Loaded answer={report}>{(found) => <BudgetRows budgets={found().budgets} />}</Loaded>
      </section>
      <Group
        {...props}
        title={props.layer.projectId ? groups.projectBudget : groups.overallBudget}
        names={["budget.day", "budget.week", "budget.month", "budget.subscriptions"]}
      />
      <Group {...props} title={groups.explanations} names={["explanationBudgetUsd"]} />
      <Group {...props} title={groups.limits} names={["maxCostUsd", "maxTokens", "maxMinutes"]} />
    </>
  );
}
