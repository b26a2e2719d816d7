import { z } from "zod";
import { environmentProblem, isBlamedOnChange, judgeFailure } from "../recovery/check-failure.ts";
import { type Facts, type Guard, isRetriedAlone, latestFact, type StepResult } from "../runs/attempt.ts";
import { count, listSome } from "../text/clip.ts";
import { bullets, paragraphs } from "../text/markdown.ts";
import { describeFailure, runAll, tracesSince } from "../verification/bench.ts";
import { type CommandResult, describeExit, succeeded, wasEnded } from "../verification/command.ts";
import { fingerprintVariables, proofFor } from "../verification/receipt.ts";
import type { Blocker } from "../workspaces/workspace.ts";
import { codeIn } from "./code.ts";
import { defineStepKind, outcome, type StepContext } from "./context.ts";
import { clearTraces } from "./traces.ts";

/** Checks that change the tree get one more pass over the tree as they left it. */
const PASSES = 2;

const noChanges = outcome("no_changes", "Nothing was changed", undefined, {
  code: "no_changes",
  message: "The agent changed nothing, so there is nothing to verify or deliver.",
  remedy: "If the spec is not met already, make the change by hand in the worktree",
});

function blocked(blockers: Blocker[], first: Blocker) {
  const list = bullets(blockers.slice(0, 50).map(({ message }) => message));
  const message = `The checks were not run, because a commit could not hold what they would read:\n\n${list}`;
  const problem = { code: first.code, message, remedy: "Put that right in the worktree" };
  return outcome("failed", first.message, { feedback: message }, problem);
}

/** Only a failure of the code goes to a fixer. One that crowding could explain is first tried again alone. */
async function failed(
  context: StepContext,
  tree: string,
  failures: CommandResult[],
  leftovers: Facts["leftovers"],
): Promise<StepResult> {
  const { job } = context;
  const summary = failures.map((result) => `\`${result.run}\` ${describeExit(result)}`).join("; ");
  const message = paragraphs(...failures.map(describeFailure));
  const changed = (await codeIn(context, tree)).changes.map(({ path }) => path);
  const judged = failures.map((result) => judgeFailure(result, changed));

  const crowded = judged.find((failure) => failure.cause === "crowding");
  if (crowded && !isRetriedAlone(job.history, job.step.id)) {
    const problem = { code: "check_retried", message: `${summary}: ${crowded.what}. Trying again alone.`, remedy: "" };
    return { kind: "retry", alone: true, problem, facts: { leftovers } };
  }
  const machine = judged.flatMap((failure) =>
    failure.cause === "code" || (failure.cause === "crowding" && failure.ifAlone === "code") ? [] : failure.what,
  );
  if (machine.length === judged.length && !isBlamedOnChange(job.history))
    return {
      kind: "stop",
      problem: environmentProblem(listSome([...new Set(machine)]), message),
      facts: { leftovers },
    };

  const feedback = paragraphs(
    ...failures.map(
      (result) => `The check ${describeFailure(result)}\n\nIts whole output is in ${result.outputFolder}/stdout.`,
    ),
  );
  const problem = { code: "checks_failed", message, remedy: "Fix it in the worktree, or leave that to the fixer" };
  return outcome("failed", summary, { feedback, leftovers }, problem);
}

/** The only source of receipts. No model takes part. */
export const verifyStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["passed", "failed", "no_changes"],
  pool: "checks",
  writes: true,
  judges: true,
  forecast: ({ files, forced, receipts, frozen }) =>
    files && !forced && proofFor(receipts, files.tree, frozen.settings.checks)
      ? { reuses: "These files have passed the checks." }
      : {},
  async execute(context) {
    const { job, workspace, bench, report } = context;
    const { checks, variables: declared } = job.frozen.settings;
    // A merge, or a commit that is only to be proven, is the change.
    const expectsChanges = !job.frozen.merge && !job.frozen.proves;
    const variables = fingerprintVariables(declared, job.env, job.run.id);
    const leftovers = [...(latestFact(job.history, "leftovers") ?? [])];
    const isLeftover = (path: string) => leftovers.some((leftover) => leftover.path === path);
    if (leftovers.length > 0) {
      // An agent that ran the checks itself has made their by-products again. With other content, it may mean the file.
      const { changes } = await codeIn(context, (await workspace.inspect()).tree);
      const remade = changes.filter(({ path, object }) =>
        leftovers.some((one) => one.path === path && one.object === object),
      );
      await workspace.setAside(
        remade.map(({ path }) => path),
        bench.nextFolder("leftovers"),
      );
    }

    let altered: string[] = [];
    for (let pass = 0; pass < PASSES; pass++) {
      const { tree, blockers, editedLocalFiles } = await workspace.inspect();
      if (editedLocalFiles.length > 0)
        await report.warn({
          code: "local_file_changed",
          message: `${listSome(editedLocalFiles)} changed in the worktree. The checks see that, and the commit leaves it out.`,
        });
      if (blockers[0]) return blocked(blockers, blockers[0]);
      if (expectsChanges && (await codeIn(context, tree)).changes.length === 0) return noChanges;
      if (checks.length === 0) return outcome("passed", "There are no checks: the work is unverified");
      const proof = context.forced ? undefined : proofFor(job.receipts, tree, checks);
      if (JSON.stringify(proof?.variables) === JSON.stringify(variables))
        return outcome("passed", "This tree has already passed", { leftovers });

      const guard: Guard = { against: "checks", tree };
      await report.progress({ guard });
      const results = await runAll(bench, "check", checks).catch(async (error: unknown) => {
        await clearTraces(context, guard);
        throw error;
      });
      // A check that was ended may have been about to put something back.
      if (results.some(wasEnded)) await clearTraces(context, guard);
      const traces = await tracesSince(workspace, tree);
      await workspace.setAside(
        [...traces.created, ...traces.altered.filter(isLeftover)],
        bench.nextFolder("leftovers"),
      );
      for (const { status, path, object } of traces.changes) if (status === "added") leftovers.push({ path, object });
      altered = traces.altered;
      await report.receipt({ tree, variables, checks: results, stable: altered.length === 0 });
      if (altered.length > 0) continue;
      const failures = results.filter((result) => !succeeded(result));
      if (failures.length > 0) return failed(context, tree, failures, leftovers);
      if (isRetriedAlone(job.history, job.step.id))
        await report.warn({ code: "check_retried", message: "The checks passed only on a second try, run alone." });
      return outcome("passed", `${count(checks.length, "check")} passed`, { leftovers });
    }
    const problem = {
      code: "tree_unstable",
      message: `The checks change ${listSome(altered)} each time that they run, so no tree can be proven.`,
      remedy: "Make the checks leave those files alone, or have git ignore them",
    };
    return { kind: "stop", problem, facts: { leftovers } };
  },
});
