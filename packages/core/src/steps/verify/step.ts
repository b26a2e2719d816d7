import { z } from "zod";
import type { StepResult } from "../../runs/attempt.ts";
import { listSome } from "../../text/clip.ts";
import { bullets } from "../../text/markdown.ts";
import { clearanceFor, isClear } from "../../verification/receipt.ts";
import type { Blocker } from "../../workspaces/workspace.ts";
import { defineStepKind, outcome } from "../context.ts";
import { type Candidate, candidateOf } from "./candidate.ts";
import { checkInCleanRoom, whyCleanRoom } from "./clean-room.ts";
import { failedInCleanRoom, failedInWorktree } from "./failed.ts";
import { reportFlaky } from "./flaky.ts";
import { checkInWorktree, clearRemadeLeftovers } from "./in-worktree.ts";
import { type Inquiry, inquiryOf } from "./inquiry.ts";
import { passed } from "./passed.ts";

/** Checks that change the tree get one more pass over the tree as they left it. */
const PASSES = 2;
/** Linux takes no variable above 128 KiB. */
const MAX_CHANGED_PATHS_CHARACTERS = 30_000;

const noChanges = outcome(
  "no_changes",
  "Nothing was changed",
  { feedback: "No file has been changed." },
  {
    code: "no_changes",
    message: "The agent changed nothing, so there is nothing to verify or deliver.",
    remedy: "If the spec is not met already, make the change by hand in the worktree",
  },
);

function blocked(blockers: Blocker[], first: Blocker) {
  const list = bullets(blockers.slice(0, 50).map(({ message }) => message));
  const message = `The checks were not run, because a commit could not hold what they would read:\n\n${list}`;
  const problem = { code: first.code, message, remedy: "Put that right in the worktree" };
  return outcome("failed", first.message, { feedback: message }, problem);
}

/** Quick checks get one say on a tree. If the fixer then leaves it as it is, the full set decides. */
function quickChecks(inquiry: Inquiry, { tree, changes }: Candidate) {
  const { settings, receipts, base } = inquiry;
  const paths = changes
    .flatMap(({ status, path }) => (status === "deleted" || path.includes("\n") ? [] : path))
    .join("\n");
  const isDue = settings.quickChecks.length > 0 && base !== null && !receipts.some((receipt) => receipt.tree === tree);
  return isDue && paths !== "" && paths.length <= MAX_CHANGED_PATHS_CHARACTERS
    ? checkInWorktree(inquiry, "quick", tree, settings.quickChecks, { RAILYARD_CHANGED_PATHS: paths })
    : undefined;
}

/** One look at the files as they stand. It gives the tracked files that the checks altered if it has to be taken again. */
async function judge(inquiry: Inquiry): Promise<StepResult | string[]> {
  const { job, settings, receipts } = inquiry;
  const candidate = await candidateOf(inquiry);
  const { tree, blockers } = candidate;
  if (blockers[0]) return blocked(blockers, blockers[0]);
  // A merge, or a commit that is only to be proven, is the change.
  if (candidate.isUnchanged && !job.frozen.merge && !job.frozen.proves) return noChanges;
  const earlier = clearanceFor(receipts, tree, settings.checks);
  if (earlier || settings.checks.length === 0) return passed(inquiry, candidate, earlier);

  const why = await whyCleanRoom(inquiry, candidate);
  const quick = await quickChecks(inquiry, candidate);
  const { receipt, altered } =
    quick && !(quick.receipt.stable && isClear(quick.receipt))
      ? quick
      : await checkInWorktree(inquiry, why === null ? "worktree" : "preliminary", tree, settings.checks);
  if (!receipt.stable) return altered;
  if (!isClear(receipt)) return (await failedInWorktree(inquiry, candidate, receipt)) ?? [];
  await reportFlaky(inquiry, receipt);
  if (why === null) return passed(inquiry, candidate, receipt);

  let clean = await checkInCleanRoom(inquiry, tree);
  const isFirst = receipts.filter((one) => one.tree === tree && one.kind === "clean_room").length === 1;
  if (!isClear(clean.receipt) && isFirst && settings.retryFailedChecks) clean = await checkInCleanRoom(inquiry, tree);
  if (!clean.receipt.stable || !isClear(clean.receipt)) return failedInCleanRoom(inquiry, candidate, { ...clean, why });
  await reportFlaky(inquiry, clean.receipt);
  return passed(inquiry, candidate, clean.receipt, why);
}

/** The only source of receipts. No model takes part. */
export const verifyStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["passed", "failed", "no_changes"],
  pool: "checks",
  writes: true,
  judges: true,
  checksElsewhere: true,
  forecast: ({ files, forced, receipts, frozen }) =>
    files && !forced && clearanceFor(receipts, files.tree, frozen.settings.checks)
      ? { reuses: "These files have passed the checks." }
      : {},
  async execute(context) {
    const inquiry = inquiryOf(context);
    await clearRemadeLeftovers(inquiry);
    for (let passes = 0; ;) {
      const judged = await judge(inquiry);
      if (!Array.isArray(judged)) return judged;
      if (judged.length === 0 || ++passes < PASSES) continue;
      const problem = {
        code: "tree_unstable",
        message: `The checks change ${listSome(judged)} each time that they run, so no tree can be proven.`,
        remedy: "Make the checks leave those files alone, or have git ignore them",
      };
      return { kind: "stop", problem, facts: { leftovers: inquiry.leftovers } };
    }
  },
});
