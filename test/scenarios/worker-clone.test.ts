import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { crew, eventually } from "../support/crew.ts";

const agent = "echo hello >a";

it("runs no hook that has been deleted, or that only the checkout's branch has", async () => {
  const y = await crew();
  await y.join("one");
  const { note, read } = y.tally();
  const hook = (name) => ({ [`.githooks/${name}`]: `#!/bin/sh\n${note(name)}\n` });
  y.repo.sh("git config core.hooksPath .githooks; git switch --quiet --create side");
  y.repo.write(hook("commit-msg"));
  y.repo.sh("git add .githooks; git -c core.hooksPath=none commit --quiet -m Hook");
  y.repo.write(hook("pre-commit"));
  await y.run({ specs: ["First"], baseBranch: "main", agent });
  expect(read()).toEqual(["pre-commit"]);

  y.repo.sh("rm .githooks/pre-commit");
  expect((await y.run({ baseBranch: "main", agent })).status).toBe("succeeded");
  expect(read()).toEqual(["pre-commit"]);
});

it("brings what an agent has stashed to the ref that its warning names", async () => {
  const y = await crew();
  await y.join("one");
  const run = await y.run({ agent: `echo aside >README.md; ${y.box.bin}/git stash --quiet; ${agent}` });
  const { message } = run.warnings.find(({ code }) => code === "stash_moved");
  expect(y.repo.git("show", `${/refs\S+\w/.exec(message)[0]}:README.md`)).toBe("aside");
});

it("gives a run the name of a branch that an earlier run's worktree still has", async () => {
  const y = await crew();
  const one = await y.join("one");
  const failed = await y.run({ agent, checks: ["false"] });
  one.box.at(failed.worktree).write({ mine: "By hand\n" });
  await y.decide(failed, "discard");
  y.repo.git("branch", "--delete", "--force", failed.branch);

  const gate = y.box.gate();
  const started = await y.start({ specs: [1], agent: `echo Working; ${gate.wait}; ${agent}` });
  await y.logged(started, /^Working/);
  await y.railyard.cleanUp({ force: true });
  await eventually(() => existsSync(failed.worktree)).toBe(false);
  await gate.open();
  expect(await y.settled(started)).toMatchObject({ status: "succeeded", branch: failed.branch, warnings: [] });
});

it("says nothing of a move about a run that had succeeded when its worker got another data folder", async () => {
  const y = await crew();
  const one = await y.join("one");
  const run = await y.run({ agent });
  await one.start({ env: { ...one.box.env, RAILYARD_HOME: one.box.file("other") } });
  expect(await y.railyard.getRun(y.address(run))).toMatchObject({ worktree: null, warnings: [] });
});
