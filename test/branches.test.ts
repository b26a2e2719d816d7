import { expect, it } from "vitest";
import { desk } from "./support/deliveries.ts";
import { agent, loopOf, publish, shell, twoBranches } from "./support/loops.ts";
import { rejection, review } from "./support/replies.ts";
import { roles, trail, warningCodes, yard } from "./support/yard.ts";

const statuses = ({ parts }) => parts.map(({ name, status }) => `${name}:${status}`);

it("runs branches at once, each in its own worktree, and verifies only what they make together", async () => {
  const { railyard, run, repo, box, branches, packet } = await desk();
  const loopId = await publish(
    railyard,
    loopOf({
      before: shell("echo shared >base.txt; echo seed", "split"),
      ...twoBranches({ merged: "after", conflicted: "failed", failed: "failed" }),
      docs: agent("writer", "join", "{{spec}} {{steps.before.output}}"),
      after: shell("echo {{steps.code.output}} >after.txt"),
    }),
  );
  // Neither gets past the pipe unless the other is running.
  const { wait } = box.gate();
  const done = await run({
    loopId,
    checks: ["cat code.txt docs.txt base.txt"],
    script: {
      coder: [
        { shell: `cp base.txt code.txt; ${wait}; test -e docs.txt && echo seen >code.txt`, text: "Coded.", costUsd: 1 },
      ],
      writer: [{ shell: `grep -o seed >docs.txt; echo >${box.file("gate")}`, costUsd: 2 }],
    },
  });
  expect(trail(done).slice(2)).toEqual([
    "split:forked",
    "join:merged",
    "after:passed",
    "final-verify:passed",
    "final-commit:committed",
  ]);
  expect(repo.git("show", ...["code", "docs", "after"].map((name) => `${done.commit}:${name}.txt`))).toBe(
    "shared\nseed\nCoded.",
  );
  expect([done.verifiedTree, done.warnings]).toEqual([repo.treeOf(done.commit), []]);
  expect([done.cost.usd, (await packet(done)).cost.usd]).toEqual([3, 3]);
  expect((await railyard.listRuns({ projectId: done.projectId })).runs).toHaveLength(1);
  expect([branches(), repo.git("worktree", "list").split("\n").length]).toEqual([[done.branch, "main"], 2]);
});

it("never commits the markers of a conflict between branches, and takes a resolution by hand", async () => {
  const { railyard, run, resume, repo, box } = await yard();
  const loopId = await publish(railyard, loopOf(twoBranches({ merged: "done", conflicted: "done", failed: "failed" })));
  const script = { coder: [{ files: { "README.md": "left\n" } }], writer: [{ files: { "README.md": "right\n" } }] };
  const stopped = await run({ loopId, script });
  expect(stopped).toMatchObject({ reason: "merge_conflict", commit: null });
  box.at(stopped.worktree).write({ "README.md": "both\n" });
  const done = await resume(stopped);
  expect([repo.git("show", `${done.commit}:README.md`), done.calls.length]).toEqual(["both", 2]);
  expect(warningCodes(done)).toContain("branches_conflicted");
});

it("waits for a branch's question, and after a failure pays only for the branch that failed", async () => {
  const { railyard, run, resume, address, repo } = await yard();
  const loopId = await publish(railyard, loopOf(twoBranches()));
  const failure = { kind: "error", message: "Broken." };
  const script = {
    coder: [{ files: { a: "a" } }],
    writer: [{ text: "LOOP_BLOCKED: Which tone?" }, { failure }, { shell: "grep -o 'Friendly\\|Be brief' >b" }],
  };
  const waiting = await run({ loopId, script });
  const { runId } = waiting.parts[1];
  expect(waiting).toMatchObject({ status: "waiting", message: "right: Which tone?", waitsForPart: runId });
  expect((await railyard.getInbox()).items).toMatchObject([{ kind: "question", runId }]);

  await railyard.sendMessage({ ...address(waiting), text: "Be brief" });

  const failed = await resume(waiting, { answer: "Friendly" });
  expect([failed.reason, statuses(failed)]).toEqual(["provider_failed", ["left:succeeded", "right:failed"]]);
  expect((await railyard.planResume(address(failed))).steps[0]).toMatchObject({ stepId: "right/docs", paid: true });
  const done = await resume(failed);
  expect([done.status, roles(done).toSorted()]).toEqual(["succeeded", ["coder", "writer", "writer", "writer"]]);
  expect(repo.git("show", `${done.commit}:b`)).toBe("Friendly\nBe brief");
  expect((await railyard.getSteering(address(done))).messages).toMatchObject([
    { state: "read", read: { stepId: "docs" } },
  ]);
});

it("cancels the branches with their run, and goes on with them", async () => {
  const { railyard, start, resume, address, repo } = await yard();
  const loopId = await publish(railyard, loopOf(twoBranches()));
  const script = {
    coder: [{ files: { a: "a" } }],
    writer: [{ shell: "echo half >b; echo begun; sleep 600" }, { shell: "echo whole >>b" }],
  };
  const started = await start({ loopId, script });
  let parts;
  for await ({ parts } of railyard.watchRun(address(started))) if (parts[0]?.status === "succeeded") break;
  for await (const { text } of railyard.readLog({ ...address(parts[1]), follow: true })) if (text === "begun") break;
  const cancelled = await railyard.cancelRun(address(started));
  expect([cancelled.status, statuses(cancelled)]).toEqual(["cancelled", ["left:succeeded", "right:cancelled"]]);
  const done = await resume(cancelled);
  expect([repo.git("show", `${done.commit}:b`), roles(done).length]).toEqual(["half\nwhole", 3]);
});

it("merges what a person edits at a branch's gate, and hides neither a rejection nor an outdated approval", async () => {
  const { railyard, run, resume, address, box, repo } = await yard();
  const reviewer = (role) => [
    "review",
    { role, prompt: "{{spec}}" },
    { approved: "join", rejected: "join", exception: "join" },
  ];
  const definition = loopOf({
    ...twoBranches(),
    code: agent("coder", "ok"),
    ok: ["gate", { ask: "approval" }, { approved: "security", rejected: "code" }],
    security: reviewer("security"),
    docs: agent("writer", "style"),
    style: reviewer("style"),
  });
  const script = {
    coder: [{ files: { a: "drop" } }],
    writer: [{ files: { b: "b" } }],
    security: [{ reply: rejection("SQL injection") }],
    style: [{ reply: review() }],
  };
  const waiting = await run({ loopId: await publish(railyard, definition), script });
  box.at((await railyard.getRun(address({ runId: waiting.waitsForPart }))).worktree).write({ a: "safe" });
  const done = await resume(waiting, { approve: true });
  expect(repo.git("show", `${done.commit}:a`)).toBe("safe");
  expect(warningCodes(done)).toContain("changed_after_approval");
  expect(done.warnings).toContainEqual({ code: "review_overruled", message: expect.stringContaining("SQL injection") });
});

it("says that a failed join has merged nothing, and restores each branch after a discard", async () => {
  const { railyard, run, repo, decide, at } = await desk();
  const loopId = await publish(railyard, loopOf({ ...twoBranches(), docs: shell("echo half >b; false", "join") }));
  const failed = await run({ loopId, script: { coder: [{ files: { a: "a" } }] } });
  expect(warningCodes(failed)).toEqual(["branches_unmerged"]);
  await decide(failed, "discard");
  const { branches } = await railyard.restoreDelivery(at(failed));
  expect(branches.map((branch) => repo.filesIn(branch))).toEqual([
    ["README.md", "a"],
    ["README.md", "b"],
  ]);
});
