import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { cliIn } from "../support/cli.ts";
import { metered } from "../support/metered.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { ended, written } from "../support/writing.ts";
import { openRailyard, yard } from "../support/yard.ts";

const refused = (promise, code, message = /./) =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });

async function writers() {
  const model = metered("one");
  const scene = await yard({ plugins: [model.plugin] });
  await scene.configure({ provider: "one" });
  const { railyard, projectId } = scene;
  const at = (specId) => ({ projectId, specId });
  return {
    ...scene,
    model,
    at,
    of: ({ id }) => ({ projectId, writingId: id }),
    spec: (specId) => railyard.getSpec(at(specId)),
    done: (begun) => ended(railyard, begun),
    says: (...replies) => model.turns.push(...replies.map((reply) => () => ({ text: JSON.stringify(reply) }))),
    /** Its next call does this, and then answers. */
    meanwhile: (act, reply) => model.turns.push(async () => (await act(), { text: JSON.stringify(reply) })),
    /** Its next call lasts until it is ended. Resolves once that has begun. */
    hangs: () =>
      new Promise((begun) => {
        model.turns.push(
          ({ signal }) => (begun(), new Promise((_, reject) => signal.addEventListener("abort", reject))),
        );
      }),
  };
}

it("repairs a malformed reply once, and otherwise stores the cause, the reply and both calls", async () => {
  const { railyard, projectId, model, says, done, spec, start } = await writers();
  const { id } = await railyard.addAttachment({ projectId, name: "notes.txt", content: btoa("30 days") });
  let lent;
  model.turns.push(() => {
    lent = readFileSync(`${model.requests[0].cwd}/.railyard-attachments/1-notes.txt`, "utf8");
    return { text: "Sorry, no JSON." };
  });
  says(written["spec-writer"]);
  const quick = await done(railyard.quickSpec({ projectId, idea: "Keep carts", attachmentIds: [id], status: "draft" }));
  expect(quick).toMatchObject({ status: "done", specId: 1, cost: { usd: 4 } });
  expect(lent).toBe("30 days");
  expect(model.requests.map(({ access }) => access)).toEqual(["read", "read"]);
  expect(model.requests[1].prompt).toMatch(/Keep carts[^]*Sorry, no JSON[^]*holds no JSON object[^]*1-notes\.txt/);
  const before = await spec(1);
  expect(before).toMatchObject({ status: "draft", attachmentIds: [id], advice: [{ criterion: 1 }] });
  await refused(start({ specs: [1], agent: "true" }), "spec_is_draft", /railyard spec ready 1/);

  const circle = written["spec-splitter"].children.map((child) => ({ ...child, needs: [2] }));
  says({ children: [] }, { children: circle }, written["spec-splitter"]);
  const failed = await done(railyard.splitSpec({ projectId, specId: 1 }));
  expect(failed).toMatchObject({ status: "failed", failure: { code: "invalid_reply" }, cost: { usd: 4 } });
  expect(failed.failure.message).toMatch(/even after a repair turn: children: a circle/);
  expect(failed.reply).toContain("Expire saved carts");
  expect(await railyard.listWritings({ projectId })).toEqual({ writings: [failed] });
  expect(model.requests).toHaveLength(4);
  expect(await spec(1)).toEqual(before);
});

it("outlives its caller, can be stopped, and says so after a restart", async () => {
  const { box, railyard, projectId, model, says, done, hangs, of, at, configure } = await writers();
  const leaving = new AbortController();
  says(written["spec-writer"]);
  const begun = await railyard.quickSpec({ projectId, idea: "Keep carts" }, { signal: leaving.signal });
  for await (const _ of railyard.watchWriting(of(begun), { signal: leaving.signal })) leaving.abort();
  expect(await done(begun)).toMatchObject({ status: "done", specId: 1 });

  const [stopped] = await Promise.all([railyard.writeContract(at(1)), hangs()]);
  await refused(railyard.splitSpec(at(1)), "operation_in_progress", /railyard spec drop/);
  await railyard.dropWriting(of(stopped));
  const [cut] = await Promise.all([railyard.writeContract(at(1)), hangs()]);
  await configure({ "budget.day": 1 });
  await refused(railyard.quickSpec({ projectId, idea: "More" }), "budget_exceeded");
  await railyard.close();
  expect(readdirSync(box.file("data/worktrees"))).toEqual([]);

  const again = await openRailyard(box, { plugins: [model.plugin] });
  expect((await again.listWritings({ projectId })).writings).toMatchObject([
    { id: cut.id, status: "failed", failure: { code: "interrupted" }, cost: { kind: "unknown" } },
  ]);
});

it("applies a proposal only to the text that it was made for, and replaces the contract layer", async () => {
  const { railyard, projectId, says, meanwhile, done, of, at, spec } = await writers();
  const [contract, edit] = [written["contract-writer"], written["spec-editor"]];
  await railyard.createSpec({ projectId, title: "Carts", criteria: [{ id: "K", text: edit.criteria[0] }] });
  says(contract, { ...contract, invariants: ["Never two"] }, edit, edit);
  await done(railyard.writeContract(at(1)));
  await done(railyard.writeContract(at(1)));
  const { description: layer } = await spec(1);
  expect(layer.match(/^##+ /gm)).toHaveLength(6);
  expect(layer).toContain("### Invariants\n\n- Never two\n");

  const ask = () => done(railyard.proposeSpecEdit({ ...at(1), instruction: "30 days" }));
  const [first, second] = [await ask(), await ask()];
  expect(first.proposal.diff).toContain("-# Carts\n+# Save a cart for 30 days");
  expect((await spec(1)).title).toBe("Carts");
  await railyard.updateSpec({ ...at(1), priority: "high" });
  expect(await railyard.applyWriting(of(first))).toMatchObject({
    priority: "high",
    description: `${edit.description}\n\n${layer}`,
    criteria: [{ id: "K" }, { id: "AC1" }],
  });
  await refused(railyard.applyWriting(of(first)), "nothing_proposed");
  await refused(railyard.applyWriting(of(second)), "stale_version");
  expect((await railyard.getWriting(of(second))).stale).toBe(true);

  meanwhile(() => railyard.updateSpec({ ...at(1), description: "Mine." }), contract);
  const late = await done(railyard.writeContract(at(1)));
  expect((await spec(1)).description).toBe("Mine.");
  expect((await railyard.applyWriting(of(late))).description).toMatch(/^Mine\.\n\n## Contract layer/);

  meanwhile(() => railyard.updateSpec({ ...at(1), title: "Other" }), written["spec-splitter"]);
  expect(await done(railyard.splitSpec(at(1)))).toMatchObject({
    failure: { code: "stale_version" },
    reply: expect.stringContaining("Store"),
  });
  expect((await railyard.listSpecs({ projectId })).specs).toHaveLength(1);
});

it("splits with real prerequisites, follows the children, and undoes it without losing work", async () => {
  const { railyard, projectId, says, done, at, spec, run, start } = await writers();
  for (const prerequisites of [[], [1], [2]]) await railyard.createSpec({ projectId, title: "Carts", prerequisites });
  await railyard.assignSpec({ ...at(2), railIndex: 0 });
  const plan = async (from) =>
    (await railyard.listSpecs({ projectId, after: from - 1 })).specs.map(
      (one) => `${one.status} ${one.prerequisites.join()}`,
    );
  says(written["spec-splitter"], written["spec-splitter"]);
  await done(railyard.splitSpec(at(2)));
  expect(await plan(2)).toEqual(["todo 1", "todo 4,5,6", "todo 1", "todo 1,4", "todo 1,4"]);
  expect(await spec(4)).toMatchObject({ title: "Store a cart", parentId: 2 });
  expect((await railyard.getBoard({ projectId })).rails[0].specs).toEqual([]);
  await refused(start({ specs: [2], agent: "true" }), "spec_split", /#4, #5, #6/);
  await refused(railyard.updateSpec({ ...at(2), status: "done" }), "spec_split");
  await refused(railyard.updateSpec({ ...at(4), prerequisites: [2] }), "invalid_spec", /circle/);
  expect(await railyard.undoSplit(at(2))).toMatchObject({ cancelled: [4, 5, 6], kept: [] });
  expect(await plan(2)).toEqual(["todo 1", "todo 2", "cancelled 1", "cancelled 1,4", "cancelled 1,4"]);

  await done(railyard.splitSpec(at(2)));
  await run({ specs: [7], agent: "touch stored" });
  expect((await spec(2)).status).toBe("in_progress");
  await refused(railyard.splitSpec(at(7)), "tickets_in_flight");
  await railyard.updateSpec({ ...at(8), status: "done" });
  await refused(railyard.undoSplit(at(2)), "split_has_work", /#7, #8 changed or ran/);
  await railyard.updateSpec({ ...at(9), status: "cancelled" });
  expect((await spec(2)).status).toBe("on_review");
  await railyard.updateSpec({ ...at(7), status: "done" });
  expect((await spec(2)).status).toBe("done");
  expect(await railyard.undoSplit({ ...at(2), keep: true })).toMatchObject({ spec: { status: "todo" }, kept: [7, 8] });
  expect(await plan(7)).toEqual(["done 1", "done 1,7", "cancelled 1,7"]);
  expect((await spec(3)).prerequisites).toEqual([7, 8, 2]);
});

it("does it all from the command line, with a provider that is a mere command", async () => {
  const box = scratch();
  const cli = cliIn(box, box.repository().path);
  const replies = Object.entries(written).map(([role, reply]) => [role, JSON.stringify(reply)]);
  writeFiles(box.root, { ...Object.fromEntries(replies), "page.html": "<p>", "a.csv": "a;b" });
  const model = ["--agent-command", `grep -q "could not be used" && cat ${box.root}/$RAILYARD_ROLE || echo Hm.`];

  const quick = await cli(["spec", "quick", "Keep carts", "--draft", "--attach", box.file("a.csv"), ...model]);
  expect(quick.stdout).toMatch(/^#1 Save a cart for later\n.*draft[^]*attached +a\.csv/);
  expect(quick.stderr).toContain('advice: No test can decide "Restoring is fast"');
  const edit = await cli(["spec", "edit", "1", "30 days", ...model]);
  expect(edit.stdout).toContain("+- Restoring takes under 200 ms");
  expect((await cli(["spec", "apply", /apply (\w+)/.exec(edit.stderr)[1], "--json"])).json.advice).toEqual([]);
  expect((await cli(["spec", "ready", "1"])).stdout).toContain("(todo)");
  expect(await cli(["spec", "split", "1", "--agent-command", "echo No."])).toMatchObject({
    code: 1,
    stdout: "The model's last reply:\nNo.\n",
    stderr: expect.stringContaining("it holds no JSON object"),
  });
  expect(await cli(["spec", "add", "Improve it", "--attach", box.file("page.html")])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("page.html cannot be attached"),
  });
  expect((await cli(["spec", "add", "Improve it"])).stderr).toContain("no acceptance criteria");
});
