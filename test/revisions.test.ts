import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { desk } from "./support/deliveries.ts";
import { done, plan, review, script } from "./support/replies.ts";

const agent = "echo hello >hello.txt";

it("composes the packet from facts, and keeps the three kinds of proof apart", async () => {
  const d = await desk();
  const acceptance = ["AC1", "AC2"].map((criterionId) => ({
    criterionId,
    status: "met",
    evidence: `See ${criterionId}`,
  }));
  const run = await d.run({
    specs: ["# Greet\n\nBe kind.\n\n## Acceptance criteria\n- Says hello\n- Ends a line"],
    checks: ["test -f greet.js"],
    script: {
      architect: [{ reply: plan(), costUsd: 1 }],
      developer: [{ files: { "greet.js": "a\nb\n" }, reply: done("All 500 tests pass.") }],
      reviewer: [{ reply: review({ acceptance, score: 75 }) }],
    },
  });
  await d.railyard.updateSpec({ projectId: d.projectId, specId: 1, title: "Edited since" });
  await d.railyard.cleanUp({ undecided: true });
  const packet = await d.packet(run);
  expect(packet).toMatchObject({
    variant: "success",
    specs: [
      {
        title: "Greet",
        description: "Be kind.",
        criteria: [{ text: "Says hello", status: "met", evidence: "See AC1" }, { id: "AC2" }],
      },
    ],
    proof: {
      "app-verified": {
        tree: run.verifiedTree,
        linesAdded: 2,
        testFiles: [],
        checks: [{ run: "test -f greet.js", exitCode: 0 }],
      },
      "ai-reported": { summary: "All 500 tests pass." },
      "reviewer-score": { score: 75 },
    },
    cautions: [{ code: "no_tests" }],
    cost: { kind: "reported", usd: 1 },
    verbs: {
      accept: { does: expect.stringContaining("local main") },
      requestChanges: {},
      discard: {},
      fineControlOnly: false,
    },
  });
  expect(JSON.stringify(packet.proof["app-verified"])).not.toContain("500 tests");
  expect((await d.railyard.getDiff(d.at(run))).patch).toMatch(/\+a\n\+b\n$/);
  expect((await d.railyard.findRun(run)).cost.usd).toBe(1);
});

it("shows a failure's checks and its unverified diff, and offers only to discard it", async () => {
  const d = await desk({ settings: { maxAttempts: 1 } });
  const run = await d.run({ agent, checks: ["false"] });
  expect(await d.packet(run)).toMatchObject({
    variant: "failed",
    specs: [{ delivered: false, criteria: [{ status: "unreviewed" }] }],
    proof: { "app-verified": { commit: null, tree: null, checks: [{ exitCode: 1 }] }, "reviewer-score": null },
    verbs: { accept: null, requestChanges: null, discard: {} },
  });
  expect(await d.railyard.getDiff(d.at(run))).toEqual({ verified: false, patch: expect.stringContaining("+hello") });
  await expect(d.revise(run, { note: "Again" })).rejects.toMatchObject({ code: "invalid_revision_target" });
});

describe("a revision", () => {
  it("supersedes its delivery, adds a verified commit, and warns of drift", async () => {
    const d = await desk();
    const run = await d.run({ agent });
    await expect(d.revise(run, {})).rejects.toMatchObject({ code: "revision_note_required" });
    const [won, lost] = await Promise.allSettled(
      [1, 2].map(() => d.revise(run, { note: "One more", agent: "mktemp XXXX" })),
    ).then((results) => results.toSorted((a, b) => a.status.localeCompare(b.status)));
    expect([won.value.generation, lost.reason.status]).toEqual([2, 409]);
    expect(await d.get(run)).toMatchObject({
      decision: "superseded",
      supersededById: won.value.deliveryId,
      legalActions: [],
    });
    expect(existsSync(run.worktree)).toBe(false);

    const third = await d.revise(await d.revise(won.value, { note: "And more" }), {
      comments: [{ path: "hello.txt", line: 1, body: "Hm" }],
    });
    const packet = await d.packet(third);
    expect(packet.proof["app-verified"].commits.map(({ subject }) => subject)).toEqual([
      "Add a greeting",
      "One more",
      "And more",
      "Address review comments",
    ]);
    expect(packet.warnings.map(({ code }) => code)).toEqual(["drift_scope", "drift_count"]);
    expect(d.branches()).toEqual([third.head.branch, "main"]);
    await d.decide(third, "merge-local");
    expect([await d.specStatus(), d.repo.treeOf("main")]).toEqual(["done", third.runs[0].verifiedTree]);
  });

  it("that fails takes nothing away, says so, and can be resumed", async () => {
    const d = await desk();
    const run = await d.run({ agent });
    const failed = await d.revise(run, { note: "More", agent: `touch more; test -f ${d.box.file("ready")}` });
    expect(failed).toMatchObject({
      decision: "on_review",
      implementationOutcome: "failed",
      head: { commit: run.commit },
    });
    expect(await d.packet(failed)).toMatchObject({
      variant: "partial",
      cautions: [{ code: "run_failed" }],
      requests: [],
    });
    expect(await d.specStatus()).toBe("on_review");
    d.box.at(d.box.root).write({ ready: "" });
    const resumed = await d.resume(failed.runs[0]);
    expect((await d.get(failed)).head.commit).toBe(resumed.commit);
  });

  it("is launched through its rail with the reference's words and errors", async () => {
    const d = await desk({ forge: true });
    const run = await d.run({ agent: "mktemp XXXX" });
    const launch = (body) => d.railyard.launchRail({ projectId: d.projectId, railIndex: 0, ...body });
    await expect(launch({ revisionOfDeliveryId: run.deliveryId })).rejects.toMatchObject({
      code: "revision_note_required",
      status: 400,
    });
    await expect(launch({ revisionOfDeliveryId: "dlv_other", revisionNote: "x" })).rejects.toMatchObject({
      code: "invalid_revision_target",
    });
    await expect(d.start({ loopId: "revision", agent })).rejects.toMatchObject({
      code: "revision_loop_requires_revision",
    });
    const followUp = { comments: [{ body: "Tidy up" }] };
    await expect(d.start({ agent, followUp })).rejects.toMatchObject({ code: "follow_up_requires_target" });
    const second = await d.latest(await launch({ revisionOfDeliveryId: run.deliveryId, revisionNote: "More" }));
    await d.decide(second, "create-pr");
    expect(await d.latest(await launch({ followUp }))).toMatchObject({
      generation: 3,
      railIndex: 0,
      decision: "pr_draft",
    });
    expect(d.hub.remote.git("rev-list", "--count", `main..${run.branch}`)).toBe("3");
  });
});

it("gives addenda to a run, and reopens them when it fails or is discarded", async () => {
  const d = await desk();
  const spec = {
    projectId: d.projectId,
    specId: (await d.railyard.createSpec({ projectId: d.projectId, title: "Greet" })).id,
  };
  for (const title of ["In Welsh", "In Latin"]) await d.railyard.addAddendum({ ...spec, title });
  const edit = (addendumId, fields) => d.railyard.updateAddendum({ ...spec, addendumId, ...fields });
  const statuses = async () => (await d.railyard.listAddenda(spec)).addenda.map(({ status }) => status).join();
  await edit(2, { status: "dismissed" });
  await d.run({ specs: [1], agent: "false" });
  expect(await statuses()).toBe("open,dismissed");

  const gate = d.box.gate();
  const started = await d.start({ specs: [1], agent: `${gate.wait}; grep ' In ' >seen` });
  await expect(edit(1, { title: "x" })).rejects.toMatchObject({ code: "addendum_in_flight" });
  await gate.open();
  const run = await d.settled(started);
  expect(d.repo.git("show", `${run.commit}:seen`)).toBe("- AD1.1 (change-request): In Welsh");
  await expect(edit(1, { title: "x" })).rejects.toMatchObject({ code: "addendum_applied" });
  expect((await d.packet(run)).specs[0].criteria.map(({ id }) => id)).toEqual(["AC1", "AD1.1"]);
  await d.decide(run, "discard");
  expect(await statuses()).toBe("open,dismissed");
});

it("ends the watch of a queued run when the one before it begins to wait", async () => {
  const d = await desk();
  const architect = [{ reply: plan({ confidence: "low", question: "Which tone?" }) }];
  const runs = await d.runAll({ specs: ["First", "Second"], together: true, script: script({ architect }) });
  expect(runs.map(({ status }) => status)).toEqual(["waiting", "queued"]);
});

it("delivers several specs together with a verified commit for each, leaving out one that fails", async () => {
  const d = await desk({ forge: true });
  const specs = ["First", "Broken", "Third"];
  const runs = await d.runAll({
    specs,
    together: true,
    agent: "name=$(sed -n 's/^# //p'); ls >$name; test $name != Broken",
  });
  const [first, broken, third] = runs;
  expect(new Set(runs.map(({ deliveryId }) => deliveryId)).size).toBe(1);
  expect(d.repo.git("log", "--format=%T %s", `main..${third.commit}`)).toBe(
    `${third.verifiedTree} Third\n${first.verifiedTree} First`,
  );
  expect(await d.packet(first)).toMatchObject({
    variant: "partial",
    delivery: { deliveryOutcome: "partial" },
    cautions: [{ code: "run_failed" }],
  });
  await expect(d.resume(broken)).rejects.toMatchObject({ code: "runtime_not_resumable" });

  await d.decide(first, "create-pr");
  expect(d.hub.prs).toMatchObject([{ headBranch: "feat/1-batch-3-tickets", title: "[1 +1]feat - First; Third" }]);
  const revised = await d.revise(first, { note: "Both", agent: "grep '^# ' >seen" });
  expect(d.repo.git("show", `${revised.head.commit}:seen`)).toBe("# First\n# Third");
  d.hub.merge(d.hub.prs[0]);
  await d.decide(revised, "poll-merge");
  expect(await Promise.all([1, 2, 3].map(d.specStatus))).toEqual(["done", "todo", "done"]);
});

it("frees the rail of a launch that never got a worktree when its spec is run again", async () => {
  const d = await desk({ files: { "a.bin": "", ".gitattributes": "*.bin filter=broken\n" } });
  d.repo.sh("git config filter.broken.smudge false; git config filter.broken.required true");
  const failed = await d.run({ script: script() });
  d.repo.git("config", "--remove-section", "filter.broken");
  const again = await d.run({ agent });
  expect([failed.reason, (await d.get(failed)).decision, (await d.get(again)).railIndex]).toEqual([
    "checkout_failed",
    "discarded",
    0,
  ]);
});
