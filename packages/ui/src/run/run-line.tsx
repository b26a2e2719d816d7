import { firstLine, type RunView } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { Cost, Elapsed } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { runLook, runWords, stepLooks } from "../kit/looks.tsx";
import { Prose } from "../kit/prose.tsx";
import { t } from "../text/index.ts";
import { liveStep, spansOf } from "./live-step.ts";
import "./run-line.css";

const MAX_MARKS = 14;

/** A run in a list: what it does now, its steps so far, its time and its cost. */
export const RunLine = (props: { run: RunView; title?: string }) => (
  <li class="run-line target">
    <Icon {...runLook(props.run)} label={runWords(props.run)} />
    <a class="cover truncate medium" href={paths.run(props.run)}>
      <span class="faint figure">{props.run.specIds.map(t.common.specNumber).join(" ")}</span>{" "}
      {props.title ?? props.run.title}
    </a>
    <span class="facts small">
      <Elapsed of={spansOf(props.run)} />
      <Cost of={props.run.cost} />
    </span>
    <Prose
      class="faint small truncate"
      text={
        props.run.status === "succeeded"
          ? runWords(props.run)
          : props.run.message
            ? firstLine(props.run.message)
            : liveStep(props.run)
      }
    />
    <Show when={props.run.steps.length > 0}>
      <span class="step-marks" aria-hidden="true">
        <For each={props.run.steps.slice(-MAX_MARKS)}>{(step) => <i data-tone={stepLooks[step.status].tone} />}</For>
      </span>
    </Show>
  </li>
);
