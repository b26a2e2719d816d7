import { periodAllowance, spokenFor } from "../budgets/budget.ts";
import { refuse } from "../errors.ts";
import { announceCallEnd } from "../budgets/call-end.ts";
import { isPriced } from "../launch/casting.ts";
import type { Ports } from "../ports.ts";
import type { Call } from "../pricing/call.ts";
import { obstacleFor } from "../providers/availability.ts";
import type { Agent } from "../providers/cast.ts";
import type { Provider } from "../providers/provider.ts";
import type { Problem } from "../runs/problem.ts";
import type { Reader, Transaction } from "../storage/store.ts";

/** An errand cannot wait as a run does, so what would hold a run refuses it. */
export const refuseOverBudget = ({ message, remedy }: Problem) =>
  refuse("budget_exceeded", remedy ? `${message} ${remedy}.` : message);

export function refuseCall(reader: Reader, projectId: string, agent: Agent, now: string) {
  const { overrun, isSpokenFor } = periodAllowance(reader, projectId, agent.billing, now);
  if (overrun || isSpokenFor()) return refuseOverBudget(overrun?.problem ?? spokenFor);
  const obstacle = obstacleFor(reader, projectId, agent, now);
  if (!obstacle) return undefined;
  const { problem, until } = obstacle;
  return refuse("provider_unavailable", `${problem.message} ${problem.remedy || `Try again after ${until}`}.`);
}

/** The budgets are tested in the transaction that enters the call, as they are for a run's. */
export function enterCall(
  tx: Transaction,
  { clock, ids }: Pick<Ports, "clock" | "ids">,
  { projectId, role, agent, provider }: { projectId: string; role: string; agent: Agent; provider: Provider },
) {
  const now = clock.now();
  const refusal = refuseCall(tx, projectId, agent, now);
  if (refusal) return refusal;
  const call: Call = {
    id: ids.next("call"),
    projectId,
    runId: null,
    attemptId: null,
    role,
    provider: agent.provider,
    model: agent.model,
    billing: agent.billing,
    sessionId: null,
    status: "running",
    usage: null,
    microUsd: null,
    costKind: null,
    countedMicroUsd: 0,
    priced: isPriced(tx, projectId, provider, agent.model, now),
    activeMs: 0,
    startedAt: now,
    endedAt: null,
  };
  tx.calls.put(call);
  return call;
}

/** Closes the errands' calls that an earlier process left open, with what it had seen them spend. */
export function interruptErrands({ store, clock }: Pick<Ports, "store" | "clock">) {
  for (const call of store.read.calls.running().filter(({ runId }) => runId === null))
    store.write((tx) => {
      tx.calls.put({ ...call, status: "interrupted", endedAt: clock.now() });
      announceCallEnd(tx, call, clock.now());
    });
}
