import { diskProblem } from "../../cleanup/disk.ts";
import type { StepResult } from "../../runs/attempt.ts";
import type { Job } from "../../runs/job.ts";

/** Their causes are this machine's, and a person who reads of them sits at another. */
const OF_THE_MACHINE = [
  "provider_login",
  "provider_unavailable",
  "signing_failed",
  "environment_failed",
  "setup_failed",
  "worktree_missing",
];

/** Has a step's problem say where it is to be put right. A failure on a full disk says nothing about the work. */
export function withRemedyHere({ run, frozen }: Job, result: StepResult, freeBytes: number): StepResult {
  const { problem } = result;
  const full = problem && result.kind !== "wait" && diskProblem(freeBytes, frozen.settings, true);
  if (full) return { kind: "stop", problem: { ...full, message: `On the worker ${run.worker}: ${full.message}` } };
  if (problem?.code === "submodule_unavailable") {
    const remedy = `Give ${run.worker} access to it, or clone it to its path below ${frozen.repository.path} there`;
    return { ...result, problem: { ...problem, remedy } };
  }
  return problem && OF_THE_MACHINE.includes(problem.code)
    ? { ...result, problem: { ...problem, message: `On the worker ${run.worker}: ${problem.message}` } }
    : result;
}
