import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { t } from "../text/index.ts";

export function Addenda(props: { projectId: string; specId: number }) {
  const answer = useAnswer("listAddenda", () => ({ ...props }));
  return (
    <Show when={answer.value?.addenda.length}>
      <section class="card">
        <h3 class="card-head">{t.spec.addenda}</h3>
        <ul class="rows">
          <For each={answer.value?.addenda}>
            {(one) => (
              <li class="stack tight">
                <p class="row">
                  <span class="medium grow">{one.title}</span>
                  <Badge>{t.spec.addendumStatus[one.status]}</Badge>
                </p>
                <Markdown class="soft" text={one.body} />
              </li>
            )}
          </For>
        </ul>
      </section>
    </Show>
  );
}
