import type { Ports } from "../ports.ts";
import { outcomeOf, type StepResult } from "./attempt.ts";
import type { Taken } from "./attend.ts";
import { closeAttempt } from "./close-attempt.ts";
import type { Claim, Coordinator } from "./coordinator.ts";
import type { Job } from "./job.ts";
import { asFinal } from "./strong.ts";

/** Begins and ends attempts in the store, for whichever host does them. */
export function makeBooks(
  { store, transcripts, clock }: Pick<Ports, "store" | "transcripts" | "clock">,
  coordinator: Coordinator,
) {
  return {
    /** A claim that is repeated with its attempt's id gets that attempt again. */
    take({ stepId, ...claim }: Omit<Claim, "stepId"> & { stepId: string | null }): Taken | undefined {
      if (store.read.runs.get(claim.runId)?.worker !== claim.host) return undefined;
      const open = coordinator.openJob(store.read, claim.runId);
      const job =
        open ?? (stepId === null ? undefined : store.write((tx) => coordinator.claim(tx, { ...claim, stepId })));
      return job && { job, isOrphan: job.attempt.id !== claim.attemptId };
    },

    finish({ run, step, attempt }: Pick<Job, "run" | "step" | "attempt">, given: StepResult) {
      const result = coordinator.unlessDiskIsFull(run, asFinal(step, given));
      const now = clock.now();
      const text = `${outcomeOf(result)}: ${result.kind === "outcome" ? result.summary : result.problem.message}`;
      transcripts.append(run.id, { at: now, stepId: step.id, type: "notice", text });
      store.write((tx) => closeAttempt(tx, attempt.id, result, now));
    },
  };
}

export type Books = ReturnType<typeof makeBooks>;
