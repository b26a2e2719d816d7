import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { connect } from "node:net";
import { dirname } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { standardAdapters } from "../apps/server/src/adapters.ts";
import { sweepToolboxes } from "../apps/server/src/toolbox.ts";
import { methodsOver, owner } from "../packages/core/src/api.ts";
import { startKernel } from "../packages/kernel/src/index.ts";
import { mcpOverStdio } from "./support/mcp.ts";
import { scratch } from "./support/scratch.ts";

async function opened() {
  const box = scratch();
  const home = box.env.RAILYARD_HOME;
  mkdirSync(home);
  const adapters = await standardAdapters({ home, env: box.env, logger: console, plugins: [], onDemand: false });
  let ports;
  const kernel = await startKernel({ ...adapters, clock: (all) => adapters.clock((ports = all)) });
  onTestFinished(() => kernel.close());
  const api = methodsOver((name, _operation, input) => kernel.invoke(name, input, owner));
  const project = (name) => api.openProject({ path: box.repository(undefined, { name }).path });
  const [own, other] = [await project("own"), await project("other")];
  const agent = { name: "Mission", mission: { id: "mission_1", projectId: own.id } };
  const tools = await ports.toolbox.open({ tiers: ["read", "write"], agent });
  return { box, api, own, other, tools, root: `${home}/toolboxes` };
}

it("serves a mission its own project at its own tiers, to the secret alone, and leaves nothing", async () => {
  const { box, own, other, tools, root } = await opened();
  const { client, call } = await mcpOverStdio({ ...tools.server, env: box.env });
  const size = JSON.stringify((await client.listTools()).tools).length;
  expect(size).toBeLessThanOrEqual(20_000);
  expect((await call("specs", { action: "create", title: "Greet" })).untrusted).toMatchObject({ projectId: own.id });
  expect(await call("runs", { action: "start", specs: [1] })).toMatchObject({ error: "tier_required", tier: "spend" });
  expect(await call("specs", { action: "search", projectId: other.id })).toMatchObject({ error: "project_not_found" });

  const stranger = connect(tools.sockets[0]);
  let heard = "";
  stranger.on("data", (data) => (heard += data));
  stranger.write(`${"0".repeat(64)}{"jsonrpc":"2.0","id":1,"method":"ping"}\n`);
  await once(stranger, "close");
  expect(heard).toBe("");

  const ended = new Promise((resolve) => (client.onclose = resolve));
  await tools.close();
  await ended;
  expect([readdirSync(root), existsSync(dirname(tools.sockets[0]))]).toEqual([[], false]);
});

it("removes at the next start what was never closed", async () => {
  const { tools, root } = await opened();
  sweepToolboxes(root);
  expect([readdirSync(root), existsSync(dirname(tools.sockets[0]))]).toEqual([[], false]);
});
