import { expect, it } from "vitest";
import { connect } from "../../apps/server/src/index.ts";
import { scriptedProvider } from "../../packages/kernel/src/testing.ts";
import { agent, loopOf, publish, shell, twoBranches } from "../support/loops.ts";
import { done, plan, rejection, review, script } from "../support/replies.ts";
import { trail, warningCodes, yard } from "../support/yard.ts";

const plugin = { id: "strong", apiVersion: 1, setup: () => ({ providers: [{ ...scriptedProvider, id: "strong" }] }) };
const writes = (text, fields) => ({ files: { "hello.txt": text }, reply: done(), ...fields });
const callers = ({ calls }) => calls.map(({ provider, role }) => `${provider} ${role}`);

async function tiers(cheap, strong, options = {}) {
  const it = await yard({ plugins: [plugin] });
  const loopId = options.definition ? await publish(it.railyard, options.definition) : (options.loopId ?? "freestyle");
  const ended = await it.run({
    script: cheap,
    providers: { strong: { script: strong } },
    strongRepair: { provider: "strong" },
    checks: options.checks ?? ["grep -x hello hello.txt"],
    writeScope: options.writeScope,
    loopId,
  });
  return { ...it, ended };
}

it("makes no strong call when the cheap model passes", async () => {
  const { ended } = await tiers({ developer: [writes("hello")] }, { fixer: [writes("hello")] });
  expect([ended.status, callers(ended)]).toEqual(["succeeded", ["scripted developer"]]);
  expect(ended.receipts.at(-1).strongRepair).toMatchObject({ after: null, strong: { calls: 0 } });
});

it("makes exactly one when its proof fails, and the receipt says what each tier cost", async () => {
  const { ended, railyard, projectId } = await tiers(
    { developer: [writes("helo", { costUsd: 0.01 })], fixer: [writes("hello")] },
    { fixer: [{ ...writes("hello", { costUsd: 2 }), ifPrompt: "grep -x hello" }] },
  );
  expect([ended.status, callers(ended)]).toEqual(["succeeded", ["scripted developer", "strong fixer"]]);
  const strongRepair = {
    after: { stepId: "verify", reason: "checks_failed" },
    cheap: { agents: ["scripted"], calls: 1, cost: { kind: "reported", usd: 0.01 } },
    strong: { agents: ["strong"], calls: 1, cost: { kind: "reported", usd: 2 } },
  };
  expect(ended.receipts.at(-1)).toMatchObject({ tree: ended.verifiedTree, strongRepair });
  const { proof } = await railyard.getPacket({ projectId, deliveryId: ended.deliveryId });
  expect(proof["app-verified"].receipt.strongRepair).toEqual(strongRepair);
});

it.each([
  [
    "cannot be read",
    { architect: [{ text: "No JSON." }] },
    ["scripted architect", "scripted architect", "strong architect", "scripted developer", "scripted reviewer"],
  ],
  [
    "is a failure",
    { developer: [{ failure: { kind: "turns", message: "Too many." } }] },
    ["scripted architect", "scripted developer", "strong developer", "scripted reviewer"],
  ],
  [
    "is rejected",
    { reviewer: [{ reply: rejection() }, { reply: review() }] },
    ["scripted architect", "scripted developer", "scripted reviewer", "strong fixer", "scripted reviewer"],
  ],
])("makes exactly one when the cheap model's output %s", async (_, cheap, expected) => {
  const strong = { architect: [{ reply: plan() }], developer: [writes("hello")], fixer: [writes("hello\nand more")] };
  const { ended } = await tiers(script(cheap), strong, { loopId: "implement" });
  expect([ended.status, callers(ended)]).toEqual(["succeeded", expected]);
});

it.each([
  ["the repair fails", writes("hullo"), "checks_failed"],
  ["the repairer is out of quota", { failure: { kind: "quota", message: "Used up." } }, "repairer_unavailable"],
  ["the repairer is down", { failure: { kind: "outage", message: "503" } }, "repairer_unavailable"],
])("goes to a person, with no second try, when %s", async (_, turn, reason) => {
  const { ended } = await tiers(
    { developer: [writes("helo")], fixer: [writes("hello")] },
    { fixer: [turn, writes("hello")] },
  );
  expect(ended).toMatchObject({ status: "failed", reason, resumeAt: null });
  expect(callers(ended)).toEqual(["scripted developer", "strong fixer"]);
});

it.each([
  ["could not run", ["no-such-tool"], writes("hello"), { reason: "environment_failed" }],
  ["was blocked", undefined, writes("hello", { shell: "git init -q inner" }), { reason: "nested_repository" }],
  ["does not exist", [], writes("helo"), { verifiedTree: null, decision: "on_review" }],
])("calls no strong model for a proof that %s", async (_, checks, turn, expected) => {
  const { ended } = await tiers({ developer: [turn] }, { fixer: [writes("hello")] }, { checks });
  expect(ended).toMatchObject(expected);
  expect(callers(ended)).toEqual(["scripted developer"]);
});

it("holds both tiers to the write scope, and only a person lets a file through", async () => {
  const { ended, resume, box, repo } = await tiers(
    { developer: [{ files: { "hello.txt": "helo", "docs/a.md": "a", "docs/secret.md": "b" } }] },
    { fixer: [{ files: { "hello.txt": "hello", "ci.yml": "" } }] },
    { writeScope: ["*.txt", "docs/", "!docs/secret.md"] },
  );
  expect(ended).toMatchObject({
    reason: "approval",
    message: expect.stringContaining("changes docs/secret.md, outside"),
  });
  expect(callers(ended)).toEqual(["scripted developer"]);
  const again = await resume(ended, { approve: true });
  expect(again.message).toContain("changes ci.yml, outside");
  box.at(again.worktree).sh("rm ci.yml");
  const finished = await resume(again);
  expect(repo.filesIn(finished.commit)).toEqual(["README.md", "docs/a.md", "docs/secret.md", "hello.txt"]);
  expect([callers(finished).length, warningCodes(finished)]).toEqual([2, expect.arrayContaining(["outside_scope"])]);
});

it("keeps an approval that was given before the repair, and says that the code has changed since", async () => {
  const definition = loopOf({
    check: ["verify", {}, { passed: "agree", failed: "failed", no_changes: "write" }],
    write: shell("echo hello >hello.txt; : {{spec.id}}", "check"),
    agree: ["gate", { ask: "approval" }, { approved: "save", rejected: "failed" }],
    save: ["commit", {}, { committed: "done", changed: "check", rejected: "failed" }],
  });
  definition.edges[0].to = "write";
  const { ended, resume, repo } = await tiers({}, { fixer: [{ files: { NOTICE: "x" } }] }, { definition });
  repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\ntest -e NOTICE\n" });
  const finished = await resume(ended, { approve: true });
  expect(trail(finished).slice(-5)).toEqual([
    "save:rejected",
    "strong-repair:done",
    "check:passed",
    "agree:approved",
    "save:committed",
  ]);
  expect(warningCodes(finished)).toEqual(["changed_after_approval"]);
});

it("leaves a failure that the loop expects alone, counts the branches, and does not try again after an overflow", async () => {
  const definition = loopOf({
    test: shell("touch test.sh", "red"),
    red: ["verify", {}, { passed: "failed", failed: "split", no_changes: "failed" }],
    ...twoBranches(),
  });
  const cheap = { coder: [writes("helo", { costUsd: 1 })], writer: [{ costUsd: 2 }] };
  const overflow = { ...writes("hello"), failure: { kind: "context_overflow", message: "Too long." } };
  const { ended } = await tiers(cheap, { fixer: [overflow] }, { definition });
  expect([ended.reason, callers(ended).slice(2)]).toEqual(["context_overflow", ["strong fixer"]]);
  expect(ended.receipts.at(-1).strongRepair.cheap).toMatchObject({ calls: 2, cost: { usd: 3 } });
});

it("holds a commit to the write scope in a project without checks, and lets only admin through", async () => {
  const definition = loopOf({
    work: agent("developer", "save"),
    save: ["commit", {}, { committed: "done", changed: "failed", rejected: "failed" }],
  });
  const { ended, railyard, address } = await tiers(
    { developer: [writes("a")] },
    {},
    { definition, checks: [], writeScope: ["src/**"] },
  );
  expect(trail(ended).at(-1)).toBe("save:approval");
  const { secret } = await railyard.createToken({ name: "spender", tiers: ["spend"] });
  const client = connect({ url: "http://localhost", token: secret, fetch: railyard.fetch });
  await expect(client.resumeRun({ ...address(ended), approve: true })).rejects.toMatchObject({
    details: { tier: "admin" },
  });
});
