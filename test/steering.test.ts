import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { done, rejection, review, script } from "./support/replies.ts";
import { drive, openRailyard, roles, trail, yard } from "./support/yard.ts";

async function steerable() {
  const project = await yard();
  const { box, railyard, address } = project;
  box.at(box.root).sh("mkdir prompts");
  return {
    ...project,
    /** A shell line that keeps its prompt. */
    keep: `cat >${box.file("prompts")}/$(ls ${box.file("prompts")} | wc -l)`,
    prompts: () => readdirSync(box.file("prompts")).map((name) => readFileSync(box.file(`prompts/${name}`), "utf8")),
    send: (run, text, api = railyard) => api.sendMessage({ ...address(run), text }),
    states: async (run, api = railyard) =>
      (await api.getSteering(address(run))).messages.map(({ state, read }) => read?.stepId ?? state),
  };
}

const refusal = (promise) => promise.then(() => "accepted").catch(({ code, status }) => `${status} ${code}`);

it("gives a message a further turn in the same step, and tells the next agent of one sent during the checks", async () => {
  const { box, repo, railyard, address, start, logged, settled, keep, prompts, send, states } = await steerable();
  const [working, checking, reviewing] = ["working", "checking", "reviewing"].map(box.gate);
  const run = await start({
    checks: [`test -e ${box.file("checked")} || { touch ${box.file("checked")}; echo Checking; ${checking.wait}; }`],
    script: script({
      developer: [
        { shell: `${keep}; echo hello >hello.txt; echo Working; ${working.wait}`, reply: done("In English.") },
        { shell: `${keep}; echo hola >hello.txt`, reply: done("In Spanish.") },
      ],
      reviewer: [
        { shell: `${keep}; echo Reviewing; ${reviewing.wait}`, reply: rejection() },
        { shell: keep, reply: review() },
      ],
    }),
  });
  await logged(run, /^Working/);
  const spanish = "Say it in Spanish: ``` {{diff}} $(touch pwned)";
  expect(await send(run, spanish)).toMatchObject({ text: spanish, state: "sent", read: null });
  expect((await railyard.getSteering(address(run))).listener).toEqual({
    stepId: "developer",
    live: false,
    finish: "possible",
  });
  await working.open();

  await logged(run, /^Checking/);
  await send(run, "Keep it short.");
  expect(await states(run)).toEqual(["developer", "sent"]);
  expect(await refusal(railyard.finishStep(address(run)))).toBe("409 step_not_finishable");
  await checking.open();

  await logged(run, /^Reviewing/);
  await expect(railyard.finishStep(address(run))).rejects.toThrow('without the reply of "reviewer"');
  await send(run, "It is meant to be rude.");
  await reviewing.open();

  const result = await settled(run);
  expect(result).toMatchObject({ status: "succeeded", warnings: [] });
  expect(trail(result).join(" ")).toMatch(/planned developer:done verify:passed commit:committed reviewer:approved/);
  expect(roles(result)).toEqual(["architect", "developer", "developer", "reviewer", "reviewer"]);
  expect(repo.git("show", `${result.commit}:hello.txt`)).toBe("hola");
  expect(await states(run)).toEqual(["developer", "reviewer", "reviewer"]);
  const [first, further, reviewer, again] = prompts();
  expect(first).not.toContain("Messages from");
  expect(further).toMatch(/You are the developer.*A further turn.*In English\..*New:/s);
  expect(further).toContain(`\`\`\`\`\n${spanish}\n\`\`\`\``);
  expect(reviewer).toMatch(/In Spanish\..*step "developer".*Say it in Spanish.*New:.*Keep it short/s);
  expect(again).toMatch(/It is rude.*meant to be rude/s);
  await expect(send(run, "More.")).rejects.toMatchObject({ status: 409, message: expect.stringContaining("revise") });
});

it("reviews unchanged code again once a message has come", async () => {
  const { box, start, logged, settled, send } = await steerable();
  const gate = box.gate();
  const run = await start({
    script: script({
      reviewer: [{ reply: rejection() }, { reply: review() }],
      fixer: [{ shell: `echo Fixing; ${gate.wait}`, reply: done() }, { reply: done() }],
    }),
  });
  await logged(run, /^Fixing/);
  await send(run, "It is meant to be rude.");
  await gate.open();
  const result = await settled(run);
  expect([result.status, ...roles(result).slice(2)]).toEqual(["succeeded", "reviewer", "fixer", "fixer", "reviewer"]);
});

it("says so when a run ends before a message is read, and passes it on after a resume", async () => {
  const { box, railyard, address, start, logged, resume, keep, prompts, send, states } = await steerable();
  const run = await start({ agent: `${keep}; test -e half || { touch half; echo Working; ${box.gate().wait}; }` });
  await logged(run, /^Working/);
  await send(run, "Use tabs.");
  expect((await railyard.cancelRun(address(run))).warnings).toEqual([
    { code: "message_unread", message: expect.stringContaining('"Use tabs."') },
  ]);
  expect(await states(run)).toEqual(["unread"]);
  expect(await refusal(send(run, "More."))).toBe("409 runtime_not_active");
  expect(await refusal(railyard.finishStep(address(run)))).toBe("409 runtime_not_active");

  expect(await resume(run)).toMatchObject({ status: "succeeded", warnings: [] });
  expect([await states(run), prompts().map((prompt) => prompt.includes("Use tabs."))]).toEqual([
    ["developer"],
    [false, true],
  ]);
});

it("pays for no finished turn again when the further turn is cut short, and still takes that one", async () => {
  const { box, repo, railyard, start, logged, keep, prompts, send, states } = await steerable();
  const [first, second] = ["first", "second"].map(box.gate);
  const turns = [`touch one; echo First; ${first.wait}`, `echo Second; ${second.wait}`, "touch two"];
  const run = await start({
    loopId: "freestyle",
    script: { developer: turns.map((turn) => ({ shell: `${keep}; ${turn}` })) },
  });
  await logged(run, /^First/);
  await send(run, "Make a second file.");
  await first.open();
  await logged(run, /^Second/);
  expect(await states(run)).toEqual(["developer"]);
  await send(run, "And hurry.");
  await railyard.close();

  const next = await openRailyard(box);
  const result = await (await drive(next, repo)).settled(run);
  expect(result.calls.map(({ status }) => status)).toEqual(["completed", "interrupted", "completed"]);
  expect(prompts()[2]).toMatch(/A further turn.*Make a second file.*And hurry/s);
  expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("one\ntwo");
  expect(await states(run, next)).toEqual(["developer", "developer"]);
});

it("finishes a step now, keeps its work, and lets the checks decide; and refuses what is too much", async () => {
  const { box, repo, railyard, address, start, logged, settled, keep, prompts, send } = await steerable();
  const run = await start({
    checks: ["test -e fixed"],
    agent: `${keep}; if [ $RAILYARD_ROLE = fixer ]; then touch fixed; else touch half; echo Working; ${box.gate().wait}; fi`,
  });
  await logged(run, /^Working/);
  for (const text of [" ", "x".repeat(8001)]) expect(await refusal(send(run, text))).toBe("400 invalid_request");
  for (let index = 0; index < 50; index++) await send(run, `Point ${index}.`);
  expect(await refusal(send(run, "One more."))).toBe("409 too_many_messages");
  expect(await refusal(railyard.finishStep({ ...address(run), stepId: "fixer" }))).toBe("409 runtime_not_active");

  expect(await railyard.finishStep(address(run))).toEqual({ stepId: "developer" });
  const result = await settled(run);
  expect(trail(result).join(" ")).toBe(
    "prepare:ready developer:done verify:failed fixer:done verify:passed commit:committed",
  );
  expect(result.steps[1].summary).toContain("A person finished the step");
  expect(result.calls.map(({ status }) => status)).toEqual(["interrupted", "completed"]);
  expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("fixed\nhalf");
  expect(prompts()[1]).toMatch(/Point 0\..*Point 49\./s);
});
