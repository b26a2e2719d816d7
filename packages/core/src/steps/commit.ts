import { z } from "zod";
import { scanWork } from "../joint/steps.ts";
import { environmentProblem, isBlamedOnChange, judgeFailure } from "../recovery/check-failure.ts";
import type { Attempt, Guard } from "../runs/attempt.ts";
import { halt } from "../runs/problem.ts";
import { denialsUnder } from "../sandbox/denials.ts";
import { confineCommand } from "../sandbox/enclosure.ts";
import { describeFindings } from "../secrets/finding.ts";
import { count, listSome } from "../text/clip.ts";
import { bullets, fenced } from "../text/markdown.ts";
import { describeExit, wasEnded } from "../verification/command.ts";
import { failureDigest } from "../verification/failure-digest.ts";
import { clearanceFor } from "../verification/receipt.ts";
import { codeIn } from "./code.ts";
import { withMarkers } from "./conflicts.ts";
import { defineStepKind, outcome } from "./context.ts";
import { clearTraces } from "./traces.ts";

/** Since the last writer or commit. Hooks get one chance to reformat a piece of work. */
const hooksHaveChangedIt = (history: readonly Attempt[]) =>
  history
    .map(({ result }) => result?.facts ?? {})
    .findLast((facts) => facts.changedByHooks || facts.commit || facts.report !== undefined)?.changedByHooks;

/** Makes the run's one commit, with the user's hooks and signing. It commits only a tree that has passed. */
export const commitStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["committed", "changed", "rejected"],
  // Hooks often run the project's tests.
  pool: "checks",
  writes: true,
  delivers: true,
  async execute(context) {
    const { job, workspace, bench, report, signal } = context;
    const { run, frozen, history, receipts } = job;
    const { checks, commandTimeoutMinutes, signingTimeoutMinutes } = frozen.settings;
    const { tree } = await workspace.inspect();
    if (checks.length > 0 && !clearanceFor(receipts, tree, checks))
      return outcome("changed", "The files have changed since the checks ran");

    const marked = await withMarkers(
      workspace,
      history.flatMap(({ result }) => result?.facts?.conflicts ?? []),
    );
    if (marked.length > 0) {
      const message = `These files still hold the markers of a conflict:\n\n${bullets(marked)}`;
      const problem = { code: "merge_conflict", message, remedy: "Resolve them in the worktree" };
      return outcome("rejected", `Conflicts in ${listSome(marked)}`, { feedback: message }, problem);
    }

    const digest = failureDigest();
    const confinement = await confineCommand(bench, "check");
    const denials = denialsUnder(confinement, bench.env);
    const guard: Guard = { against: "checks", tree };
    await report.progress({ guard });
    const committing = workspace.commit({
      tree,
      parents: frozen.merge?.parents ?? [run.baseCommit],
      message: frozen.commitMessage,
      messages: new Map(frozen.members.map(({ repository, commitMessage }) => [repository.name, commitMessage])),
      signingTimeoutMs: signingTimeoutMinutes * 60_000,
      hooks: {
        env: bench.env,
        folder: bench.nextFolder("hooks"),
        marker: bench.marker,
        timeoutMs: commandTimeoutMinutes * 60_000,
        signal,
        confinement,
        onLine(line) {
          const text = bench.secrets.mask(line);
          denials.push(text);
          digest.push(text);
          report.log({ type: "output", text });
        },
      },
    });

    const result = await committing.catch(async (error: unknown) => {
      await clearTraces(context, guard);
      throw error;
    });
    if (result.kind === "rejected" && wasEnded(result)) await clearTraces(context, guard);

    const traces =
      result.kind === "committed" && !result.ranHooks
        ? []
        : await workspace.changes(tree, (await workspace.inspect()).tree);
    // What a hook creates without staging it is a by-product, as with checks.
    const changed = traces.filter(({ status }) => result.kind === "altered" || status !== "added");
    const created = traces.filter((change) => !changed.includes(change)).map(({ path }) => path);
    await workspace.setAside(created, bench.nextFolder("leftovers"));

    if (changed.length > 0 || result.kind === "altered") {
      const paths = listSome(changed.map(({ path }) => path));
      if (changed.length === 0)
        throw halt(
          "tree_unstable",
          "A git hook puts something into the commit that the checks did not see, such as a file that was copied in.",
          "Make the hook stage only what it is given",
        );
      if (hooksHaveChangedIt(history))
        throw halt(
          "tree_unstable",
          `The git hooks change ${paths} each time that they run, so no commit can be proven.`,
          "Make the hooks leave settled files alone",
        );
      return outcome("changed", `The git hooks changed ${paths}`, { changedByHooks: true });
    }

    if (result.kind === "rejected") {
      for (const denial of denials.list()) digest.push(denial);
      const message = `\`git commit\` ${describeExit(result)} in the repository's hooks:\n\n${fenced(digest.text())}`;
      const problem = { code: "hook_rejected", message, remedy: "Give the hook what it asks for" };
      if (result.timedOut) return { kind: "stop", problem };
      const { changes } = await codeIn(context, tree);
      const failure = judgeFailure(
        { ...result, output: digest.text() },
        changes.map(({ path }) => path),
      );
      if (failure.cause === "environment" && !isBlamedOnChange(history))
        return { kind: "stop", problem: environmentProblem(failure.what, message) };
      return outcome("rejected", "A git hook rejected the commit", { feedback: message }, problem);
    }
    for (const warning of result.warnings) await report.warn(warning);
    const secrets = await scanWork(workspace, run, result.commit, bench.secrets.all());
    const message = `The commit adds ${count(secrets.length, "likely credential")}: ${describeFindings(secrets)}. Only a person can have it pushed.`;
    // This commit replaces any earlier one of the run.
    await report.rewarn(["secret_found"], secrets.length > 0 ? [{ code: "secret_found", message }] : []);
    const { fingerprint: code } = await codeIn(context, tree);
    return outcome("committed", result.commit.slice(0, 7), { commit: { id: result.commit, tree, code, secrets } });
  },
});
