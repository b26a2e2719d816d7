import type { BlueprintView } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { optionsOf } from "../kit/fields.tsx";
import { Cost } from "../kit/figures.tsx";
import { t } from "../text/index.ts";
import "./builder.css";

const words = t.builder;

export const Titles = (props: { of: readonly string[] }) => (
  <ul class="titles">
    <For each={props.of}>{(text) => <li>{text}</li>}</For>
  </ul>
);

export function DesignPanel(props: { blueprint: BlueprintView }) {
  const design = () => props.blueprint.design;
  const Open = () => <span class="faint">{words.open}</span>;
  return (
    <section class="card" aria-label={words.blueprint}>
      <div class="card-head">
        <h2>{words.blueprint}</h2>
        <span class="push faint small">
          {t.writing.cost} <Cost of={props.blueprint.cost} />
        </span>
      </div>
      <dl class="card-body design">
        <For each={optionsOf(words.fields)}>
          {([field, name]) => (
            <>
              <dt class="eyebrow">{name}</dt>
              <dd class="prose">{design()[field] || <Open />}</dd>
            </>
          )}
        </For>
        <Show when={props.blueprint.projectId === null}>
          <dt class="eyebrow">{words.milestones}</dt>
          <For
            each={props.blueprint.milestones}
            fallback={
              <dd>
                <Open />
              </dd>
            }
          >
            {(milestone) => (
              <dd>
                <strong>
                  {milestone.label} {milestone.title}
                </strong>
                <p class="soft">{milestone.goal}</p>
              </dd>
            )}
          </For>
        </Show>
        <Show when={design().assumptions.length > 0}>
          <dt class="eyebrow">{words.assumptions}</dt>
          <dd>
            <Titles of={design().assumptions} />
          </dd>
        </Show>
      </dl>
    </section>
  );
}
