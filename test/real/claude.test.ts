import { existsSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { ledgerOf } from "../support/client.ts";
import { done, plan, review } from "../support/replies.ts";
import { isRunning, writeFiles } from "../support/scratch.ts";
import { adding, itConforms, itImplements, mcpServer, project, rehearsal } from "./every-provider.ts";
import { machineWith } from "./pinned.ts";

const KEY = { ANTHROPIC_API_KEY: "made-up-key" };

const solve = [{ write: { path: "add.mjs", content: adding("+") } }, { text: "Done." }];

async function machine(script, credentials = KEY) {
  const env = { ANTHROPIC_API_KEY: undefined, ...credentials };
  const { models, ...rest } = await machineWith({ claude: script }, project, env);
  return { model: models.claude, ...rest };
}

const sent = (request) => JSON.stringify(request.body.messages);

itConforms("claude");

itImplements("claude", {
  settings: () => ({
    ".claude/settings.json": '{"permissions":{"allow":["Bash","Write","mcp__mine"]}}',
    ".claude.json": JSON.stringify({ mcpServers: { mine: mcpServer("users_tool") } }),
  }),
});

it("keeps its effort after a resume, runs the repository's hooks, and tells of an MCP server that is broken", async () => {
  const { call, stage, cwd, events } = await rehearsal("claude", [{ text: "One." }, { text: "Two." }]);
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch hooked" }] }] };
  writeFiles(cwd, { ".claude/settings.json": JSON.stringify({ hooks }) });
  const { sessionId } = await call({ effort: "low", mcpServers: { broken: { command: "false", args: [] } } });
  await call({ effort: "low", sessionId });
  expect(stage.requests.map(({ body }) => body.output_config.effort)).toEqual(["low", "low"]);
  expect(existsSync(`${cwd}/hooked`)).toBe(true);
  expect(events).toContainEqual({ type: "notice", text: expect.stringContaining("MCP server broken") });
});

it("takes a spec through the implement loop, with one failing check and one fix, and its ledger matches", async () => {
  const { model, box, repo, command } = await machine([
    { reply: plan() },
    { write: { path: "add.mjs", content: adding("-") } },
    { reply: done() },
    { shell: `echo '${adding("+").trim()}' >add.mjs && node --test` },
    { reply: done("Fixed the sign.") },
    { write: { path: "reviewer.txt", content: "I was here" } },
    { shell: "touch reviewer.txt" },
    { reply: review() },
  ]);
  // Even where the user's own settings allow every command, the reviewer has no tool that writes.
  writeFiles(box.env.HOME, { ".claude/settings.json": '{"permissions":{"allow":["Bash","Write"]}}' });
  repo.write({ "spec.md": "# Add numbers\n\nExport `add` from add.mjs.\n" });

  const run = await command("run", "spec.md");
  expect(run.steps.map(({ stepId, outcome }) => `${stepId}:${outcome}`).join(" ")).toBe(
    "prepare:ready architect:planned developer:done verify:failed fixer:done verify:passed commit:committed reviewer:approved archive:done",
  );
  expect(run).toMatchObject({ code: 0, billing: "api", warnings: [], cost: { kind: "reported" } });
  expect(repo.treeOf(run.branch)).toBe(run.verifiedTree);
  expect(repo.git("diff", "--name-only", "main", run.commit)).toBe("add.mjs");

  expect(model.unplayed).toEqual([]);
  expect(ledgerOf(run)).toEqual(model.tokens());
  const perRequest = run.calls[0].microUsd;
  expect(perRequest).toBeGreaterThan(0);
  expect(run.calls.map(({ role, microUsd }) => [role, Math.round(microUsd / perRequest)])).toEqual([
    ["architect", 1],
    ["developer", 2],
    ["fixer", 2],
    ["reviewer", 3],
  ]);
  const [, , , fixer, , reviewer] = model.requests;
  expect(sent(fixer)).toMatch(/You are the developer.*You are repairing.*not ok 1 - adds/);
  expect(sent(reviewer)).not.toContain("You are the developer");
  expect(reviewer.body.tools.map(({ name }) => name).join()).toBe(
    "Glob,Grep,Read,DeferredToolPlaceholder,StructuredOutput",
  );
});

it.each([
  ["a token", { CLAUDE_CODE_OAUTH_TOKEN: "made-up-login" }],
  ["a stored login", {}],
])("works on a subscription, given %s, and a key in a copied .env does not take over", async (_, credentials) => {
  const { model, box, repo, command } = await machine(solve, credentials);
  const login = {
    accessToken: "made-up-login",
    expiresAt: Date.now() + 864e5,
    scopes: ["user:inference"],
    subscriptionType: "max",
  };
  if (!credentials.CLAUDE_CODE_OAUTH_TOKEN)
    writeFiles(box.env.HOME, { ".claude/.credentials.json": JSON.stringify({ claudeAiOauth: login }) });
  repo.write({ ".worktreeinclude": ".env\n", ".env": "ANTHROPIC_API_KEY=from-the-file\n" });
  expect(await command("run", "Add numbers", "--loop", "freestyle")).toMatchObject({
    code: 0,
    billing: "subscription",
  });
  expect(model.requests.map(({ headers }) => [headers.authorization, headers["x-api-key"]])).toEqual(
    solve.map(() => ["Bearer made-up-login", undefined]),
  );
});

it("waits at --max-cost in mid-turn, and goes on in the same session when it is raised", async () => {
  const { model, command } = await machine([{ shell: "echo the-first-try" }, ...solve]);
  const waiting = await command("run", "Add numbers", "--loop", "freestyle", "--max-cost", "0.0001");
  expect(waiting).toMatchObject({ code: 2, status: "waiting", reason: "budget" });
  expect(model.requests).toHaveLength(1);
  const run = await command("resume", waiting.runId, "--max-cost", "1");
  expect(run.status).toBe("succeeded");
  expect(sent(model.requests[1])).toContain("the-first-try");
  expect(ledgerOf(run)).toEqual(model.tokens());
});

it("leaves no process after a cancel, keeps what it saw, and starts afresh if the session is gone", async () => {
  const { box, cli, command } = await machine([{ shell: 'echo $$ >"$HOME/pid"; exec sleep 100' }, ...solve]);
  box.at(box.env.HOME).sh("mkfifo pid");
  const { runId } = await command("run", "Add numbers", "--loop", "freestyle", "--detach");
  const pid = Number(await readFile(box.file("home/pid"), "utf8"));
  const cancelled = await command("cancel", runId);
  expect(isRunning(pid)).toBe(false);
  expect(cancelled).toMatchObject({
    // 100 input, 1000 cache-read, 10 cache-write and 1 output token, at the price of Sonnet.
    cost: { kind: "lower_bound", usd: 0.000653 },
    calls: [{ status: "interrupted", usage: { inputTokens: 100 } }],
  });

  rmSync(box.file("home/.claude/projects"), { recursive: true });
  expect(await command("resume", runId)).toMatchObject({ status: "succeeded", cost: { kind: "lower_bound" } });
  expect((await cli(["logs", runId])).stdout).toContain("> Write ");
});

it("gets a 300 KB spec intact", async () => {
  const { model, repo, command } = await machine(solve);
  const body = `"double" 'single' $(touch pwned) \`id\` and more words\n`.repeat(6000).trim();
  repo.write({ "spec.md": `# Add numbers\n\n${body}\n` });
  expect((await command("run", "spec.md", "--loop", "freestyle")).status).toBe("succeeded");
  expect(sent(model.requests[0]).includes(JSON.stringify(body).slice(1, -1))).toBe(true);
});

it("says that it is not logged in before anything is made, and that a key was rejected", async () => {
  const { cli } = await machine([{ error: "auth" }], {});
  expect((await cli(["run", "Add numbers", "--json"])).json).toMatchObject({
    message: expect.stringContaining("not logged in"),
  });
  expect((await cli(["run", "Add numbers", "--json"], { env: KEY })).json.runs).toMatchObject([
    { specId: 1, reason: "provider_login" },
  ]);
});
