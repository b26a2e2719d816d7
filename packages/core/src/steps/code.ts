import { isPlanFile } from "../plans/openspec.ts";
import { latestFact } from "../runs/attempt.ts";
import { digest } from "../text/digest.ts";
import type { StepContext } from "./context.ts";

interface Place {
  workspace: Pick<StepContext["workspace"], "changes">;
  job: Pick<StepContext["job"], "run" | "frozen" | "history">;
}

/** How a tree differs from the base, with the plan's files set apart. Reviews and approvals are bound to the fingerprint. */
export async function codeIn({ job, workspace }: Place, tree: string, from = job.run.baseCommit) {
  const plan = latestFact(job.history, "plan");
  const all = await workspace.changes(from, tree);
  const planFiles = all.map(({ path }) => path).filter((path) => isPlanFile(path, job.frozen.change, plan));
  const changes = all.filter(({ path }) => !planFiles.includes(path));
  return { changes, planFiles, fingerprint: digest(changes) };
}

/** The same for the files as they stand. */
export const currentCode = async (context: StepContext) => codeIn(context, (await context.workspace.inspect()).tree);
