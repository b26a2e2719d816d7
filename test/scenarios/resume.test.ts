import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { cliIn, freestyle } from "../support/cli.ts";
import { desk } from "../support/deliveries.ts";
import { done, script } from "../support/replies.ts";
import { scratch } from "../support/scratch.ts";
import { roles, trail, warningCodes, yard } from "../support/yard.ts";

const told = ({ steps }) => steps.map(({ stepId, action, paid }) => `${stepId} ${paid ? "pays" : action}`);

async function awaitingApproval() {
  const y = await yard();
  await y.configure({ approvalBeforeArchive: true });
  const run = await y.run({ script: script({ fixer: [{ files: { more: "" }, reply: done() }] }) });
  /** Resumes, and holds what happens to what was said beforehand. */
  async function resumeAsTold(request) {
    const before = await y.settled(run);
    const plan = await y.railyard.planResume({ ...y.address(run), ...request });
    const after = await y.resume(run, request);
    expect(after.steps.slice(before.steps.length).map(({ stepId }) => stepId)).toEqual(
      plan.steps.map(({ stepId }) => stepId),
    );
    expect(after.calls.length - before.calls.length).toBe(plan.steps.filter(({ paid }) => paid).length);
    return { plan, after };
  }
  return { ...y, run, resumeAsTold };
}

describe("a resume does what it said beforehand", () => {
  it("an approval calls no provider", async () => {
    const { plan, after } = await (await awaitingApproval()).resumeAsTold({ approve: ["approval"] });
    expect([after.status, ...told(plan)]).toEqual(["succeeded", "approval runs", "archive runs"]);
  });

  it("a request for a change pays the fixer and the reviewer, and asks again", async () => {
    const { plan } = await (await awaitingApproval()).resumeAsTold({ answer: "Add more." });
    expect(told(plan)).toEqual([
      "approval runs",
      "fixer pays",
      "verify runs",
      "commit runs",
      "reviewer pays",
      "approval waits",
    ]);
  });

  it("invalidating the checks runs them again, and reuses the review", async () => {
    const { plan, after } = await (await awaitingApproval()).resumeAsTold({ invalidate: ["verify"] });
    expect(told(plan)).toEqual(["verify runs", "commit runs", "reviewer reuses", "approval waits"]);
    expect([plan.steps[0].why, after.receipts.length]).toEqual(["It was invalidated.", 2]);
  });

  it("invalidating the review pays for that alone, and once", async () => {
    const { resumeAsTold } = await awaitingApproval();
    expect(told((await resumeAsTold({ invalidate: ["reviewer"] })).plan)).toEqual(["reviewer pays", "approval waits"]);
    expect((await resumeAsTold({ approve: true })).after.status).toBe("succeeded");
  });

  it("an edit by hand is saved, verified, reviewed and approved anew", async () => {
    const { box, repo, run, railyard, address, resumeAsTold } = await awaitingApproval();
    expect((await railyard.diagnoseRun(address(run))).evidence).toMatchObject({
      checks: { valid: true },
      review: { valid: true },
    });
    box.at(run.worktree).write({ "hello.txt": "by hand\n" });
    expect(await railyard.diagnoseRun(address(run))).toMatchObject({
      scope: { editedFiles: ["hello.txt"] },
      evidence: { checks: { valid: false }, review: { valid: false } },
      resumePhase: "verify",
    });
    const { plan, after } = await resumeAsTold({ approve: true });
    expect([plan.editedFiles, ...told(plan)]).toEqual([
      ["hello.txt"],
      "verify runs",
      "commit runs",
      "reviewer pays",
      "approval waits",
    ]);
    expect(warningCodes(after)).toEqual(["edited_by_hand"]);
    expect(repo.git("show", `${/refs\/\S+(?=\.)/.exec(after.warnings[0].message)[0]}:hello.txt`)).toBe("by hand");
    expect(repo.git("show", `${(await resumeAsTold({ approve: true })).after.commit}:hello.txt`)).toBe("by hand");
  });
});

it("pays for nothing when a run that was cancelled after its review is resumed on the same files", async () => {
  const { run, railyard, address, resume } = await awaitingApproval();
  await railyard.cancelRun(address(run));
  await resume(run);
  expect(roles(await resume(run, { approve: true }))).toEqual(["architect", "developer", "reviewer"]);
});

it("keeps a requested change when the files were edited before the fixer got to it", async () => {
  const { box, railyard, address, run: launch, resume, configure } = await yard();
  await configure({ approvalBeforeArchive: true });
  const run = await launch({ script: script({ fixer: [{ failure: { kind: "error", message: "No." } }] }) });
  await resume(run, { answer: "Make it louder." });
  box.at(run.worktree).write({ ".editorconfig": "" });
  expect(told(await railyard.planResume(address(run)))[0]).toBe("fixer pays");
});

it("refuses an answer that no agent would hear", async () => {
  const { railyard, address, start, logged } = await yard();
  const run = await start({ agent: "touch a", checks: ["echo checking; sleep 600"] });
  await logged(run, /checking/);
  await railyard.cancelRun(address(run));
  await expect(railyard.resumeRun({ ...address(run), answer: "Rename it." })).rejects.toThrow(
    /No agent.*railyard revise/,
  );
});

it("refuses to go on without a variable of the launch, and warns of another value", async () => {
  const { box, railyard, address, run: launch, resume, configure } = await yard();
  await configure({ variables: ["MY_DB"] });
  const run = await launch({
    agent: "touch a",
    checks: ['test "$MY_DB" != staging'],
    env: { ...box.env, MY_DB: "staging" },
  });
  await expect(railyard.resumeRun(address(run))).rejects.toThrow("MY_DB, which is not set here");
  expect(warningCodes(await resume(run, { env: { ...box.env, MY_DB: "other" } }))).toEqual(["variables_changed"]);
});

it("refuses a request that does not fit, and changes nothing", async () => {
  const { run, railyard, address, settled } = await awaitingApproval();
  for (const [request, code, words] of [
    [{}, "answer_required", "--approve"],
    [{ approve: ["verify"] }, "invalid_resume_request", 'but at "approval"'],
    [{ approve: true, recover: ["developer"] }, "invalid_resume_request", 'but at "approval"'],
    [{ invalidate: ["fixer"] }, "invalid_resume_request", "It has run: prepare, architect"],
    [{ invalidate: ["verify", "verify"] }, "invalid_resume_request", "twice"],
    [{ approve: true, force: true }, "invalid_resume_request", "force"],
  ])
    await expect(railyard.resumeRun({ ...address(run), ...request })).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  expect(await settled(run)).toEqual(run);
});

it("goes back to an invalidated step after a set-up that failed on the way", async () => {
  const { box, run, resume, configure } = await yard();
  const broken = box.file("broken");
  await configure({ teardown: ["true"] });
  const failed = await run({
    agent: `test -f ${broken}.once && touch b; touch a`,
    setup: [`! test -f ${broken}`],
    checks: ["test -f b || pytest"],
  });
  box.at(box.root).write({ broken: "", "broken.once": "" });
  expect((await resume(failed)).reason).toBe("setup_failed");
  rmSync(broken);
  const result = await resume(failed, { invalidate: ["developer"] });
  expect(trail(result).slice(-5)).toEqual([
    "prepare:ready",
    "developer:done",
    "verify:passed",
    "commit:committed",
    "teardown:done",
  ]);
});

it("keeps a run's evidence, in pages, when its worktree is gone", async () => {
  const { railyard, address, run: launch } = await yard();
  const run = await launch({ agent: "echo said; echo muttered >&2; touch a", checks: ["seq 30000; exit 1"] });
  rmSync(run.worktree, { recursive: true });
  expect(await railyard.diagnoseRun(address(run))).toMatchObject({
    recommendation: "inspect_saved_evidence",
    resumePhase: null,
  });
  await expect(railyard.resumeRun(address(run))).rejects.toMatchObject({
    code: "runtime_scope_unavailable",
    message: expect.stringContaining(run.snapshot),
  });

  async function pages(query) {
    const all = [];
    for (let cursor; cursor !== null; cursor = all.at(-1).nextCursor)
      all.push(await railyard.readEvidence({ ...address(run), ...query, cursor }));
    return all;
  }
  const listed = await pages({ limit: 4 });
  const items = listed.flatMap((page) => page.items);
  expect([listed.length, items.map(({ kind }) => kind).join(" ")]).toEqual([
    3,
    "attempt attempt call attempt check check attempt call attempt check",
  ]);
  const texts = async (index, section) => (await pages({ id: items[index].id, section })).map(({ text }) => text);
  const output = await texts(4, "stdout");
  expect([output.length, output.join("")]).toEqual([
    3,
    Array.from({ length: 30_000 }, (_, n) => `${n + 1}\n`).join(""),
  ]);
  expect([await texts(2, "stdout"), await texts(2, "stderr"), await texts(2, "source")]).toEqual([
    ["said\n"],
    ["muttered\n"],
    [expect.stringContaining("Add a greeting")],
  ]);
  for (const query of [
    { id: "../x" },
    { cursor: "x" },
    { id: items[0].id, section: "stderr" },
    { id: items[4].id, section: "stdout", cursor: "-1" },
  ])
    await expect(railyard.readEvidence({ ...address(run), ...query })).rejects.toMatchObject({
      code: "evidence_not_found",
    });
});

it("settles a delivery whose pull request failed, and does nothing the second time", async () => {
  const d = await desk({ forge: true });
  d.forge.failures.create = [new Error("The forge is down")];
  const run = await d.run({ agent: "touch a", openPullRequest: true });
  expect(await d.railyard.diagnoseRun(d.address(run))).toMatchObject({ recommendation: "prepare_delivery" });
  const settled = await d.railyard.settleRun(d.address(run));
  expect(await d.railyard.settleRun(d.address(run))).toEqual(settled);
  expect([settled.decision, d.hub.prs.length, roles(await d.settled(run))]).toEqual(["pr_draft", 1, ["developer"]]);
  expect(await d.railyard.diagnoseRun(d.address(run))).toMatchObject({ recommendation: "inspect_delivery" });
});

it("takes a failed run through diagnose, evidence, dismiss, repair and resume on the command line", async () => {
  const box = scratch();
  const cli = cliIn(box, box.repository().path);
  const [{ runId }] = (await cli(["run", "a b", "--json", ...freestyle("echo helo >a", "grep -x hello a")])).json.runs;
  const out = async (...args) => (await cli([args[0], runId, ...args.slice(1)])).stdout;
  expect(await out("diagnose")).toMatch(
    new RegExp(`repair_before_retry[\\s\\S]*Next +railyard repair ${runId} inspect`),
  );
  expect(await out("evidence", /(\S+) +check/.exec(await out("evidence"))[1], "--section", "source")).toBe(
    "grep -x hello a\n",
  );
  expect((await cli(["settle", runId, "--json"])).json.error).toBe("runtime_settlement_blocked");
  await out("dismiss");
  const listed = async (...flags) => (await cli(["runs", "--json", ...flags])).json.runs.length;
  expect([await listed(), await listed("--all")]).toEqual([0, 1]);

  expect(await out("repair")).toContain("check-1  grep -x hello a");
  expect(await out("repair", "files", ".")).toBe("README.md\na\n");
  const [, hash] = /Hash: (\w+)/.exec((await cli(["repair", runId, "read", "a"])).stderr);
  expect((await cli(["repair", runId, "patch", "a"])).code).toBe(64);
  expect((await cli(["repair", runId, "check"])).code).toBe(1);
  expect(
    await out("repair", "patch", "a", "--hash", hash, "--old", "helo", "--new", "hello", "--reason", "Typo"),
  ).toContain("applied");
  expect((await cli(["repair", runId, "check"])).code).toBe(0);
  expect(await out("repair", "history")).toMatch(/passed +check check-1.*\n.*applied +patch a +Typo\n.*failed/);
  expect(await out("resume", "--dry-run")).toMatch(
    /^Edited since the run stopped: a\n.*\n +verify +runs +The files were edited/,
  );
  expect([(await cli(["resume", runId])).code, await listed()]).toEqual([0, 1]);
});
