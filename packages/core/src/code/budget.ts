import { timeZoneOf } from "../budgets/budget.ts";
import { periodAround } from "../budgets/period.ts";
import { countedIn } from "../budgets/run-limits.ts";
import { refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import type { Billing } from "../pricing/call.ts";
import { formatUsd, isIncomplete, toMicroUsd, toUsd } from "../pricing/cost.ts";
import type { Project } from "../projects/project.ts";
import { storedSettings } from "../settings/configure.ts";

/** Their role in the ledger, which is all that the budget is worked out from. */
export const EXPLAINER = "explainer";

/** How a project's explanations stand this month. */
export function explanationBudget(ports: Pick<Ports, "store" | "clock">, project: Project) {
  const { read } = ports.store;
  const { explanationBudgetUsd: limitUsd, budget } = storedSettings(ports, project);
  const subscriptions = budget.subscriptions ?? read.settings.get(null).budget?.subscriptions;
  const billings: Billing[] = subscriptions ? ["api", "unknown", "subscription"] : ["api", "unknown"];
  const month = periodAround("month", timeZoneOf(read), ports.clock.now());
  const calls = read.calls
    .within({ projectId: project.id, ...month, billings, role: EXPLAINER })
    .filter(({ runId }) => runId === null);
  const spentUsd = toUsd(countedIn(calls));
  const unpriced = calls.filter((call) => call.status !== "running" && isIncomplete(call)).length;
  return {
    view: { limitUsd, spentUsd, unpriced },
    billings,
    leftMicroUsd: toMicroUsd(limitUsd) - countedIn(calls),
    refusal: refuse(
      "explanation_budget_exceeded",
      `This month's ${formatUsd(limitUsd)} for explanations is used up. Go over it this once (--over-budget), or run ` +
        "`railyard config set explanationBudgetUsd USD`.",
    ),
  };
}
