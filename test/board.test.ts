import { expect, it } from "vitest";
import { plan, script } from "./support/replies.ts";
import { warningCodes, yard } from "./support/yard.ts";

async function backlog(...drafts) {
  const it = await yard();
  for (const draft of drafts) await it.railyard.createSpec({ projectId: it.projectId, ...draft });
  return it;
}

it("searches titles, text, criteria and labels as the user typed them, the most urgent first", async () => {
  const { railyard, projectId } = await backlog(
    { title: "Cache 100% of pages", labels: ["Speed"] },
    { title: "Ünïcode names", description: "snake_case [too]", priority: "critical" },
    { title: "Third", criteria: [{ text: 'Says "hello"' }], prerequisites: [1], status: "draft" },
  );
  await railyard.updateSpec({ projectId, specId: 1, status: "done" });
  const found = async (filter) => (await railyard.searchSpecs({ projectId, ...filter })).specs.map(({ id }) => id);
  const expected = {
    "": [2, 1, 3],
    "%": [1],
    _: [2],
    üNÏ: [2],
    "ü*": [],
    "[too]": [2],
    '"HELLO"': [3],
    text: [],
    "speed cache": [1],
    "#2": [2],
    1: [1],
  };
  for (const [text, ids] of Object.entries(expected)) expect([text, await found({ text })]).toEqual([text, ids]);
  expect(await found({ status: "open" })).toEqual([2, 3]);
  expect(await found({ label: "Speed" })).toEqual([1]);
  expect(await railyard.searchSpecs({ projectId, offset: 2, limit: 1 })).toMatchObject({
    total: 3,
    specs: [{ prerequisites: [1], waitsFor: [] }],
  });
});

it("moves specs between rails without losing one, and launches those that were named", async () => {
  const { railyard, projectId, settled, configure } = await backlog(
    { title: "One" },
    { title: "Two" },
    { title: "Three" },
  );
  await railyard.updateSpec({ projectId, specId: 2, prerequisites: [1, 3] });
  const assign = (specId, railIndex, before) => railyard.assignSpec({ projectId, specId, railIndex, before });
  const lineUp = async () =>
    (await railyard.getBoard({ projectId })).rails.map(({ specs }) => specs.map(({ id }) => id));
  await Promise.all([assign(1, 0), assign(2, 1), assign(3, 1)]);
  await assign(1, 1, 2);
  expect(await lineUp()).toEqual([[], [1, 2, 3], []]);

  await configure({
    provider: "command",
    loop: "freestyle",
    checks: ["true"],
    "providers.command.command": "echo x >>file",
  });
  const { loopRunIds, deliveryId } = await railyard.launchRail({ projectId, railIndex: 1, specIds: [1, 2] });
  await settled({ runId: loopRunIds[0] });
  const second = await settled({ runId: loopRunIds[1] });
  expect(second.warnings).toEqual([{ code: "prerequisite_open", message: expect.stringContaining("#2 needs #3,") }]);
  await expect(assign(3, 1)).rejects.toMatchObject({ code: "pr_decision_pending" });
  await expect(assign(1, 0)).rejects.toMatchObject({ code: "tickets_in_flight" });

  const decide = (expectedCommit) =>
    railyard.decideDelivery({
      projectId,
      prDeliveryId: deliveryId,
      action: "merge-local",
      expectedDecision: "on_review",
      expectedCommit,
    });
  await expect(decide(second.baseCommit)).rejects.toMatchObject({ code: "stale_decision" });
  await decide(second.commit);
  expect(await lineUp()).toEqual([[], [], []]);
});

it("lists what needs a person until it is dealt with, and never answers a later question", async () => {
  const { railyard, run, resume, address } = await yard();
  const inbox = async () =>
    (await railyard.getInbox()).items.map(({ kind, action, unverified }) => [kind, action, unverified].join(" "));
  const unsure = { reply: plan({ confidence: "low", question: "Which?" }) };
  const unchecked = await run({ specs: ["Unchecked"], agent: "echo x >x", checks: [] });
  const failed = await run({ specs: ["Failing"], agent: "exit 1" });
  const asking = await run({ specs: ["Asking"], script: script({ architect: [unsure] }) });
  expect(warningCodes(unchecked)).toEqual(["unverified"]);
  expect(await inbox()).toEqual(["question answer false", "failure diagnose false", "review review true"]);

  const answer = { answer: "This one", expectedAttempt: asking.steps.at(-1).attempt };
  expect((await resume(asking, answer)).reason).toBe("question");
  await expect(resume(asking, answer)).rejects.toMatchObject({ code: "runtime_not_resumable" });
  await railyard.cancelRun(address(asking));
  await railyard.dismissRun(address(failed));
  expect(await inbox()).toEqual(["review review true"]);
});
