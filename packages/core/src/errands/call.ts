import type { Toolbox } from "../access/toolbox.ts";
import { periodAllowance } from "../budgets/budget.ts";
import { limitsFrom, runOverrun } from "../budgets/run-limits.ts";
import { isRefusal, messageOf, type RailyardError, refuse } from "../errors.ts";
import { announceCallEnd } from "../budgets/call-end.ts";
import { agentVariableNames, type ProviderChoice } from "../launch/provider-choice.ts";
import type { Ports } from "../ports.ts";
import { billings, type Call } from "../pricing/call.ts";
import { toUsd } from "../pricing/cost.ts";
import { changeQuota } from "../providers/availability.ts";
import type { Agent } from "../providers/cast.ts";
import type { CallContext, CallResult, ProviderEvent, Spend } from "../providers/provider.ts";
import { spendIn } from "../providers/spend.ts";
import { haltForFailure } from "../recovery/provider-failure.ts";
import { withSpend } from "../runs/ledger.ts";
import { confineAgent } from "../sandbox/enclosure.ts";
import { programVariables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import { afterAwake, stopwatch } from "../system/awake-timer.ts";
import { clip, clipStart, firstLine } from "../text/clip.ts";
import { placeVariables, TRIAL_SLOT } from "../workspaces/place.ts";
import { enterCall, refuseOverBudget } from "./ledger.ts";
import type { Site } from "./site.ts";

const MAX_ANSWER_CHARACTERS = 1_000_000;
/** For a provider to return once its call has been ended. */
const GRACE_MS = 10_000;

/** What only a chat's turn has. */
export interface Conversing {
  tools?: Awaited<ReturnType<Toolbox["open"]>>;
  onMessage?: CallContext["onMessage"];
  /** All that the provider reports, with secrets masked. */
  hear?: (said: ProviderEvent) => void;
}

/** What is left of a budget that only errands of one kind have. */
export interface OwnBudget {
  leftMicroUsd: number;
  refusal: RailyardError;
}

interface Asking extends Conversing {
  ownBudget?: OwnBudget;
  role: string;
  prompt: string;
  agent: Agent;
  choice: ProviderChoice;
  settings: Settings;
  say: (text: string) => void;
  /** How many calls the site has had before this one. */
  earlier?: number;
  onEntered?: (callId: string) => void;
}

/** Enters the call, and keeps its row current. */
function openAccount(ports: Ports, { projectId }: Site, asking: Asking) {
  const { role, agent, choice, settings, onEntered, ownBudget } = asking;
  const { store, providers, clock } = ports;
  const entered = store.write((tx) => enterCall(tx, ports, { projectId, role, agent, provider: choice.provider }));
  if (isRefusal(entered)) throw entered;
  let call = entered;
  onEntered?.(call.id);
  const watch = stopwatch(clock);
  const limits = limitsFrom(settings);
  const allowance = () => periodAllowance(store.read, projectId, call.billing, call.startedAt);
  const lefts = [...allowance().lefts, ...(limits.maxMicroUsd === null ? [] : [limits.maxMicroUsd])];
  if (ownBudget) lefts.push(ownBudget.leftMicroUsd);
  return {
    leftUsd: lefts.length > 0 ? toUsd(Math.min(...lefts)) : null,
    update(update: Partial<Pick<Call, "status" | "billing" | "sessionId">> & { spend?: Spend }) {
      if (call.status !== "running") return call;
      if (update.status) watch.stop();
      call = store.write((tx) => {
        const next = withSpend(tx, providers, agent, call, { ...update, activeMs: watch.read() });
        const row = { ...next, endedAt: update.status ? clock.now() : null };
        tx.calls.put(row);
        if (row.endedAt) announceCallEnd(tx, row, row.endedAt);
        return row;
      });
      return call;
    },
    overrun() {
      const budget = allowance().overrun;
      if (budget) return refuseOverBudget(budget.problem);
      if (ownBudget && call.countedMicroUsd >= ownBudget.leftMicroUsd) return ownBudget.refusal;
      const raise = runOverrun(limits, [call])?.raise;
      return raise ? refuse("budget_exceeded", `The call has reached its limit. Try again with ${raise}.`) : undefined;
    },
  };
}

/** A quota holds the provider for runs too. */
function refusalFor({ store, clock }: Ports, { agent, choice }: Asking, failure: NonNullable<CallResult["failure"]>) {
  const { problem, ending } = haltForFailure(failure, choice.provider.name, [], clock.now());
  const until = ending.kind === "wait" ? ending.until : undefined;
  if (problem.code === "quota" && until)
    store.write((tx) =>
      changeQuota(tx, agent, clock.now(), ({ heldUntil }) => ({
        heldUntil: heldUntil && heldUntil > until ? heldUntil : until,
        message: problem.message,
      })),
    );
  return refuse("call_failed", `${problem.message}\n${problem.remedy || "Wait a while"}, then try again.`);
}

/** Makes an errand's one call as a reader, and sees that the ledger has it however it ends. */
export async function callOnce(ports: Ports, site: Site, asking: Asking) {
  const { processes, transcripts, clock, logger } = ports;
  const { workspace, secrets } = site;
  const { role, prompt, agent, choice, settings, tools, onMessage } = asking;
  const { provider, options } = choice;
  const folder = (name: string) => transcripts.folder(site.id, name);
  const runFolder = folder("provider");
  const reader = await confineAgent(site, {
    providerId: provider.id,
    access: "read",
    records: folder("."),
    sessions: runFolder,
  });
  const confinement = reader && {
    ...reader,
    readable: [...reader.readable, ...(tools?.readable ?? [])],
    sockets: [...reader.sockets, ...(tools?.sockets ?? [])],
  };
  site.signal.throwIfAborted();
  const account = openAccount(ports, site, asking);

  const ending = new AbortController();
  const signal = AbortSignal.any([site.signal, ending.signal]);
  const minutes = Math.min(settings.agentTimeoutMinutes, settings.maxMinutes ?? Infinity);
  const timers = [
    afterAwake(clock, minutes * 60_000, () =>
      ending.abort(refuse("call_failed", `${provider.name} did not finish within ${minutes} minutes. Ask for less.`)),
    ),
  ];
  const givenUp = new Promise<never>((_resolve, reject) =>
    signal.addEventListener("abort", () => timers.push(clock.after(GRACE_MS, () => reject(signal.reason)))),
  );

  let spend: Spend = {};
  let overrun: RailyardError | undefined;
  function take(said: ProviderEvent) {
    // The request that crosses a limit may be the last, so the call is ended only when it shows that it goes on.
    if (overrun && (said.type === "usage" || (said.type === "tool_result" && !provider.capabilities.costCap)))
      ending.abort(overrun);
    if (said.type === "usage") {
      account.update({ spend: (spend = spendIn(said)) });
      overrun = account.overrun();
    }
    if (said.type === "billing" && billings.includes(said.billing)) account.update({ billing: said.billing });
    if (said.type === "session") account.update({ sessionId: said.sessionId });
    if (said.type === "tool_use") asking.say(clip(firstLine(secrets.mask(said.text)), 300));
    asking.hear?.("text" in said ? { ...said, text: secrets.mask(said.text) } : said);
  }
  function emit(said: ProviderEvent) {
    try {
      take(said);
    } catch (error) {
      logger.error(`${site.id} could not be kept current`, error);
    }
  }

  let programs = 0;
  const spawn: CallContext["spawn"] = (program) =>
    processes
      .record({
        ...program,
        cwd: workspace.path,
        folder: folder(`${asking.earlier ?? 0}-${++programs}`),
        marker: `${site.id}:`,
        signal: program.signal ? AbortSignal.any([signal, program.signal]) : signal,
        confinement,
      })
      .catch((error: unknown) => {
        if (signal.aborted || !program.signal?.aborted) throw error;
        return { exitCode: null, stderr: "" };
      });

  let result: CallResult;
  try {
    const request = {
      options,
      role,
      turn: asking.earlier ?? 0,
      prompt: `${prompt}\n`,
      cwd: workspace.path,
      folder: folder("files"),
      runFolder,
      env: placeVariables(workspace, TRIAL_SLOT, programVariables(site.env, agentVariableNames(choice, settings))),
      access: "read" as const,
      sandboxed: site.enclosure !== null,
      model: agent.model,
      effort: agent.effort,
      sessionId: null,
      sessionUsage: null,
      mcpServers: Object.fromEntries(tools ? [["railyard", tools.server]] : []),
      replySchema: null,
      maxTurns: settings.maxTurns,
      maxCostUsd: account.leftUsd,
    };
    result = await Promise.race([provider.call(request, { signal, emit, spawn, onMessage }), givenUp]);
    if (typeof result?.text !== "string") throw new Error("its call gave no text");
  } catch (error) {
    account.update({ status: "interrupted" });
    signal.throwIfAborted();
    throw refuse("call_failed", `The provider "${provider.id}" broke: ${secrets.mask(messageOf(error))}. Try another.`);
  } finally {
    for (const cancel of timers) cancel();
  }

  const { failure } = result;
  const final = spendIn(result);
  const call = account.update({
    status: !failure ? "completed" : signal.aborted ? "interrupted" : "failed",
    spend: final.usage
      ? final
      : { ...spend, costUsd: final.costUsd ?? spend.costUsd, model: final.model ?? spend.model },
  });
  if (!failure) return { call, text: clipStart(secrets.mask(result.text), MAX_ANSWER_CHARACTERS) };
  signal.throwIfAborted();
  if (failure.kind === "budget")
    throw (
      account.overrun() ?? refuse("budget_exceeded", "The provider stopped at what was left of the budget. Raise it.")
    );
  throw refusalFor(ports, asking, { ...failure, message: secrets.mask(`${failure.message}`) });
}
