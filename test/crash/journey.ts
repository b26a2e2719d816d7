import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { CALL_MICRO_USD, processesIn } from "../support/claude-stub.ts";

export const FULL = process.env.TEST_FULL === "1";
export const SEED = Number(process.env.CRASH_SEED ?? 1);

const describeProcess = (pid) => `${pid}: ${readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ")}`;

export async function lastOf(stream) {
  let last;
  for await (last of stream);
  return last;
}

/**
 * What a user does to get from a spec to a merge. It remembers nothing, so after a crash it is simply called again. The
 * only things that it resumes are a step that was interrupted three times, and a race that waits for its choice.
 */
export async function journey(api, { repo, route }) {
  const { id: projectId } = await api.openProject({ path: repo.path });
  const launch = { projectId, specs: ["Add a greeting"], checks: ["check-greeting"], openPullRequest: true };
  const [started] = (await api.listRuns({ projectId })).runs;
  const { runId, deliveryId } = started ?? (await api.startRuns({ ...launch, ...(await route.launch(api)) })).runs[0];

  for (let run; (run = await lastOf(api.watchRun({ projectId, runId }))).status !== "succeeded";) {
    const isChoice = route.choice && run.reason === "approval";
    if (!isChoice) expect(run.message).toMatch(/3 times in a row/);
    const chosen = isChoice ? run.parts.find(({ name }) => name.endsWith(route.choice)) : undefined;
    await api.resumeRun({ projectId, runId, choice: chosen?.name });
  }
  for (let moves = 0; moves < 4; moves++) {
    const delivery = await lastOf(api.watchDelivery({ projectId, deliveryId }));
    const { decision: expectedDecision } = delivery;
    if (expectedDecision === "merged")
      return {
        delivery,
        run: await api.getRun({ projectId, runId }),
        runs: (await api.listRuns({ projectId })).runs,
        specs: (await api.listSpecs({ projectId })).specs,
      };
    expect(delivery).toMatchObject({ decision: expect.stringMatching(/^pr_(draft|ready)$/), failure: null });
    if (expectedDecision === "pr_ready") await api.mergePullRequest({ projectId, deliveryId });
    else await api.decideDelivery({ projectId, prDeliveryId: deliveryId, action: "publish", expectedDecision });
  }
  throw new Error("The delivery does not get to its merge");
}

/** What must hold however often, and wherever, the server died. Each message names a promise. */
export function judge({ box, repo, hub, stub, route }, { run, runs, specs, delivery }) {
  const journal = stub.journal();
  expect(
    journal.filter(({ what }) => what === "overlap"),
    "two agents in a worktree",
  ).toEqual([]);
  const repeats = journal.filter(
    ({ what, role, worktree }, index) =>
      what === "start" &&
      journal.slice(0, index).some((one) => one.what === "end" && one.role === role && one.worktree === worktree),
  );
  expect(repeats, "a finished call was repeated").toEqual([]);
  expect(
    hub.prs.map(({ state }) => state),
    "a second pull request",
  ).toEqual(["merged"]);

  const paid = run.calls.filter(({ status, microUsd }) => status !== "interrupted" || microUsd !== null);
  expect(
    paid.map(({ role, status, microUsd }) => [role, status, microUsd]).toSorted(([a], [b]) => a.localeCompare(b)),
    "a cost is missing or counts twice",
  ).toEqual(route.calls.map((role) => [role, "completed", CALL_MICRO_USD]));
  const starts = journal.filter(({ what }) => what === "start");
  expect(run.calls.length, "a call is not in the ledger").toBeGreaterThanOrEqual(starts.length);

  expect(
    {
      runs: runs.length,
      specs: specs.map(({ status }) => status),
      merged: hub.remote.treeOf("main"),
      files: hub.remote.filesIn("main"),
      texts: hub.remote.git("show", "main:README.md", "main:hello.txt"),
      warnings: [...run.warnings, ...delivery.warnings].filter(
        ({ code }) => !["operation_interrupted", "changed_while_away"].includes(code),
      ),
      worktrees: repo.git("worktree", "list").split("\n").length,
      branches: repo.git("branch", "--format=%(refname:short)"),
    },
    "the run did not reach its right end",
  ).toEqual({
    runs: 1,
    specs: ["done"],
    merged: run.verifiedTree,
    files: route.files,
    texts: "Hello\nhello",
    warnings: [],
    worktrees: 1,
    branches: "main",
  });
  if (route.choice)
    expect(hub.remote.git("show", "main:hello.test.sh"), "another was delivered").toContain(route.choice);
  expect(processesIn(box.root).map(describeProcess), "a process is left").toEqual([]);
}
