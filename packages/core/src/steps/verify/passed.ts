import { keepReceipts } from "../../joint/receipt.ts";
import { latestFact } from "../../runs/attempt.ts";
import { count } from "../../text/clip.ts";
import { succeeded, summarize } from "../../verification/command.ts";
import {
  describeRedGreen,
  type Examination,
  remeasuredCodes,
  weakenedWarnings,
} from "../../verification/examination.ts";
import type { NewReceipt } from "../../verification/receipt.ts";
import { fewerTests } from "../../weakening/counts.ts";
import { isCodeFile, isTestFile } from "../../weakening/files.ts";
import { outcome } from "../context.ts";
import { baselineFailed, baselineOf } from "./baseline.ts";
import type { Candidate } from "./candidate.ts";
import type { Inquiry } from "./inquiry.ts";
import { redThenGreen } from "./red-green.ts";

const MAX_FINDINGS = 100;

async function compareWithBase(inquiry: Inquiry, { changes, survey }: Candidate, receipt: NewReceipt | undefined) {
  const { base } = inquiry;
  const results = receipt?.checks ?? [];
  // Without tests on either side, the base's results could tell nothing that is not known.
  if (
    base === null ||
    !survey ||
    !receipt ||
    !(survey.baseHasTests || survey.fresh.length > 0 || results.some(({ tests }) => tests))
  )
    return { onBase: null, redGreen: null, weakened: [] };
  const onBase = await baselineOf(inquiry);
  if (!onBase?.length) return { onBase, redGreen: null, weakened: [] };
  const { redGreen, bent } = await redThenGreen(inquiry, { base, changes, survey, results, onBase });
  return { onBase, redGreen, weakened: [...fewerTests(onBase, results), ...bent] };
}

/** Asks what a pass is worth, and says what it found. Without a receipt, the project has no checks. */
export async function passed(inquiry: Inquiry, candidate: Candidate, receipt?: NewReceipt, cleanRoom?: string | null) {
  const { report, workspace, leftovers, job } = inquiry;
  const { survey, changes } = candidate;
  const { onBase, redGreen, ...compared } = await compareWithBase(inquiry, candidate, receipt);
  const weakened = [...(survey?.weakened ?? []), ...compared.weakened];
  const changesCode = changes.some(({ path }) => isCodeFile(path) && !isTestFile(path));
  await report.rewarn(remeasuredCodes, [
    ...weakenedWarnings(weakened),
    ...(redGreen?.verdict === "green" && changesCode
      ? [{ code: "tests_pass_on_base", message: describeRedGreen(redGreen) }]
      : []),
    ...(onBase?.length === 0 ? [baselineFailed] : []),
  ]);
  const examination: Examination = {
    cleanRoom:
      receipt?.kind === "clean_room"
        ? (cleanRoom ?? latestFact(job.history, "examination")?.cleanRoom ?? "the worktree may differ from the commit")
        : null,
    baseline: onBase?.length ? onBase.map(summarize) : null,
    redGreen,
    weakened: weakened.slice(0, MAX_FINDINGS),
    rewritten: survey?.rewritten.slice(0, MAX_FINDINGS) ?? [],
  };
  const facts = { leftovers, examination };
  if (!receipt) return outcome("passed", "There are no checks: the work is unverified", facts);

  await keepReceipts(workspace, receipt, job);
  const failed = receipt.checks.filter((check) => !succeeded(check)).length;
  if (failed > 0)
    return outcome("passed", `${count(failed, "check")} failed as on the base, which a person has accepted`, facts);
  if (job.receipts.some((earlier) => earlier === receipt))
    return outcome("passed", "This tree has already passed", facts);
  return outcome(
    "passed",
    `${count(receipt.checks.length, "check")} passed${examination.cleanRoom ? " in a fresh checkout" : ""}`,
    facts,
  );
}
