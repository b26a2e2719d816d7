import { judgeFailure } from "../../recovery/check-failure.ts";
import { isHalt } from "../../runs/problem.ts";
import { succeeded } from "../../verification/command.ts";
import { areSameCommands, fingerprintVariables, type Receipt } from "../../verification/receipt.ts";
import { checkElsewhere } from "./elsewhere.ts";
import type { Inquiry } from "./inquiry.ts";

/** Another run's receipt will do if it is of the same commands with the same variables, and no accident shaped it. */
function isReusable({ settings, job }: Inquiry, { kind, runId, variables, checks, stable }: Receipt) {
  const here = fingerprintVariables(settings.variables, job.env, runId);
  return (
    (kind === "baseline" || (stable && (kind === "worktree" || kind === "clean_room"))) &&
    areSameCommands(checks, settings.checks) &&
    JSON.stringify(variables) === JSON.stringify(here) &&
    checks.every((check) => succeeded(check) || judgeFailure(check, []).cause === "code")
  );
}

async function findOrRun(inquiry: Inquiry, base: string) {
  const { workspace, report, settings, receipts, forced } = inquiry;
  const tree = await workspace.treeOf(base);
  const own = receipts.findLast((receipt) => receipt.kind === "baseline" && receipt.tree === tree);
  // One that an earlier attempt could not complete gets another try.
  if (own && !inquiry.job.receipts.some((earlier) => earlier === own && !isReusable(inquiry, earlier)))
    return own.checks;
  const shared = forced ? undefined : (await report.receiptsFor(tree)).findLast((one) => isReusable(inquiry, one));
  if (shared) return shared.checks;
  const title = `On the base, ${base.slice(0, 7)}`;
  const ran = await checkElsewhere(inquiry, { commit: base, title, checks: settings.checks, quiet: true }).catch(
    (error: unknown) => {
      if (!isHalt(error)) throw error;
      report.log({ type: "notice", text: error.message });
    },
  );
  return (await inquiry.record("baseline", tree, ran?.checks ?? [], ran?.altered.length === 0)).checks;
}

export const baselineFailed = {
  code: "baseline_failed",
  message: "The base commit could not be checked out and set up, so nothing was compared with it.",
};

/** The checks' results on the base, run once for each tree. Null if they are not wanted, and none if they cannot be had. */
export const baselineOf = async (inquiry: Inquiry) =>
  inquiry.base !== null && inquiry.settings.baseline ? findOrRun(inquiry, inquiry.base) : null;
