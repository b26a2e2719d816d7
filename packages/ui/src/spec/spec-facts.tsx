import type { Spec } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { attempt } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { Labels } from "../kit/badge.tsx";
import { Select } from "../kit/fields.tsx";
import { Ago } from "../kit/figures.tsx";
import { PriorityIcon, RunBadge, SpecStatusIcon } from "../kit/looks.tsx";
import { t } from "../text/index.ts";
import { IssueFact } from "../trackers/spec-issue.tsx";

/** The others follow from runs and deliveries. */
const CHOSEN = ["draft", "todo", "done", "cancelled"] as const;

function SpecLink(props: { projectId: string; specId: number }) {
  const spec = useAnswer("getSpec", () => ({ ...props }));
  return (
    <a class="row" href={paths.spec(props.projectId, props.specId)}>
      <Show when={spec.value}>{(found) => <SpecStatusIcon status={found().status} />}</Show>
      <span class="truncate link">
        {t.common.specNumber(props.specId)} {spec.value?.title}
      </span>
    </a>
  );
}

export function SpecFacts(props: { spec: Spec }) {
  const run = useAnswer("getRun", () =>
    props.spec.ownerRunId ? { projectId: props.spec.projectId, runId: props.spec.ownerRunId } : undefined,
  );
  const { repositories } = useProject();
  const setStatus = (chosen: string) =>
    attempt(
      api.updateSpec({
        projectId: props.spec.projectId,
        specId: props.spec.id,
        status: CHOSEN.find((one) => one === chosen),
      }),
    );
  return (
    <dl class="properties">
      <dt>{t.spec.status}</dt>
      <dd>
        <Select
          aria-label={t.spec.status}
          disabled={props.spec.childIds.length > 0}
          value={props.spec.status}
          onValue={setStatus}
          options={[...new Set([...CHOSEN, props.spec.status])].map((one) => [one, t.status.spec[one]] as const)}
        />
      </dd>
      <IssueFact spec={props.spec} />
      <dt>{t.spec.priority}</dt>
      <dd class="row">
        <PriorityIcon priority={props.spec.priority} />
        {t.status.priority[props.spec.priority]}
      </dd>
      <Show when={repositories().length > 1}>
        <dt>{t.repositories.title}</dt>
        <dd class="row wrap">
          <Labels of={repositories().flatMap(({ id, name }) => (props.spec.repositoryIds.includes(id) ? name : []))} />
        </dd>
      </Show>
      <dt>{t.spec.labels}</dt>
      <dd class="row wrap">
        <Show when={props.spec.labels.length > 0} fallback={<span class="faint">{t.common.none}</span>}>
          <Labels of={props.spec.labels} />
        </Show>
      </dd>
      <dt>{t.spec.prerequisites}</dt>
      <dd class="stack tight">
        <For each={props.spec.prerequisites} fallback={<span class="faint">{t.common.none}</span>}>
          {(specId) => <SpecLink projectId={props.spec.projectId} specId={specId} />}
        </For>
      </dd>
      <Show when={props.spec.parentId}>
        {(parentId) => (
          <>
            <dt>{t.writing.parent}</dt>
            <dd>
              <SpecLink projectId={props.spec.projectId} specId={parentId()} />
            </dd>
          </>
        )}
      </Show>
      <Show when={run.value}>
        {(latest) => (
          <>
            <dt>{t.spec.latestRun}</dt>
            <dd class="row">
              <RunBadge run={latest()} />
              <a class="link" href={paths.run(latest())}>
                {t.board.openRun}
              </a>
            </dd>
          </>
        )}
      </Show>
      <dt>{t.spec.updated}</dt>
      <dd>
        <Ago at={props.spec.updatedAt} />
      </dd>
    </dl>
  );
}
