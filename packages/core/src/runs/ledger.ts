import { allowanceFor, billingOf, spokenFor } from "../budgets/budget.ts";
import { announceCallEnd } from "../budgets/call-end.ts";
import { event } from "../events/event.ts";
import { isPriced } from "../launch/casting.ts";
import type { Ports } from "../ports.ts";
import { addUsage, billingWords, type Call } from "../pricing/call.ts";
import { isIncomplete } from "../pricing/cost.ts";
import { costOf, findPrice } from "../pricing/estimate.ts";
import { priceListsFor } from "../pricing/price-lists.ts";
import { obstacleFor } from "../providers/availability.ts";
import { type Agent, agentFor } from "../providers/cast.ts";
import type { Providers } from "../providers/provider.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { TAKEOVER_ROLE } from "../terminals/hold.ts";
import type { Admission, Reported, Reporter } from "./job.ts";
import type { Warning } from "./problem.ts";
import type { Run } from "./run.ts";

type Stamps = Pick<Ports, "providers" | "clock" | "ids">;

export function addWarning(tx: Transaction, runId: string, warning: Warning, now: string) {
  const run = tx.runs.get(runId);
  if (!run || run.warnings.some(({ code, message }) => code === warning.code && message === warning.message)) return;
  tx.runs.put({ ...run, warnings: [...run.warnings, warning] });
  tx.events.append(event("run.warned", now, { projectId: run.projectId, runId }, warning));
}

/** Every limit is tested in the transaction that enters the call, so that two calls cannot both take the last room. */
export function openCall(
  tx: Transaction,
  { providers, clock, ids }: Stamps,
  { agent, attempt, step, frozen }: Reported,
  run: Run,
  { input, request: asked }: Parameters<Reporter["callStarted"]>[0],
): Admission {
  const now = clock.now();
  const { overrun, isSpokenFor, leftMicroUsd, leftMs } = allowanceFor(tx, run, agent, now);
  const callId = ids.next("call");
  // A worker repeats a report whose answer it did not get.
  const entered = tx.turns.of(run.id).find((turn) => turn.callId === callId);
  if (entered) return { callId, request: entered.request, leftMicroUsd, leftMs };
  const wait = overrun ?? obstacleFor(tx, run.projectId, agent, now);
  if (wait) return { problem: wait.problem, ending: { kind: "wait", until: wait.until } };
  if (isSpokenFor()) return { problem: spokenFor, ending: { kind: "retry" } };

  const calls = tx.calls.of(run.id);
  const warn = (code: string, message: string) => addWarning(tx, run.id, { code, message }, now);
  if (run.maxMicroUsd !== null && calls.some(isIncomplete))
    warn("budget_uncertain", "Some of a call's cost is unknown, so what counts against the run's limit is a guess.");
  const own = agentFor(frozen.cast, step.config).provider;
  if (own !== agent.provider) warn("fallback_used", `${agent.provider} stood in for ${own} as the ${asked.role}.`);

  const inSession = calls.filter(
    ({ sessionId, provider }) => sessionId === asked.sessionId && provider === agent.provider,
  );
  const request = {
    ...asked,
    turn: calls.filter(({ role, provider }) => role === asked.role && provider === agent.provider).length,
    sessionUsage:
      asked.sessionId === null || inSession.some(({ role }) => role === TAKEOVER_ROLE)
        ? null
        : addUsage(inSession.flatMap(({ usage }) => usage ?? [])),
  };
  const provider = providers.list().find(({ id }) => id === agent.provider);
  tx.calls.put({
    id: callId,
    projectId: run.projectId,
    runId: run.id,
    attemptId: attempt.id,
    role: asked.role,
    provider: agent.provider,
    model: agent.model,
    billing: billingOf(calls, agent),
    sessionId: asked.sessionId,
    status: "running",
    usage: null,
    microUsd: null,
    costKind: null,
    countedMicroUsd: 0,
    priced: provider !== undefined && isPriced(tx, run.projectId, provider, agent.model, now),
    activeMs: 0,
    startedAt: now,
    endedAt: null,
  });
  tx.turns.put({ callId, runId: run.id, stepId: step.id, input, agent, request, answer: null });
  return { callId, request, leftMicroUsd, leftMs };
}

/** A call with an update, and with its spend priced. `agent` is the one that was asked for. */
export function withSpend(
  reader: Reader,
  providers: Providers,
  agent: Agent,
  before: Call,
  { spend, ...update }: Parameters<Reporter["callUpdated"]>[1],
): Call {
  const call = { ...before, ...update, model: spend?.model ?? before.model, usage: spend?.usage ?? before.usage };
  if (!spend || (!spend.usage && spend.costUsd === undefined)) return call;
  const provider = providers.list().find((one) => one.id === call.provider) ?? { id: call.provider };
  const lists = priceListsFor(reader, call.projectId, provider);
  const standIn = findPrice(lists, agent.model ?? "", call.startedAt);
  return { ...call, ...costOf(spend, lists, call), countedMicroUsd: costOf(spend, lists, call, standIn).microUsd ?? 0 };
}

/** A call that has ended is never changed again, so a later price does not touch it. */
export function updateCall(
  tx: Transaction,
  { providers, clock }: Stamps,
  { agent, run }: Reported,
  ...[id, update, answer]: Parameters<Reporter["callUpdated"]>
) {
  const before = tx.calls.get(id);
  if (before?.status !== "running" || before.runId !== run.id) return;
  const { spend } = update;
  const call = withSpend(tx, providers, agent, before, update);
  const ended = call.status !== "running";
  tx.calls.put({ ...call, endedAt: ended ? clock.now() : null });
  const turn = answer && tx.turns.of(run.id).find(({ callId }) => callId === id);
  if (turn) tx.turns.put({ ...turn, answer });
  const warn = (code: string, message: string) => addWarning(tx, run.id, { code, message }, clock.now());
  if (call.billing !== before.billing)
    warn(
      "billing_changed",
      `${call.provider} turned out to be ${billingWords[call.billing]}, not ${billingWords[before.billing]}. Look for a key in its settings.`,
    );
  const { maxMicroUsd = null, maxTokens = null } = tx.runs.get(run.id) ?? {};
  if (call.status === "completed" && (maxMicroUsd ?? maxTokens) !== null && !call.usage && spend?.costUsd === undefined)
    warn(
      "budget_uncertain",
      `${call.provider} reported no usage for a call, so that did not count against the run's limit.`,
    );
  if (ended) announceCallEnd(tx, call, clock.now());
}
