import { expect, it } from "vitest";
import { desk } from "../support/deliveries.ts";
import { firstAnswer } from "../support/least-input.ts";
import { metered, worth } from "../support/metered.ts";

const LINES = "one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\n";
const TOKEN = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL".repeat(2).slice(0, 36)}`;

it("tells each file's story through an update, a squash, a failure, a discard and renames, and pays once to explain", async () => {
  const model = metered("model");
  const d = await desk({ files: { "a.txt": LINES, "old.txt": "Old\n" }, plugins: [model.plugin] });
  const { repo, projectId } = d;
  const client = await d.addRepository("client", { "a.txt": "Client\n" });
  const told = (one) =>
    `${one.specs.map(({ id }) => `#${id}`).join()} ${one.kind} ${one.status} ${one.path} ${one.outcome}`;
  const story = async (path, repositoryId) =>
    (await d.railyard.getFileStory({ projectId, path, repositoryId })).chapters.map(told);
  const change = ({ runId }, path) => d.railyard.getFileChange({ projectId, runId, path });

  const first = await d.run({ agent: "sed -i s/one/ours/ a.txt; rm old.txt", specs: ["Say ours"] });
  expect(await story("a.txt")).toEqual(["#1 work modified a.txt undecided"]);
  repo.commit({ "a.txt": LINES.replace("one", "theirs").replace("eight", "acht"), "theirs.txt": "Theirs\n" });
  d.tick(60);
  const updated = await d.update(first, "sed -i -e '/^[<=>]/d' -e /theirs/d a.txt");
  await d.decide(updated, "merge-local");
  await d.latest(updated);
  // The history is squashed, and git forgets all that no ref holds.
  repo.sh("git reset -q --soft $(git rev-list --max-parents=0 HEAD); git commit -qm Squashed");
  repo.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
  expect(d.branches()).toEqual(["main"]);
  expect(await story("theirs.txt")).toEqual([]);
  expect(await story("old.txt")).toEqual(["#1 work removed old.txt merged"]);
  expect((await change(first, "a.txt")).hunks).toContain("-one\n+ours");
  const { hunks: resolution } = await change(updated.head, "a.txt");
  expect(resolution).toContain("-theirs");
  expect(resolution).not.toContain("+acht");

  d.tick(60);
  const agent = `echo ${TOKEN} >>a.txt; echo KEY=1 >.env; seq 3000 >long.txt; echo Same >same.txt; printf '\\0' >bin; exit 1`;
  const failed = await d.run({ agent, specs: ["Break it"] });
  d.tick(60);
  const both = await d.run({
    agent: "mv repo/a.txt repo/b.txt; echo More >>client/a.txt; echo Same >repo/same.txt",
    specs: ["---\nrepositories: repo, client\n---\n# Rename it\n"],
  });
  await d.restart();
  const before = ["#1 work modified a.txt merged", "#1 update modified a.txt merged", "#2 work modified a.txt failed"];
  expect(await story("b.txt")).toEqual([...before, "#3 work renamed b.txt undecided"]);
  await d.decide(both, "discard");
  await d.pass(0);
  expect(await story("a.txt")).toEqual([...before, "#3 work renamed b.txt discarded"]);
  expect(await story("a.txt", "client")).toEqual(["#3 work modified a.txt discarded"]);
  client.sh("git mv a.txt by-hand.txt; GIT_COMMITTER_DATE=2031-01-01T00:00:00Z git commit -qm Move");
  expect(await story("by-hand.txt", "client")).toEqual(["#3 work modified a.txt discarded"]);

  const { files } = await d.railyard.listChangedFiles({ projectId, specId: 2 });
  expect(files.map(({ path }) => path)).toEqual(["a.txt", "bin", "long.txt", "same.txt"]);
  await expect(change(failed, ".env")).rejects.toMatchObject({ code: "file_withheld" });
  await expect(change(failed, "old.txt")).rejects.toMatchObject({ code: "change_not_found" });
  expect((await change(failed, "a.txt")).hunks).toMatch(/\+\[masked\]$/);
  expect(await change(failed, "long.txt")).toMatchObject({
    hunks: expect.stringMatching(/\+1999$/),
    partial: [expect.stringMatching(/Only the start/)],
  });

  const explain = ({ runId }, path, more = {}, options = {}) =>
    firstAnswer(d.railyard.explainFileChange({ projectId, runId, path, provider: "model", ...more }, options));
  const twice = await Promise.all([explain(failed, "same.txt"), explain(both, "same.txt")]);
  expect(twice.filter(({ cached }) => cached)).toHaveLength(1);
  expect(twice[0].explanation).toEqual(twice[1].explanation);

  // A caller who leaves has still paid for an answer, which is kept.
  const leaving = new AbortController();
  model.turns.push(() => (leaving.abort(), { text: "It adds a line.", usage: worth(3) }));
  await explain(failed, "a.txt", {}, leaving);
  await d.pass(0);
  expect(model.requests[1]).toMatchObject({
    access: "read",
    maxCostUsd: 3,
    prompt: expect.stringContaining("+[masked]"),
  });
  await d.restart();
  expect(await explain(failed, "a.txt")).toMatchObject({ cached: true, explanation: { text: "It adds a line." } });
  await expect(explain(failed, "bin")).rejects.toMatchObject({ code: "nothing_to_explain" });
  await expect(explain(first, "a.txt")).rejects.toMatchObject({ code: "explanation_budget_exceeded" });
  expect(await explain(first, "a.txt", { overBudget: true })).toMatchObject({ cached: false });
  expect((await change(first, "a.txt")).budget).toEqual({ limitUsd: 5, spentUsd: 7, unpriced: 0 });
  expect(model.requests).toHaveLength(3);
  d.tick(31 * 86_400);
  expect((await change(first, "a.txt")).budget.spentUsd).toBe(0);

  // Who deletes Railyard's refs keeps the facts, and is told that the patch is gone.
  client.sh("git for-each-ref --format='delete %(refname)' refs/railyard | git update-ref --stdin");
  client.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
  expect(
    await d.railyard.getFileChange({ projectId, repositoryId: "client", runId: both.runId, path: "a.txt" }),
  ).toMatchObject({ chapter: { added: 1 }, hunks: "", partial: [expect.stringMatching(/no longer has/)] });
});
