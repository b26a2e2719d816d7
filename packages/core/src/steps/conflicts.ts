import { z } from "zod";
import { latestFact } from "../runs/attempt.ts";
import { count, listSome } from "../text/clip.ts";
import { bullets } from "../text/markdown.ts";
import { defineStepKind, outcome } from "./context.ts";

const MARKER = /^(<{7}|>{7}) [0-9a-f]{40,64}\b/m;

/** For a run that starts from a merge: passes once a writer has had its turn and has left no marker. */
export const conflictsStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["clean", "conflicted"],
  writes: false,
  async execute({ job: { frozen, history }, workspace }) {
    const all = frozen.merge?.conflicts ?? [];
    const hadTurn = latestFact(history, "report") !== undefined;
    const open: string[] = [];
    for (const path of all) if (!hadTurn || MARKER.test((await workspace.read(path)) ?? "")) open.push(path);
    if (open.length === 0)
      return outcome("clean", all.length > 0 ? `Resolved ${count(all.length, "file")}` : "No conflicts");
    const message = `These files are in conflict:\n\n${bullets(open)}`;
    const problem = { code: "merge_conflict", message, remedy: "Resolve them in the worktree" };
    return outcome("conflicted", `Conflicts in ${listSome(open)}`, { feedback: message }, problem);
  },
});
