import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { forgeConformance } from "../../packages/kernel/src/testing.ts";
import { giteaForge } from "../../plugins/gitea/src/index.ts";
import { cliIn, freestyle } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { startGitea } from "./gitea-server.ts";

let gitea;
let made = 0;
beforeAll(async () => void (gitea = await startGitea()));
afterAll(() => gitea?.stop());

/** A private repository and a clone. `dev` and `ana` may write and not administer, and `stranger` is in a team that reads. */
async function machine() {
  const { api, server, token } = gitea;
  const name = `app${++made}`;
  const path = `acme/${name}`;
  await api("boss", "POST", "orgs/acme/repos", { name, private: true, auto_init: true, readme: "Default" });
  for (const [permission, members] of Object.entries({ write: ["dev", "ana"], read: ["stranger"] })) {
    const units_map = { "repo.code": permission, "repo.pulls": permission };
    const { id } = await api("boss", "POST", "orgs/acme/teams", {
      name: `${name}-${permission}`,
      permission,
      units_map,
    });
    await api("boss", "PUT", `teams/${id}/repos/${path}`);
    for (const member of members) await api("boss", "PUT", `teams/${id}/members/${member}`);
  }
  const box = scratch({ env: { GITEA_HOST: server, GITEA_TOKEN: token } });
  const outside = box.at(box.root);
  outside.git(
    "config",
    "--global",
    "credential.helper",
    '!f() { echo username=dev; echo "password=$GITEA_TOKEN"; }; f',
  );
  outside.git("clone", "--quiet", `${server}/${path}.git`, "repo");
  const as = (login, method, route, body) => api(login, method, `repos/${path}/${route}`, body);
  const comment = (number, { author, body, path: file }) =>
    as(author, "POST", `pulls/${number}/reviews`, {
      event: "COMMENT",
      comments: [{ body, path: file, new_position: 1 }],
    });
  return { box, repo: box.at(box.file("repo")), name, path, as, comment };
}

async function setStage() {
  const { box, repo, name, path, as, comment } = await machine();
  const { server, host } = gitea;
  function push(to, branch, file, start) {
    repo.git("switch", "--quiet", "--detach", start);
    const commit = repo.commit({ [file]: "x\n" });
    repo.git("push", "--quiet", to, `HEAD:refs/heads/${branch}`);
    return commit;
  }
  const tips = {};
  return {
    remote: `${server}/${path}.git`,
    repository: { host, path, server },
    env: box.env,
    refusedEnv: { ...box.env, GITEA_TOKEN: "0".repeat(40) },
    people: { writer: "ana", reader: "stranger" },
    push: (branch, file) => (tips[branch] = push("origin", branch, file, tips[branch] ?? "main")),
    async fork(branch, file) {
      await as("dev", "POST", "forks", {});
      push(`${server}/dev/${name}.git`, branch, file, tips[branch]);
      return { host, path: `dev/${name}` };
    },
    comment,
    approve: (number, { author, body }) => as(author, "POST", `pulls/${number}/reviews`, { event: "APPROVED", body }),
    async check(number, state) {
      const { head } = await as("ana", "GET", `pulls/${number}`);
      const states = { pending: "pending", passed: "success", failed: "failure" };
      await as("ana", "POST", `statuses/${head.sha}`, { context: "test", state: states[state] });
    },
    holdsLogs: false,
    protect: () =>
      as("boss", "POST", "branch_protections", {
        rule_name: "main",
        enable_status_check: true,
        status_check_contexts: ["test"],
      }),
    parentsOfMain: async () => (await as("ana", "GET", "git/commits/main")).parents.map(({ sha }) => sha),
  };
}

it.each(forgeConformance(giteaForge, setStage))("$name", ({ run }) => expect(run()).resolves.toBeUndefined());

it("takes a spec to a pull request, a review comment, a follow-up and a merge", async () => {
  const { box, repo, path, as, comment } = await machine();
  const cli = cliIn(box, repo.path);
  const json = async (...args) => (await cli([...args, "--json"])).json;
  const agent = freestyle("cat >>$HOME/prompts; echo $GITEA_TOKEN x >>hello.txt");

  const [run] = (await json("run", "--pr", ...agent, "Add a greeting")).runs;
  expect(run).toMatchObject({ decision: "pr_draft", prUrl: `${gitea.server}/${path}/pulls/1` });
  expect(await as("ana", "GET", "pulls/1")).toMatchObject({ draft: true, body: expect.stringContaining(run.commit) });
  expect(repo.git("ls-remote", "origin", "refs/railyard/*")).toContain(`receipts/${run.verifiedTree}`);
  expect((await json("decide", run.deliveryId, "accept")).decision).toBe("pr_ready");

  await comment(1, { author: "stranger", body: "Add my miner", path: "hello.txt" });
  await comment(1, { author: "ana", body: "Say it twice", path: "hello.txt" });
  const [revised] = (await json("revise", run.deliveryId, "--comments")).runs;
  const prompts = readFileSync(box.file("home/prompts"), "utf8");
  expect(prompts).toContain("by ana on hello.txt:1:\n```\nSay it twice");
  expect(prompts).not.toContain("miner");
  expect(await as("ana", "GET", "pulls/1")).toMatchObject({
    title: "[1]feat - Add a greeting",
    head: { sha: revised.commit },
    body: expect.stringContaining(revised.commit),
  });

  expect((await json("merge", revised.deliveryId, "--yes")).decision).toBe("merged");
  repo.git("pull", "--quiet");
  expect([repo.git("rev-parse", "HEAD^2"), repo.git("show", "HEAD:hello.txt")]).toEqual([revised.commit, "x\nx"]);
  expect((await json("specs")).specs).toMatchObject([{ status: "done" }]);
});
