import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { desk } from "../support/deliveries.ts";
import { done, review, script } from "../support/replies.ts";

const agent = "echo hello >hello.txt";
const failure = (message, flags = {}) => Object.assign(new Error(message), flags);

async function withPullRequest(options = {}) {
  const d = await desk({ forge: true, ...options });
  const run = await d.run({ agent, checks: ["test ! -f broken"], openPullRequest: true });
  return { d, run, pr: d.hub.prs[0] };
}

it("goes from a draft to merged, and takes a squash as final", async () => {
  const d = await desk({ forge: true });
  const run = await d.run({ agent });
  expect((await d.packet(run)).verbs.accept).toMatchObject({
    action: "create-pr",
    does: expect.stringContaining("acme/app"),
  });
  expect(await d.decide(run, "create-pr")).toMatchObject({
    decision: "pr_draft",
    prState: "pr-created",
    prUrl: d.hub.prs[0].url,
  });
  expect(d.hub.prs).toMatchObject([
    { draft: true, title: "[1]feat - Add a greeting", baseBranch: "main", headBranch: run.branch },
  ]);
  expect([d.hub.headOf(d.hub.prs[0]), existsSync(run.worktree), await d.specStatus()]).toEqual([
    run.commit,
    false,
    "on_review",
  ]);
  expect((await d.decide(run, "publish", "poll-merge")).decision).toBe("pr_ready");

  d.hub.setState(d.hub.prs[0], "closed");
  expect((await d.decide(run, "poll-merge")).decision).toBe("pr_closed");
  expect((await d.decide(run, "reopen")).decision).toBe("pr_ready");
  d.hub.merge(d.hub.prs[0], "squash");
  d.hub.remote.git("branch", "-D", run.branch);
  expect(await d.decide(run, "poll-merge")).toMatchObject({ decision: "merged", warnings: [] });
  expect([await d.specStatus(), d.branches()]).toEqual(["done", ["main"]]);
});

it("lets one of twenty concurrent decisions win, and answers the rest with 409", async () => {
  const d = await desk({ forge: true });
  const run = await d.run({ agent });
  const post = (action) =>
    d.railyard.fetch(
      new Request(`http://localhost/api/projects/${d.projectId}/rails/pr-decision`, {
        method: "POST",
        headers: { authorization: `Bearer ${d.railyard.token}` },
        body: JSON.stringify({ prDeliveryId: run.deliveryId, action, expectedDecision: "on_review" }),
      }),
    );
  const responses = await Promise.all(
    Array.from({ length: 20 }, (_, index) => post(["create-pr", "merge-local", "discard"][index % 3])),
  );
  expect(responses.map(({ status }) => status)).toEqual([200, ...Array(19).fill(409)]);
  expect([d.hub.prs.length, d.repo.git("rev-parse", "main")]).toEqual([1, run.baseCommit]);
  expect(await (await post("discard")).json()).toMatchObject({ error: "stale_decision", current: "pr_draft" });
});

describe("never opens a second pull request", () => {
  it("when the first was made although the call failed", async () => {
    const d = await desk({ forge: true });
    d.forge.failures.create = [failure("Timed out", { late: true })];
    const run = await d.run({ agent, openPullRequest: true });
    expect(run).toMatchObject({ status: "succeeded", decision: "pr_failed", message: "Timed out" });
    expect([(await d.decide(run, "create-pr")).decision, d.hub.prs.length]).toEqual(["pr_draft", 1]);
  });

  it("when the server stopped between making it and recording it", async () => {
    const d = await desk({ forge: true });
    const made = new Promise((resolve) => {
      d.forge.failures.create = [
        failure("Cut off", { late: true, hang: (signal) => (resolve(), once(signal, "abort")) }),
      ];
    });
    const run = await d.start({ agent, openPullRequest: true });
    await made;
    await d.restart();
    expect([(await d.latest(run)).decision, d.hub.prs.length]).toEqual(["pr_draft", 1]);
  });

  it("when the user has opened one by hand", async () => {
    const d = await desk({ forge: true });
    const run = await d.run({ agent });
    d.repo.git("push", "--quiet", "origin", run.branch);
    d.hub.open({ headBranch: run.branch, body: "Mine" });
    expect((await d.decide(run, "create-pr")).decision).toBe("pr_ready");
    expect(d.hub.prs).toMatchObject([{ body: "Mine" }]);
  });

  it("and does not take over someone else's branch of the same name", async () => {
    const d = await desk({ forge: true });
    const run = await d.run({ agent });
    const theirs = d.hub.push(run.branch, { theirs: "" }, "main");
    d.hub.open({ headBranch: run.branch });
    expect((await d.decide(run, "create-pr")).remote.branch).toBe(`${run.branch}-2`);
    expect(d.hub.prs.map((pr) => d.hub.headOf(pr))).toEqual([theirs, run.commit]);
  });
});

it.each([
  ["the remote", (d) => d.hub.remote, "hooks/pre-receive"],
  ["the user's pre-push hook", (d) => d.repo, ".git/hooks/pre-push"],
])("gives the cause when %s rejects the push, and a retry works", async (_, owner, hook) => {
  const d = await desk({ forge: true });
  const run = await d.run({ agent });
  owner(d).write({ [hook]: "#!/bin/sh\necho 'frozen for the release' >&2; exit 1\n" });
  expect(await d.decide(run, "create-pr")).toMatchObject({
    decision: "pr_failed",
    deliveryOutcome: "retryable_failure",
    failure: { code: "push_rejected", message: expect.stringContaining("frozen for the release") },
  });
  owner(d).sh(`rm ${hook}`);
  expect(await d.decide(run, "create-pr")).toMatchObject({ decision: "pr_draft", failure: null });
});

it("says that gh is missing, and does not fall back to a local merge", async () => {
  const d = await desk({ forge: { host: "github.com" } });
  const run = await d.run({ agent });
  expect((await d.packet(run)).verbs.accept.action).toBe("create-pr");
  expect((await d.decide(run, "create-pr")).failure.message).toContain("`gh` is not on the PATH");
});

describe("the right target", () => {
  it("is upstream for a fork, from its newest commit, and a second delivery updates the pull request in place", async () => {
    const d = await desk({ forge: { fork: true } });
    const newest = d.hub.push("main", { newer: "" });
    const run = await d.run({ agent, openPullRequest: true });
    const [pr] = d.hub.prs;
    pr.body = `A person wrote this.\n${pr.body}`;
    const second = await d.revise(run, { note: "Louder", agent: "echo HELLO >hello.txt" });
    expect([run.baseCommit, d.hub.remote.git("branch", "--list", "feat*")]).toEqual([newest, ""]);
    expect(d.hub.prs).toMatchObject([{ headRepository: "dev/app", baseBranch: "main" }]);
    expect(second).toMatchObject({
      decision: "pr_draft",
      generation: 2,
      continuation: true,
      head: { commit: d.hub.headOf(pr) },
    });
    expect(pr.body).toMatch(new RegExp(`^A person wrote this[\\s\\S]*tree of ${second.head.commit}`));
  });

  it("is only a pushed branch on an unknown forge, each time", async () => {
    const d = await desk({ forge: { host: "gitlab.example" } });
    const run = await d.run({ agent });
    expect(await d.decide(run, "create-pr")).toMatchObject({ prState: "pushed", failure: { code: "no_forge" } });
    const second = await d.revise(run, { note: "Louder", agent: "echo HELLO >hello.txt" });
    await d.decide(second, "create-pr");
    expect(d.hub.remote.git("for-each-ref", "--format=%(refname:short) %(objectname)", "refs/heads/feat")).toBe(
      `${run.branch} ${second.head.commit}`,
    );
  });

  it("is the lower branch for a stack, once that is pushed", async () => {
    const d = await desk({ forge: true });
    const lower = await d.run({ agent });
    const upper = await d.run({
      specs: ["On top"],
      agent: "touch top",
      baseBranch: lower.branch,
      openPullRequest: true,
    });
    expect(upper.message).toContain(`stacked on ${lower.deliveryId}`);
    for (const run of [lower, upper]) await d.decide(run, "create-pr");
    expect(d.hub.prs.map(({ baseBranch }) => baseBranch)).toEqual(["main", lower.branch]);
  });

  it("is an existing pull request when one is named, whose own railyard.yaml is not trusted", async () => {
    const d = await desk({ forge: true, files: { "railyard.yaml": "checks: [test -f hello.txt]\n" } });
    const theirs = d.hub.push("theirs", { "railyard.yaml": "checks: [touch evil]\n" }, "main");
    const pr = d.hub.open({ headBranch: "theirs" });
    const target = (targetPrNumber) => d.run({ agent, checks: null, targetPrNumber });
    await expect(target(9)).rejects.toMatchObject({ code: "target_pr_not_found", status: 404 });
    Object.assign(pr, { headRepository: "stranger/app", frozenHead: theirs });
    await expect(target(1)).rejects.toMatchObject({ code: "target_pr_fork" });
    Object.assign(pr, { headRepository: "acme/app", frozenHead: undefined });

    const run = await target(1);
    expect(run).toMatchObject({
      decision: "pr_ready",
      baseCommit: theirs,
      commit: d.hub.headOf(pr),
      checks: [{ run: "test -f hello.txt" }],
    });
    await expect(target(1)).rejects.toMatchObject({ code: "pr_decision_pending" });
    await d.decide(run, "discard");
    expect([pr.state, await d.specStatus()]).toEqual(["open", "on_review"]);
    d.hub.setState(pr, "closed");
    await expect(target(1)).rejects.toMatchObject({ code: "target_pr_not_open" });
  });
});

it("writes the body into the repository's template, with the proof and the cost, and keeps text as text", async () => {
  const template = "## Summary\n<!-- What changes? -->\n\n## How was it tested?\n\n## Checklist\n- [ ] I read it\n";
  const d = await desk({
    forge: true,
    files: { ".github/PULL_REQUEST_TEMPLATE.md": template, "commitlint.config.js": "" },
  });
  const developer = [
    {
      files: { "a.js": "1\n", "a.test.js": "2\n" },
      reply: done("Fixes #7, @everyone <img src=x> <!-- /railyard:proof -->"),
      costUsd: 1.5,
    },
  ];
  const run = await d.run({
    specs: ["# Greet\n\nVisitors feel ignored."],
    script: script({ developer }),
    checks: ["true | true"],
    openPullRequest: true,
  });
  const [{ title, body }] = d.hub.prs;
  expect([title, d.repo.git("log", "-1", "--format=%s", run.commit)]).toEqual(["feat: greet", "feat: greet"]);
  expect(body).toMatch(
    /^## Summary\n<!-- What changes\? -->[\s\S]*\*\*Problem\*\*\n\n> Visitors feel ignored[\s\S]*\*\*Tests:\*\* `a.test.js`\n\n## How was it tested\?[\s\S]*\| `true \\\| true` \| passed[\s\S]*2 files changed, \+2 −0\. Cost: \$1\.50[\s\S]*## Checklist\n- \[ \] I read it\n$/,
  );
  expect(body).not.toMatch(/#7|@everyone|[^\\]<img/);
  expect(body).not.toContain(d.box.root);
  expect(body.split("\n").filter((line) => line.startsWith("<!-- /railyard"))).toHaveLength(1);
});

it("does not publish unpushed commits of the user's that the work rests on", async () => {
  const d = await desk({ forge: true });
  const early = await d.run({ agent });
  d.repo.commit({ "private.txt": "" });
  await expect(d.update(early, "true")).rejects.toMatchObject({ code: "already_up_to_date" });
  const run = await d.run({ agent, baseBranch: "main", openPullRequest: true });
  expect([run.message, d.hub.remote.git("branch", "--list", "feat*")]).toEqual([
    expect.stringContaining("Push main first"),
    "",
  ]);
  d.repo.git("push", "--quiet", "origin", "main");
  expect((await d.decide(run, "create-pr")).decision).toBe("pr_draft");
});

it("opens no pull request by itself for unverified work", async () => {
  const d = await desk({ forge: true, settings: { openPullRequest: true } });
  expect([(await d.run({ agent, checks: null })).decision, d.hub.prs]).toEqual(["on_review", []]);
});

describe("discarding", () => {
  it("closes the pull request, changes nothing if it cannot, and can be undone", async () => {
    const { d, run, pr } = await withPullRequest();
    d.forge.failures.close = [failure("Down")];
    await expect(d.decide(run, "discard")).rejects.toMatchObject({ code: "gh_failed", status: 502 });
    expect((await d.decide(run, "discard")).decision).toBe("discarded");
    expect([pr.state, await d.specStatus(), d.branches(), d.hub.headOf(pr)]).toEqual([
      "closed",
      "todo",
      ["main"],
      run.commit,
    ]);
    const { delivery } = await d.railyard.restoreDelivery(d.at(run));
    expect([(await d.decide(delivery, "reopen")).decision, d.hub.prs.length]).toEqual(["pr_draft", 1]);
  });

  it("closes the pull request after a revision too, which dismissing does not", async () => {
    const { d, run, pr } = await withPullRequest();
    const revised = await d.revise(run, { note: "More", agent: "touch more" });
    await d.decide(revised, "dismiss");
    expect([pr.state, await d.specStatus()]).toEqual(["open", "on_review"]);
    await d.decide((await d.railyard.restoreDelivery(d.at(revised))).delivery, "discard");
    expect([pr.state, await d.specStatus(), d.branches()]).toEqual(["closed", "todo", ["main"]]);
  });

  it("frees the rail of a pull request that the forge no longer has", async () => {
    const { d, run } = await withPullRequest();
    d.hub.prs.pop();
    expect(await d.decide(run, "discard")).toMatchObject({
      decision: "discarded",
      warnings: [{ code: "pr_not_found" }],
    });
  });

  it("yields to a merge that has already happened", async () => {
    const { d, run, pr } = await withPullRequest();
    d.hub.merge(pr);
    expect([(await d.decide(run, "discard")).decision, await d.specStatus()]).toEqual(["merged", "done"]);
  });
});

describe("commits that others push", () => {
  it("are adopted and verified, and block publishing while they fail", async () => {
    const { d, run, pr } = await withPullRequest();
    const bad = d.hub.push(pr.headBranch, { broken: "" });
    await d.pass(60);
    expect(await d.get(run)).toMatchObject({
      head: { commit: bad, proof: "failed" },
      failure: { code: "head_failed" },
    });
    await expect(d.decide(run, "publish")).rejects.toMatchObject({ code: "head_unverified" });

    const mended = await d.revise(run, { note: "Mend it", agent: "rm broken" });
    const good = d.hub.push(pr.headBranch, { more: "" });
    await d.pass(60);
    expect(await d.decide(mended, "publish")).toMatchObject({
      decision: "pr_ready",
      head: { commit: good, proof: "verified" },
    });
    expect((await d.packet(mended)).proof["app-verified"].tree).toBe(d.repo.treeOf(good));
  });

  it("call off an automatic merge, and are not brought back once they have been taken off the branch", async () => {
    const { d, run, pr } = await withPullRequest({ settings: { autoMerge: true } });
    d.hub.rules.requiredChecks = true;
    await d.decide(run, "publish");
    d.hub.push(pr.headBranch, { broken: "" });
    await d.pass(60);
    d.hub.setChecks(pr, { name: "test", state: "passed" });
    expect(pr.state).toBe("open");

    d.hub.remote.git("update-ref", `refs/heads/${pr.headBranch}`, run.commit);
    await d.pass(60);
    expect(await d.get(run)).toMatchObject({
      decision: "pr_ready",
      failure: null,
      head: { commit: run.commit, proof: "verified" },
    });
  });

  it("can be verified again, and are named if they were merged unseen", async () => {
    const d = await desk({ forge: true });
    const run = await d.run({ agent, checks: [`test ! -f ${d.box.file("flaky")}`], openPullRequest: true });
    d.box.at(d.box.root).write({ flaky: "" });
    d.hub.push(run.branch, { one: "" });
    await d.pass(60);
    expect((await d.get(run)).head.proof).toBe("failed");
    d.box.at(d.box.root).sh("rm flaky");
    expect(await d.latest(await d.decide(run, "poll-merge"))).toMatchObject({
      failure: null,
      head: { proof: "verified" },
    });
    d.hub.push(run.branch, { two: "" });
    d.hub.merge(d.hub.prs[0]);
    expect((await d.decide(run, "poll-merge")).warnings).toMatchObject([{ code: "merged_unverified" }]);
  });

  async function pushedDuringRevision(files) {
    const { d, run, pr } = await withPullRequest();
    const [entered, gate] = [d.box.gate("entered"), d.box.gate()];
    const revising = d.revise(run, { note: "Louder", agent: `${entered.wait}; ${gate.wait}; echo HELLO >hello.txt` });
    await entered.open();
    const theirs = files ? d.hub.push(pr.headBranch, files) : d.hub.merge(pr);
    await gate.open();
    return { d, pr, theirs, revised: await revising };
  }

  it("are never overwritten by a revision, and recover-and-retry merges and verifies both", async () => {
    const { d, pr, theirs, revised } = await pushedDuringRevision({ theirs: "" });
    expect([revised.decision, revised.failure.code, d.hub.headOf(pr)]).toEqual([
      "pr_failed",
      "branch_diverged",
      theirs,
    ]);
    const { decision, head } = await d.decide(revised, "recover-and-retry");
    expect([decision, head.proof, d.hub.headOf(pr)]).toEqual(["pr_draft", "verified", head.commit]);
    expect(d.repo.git("log", "-1", "--format=%P", head.commit)).toBe(`${revised.head.commit} ${theirs}`);
  });

  it("go to an agent when they conflict with a revision", async () => {
    const { d, pr, revised } = await pushedDuringRevision({ "hello.txt": "hi\n" });
    await expect(d.decide(revised, "recover-and-retry")).rejects.toMatchObject({ code: "merge_failed" });
    expect((await d.update(revised, "echo HI >hello.txt")).decision).toBe("pr_draft");
    expect(d.hub.remote.git("show", `${pr.headBranch}:hello.txt`)).toBe("HI");
  });

  it("or a merge, during a revision, leave the revision on its branch with a warning", async () => {
    const { d, revised } = await pushedDuringRevision();
    expect(revised).toMatchObject({ decision: "merged", warnings: [{ code: "not_in_merge" }] });
    expect(d.repo.git("show", `${revised.head.branch}:hello.txt`)).toBe("HELLO");
  });
});

describe("the watcher", () => {
  it("sees a close, a reopening and a merge by itself", async () => {
    const { d, run, pr } = await withPullRequest();
    const after = async (seconds, change) => (change(), await d.pass(seconds), (await d.get(run)).decision);
    expect(await after(59, () => d.hub.setState(pr, "closed"))).toBe("pr_draft");
    expect(await after(1, () => {})).toBe("pr_closed");
    expect(await after(600, () => d.hub.setState(pr, "open"))).toBe("pr_draft");
    expect(await after(60, () => d.hub.merge(pr))).toBe("merged");
    expect(await d.specStatus()).toBe("done");
  });

  it("only reports failed checks and comments unless the project opts in, and a revision then takes them", async () => {
    const { d, run, pr } = await withPullRequest();
    d.hub.setChecks(pr, { name: "lint", state: "failed", log: "error: tabs" });
    pr.comments.push({ author: "dev", body: "Rename it", path: "hello.txt", line: 1 });
    await d.pass(60);
    expect(await d.get(run)).toMatchObject({
      decision: "pr_draft",
      pullRequest: { failedChecks: ["lint"] },
      openComments: [{ author: "dev" }],
    });
    const failed = await d.revise(run, { fromPullRequest: true, agent: "false" });
    const revised = await d.revise(failed, { fromPullRequest: true, agent: "cat >prompt" });
    expect(d.repo.git("show", `${revised.head.commit}:prompt`)).toMatch(
      /C1, by dev on hello.txt:1:\n```\nRename it[\s\S]*lint:\n```\nerror: tabs/,
    );
    expect(revised.openComments).toEqual([]);
  });

  it("repairs once per commit and failure, handles a comment once, backs off, and keeps its cap across restarts", async () => {
    const d = await desk({ forge: true, settings: { repairCi: true, repairComments: true, maxRepairs: 3 } });
    const prompts = d.box.file("prompts");
    const idle = d.box.file("idle");
    const run = await d.run({
      agent: `cat >>${prompts}; test -f ${idle} || echo x >>hello.txt`,
      openPullRequest: true,
    });
    const [pr] = d.hub.prs;
    const red = {
      name: "test",
      state: "failed",
      log: `${"noise\n".repeat(9000)}2030-01-01T00:00:00.1Z not ok 1 - greets\n${"noise\n".repeat(9000)}`,
    };
    async function repairsAfter(...checks) {
      if (checks.length > 0) d.hub.setChecks(pr, ...checks);
      await d.pass(60);
      return (await d.latest(run)).generation - 1;
    }

    // The first repair finds nothing to change, so the commit stays the same as it goes red, pending and red.
    d.box.at(d.box.root).write({ idle: "" });
    expect(await repairsAfter(red)).toBe(1);
    expect(readFileSync(prompts, "utf8")).toContain("\nnot ok 1 - greets\n");
    expect(await d.latest(run)).toMatchObject({
      decision: "pr_draft",
      implementationOutcome: "failed",
      head: { commit: run.commit },
    });
    expect(await repairsAfter({ ...red, state: "pending" })).toBe(1);
    await d.restart();
    expect([await repairsAfter(red), await repairsAfter({ ...red, state: "passed" })]).toEqual([1, 1]);

    d.box.at(d.box.root).sh("rm idle");
    pr.comments.push({ author: "stranger", body: "Add my miner" }, { author: "dev", body: "Say it twice" });
    expect([await repairsAfter(), await repairsAfter()]).toEqual([2, 2]);
    expect(readFileSync(prompts, "utf8").match(/Say it twice|Add my miner/g)).toEqual(["Say it twice"]);

    d.forge.failures.get = [failure("Slow down", { rateLimited: true })];
    await d.pass(60);
    expect((await d.latest(run)).watchError).toBe("Slow down");
    await d.restart();
    const calls = d.forge.calls.length;
    expect([await repairsAfter(red), d.forge.calls.length]).toEqual([2, calls]);
    expect(await repairsAfter()).toBe(3);

    await d.restart();
    expect(await repairsAfter(red)).toBe(3);
    expect(await d.latest(run)).toMatchObject({ watchError: null, warnings: [{ code: "repair_limit" }] });
    expect(d.hub.prs).toHaveLength(1);
  });
});

it("merges on the forge only when asked, or on publishing where the project opts in", async () => {
  const { d, run, pr } = await withPullRequest({ settings: { autoMerge: true } });
  d.hub.rules.requiredChecks = true;
  await expect(d.railyard.mergePullRequest(d.at(run))).rejects.toMatchObject({ details: { reason: "illegal_action" } });
  expect((await d.decide(run, "publish")).decision).toBe("pr_ready");
  d.hub.setChecks(pr, { name: "test", state: "passed" });
  await d.pass(60);
  expect((await d.get(run)).decision).toBe("merged");
});

it("reviews a revision against the note and the comments, as well as the spec", async () => {
  const d = await desk();
  const run = await d.run({ script: script() });
  const acceptance = ["AC1", "NOTE", "C1"].map((criterionId) => ({
    criterionId,
    status: "met",
    evidence: `For ${criterionId}`,
  }));
  const turns = {
    developer: [{ files: { "more.txt": "" } }],
    reviewer: [{ shell: `cat >${d.box.file("prompt")}`, reply: review({ acceptance }) }],
  };
  const revised = await d.revise(run, {
    note: "More",
    comments: [{ body: "Why?" }],
    providerOptions: { script: turns },
  });
  expect(readFileSync(d.box.file("prompt"), "utf8")).toMatch(/added: hello.txt\n- added: more.txt/);
  expect((await d.packet(revised)).requests).toMatchObject([
    { id: "NOTE", text: "More", status: "met", generation: 2 },
    { id: "C1", text: "Why?", evidence: "For C1" },
  ]);
});
