import { lendAttachments } from "../attachments/lend.ts";
import { msLeft, type Overrun } from "../budgets/run-limits.ts";
import { isRefusal, messageOf } from "../errors.ts";
import { agentVariableNames, chooseProvider } from "../launch/provider-choice.ts";
import { activeMcpServers } from "../mcp-servers/in-run.ts";
import { billings } from "../pricing/call.ts";
import { toUsd } from "../pricing/cost.ts";
import type { CallContext, CallResult, ProviderEvent, Spend } from "../providers/provider.ts";
import { quotaWindowSchema } from "../providers/quota.ts";
import { spendIn } from "../providers/spend.ts";
import type { Admitted } from "../runs/job.ts";
import { halt, Halt, isHalt, waitFor } from "../runs/problem.ts";
import { type Answer, answerSchema, type Turn } from "../runs/turn.ts";
import { denialsUnder, WRITE_DENIED } from "../sandbox/denials.ts";
import { confineAgent } from "../sandbox/enclosure.ts";
import type { Confinement } from "../sandbox/sandbox.ts";
import { mapStrings } from "../secrets/mask.ts";
import { programVariables } from "../settings/environment.ts";
import { steeringLine } from "../steering/line.ts";
import { paced } from "../system/paced.ts";
import { clip, clipStart, firstLine } from "../text/clip.ts";
import { wasEnded } from "../verification/command.ts";
import { placeVariables } from "../workspaces/place.ts";
import type { StepContext } from "./context.ts";
import { storableReply } from "./reply.ts";
import { watchdog } from "./watchdog.ts";

/** Each booking is a transaction. No model answers this often, but a replay of its answers does. */
const BOOKING_PACE = { most: 10, periodMs: 1000 };
const MAX_LAST_WORDS = 12;
/** A reply is read from its end. */
const MAX_ANSWER_CHARACTERS = 1_000_000;

export function providerOf({ providers, job }: StepContext) {
  const choice = chooseProvider(providers, job.frozen.settings, job.agent.provider);
  if (isRefusal(choice)) throw choice;
  return choice;
}

export const overBudget = (overrun: Overrun | undefined) =>
  overrun
    ? new Halt(overrun.problem, { kind: "wait", until: overrun.until })
    : waitFor("budget", "The provider stopped at what was left of the budget.");

const diedUnseen = () => waitFor("interrupted", "The agent was cut short. Its work so far is kept.");

/** Sees a call that is in the ledger to its end, and records that. Without a prompt, its program is an earlier process's. */
async function carryOut(context: StepContext, { callId, request, leftMicroUsd, leftMs }: Admitted, prompt?: string) {
  const { job, report, workspace, bench, lastWords } = context;
  const { settings, attachments } = job.frozen;
  const choice = providerOf(context);
  const { provider, options } = choice;
  const fresh = prompt !== undefined;
  const seen = { sessionId: null as string | null, programs: 0, killed: false, replaying: false };
  let claimed: Spend = {};
  let overrun: Overrun | undefined;
  let confinement: Confinement | undefined;
  let denials = denialsUnder(undefined);

  // Reports made while the call runs are advisory: a fenced attempt learns of it from the one that follows the call.
  const inPassing = (reported: Promise<unknown>) => void reported.catch(() => {});
  const earlierMs = job.calls.find(({ id }) => id === callId)?.activeMs ?? 0;
  const soFar = () => ({ spend: spendIn(claimed), activeMs: earlierMs + dog.activeMs() });
  const measure = () => report.callUpdated(callId, soFar()).then(async () => (overrun = await report.overrun()));
  const dog = watchdog(context, request.role, leftMs, () =>
    inPassing(measure().then((over) => dog.end(overBudget(over)))),
  );
  const booking = paced(context.clock, BOOKING_PACE, () => inPassing(measure()));
  const steering = steeringLine(report, { callId, request }, provider.capabilities.reportsUsage === true, dog.end);

  function emit(event: ProviderEvent) {
    dog.feed();
    steering.see(event);
    if (event.type === "read") return undefined;
    // The request that crosses a limit may be the last, so the call is ended only when it shows that it goes on.
    const goesOn = event.type === "usage" || (event.type === "tool_result" && !provider.capabilities.costCap);
    if (overrun && goesOn && !seen.replaying) dog.end(overBudget(overrun));
    if (event.type === "billing")
      return billings.includes(event.billing) && inPassing(report.callUpdated(callId, { billing: event.billing }));
    if (event.type === "quota") {
      const window = quotaWindowSchema.safeParse(event.window).data;
      return window && inPassing(report.quota(window));
    }
    if (event.type === "session") {
      inPassing(report.callUpdated(callId, { sessionId: event.sessionId }));
      return inPassing(report.progress({ sessionId: (seen.sessionId = event.sessionId) }));
    }
    if (event.type === "usage") {
      claimed = event;
      return booking.ask();
    }
    if (!seen.replaying) report.log(event);
    if (event.type !== "tool_use") denials.push(event.text);
    if (event.type !== "text" && event.type !== "tool_use") return undefined;
    if (lastWords.push(clip(firstLine(bench.secrets.mask(event.text)), 300)) > MAX_LAST_WORDS) lastWords.shift();
    return undefined;
  }

  const spawn: CallContext["spawn"] = async (program) => {
    const folder = `${context.callFolder(callId)}/${++seen.programs}`;
    const signal = program.signal ? AbortSignal.any([dog.signal, program.signal]) : dog.signal;
    const onLine = (line: string, again = false) => {
      dog.feed();
      seen.replaying = again;
      program.onLine(line);
      seen.replaying = false;
    };
    const own = { folder, marker: `${bench.marker}${callId}`, signal, onLine };
    const onStart = (pid: number) => bench.onStart?.(pid);
    try {
      const exit = fresh
        ? await bench.processes.record({
            ...program,
            ...own,
            cwd: workspace.path,
            attachable: true,
            confinement,
            onStart,
          })
        : await bench.processes.attach({ ...own, feed: program.feed, since: job.attempt.startedAt });
      seen.killed = wasEnded(exit);
      return exit;
    } catch (error) {
      if (dog.signal.aborted || !program.signal?.aborted) throw error;
      return { exitCode: null, stderr: "" };
    }
  };

  const names = agentVariableNames(choice, settings);
  let result: CallResult;
  try {
    const runFolder = context.providerFolder(provider.id);
    const needs = { providerId: provider.id, access: request.access, records: context.runFolder, sessions: runFolder };
    // A program that is already running has its confinement, and is using what that would prepare.
    confinement = fresh ? await confineAgent(bench, needs) : undefined;
    denials = denialsUnder(confinement, bench.env);
    const lent = fresh && (await lendAttachments(context.attachmentFiles, workspace, attachments));
    await steering.open();
    const { messages: _inPrompt, ...asked } = request;
    const calling = provider.call(
      {
        ...asked,
        prompt: lent ? `${prompt}\n${lent}\n` : (prompt ?? ""),
        options,
        env: placeVariables(workspace, job.run.slot, programVariables(job.env, names)),
        cwd: workspace.path,
        folder: `${context.callFolder(callId)}/files`,
        runFolder,
        sandboxed: bench.enclosure !== null,
        mcpServers: provider.capabilities.mcp && request.access === "write" ? activeMcpServers(job) : {},
        model: job.agent.model,
        effort: job.agent.effort,
        maxTurns: settings.maxTurns,
        maxCostUsd: leftMicroUsd === null ? null : toUsd(leftMicroUsd),
      },
      { signal: dog.signal, emit, spawn, onMessage: steering.onMessage },
    );
    result = await Promise.race([calling, dog.givenUp]);
    if (typeof result?.text !== "string") throw new Error("its call gave no text");
  } catch (error) {
    await report.callUpdated(callId, { status: "interrupted", ...soFar() });
    if (dog.signal.aborted) throw dog.signal.reason;
    if (isHalt(error) || isRefusal(error)) throw error;
    throw halt(
      "provider_failed",
      `The provider "${provider.id}" broke: ${messageOf(error)}`,
      "Remove the cause, or correct its plugin",
    );
  } finally {
    dog.stop();
    booking.stop();
    steering.close();
    // Checks must not see them. Failing to remove them must not cost a paid answer, and no tree holds them anyway.
    if (attachments.length > 0) await workspace.lend([]).catch(() => {});
  }

  // An agent looks for much that is not there, so only a refused write is worth a warning.
  for (const message of denials.list())
    if (message.startsWith(WRITE_DENIED)) await report.warn({ code: "sandbox_denied", message });
    else report.log({ type: "notice", text: message });

  const { failure, text, reply } = mapStrings({ ...result, reply: storableReply(result.reply) }, bench.secrets.mask);
  const final = spendIn(result);
  const { costUsd = claimed.costUsd, model = claimed.model } = final;
  claimed = final.usage ? final : { ...claimed, costUsd, model };
  if (failure && (seen.killed || dog.signal.aborted)) {
    await report.callUpdated(callId, { status: "interrupted", ...soFar() });
    throw dog.signal.aborted ? dog.signal.reason : diedUnseen();
  }
  const answer: Answer = {
    text: clipStart(text, MAX_ANSWER_CHARACTERS),
    reply,
    failure:
      failure &&
      (answerSchema.shape.failure.safeParse(failure).data ?? { kind: "error", message: `${failure.message}` }),
    sessionId: seen.sessionId,
    heard: await steering.settle(!failure),
  };
  await report.callUpdated(callId, { status: failure ? "failed" : "completed", ...soFar() }, answer);
  return answer;
}

export const startCall = (context: StepContext, call: Admitted, prompt: string) => carryOut(context, call, prompt);

/** For a call that an earlier process started. It rejects with an interruption if there is no answer to be had. */
export async function followCall(context: StepContext, call: Turn) {
  const { providers, job, report } = context;
  if (!providers.list().find(({ id }) => id === job.agent.provider)?.capabilities.reattach) throw diedUnseen();
  report.log({ type: "notice", text: `The server is back, and picks up the ${call.request.role}'s call.` });
  await carryOut(context, { ...call, leftMicroUsd: null, leftMs: msLeft(job.run, job.calls) });
}
