import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { connect, work } from "../../apps/server/src/index.ts";
import { crew, eventually, hosts } from "../support/crew.ts";
import { loopOf, publish, twoBranches } from "../support/loops.ts";
import { metered, worth } from "../support/metered.ts";
import { done, script } from "../support/replies.ts";
import { API, CLIENT, IN_CENTS, SPEC, writing } from "../support/shop-pair.ts";
import { roles, warningCodes } from "../support/yard.ts";

const agent = "echo hello >a";
const standing = async (y, run) => {
  const { status, reason, worker } = await y.railyard.getRun(y.address(run));
  return [status, reason, worker];
};

describe("a run on a worker", () => {
  it("is verified there, commits as the user with the user's hooks, and is pushed and tidied from here", async () => {
    const y = await crew({ forge: true, env: { DECLARED: "from-the-launch", LOGIN: "coordinator" } });
    const one = await y.join("one", { env: { LOGIN: "worker" } });
    const { note, read } = y.tally();
    y.repo.write({
      ".git/hooks/commit-msg": '#!/bin/sh\necho "Hooked: yes" >>"$1"\n',
      ".git/hooks/pre-push": `#!/bin/sh\n${note("$PWD")}\n`,
    });
    await y.configure({ variables: ["DECLARED"], agentVariables: ["LOGIN"] });
    const file = await y.railyard.addAttachment({ projectId: y.projectId, name: "n.txt", content: btoa("note") });
    const spec = await y.railyard.createSpec({ projectId: y.projectId, title: "Greet", attachmentIds: [file.id] });
    const run = await y.run({
      specs: [spec.id],
      agent: "echo $LOGIN $DECLARED $(cat .railyard-attachments/*) >a; echo Wrote it",
      checks: ["grep -c worker a"],
    });

    expect(run).toMatchObject({
      status: "succeeded",
      worker: "one",
      warnings: [],
      verifiedTree: y.repo.treeOf(run.commit),
    });
    expect(new Set(run.steps.map(({ worker }) => worker))).toEqual(new Set(["one"]));
    expect(run.worktree.startsWith(one.box.root)).toBe(true);
    expect(y.repo.git("worktree", "list").split("\n")).toHaveLength(1);
    expect(y.repo.git("show", `${run.branch}:a`)).toBe("worker from-the-launch note");
    expect(y.repo.git("log", "-1", "--format=%ae %B", run.commit)).toMatch(/^dev@example.com .*Hooked: yes/s);
    expect(y.repo.treeOf(run.snapshot)).toBe(run.verifiedTree);
    expect(y.repo.git("log", "-1", `refs/railyard/receipts/${run.verifiedTree}`)).toContain("grep -c worker a");
    expect(await y.logged(run, /Wrote/)).toBe("Wrote it");

    const { items } = await y.railyard.readEvidence(y.address(run));
    const saved = async (kind) =>
      (
        await y.railyard.readEvidence({
          ...y.address(run),
          id: items.find((item) => item.kind === kind).id,
          section: "stdout",
        })
      ).text;
    expect([await saved("call"), await saved("check")]).toEqual(["Wrote it\n", "1\n"]);
    expect((await y.railyard.getDiskUse()).worktrees).toMatchObject([
      { worker: "one", bytes: expect.toSatisfy((n) => n > 0) },
    ]);
    await expect(y.railyard.takeOverRun({ ...y.address(run), shell: true })).rejects.toThrow("opens no terminal");

    expect((await y.decide(run, "create-pr")).decision).toBe("pr_draft");
    expect(read()).toEqual([run.worktree]);
    await eventually(() => existsSync(run.worktree)).toBe(false);
    await eventually(() => one.clone().git("branch")).toBe("");
    expect(readdirSync(y.box.file("data/crates"))).toEqual([]);
  });

  it("hears a message, stops at its budget, and is cancelled with its work kept here", async () => {
    const paid = metered("paid");
    const y = await crew({ plugins: [paid.plugin] });
    await y.join("one");
    const options = { provider: "paid", loopId: "freestyle" };
    paid.turns.push(({ emit, onMessage }) => {
      emit({ type: "text", text: "Listening" });
      return new Promise((resolve) => onMessage(({ id }) => resolve(void emit({ type: "read", messageId: id }))));
    });
    const steered = await y.start(options);
    await y.logged(steered, /^Listening/);
    await y.railyard.sendMessage({ ...y.address(steered), text: "Be brief." });
    expect(await y.settled(steered)).toMatchObject({ status: "succeeded", cost: { usd: 2 }, billing: "api" });
    expect((await y.railyard.getSteering(y.address(steered))).messages[0].read).toMatchObject({ live: true });

    paid.turns.push(
      ({ emit, signal }) =>
        new Promise((_, reject) => {
          const spending = setInterval(() => emit({ type: "usage", usage: worth(6) }), 10);
          signal.addEventListener("abort", () => (clearInterval(spending), reject(signal.reason)));
        }),
    );
    const dear = await y.run({ ...options, specs: ["Spend"], maxCostUsd: 5 });
    expect(dear).toMatchObject({ status: "waiting", reason: "budget", cost: { usd: 6 } });

    const { note, read } = y.tally();
    await y.configure({ teardown: [note("down")] });
    const doomed = await y.start({ specs: ["Wait"], agent: `echo half >a; echo Working; ${y.box.gate().wait}` });
    await y.logged(doomed, /^Working/);
    await y.railyard.cancelRun(y.address(doomed));
    const cancelled = await y.settled(doomed);
    expect([cancelled.status, y.repo.git("show", `${cancelled.snapshot}:a`), read()]).toEqual([
      "cancelled",
      "half",
      ["down"],
    ]);
  });

  it("is read, patched, checked and resumed where it is, and merged after a proof on the worker", async () => {
    const y = await crew();
    await y.join("one");
    const failed = await y.run({ agent: "echo helo >a", checks: ["grep -x hello a"] });
    const ask = (request) => y.railyard.recoverRun({ ...y.address(failed), ...request });
    const recorded = (request) => ask({ operationId: randomUUID(), reason: "A typo", ...request });
    const check = () => recorded({ action: "check", kind: "verification", checkId: "check-1" });

    expect((await ask({ action: "diff" })).text).toContain("+helo");
    expect((await ask({ action: "list_files" })).entries.map(({ path }) => path)).toEqual(["README.md", "a"]);
    await expect(ask({ action: "read_file", path: "b" })).rejects.toMatchObject({ code: "runtime_recovery_blocked" });
    expect((await check()).repair.status).toBe("failed");
    const expectedHash = createHash("sha256").update("helo\n").digest("hex");
    await recorded({ action: "patch", path: "a", expectedHash, oldText: "helo", newText: "hello" });
    expect((await check()).repair.status).toBe("passed");
    expect((await y.railyard.diagnoseRun(y.address(failed))).scope.editedFiles).toEqual(["a"]);

    const resumed = await y.resume(failed);
    expect([resumed.status, resumed.calls.length]).toEqual(["succeeded", failed.calls.length]);
    expect(y.repo.git("show", `${/refs\S+\w/.exec(resumed.warnings[0].message)[0]}:a`)).toBe("hello");
    y.repo.commit({ b: "moved on\n" });
    expect((await y.decide(resumed, "merge-local")).decision).toBe("merged");
    expect(y.repo.filesIn("main")).toEqual(["README.md", "a", "b"]);
  });

  it("splits over workers, although each has one slot", async () => {
    const y = await crew();
    await Promise.all(["one", "two"].map((name) => y.join(name, { slots: 1 })));
    const loopId = await publish(
      y.railyard,
      loopOf(twoBranches({ merged: "done", conflicted: "failed", failed: "failed" })),
    );
    const { wait } = y.box.gate();
    const run = await y.run({
      loopId,
      checks: ["cat code docs"],
      script: {
        coder: [{ shell: `echo code >code; ${wait}` }],
        writer: [{ shell: `echo docs >docs; echo >${y.box.file("gate")}` }],
      },
    });
    expect(y.repo.filesIn(run.commit)).toEqual(["README.md", "code", "docs"]);
    expect(run.parts.map(({ steps }) => steps[0].worker).toSorted()).toEqual(["one", "two"]);
  });

  it("spans two repositories, and is revised on another worker", async () => {
    const y = await crew();
    const [api, client] = [await y.addRepository("api", API), await y.addRepository("client", CLIENT)];
    await y.join("one");
    const run = await y.run({ specs: [SPEC], agent: writing(IN_CENTS.api, IN_CENTS.client), checks: null });
    expect([run.status, api.git("show", `${run.branch}:price.mjs`)]).toEqual([
      "succeeded",
      IN_CENTS.api["api/price.mjs"].trim(),
    ]);

    await y.join("two");
    await y.railyard.drainWorker({ name: "one", draining: true });
    const revision = await y.revise(run, { note: "More", agent: "echo more >client/more" });
    const revised = await y.settled(revision.runs.at(-1));
    expect([revised.status, revised.worker]).toEqual(["succeeded", "two"]);
    expect(client.filesIn(revised.branch)).toContain("more");
  });
});

describe("placing", () => {
  it("fills the slots, the most urgent first, and goes by labels and draining", async () => {
    const y = await crew();
    await y.join("one", { slots: 1 });
    const { note, read } = y.tally();
    const gate = y.box.gate();
    const first = await y.start({ agent: `echo Working; ${gate.wait}; ${agent}` });
    await y.logged(first, /^Working/);
    const queued = [];
    for (const priority of ["low", "critical"])
      queued.push(
        await y.start({
          specs: [`---\npriority: ${priority}\n---\n# ${priority}`],
          agent: `${note(priority)}; ${agent}`,
        }),
      );
    expect(await standing(y, queued[1])).toEqual(["queued", null, null]);
    expect((await y.states()).one).toMatchObject({ busy: 1, runs: [{ runId: first.runId }] });
    await expect(y.railyard.removeWorker({ name: "one" })).rejects.toMatchObject({ code: "worker_busy" });
    await gate.open();
    await Promise.all(queued.map(y.settled));
    expect(read()).toEqual(["critical", "low"]);

    await y.configure({ workerLabels: ["gpu"] });
    await expect(y.start({ agent })).rejects.toThrow("one lacks the label gpu");
    await expect(y.start({ provider: "claude" })).rejects.toThrow("one lacks the provider claude");
    await y.join("two", { labels: ["gpu"] });
    await y.railyard.drainWorker({ name: "two", draining: true });
    const held = await y.start({ specs: ["Train"], agent });
    expect(await standing(y, held)).toEqual(["queued", "no_worker", null]);
    await y.railyard.drainWorker({ name: "two", draining: false });
    expect(await y.settled(held)).toMatchObject({ status: "succeeded", worker: "two" });

    await y.configure({ runOn: "coordinator" });
    expect(await y.run({ specs: ["Here"], agent })).toMatchObject({ status: "succeeded", worker: null });
  });
});

describe("failures", () => {
  it("goes on elsewhere from the last snapshot, and fences out the worker that comes back late", async () => {
    const y = await crew();
    const one = await y.join("one");
    const { note, read } = y.tally();
    const gate = y.box.gate();
    await y.configure({ setup: [note("setup")] });
    const run = await y.start({
      checks: ["grep fixed b"],
      script: script({
        developer: [{ shell: `${note("developer")}; echo hello >hello.txt`, reply: done(), costUsd: 1 }],
        fixer: [
          { shell: `echo stale >b; echo Fixing; ${gate.wait}; echo late >c`, reply: done(), costUsd: 2 },
          { shell: "cat hello.txt >b; echo fixed >>b", reply: done(), costUsd: 4 },
        ],
      }),
    });
    await y.logged(run, /^Fixing/);

    await y.lose(one);
    expect(await standing(y, run)).toEqual(["queued", "no_worker", "one"]);
    await y.join("two");
    const ended = await y.settled(run);
    expect(hosts(ended).slice(4, 7)).toEqual(["fixer:interrupted@one", "prepare:ready@two", "fixer:done@two"]);
    expect([ended.status, y.repo.git("show", `${ended.commit}:b`)]).toEqual(["succeeded", "hello\nfixed"]);
    expect(read().filter((line) => line === "developer")).toHaveLength(1);
    expect(warningCodes(ended)).toContain("worker_lost");

    await gate.open();
    one.isCut = false;
    await eventually(() => readdirSync(one.box.file("data/worktrees"))).toEqual([]);
    const after = await y.railyard.getRun(y.address(run));
    expect(after).toEqual(ended);
    expect(
      after.calls.filter(({ role }) => role === "fixer").map(({ status, microUsd }) => [status, microUsd]),
    ).toEqual([
      ["interrupted", null],
      ["completed", 4e6],
    ]);
    const kept = one
      .clone()
      .git("for-each-ref", "--format=%(refname)", `refs/railyard/snapshots/${run.runId}`)
      .split("\n");
    expect(kept.filter((ref) => one.clone().filesIn(ref).includes("b"))).not.toEqual([]);
  });

  it("waits for a lost worker where there is no other, and uses the answer that was paid for", async () => {
    const y = await crew();
    const one = await y.join("one");
    const gate = y.box.gate();
    const run = await y.start({ agent: `echo Working; ${gate.wait}; ${agent}; echo Finished` });
    await y.logged(run, /^Working/);
    await y.lose(one);
    await gate.open();
    await y.restart();
    one.isCut = false;
    const ended = await y.settled(run);
    expect([ended.status, roles(ended), ended.warnings]).toEqual(["succeeded", ["developer"], []]);
    expect(await y.logged(run, /^Finished/)).toBe("Finished");
  });

  it("records everything once although the answer to each call is lost once", async () => {
    const y = await crew();
    const one = await y.join("one");
    const lost = new Set();
    one.losesAnswer = (name, body) =>
      name !== "poll" && !lost.has(JSON.stringify([name, body])) && lost.add(JSON.stringify([name, body]));
    const run = await y.run({
      script: script({ developer: [{ files: { "hello.txt": "hi\n" }, text: "Said once", reply: done(), costUsd: 3 }] }),
    });
    expect([run.status, roles(run), run.cost.usd, run.receipts.length]).toEqual([
      "succeeded",
      ["architect", "developer", "reviewer"],
      3,
      1,
    ]);
    expect(run.steps.every(({ status }) => status === "ok")).toBe(true);
    expect((await y.railyard.pageLog({ ...y.address(run), search: "Said once" })).entries).toHaveLength(1);
  });

  it("keeps its work over a restart of the worker, and moves a stopped run only when it is resumed", async () => {
    const y = await crew();
    const one = await y.join("one");
    const gate = y.box.gate();
    const line = `test -e a || { echo half >a; echo Working; ${gate.wait}; }; grep -q "Answer: Yes" || echo "LOOP_BLOCKED: Sure?"`;
    const run = await y.start({ agent: line, checks: ["grep half a"] });
    await y.logged(run, /^Working/);
    expect(await one.stop()).toBe("stopped");
    await one.start();
    expect(await y.settled(run)).toMatchObject({ status: "waiting", reason: "question", worker: "one" });

    await y.join("two");
    await y.lose(one);
    expect(await standing(y, run)).toEqual(["waiting", "question", "one"]);
    await expect(y.railyard.recoverRun({ ...y.address(run), action: "diff" })).rejects.toMatchObject({
      code: "worker_away",
    });
    expect((await y.railyard.diagnoseRun(y.address(run))).recommendation).toBe("answer_question");
    expect(await y.resume(run, { answer: "Yes" })).toMatchObject({ status: "succeeded", worker: "two" });
  });

  it("cancels a run whose worker is lost, which ends the agent when it returns", async () => {
    const y = await crew();
    const one = await y.join("one");
    const run = await y.start({ agent: `echo half >a; echo Working; ${y.box.gate().wait}` });
    await y.logged(run, /^Working/);
    await y.lose(one);
    await y.railyard.cancelRun(y.address(run));
    expect(await standing(y, run)).toEqual(["cancelled", "cancelled", null]);
    one.isCut = false;
    await eventually(() => readdirSync(one.box.file("data/worktrees"))).toEqual([]);
    await eventually(() => one.said.join("\n")).toContain("had not sent is kept in");
  });

  it("leaves a branch that the user has checked out where it is", async () => {
    const y = await crew();
    await y.join("one");
    const gate = y.box.gate();
    const started = await y.start({ agent: `${agent}; echo Working; ${gate.wait}` });
    await y.logged(started, /^Working/);
    y.repo.git("switch", "--quiet", (await y.railyard.getRun(y.address(started))).branch);
    await gate.open();
    const run = await y.settled(started);
    expect([run.status, warningCodes(run)]).toEqual(["succeeded", ["branch_left"]]);
    expect([y.repo.git("status", "--short"), y.repo.filesIn("HEAD"), y.repo.filesIn(run.commit)]).toEqual([
      "",
      ["README.md"],
      ["README.md", "a"],
    ]);
  });
});

describe("a worker's token", () => {
  it("is good for nothing else, for one process, and until it is revoked", async () => {
    const y = await crew();
    const one = await y.join("one");
    const { fetch } = y.railyard;
    const url = "http://localhost";
    await expect(connect({ url, token: one.token, fetch }).listProjects()).rejects.toMatchObject({
      code: "tier_required",
    });
    const { signal } = new AbortController();
    const other = { url, fetch, signal, env: { ...one.box.env, RAILYARD_HOME: one.box.file("other") } };
    await expect(work({ ...other, token: y.railyard.token })).rejects.toMatchObject({ code: "worker_required" });
    await expect(y.railyard.addWorker({ name: "one" })).rejects.toMatchObject({ code: "name_taken" });

    const run = await y.start({
      agent: `test -e ${y.box.file("moved")} || { echo Working; ${y.box.gate().wait}; }; ${agent}`,
    });
    await y.logged(run, /^Working/);
    y.box.at(y.box.root).write({ moved: "" });
    const first = one.ended;
    await one.start({ env: other.env });
    expect(await first).toBe("worker_replaced");
    expect((await y.settled(run)).worktree).toContain(one.box.file("other"));

    await y.railyard.removeWorker({ name: "one" });
    expect([await one.ended, await y.states()]).toEqual(["unauthorized", {}]);
    expect((await y.decide(run, "discard")).decision).toBe("discarded");
  });

  it("reaches no other worker's run, no ref but its run's and no file outside the run's folder", async () => {
    const y = await crew();
    const [one, two] = [await y.join("one"), await y.join("two", { labels: ["other"] })];
    await y.railyard.drainWorker({ name: "two", draining: true });
    const sessions = new Map();
    for (const worker of [one, two]) worker.losesAnswer = (_name, { session }) => void sessions.set(worker, session);
    const { runId, repositoryId, commit } = await y.run({ agent });
    y.tick(1);
    await eventually(() => sessions.size).toBe(2);
    async function call(worker, name, body) {
      const headers = { authorization: `Bearer ${worker.token}` };
      const init = {
        method: "POST",
        headers,
        body: JSON.stringify({ session: sessions.get(worker), runId, repositoryId, ...body }),
      };
      return (await (await y.railyard.fetch(new Request(`http://localhost/api/worker/${name}`, init))).json())?.error;
    }
    expect(await call(two, "site", {})).toBe("attempt_fenced");
    expect(await call(one, "site", {})).toBeUndefined();
    expect(await call(one, "unpack", { crate: "c", want: [], refs: { "refs/heads/main": commit } })).toBe(
      "invalid_request",
    );
    expect(await call(one, "recordings", { pieces: [{ path: "../x/stdout", offset: 0, data: "" }] })).toBe(
      "invalid_request",
    );
    expect(y.repo.filesIn("main")).toEqual(["README.md"]);
  });
});
