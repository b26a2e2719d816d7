import type { Guard } from "../runs/attempt.ts";
import { listSome } from "../text/clip.ts";
import { tracesSince } from "../verification/bench.ts";
import type { StepContext } from "./context.ts";

type Context = Pick<StepContext, "job" | "workspace" | "report" | "bench">;

/** Puts the files back as they were, and keeps what is undone under a ref. */
async function undo({ job, workspace, report }: Context, tree: string, code: string, who: string) {
  const after = (await workspace.inspect()).tree;
  if (after === tree) return;
  const ref = await workspace.snapshot(`${job.attempt.fence}-${job.step.id}-undone`, after);
  const paths = listSome((await workspace.changes(tree, after)).map(({ path }) => path));
  await workspace.restore(tree);
  await report.warn({ code, message: `${who} changed ${paths}. That was undone and is kept in ${ref}.` });
}

/** Clears away what a reader, the checks or set-up have written since the guard was set. Nothing is deleted. */
export async function clearTraces(context: Context, { against, tree }: Guard) {
  const { job, workspace, bench, report } = context;
  if (against === "reader")
    await undo(context, tree, "read_only_violated", `The ${String(job.step.config.role)} may only read, and`);
  else {
    const { created } = await tracesSince(workspace, tree);
    if (against === "setup") {
      await workspace.keepLocal(created);
      await undo(context, tree, "setup_changed_files", "Set-up");
    } else if (created.length > 0) {
      const folder = bench.nextFolder("leftovers");
      await workspace.setAside(created, folder);
      report.log({
        type: "notice",
        text: `Moved ${listSome(created)}, which appeared during the checks, to ${folder}.`,
      });
    }
  }
  await report.progress({ guard: null });
}
