import type { Guard } from "../runs/attempt.ts";
import { listSome } from "../text/clip.ts";
import { tracesSince } from "../verification/bench.ts";
import type { StepContext } from "./context.ts";

type Context = Pick<StepContext, "job" | "workspace" | "report" | "bench">;

/** Puts the files back as they were, and keeps what is undone under a ref. */
async function undo({ job, workspace, report }: Context, tree: string, code: string, say: (paths: string) => string) {
  const after = (await workspace.inspect()).tree;
  if (after === tree) return;
  const ref = await workspace.snapshot(`${job.attempt.fence}-${job.step.id}-undone`, after);
  const paths = listSome((await workspace.changes(tree, after)).map(({ path }) => path));
  await workspace.restore(tree);
  await report.warn({ code, message: `${say(paths)}. That was undone and is kept in ${ref}.` });
}

/** Before the files are replaced with the work of a run's parts: anything unexpected in them goes under a ref. */
export async function keepEdits({ job, workspace, report }: Context, expected: readonly (string | undefined)[]) {
  const { tree } = await workspace.inspect();
  if (expected.includes(tree)) return;
  const ref = await workspace.snapshot(`${job.attempt.fence}-${job.step.id}-replaced`, tree);
  const message = `The worktree was changed while the run's parts worked elsewhere. That is not in the work, and is kept in ${ref}.`;
  await report.warn({ code: "edited_by_hand", message });
}

/**
 * Clears away what a reader, set-up, or checks and hooks that were cut short have written since the guard was set.
 * Nothing is deleted. What was written `unseen`, while no server ran, may be a person's, so that is always reported.
 */
export async function clearTraces(context: Context, { against, tree }: Guard, unseen = false) {
  const { job, workspace, bench, report } = context;
  const undoAs = (code: string, who: string) =>
    unseen
      ? undo(
          context,
          tree,
          "changed_while_away",
          (paths) => `${paths} changed while the server was away, through "${job.step.id}" or by hand`,
        )
      : undo(context, tree, code, (paths) => `${who} changed ${paths}`);
  const created = against === "reader" ? [] : (await tracesSince(workspace, tree)).created;
  if (against === "setup") await workspace.keepLocal(created);
  else if (created.length > 0) {
    const folder = bench.nextFolder("leftovers");
    await workspace.setAside(created, folder);
    const message = `${listSome(created)} appeared during "${job.step.id}", which was cut short, and went to ${folder}.`;
    if (unseen)
      await report.warn({ code: "changed_while_away", message: `${message} Anything of yours is there too.` });
    else report.log({ type: "notice", text: message });
  }
  if (against === "reader")
    await undoAs("read_only_violated", `The ${String(job.step.config.role)} may only read, and`);
  else if (against === "setup") await undoAs("setup_changed_files", "Set-up");
  else await undoAs("half_done_undone", "A check or a hook that was cut short");
  await report.progress({ guard: null });
}
