import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { connect, serve } from "../../dist/index.mjs";
import { systemClock } from "../../packages/adapters-host/src/index.ts";
import { providerPlugins } from "../../packages/adapters-providers/src/index.ts";
import { scriptedProvider } from "../../packages/kernel/src/testing.ts";
import { chats, useTools } from "./chats.ts";
import { loopOf, publish, shell, twoBranches } from "./loops.ts";
import { done, plan, script } from "./replies.ts";
import { scratch } from "./scratch.ts";
import { backlog, discountScript, discountSpec, merged, shippingTurns, shopFiles } from "./shop.ts";
import { ended, writingScript } from "./writing.ts";
import { drive } from "./yard.ts";

const MINUTE_MS = 60_000;
const DAY_MS = 1440 * MINUTE_MS;
const FOUND = {
  claude: { version: "2.1.0", billing: "api" },
  codex: { version: "0.9.0", billing: "api" },
  gemini: { version: "0.9.0", billing: "subscription" },
};

/** The real providers' names, models and prices, around scripted answers and made-up token counts. */
function playedProviders(passTime) {
  let calls = 0;
  const played = (real) => ({
    ...real,
    capabilities: { ...scriptedProvider.capabilities, reportsUsage: true, reportsCost: false, mcp: true },
    options: scriptedProvider.options,
    variablesFor: undefined,
    detect: async () => ({ ready: true, ...FOUND[real.id] }),
    async call(request, context) {
      const size = 1 + ((++calls * 7) % 5) + (request.role === "developer" ? 4 : 0);
      const usage = {
        inputTokens: size * 9100,
        outputTokens: size * 1900,
        cacheReadTokens: size * 61_000,
        cacheWriteTokens: 0,
      };
      await useTools(request, context);
      const { costUsd: _free, ...result } = await scriptedProvider.call(request, context);
      passTime(size * 17_000);
      return { ...result, usage, model: request.model ?? real.models[0] };
    },
  });
  const all = providerPlugins
    .flatMap((plugin) => plugin.setup().providers)
    .map((real) => (real.id in FOUND ? played(real) : real));
  return { list: () => all };
}

/** The built server with a working day's worth of state: `history` merged specs, and one of all that an inbox can hold. */
export async function showcase({ history = merged.length } = {}) {
  const box = scratch();
  let behindMs = history * 2 * DAY_MS + 180 * MINUTE_MS;
  const clock = { ...systemClock, now: () => new Date(Date.now() - behindMs).toISOString() };
  const passTime = (milliseconds) => void (behindMs = Math.max(0, behindMs - milliseconds));
  const {
    url,
    railyard: api,
    close,
  } = await serve({ port: 0, env: box.env, adapters: { clock, providers: playedProviders(passTime) } });
  onTestFinished(close);

  const shop = await drive(api, box.repository(shopFiles, { name: "shop" }));
  const site = await drive(
    api,
    box.repository(
      { "README.md": "# Docs\n", "railyard.yaml": "checks:\n  - test -s README.md\n" },
      { name: "docs-site" },
    ),
  );
  const { projectId } = shop;
  async function start(project, draft, turns, { provider = "claude", ...options } = {}) {
    const { id } = await api.createSpec({ projectId: project.projectId, ...draft });
    const { runs } = await api.startRuns({
      projectId: project.projectId,
      specs: [id],
      provider,
      providerOptions: { script: script(turns) },
      ...options,
    });
    return runs[0];
  }
  const run = async (project, ...rest) => project.settled(await start(project, ...rest));

  for (const template of ["frontend-developer", "security-reviewer"]) await api.createAgent({ projectId, template });
  const careful = {
    description: "A second vendor reviews, and interface work has its own agent.",
    roles: { reviewer: { provider: "codex", effort: "high", agent: "security-reviewer" } },
    routing: [{ labels: ["ui", "cart"], agent: "frontend-developer" }],
  };
  await api.createProfile({ projectId, name: "careful", definition: careful });
  await api.createProfile({ projectId, name: "thrifty", definition: { provider: "claude", model: "haiku" } });

  for (const [index, title] of merged.slice(0, history).entries()) {
    const developer = [{ files: { [`docs/${index}.md`]: title }, reply: done() }];
    const roles = index % 2 === 0 ? { reviewer: { provider: "codex" } } : {};
    const provider = ["claude", "gemini", "claude", "codex", "claude"][index % 5];
    const { deliveryId } = await run(
      shop,
      { title },
      { developer },
      { provider, roles, profile: ["careful", "thrifty"][index % 2], providers: { codex: { script: script() } } },
    );
    await api.decideDelivery({
      projectId,
      prDeliveryId: deliveryId,
      action: "merge-local",
      expectedDecision: "on_review",
    });
    passTime([3, 1, 2][index % 3] * DAY_MS);
  }
  behindMs = 150 * MINUTE_MS;

  const reviewed = await run(shop, discountSpec, discountScript, { profile: "careful" });
  passTime(40 * MINUTE_MS);
  const broken = {
    files: { "src/tax.js": "export const taxFor = (net) => net * 0.2;\n" },
    reply: done("Moved the rates to the new table."),
  };
  const failed = await run(
    shop,
    { title: "Load tax rates from a table", labels: ["tax"] },
    { developer: [broken], fixer: [broken] },
    { provider: "codex" },
  );
  passTime(30 * MINUTE_MS);
  const unsure = plan({
    confidence: "low",
    question: "Should pages under `/v1` redirect to the current version, or stay online with a banner?",
  });
  const asking = await run(site, { title: "Retire the version 1 pages" }, { architect: [{ reply: unsure }] });
  await site.configure({ approvalBeforeArchive: true });
  const approving = await run(site, { title: "Add a search box to the header" }, {}, { provider: "gemini" });
  const capped = await run(site, { title: "Translate the getting-started guide" }, {}, { maxCostUsd: 0.05 });
  const billing = await drive(api, box.repository({ ...shopFiles, ...broken.files }, { name: "billing" }));
  const tests = shopFiles["test/cart.test.js"];
  const skipping = {
    files: { "test/cart.test.js": tests.replace("test(", "test.skip(") },
    reply: done("All tests pass now."),
  };
  const weakened = await run(billing, { title: "Get the cart's tests to pass" }, { developer: [skipping] });
  const inherited = await run(
    billing,
    { title: "Add a greeting" },
    { fixer: [{ reply: done("That failure is older.") }] },
  );
  const providers = Object.fromEntries(
    Object.entries(shippingTurns).map(([id, turn]) => [
      id,
      { script: { developer: [turn], fixer: [id === "codex" ? turn : {}] } },
    ]),
  );
  const free = { loopId: "freestyle", providers, providerOptions: undefined };
  const race = Object.keys(providers).map((provider) => ({ provider }));
  const raced = await run(shop, { title: "Ship free from €50" }, {}, { ...free, race });
  const repaired = await run(
    shop,
    { title: "Charge for shipping" },
    {},
    { ...free, provider: "gemini", strongRepair: { provider: "codex" } },
  );
  const sideBySide = loopOf({ count: shell("wc -l README.md", "split"), ...twoBranches() }, { name: "Code and docs" });
  const split = await run(
    site,
    { title: "Document the search box" },
    {
      coder: [{ files: { "search.js": "" } }],
      writer: [{ text: "LOOP_BLOCKED: Is this page for shoppers or for staff?" }],
    },
    { loopId: await publish(api, sideBySide, "code-and-docs") },
  );
  await api.addConstant({ name: "HOUSE_STYLE", value: "Prices are whole cents. Name things as the shop's staff do." });
  const untilDone = {
    build: ["agent", { prompt: "{{spec}}\n\n{{const:ONE_PER_PASS}}\n\n{{const:HOUSE_STYLE}}" }, { done: "verify" }],
    verify: ["verify", {}, { passed: "enough", failed: "build", no_changes: "failed" }],
    enough: ["decider", { goal: "Every criterion is met." }, { continue: "build", stop: "touched" }],
    touched: ["condition", { tests: [{ value: "run.files", op: "any-matches", to: "db/**" }] }, { yes: "sign-off" }],
    "sign-off": ["gate", { ask: "approval" }, { approved: "done", rejected: "build" }],
  };
  const about = { name: "Until done", description: "One item in each pass, and a person signs off on migrations." };
  await api.createLoop({ id: "until-done", definition: loopOf(untilDone, about) });
  const asks = (replies) => ({
    projectId: billing.projectId,
    provider: "claude",
    providerOptions: { script: replies },
  });
  const { id: table } = await api.addAttachment({
    projectId: billing.projectId,
    name: "lost-carts.csv",
    content: btoa("day;carts\n".repeat(400)),
  });
  const idea = { idea: "Let customers come back to their cart", attachmentIds: [table] };
  const written = await ended(api, api.quickSpec({ ...asks(writingScript), ...idea }));
  const onIt = { ...asks(writingScript), specId: written.specId };
  await ended(api, api.splitSpec(onIt));
  await ended(
    api,
    api.proposeSpecEdit({ ...onIt, instruction: "Keep it for 30 days, and make the criteria testable" }),
  );
  await ended(api, api.quickSpec({ ...asks({ "spec-writer": [{ text: "Which invoices?" }] }), idea: "Send invoices" }));
  const talks = await chats(api, billing);
  await api.updateSettings({ changes: { "budget.month": 40, "budget.day": 12 } });

  behindMs = 3 * MINUTE_MS;
  const working = await start(
    shop,
    { title: "Save a cart for later", labels: ["cart"] },
    { developer: [{ shell: `cat src/tax.js; echo Working; ${box.gate().wait}` }] },
  );
  await shop.logged(working, /^Working/);
  behindMs = 0;
  await api.sendMessage({ ...shop.address(working), text: "Keep a saved cart for 30 days, not for ever." });

  const lab = fileURLToPath(new URL("../real/mcp-server.mjs", import.meta.url));
  await api.addMcpServer({ projectId, name: "docs", server: { command: "node", args: [lab, "search_docs"] } });
  await api.addMcpServer({ projectId, name: "tracker", server: { command: "tracker-mcp" }, force: true });

  const agent = await api.createToken({ name: "railyard mcp", tiers: ["read", "write", "destructive"], agent: true });
  await connect({ url, token: agent.secret }).decideDelivery({
    projectId,
    prDeliveryId: repaired.deliveryId,
    action: "merge-local",
    expectedDecision: "on_review",
  });

  const specs = [];
  for (const draft of backlog)
    specs.push(
      await api.createSpec({
        projectId,
        ...draft,
        prerequisites: draft.title.includes("discount") ? [reviewed.specId] : [],
      }),
    );
  const [lined] = [await api.createRail({ projectId }), await api.createRail({ projectId })];
  for (const { id } of specs.slice(0, 2)) await api.assignSpec({ projectId, specId: id, railIndex: lined.railIndex });
  return {
    box,
    url,
    api,
    projectId,
    written,
    talks,
    runs: { reviewed, failed, asking, approving, capped, working, weakened, inherited, raced, repaired, split },
  };
}
