import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "../../apps/server/src/index.ts";
import { killAllIn } from "../support/claude-stub.ts";
import { cliIn } from "../support/cli.ts";
import { desk } from "../support/deliveries.ts";
import { done, plan, review } from "../support/replies.ts";
import { scratch } from "../support/scratch.ts";
import { API, CLIENT, IN_CENTS, SPEC, writing } from "../support/shop-pair.ts";
import { drive, trail } from "../support/yard.ts";

async function pair(options = {}) {
  const d = await desk({ files: API, ...options });
  await d.railyard.renameRepository({ projectId: d.projectId, repositoryId: "repo", name: "api" });
  const client = await d.addRepository("client", CLIENT);
  /** The latest delivery in each repository, once all is quiet. */
  async function parts(of) {
    await d.pass(0);
    return Promise.all((await d.get(of)).parts.map(d.latest));
  }
  return { d, client, parts };
}

function expectTidy(box, ...repos) {
  for (const repo of repos) {
    expect(repo.git("branch", "--format=%(refname:short)")).toBe("main");
    expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
  }
  for (const folder of ["worktrees", "worktree-state", "tmp"])
    expect(readdirSync(box.file(`data/${folder}`))).toEqual([]);
}

const refusal = (code, message = /./) => ({ code, message: expect.stringMatching(message) });

it("verifies an API and its client together in the sandbox, and delivers two linked pull requests", async () => {
  const { d, client, parts } = await pair({ forge: true, tools: ["bwrap"], env: { RAILYARD_SANDBOX: "required" } });
  // Had the developer been able to write beside the worktrees, no check would have run.
  const script = {
    architect: [{ reply: plan() }],
    developer: [
      {
        ifPrompt: "- api/\n- client/\n",
        files: IN_CENTS.api,
        shell: "git -C client status && touch beside",
        reply: done(),
      },
    ],
    fixer: [{ ifPrompt: "The client shows $undefined", files: IN_CENTS.client, reply: done() }],
    reviewer: [{ ifPrompt: "modified: client/show.mjs", reply: review() }],
  };
  const run = await d.run({ script, specs: [SPEC], checks: null, openPullRequest: true });
  expect(trail(run).join(" ")).toBe(
    "prepare:ready architect:planned developer:done verify:failed fixer:done verify:passed commit:committed reviewer:approved archive:done",
  );
  expect(run.steps[3].summary).toBe("`node check.mjs` in client failed with exit code 1");
  expect(run.warnings).toEqual([]);

  let [api, app] = await parts(run);
  const [[apiPr], [clientPr]] = [d.hub.prs, client.hub.prs];
  expect([api, app]).toMatchObject([
    { repositoryName: "api", decision: "pr_draft", prUrl: apiPr.url, head: { proof: "verified" } },
    { repositoryName: "client", decision: "pr_draft", prUrl: clientPr.url, parentId: api.parentId, railIndex: 0 },
  ]);
  expect(apiPr.body).toContain(clientPr.url);
  expect(clientPr.body).toContain(apiPr.url);
  expect(d.hub.remote.git("diff", "--name-only", "main", apiPr.headBranch)).toBe("price.mjs");
  expect(client.hub.remote.git("diff", "--name-only", "main", clientPr.headBranch)).toBe("show.mjs");
  expect(client.git("log", "-1", "--format=%s", app.head.commit)).toBe("client: Price in cents");

  // A revision of one is verified with the other, whose receipt then names the new tree.
  const acceptance = ["AC1", "NOTE"].map((criterionId) => ({ criterionId, status: "met", evidence: "UNITS" }));
  await d.railyard.reviseDelivery({
    ...d.at(api),
    note: "Say what the unit is",
    providerOptions: {
      script: { developer: [{ files: { "api/UNITS": "cents\n" } }], reviewer: [{ reply: review({ acceptance }) }] },
    },
  });
  const before = app.head.commit;
  [api, app] = await parts(run);
  expect([api, app]).toMatchObject([
    { generation: 2, decision: "pr_draft", head: { commit: d.hub.headOf(apiPr) } },
    { generation: 2, decision: "pr_draft", head: { commit: before, proof: "verified" } },
  ]);
  expect(d.hub.remote.filesIn(apiPr.headBranch)).toContain("UNITS");
  const { receipt } = (await d.packet(app)).proof["app-verified"];
  expect(receipt).toMatchObject({
    tree: client.hub.remote.treeOf(clientPr.headBranch),
    checks: [{ repository: "client", exitCode: 0 }],
    together: [{ name: "api", tree: d.hub.remote.treeOf(apiPr.headBranch) }, { name: "client" }],
  });
  expect(clientPr.body).toContain(JSON.stringify(receipt));
  let again;
  for await (again of d.railyard.verifyCommit({ projectId: d.projectId, repositoryId: "client", commit: before }));
  expect(again).toMatchObject({ passed: true, matches: true, receipt: { together: receipt.together } });
  expect(client.hub.remote.git("log", "-1", `refs/railyard/receipts/${receipt.tree}`)).toContain(
    receipt.together[0].tree,
  );

  // Someone pushes to the API what its own check accepts, and the client's does not.
  d.hub.push(apiPr.headBranch, { "price.mjs": "export const price = () => ({ pence: 500 });\n" });
  await expect(d.decide(app, "publish")).rejects.toMatchObject(refusal("head_unverified", /in api/));
  expect((await parts(run))[0].failure.message).toContain("The client shows $NaN");
  d.hub.push(apiPr.headBranch, { "price.mjs": IN_CENTS.api["api/price.mjs"] });
  await d.decide(api, "poll-merge");
  expect((await parts(run))[0].head.proof).toBe("verified");

  // The API is merged on the forge, and Railyard has yet to hear of it.
  d.hub.merge(apiPr);
  await expect(d.decide(app, "discard")).rejects.toMatchObject(refusal("partial_delivery_already_integrated"));
  expect((await parts(run)).map(({ decision }) => decision)).toEqual(["merged", "pr_draft"]);
  expect(await d.specStatus()).toBe("on_review");
  expect((await d.railyard.listRails({ projectId: d.projectId })).rails[0].deliveryId).toBe(app.deliveryId);

  await d.decide(app, "publish");
  await d.railyard.mergePullRequest(d.at(app));
  expect(await d.specStatus()).toBe("done");
  expect(client.hub.remote.treeOf("main")).toBe(receipt.tree);
  expect((await parts(run)).flatMap(({ warnings }) => warnings)).toEqual([]);
  expectTidy(d.box, d.repo, client);
});

it("merges locally one by one, and updates the rest beside what was accepted", async () => {
  const { d, client, parts } = await pair();
  // The first try leaves a file beside the repositories, and reaches for the stash of the second.
  const agent = `if grep -q 'in none of the'; then rm notes; else ${writing(IN_CENTS.api, IN_CENTS.client)}; touch notes; cd client; git stash || true; fi`;
  const run = await d.run({ agent, specs: [SPEC], checks: null });
  expect(trail(run).slice(2, 5)).toEqual(["verify:failed", "fixer:done", "verify:passed"]);
  expect(client.git("stash", "list")).toBe("");

  const discarded = await d.decide((await parts(run))[1], "discard");
  expect(discarded.parts.map(({ decision }) => decision)).toEqual(["discarded", "discarded"]);
  expect(await d.specStatus()).toBe("todo");
  await d.pass(0);
  expectTidy(d.box, d.repo, client);
  expect((await d.railyard.restoreDelivery(d.at(run))).branches).toEqual([run.branch]);
  let [api, app] = await parts(run);
  expect([api, app]).toMatchObject([{ decision: "on_review" }, { decision: "on_review", railIndex: api.railIndex }]);

  // A base that has moved is verified with the other repository's work.
  d.repo.commit({ NOTES: "More\n" });
  expect(await d.decide(api, "merge-local")).toMatchObject({
    decision: "merged",
    next: expect.stringMatching(/client/),
  });
  expect((await d.get(app)).legalActions).not.toContain("discard");
  client.commit({ "show.mjs": "export const show = ({ dollars }) => `$${dollars}`;\n" });
  await expect(d.decide(app, "merge-local")).rejects.toMatchObject(refusal("merge_failed", /show.mjs/));

  const resolver = `if grep -q 'takes no more'; then rm api/extra; else test -f api/NOTES && ${writing(IN_CENTS.client)}; touch api/extra; fi`;
  app = await d.update(app, resolver);
  expect(trail(app.runs[0]).join(" ")).toContain(
    "resolver:done conflicts:clean verify:failed fixer:done verify:passed",
  );
  expect(await d.specStatus()).toBe("on_review");

  // What is handed back goes beside the accepted repository as that is now, and holds no change to it.
  const updated = d.address(app.runs[0]);
  const taken = d.box.at((await d.railyard.takeOverRun(updated)).folder);
  d.repo.commit({ NOTES: "Still more\n" });
  taken.write({ "client/mine": "By hand\n", "api/extra": "" });
  await expect(d.railyard.handBackRun(updated)).rejects.toMatchObject(refusal("invalid_revision_target", /api\/extra/));
  taken.sh("rm api/extra");
  const byHand = await d.settled((await d.railyard.handBackRun(updated)).run);
  expect(trail(byHand)).toEqual(["prepare:ready", "verify:passed", "commit:committed"]);
  await d.decide(await d.get(byHand), "merge-local");
  expect(client.filesIn("main")).toContain("mine");

  expect(await d.specStatus()).toBe("done");
  expect(client.git("show", "main:show.mjs")).toContain("cents");
  expect(d.repo.filesIn("main")).not.toContain("extra");
  await d.pass(0);
  expectTidy(d.box, d.repo, client);
});

it("keeps each repository's settings, has an unchanged one accepted too, and refuses what it cannot do", async () => {
  const { d, client, parts } = await pair({ settings: { checks: ["test -f price.mjs"] } });
  const { projectId, railyard } = d;
  const docs = await d.addRepository("docs", { "README.md": "Docs\n", ".github/workflows/ci.yml": "on: push\n" });
  await railyard.updateSettings({
    projectId,
    repositoryId: "client",
    changes: { writeScope: ["!check.mjs"], maxTurns: 7 },
  });
  expect(await railyard.getSettings({ projectId })).toEqual({ checks: ["test -f price.mjs"], maxTurns: 7 });

  const launch = { agent: "true", specs: [SPEC], checks: null };
  for (const [options, code] of [
    [{ repositoryIds: ["api"] }, "repository_scope_incomplete"],
    [{ repositoryIds: ["api", "client", "web"] }, "repository_not_found"],
    [{ race: [{ provider: "command" }, { provider: "command", model: "b" }] }, "several_repositories_unsupported"],
    [{ targetPrNumber: 1 }, "several_repositories_unsupported"],
    [{ baseBranch: "nowhere" }, "invalid_base_branch"],
  ])
    await expect(d.start({ ...launch, ...options })).rejects.toMatchObject({ code });
  expect((await railyard.listSpecs({ projectId })).specs).toEqual([]);

  // Two specs in turn: one changes the API, and the other the docs, which the launch adds.
  const agent = "if test -f api/UNITS; then echo 'on: never' >docs/.github/workflows/ci.yml; else touch api/UNITS; fi";
  const repositoryIds = ["docs", "client", "api"];
  const [, run] = await d.runAll({ ...launch, agent, specs: [SPEC, "Document it"], together: true, repositoryIds });
  expect(run.checks.map((check) => `${check.repository}: ${check.run}`)).toEqual([
    "api: test -f price.mjs",
    "client: node check.mjs",
  ]);
  expect(run.warnings).toMatchObject([{ code: "tests_weakened", message: expect.stringMatching(/in docs, .github/) }]);
  const [api, app, manual] = await parts(run);
  expect([api, app, manual]).toMatchObject([
    { decision: "on_review", head: { proof: "verified" } },
    { decision: "no_changes", head: null, next: expect.stringContaining(`review ${api.deliveryId}`) },
    { decision: "on_review", head: { proof: "unverified" } },
  ]);
  for (const change of [railyard.removeRepository, (at) => railyard.renameRepository({ ...at, name: "web" })])
    await expect(change({ projectId, repositoryId: "client" })).rejects.toMatchObject({ code: "repository_in_use" });

  await d.decide(api, "merge-local");
  await d.decide(manual, "merge-local");
  expect(await d.specStatus(1)).toBe("on_review");
  await d.decide(app, "acknowledge-no-changes");
  expect([await d.specStatus(1), await d.specStatus(2)]).toEqual(["done", "done"]);
  await d.pass(0);
  expectTidy(d.box, d.repo, client, docs);
  await railyard.removeRepository({ projectId, repositoryId: "docs" });
  expect((await d.packet(manual)).proof["app-verified"].files).toHaveLength(1);

  const alone = await d.run({ agent: "touch more", specs: ["Alone"] });
  expect(alone.repositories).toEqual([]);
  await railyard.updateSpec({ projectId, specId: alone.specId, repositoryIds: ["api", "client"] });
  await expect(d.revise(alone, { note: "Both" })).rejects.toMatchObject({ code: "delivery_repository_scope_changed" });

  const outside = await d.run({ ...launch, agent: "touch api/x; echo >>client/check.mjs", specs: [`${SPEC}Again`] });
  expect(outside.message).toMatch(/^The work changes client\/check.mjs, outside its write scope/);
  expect((await railyard.getInbox()).items.filter(({ runId }) => runId === outside.runId)).toHaveLength(1);
});

it("takes in a repository whose own project is unused, and adopts checks for it alone", async () => {
  const d = await desk({ files: API });
  const { projectId, railyard } = d;
  const [docs, used] = ["docs", "used"].map((name) => d.box.repository({ "README.md": "Docs\n" }, { name }));
  const own = async ({ path }) => ({ projectId: (await railyard.openProject({ path })).id });
  const add = ({ path }) => railyard.addRepository({ projectId, path });
  await railyard.createSpec({ ...(await own(used)), title: "Kept" });
  await expect(add(used)).rejects.toMatchObject(refusal("repository_in_use", /another clone/));
  await railyard.updateSettings({ ...(await own(docs)), changes: { writeScope: ["!README.md"], maxTurns: 7 } });
  await expect(add(docs)).rejects.toMatchObject(refusal("repository_in_use", /config unset maxTurns/));
  await railyard.updateSettings({ ...(await own(docs)), changes: { maxTurns: null } });
  await add(docs);
  expect(await own(docs)).toEqual({ projectId });

  const agent = "touch repo/a docs/b; echo 'checks: test -f b' >docs/railyard.yaml";
  const run = await d.run({ agent, specs: ["Both"], repositoryIds: ["repo", "docs"], checks: null });
  expect(run).toMatchObject({
    verifiedTree: null,
    repositories: [{ verifiedTree: expect.any(String) }, { verifiedTree: null }],
  });
  expect((await d.get(run)).runs[0].verifiedTree).toBe(run.repositories[0].verifiedTree);

  const address = d.at(run.repositories[1]);
  const { offer } = await railyard.getChecksOffer(address);
  await d.settled(await railyard.adoptChecks({ ...address, offerId: offer.id }));
  expect((await d.get(address)).head.proof).toBe("verified");
  expect(await railyard.getSettings({ projectId })).toEqual({});
  expect(await railyard.getSettings({ projectId, repositoryId: "docs" })).toEqual({
    writeScope: ["!README.md"],
    checks: [{ run: "test -f b" }],
  });
});

it("is set up and run from the command line, and survives being killed in the agent and between the commits", async () => {
  const box = scratch();
  const [repo, client] = [box.repository(API, { name: "api" }), box.repository(CLIENT, { name: "front end" })];
  const cli = cliIn(box, repo.path);
  onTestFinished(() => killAllIn(box.root));
  let server;
  async function serve() {
    server = cli.launch(["serve", "--port", "0", "--no-open"], { cwd: box.root });
    const [url] = await server.printed(/http:\S+(?=\n)/);
    return drive(connect({ url, token: readFileSync(box.file("data/token"), "utf8") }), repo);
  }
  async function powerCut() {
    server.child.kill("SIGKILL");
    await once(server.child, "exit");
    killAllIn(box.file("data/worktrees"));
    return serve();
  }
  let yard = await serve();
  expect((await cli(["repo", "add", client.path])).stdout).toMatch(/api \(primary\).*\nfront-end /);
  expect((await cli(["repo", "rename", "front-end", "API"])).stderr).toContain("has a repository called API");
  await cli(["repo", "rename", "front-end", "client"]);
  await cli(["config", "set", "setup", "touch installed"], { cwd: client.path });

  const [first, second] = ["first", "second"].map(box.gate);
  const pausing = (name, gate) =>
    `test -f ${box.file(name)}.seen || { touch ${box.file(name)}.seen; echo At ${name}; ${gate.wait}; }`;
  client.write({ ".git/hooks/pre-commit": `#!/bin/sh\n${pausing("second", second)}\n` });
  const agent = `test -f client/installed -a ! -f api/installed || exit 1; ${writing(IN_CENTS.api, IN_CENTS.client)}; ${pausing("first", first)}`;
  const flags = ["--loop", "freestyle", "--provider", "command", "--agent-command", agent, "--detach", "--json"];
  const started = await cli(["run", "Price in cents", "--in", "api", "--in", "client", ...flags]);
  expect(started.stderr).toMatch(/Checks +api: node check.mjs.*\nChecks +client: node check.mjs/);
  const [run] = started.json.runs;

  await yard.logged(run, /^At first/);
  yard = await powerCut();
  await yard.logged(run, /^At second/);
  yard = await powerCut();
  const ended = await yard.settled(run);
  expect(ended).toMatchObject({ status: "succeeded", warnings: [] });
  expect(repo.git("show", `${ended.snapshot}:price.mjs`)).toContain("cents");
  expect(client.git("show", `${ended.snapshot}:show.mjs`)).toContain("cents");

  const [api, app] = ended.repositories;
  expect((await cli(["review", api.deliveryId])).stdout).toMatch(
    new RegExp(`client +${app.deliveryId} \\(on_review\\)`),
  );
  for (const { deliveryId } of [api, app])
    expect(await cli(["decide", deliveryId, "merge-local", "--yes"])).toMatchObject({ code: 0 });
  expect((await cli(["spec", "show", "1"])).stdout).toMatch(/done[^]*api, client/);
  for (const one of [repo, client]) expect(one.git("rev-list", "--count", "--no-merges", "main")).toBe("2");
  await yard.settled(run);
  expect(existsSync(ended.worktree)).toBe(false);
  expectTidy(box, repo, client);
});
