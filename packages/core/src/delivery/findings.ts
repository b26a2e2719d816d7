import { acceptedFailures } from "../runs/attempt.ts";
import type { Warning } from "../runs/problem.ts";
import type { Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { holdingCodes, remeasuredCodes } from "../verification/examination.ts";
import type { Delivery, Head } from "./delivery.ts";

export const proofOf = ({ verifiedTree, overridden }: Run): Head["proof"] =>
  verifiedTree ? "verified" : overridden ? "overridden" : "unverified";

/** A person's choice holds for the delivery's later runs, as long as they meet only the same failures. */
export const excusedFor = (reader: Reader, { head }: Delivery) =>
  head ? acceptedFailures(reader.runs.frozen(head.runId), reader.attempts.of(head.runId)) : [];

/** What some runs of one lineage, oldest first, warn of. A later generation has measured the whole change again. */
export function standingWarnings(runs: readonly Run[]): Warning[] {
  const latest = runs.at(-1);
  return runs.flatMap((run) =>
    run.warnings.filter(({ code }) =>
      code === "failures_overridden"
        ? run === latest
        : run.deliveryId === latest?.deliveryId || !remeasuredCodes.includes(code),
    ),
  );
}

export const holdingWarnings = (runs: readonly Run[]) =>
  standingWarnings(runs.filter(({ purpose, status }) => purpose === "work" && status === "succeeded")).filter(
    ({ code }) => holdingCodes.includes(code),
  );

/** Whether the head of a lineage with these runs may go any further without a person. */
export const mayGoOnAlone = (head: Head | null, runs: readonly Run[]) =>
  head?.proof === "verified" && holdingWarnings(runs).length === 0;

/** Whether the head weakens the tests in a way that the commit on the remote does not. */
export function weakensAnew({ remote }: Delivery, runs: readonly Run[]) {
  const weakenings = (some: readonly Run[]) => holdingWarnings(some).filter(({ code }) => code === "tests_weakened");
  const pushed = runs.findLastIndex(({ commit }) => commit !== null && commit === remote.commit);
  const earlier = weakenings(runs.slice(0, pushed + 1));
  return weakenings(runs).some(({ message }) => !earlier.some((warning) => warning.message === message));
}
