import { type Examination, succeeded } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { Prose } from "../kit/prose.tsx";
import { t } from "../text/index.ts";

const words = t.review.proof;

/** Rows for a list of properties. */
export const ExaminationFacts = (props: { of: Examination }) => (
  <>
    <Show when={props.of.redGreen}>
      {(redGreen) => (
        <>
          <dt>{words.redGreen}</dt>
          <dd title={redGreen().failures.join("\n")}>{words.verdicts[redGreen().verdict]}</dd>
        </>
      )}
    </Show>
    <Show when={props.of.baseline}>
      {(checks) => (
        <>
          <dt>{words.base}</dt>
          <dd>{words.baseStates[checks().every(succeeded) ? "passes" : "fails"]}</dd>
        </>
      )}
    </Show>
    <dt>{words.ranIn}</dt>
    <dd title={props.of.cleanRoom ?? undefined}>{props.of.cleanRoom === null ? words.worktree : words.cleanRoom}</dd>
  </>
);

export const Findings = (props: { of: Examination }) => (
  <For each={(["weakened", "rewritten"] as const).filter((kind) => props.of[kind].length > 0)}>
    {(kind) => (
      <details class="small">
        <summary class="soft">{words[kind](props.of[kind].length)}</summary>
        <div class="stack tight">
          <For each={props.of[kind]}>{(finding) => <Prose class="soft" text={finding} />}</For>
        </div>
      </details>
    )}
  </For>
);
