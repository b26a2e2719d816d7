import { existsSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { crew, eventually } from "../support/crew.ts";
import { warningCodes } from "../support/yard.ts";

const agent = "echo hello >a";

it("sends hooks as they are at the commit and at the push, and nothing else of the checkout", async () => {
  const y = await crew({ forge: true });
  const one = await y.join("one");
  const remote = y.repo.git("config", "remote.origin.url");
  y.repo.sh("git remote remove origin; git config core.hooksPath ''; echo private >notes");
  await y.run({ specs: ["First"], agent });
  expect(existsSync(`${one.clone().path}/.git/hooks/notes`)).toBe(false);

  y.repo.sh("git config --unset core.hooksPath");
  y.repo.write({ ".git/hooks/pre-commit": `#!/bin/sh\n#${"-".repeat(2 ** 20)}\n` });
  const run = await y.run({ agent });
  expect(run.message).toContain("pre-commit is too large to be sent");

  y.repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n" });
  expect((await y.resume(run)).status).toBe("failed");
  rmSync(`${y.repo.path}/.git/hooks/pre-commit`);
  expect((await y.resume(run)).status).toBe("succeeded");

  y.repo.sh(`git remote add origin ${remote}; git fetch --quiet origin`);
  y.repo.write({ ".git/hooks/pre-push": `#!/bin/sh\ntouch ${y.box.file("pushed")}\n` });
  expect([(await y.decide(run, "create-pr")).decision, existsSync(y.box.file("pushed"))]).toEqual(["pr_draft", true]);
});

it("says that it is the worker where a submodule is missing, or where set-up fails", async () => {
  const y = await crew();
  const { path } = y.box.repository({ inner: "" }, { name: "lib" });
  y.repo.sh(`git -c protocol.file.allow=always submodule add --quiet ${path} lib; git commit --quiet -m Lib`);
  const one = await y.join("one");
  await y.configure({ setup: ["cat lib/inner absent"] });
  const run = await y.run({ agent });
  expect(run.next).toContain(`Give one access to it, or clone it to its path below ${one.clone().path}`);
  one.clone().git("clone", "--quiet", path, "lib");
  expect((await y.resume(run)).message).toMatch(/^On the worker one: Set-up failed/);
});

it("starts a run once its worker has room on its disk, and proves its merge here once the workers are gone", async () => {
  const y = await crew();
  let freeMb = 200;
  const fetch = async (request) =>
    y.railyard.fetch(
      new Request(request, { method: "POST", body: JSON.stringify({ ...(await request.clone().json()), freeMb }) }),
    );
  await y.join("one", { fetch });
  await y.railyard.updateSettings({ changes: { workerLostSeconds: 120 } });
  const started = await y.start({ agent });
  expect(started.reason).toBe("no_worker");
  freeMb = 300;
  y.tick(10);
  await eventually(async () => (await y.states()).one.freeDiskMb).toBe(300);
  y.tick(10);
  const run = await y.settled(started);

  await y.railyard.removeWorker({ name: "one" });
  y.repo.commit({ b: "moved on\n" });
  expect((await y.decide(run, "merge-local")).decision).toBe("merged");
});

it("stops at a proxy that refuses large requests, and uses no answer whose work never arrived", async () => {
  const y = await crew();
  const one = await y.join("one");
  const { fetch } = one;
  one.fetch = async (request) =>
    (await request.clone().text()).length > 100_000 ? new Response("Too large", { status: 413 }) : fetch(request);
  await one.stop();
  await one.start();
  const run = await y.run({ agent: "head -c 200000 /dev/urandom >a; head -c 200000 /dev/zero | tr '\\0' x >&2" });
  expect([run.status, run.message]).toEqual(["failed", expect.stringContaining("A proxy")]);
  expect(warningCodes(run)).toContain("records_left");

  await y.join("two");
  await y.lose(one);
  const resumed = await y.resume(run);
  expect([resumed.status, y.repo.filesIn(resumed.commit)]).toEqual(["succeeded", ["README.md", "a"]]);
  expect(resumed.calls.map(({ role }) => role)).toEqual(["developer", "developer"]);
});
