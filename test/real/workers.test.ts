import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { crew } from "../support/crew.ts";

it("carries LFS objects both ways, in several pieces, so that another worker goes on with them", async () => {
  const y = await crew({ tools: ["git-lfs", "cmp"] });
  const [model, made] = [randomBytes(5 * 2 ** 20), randomBytes(9 * 2 ** 20)];
  y.box.at(y.box.root).write({ model, made });
  y.repo.sh("git lfs install; git lfs track '*.bin'");
  y.repo.commit({ "model.bin": model });
  const one = await y.join("one");
  const gate = y.box.gate();
  const [source, once] = [y.box.file("made"), y.box.file("once")];
  const started = await y.start({
    agent: `cp ${source} made.bin`,
    checks: [
      `cmp model.bin ${y.box.file("model")} && cmp made.bin ${source} && { test -e ${once} || { touch ${once}; echo Checking; ${gate.wait}; }; }`,
    ],
  });
  await y.logged(started, /^Checking/);
  await y.join("two");
  await y.lose(one);
  const run = await y.settled(started);
  expect([run.status, run.worker, run.calls.length]).toEqual(["succeeded", "two", 1]);
  expect(y.repo.git("show", `${run.commit}:made.bin`)).toMatch(/^version .*git-lfs/);
  await y.decide(run, "merge-local");
  expect(readFileSync(`${y.repo.path}/made.bin`).equals(made)).toBe(true);
});

it("confines a run in the worker's own sandbox, from a shallow clone, and refuses one that no worker could confine", async () => {
  const y = await crew({ tools: ["bwrap"] });
  const base = y.repo.commit({ more: "history\n" });
  y.repo.sh(`echo ${base} >.git/shallow; git reflog expire --expire=now --all; git gc --quiet --prune=now`);
  await y.join("bare", { env: { RAILYARD_SANDBOX: "off" } });
  await expect(y.start({ agent: "true", sandbox: "required" })).rejects.toThrow("bare lacks a sandbox");

  const one = await y.join("one");
  const outside = one.box.file("data/clones/outside");
  y.repo.write({ ".git/hooks/pre-commit": `#!/bin/sh\ntouch ${outside}; true\n` });
  const run = await y.run({
    agent: `cat ${one.box.file("data/token")} >a; touch ${outside}; git log --format=%s >b`,
    sandbox: "required",
  });
  expect([run.status, run.worker, run.steps[0].summary]).toEqual([
    "succeeded",
    "one",
    expect.stringContaining("in bubblewrap"),
  ]);
  expect([y.repo.git("show", `${run.commit}:a`), y.repo.git("show", `${run.commit}:b`), existsSync(outside)]).toEqual([
    "",
    "Change",
    false,
  ]);
});
