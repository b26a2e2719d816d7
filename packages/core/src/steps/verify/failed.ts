import { environmentProblem, isBlamedOnChange, judgeFailure } from "../../recovery/check-failure.ts";
import { isRetriedAlone, type StepResult } from "../../runs/attempt.ts";
import { listSome } from "../../text/clip.ts";
import { paragraphs } from "../../text/markdown.ts";
import { describeFailure } from "../../verification/bench.ts";
import { type CommandResult, describeExit, nameCommand, succeeded } from "../../verification/command.ts";
import { agesOf, describeAge } from "../../verification/old-failures.ts";
import type { NewReceipt } from "../../verification/receipt.ts";
import { outcome } from "../context.ts";
import { baselineFailed, baselineOf } from "./baseline.ts";
import type { Candidate } from "./candidate.ts";
import type { Inquiry } from "./inquiry.ts";

const REMEDY = "Fix it in the worktree, or leave that to the fixer";
const ABOUT_OLD_FAILURES =
  "Mend a failure that the base has too only if the spec asks for that. If it does not, and nothing else fails, change nothing and say so: a person then decides.";

const failuresIn = ({ checks }: NewReceipt) => checks.filter((result) => !succeeded(result));
const summaryOf = (failures: CommandResult[]) =>
  failures.map((one) => `${nameCommand(one)} ${describeExit(one)}`).join("; ");
const forFixer = (failures: CommandResult[]) =>
  failures.map((one) => `The check ${describeFailure(one)}\n\nIts whole output is in ${one.outputFolder}/stdout.`);

/** Only a failure of the code goes to a fixer. One that crowding could explain is first tried again alone. */
function unlessCodeFailed(
  { job, leftovers }: Inquiry,
  { changes }: Candidate,
  failures: CommandResult[],
  message: string,
): StepResult | undefined {
  const changed = changes.map(({ path }) => path);
  const judged = failures.map((result) => judgeFailure(result, changed));
  const crowded = judged.find((failure) => failure.cause === "crowding");
  if (crowded && !isRetriedAlone(job.history, job.step.id)) {
    const text = `${summaryOf(failures)}: ${crowded.what}. Trying again alone.`;
    return {
      kind: "retry",
      alone: true,
      problem: { code: "check_retried", message: text, remedy: "" },
      facts: { leftovers },
    };
  }
  const machine = judged.flatMap((failure) =>
    failure.cause === "code" || (failure.cause === "crowding" && failure.ifAlone === "code") ? [] : failure.what,
  );
  return machine.length === judged.length && !isBlamedOnChange(job.history)
    ? { kind: "stop", problem: environmentProblem(listSome([...new Set(machine)]), message), facts: { leftovers } }
    : undefined;
}

/** Gives nothing if the checks should first be tried once more, because the failure is new and may be chance. */
export async function failedInWorktree(inquiry: Inquiry, candidate: Candidate, receipt: NewReceipt) {
  const { report, settings, receipts, leftovers } = inquiry;
  const failures = failuresIn(receipt);
  const message = paragraphs(...failures.map(describeFailure));
  const diverted = unlessCodeFailed(inquiry, candidate, failures, message);
  if (diverted) return diverted;

  const isQuick = receipt.kind === "quick";
  const onBase = isQuick ? null : await baselineOf(inquiry);
  const ages = onBase?.length ? agesOf(receipt.checks, receipt.tree, onBase) : [];
  const isAllOld = ages.length > 0 && ages.every(({ age }) => age !== "new");
  const tries = receipts.filter(({ tree, kind }) => tree === receipt.tree && kind !== "quick").length;
  if (!isQuick && !isAllOld && settings.retryFailedChecks && tries === 1) return undefined;

  const onBaseToo = ages.filter(({ age, old }) => age !== "new" || old.length > 0).map(describeAge);
  await report.rewarn(
    ["old_failures", baselineFailed.code],
    onBase?.length === 0 ? [baselineFailed] : onBaseToo.map((text) => ({ code: "old_failures", message: text })),
  );
  const feedback = paragraphs(
    ...forFixer(failures),
    ...ages.map(describeAge),
    onBaseToo.length > 0 && ABOUT_OLD_FAILURES,
  );
  const facts = { feedback, leftovers, ...(isAllOld && { excusable: ages.map(({ failure }) => failure) }) };
  return outcome("failed", summaryOf(failures), facts, { code: "checks_failed", message, remedy: REMEDY });
}

/** The checks passed in the worktree, so the pass rested on something that the commit does not hold. */
export async function failedInCleanRoom(
  inquiry: Inquiry,
  candidate: Candidate,
  { receipt, altered, why }: { receipt: NewReceipt; altered: string[]; why: string },
) {
  const failures = failuresIn(receipt);
  const what = failures.length > 0 ? summaryOf(failures) : `the checks change ${listSome(altered)}`;
  const finding = `The checks passed in the worktree, but in a fresh checkout ${what}. That was tried because ${why}.`;
  const advice =
    "Whatever the checks need must be in files that git tracks, or be made by the project's set-up (`railyard init --setup`).";
  const message = paragraphs(`${finding} ${advice}`, ...failures.map(describeFailure));
  const diverted = failures.length > 0 ? unlessCodeFailed(inquiry, candidate, failures, message) : undefined;
  if (diverted?.kind !== "retry")
    await inquiry.report.rewarn(["clean_room_failed"], [{ code: "clean_room_failed", message: finding }]);
  const facts = { feedback: paragraphs(`${finding} ${advice}`, ...forFixer(failures)), leftovers: inquiry.leftovers };
  return (
    diverted ??
    outcome("failed", `In a fresh checkout, ${what}`, facts, { code: "checks_failed", message, remedy: REMEDY })
  );
}
