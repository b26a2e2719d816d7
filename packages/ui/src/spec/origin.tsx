import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { t } from "../text/index.ts";

const textOf = (value: unknown): string =>
  typeof value === "string" ? value : Array.isArray(value) ? value.map(textOf).join("\n") : JSON.stringify(value);

/** What an imported spec had in its source, and has no field for here. */
export function Origin(props: { projectId: string; specId: number }) {
  const answer = useAnswer("getSpecOrigin", () => ({ ...props }));
  return (
    <Show when={answer.value?.origin}>
      {(origin) => (
        <Show
          when={Object.keys(origin().fields).length > 0}
          fallback={<p class="faint origin">{t.imports.origin(origin().source)}</p>}
        >
          <details class="origin">
            <summary>{t.imports.origin(origin().source)}</summary>
            <dl class="properties tight">
              <For each={Object.entries(origin().fields)}>
                {([name, value]) => (
                  <>
                    <dt>{name}</dt>
                    <dd>{textOf(value)}</dd>
                  </>
                )}
              </For>
            </dl>
          </details>
        </Show>
      )}
    </Show>
  );
}
