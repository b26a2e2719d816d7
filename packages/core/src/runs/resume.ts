import { isTerminal } from "../delivery/delivery.ts";
import { workOf } from "../delivery/record.ts";
import { refuseLeased } from "../delivery/table.ts";
import { refuse } from "../errors.ts";
import { formatUsd, toUsd } from "../pricing/cost.ts";
import type { Reader } from "../storage/store.ts";
import type { Attempt, Resolution } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";
import { hasEnded, isAtRest, type Run } from "./run.ts";

export interface ResumeRequest {
  answer?: string;
  approve: string[];
  recover: string[];
  maxMicroUsd: number | null;
}

/** Whether a person's request lets a run go on, and the word to attach to its last attempt. */
export function resolve(run: Run, last: Attempt | undefined, spentMicroUsd: number, request: ResumeRequest) {
  if (!isAtRest(run)) return refuse("runtime_run_active", `${run.id} is ${run.status}. Wait for it, or cancel it.`);
  if (run.status === "succeeded")
    return refuse("runtime_not_resumable", `${run.id} has succeeded. Its commit is on ${run.branch}.`);

  const waitsFor = run.status === "waiting" ? run.problem?.code : undefined;
  const stray = [...request.approve, ...request.recover].find((stepId) => stepId !== last?.stepId);
  if (stray !== undefined)
    return refuse("invalid_resume_request", `The run did not stop at "${stray}". Name the step at which it did.`);
  const approved = request.approve.length > 0;
  if (approved && waitsFor !== "approval")
    return refuse("invalid_resume_request", `${run.id} does not wait for an approval. Resume it without one.`);
  if (waitsFor === "question" && !request.answer)
    return refuse("answer_required", `${run.id} waits for an answer: \`railyard answer ${run.id} "…"\`.`);
  if (waitsFor === "approval" && !approved && !request.answer)
    return refuse(
      "answer_required",
      `${run.id} waits for an approval: \`railyard answer ${run.id} --approve\`, or answer with what to change.`,
    );
  if (run.problem?.code === "no_changes" && request.answer)
    return refuse(
      "invalid_resume_request",
      `No agent of ${run.id} would hear that. Say it with \`railyard revise ${run.deliveryId}\`.`,
    );
  if (waitsFor === "budget" && request.maxMicroUsd !== null && request.maxMicroUsd <= spentMicroUsd)
    return refuse(
      "invalid_resume_request",
      `${run.id} has spent ${formatUsd(toUsd(spentMicroUsd))}. Give it a higher limit with --max-cost.`,
    );
  return { answer: request.answer, approved, renews: run.status === "failed" } satisfies Resolution;
}

/** An ended run can go on only while its delivery still stands where the run left it. */
export function refuseOvertaken(run: Run, frozen: Frozen, reader: Reader) {
  const delivery = reader.deliveries.get(run.deliveryId);
  if (!delivery || run.status === "succeeded") return undefined;
  const cannot = (cause: string) => refuse("runtime_not_resumable", `${run.id} cannot go on: ${cause}`);
  if (run.purpose === "proof")
    return cannot("it only verified a commit. Merge again, or for pushed commits take the action poll-merge.");
  if (isTerminal(delivery.decision)) return cannot(`its delivery is ${delivery.decision}. Run the spec again.`);
  const startedFrom = frozen.merge?.parents[0] ?? run.baseCommit;
  const others = workOf(reader, delivery.id).some((other) => !hasEnded(other));
  if (others || (run.fence > 0 && delivery.head && delivery.head.commit !== startedFrom))
    return cannot("its delivery has gone on without it. Run the spec again.");
  return refuseLeased(delivery);
}
