import { checkoutRules } from "../sandbox/enclosure.ts";
import type { Settings } from "../settings/settings.ts";
import { type Bench, runAll, setUp, tracesSince } from "./bench.ts";
import { type Command, succeeded } from "./command.ts";

/** Makes the bench's scratch worktree, runs set-up and checks in it, and removes it again. */
export async function checkFresh(
  bench: Bench,
  recipe: Pick<Settings, "lfs" | "setup" | "teardown"> & { checks: readonly Command[] },
) {
  const { workspace, signal } = bench;
  async function clearAway() {
    // Tear-down matters most when the caller has gone away.
    const lasting = { ...bench, signal: new AbortController().signal };
    if (await workspace.exists()) await runAll(lasting, "teardown", recipe.teardown);
    await workspace.remove();
  }

  // A crash may have left one.
  await clearAway();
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
    await clearAway();
  }
}
