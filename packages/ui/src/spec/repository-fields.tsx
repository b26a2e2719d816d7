import { For, Show } from "solid-js";
import { useProject } from "../data/projects.ts";
import { Checkbox } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

/** Which repositories a spec changes, where its project has several. At least one stays chosen. */
export function RepositoryFields(props: { value: string[] | undefined; onValue: (ids: string[]) => void }) {
  const { repositories } = useProject();
  const chosen = () =>
    repositories()
      .filter(({ id, name }, index) => props.value?.some((one) => one === id || one === name) ?? index === 0)
      .map(({ id }) => id);
  return (
    <Show when={repositories().length > 1}>
      <fieldset class="stack tight">
        <legend class="medium spec-legend">{t.repositories.title}</legend>
        <For each={repositories()}>
          {({ id, name }) => (
            <Checkbox
              checked={chosen().includes(id)}
              disabled={chosen().length === 1 && chosen().includes(id)}
              onValue={(on) => props.onValue(on ? [...chosen(), id] : chosen().filter((other) => other !== id))}
            >
              {name}
            </Checkbox>
          )}
        </For>
      </fieldset>
    </Show>
  );
}
