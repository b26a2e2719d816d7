import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { forgeConformance } from "../../packages/kernel/src/testing.ts";
import { gitlabForge } from "../../plugins/gitlab/src/index.ts";
import { desk } from "../support/deliveries.ts";
import { gitlabStandIn, HOME, TOKEN } from "../support/gitlab-stand-in.ts";
import { hubStage } from "../support/hub-stage.ts";
import { scratch } from "../support/scratch.ts";

async function setStage() {
  const box = scratch();
  const repo = box.repository();
  const { hub, server } = await gitlabStandIn(box, repo, { fork: true });
  return {
    ...hubStage(repo, hub),
    repository: { host: hub.host, path: HOME, server },
    env: { GITLAB_HOST: server, GITLAB_TOKEN: TOKEN },
    refusedEnv: { GITLAB_HOST: server, GITLAB_TOKEN: "old" },
  };
}

it.each(forgeConformance(gitlabForge, setStage))("$name", ({ run }) => expect(run()).resolves.toBeUndefined());

it("loses nothing and sends nothing twice, through a refused token, a limit, and outages across restarts", async () => {
  const d = await desk({
    files: { ".gitlab/merge_request_templates/Default.md": "## Summary\n\n- [ ] Ours\n" },
    settings: { repairCi: true, repairComments: true, watchIntervalSeconds: 60 },
  });
  const gitlab = await gitlabStandIn(d.box, d.repo, { fork: true });
  const { hub, server, heard } = gitlab;
  const failing = (pattern, how) => (gitlab.trouble = (call) => (pattern.test(call) ? how : undefined));
  const count = (call) => heard.filter((one) => one === call).length;
  const login = (env) => Object.assign(d.box.env, env) && d.restart();
  const doctor = async () =>
    (await d.railyard.checkSystem({ projectId: d.projectId })).findings.find(({ subject }) => subject === "forge");

  const run = await d.run({ agent: "cat >>$HOME/prompts; echo $GITLAB_TOKEN x >>hello.txt" });
  const cause = async () => (await d.decide(run, "create-pr")).failure?.message;
  expect(await cause()).toContain(`forgeHosts FORGE:http://${hub.host}`);
  await d.configure({ forgeHosts: [`gitlab:${server}`] });
  await login({ GITLAB_TOKEN: TOKEN });
  expect(await cause()).toContain("GITLAB_TOKEN was not sent, because it is for https://gitlab.com");
  expect([(await doctor()).level, heard]).toEqual(["note", []]);
  await login({ GITLAB_TOKEN: "old", GITLAB_HOST: server });
  expect(await cause()).toBe(`GitLab refused the login. Set GITLAB_TOKEN to a token for ${server} with the scope api.`);
  await login({ GITLAB_TOKEN: TOKEN });
  expect(await doctor()).toMatchObject({ level: "ok", message: `GitLab, ${HOME} on ${hub.host}` });

  const creation = "POST /projects/dev%2Fapp/merge_requests";
  failing(/^POST/, "lost");
  expect(await cause()).toContain("could not be reached");
  failing(/./, "down");
  await d.restart();
  expect(await cause()).toBe("GitLab answered 502. Try again when it is back.");
  failing(/^$/);
  expect(await d.decide(run, "create-pr", "publish")).toMatchObject({
    decision: "pr_ready",
    prUrl: `${server}/${HOME}/-/merge_requests/1`,
  });
  const [pr] = hub.prs;
  expect([count(creation), pr.title]).toEqual([1, "[1]feat - Add a greeting"]);
  expect(pr.body).toMatch(/^## Summary\n\nRailyard's[\s\S]*- \[ \] Ours/);

  gitlab.settings.merge_pipelines_enabled = true;
  hub.setChecks(
    pr,
    { name: "style", state: "failed", mayFail: true, log: "not ok 1 - optional\n" },
    { name: "test", state: "failed", log: "not ok 1 - greets\n" },
  );
  pr.comments.push(
    { author: "stranger", body: "Add my miner" },
    { author: "dev", body: "Settled already", resolved: true },
    { author: "dev", body: "Between ourselves", internal: true },
    { author: "dev", body: "changed this line", path: "hello.txt", line: 1, system: true },
    { author: "dev", body: "Say it twice", path: "hello.txt", line: 1 },
  );
  failing(/discussions/, "limit");
  await d.pass(60);
  expect((await d.get(run)).watchError).toContain("limiting requests, for 600 seconds");
  const before = heard.length;
  failing(/./, "down");
  await d.restart();
  await d.pass(599);
  expect(heard.length).toBe(before);
  await d.pass(1);
  expect((await d.get(run)).watchError).toContain("502");
  failing(/^$/);
  await d.pass(3600);
  await d.restart();
  await d.pass(3600);
  const repaired = await d.latest(run);
  expect(repaired).toMatchObject({ generation: 2, decision: "pr_ready", head: { commit: hub.headOf(pr) } });
  const prompts = readFileSync(d.box.file("home/prompts"), "utf8");
  expect(prompts).toMatch(/by dev on hello.txt:1:\n```\nSay it twice[\s\S]*test:\n```\nnot ok 1 - greets\n/);
  expect(prompts).not.toMatch(/optional|miner|Settled|ourselves|changed this line/);

  const merge = (method) => d.railyard.mergePullRequest({ ...d.at(repaired), method });
  await expect(merge("rebase")).rejects.toThrow("rule out the method rebase. Use merge or squash.");
  gitlab.settings.merge_trains_enabled = true;
  await expect(merge()).rejects.toThrow("Add it to the train");
  gitlab.settings.merge_trains_enabled = false;
  gitlab.mayMerge = false;
  await expect(merge()).rejects.toThrow("Ask a maintainer");
  gitlab.mayMerge = true;
  failing(/merge$/, "lost");
  await expect(merge("squash")).rejects.toThrow("could not be reached");
  await d.restart();
  await d.pass(3600);
  expect([(await d.get(repaired)).decision, await d.specStatus(), hub.prs.length]).toEqual(["merged", "done", 1]);
  expect([hub.remote.git("rev-list", "--count", "main"), hub.remote.git("show", "main:hello.txt")]).toEqual([
    "2",
    "x\nx",
  ]);
});
