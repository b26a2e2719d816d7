import { type CostReport, formatUsd } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { Meter } from "../kit/meter.tsx";
import { formatCost, formatMoment } from "../text/format.ts";
import { t } from "../text/index.ts";

const NEARLY_SPENT = 0.8;

export const BudgetRows = (props: { budgets: CostReport["budgets"] }) => (
  <ul class="rows">
    <For each={props.budgets} fallback={<li class="faint">{t.spend.noBudget}</li>}>
      {(budget) => {
        const share = () => budget.countedUsd / budget.limitUsd;
        return (
          <li class="stack tight">
            <p class="row">
              <span class="medium">{t.spend.periods[budget.period]}</span>
              <span class="faint grow truncate">{t.spend.scopes[budget.scope]}</span>
              <span class="figure">{t.spend.spentOf(formatCost(budget.spent), formatUsd(budget.limitUsd))}</span>
            </p>
            <div class="row">
              <Meter share={share()} tone={share() >= 1 ? "bad" : share() >= NEARLY_SPENT ? "warn" : "accent"} />
            </div>
            <p class="faint small">
              <Show when={budget.countedUsd > (budget.spent.usd ?? 0)}>
                {t.spend.countedAs(formatUsd(budget.countedUsd))}{" "}
              </Show>
              {t.spend.resets(formatMoment(budget.resetsAt))}
            </p>
          </li>
        );
      }}
    </For>
  </ul>
);
