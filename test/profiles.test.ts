import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { metered, worth } from "./support/metered.ts";
import { writeFiles } from "./support/scratch.ts";
import { warningCodes, yard } from "./support/yard.ts";

const LAB = fileURLToPath(new URL("real/mcp-server.mjs", import.meta.url));

async function twoProviders(options) {
  const [one, two] = [metered("one"), metered("two")];
  const [first] = one.plugin.setup().providers;
  first.capabilities.mcp = true;
  const scene = await yard({ plugins: [one.plugin, two.plugin], ...options });
  await scene.configure({ provider: "one", loop: "freestyle", checks: ["true"] });
  return { ...scene, one, two, here: { projectId: scene.projectId } };
}

const refused = (promise, code, message = /./) =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
const labelled = (labels, title) => `---\nlabels: ${labels}\n---\n# ${title}`;
const players = (run) => run.calls.map(({ role, provider, model }) => `${role} ${provider}:${model}`);

async function resultOf(items) {
  for await (const item of items) if (item.type === "result") return item;
  throw new Error("The stream ended without a result");
}

it("routes each spec, freezes the agents, keeps them in a revision, and compares the profiles", async () => {
  const { railyard, here, one, two, run, settled, configure } = await twoProviders();
  await railyard.createAgent({ ...here, markdown: "---\nname: Careful\nmodel: opus\n---\nBe careful with {{spec}}." });
  await railyard.createAgent({ ...here, template: "frontend-developer" });
  const definition = {
    model: "unpriced",
    // No loop here has a poet, and the command provider could not work.
    roles: { developer: { agent: "careful", model: "short", effort: "low" }, poet: { provider: "command" } },
    routing: [
      { labels: ["UI"], agent: "frontend-developer", provider: "two" },
      { labels: ["ui", "ops"], provider: "command" },
    ],
  };
  await railyard.createProfile({ ...here, name: "team", definition });
  await railyard.createProfile({ ...here, name: "default", definition: { provider: "two" } });

  const specIds = [];
  for (const labels of [["ops", "ui"], []])
    specIds.push((await railyard.createSpec({ ...here, title: `Work ${labels.length}`, labels })).id);
  await railyard.setRailProfile({ ...here, railIndex: 1, profile: "team" });
  const { loopRunIds, deliveryId } = await railyard.launchRail({ ...here, railIndex: 1, specIds });
  await railyard.saveAgent({ ...here, name: "careful", markdown: "Be quick." });
  const [ui, plain] = await Promise.all(loopRunIds.map((runId) => settled({ runId })));
  expect([ui, plain].map(players)).toEqual([["developer two:priced"], ["developer one:priced"]]);
  expect(ui).toMatchObject({ status: "succeeded", profile: "team", billing: "api" });
  expect(two.requests[0].prompt).toContain("You build user interfaces.");
  expect(one.requests[0]).toMatchObject({ effort: "low", prompt: expect.stringContaining("careful with {{spec}}.") });
  expect(one.requests[0].prompt).not.toMatch(/opus|Be quick/);
  expect(plain.customAgents).toEqual(["developer", "fixer"].map((role) => ({ role, name: "careful", version: 1 })));

  await refused(
    run({ specs: [labelled("ops", "Deploy")], profile: "team" }),
    "provider_unavailable",
    /"team" cannot cast the developer on command/,
  );
  await refused(run({ profile: "nobody" }), "invalid_profile", /default, team/);
  const flagged = await run({ specs: [labelled("ops", "Flagged")], profile: "team", provider: "two" });
  expect(players(flagged)).toEqual(["developer two:priced"]);
  expect(two.requests.at(-1).prompt).toContain("Be quick.");
  expect(await run({ specs: ["Usual"], checks: ["false"] })).toMatchObject({ profile: "default", status: "failed" });
  await configure({ profile: "team" });
  expect(await run({ specs: ["Bare"], profile: "none" })).toMatchObject({ profile: null, provider: "one" });

  await railyard.deleteProfile({ ...here, name: "team" });
  expect((await railyard.listRails(here)).rails[1].profile).toBeNull();
  expect((await railyard.listProfiles(here)).usual).toBe("default");
  const revised = await settled((await railyard.reviseDelivery({ ...here, deliveryId, note: "More" })).runs[0]);
  expect(revised).toMatchObject({ status: "succeeded", profile: "team" });
  expect(two.requests.at(-1).prompt).toContain("You build user interfaces.");

  expect((await railyard.compareProfiles(here)).standings).toMatchObject([
    { profile: "team", succeeded: 4, successRate: 1, cost: { usd: 8 }, costPerSuccess: { kind: "estimated", usd: 2 } },
    { profile: null, succeeded: 1, medianMs: expect.any(Number) },
    { profile: "default", failed: 1, successRate: 0, costPerSuccess: null },
  ]);
});

it("keeps every version of an agent, and refuses what cannot work", async () => {
  const { railyard, here, configure } = await twoProviders();
  const mine = { ...here, name: "mine" };
  await railyard.createAgent({ ...mine, markdown: "One" });
  await railyard.saveAgent({ ...mine, markdown: "Two", expectedVersion: 1 });
  await refused(railyard.saveAgent({ ...mine, markdown: "Late", expectedVersion: 1 }), "stale_version");
  expect(await railyard.restoreAgent({ ...mine, version: 1 })).toMatchObject({ version: 3, markdown: "One" });
  expect(await railyard.getAgent({ ...mine, version: 2 })).toMatchObject({
    markdown: "Two",
    versions: [3, 2, 1].map((version) => ({ version })),
  });
  await expect(railyard.createAgent({ ...here, copyOf: "mine" })).rejects.toMatchObject({ status: 409 });
  await railyard.createAgent({ ...here, name: "copy", copyOf: "mine" });
  expect((await railyard.listAgents(here)).agents).toMatchObject([
    { name: "copy", version: 1 },
    { name: "mine", version: 3 },
  ]);
  for (const markdown of ["---\nname: x\n---\n", "x".repeat(50_001), "a\0b"])
    await refused(railyard.saveAgent({ ...mine, markdown }), "invalid_agent");

  const create = (definition, name = "p") => railyard.createProfile({ ...here, name, definition });
  await refused(create({}, "Not Kebab"), "invalid_profile", /lower-case/);
  await refused(create({}, "none"), "invalid_profile");
  await refused(create({ roles: { reviewer: { provider: "nobody" } } }), "unknown_provider");
  await refused(create({ routing: [{ labels: ["a"], effort: "extreme" }] }), "invalid_model");
  const routing = [{ default: true, agent: "ghost" }, { agent: "mine" }];
  await refused(create({ routing }), "invalid_profile", /Rule 1 .* last\. Rule 2 has no labels.*"ghost"/);
  await create({ roles: { reviewer: { agent: "mine" } } });
  await refused(create({}), "name_taken");
  await refused(railyard.deleteAgent(mine), "agent_in_use", /: p\./);
  await refused(configure({ profile: "q" }), "invalid_profile");
  await refused(railyard.setRailProfile({ ...here, railIndex: 0, profile: "q" }), "invalid_profile");
});

it("books a call outside a run once, holds it to the budgets, and leaves nothing behind", async () => {
  const { railyard, here, one, box, repo, configure } = await twoProviders();
  const refine = (options) => resultOf(railyard.refineAgent({ ...here, markdown: "Old", request: "Shorter" }, options));
  one.turns.push(async ({ shell }) => {
    await shell("test -f README.md && echo changed >README.md");
    return { text: "Here:\n<agent>\nNew\n</agent>" };
  });
  expect(await refine()).toMatchObject({ text: "New\n", cost: { kind: "estimated", usd: 2 } });
  expect(one.requests[0]).toMatchObject({ access: "read", prompt: expect.stringMatching(/Old[^]*Shorter/) });
  expect((await railyard.listAgents(here)).agents).toEqual([]);

  const leaving = new AbortController();
  one.turns.push(({ emit, shell }) => {
    emit({ type: "usage", usage: worth(1) });
    leaving.abort();
    return shell("sleep 600");
  });
  await expect(refine({ signal: leaving.signal })).rejects.toThrow(/without a result/);

  await configure({ "budget.day": 4 });
  one.turns.push(({ emit, shell }) => {
    for (const usd of [1.5, 2]) emit({ type: "usage", usage: worth(usd) });
    return shell("sleep 600");
  });
  await refused(refine(), "budget_exceeded", /\$4\.50 of this day's budget of \$4\.00/);
  await refused(refine(), "budget_exceeded");
  expect(one.requests.map(({ maxCostUsd }) => maxCostUsd)).toEqual([null, null, 1]);

  await configure({ budget: null });
  one.turns.push(() => ({ failure: { kind: "quota", message: "Used up." }, usage: undefined }));
  await refused(resultOf(railyard.tryAgent({ ...here, markdown: "Rhyme.", task: "Greet" })), "call_failed", /Used up/);
  expect(one.requests.at(-1).prompt).toMatch(/Greet[^]*Rhyme\./);
  await refused(refine(), "provider_unavailable", /Try again after/);

  const { calls } = await railyard.listCalls(here);
  expect(calls.map(({ runId, role, status, microUsd }) => [runId, role, status, microUsd])).toEqual([
    [null, "agent-author", "completed", 2e6],
    [null, "agent-author", "interrupted", 1e6],
    [null, "agent-author", "interrupted", 2e6],
    [null, "agent-trial", "failed", null],
  ]);
  expect((await railyard.getCost({ ...here, by: "spec" })).rows).toMatchObject([{ name: "Outside any run", calls: 4 }]);
  expect(readdirSync(join(box.env.RAILYARD_HOME, "worktrees"))).toEqual([]);
  expect([repo.git("status", "--porcelain"), repo.git("worktree", "list").split("\n").length]).toEqual(["", 1]);
});

it("gives a run the MCP servers that answer, and keeps their files out of the work", async () => {
  const { railyard, here, one, box, repo, run, configure } = await twoProviders({ tools: ["printenv"] });
  const add = (name, line, more) =>
    railyard.addMcpServer({ ...here, name, server: line && { command: "sh", args: ["-c", line] }, ...more });
  const lab = await add("lab", `echo Starting; echo x >.lab; exec node ${LAB} ping`, { everywhere: true });
  expect(lab.health).toMatchObject({ status: "healthy", identity: "ping 1", tools: ["ping"] });
  await refused(add("lab", "true"), "name_taken");
  await refused(add("broken", "echo No licence >&2; exit 3"), "mcp_server_degraded", /exited with 3[^]*No licence/);
  await refused(add("other", `echo '{"id":1,"result":{}}'; cat`), "mcp_server_degraded", /not in MCP/);
  await refused(add("serena"), "mcp_server_degraded", /was not found[^]*needs uv/);

  // A stand-in for Serena, which answers only if its files are to go outside the worktree.
  writeFiles(box.bin, {
    serena: `#!/bin/sh\ngrep -q "^project_serena_folder_location: .$TMPDIR/" "$SERENA_HOME/serena_config.yml" && exec node ${LAB} "$*"`,
  });
  expect(await add("serena")).toMatchObject({
    preset: "serena",
    health: { tools: ["start-mcp-server --context ide --project-from-cwd"] },
  });
  await add("gone", "exit 1", { force: true });

  const result = await run({});
  expect(result).toMatchObject({ status: "succeeded", mcpServers: ["lab", "serena"] });
  expect(warningCodes(result)).toEqual(["mcp_server_degraded"]);
  expect(Object.keys(one.requests[0].mcpServers)).toEqual(["lab", "serena"]);
  expect(repo.filesIn(result.commit)).toEqual(["README.md", "work"]);
  expect(existsSync(join(repo.path, ".lab"))).toBe(false);

  await configure({ mcpStartSeconds: 0.02, "mcpServers.gone": { command: "sleep", args: ["600"] } });
  await railyard.removeMcpServer({ ...here, name: "lab" });
  const { servers } = await railyard.listMcpServers(here);
  expect(servers).toMatchObject([
    { name: "serena", health: { status: "healthy" } },
    { name: "gone", health: null },
  ]);
  expect((await railyard.checkMcpServer({ ...here, name: "gone" })).health.problem).toMatch(/did not answer within/);
});

it("gives a profile's strong repairer, custom agents and costs to a dry run, a repair and a race", async () => {
  const { railyard, here, one, two, run, configure } = await twoProviders();
  await configure({ maxAttempts: 1, racePick: "best" });
  await railyard.createAgent({ ...here, name: "poet", markdown: "Rhyme." });
  const definition = {
    strongRepair: { provider: "two" },
    routing: [
      { labels: ["verse"], agent: "poet", model: "unpriced" },
      { labels: ["race"], agent: "poet", provider: "command" },
    ],
  };
  await railyard.createProfile({ ...here, name: "default", definition });
  const spec = labelled("verse", "Write");
  const { steps } = await railyard.dryRun({ ...here, spec });
  expect(steps.find(({ stepId }) => stepId === "developer")).toMatchObject({
    agent: { provider: "one", model: "unpriced" },
    prompt: expect.stringContaining("Rhyme."),
  });

  const repaired = await run({ specs: [spec], checks: ["grep two work"] });
  expect(repaired.status).toBe("succeeded");
  expect(repaired.calls.map(({ provider }) => provider).join()).toBe("one,two");

  await railyard.createProfile({ ...here, name: "racing", definition });
  const race = [{ provider: "one" }, { provider: "two" }];
  const raced = await run({ specs: [labelled("race", "Race")], profile: "racing", race });
  expect(raced).toMatchObject({ status: "succeeded", cost: { usd: 4 } });
  for (const { prompt } of [...one.requests, ...two.requests]) expect(prompt).toContain("Rhyme.");
  expect((await railyard.compareProfiles(here)).standings).toContainEqual(
    expect.objectContaining({ profile: "racing", succeeded: 1, cost: raced.cost }),
  );
});
