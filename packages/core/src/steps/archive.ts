import { z } from "zod";
import { changeFolder } from "../plans/openspec.ts";
import { latestFact } from "../runs/attempt.ts";
import { confinedWorktree } from "../sandbox/enclosure.ts";
import { fenced } from "../text/markdown.ts";
import { defineStepKind, outcome } from "./context.ts";

/** Files the plan: in the repository's OpenSpec archive if it has one, else with the run. */
export const archiveStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["done", "changed", "failed"],
  writes: true,
  async execute({ job: { frozen, history }, workspace, bench, openSpec, signal }) {
    const { change } = frozen;
    const tasks = change === null ? null : await workspace.read(`${changeFolder(change)}/tasks.md`);
    if (change !== null && tasks !== null) {
      await workspace.write(`${changeFolder(change)}/tasks.md`, tasks.replace(/^(\s*- )\[ \]/gm, "$1[x]"));
      const objection = await openSpec.archive(await confinedWorktree(bench), change, signal);
      if (objection === null) return outcome("changed", `Archived the OpenSpec change ${change}`);
      const message = `OpenSpec cannot archive ${changeFolder(change)}:\n\n${fenced(objection)}`;
      const problem = { code: "archive_failed", message, remedy: "Correct the change's files in the worktree" };
      return outcome("failed", "OpenSpec cannot archive the change", { feedback: message }, problem);
    }
    if ((await workspace.inspect()).tree !== latestFact(history, "commit")?.tree)
      return outcome("changed", "The files have changed since the commit");
    return outcome("done", change === null ? "The plan stays with the run" : "The plan is archived");
  },
});
