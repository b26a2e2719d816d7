import { operations, owner } from "@railyard/core";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { makeInvoker } from "./invoke.ts";

const agent = { tiers: ["read", "write", "spend", "destructive"] };
const launch = { projectId: "p", specs: [1] };

function invoker(handler = () => Effect.succeed("ran")) {
  const logged = [];
  const handlers = Object.fromEntries(Object.keys(operations).map((name) => [name, handler]));
  return { logged, ...makeInvoker(operations, handlers, { error: (message) => logged.push(message) }) };
}

it("names the tier that an operation needs", async () => {
  const { invoke } = invoker();
  await expect(invoke("startRuns", launch, agent)).resolves.toBe("ran");
  await expect(invoke("startRuns", launch, { tiers: ["read"] })).rejects.toMatchObject({
    status: 403,
    details: { tier: "spend" },
  });
  await expect(invoke("updateSettings", { changes: {} }, agent)).rejects.toMatchObject({ details: { tier: "admin" } });
});

it.each([
  { checks: ["x"] },
  { setup: ["x"] },
  { providerOptions: {} },
  { maxCostUsd: 9 },
  { parallel: 9 },
  { env: {} },
  { sandbox: "off" },
])("needs admin for %j, which names a command or changes a limit", async (field) => {
  const { invoke } = invoker();
  await expect(invoke("startRuns", { ...launch, ...field }, agent)).rejects.toMatchObject({ code: "tier_required" });
  await expect(invoke("startRuns", { ...launch, ...field }, owner)).resolves.toBe("ran");
});

it.each([
  ["patch", "write"],
  ["check", "destructive"],
])("needs more than the read tier for the repair %s", async (action, tier) => {
  const { invoke } = invoker();
  const run = { projectId: "p", runId: "r" };
  await expect(invoke("recoverRun", { ...run, action: "diff" }, { tiers: ["read"] })).resolves.toBe("ran");
  await expect(invoke("recoverRun", { ...run, action }, { tiers: ["read"] })).rejects.toMatchObject({
    details: { tier },
  });
  await expect(invoke("recoverRun", { ...run, action }, { tiers: ["read", tier] })).resolves.toBe("ran");
});

it("refuses a misspelt field rather than ignoring it, and an unknown operation", async () => {
  const { invoke } = invoker();
  await expect(invoke("startRuns", { ...launch, maxCost: 1 }, owner)).rejects.toThrow('"maxCost"');
  await expect(invoke("constructor", {}, owner)).rejects.toMatchObject({ code: "not_found" });
});

it("logs a defect and answers with a refusal", async () => {
  const { invoke, logged } = invoker(() => Effect.die(new Error("boom")));
  await expect(invoke("getServer", {}, owner)).rejects.toMatchObject({ code: "internal_error" });
  expect(logged).toEqual(["getServer failed"]);
});

it("interrupts calls on close, and takes no more", async () => {
  const { invoke, close } = invoker(() => Effect.never);
  const refused = invoke("getServer", {}, owner).catch((error) => error.code);
  await close();
  expect(await refused).toBe("runtime_shutting_down");
  await expect(invoke("getServer", {}, owner)).rejects.toMatchObject({ code: "runtime_shutting_down" });
});
