import { createSignal, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { useProjects } from "../data/projects.ts";
import { stored } from "../data/stored.ts";
import { Field, SearchInput, Select, SelectField } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

const LISTED_SPECS = 100;

/** Where a loop is to run, and on what. The project is at first the one that was last open. */
export function useTarget() {
  const projects = useProjects();
  const [last] = stored("project", "");
  const [chosen, choose] = createSignal<{ projectId?: string; specId?: number }>({});
  return {
    projects,
    choose,
    projectId: () => (projects.find(chosen().projectId ?? last()) ?? projects.all()[0])?.id,
    specId: () => chosen().specId,
  };
}

/** `noSpec` names the choice of none. Without it, no spec is asked for. */
export function TargetFields(props: { target: ReturnType<typeof useTarget>; noSpec: string | undefined }) {
  const { projects, projectId, specId, choose } = props.target;
  const [text, setText] = createSignal("");
  const found = useAnswer(
    "searchSpecs",
    () => {
      const id = projectId();
      return id && props.noSpec
        ? { projectId: id, status: "todo" as const, text: text(), limit: LISTED_SPECS }
        : undefined;
    },
    { keep: true },
  );
  const specs = () => found.value?.specs.map(({ id, title }) => [`${id}`, t.loops.specOption(id, title)] as const);
  return (
    <div class="target-fields">
      <SelectField
        label={t.loops.project}
        options={projects.all().map(({ id, name }) => [id, name])}
        value={projectId() ?? ""}
        onValue={(id) => choose({ projectId: id })}
      />
      <Show when={props.noSpec}>
        {(noSpec) => (
          <Field label={t.loops.spec}>
            {(control) => (
              <>
                <Select
                  {...control}
                  options={[["", noSpec()], ...(specs() ?? [])]}
                  value={`${specId() ?? ""}`}
                  onValue={(id) => choose({ projectId: projectId(), specId: Number(id) || undefined })}
                />
                <Show when={text() !== "" || (found.value?.total ?? 0) > LISTED_SPECS}>
                  <SearchInput placeholder={t.loops.narrowSpecs} value={text()} onValue={setText} />
                </Show>
              </>
            )}
          </Field>
        )}
      </Show>
    </div>
  );
}
