import { isRefusal, messageOf } from "../errors.ts";
import { membersIn } from "../joint/shares.ts";
import { isStrong } from "../loops/loop.ts";
import type { Ports } from "../ports.ts";
import { gitVariables } from "../settings/environment.ts";
import { followCall } from "../steps/call.ts";
import { makeStepContext, runMarker, type StepContext, type StepPorts } from "../steps/context.ts";
import { stepKinds } from "../steps/registry.ts";
import { waitOutsideScope } from "../steps/scope.ts";
import { clearTraces } from "../steps/traces.ts";
import { clearFreshCheckout } from "../steps/verify/elsewhere.ts";
import type { WorkspaceRef } from "../workspaces/workspace.ts";
import { interruption, latestSnapshot, type StepResult } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";
import type { Job, Reporter } from "./job.ts";
import { halt, isHalt } from "./problem.ts";
import type { Run } from "./run.ts";
import { withTimeLimit } from "./time-limit.ts";

export const workspaceRefOf = (run: Run, frozen: Frozen): WorkspaceRef => ({
  id: run.id,
  repository: frozen.repository,
  baseCommit: run.baseCommit,
  branch: run.branch,
  members: membersIn(run, frozen),
});

export const workspaceOf = (
  { workspaces }: Pick<Ports, "workspaces">,
  { run, frozen, env }: { run: Run; frozen: Frozen; env: Job["env"] },
) => workspaces.open(workspaceRefOf(run, frozen), gitVariables(env));

async function snapshot({ job, report, workspace }: StepContext) {
  const earlier = latestSnapshot(job.history);
  // A worktree that is being made anew from a snapshot holds that at best.
  if (earlier && job.run.worktree === null) return;
  const { tree } = await workspace.inspect();
  const name = `${job.attempt.fence}-${job.step.id}`;
  const ref = earlier?.tree === tree ? earlier.ref : await workspace.snapshot(name, tree);
  await report.progress({ snapshot: { ref, tree } });
}

/**
 * Does attempts. It never touches the store: it is given a job, and speaks through a reporter. It rejects only if its
 * reports cannot be stored. The attempt then stays open, and is taken over later.
 */
export function makeExecutor(ports: StepPorts & Pick<Ports, "workspaces" | "logger">) {
  const { processes, logger } = ports;

  function resultOf({ job, signal, lastWords }: StepContext, error: unknown): StepResult {
    if (isRefusal(error) && error.code === "disk_full") throw error;
    const facts = lastWords.length > 0 ? { lastWords } : undefined;
    if (signal.aborted && isHalt(signal.reason)) return { kind: "stop", problem: signal.reason.problem, facts };
    if (signal.aborted) return { ...interruption, facts: { ...facts, orderly: true } };
    if (isHalt(error)) return { ...error.ending, problem: error.problem, facts };
    if (!isRefusal(error)) logger.error(`Step ${job.step.id} of ${job.run.id} failed`, error);
    const code = isRefusal(error) ? error.code : "internal_error";
    return { kind: "stop", problem: { code, message: messageOf(error), remedy: "Remove the cause" }, facts };
  }

  /** Follows every step that could have changed the worktree, however it ended. Gives a result if all is not well. */
  async function secure(context: StepContext): Promise<StepResult | undefined> {
    const { report, workspace } = context;
    try {
      if (!(await workspace.exists())) return undefined;
      const { warnings, problem } = await workspace.mend();
      await snapshot(context);
      // The problem stays as a warning, because a resume takes the user's word that it has been dealt with.
      for (const { code, message } of problem ? [...warnings, problem] : warnings) await report.warn({ code, message });
      return problem ? { kind: "stop", problem } : undefined;
    } catch (error) {
      return resultOf({ ...context, signal: new AbortController().signal }, error);
    }
  }

  /** Ends an attempt, whose processes have ended and whose output nothing will read again. */
  async function masked<Result extends StepResult | undefined>({ job, bench }: StepContext, result: Result) {
    const { transcripts } = ports;
    const { forms, mask } = bench.secrets;
    await transcripts.scrub(transcripts.folder(job.run.id, `${job.attempt.fence}-${job.step.id}`), forms());
    return (
      result && {
        ...result,
        ...(result.problem && { problem: { ...result.problem, message: mask(result.problem.message) } }),
        ...(result.kind === "outcome" && { summary: mask(result.summary) }),
      }
    );
  }

  return {
    async execute(job: Job, report: Reporter, signal: AbortSignal): Promise<StepResult> {
      const workspace = workspaceOf(ports, job);
      const limit = withTimeLimit(ports.clock, job, signal);
      const context = makeStepContext(ports, job, report, workspace, limit.signal);
      const kind = stepKinds.get(job.step.kind);
      let result: StepResult;
      try {
        await context.bench.secrets.learnFrom(workspace);
        if (!kind)
          throw halt("invalid_loop", `There is no step kind "${job.step.kind}".`, "Install what provides that kind");
        // The run may have been stopped in a way that left no record, such as by restoring a backup.
        if (context.resumed) await processes.endStrays(runMarker(job.run), job.run.createdAt);
        if (await workspace.exists()) {
          if (kind.writes) await workspace.watch({ sandboxed: job.enclosure !== null });
        } else if (job.run.worktree !== null)
          throw halt(
            "worktree_missing",
            `The worktree is gone. Its last state is in ${latestSnapshot(job.history)?.ref ?? "no snapshot"}.`,
            `Put ${workspace.path} back`,
          );
        if (isHalt(limit.signal.reason)) throw limit.signal.reason;
        const outside =
          kind.judges || kind.delivers || isStrong(job.step) ? await waitOutsideScope(context) : undefined;
        result = outside ?? (await kind.execute(context, kind.config.parse(job.step.config)));
        // A join takes a branch's last snapshot, which must hold what a person has edited at a gate.
        if (job.frozen.fork && !kind.writes && context.resumed) await snapshot(context);
      } catch (error) {
        result = resultOf(context, error);
      }
      limit.release();
      return masked(context, (kind?.writes ? await secure(context) : undefined) ?? result);
    },

    /**
     * For an attempt whose executor died: reads its call to the end, ends what else it left running, and saves its work.
     * Gives no result if the call was answered, and the attempt can then be executed again without paying for it.
     */
    async takeOver(job: Job, report: Reporter, signal: AbortSignal): Promise<StepResult | undefined> {
      const context = makeStepContext(ports, job, report, workspaceOf(ports, job), signal);
      const endStrays = () => processes.endStrays(runMarker(job.run), job.run.createdAt);
      const isRunning = (id: string) => job.calls.some((call) => call.id === id && call.status === "running");
      const turn = job.turns.find(({ callId }) => isRunning(callId));
      let result: StepResult | undefined = interruption;
      try {
        await context.bench.secrets.learnFrom(context.workspace);
        if (job.run.cancelRequested) await endStrays();
        if (turn) await followCall(context, turn);
        if (turn && !job.run.cancelRequested) result = undefined;
      } catch (error) {
        result = resultOf(context, error);
      }
      try {
        await endStrays();
        if (job.attempt.guard && (await context.workspace.exists()))
          await clearTraces(context, job.attempt.guard, true);
        if (stepKinds.get(job.step.kind)?.checksElsewhere) await clearFreshCheckout(context);
      } catch (error) {
        result = resultOf(context, error);
      }
      return masked(context, (await secure(context)) ?? result);
    },
  };
}

export type Executor = ReturnType<typeof makeExecutor>;
