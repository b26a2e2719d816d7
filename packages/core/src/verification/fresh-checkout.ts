import { checkoutRules } from "../sandbox/enclosure.ts";
import type { Settings } from "../settings/settings.ts";
import { type Bench, runAll, setUp, tracesSince } from "./bench.ts";
import { type Command, succeeded } from "./command.ts";

/** Tears a scratch worktree down and removes it. That matters most when the caller has gone away. */
export async function clearAway(bench: Bench, teardown: readonly Command[]) {
  if (await bench.workspace.exists())
    await runAll({ ...bench, signal: new AbortController().signal }, "teardown", teardown);
  await bench.workspace.remove();
}

/** Makes the bench's scratch worktree, runs set-up and checks in it, and removes it again. */
export async function checkFresh(
  bench: Bench,
  recipe: Pick<Settings, "lfs" | "setup" | "teardown"> & { checks: readonly Command[] },
) {
  const { workspace, signal } = bench;
  // A crash may have left one.
  await clearAway(bench, recipe.teardown);
  try {
    const made = await workspace.create({ lfs: recipe.lfs, localFiles: [], confinement: checkoutRules(bench), signal });
    const { results: setup, warnings } = await setUp(bench, recipe.setup);
    const prepared = { setup, warnings: [...made, ...warnings], failedSetup: setup.find((one) => !succeeded(one)) };
    if (prepared.failedSetup) return { ...prepared, checks: [], created: [], altered: [] };
    const { tree } = await workspace.inspect();
    const checks = await runAll(bench, "check", recipe.checks);
    const { created, altered } = await tracesSince(workspace, tree);
    return { ...prepared, checks, created, altered };
  } finally {
    await clearAway(bench, recipe.teardown);
  }
}
