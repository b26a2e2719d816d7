import { firstLine, type RunDetail } from "@railyard/core/api";
import { For } from "solid-js";
import { paths } from "../data/paths.ts";
import { Cost, Elapsed } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { runLooks } from "../kit/looks.tsx";
import { Prose } from "../kit/prose.tsx";
import { t } from "../text/index.ts";
import { liveStep } from "./live-step.ts";
import "./run-line.css";

/** The parallel branches, or the candidates of a race that is not yet ranked. */
export const Parts = (props: { run: RunDetail }) => (
  <ul class="card rows" aria-label={t.race.parts}>
    <For each={props.run.parts}>
      {(part) => (
        <li class="run-line target">
          <Icon {...runLooks[part.status]} label={t.status.run[part.status]} />
          <a class="cover truncate medium" href={paths.run({ projectId: props.run.projectId, runId: part.runId })}>
            {part.name}
          </a>
          <span class="facts small">
            <Elapsed of={part.steps} />
            <Cost of={part.cost} />
          </span>
          <Prose class="faint small truncate" text={part.message ? firstLine(part.message) : liveStep(part)} />
        </li>
      )}
    </For>
  </ul>
);
