import { isRefusal, messageOf } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { gitVariables } from "../settings/environment.ts";
import { makeStepContext, type StepPorts } from "../steps/context.ts";
import { stepKinds } from "../steps/registry.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import { interruption, latestSnapshot, type StepResult } from "./attempt.ts";
import type { Job, Reporter } from "./job.ts";
import { halt, isHalt } from "./problem.ts";

/** Does attempts. It never touches the store: it is given a job, and speaks through a reporter. */
export function makeExecutor(ports: StepPorts & Pick<Ports, "workspaces" | "logger">) {
  const { workspaces, processes, logger } = ports;

  const workspaceOf = ({ run, frozen, env }: Job) =>
    workspaces.open(
      { id: run.id, repository: frozen.repository, baseCommit: run.baseCommit, branch: run.branch },
      gitVariables(env),
    );

  function resultOf(job: Job, error: unknown): StepResult {
    if (isHalt(error)) return { kind: error.waits ? "wait" : "stop", problem: error.problem };
    if (!isRefusal(error)) logger.error(`Step ${job.step.id} of ${job.run.id} failed`, error);
    const code = isRefusal(error) ? error.code : "internal_error";
    return { kind: "stop", problem: { code, message: messageOf(error), remedy: "Remove the cause" } };
  }

  /** Follows every step that could have changed the worktree, however it ended. */
  async function secure(job: Job, report: Reporter, workspace: Workspace, result: StepResult): Promise<StepResult> {
    try {
      if (!(await workspace.exists())) return result;
      const { warnings, problem } = await workspace.mend();
      const { tree } = await workspace.inspect();
      const earlier = latestSnapshot(job.history);
      const name = `${job.attempt.fence}-${job.step.id}`;
      const ref = earlier?.tree === tree ? earlier.ref : await workspace.snapshot(name, tree);
      await report.progress({ snapshot: { ref, tree } });
      // The problem stays as a warning, because a resume takes the user's word that it has been dealt with.
      for (const { code, message } of problem ? [...warnings, problem] : warnings) await report.warn({ code, message });
      return problem ? { kind: "stop", problem } : result;
    } catch (error) {
      return resultOf(job, error);
    }
  }

  return {
    /** Never rejects: whatever happens becomes the attempt's result. */
    async execute(job: Job, report: Reporter, signal: AbortSignal): Promise<StepResult> {
      const workspace = workspaceOf(job);
      const kind = stepKinds.get(job.step.kind);
      let result: StepResult;
      try {
        if (!kind)
          throw halt("invalid_loop", `There is no step kind "${job.step.kind}".`, "Install what provides that kind");
        if (await workspace.exists()) {
          if (kind.writes) await workspace.watch();
        } else if (job.run.worktree !== null)
          throw halt(
            "worktree_missing",
            `The worktree is gone. Its last state is in ${latestSnapshot(job.history)?.ref ?? "no snapshot"}.`,
            `Put ${workspace.path} back`,
          );
        const context = makeStepContext(ports, job, report, workspace, signal);
        result = await kind.execute(context, kind.config.parse(job.step.config));
      } catch (error) {
        result = signal.aborted ? interruption : resultOf(job, error);
      }
      return kind?.writes ? secure(job, report, workspace, result) : result;
    },

    /** For an attempt whose executor died. */
    async salvage(job: Job, report: Reporter) {
      await processes.endStrays(job.attempt.id, job.attempt.startedAt);
      return secure(job, report, workspaceOf(job), interruption);
    },
  };
}
