import { For, type ParentProps, Show } from "solid-js";
import { Markdown } from "../kit/markdown.tsx";
import { t } from "../text/index.ts";
import type { Draft } from "./draft.ts";

/** Its children stand between the title and the text. */
export const SpecText = (props: ParentProps<{ spec: Pick<Draft, "title" | "description" | "criteria"> }>) => (
  <article class="stack loose">
    <div class="stack">
      <h2 class="title">{props.spec.title || t.spec.untitled}</h2>
      {props.children}
      <Show when={props.spec.description} fallback={<p class="faint">{t.spec.noDescription}</p>}>
        {(text) => <Markdown text={text()} />}
      </Show>
    </div>
    <section class="card">
      <h3 class="card-head">{t.spec.criteria}</h3>
      <ul class="rows">
        <For each={props.spec.criteria} fallback={<li class="faint">{t.spec.noCriteria}</li>}>
          {(criterion) => (
            <li class="criterion">
              <span class="faint figure small">{criterion.id}</span>
              <Markdown text={criterion.text} />
            </li>
          )}
        </For>
      </ul>
    </section>
  </article>
);
