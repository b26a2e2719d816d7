import type { Billing, Call } from "../pricing/call.ts";
import { formatUsd, toMicroUsd, toUsd } from "../pricing/cost.ts";
import type { Agent } from "../providers/cast.ts";
import { familyCalls } from "../runs/family.ts";
import type { Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { TAKEOVER_ROLE } from "../terminals/hold.ts";
import { type Period, periodAround, periods } from "./period.ts";
import { countedIn, msLeft, type Overrun, runOverrun } from "./run-limits.ts";

const RECENT_CALLS = 20;

export interface Budget {
  /** Null for the budget of all projects together. */
  projectId: string | null;
  period: Period;
  limitMicroUsd: number;
  from: string;
  to: string;
  /** The kinds of billing that count towards it. */
  billings: Billing[];
}

export const timeZoneOf = (reader: Reader) => reader.settings.get(null).timeZone ?? "UTC";

/** The budgets that bear on a project, as they are set now. Its own come first. */
export const budgetsFor = (reader: Reader, projectId: string | null, now: string): Budget[] =>
  [...new Set([projectId, null])].flatMap((scope) => {
    const { subscriptions = reader.settings.get(null).budget?.subscriptions, ...limits } =
      reader.settings.get(scope).budget ?? {};
    const billings: Billing[] = subscriptions ? ["api", "unknown", "subscription"] : ["api", "unknown"];
    return periods.flatMap((period) => {
      const usd = limits[period];
      if (usd === undefined) return [];
      return {
        projectId: scope,
        period,
        limitMicroUsd: toMicroUsd(usd),
        billings,
        ...periodAround(period, timeZoneOf(reader), now),
      };
    });
  });

export function overrunOf({ projectId, period, limitMicroUsd, to }: Budget, spent: number, timeZone: string): Overrun {
  const who = projectId === null ? "All projects together have" : "The project has";
  const message = `${who} spent ${formatUsd(toUsd(spent))} of this ${period}'s budget of ${formatUsd(toUsd(limitMicroUsd))} (${timeZone} time).`;
  const remedy = `To go on now, run \`railyard config set ${projectId === null ? "--global " : ""}budget.${period} USD\``;
  return { problem: { code: "budget", message, remedy }, until: to };
}

/** What a call in flight may yet add: up to the costliest of its provider's recent calls, and before the first, anything. */
function expectedOf(reader: Reader, call: Call) {
  const recent = reader.calls.latestCompleted(call.provider, RECENT_CALLS).filter(({ role }) => role !== TAKEOVER_ROLE);
  const costliest =
    recent.length > 0 ? Math.max(...recent.map(({ countedMicroUsd }) => countedMicroUsd)) : call.priced ? Infinity : 0;
  return Math.max(0, costliest - call.countedMicroUsd);
}

/** What the run's last call of that provider turned out to be counts for more than what was detected. */
export const billingOf = (calls: readonly Call[], agent: Agent) =>
  calls.findLast(({ provider }) => provider === agent.provider)?.billing ?? agent.billing;

/** How a call that is billed in this way, and began at that time, stands with every budget. */
export function periodAllowance(reader: Reader, projectId: string, billing: Billing, bookedAt: string) {
  const standings = budgetsFor(reader, projectId, bookedAt)
    .filter(({ billings }) => billings.includes(billing))
    .map((budget) => {
      const spent = reader.calls.spent(budget);
      return { budget, spent, left: budget.limitMicroUsd - spent };
    });
  // The call has to wait for the one that ends last.
  const [exhausted] = standings
    .filter(({ left }) => left <= 0)
    .toSorted((a, b) => b.budget.to.localeCompare(a.budget.to));
  return {
    overrun: exhausted && overrunOf(exhausted.budget, exhausted.spent, timeZoneOf(reader)),
    lefts: standings.map(({ left }) => left),
    /** There is room, and the calls that are in flight may take all of it. */
    isSpokenFor: () =>
      standings.some(({ budget, left }) => {
        const sharing = reader.calls
          .running()
          .filter(
            (call) => budget.billings.includes(call.billing) && (budget.projectId ?? call.projectId) === call.projectId,
          );
        return left > 0 && sharing.reduce((sum, call) => sum + expectedOf(reader, call), 0) >= left;
      }),
  };
}

/** How a call of a run's agent stands with the run's own limits, and with every budget. */
export function allowanceFor(reader: Reader, run: Run, agent: Agent, now: string) {
  const calls = familyCalls(reader, run);
  const own = calls.filter(({ runId }) => runId === run.id);
  // A call is booked to the period in which it began, also if it outlasts that.
  const bookedAt = own.find(({ status }) => status === "running")?.startedAt ?? now;
  const period = periodAllowance(reader, run.projectId, billingOf(own, agent), bookedAt);
  const lefts = [...period.lefts, ...(run.maxMicroUsd === null ? [] : [run.maxMicroUsd - countedIn(calls)])];
  return {
    overrun: runOverrun(run, calls) ?? period.overrun,
    leftMicroUsd: lefts.length > 0 ? Math.min(...lefts) : null,
    leftMs: msLeft(run, calls),
    isSpokenFor: period.isSpokenFor,
  };
}

export const spokenFor = {
  code: "budget_reserved",
  message: "Calls that are under way may use up the budget.",
  remedy: "Wait for one of them to end",
};
