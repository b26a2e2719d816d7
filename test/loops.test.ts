import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { z } from "zod";
import { definePlugin, defineStep } from "../packages/kernel/src/plugin.ts";
import { desk } from "./support/deliveries.ts";
import { agent, loopOf, publish, shell } from "./support/loops.ts";
import { review, script } from "./support/replies.ts";
import { roles, trail, warningCodes, yard } from "./support/yard.ts";

const refusal = (code) => expect.objectContaining({ code });
const verdict = (action, reasoning = "Because.") => ({ reply: { action, reasoning } });
const rounds = (limits) =>
  loopOf(
    {
      work: agent("developer", "judge", "{{spec}} {{feedback}}"),
      judge: ["decider", { goal: "Two lines." }, { continue: "work", stop: "done" }],
    },
    { limits },
  );

async function eventsOf(railyard, { runId }) {
  const events = [];
  for await (const event of railyard.events({ after: 0 })) {
    if (event.runId === runId && /^(step|loop)\./.test(event.type)) events.push({ type: event.type, ...event.data });
    if (event.runId === runId && event.type === "loop.ended") return events;
  }
  return events;
}

it("runs only what is published, and a run keeps the graph and the constants that it began with", async () => {
  const { railyard, run, resume, repo } = await yard();
  await railyard.addConstant({ name: "WORD", value: "first {{spec}}" });
  const steps = {
    ask: ["gate", { ask: "question", text: "Which name for {{spec.title}}?" }, { answered: "write" }],
    write: shell("echo {{const:WORD}} {{steps.ask.output}} >out.txt"),
  };
  const draft = await railyard.createLoop({ id: "mine", definition: loopOf({ ...steps, stray: shell("true") }) });
  expect(draft).toMatchObject({ status: "draft", errors: [{ code: "ORPHAN_NODE", stepId: "stray" }] });
  await expect(run({ loopId: "mine" })).rejects.toEqual(refusal("loop_not_published"));
  await expect(railyard.publishLoop({ loopId: "mine" })).rejects.toMatchObject({ details: { errors: draft.errors } });

  const change = { loopId: "mine", expectedVersion: draft.version, definition: loopOf(steps) };
  await railyard.saveLoop(change);
  await expect(railyard.saveLoop(change)).rejects.toEqual(refusal("stale_version"));
  await railyard.publishLoop({ loopId: "mine" });
  expect((await railyard.saveLoop({ loopId: "mine", definition: loopOf({ a: shell("false") }) })).status).toBe(
    "edited",
  );
  const waiting = await run({ loopId: "mine" });
  expect(waiting).toMatchObject({ reason: "question", message: "Which name for Add a greeting?" });

  await expect(railyard.removeConstant({ name: "WORD" })).rejects.toEqual(refusal("constant_in_use"));
  await railyard.setConstant({ name: "WORD", value: "second" });
  await railyard.deleteLoop({ loopId: "mine" });
  const done = await resume(waiting, { answer: "Ann" });
  expect(trail(done).slice(-3)).toEqual(["write:passed", "final-verify:passed", "final-commit:committed"]);
  expect(repo.git("show", `${done.commit}:out.txt`)).toBe("first {{spec}} Ann");
  expect(done.verifiedTree).toBe(repo.treeOf(done.commit));

  for (const [name, value, code] of [
    ["a b", "x", "invalid_name"],
    ["GUARDRAILS", "x", "reserved_name"],
    ["WORD", "x", "name_taken"],
    ["NEW", " ", "missing_value"],
  ])
    await expect(railyard.addConstant({ name, value })).rejects.toEqual(refusal(code));
  await expect(railyard.setConstant({ name: "NEW", value: "x" })).rejects.toEqual(refusal("constant_not_found"));
});

it("runs a fork of a built-in loop, after a trip through YAML, as it runs the original", async () => {
  const { railyard, run } = await yard();
  await expect(railyard.deleteLoop({ loopId: "implement" })).rejects.toEqual(refusal("loop_read_only"));
  await railyard.createLoop({ id: "copy", forkOf: "implement" });
  const { text } = await railyard.exportLoop({ loopId: "copy" });
  await expect(railyard.importLoop({ text })).rejects.toEqual(refusal("name_taken"));
  await railyard.importLoop({ text: `\uFEFF${text.replaceAll("\n", "\r\n")}`, id: "again" });
  await railyard.publishLoop({ loopId: "again" });
  for (const bad of ["", "- 1", "id: x\nsteps: [", "railyardLoop: 2\nid: x", "id: x\nsteps: &a [*a]\nedges: []"])
    await expect(railyard.importLoop({ text: bad })).rejects.toEqual(refusal("invalid_loop"));

  const [original, fork] = await Promise.all(
    ["implement", "again"].map((loopId) => run({ loopId, specs: [loopId], script: script() })),
  );
  expect(fork.status).toBe("succeeded");
  expect(trail(fork)).toEqual(trail(original));
});

it("keeps a spec's text out of the shell, and decides a condition from results without a model", async () => {
  const { railyard, run, repo, box } = await yard();
  const loopId = await publish(
    railyard,
    loopOf({
      note: shell(`mkdir -p src; printf %s "{{spec.title}}" >>src/title; echo 7; exit 3`, "failed", "look"),
      look: [
        "condition",
        {
          tests: [
            { value: "steps.note.exitCode", op: "is", to: 3 },
            { value: "steps.note.output", op: "above", to: 6 },
            { value: "run.changedFiles", op: "all-match", to: "src" },
            { value: "{{steps.note.visits}}", op: "below", to: 2 },
          ],
        },
        { yes: "note", no: "done" },
      ],
    }),
  );
  const title = `$(touch ${box.file("a")}) "; touch ${box.file("a")}`;
  const done = await run({ loopId, specs: [title] });
  expect(trail(done).slice(1, 5)).toEqual(["note:failed", "look:yes", "note:failed", "look:no"]);
  expect(repo.git("show", `${done.commit}:src/title`)).toBe(done.title + done.title);
  expect(done.title).toContain("$(touch");
  expect([done.calls, existsSync(box.file("a"))]).toEqual([[], false]);

  const events = await eventsOf(railyard, done);
  expect(events[0]).toMatchObject({ type: "loop.started", loopId, iterationLimit: 10 });
  expect(events[3]).toMatchObject({
    type: "step.started",
    kind: "shell",
    command: expect.stringContaining("{{spec.title}}"),
  });
  expect(events[4]).toMatchObject({ type: "step.ended", status: "failed", exitCode: 3, reason: "shell_failed" });
  expect(events.at(-1)).toMatchObject({ status: "succeeded", verified: true, cost: { kind: "none" } });
});

it("goes round on a decider's word, which never stands in for the checks", async () => {
  const { railyard, run, resume } = await yard();
  const loopId = await publish(railyard, rounds());
  const turns = {
    developer: [{ shell: "echo one >a" }, { ifPrompt: "Add another", shell: "echo two >>a" }],
    decider: [{ text: "Hmm." }, verdict("blocked", "How many?"), verdict("continue", "Add another"), verdict("stop")],
  };
  const asked = await run({ loopId, script: turns, checks: ["grep three a"] });
  expect(asked).toMatchObject({ reason: "question", message: "How many?" });
  const ended = await resume(asked, { answer: "Two" });
  expect(trail(ended).filter((step) => step.startsWith("judge"))).toEqual(
    ["continue", "question", "continue", "stop"].map((outcome) => `judge:${outcome}`),
  );
  expect(ended).toMatchObject({ status: "failed", reason: "checks_failed", commit: null });
});

it.each([
  ["max_iterations", "failed", { maxIterations: 2 }, { shell: "echo x >>a" }, 2],
  ["no_progress", "failed", {}, { shell: "echo x >a" }, 3],
  ["budget", "waiting", { maxCostUsd: 1 }, { shell: "echo x >>a", costUsd: 0.6 }, 1],
])("stops with %s", async (reason, status, limits, turn, verdicts) => {
  const { railyard, run } = await yard();
  const loopId = await publish(railyard, rounds(limits));
  const ended = await run({ loopId, script: { developer: [turn], decider: [verdict("continue")] } });
  expect(ended).toMatchObject({ status, reason });
  expect(roles(ended).filter((role) => role === "decider")).toHaveLength(verdicts);
});

it("ends a step at the loop's time limit, and keeps its work", async () => {
  const { railyard, run, repo } = await yard();
  const slow = loopOf({ slow: shell("echo {{spec.id}} >a; sleep 600") }, { limits: { timeoutMinutes: 0.04 } });
  const ended = await run({ loopId: await publish(railyard, slow) });
  expect(ended).toMatchObject({ status: "failed", reason: "loop_timeout" });
  expect(repo.git("show", `${ended.snapshot}:a`)).toBe("1");
});

it("says so when a loop changes code after its review", async () => {
  const { railyard, run, address } = await yard();
  const loopId = await publish(
    railyard,
    loopOf({
      work: agent("developer", "read"),
      read: ["review", { prompt: "{{spec}} {{diff}}" }, { approved: "more", rejected: "failed", exception: "failed" }],
      more: shell("echo unread >b"),
    }),
  );
  const done = await run({ loopId, script: script({ reviewer: [{ reply: review() }] }) });
  expect([done.status, done.review, warningCodes(done)]).toEqual(["succeeded", null, ["changed_after_review"]]);
  const packet = await railyard.getPacket({ projectId: address(done).projectId, deliveryId: done.deliveryId });
  expect(packet.specs[0].criteria[0].status).toBe("unreviewed");
});

it("runs a loop that names no spec without one, up to a pull request or with nothing to deliver", async () => {
  const yardWithForge = await desk({ forge: true });
  const { railyard, run, hub, get } = yardWithForge;
  await publish(railyard, loopOf({ a: shell("echo 2 >version") }, { name: "Bump the version" }), "bump");
  await publish(railyard, loopOf({ a: shell("grep Hello README.md") }), "look");
  await expect(run({ loopId: "bump" })).rejects.toEqual(refusal("loop_takes_no_spec"));
  await expect(run({ loopId: "freestyle", specs: [], script: {} })).rejects.toEqual(refusal("spec_required"));

  const looked = await run({ loopId: "look", specs: [] });
  expect(looked).toMatchObject({ status: "succeeded", commit: null, decision: "no_changes" });
  expect(looked.story[1].output).toBe("Hello");
  expect((await yardWithForge.packet(looked)).variant).toBe("no-changes");

  const bumped = await run({ loopId: "bump", specs: [], openPullRequest: true });
  expect(bumped).toMatchObject({ branch: "chore/loop-bump-the-version", decision: "pr_draft", specIds: [] });
  expect([hub.prs[0].title, (await get(bumped)).title]).toEqual(["[loop]chore - Bump the version", "Bump the version"]);
  expect((await railyard.listSpecs({ projectId: bumped.projectId })).specs).toEqual([]);
});

it("takes steps from plugins, and verifies what they write", async () => {
  let broken = true;
  const changelog = defineStep({
    id: "changelog",
    name: "Changelog",
    summary: "Adds the spec's title.",
    config: z.strictObject({ file: z.string().default("CHANGES") }),
    outcomes: ["added"],
    async run({ config, specs, write, shell: sh }) {
      if (broken) return { outcome: "lost" };
      await write(config.file, `${specs.length} ${(await sh('echo "$WHO"', { WHO: "me" })).output.trim()}`);
      return { outcome: "added" };
    },
  });
  const plugin = definePlugin({ id: "acme", apiVersion: 1, setup: () => ({ steps: [changelog] }) });
  const { railyard, run, resume, repo } = await yard({ plugins: [plugin] });
  const using = (config) => loopOf({ log: ["acme.changelog", config, { added: "done" }] });
  expect((await railyard.checkLoop({ definition: using({ file: 1 }) })).errors).toMatchObject([{ field: "file" }]);
  expect(JSON.stringify(await railyard.getLoopSchema())).toContain("acme.changelog");

  const failed = await run({ loopId: await publish(railyard, using({})), specs: [], checks: ["grep me CHANGES"] });
  expect(failed.reason).toBe("plugin_failed");
  broken = false;
  const done = await resume(failed);
  expect([repo.git("show", `${done.commit}:CHANGES`), done.verifiedTree]).toEqual(["0 me", repo.treeOf(done.commit)]);
});

it("shows in a dry run the prompt that a run then sends, and stores nothing", async () => {
  const { railyard, run, projectId, box } = await yard();
  const definition = loopOf({
    a: agent("developer", "b", "Do {{spec.title}}. {{const:ONE_PER_PASS}}"),
    b: shell("echo {{run.id}}"),
  });
  const options = {
    provider: "command",
    providerOptions: { command: `cat >${box.file("prompt")}` },
    writeScope: ["src"],
  };
  const { steps } = await railyard.dryRun({ projectId, definition, spec: "Add a greeting", ...options });
  expect(steps.map(({ stepId }) => stepId).slice(0, 4)).toEqual(["start", "a", "b", "final-verify"]);
  expect(steps[2].variables).toEqual({ RAILYARD_VALUE_1: "‹run.id: known only when the step runs›" });
  expect([await railyard.listRuns({ projectId }), await railyard.listSpecs({ projectId })]).toMatchObject([
    { runs: [] },
    { specs: [] },
  ]);
  expect(existsSync(box.file("prompt"))).toBe(false);

  await run({ loopId: await publish(railyard, definition), ...options });
  expect(steps[1].prompt).toMatch(/^Do Add a greeting\. Take one item.*Write scope/s);
  expect(box.at(box.root).sh("cat prompt")).toContain(steps[1].prompt);
});

it("asks again once an approval has been acted on, and delivers an edit that comes with an answer", async () => {
  const { railyard, run, resume, repo, box } = await yard();
  const definition = loopOf({
    write: shell("echo a >a", "check"),
    check: ["verify", {}, { passed: "save", failed: "failed", no_changes: "failed" }],
    save: ["commit", {}, { committed: "ask", changed: "check", rejected: "failed" }],
    ask: ["gate", { ask: "question" }, { answered: "done" }],
  });
  const asking = await run({ loopId: await publish(railyard, definition), specs: [] });
  box.at(asking.worktree).write({ a: "polished" });
  expect(repo.git("show", `${(await resume(asking, { answer: "Go" })).commit}:a`)).toBe("polished");

  const cycle = loopOf({
    ok: ["gate", { ask: "approval" }, { approved: "go", rejected: "failed" }],
    go: shell("false", "done", "ok"),
  });
  const again = await resume(await run({ loopId: await publish(railyard, cycle, "cycle"), specs: [] }), {
    approve: true,
  });
  expect(trail(again).slice(1)).toEqual(["ok:approval", "ok:approved", "go:failed", "ok:approval"]);
});

it("tests the whole of a shell step's output, or stops, and says how to quote a token in YAML", async () => {
  const { railyard, run } = await yard();
  const tests = (id) => ({ tests: [{ value: `steps.${id}.output`, op: "contains", to: "FOUND" }] });
  const definition = loopOf({
    some: shell("seq 3000; echo FOUND; seq 3000", "first"),
    first: ["condition", tests("some"), { yes: "much", no: "failed" }],
    much: shell("seq 12000", "second"),
    second: ["condition", tests("much"), { yes: "done", no: "done" }],
  });
  const ended = await run({ loopId: await publish(railyard, definition), specs: [] });
  expect(trail(ended).slice(2)).toEqual(["first:yes", "much:passed", "second:value_too_long"]);
  for (const prompt of ["{{spec}}", "{{spec}} and more"])
    await expect(railyard.importLoop({ text: `id: a\nprompt: ${prompt}` })).rejects.toThrow("begins with {{ in quotes");
});
