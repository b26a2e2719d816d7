import { z } from "zod";
import { latestFact } from "../runs/attempt.ts";
import { waitFor } from "../runs/problem.ts";
import { count, listSome } from "../text/clip.ts";
import { bullets } from "../text/markdown.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import { defineStepKind, outcome } from "./context.ts";

const MARKER = /^(<{7}|>{7}) [0-9a-f]{40,64}\b/m;

/** Those of the files in which a merge of Railyard's has left its markers. */
export async function withMarkers(workspace: Workspace, paths: readonly string[]) {
  const marked: string[] = [];
  for (const path of new Set(paths)) if (MARKER.test((await workspace.read(path)) ?? "")) marked.push(path);
  return marked;
}

/** For a run that starts from a merge: passes once a writer has had its turn and has left no marker. */
export const conflictsStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["clean", "conflicted"],
  writes: true,
  async execute({ job: { run, frozen, history }, workspace, retried }) {
    const all = frozen.merge?.conflicts ?? [];
    const hadTurn = latestFact(history, "report") !== undefined;
    const open = hadTurn ? await withMarkers(workspace, all) : all;
    if (open.length === 0 && all.length > 0 && !retried?.resolution?.answer) {
      // A binary or deleted file has no markers, so leaving it alone looks just like choosing a side.
      const changes = await workspace.changes(run.baseCommit, (await workspace.inspect()).tree);
      const untouched = all.filter((path) => !changes.some((change) => change.path === path));
      if (untouched.length > 0)
        throw waitFor(
          "question",
          `Both sides changed ${listSome(untouched)} in ways that git cannot merge, and the agent left that as it was, ` +
            "which drops one side. Put it right in the worktree if need be, and answer to go on.",
        );
    }
    if (open.length === 0)
      return outcome("clean", all.length > 0 ? `Resolved ${count(all.length, "file")}` : "No conflicts");
    const message = `These files are in conflict:\n\n${bullets(open)}`;
    const problem = { code: "merge_conflict", message, remedy: "Resolve them in the worktree" };
    return outcome("conflicted", `Conflicts in ${listSome(open)}`, { feedback: message }, problem);
  },
});
