import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { crew } from "../support/crew.ts";
import { modelStandIn } from "../support/model-stand-in.ts";
import { done } from "../support/replies.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { builtServer } from "../support/browser.ts";
import { workerProcess } from "../support/worker-process.ts";
import { drive } from "../support/yard.ts";
import { pinned } from "./pinned.ts";

it("carries LFS objects both ways, in several pieces, so that another worker goes on with them", async () => {
  const y = await crew({ tools: ["git-lfs", "cmp"] });
  const [model, made] = [randomBytes(5 * 2 ** 20), randomBytes(9 * 2 ** 20)];
  y.box.at(y.box.root).write({ model, made });
  y.repo.sh("git lfs install; git lfs track '*.bin'");
  y.repo.commit({ "model.bin": model });
  y.repo.sh("mv .git/lfs .git/unfetched");
  const one = await y.join("one");
  const gate = y.box.gate();
  const [source, once] = [y.box.file("made"), y.box.file("once")];
  const started = await y.start({
    agent: `cp ${source} made.bin`,
    checks: [
      `cmp model.bin ${y.box.file("model")} && cmp made.bin ${source} && { test -e ${once} || { touch ${once}; echo Checking; ${gate.wait}; }; }`,
    ],
  });
  expect((await y.settled(started)).reason).toBe("checkout_failed");
  y.repo.sh("rm -rf .git/lfs; mv .git/unfetched .git/lfs");
  await y.railyard.resumeRun(y.address(started));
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

it("has Claude Code work with a key that never leaves the worker, and picks up its call after the worker is killed", async () => {
  const [box, there] = [scratch(), scratch({ tools: ["bash"] })];
  const gate = there.gate();
  const model = await modelStandIn([
    { say: "Working", shell: `${gate.wait}; echo hello >a; echo "Key: $ANTHROPIC_API_KEY"` },
    { reply: done() },
  ]);
  const { env, bin } = pinned.claude(model.url);
  const key = `made-up-${randomBytes(12).toString("hex")}`;
  Object.assign(there.env, env, { ANTHROPIC_API_KEY: key });
  writeFiles(there.bin, bin);
  const repo = box.repository();
  const { api, url } = await builtServer(box);
  const { secret: token } = await api.addWorker({ name: "one" });
  const first = workerProcess({ url, token, box: there });
  await first.printed(/Ready here: .*claude/);
  const y = await drive(api, repo);
  const started = await y.start({ provider: "claude", loopId: "freestyle", checks: ["grep hello a"] });
  await y.logged(started, /^Working/);

  first.child.kill("SIGKILL");
  await first.finished;
  workerProcess({ url, token, box: there });
  await y.logged(started, /picks up the developer's call/);
  await gate.open();
  const run = await y.settled(started);
  expect(run).toMatchObject({ status: "succeeded", billing: "api", cost: { kind: "reported" }, warnings: [] });
  expect([run.calls.length, model.requests.length]).toEqual([1, 2]);
  expect(await y.logged(run, /Key:/)).toContain("Key: [masked]");
  expect(box.at(box.root).sh(`grep -rl ${key} . || true`)).toBe("");
});
