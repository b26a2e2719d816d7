import { z } from "zod";
import { STEP_ID } from "../loops/definition.ts";
import { FORKED } from "../loops/loop.ts";
import { causeOf } from "../recovery/policy.ts";
import { type Attempt, type Facts, latestFact, latestSnapshot, type StepResult } from "../runs/attempt.ts";
import { trailOf } from "../runs/decide.ts";
import type { Part } from "../runs/job.ts";
import { count, listSome } from "../text/clip.ts";
import { bullets, paragraphs } from "../text/markdown.ts";
import { answersIn } from "./briefing.ts";
import { codeIn } from "./code.ts";
import { withMarkers } from "./conflicts.ts";
import { defineStepKind, outcome, type StepContext } from "./context.ts";
import { resultsIn } from "./results.ts";
import { allowedOutside } from "./scope.ts";
import { keepEdits } from "./traces.ts";

const MAX_BRANCHES = 8;
const UNMERGED = "branches_unmerged";

const branchName = z
  .string()
  .regex(STEP_ID, "must be a letter, then letters, digits, - and _")
  .refine((name) => name !== FORKED, "is taken");

/** Notes where the work stands. The coordinator then starts a run for each branch from there. */
export const parallelStep = defineStepKind({
  config: z.strictObject({
    branches: z
      .array(branchName)
      .min(2)
      .max(MAX_BRANCHES)
      .refine((names) => new Set(names).size === names.length, "must all differ")
      .describe("Each needs an edge. All of them are taken."),
  }),
  outcomes: ({ branches }) => branches,
  writes: false,
  forecast: () => ({ outcome: FORKED, changesFiles: true }),
  execute: async ({ workspace }, { branches }) =>
    outcome(FORKED, `Started ${branches.join(", ")}`, { fork: { tree: (await workspace.inspect()).tree } }),
});

const nameOf = ({ run }: Part) => run.part?.name ?? run.id;

/** Of each part's latest review, one that rejects, and otherwise the one with the lowest score. */
function harshestReview(parts: readonly Attempt[][]) {
  const results = parts.flatMap((steps) => steps.findLast(({ result }) => result?.facts?.review)?.result ?? []);
  const merit = ({ problem, facts }: StepResult) => (problem ? 0 : 1000) + (facts?.review?.reply.score ?? 0);
  return results.toSorted((a, b) => merit(a) - merit(b))[0]?.facts?.review;
}

/** What the steps of the parts have left, without what the parts were handed at their start. */
export function handedBack(parts: readonly Part[]): Facts {
  const own = parts.map(({ loop, attempts }) => {
    const trail = trailOf(loop, attempts);
    return { attempts, steps: trail.slice(trail.findIndex(({ result }) => result?.kind === "outcome") + 1) };
  });
  const all = own.flatMap(({ steps }) => steps);
  const lasts = own.map(({ steps }) => steps.at(-1)?.result);
  return {
    results: own.flatMap(({ attempts, steps }) =>
      [...resultsIn(attempts).values()].filter(({ stepId }) => steps.some((attempt) => attempt.stepId === stepId)),
    ),
    answers: answersIn(all),
    report: paragraphs(...all.map(({ result }) => result?.facts?.report)) || undefined,
    feedback: paragraphs(...lasts.map((result) => result?.problem && result.facts?.feedback)),
    plan: latestFact(all, "plan"),
    review: harshestReview(own.map(({ steps }) => steps)),
    allowedOutside: allowedOutside(all),
  };
}

/** Merges each branch's files into the worktree's, against the tree that all of them started from. */
async function mergeParts({ job, workspace }: StepContext, from: string) {
  const { commit: root } = await workspace.draft(from, [], job.run.baseCommit);
  const commitOf = async (tree: string) => (await workspace.draft(tree, [], root)).commit;
  let tree = from;
  const conflicts = new Set<string>();
  for (const part of job.parts) {
    const theirs = latestSnapshot(part.attempts)?.tree ?? from;
    if (theirs === from) continue;
    const merged = await workspace.merge(await commitOf(tree), await commitOf(theirs));
    ({ tree } = merged);
    for (const path of merged.conflicts) conflicts.add(path);
  }
  return { tree, conflicts: [...conflicts] };
}

function conflicted(paths: string[], facts: Facts) {
  const message = `Parallel branches changed the same places. These files are in conflict:\n\n${bullets(paths)}`;
  const problem = { code: "merge_conflict", message, remedy: "Resolve them in the worktree" };
  const feedback = paragraphs(message, facts.feedback);
  return outcome("conflicted", `Conflicts in ${listSome(paths)}`, { ...facts, feedback }, problem);
}

/** Its run is held until every branch has ended. Nothing is merged unless all have got here. */
export const joinStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["merged", "conflicted", "failed"],
  writes: true,
  judges: true,
  forecast: () => ({ changesFiles: true }),
  async execute(context) {
    const { job, workspace, report } = context;
    const sinceFork = job.history.slice(job.history.findLastIndex(({ result }) => result?.facts?.fork));
    const merged = latestFact(sinceFork, "conflicts");
    if (merged) {
      // The files have been merged before, and may have been put right by hand since.
      const open = await withMarkers(workspace, merged);
      return open.length > 0 ? conflicted(open, {}) : outcome("merged", "The branches are merged");
    }

    const facts = handedBack(job.parts);
    const failed = job.parts.filter(({ run }) => run.status !== "succeeded");
    if (failed.length > 0) {
      const message = paragraphs(
        ...failed.map(
          (part) => `The branch ${nameOf(part)} (${part.run.id}) did not finish. ${part.run.problem?.message}`,
        ),
      );
      const broken = failed.find(({ run }) => run.status === "failed" && causeOf(run.problem?.code) !== "code");
      if (broken?.run.problem) return { kind: "stop", problem: { ...broken.run.problem, message } };
      const problem = { code: "branch_failed", message, remedy: "Remove the cause, in the branch's own worktree" };
      const { results, answers } = facts;
      await report.rewarn(
        [UNMERGED],
        [
          {
            code: UNMERGED,
            message: `No branch was merged, because ${listSome(failed.map(nameOf))} did not finish. Their work is kept below refs/railyard/.`,
          },
        ],
      );
      return outcome(
        "failed",
        `${listSome(failed.map(nameOf))} did not finish`,
        { results, answers, feedback: message },
        problem,
      );
    }

    const from = latestFact(job.history, "fork")?.tree ?? job.run.baseCommit;
    const { tree, conflicts } = await mergeParts(context, from);
    await keepEdits(context, [from, tree]);
    await workspace.restore(tree);
    await report.rewarn([UNMERGED], []);
    const { changes } = await codeIn(context, tree, from);
    for (const warning of job.parts.flatMap(({ run }) => run.warnings)) await report.warn(warning);
    if (conflicts.length === 0)
      return outcome("merged", `${job.parts.length} branches changed ${count(changes.length, "file")}`, {
        ...facts,
        conflicts,
      });

    await report.warn({
      code: "branches_conflicted",
      message: `Parallel branches changed ${listSome(conflicts)} in ways that git could not merge. Read how that was resolved.`,
    });
    return conflicted(conflicts, { ...facts, conflicts });
  },
});
