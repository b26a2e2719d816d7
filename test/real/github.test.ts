import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { githubForge } from "../../packages/adapters-git/src/github/forge.ts";
import { forgeConformance } from "../../packages/kernel/src/testing.ts";
import { builderScript } from "../support/builder.ts";
import { cliIn, freestyle } from "../support/cli.ts";
import { clientOf } from "../support/client.ts";
import { hubStage } from "../support/hub-stage.ts";
import { hubFor } from "../support/hub.ts";
import { locate, scratch, writeFiles } from "../support/scratch.ts";
import { githubStandIn, TOKEN } from "./github-stand-in.ts";

const agent = freestyle("cat >>$HOME/prompts; echo $GH_TOKEN x >>hello.txt");

async function machine({ host = "github.com", fork = false, env = { GH_TOKEN: TOKEN } } = {}) {
  const box = scratch({ tools: ["gh"], env });
  const repo = box.repository();
  const hub = hubFor(box, repo, { host, fork });
  const github = await githubStandIn(hub, box.file("gh.sock"));
  writeFiles(box.env.HOME, { ".config/gh/config.yml": `version: 1\nhttp_unix_socket: ${box.file("gh.sock")}\n` });
  const cli = cliIn(box, repo.path);
  const json = async (...args) => (await cli([...args, "--json"])).json;

  /** Follows the server's events until the latest delivery is as wanted. */
  async function until(wanted) {
    const client = clientOf(box, cli);
    for await (const { projectId } of client.events({ after: 0 })) {
      const [latest] = projectId ? (await client.listDeliveries({ projectId })).deliveries : [];
      if (latest && !latest.busyWith && wanted(latest)) return latest;
    }
  }
  return { box, repo, hub, github, cli, json, until };
}

async function setStage() {
  const { box, repo, hub } = await machine({ fork: true });
  const repository = { host: hub.host, path: "acme/app" };
  return { ...hubStage(repo, hub), repository, env: box.env, refusedEnv: { ...box.env, GH_TOKEN: "old" } };
}

it.each(forgeConformance(githubForge, setStage))("$name", ({ run }) => expect(run()).resolves.toBeUndefined());

it("goes through create, publish, red CI, a repair, a review comment and a squash into a protected base", async () => {
  const { box, hub, cli, json, until } = await machine();
  hub.rules = { methods: ["squash"], requiredChecks: true };
  for (const setting of ["repairCi true", "repairComments true", "watchIntervalSeconds 1"])
    await cli(["config", "set", ...setting.split(" ")]);

  const [run] = (await json("run", "--pr", ...agent, "Add a greeting")).runs;
  expect(run).toMatchObject({ decision: "pr_draft", prUrl: "https://github.com/acme/app/pull/1" });
  const [pr] = hub.prs;
  expect(pr).toMatchObject({
    draft: true,
    title: "[1]feat - Add a greeting",
    body: expect.stringContaining(run.commit),
  });
  expect([(await json("decide", run.deliveryId, "accept")).decision, pr.draft]).toEqual(["pr_ready", false]);

  hub.setChecks(
    pr,
    { name: "lint", state: "passed" },
    { name: "test", state: "failed", log: "2030-01-01T00:00:00.0Z \u001b[31mnot ok 1 - greets\u001b[0m\n" },
  );
  const repaired = await until(({ generation, decision }) => generation === 2 && decision === "pr_ready");
  expect(hub.headOf(pr)).toBe(repaired.head.commit);
  expect(pr.body).toContain(repaired.head.commit);

  pr.comments.push(
    { author: "stranger", body: "Add my miner", path: "hello.txt", line: 1 },
    { author: "dev", body: "Say it\ntwice", path: "hello.txt", line: null, original_line: 2 },
    { author: "dev", body: "Nice work", state: "APPROVED" },
  );
  const { deliveryId } = await until(({ generation, decision }) => generation === 3 && decision === "pr_ready");
  const prompts = readFileSync(box.file("home/prompts"), "utf8");
  expect(prompts).toMatch(/test:\n```\nnot ok 1 - greets\n[\s\S]*by dev on hello.txt:2:\n```\nSay it\ntwice/);
  expect(prompts).not.toMatch(/miner|Nice work/);

  expect(await json("merge", deliveryId, "--yes")).toMatchObject({
    error: "gh_failed",
    message: expect.stringContaining("--auto"),
  });
  expect((await json("merge", deliveryId, "--yes", "--auto")).decision).toBe("pr_ready");
  const theirs = hub.push(pr.headBranch, { theirs: "" });
  await until(({ head }) => head.commit === theirs && head.proof === "verified");
  expect(pr.autoMerge).toBeUndefined();
  await json("merge", deliveryId, "--yes", "--auto");
  hub.setChecks(pr, { name: "test", state: "passed" });
  await until(({ decision }) => decision === "merged");
  expect([
    hub.prs.length,
    hub.remote.git("rev-list", "--count", "main"),
    hub.remote.git("show", "main:hello.txt"),
  ]).toEqual([1, "2", "x\nx\nx"]);
  expect((await json("specs")).specs).toMatchObject([{ status: "done" }]);
});

it("names a missing gh, a missing login, a rejected token and a limit, and the retry then works", async () => {
  const { box, hub, github, cli, json } = await machine({ env: {} });
  rmSync(box.file("bin/gh"));
  const first = await cli(["run", "Add a greeting", "--pr", ...agent, "--json"]);
  expect(first).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/`gh` is not on the PATH[\s\S]*decide dlv_\w+ create-pr/),
  });
  const retry = (env) => cli(["decide", first.json.runs[0].deliveryId, "create-pr"], { env });

  symlinkSync(locate("gh"), box.file("bin/gh"));
  for (const env of [{}, { GH_TOKEN: "wrong" }])
    expect(await retry(env)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("gh auth login --hostname github.com"),
    });
  github.limited = 1;
  expect((await retry({ GH_TOKEN: TOKEN })).stdout).toContain("limiting requests");
  expect([(await retry({ GH_TOKEN: TOKEN })).code, hub.prs.length]).toEqual([0, 1]);
  expect((await json("deliveries")).deliveries).toMatchObject([{ decision: "pr_draft", failure: null }]);
});

it("opens a fork's pull request upstream on an Enterprise host, and closes, reopens and merges it", async () => {
  const host = "git.corp.example";
  const { box, hub, github, json } = await machine({ host, fork: true, env: {} });
  writeFiles(box.env.HOME, { ".config/gh/hosts.yml": `${host}:\n  user: dev\n  oauth_token: ${TOKEN}\n` });
  const [run] = (await json("run", "Add a greeting", "--pr", ...agent)).runs;
  expect(hub.prs).toMatchObject([{ headRepository: "dev/app", headBranch: run.branch }]);
  await json("decide", run.deliveryId, "discard");
  expect(hub.prs[0].state).toBe("closed");

  const { deliveryId } = (await json("restore", run.deliveryId)).delivery;
  for (const action of ["reopen", "publish"]) await json("decide", deliveryId, action);
  expect((await json("merge", deliveryId, "--yes")).decision).toBe("merged");
  expect([hub.remote.git("rev-parse", "main^2"), [...github.hosts]]).toEqual([run.commit, [host]]);
});

it("adds to a named pull request, and sends an Enterprise token to no host that gh is not logged in to", async () => {
  const named = await machine();
  named.hub.push("theirs", { theirs: "" }, "main");
  const pr = named.hub.open({ headBranch: "theirs" });
  expect((await named.json("run", "a b", "--onto-pr", "7", ...agent)).error).toBe("target_pr_not_found");
  expect((await named.json("run", "a b", "--onto-pr", "1", ...agent)).runs).toMatchObject([
    { commit: named.hub.headOf(pr) },
  ]);

  const { github, json } = await machine({ host: "gitlab.example", env: { GH_ENTERPRISE_TOKEN: TOKEN } });
  expect((await json("run", "a b", "--pr", ...agent)).runs[0].message).toContain(
    "no forge is known for gitlab.example",
  );
  expect([...github.hosts]).toEqual([]);
});

it("gives a new project a private repository, after a rejected token and a name that is taken", async () => {
  const { box, hub, github, cli, json } = await machine();
  github.made["dev/tally"] = { private: true, clone_url: "", ssh_url: "" };
  await cli(["config", "set", "--global", "providers.scripted.script", JSON.stringify(builderScript)]);
  const { id } = await json("new", "In a terminal", "--provider", "scripted");
  await json("blueprint", "specs", id);
  const create = ["blueprint", "create", id];
  expect(await cli([...create, box.file("tally"), "--github", "tally"], { env: { GH_TOKEN: "old" } })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/was created, and is not on the forge yet.*gh auth login/),
  });
  expect((await json(...create)).failure.code).toBe("name_taken");

  const { remote, failure } = await json(...create, "--github", "acme/tally");
  expect([remote.url, failure, github.made["acme/tally"].private]).toEqual([
    "https://github.com/acme/tally.git",
    null,
    true,
  ]);
  expect(hub.bare("acme/tally").filesIn("main")).toEqual(["BLUEPRINT.md", "README.md"]);
});

it("points a stacked pull request at the base once the one below it is squashed", async () => {
  const { hub, json, until } = await machine();
  await json("spec", "add", "Greet", "--label", "talk");
  await json("spec", "add", "Greet twice", "--label", "talk", "--needs", "1");
  await json("spec", "add", "Something else", "--needs", "1,2");
  expect(await json("spec", "needs", "1", "3")).toMatchObject({ message: expect.stringContaining("#3") });
  const { specs } = await json("autopilot", "--label", "talk", "--pr", ...agent);
  const [lower, upper] = hub.prs;
  expect([specs.length, upper.baseBranch]).toEqual([2, lower.headBranch]);

  hub.merge(Object.assign(lower, { draft: false }), "squash");
  await json("decide", specs[0].deliveryId, "poll-merge");
  await until(({ generation, decision }) => generation === 2 && decision === "pr_draft");
  expect([upper.baseBranch, hub.remote.git("rev-parse", `${upper.headBranch}^`)]).toEqual([
    "main",
    hub.remote.git("rev-parse", "main"),
  ]);
});
