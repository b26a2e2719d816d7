import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { rehearse } from "../../packages/kernel/src/conformance/harness.ts";
import { providerConformance } from "../../packages/kernel/src/testing.ts";
import { acpProvider } from "../../plugins/acp/src/index.ts";
import { cliIn } from "../support/cli.ts";
import { ledgerOf, runPrintedBy } from "../support/client.ts";
import { modelStandIn } from "../support/model-stand-in.ts";
import { done, plan, review } from "../support/replies.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { mcpServer } from "./every-provider.ts";
import { geminiInOneProcess, quickScriptFor, stageFor } from "./pinned.ts";

const MODEL = "gemini-3.8-flash";
const ARGS = ["--acp", "--skip-trust"];

const SETTINGS = JSON.stringify({
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
});
const variablesFor = ({ url }) => ({
  GOOGLE_GEMINI_BASE_URL: url,
  GEMINI_API_KEY: "made-up-key",
  GEMINI_CLI_TRUST_WORKSPACE: "true",
});

async function stage(script, { home }) {
  const model = await modelStandIn(script);
  writeFiles(home, { ".gemini/settings.json": SETTINGS, "../bin/gemini": geminiInOneProcess() });
  return {
    ...model,
    home,
    model: MODEL,
    options: { command: join(home, "../bin/gemini"), args: ARGS },
    env: variablesFor(model),
  };
}

const kimiStage = async (script, place) => ({
  ...(await stageFor("kimi")(script, place)),
  options: { command: join(place.home, "../bin/kimi"), args: ["acp"] },
});

// Gemini CLI asks before it writes and reports its usage, so it is held to both.
const strict = { ...acpProvider, capabilities: { ...acpProvider.capabilities, readOnly: true, reportsUsage: true } };
it.each(providerConformance(strict, stage))("$name, with Gemini CLI", ({ run }) =>
  expect(run()).resolves.toBeUndefined(),
);

const files = {
  "railyard.yaml": "checks:\n  - node check.mjs\n",
  "check.mjs": 'import { add } from "./add.mjs";\nif (add(2, 3) !== 5) throw new Error("The sum is wrong");\n',
};
const adding = (operator) => `export const add = (a, b) => a ${operator} b;`;

async function machine(script) {
  const model = await modelStandIn(script);
  const box = scratch({ tools: ["bash"], env: variablesFor(model) });
  writeFiles(box.bin, { gemini: quickScriptFor("gemini") });
  writeFiles(box.env.HOME, { ".gemini/settings.json": SETTINGS });
  const repo = box.repository(files);
  const cli = cliIn(box, repo.path);
  const options = { command: "gemini", args: ARGS, variables: ["GEMINI_*", "GOOGLE_GEMINI_BASE_URL"] };
  expect(await cli(["config", "set", "providers.acp", JSON.stringify(options)])).toMatchObject({ code: 0 });
  const launch = (...args) =>
    runPrintedBy(box, cli, ["run", "Add numbers", "--provider", "acp", "--model", MODEL, ...args]);
  return { model, box, repo, cli, launch };
}

it("takes a spec through the implement loop, with one failing check and one fix, and its ledger matches", async () => {
  const { model, box, repo, launch } = await machine([
    { reply: plan() },
    { write: { path: "add.mjs", content: adding("-") } },
    { reply: done() },
    { shell: `echo '${adding("+")}' >add.mjs && node check.mjs` },
    { reply: done("Fixed the sign.") },
    { write: { path: "reviewer.txt", content: "I was here" } },
    { shell: "touch reviewer.txt" },
    { reply: review() },
  ]);
  const run = await launch();
  expect(run.steps.map(({ stepId, outcome }) => `${stepId}:${outcome}`).join(" ")).toBe(
    "prepare:ready architect:planned developer:done verify:failed fixer:done verify:passed commit:committed reviewer:approved archive:done",
  );
  expect(run).toMatchObject({ code: 0, warnings: [] });
  expect(repo.treeOf(run.branch)).toBe(run.verifiedTree);
  expect(repo.git("diff", "--name-only", "main", run.commit)).toBe("add.mjs");
  expect(model.unplayed).toEqual([]);
  expect(ledgerOf(run)).toEqual(model.tokens());
  expect(run.calls.map((call) => call.model)).toEqual(Array(4).fill(MODEL));
  expect(JSON.stringify(model.requests[3].body)).toMatch(/You are the developer.*You are repairing.*The sum is wrong/);
  expect(readFileSync(box.file("home/.gemini/settings.json"), "utf8")).toBe(SETTINGS);
});

const MCP_SERVER = `import { createInterface } from "node:readline";
const results = {
  initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "lab", version: "1" } },
  "tools/list": { tools: [{ name: "ping", description: "Answers", inputSchema: { type: "object" } }] },
  "tools/call": { content: [{ type: "text", text: "pong in slot " + process.env.RAILYARD_SLOT }] },
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
}
`;

it("gives a writer the run's MCP servers, in the mode that was chosen", async () => {
  const solve = [{ write: { path: "add.mjs", content: adding("+") } }, { text: "Done." }];
  const { model, box, cli, launch } = await machine([{ tool: "ping" }, ...solve]);
  writeFiles(box.root, { "lab.mjs": MCP_SERVER });
  await cli(["config", "set", "mcpServers", JSON.stringify({ lab: { command: "node", args: [box.file("lab.mjs")] } })]);
  await cli(["config", "set", "providers.acp.writerMode", "autoEdit"]);
  expect(await launch("--loop", "freestyle")).toMatchObject({ code: 0 });
  expect(model.heard()).toMatch(/pong in slot \d/);
});

it.each([
  ["Gemini CLI", stage],
  ["Kimi", kimiStage],
])("lets a reader use the call's MCP servers, and no others, with %s", async (_name, stageOf) => {
  const script = [{ tool: "calls_tool" }, { tool: "users_tool" }, { shell: "touch reader.txt" }, { text: "Done." }];
  const { call, close, stage: model, cwd } = await rehearse(acpProvider, stageOf, script);
  onTestFinished(close);
  const mine = { mcpServers: { mine: mcpServer("users_tool") } };
  writeFiles(model.home, {
    ".gemini/settings.json": JSON.stringify({ ...JSON.parse(SETTINGS), ...mine }),
    ".kimi-code/mcp.json": JSON.stringify(mine),
  });
  await call({ access: "read", mcpServers: { lab: mcpServer("calls_tool") } });
  expect(model.unplayed).toEqual([]);
  expect(new Set(model.heard().match(/pong from \w+_tool/g))).toEqual(new Set(["pong from calls_tool"]));
  expect(existsSync(join(cwd, "reader.txt"))).toBe(false);
});

it.each([
  ["auth", "provider_login"],
  ["quota", "quota"],
])("sorts the error %s", async (error, reason) => {
  const { launch } = await machine([{ error }]);
  expect(await launch("--loop", "freestyle")).toMatchObject({ reason });
});

it("says that the agent is not installed before anything is made", async () => {
  const { cli } = await machine([]);
  await cli(["config", "set", "providers.acp.command", "gemini --acp"]);
  expect((await cli(["run", "Add numbers", "--provider", "acp", "--json"])).json).toMatchObject({
    error: "provider_unavailable",
    message: expect.stringContaining("was not found"),
  });
});
