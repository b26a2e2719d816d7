import { judgeFailure } from "../../recovery/check-failure.ts";
import { isRetriedAlone } from "../../runs/attempt.ts";
import { listSome } from "../../text/clip.ts";
import { succeeded } from "../../verification/command.ts";
import type { NewReceipt } from "../../verification/receipt.ts";
import type { Inquiry } from "./inquiry.ts";

/** A check that has failed on this very tree and in the same kind of place, through no fault of the machine. */
export async function reportFlaky({ receipts, report, job }: Inquiry, { tree, kind, checks }: NewReceipt) {
  const alike = (other: NewReceipt) =>
    other.kind !== "quick" && (other.kind === "clean_room") === (kind === "clean_room");
  const earlier = receipts.filter((other) => other.tree === tree && other.stable && alike(other));
  for (const { run, cwd } of checks.filter(succeeded)) {
    const failures = earlier
      .flatMap((other) => other.checks)
      .filter((check) => check.run === run && check.cwd === cwd && !succeeded(check))
      .filter((check) => judgeFailure(check, []).cause !== "environment");
    if (failures.length === 0) continue;
    const names = [...new Set(failures.flatMap(({ tests }) => tests?.failures ?? []))];
    const alone = isRetriedAlone(job.history, job.step.id) ? " when run alone" : "";
    const message = `\`${run}\` is flaky: it failed, and then passed on the same files${alone}${names.length > 0 ? ` (${listSome(names)})` : ""}.`;
    await report.warn({ code: "flaky", message });
  }
}
