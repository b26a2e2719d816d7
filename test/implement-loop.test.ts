import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { done, plan, rejection, review, script } from "./support/replies.ts";
import { roles, trail, warningCodes, yard } from "./support/yard.ts";

const spec = "# Greet\n\nSay hello.\n\n## Acceptance criteria\n\n- It greets\n- It is polite\n";
const met = (criterionId) => ({ criterionId, status: "met", evidence: "hello.txt" });

it("plans, builds, verifies, reviews and archives, and gives the repository only the change", async () => {
  const { box, repo, railyard, projectId, run } = await yard();
  const keep = (role) => `cat >${box.file(role)}`;
  const result = await run({
    specs: [spec],
    script: {
      architect: [{ shell: keep("architect"), reply: plan({ design: "Use a heredoc." }), costUsd: 0.1 }],
      developer: [
        { shell: keep("developer"), files: { "hello.txt": "hello\n" }, reply: done("Trust me."), costUsd: 0.2 },
      ],
      reviewer: [{ shell: keep("reviewer"), reply: review({ acceptance: [met("AC1"), met("AC2")] }), costUsd: 0.3 }],
    },
  });
  expect(trail(result)).toEqual([
    "prepare:ready",
    "architect:planned",
    "developer:done",
    "verify:passed",
    "commit:committed",
    "reviewer:approved",
    "archive:done",
  ]);
  expect(result).toMatchObject({
    cost: { kind: "reported", usd: 0.6 },
    plan: { design: "Use a heredoc." },
    review: { score: 90 },
  });
  expect(repo.filesIn(result.commit)).toEqual(["README.md", "hello.txt"]);
  expect(await railyard.getSpec({ projectId, specId: 1 })).toMatchObject({ status: "on_review" });

  const prompts = ["architect", "developer", "reviewer"].map((role) => readFileSync(box.file(role), "utf8"));
  for (const prompt of prompts) {
    expect(prompt).toContain("- AC2: It is polite");
    expect(prompt).not.toContain(repo.path);
    expect(prompt).not.toContain("{{");
  }
  expect(prompts[1]).toContain("Use a heredoc.");
  expect(prompts[1]).toMatch(/Do not commit, stash, switch .* push/);
  expect(prompts[2]).toMatch(/`true` passed[\s\S]*Trust me\.[\s\S]*\+hello/);
});

describe("structured replies", () => {
  it("reads JSON from the end of a command's prose", async () => {
    const { box, run } = await yard();
    const fenced = (reply) => `I looked {around}.\n\n\`\`\`json\n${JSON.stringify(reply, null, 2)}\n\`\`\`\n`;
    box
      .at(box.root)
      .write({ architect: fenced(plan()), developer: "Done, no JSON.", reviewer: JSON.stringify(review()) });
    const agent = `test $RAILYARD_ACCESS = read || touch hello.txt; cat ${box.root}/$RAILYARD_ROLE`;
    expect(await run({ agent, loopId: "implement" })).toMatchObject({ status: "succeeded", calls: [{}, {}, {}] });
  });

  it("gives a malformed one a repair turn that says what was wrong", async () => {
    const { box, run } = await yard();
    const result = await run({
      specs: [spec],
      script: script({
        architect: [{ text: "Sounds good!" }, { reply: plan() }],
        reviewer: [
          { reply: review() },
          { shell: `cat >${box.file("repair")}`, reply: review({ acceptance: [met("AC1"), met("AC2")] }) },
        ],
      }),
    });
    expect(roles(result)).toEqual(["architect", "architect", "developer", "reviewer", "reviewer"]);
    expect(readFileSync(box.file("repair"), "utf8")).toContain("exactly one entry for AC2");
    expect(result.status).toBe("succeeded");
  });

  it("stops after that one repair turn", async () => {
    const { run } = await yard();
    const result = await run({ script: script({ reviewer: [{ text: "LGTM" }] }) });
    expect(result).toMatchObject({ status: "failed", reason: "invalid_reply", commit: null });
    expect(roles(result).slice(2)).toEqual(["reviewer", "reviewer"]);
  });
});

describe("the review", () => {
  it("changes nothing, even if the reviewer writes", async () => {
    const { repo, run } = await yard();
    const result = await run({
      script: script({ reviewer: [{ shell: "echo mine >hello.txt; touch notes; rm README.md", reply: review() }] }),
    });
    expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("hello.txt");
    expect(repo.git("-C", result.worktree, "status", "--porcelain")).toBe("");
    expect(warningCodes(result)).toEqual(["read_only_violated"]);
  });

  it("must reach thresholds that the project has raised, and is not paid for again on the same code", async () => {
    const { run, configure } = await yard();
    await configure({ "review.security": 95 });
    const result = await run({ script: script({ fixer: [{ reply: done("Nothing to fix.") }] }) });
    expect(result).toMatchObject({
      reason: "review_rejected",
      message: expect.stringMatching(/fixer makes no progress[\s\S]*security score is 90/),
    });
    expect(roles(result)).toEqual(["architect", "developer", "reviewer", "fixer"]);
    expect(result.receipts).toHaveLength(1);
  });

  it("leaves a material exception to a person", async () => {
    const { run, resume } = await yard();
    const exception = { reason: "No TTY here.", impact: "No colours.", material: true };
    const acceptance = [{ criterionId: "AC1", status: "exception", evidence: "hello.txt", exception }];
    const waiting = await run({ script: script({ reviewer: [{ reply: review({ acceptance }) }] }) });
    expect(waiting).toMatchObject({
      status: "waiting",
      reason: "approval",
      message: expect.stringContaining("No colours."),
    });
    expect(warningCodes(await resume(waiting, { approve: ["approval"] }))).toEqual(["acceptance_exception"]);
  });

  it("gets new attempts from a resume", async () => {
    const { run, resume, configure } = await yard();
    await configure({ maxAttempts: 1 });
    const failed = await run({
      script: script({
        reviewer: [{ reply: rejection() }, { reply: rejection() }, { reply: review() }],
        fixer: [{ files: { "hello.txt": "2" } }, { files: { "hello.txt": "3" } }],
      }),
    });
    expect(failed.reason).toBe("review_rejected");
    const result = await resume(failed);
    expect(result.status).toBe("succeeded");
    expect(roles(result).slice(failed.calls.length)).toEqual(["fixer", "reviewer"]);
  });
});

describe("questions", () => {
  const unsure = { reply: plan({ confidence: "low", question: "Which language?" }) };

  it("investigates once more, then waits without a slot, and plans again with the answer", async () => {
    const { box, railyard, address, run, resume } = await yard();
    const architect = [unsure, unsure, { shell: `cat >${box.file("replan")}`, reply: plan() }];
    const waiting = await run({ script: script({ architect }), parallel: 1 });
    expect(waiting).toMatchObject({
      status: "waiting",
      reason: "question",
      decision: "building",
      message: "Which language?",
    });
    expect(roles(waiting)).toEqual(["architect", "architect"]);
    expect((await run({ specs: ["Another"], script: script(), parallel: 1 })).status).toBe("succeeded");

    await expect(railyard.resumeRun(address(waiting))).rejects.toMatchObject({ code: "answer_required" });
    const languages = ["Welsh", "Irish"];
    const answers = await Promise.allSettled(languages.map((answer) => resume(waiting, { answer })));
    const winner = answers.findIndex(({ status }) => status === "fulfilled");
    expect([answers[winner], answers[1 - winner]]).toMatchObject([
      { value: { status: "succeeded" } },
      { reason: { code: "runtime_run_active" } },
    ]);
    expect(readFileSync(box.file("replan"), "utf8").match(/Question: Which language\?\nAnswer: \w+/g)).toEqual([
      `Question: Which language?\nAnswer: ${languages[winner]}`,
    ]);
  });

  it("goes on with assumptions where the project says so", async () => {
    const { run, configure } = await yard();
    await configure({ onLowConfidence: "proceed" });
    expect(roles(await run({ script: script({ architect: [unsure] }) }))).toEqual([
      "architect",
      "architect",
      "developer",
      "reviewer",
    ]);
  });

  it("lets a freestyle agent ask with its last line", async () => {
    const { repo, run, resume } = await yard();
    const waiting = await run({ agent: "grep '^Answer' >answer || echo 'LOOP_BLOCKED: Which port?'" });
    expect(waiting).toMatchObject({ reason: "question", message: "Which port?" });
    expect(repo.git("show", `${(await resume(waiting, { answer: "8080" })).commit}:answer`)).toBe("Answer: 8080");
  });
});

describe("approvals", () => {
  async function waitingForApproval(turns) {
    const context = await yard();
    await context.configure({ approvalBeforeArchive: true });
    return { ...context, waiting: await context.run({ script: script(turns) }) };
  }

  it("costs no call", async () => {
    const { waiting, resume } = await waitingForApproval();
    expect(waiting).toMatchObject({ status: "waiting", reason: "approval", commit: null });
    await expect(resume(waiting, { approve: ["reviewer"] })).rejects.toMatchObject({ code: "invalid_resume_request" });
    expect(await resume(waiting, { approve: ["approval"] })).toMatchObject({
      status: "succeeded",
      calls: waiting.calls,
    });
  });

  it("sends a note to the fixer, and asks again", async () => {
    const { repo, waiting, resume } = await waitingForApproval({ fixer: [{ shell: "grep -m1 -o Shout >hello.txt" }] });
    const again = await resume(waiting, { answer: "Shout it" });
    expect(again.reason).toBe("approval");
    expect(repo.git("show", `${(await resume(again, { approve: ["approval"] })).commit}:hello.txt`)).toBe("Shout");
  });

  it("does not cover an edit made after it was asked for", async () => {
    const { waiting, resume } = await waitingForApproval();
    writeFileSync(join(waiting.worktree, "hello.txt"), "edited by hand\n");
    const again = await resume(waiting, { approve: ["approval"] });
    expect(again).toMatchObject({ status: "waiting", reason: "approval", receipts: [{}, {}] });
    expect(roles(again).slice(-2)).toEqual(["reviewer", "reviewer"]);
  });
});

describe("unfinished work", () => {
  const incomplete = { outcome: "incomplete", summary: "Half.", remaining: ["The docs"] };

  it("goes back to the developer, up to the limit", async () => {
    const { run } = await yard();
    const result = await run({ script: script({ developer: [{ shell: "echo x >>hello.txt", reply: incomplete }] }) });
    expect(result).toMatchObject({ reason: "work_incomplete", message: expect.stringContaining("The docs") });
    expect(roles(result)).toEqual(["architect", "developer", "developer", "developer"]);
  });

  it("stops at once if nothing changed", async () => {
    const { run } = await yard();
    expect(await run({ script: script({ developer: [{ reply: incomplete }] }) })).toMatchObject({
      reason: "no_progress",
      calls: [{}, {}],
    });
  });
});

describe("the budget", () => {
  it("makes a run wait before a call past its limit, and go on without repeating one", async () => {
    const { run, resume } = await yard();
    const developer = [{ files: { "hello.txt": "" }, costUsd: 2 }];
    const waiting = await run({
      maxCostUsd: 3,
      script: script({ architect: [{ reply: plan(), costUsd: 2 }], developer }),
    });
    expect(waiting).toMatchObject({ status: "waiting", reason: "budget", decision: "building", cost: { usd: 4 } });
    await expect(resume(waiting, { maxCostUsd: 4 })).rejects.toMatchObject({ code: "invalid_resume_request" });
    expect(roles(await resume(waiting, { maxCostUsd: 5 }))).toEqual(["architect", "developer", "reviewer"]);
  });

  it("counts a failed call", async () => {
    const { run } = await yard();
    const result = await run({
      script: { architect: [{ costUsd: 0.5, failure: { kind: "login", message: "Expired" } }] },
    });
    expect(result).toMatchObject({ reason: "provider_login", cost: { usd: 0.5 }, calls: [{ status: "failed" }] });
  });

  it("is refused for a provider that reports no cost", async () => {
    const { start } = await yard();
    await expect(start({ agent: "true", maxCostUsd: 1 })).rejects.toMatchObject({ code: "cost_cap_unsupported" });
  });
});

describe("in a repository with OpenSpec", () => {
  const files = { "openspec/specs/.gitkeep": "" };
  const requirement = (change) => ({
    capability: "greeting",
    change,
    name: "Greets visitors",
    text: "The system SHALL greet each visitor.",
    scenarios: [{ name: "A visit", when: "someone arrives", outcome: "they read hello" }],
  });

  it("repairs a delta that could not be applied, archives the change, and verifies that tree without a second review", async () => {
    const { repo, run } = await yard({ files });
    const architect = ["modified", "added"].map((change) => ({ reply: plan({ requirements: [requirement(change)] }) }));
    const result = await run({ script: script({ architect }) });
    expect(roles(result)).toEqual(["architect", "architect", "developer", "reviewer"]);
    expect(repo.git("show", `${result.commit}:openspec/specs/greeting/spec.md`)).toContain(
      "### Requirement: Greets visitors",
    );
    const tasks = repo.filesIn(result.commit).filter((path) => path.endsWith("tasks.md"));
    expect(tasks).toEqual([expect.stringMatching(/^openspec\/changes\/archive\/.*spec-1-add-a-greeting/)]);
    expect(repo.git("show", `${result.commit}:${tasks[0]}`)).toContain("- [x] 1. Write hello.txt");
    expect(result.receipts.map(({ tree }) => tree)).toEqual([expect.any(String), repo.treeOf(result.commit)]);
  });

  it("takes the quick loop to an archived change with no reviewer, and stops it at the first failure", async () => {
    const { repo, run } = await yard({ files });
    const architect = [{ reply: plan({ requirements: [requirement("added")] }) }];
    const quick = { loopId: "quick-openspec", script: script({ architect }) };
    const [passed, failed] = await Promise.all([run(quick), run({ ...quick, specs: ["Fail"], checks: ["false"] })]);
    expect([passed.verifiedTree, roles(passed)]).toEqual([repo.treeOf(passed.commit), ["architect", "developer"]]);
    expect(repo.git("show", `${passed.commit}:openspec/specs/greeting/spec.md`)).toContain("Greets visitors");
    expect([failed.reason, roles(failed)]).toEqual(["checks_failed", ["architect", "developer"]]);
  });

  it("does not take a plan alone for a change", async () => {
    const { run } = await yard({ files });
    expect(await run({ script: script({ developer: [{ reply: done() }] }) })).toMatchObject({ reason: "no_changes" });
  });
});
