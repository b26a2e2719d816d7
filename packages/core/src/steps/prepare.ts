import { z } from "zod";
import { besideAccepted } from "../joint/steps.ts";
import { admitMcpServers } from "../mcp-servers/in-run.ts";
import { membersOf } from "../providers/cast.ts";
import { latestFact, latestSnapshot } from "../runs/attempt.ts";
import { halt } from "../runs/problem.ts";
import { describeSandbox } from "../sandbox/choice.ts";
import { checkoutRules } from "../sandbox/enclosure.ts";
import { count } from "../text/clip.ts";
import { describeFailure, runAll, setUp } from "../verification/bench.ts";
import { succeeded } from "../verification/command.ts";
import { defineStepKind, outcome } from "./context.ts";

/** Makes the worktree and runs set-up, before any token is spent. */
export const startStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["ready"],
  pool: "agents",
  writes: true,
  async execute(context) {
    const { job, workspace, bench, report, providers, signal } = context;
    const { run, frozen } = job;
    const { lfs, setup } = frozen.settings;
    if (run.worktree === null) {
      const localFiles = providers
        .list()
        .filter(({ id }) => membersOf(frozen.cast).some(({ provider }) => provider === id))
        .flatMap((provider) => provider.localFiles);
      const warnings = await workspace.create({ lfs, localFiles, confinement: checkoutRules(bench), signal });
      const { handedBack } = frozen.brief;
      // A run that has left another machine goes on from its last commit and snapshot.
      const commit = latestFact(job.history, "commit");
      if (commit) await workspace.adopt(commit.id);
      const tree =
        latestSnapshot(job.history)?.tree ?? frozen.fork?.tree ?? (handedBack && besideAccepted(run, handedBack));
      if (tree) await workspace.restore(tree);
      await report.worktreeCreated(workspace.path);
      for (const warning of warnings) await report.warn(warning);
      const startsPrograms = setup.length > 0 || Object.keys(frozen.settings.mcpServers).length > 0;
      if (startsPrograms) await workspace.watch({ sandboxed: bench.enclosure !== null });
      report.log({ type: "notice", text: describeSandbox(frozen.sandbox) });
    }
    const { results, warnings } = await setUp(bench, setup, (tree) =>
      report.progress({ guard: { against: "setup", tree } }),
    );
    for (const warning of warnings) await report.warn(warning);
    const failed = results.find((result) => !succeeded(result));
    if (failed)
      throw halt(
        "setup_failed",
        `Set-up failed, so no agent was started. ${describeFailure(failed)}`,
        "Fix the cause (to change the command itself, use `railyard init --setup` and start a new run)",
      );
    const mcpServers = await admitMcpServers(context);
    const ran = setup.length > 0 ? `, after ${count(setup.length, "set-up command")}` : "";
    const { tool, mode } = frozen.sandbox;
    // Handed over again, a part's first facts would pass for its latest.
    const hasBegun = job.history.some(({ stepId, result }) => stepId === job.step.id && result?.kind === "outcome");
    const where = tool ? `, in ${tool.name}` : `, with no sandbox${mode === "off" ? "" : " (see `railyard doctor`)"}`;
    return outcome(
      "ready",
      `${run.branch ?? "A worktree"} from ${run.baseCommit.slice(0, 7)}${ran}${run.worker === null ? "" : `, on ${run.worker}`}${where}`,
      {
        ...(!hasBegun && frozen.fork?.facts),
        mcpServers,
      },
    );
  },
});

export const teardownStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["done"],
  writes: true,
  async execute({ job, bench, report }) {
    const results = job.run.worktree === null ? [] : await runAll(bench, "teardown", job.frozen.settings.teardown);
    for (const failed of results.filter((result) => !succeeded(result)))
      await report.warn({ code: "teardown_failed", message: describeFailure(failed) });
    return outcome("done", `Ran ${count(results.length, "command")}`);
  },
});
