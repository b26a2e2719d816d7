import { expect, it } from "vitest";
import { scriptedProvider } from "../../packages/kernel/src/testing.ts";
import { crew } from "../support/crew.ts";
import { agent, loopOf, publish, shell, twoBranches } from "../support/loops.ts";

/** Notes the name and the body of each call that the worker makes from now on. */
function overhear(worker) {
  const calls = [];
  worker.losesAnswer = (name, body) => void calls.push({ name, ...body });
  return calls;
}

it("races on two workers, tries each candidate with the other's tests, and fetches nothing twice", async () => {
  const providers = ["ann", "bob"].map((id) => ({ ...scriptedProvider, id }));
  const y = await crew({ plugins: [{ id: "racers", apiVersion: 1, setup: () => ({ providers }) }] });
  y.repo.sh("head -c 200000 /dev/urandom >large; git add large; git commit --quiet -m Large");
  const workers = [await y.join("one", { slots: 1 }), await y.join("two", { slots: 1 })];
  const heard = workers.map(overhear);
  let sent = 0;
  const { fetch } = y.railyard;
  y.railyard = {
    ...y.railyard,
    async fetch(request) {
      const response = await fetch(request);
      if (request.url.endsWith("/worker/read")) sent += atob((await response.clone().json()).data).length;
      return response;
    },
  };
  const file = await y.railyard.addAttachment({ projectId: y.projectId, name: "n.txt", content: btoa("note") });
  const spec = await y.railyard.createSpec({ projectId: y.projectId, title: "Greet", attachmentIds: [file.id] });
  const writing = (words, word) => ({
    script: { developer: [{ files: { words, [`test/${word}.test.sh`]: `grep ${word} words\n` }, costUsd: 1 }] },
  });
  const waiting = await y.run({
    specs: [spec.id],
    loopId: "freestyle",
    checks: ['for t in test/*.test.sh; do sh "$t" || exit 1; done'],
    race: [{ provider: "ann" }, { provider: "bob" }],
    providers: { ann: writing("hello\n", "hello"), bob: writing("hello\nbye\n", "bye") },
  });
  expect(waiting.parts.map(({ steps }) => steps[0].worker).toSorted()).toEqual(["one", "two"]);
  expect(waiting.race.ranking).toMatchObject([
    { name: "bob", crossTests: [{ passed: true }] },
    { name: "ann", crossTests: [{ passed: false }] },
  ]);

  const run = await y.resume(waiting, { choice: "ann" });
  const { commit } = waiting.race.ranking[1];
  expect(run).toMatchObject({ status: "succeeded", commit, verifiedTree: y.repo.treeOf(commit), cost: { usd: 2 } });
  expect(y.repo.git("rev-parse", run.branch)).toBe(commit);
  expect(heard.map((calls) => calls.filter(({ name }) => name === "attachment").length)).toEqual([1, 1]);
  expect(Math.floor(sent / 200_000)).toBe(2);
});

it("moves a run that has split, and tells a branch's agent what it would have been told", async () => {
  const y = await crew();
  const one = await y.join("one");
  const branches = twoBranches();
  const loopId = await publish(
    y.railyard,
    loopOf({
      first: shell("echo Older; false", "split", "split"),
      ...branches,
      split: ["parallel", { branches: ["left", "right"] }, { left: "second", right: "docs" }],
      second: shell("echo Newer; false", "code", "code"),
      code: agent("coder", "join", "{{feedback}}"),
    }),
  );
  const [moved, waits] = [y.box.file("moved"), y.box.gate("waits")];
  const started = await y.start({
    loopId,
    agent: `test $RAILYARD_ROLE = writer || test -e ${moved} || { cat ${y.box.file("waits")}; ${y.box.gate().wait}; }; cat >$RAILYARD_ROLE`,
  });
  await waits.open();
  await y.lose(one);
  y.box.at(y.box.root).write({ moved: "" });
  await y.join("two");
  const run = await y.settled(started);
  expect([run.status, run.worker, y.repo.filesIn(run.commit)]).toEqual([
    "succeeded",
    "two",
    ["README.md", "coder", "writer"],
  ]);
  expect(y.repo.git("show", `${run.commit}:coder`)).toContain("Newer");
});

it("has a conflict with the base resolved on a worker that has seen neither side", async () => {
  const y = await crew();
  await y.join("one");
  const run = await y.run({ agent: "echo ours >README.md" });
  const theirs = y.repo.commit({ "README.md": "theirs\n" });
  await y.join("two");
  await y.railyard.drainWorker({ name: "one", draining: true });
  const updated = await y.settled(
    (await y.update(run, "grep -q '<<<<<<<' README.md && echo both >README.md")).runs.at(-1),
  );
  expect([updated.status, updated.worker]).toEqual(["succeeded", "two"]);
  expect(y.repo.git("log", "-1", "--format=%P", updated.branch)).toBe(`${run.commit} ${theirs}`);
  expect(y.repo.git("show", `${updated.commit}:README.md`)).toBe("both");
});
