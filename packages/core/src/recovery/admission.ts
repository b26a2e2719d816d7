import { refuse } from "../errors.ts";
import { trailOf } from "../runs/decide.ts";
import { refuseOvertaken } from "../runs/resume.ts";
import { hasEnded, isAtRest, type Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { isTakenOver, refuseTakenOver } from "../terminals/hold.ts";
import { wasCutShort } from "./patience.ts";
import { describeRepair, isPending, MAX_REPAIRS, type Repair } from "./repair.ts";

const blocked = (message: string) => refuse("runtime_recovery_blocked", message);

/** Only this run has to be idle. */
export function refuseActive(reader: Reader, run: Run) {
  if (isTakenOver(run)) return refuseTakenOver([run]);
  if (!isAtRest(run)) return refuse("runtime_run_active", `${run.id} is ${run.status}. Wait for it, or cancel it.`);
  const pending = reader.repairs.of(run.id).find(isPending);
  return (
    pending &&
    refuse("runtime_run_active", `A repair of ${run.id} is under way (${describeRepair(pending)}). Wait for it.`)
  );
}

/** Whether the run takes a patch or a check at all. */
export function refuseRepair(reader: Reader, run: Run, acknowledged = false) {
  const active = refuseActive(reader, run);
  if (active) return active;
  if (run.status === "succeeded")
    return blocked(
      `${run.id} has succeeded, and its commit is fixed. Change it with \`railyard revise ${run.deliveryId}\`.`,
    );
  const frozen = reader.runs.frozen(run.id);
  const overtaken = hasEnded(run) && refuseOvertaken(run, frozen, reader);
  if (overtaken) return blocked(overtaken.message);
  if (reader.repairs.of(run.id).length >= MAX_REPAIRS)
    return blocked(`${run.id} has had ${MAX_REPAIRS} repairs, which is the limit. Go on by hand in ${run.worktree}.`);
  const last = trailOf(frozen.loop, reader.attempts.of(run.id)).at(-1);
  return wasCutShort(last) && !acknowledged
    ? blocked(
        `"${last?.stepId}" was cut short, so its files may be half written. Read \`railyard repair ${run.id} diff\`, ` +
          "then repeat this with acknowledgeInterrupted (--acknowledge-interrupted).",
      )
    : undefined;
}

/** A check that did not pass is not run on the same files again without a reason to expect otherwise. */
export function refuseRepetition(earlier: readonly Repair[], subject: Repair["subject"]) {
  if (subject.action !== "check" || subject.changedPrecondition !== null) return undefined;
  const same = earlier.findLast(
    ({ subject: other }) =>
      other.action === "check" && other.checkId === subject.checkId && other.tree === subject.tree,
  );
  return same && same.status !== "passed"
    ? blocked(
        `That check ${same.status === "failed" ? "has failed" : "was cut short"} on these very files. Change them, or ` +
          "say what else has changed with changedPrecondition (--changed).",
      )
    : undefined;
}
