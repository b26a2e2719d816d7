import type { RunView } from "@railyard/core/api";
import { For } from "solid-js";
import { Cost } from "../kit/figures.tsx";
import { t } from "../text/index.ts";
import { stepName } from "./live-step.ts";

/** Whether the strong repairer was needed, and what each tier cost, as entries of a list of properties. */
export const Tiers = (props: { of: NonNullable<RunView["strongRepair"]> }) => (
  <>
    <dt>{t.tiers.title}</dt>
    <dd>{props.of.after ? t.tiers.steppedIn(stepName(props.of.after.stepId)) : t.tiers.notCalled}</dd>
    <For each={(["cheap", "strong"] as const).filter((tier) => props.of[tier].calls > 0)}>
      {(tier) => (
        <>
          <dt>{t.tiers[tier]}</dt>
          <dd>
            <Cost of={props.of[tier].cost} /> <span class="faint">{props.of[tier].agents.join(", ")}</span>
          </dd>
        </>
      )}
    </For>
  </>
);
