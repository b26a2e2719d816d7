import { readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { Validator } from "@seriousme/openapi-schema-validator";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect, serve } from "../apps/server/src/index.ts";
import { operations } from "../packages/core/src/api.ts";
import { scratch } from "./support/scratch.ts";
import { drive } from "./support/yard.ts";

async function served(options = {}) {
  const box = scratch();
  const repo = box.repository();
  const server = await serve({ env: box.env, port: 0, ...options });
  onTestFinished(() => server.close());
  const token = readFileSync(box.file("data/token"), "utf8");
  const client = connect({ url: server.url, token });
  const project = await drive(client, repo);
  const authorization = `Bearer ${token}`;
  async function call(method, path, body) {
    const response = await fetch(`${server.url}/api/projects/${project.projectId}${path}`, {
      method,
      headers: { authorization },
      body: body && JSON.stringify(body),
    });
    return { http: response.status, ...(await response.json()) };
  }
  return { box, repo, server, token, authorization, client, call, ...project };
}

/** `fetch` will not send a Host of our choosing. */
const statusOf = (url, headers, method = "GET") =>
  new Promise((resolve, reject) => {
    request(url, { method, headers }, (response) => {
      resolve(response.statusCode);
      response.destroy();
    })
      .on("error", reject)
      .end();
  });

describe("the guards", () => {
  it("refuse no token, a foreign Origin and a foreign Host, on every operation and stream", async () => {
    const { server, authorization } = await served();
    const { port } = new URL(server.url);
    for (const { method, path } of [...Object.values(operations), { method: "GET", path: "/openapi.json" }]) {
      const tried = [
        {},
        { authorization: "Bearer wrong" },
        { authorization, origin: "https://evil.example" },
        { authorization, origin: "null" },
        { authorization, origin: "http://127.0.0.1:1" },
        { authorization, host: `evil.example:${port}` },
        { authorization, host: "127.0.0.1:1" },
      ].map((headers) => statusOf(`${server.url}/api${path}`, headers, method));
      expect([path, ...(await Promise.all(tried))]).toEqual([path, 401, 401, 403, 403, 403, 403, 403]);
    }
    expect(await statusOf(`${server.url}/api/events`, { authorization, origin: server.url })).toBe(200);
    expect(await statusOf(`${server.url}/api/projects`, { authorization, host: `localhost:${port}` })).toBe(200);
  });

  it("leave only health open, which tells nothing else, and keep the token to its owner", async () => {
    const { box, server } = await served();
    expect(await (await fetch(`${server.url}/api/health`)).json()).toEqual({ ok: true });
    expect(statSync(box.file("data/token")).mode & 0o777).toBe(0o600);
    expect(JSON.parse(readFileSync(box.file("data/server.json"), "utf8"))).toEqual({
      pid: process.pid,
      url: server.url,
    });
  });

  it("admit a name that the operator allows", async () => {
    const { server, authorization } = await served({ allowHosts: ["yard.example"] });
    const headers = { authorization, host: "yard.example", origin: "https://yard.example" };
    expect(await statusOf(`${server.url}/api/projects`, headers)).toBe(200);
  });

  it("refuse a body that is too large or is not JSON", async () => {
    const { server, authorization } = await served();
    const url = `${server.url}/api/projects`;
    expect(await statusOf(url, { authorization, "content-length": 40_000_000 }, "POST")).toBe(413);
    const chunked = new Blob(["{", "oops"]).stream();
    const response = await fetch(url, { method: "POST", headers: { authorization }, body: chunked, duplex: "half" });
    expect([response.status, await response.json()]).toEqual([
      400,
      { error: "invalid_request", message: expect.any(String) },
    ]);
  });
});

it("publishes valid OpenAPI 3.1 with every operation", async () => {
  const { server, authorization } = await served();
  const document = await (await fetch(`${server.url}/api/openapi.json`, { headers: { authorization } })).json();
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  const ids = Object.values(document.paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  );
  expect(new Set(ids)).toEqual(new Set(["health", ...Object.keys(operations)]));

  // What has a default may be left out of a request, and is always in an answer.
  const { post } = document.paths["/api/loops"];
  const requiredBy = ({ content }) => {
    const resolved = (schema) => document.components.schemas[schema.$ref?.split("/").at(-1)] ?? schema;
    return resolved(resolved(content["application/json"].schema).properties.definition).required;
  };
  expect([post.requestBody, post.responses[201]].map((one) => requiredBy(one).includes("limits"))).toEqual([
    false,
    true,
  ]);
});

it("runs a spec through the client, which gets what the library gets and what the schemas say", async () => {
  const { server, client, projectId, address, run } = await served();
  const result = await run({ agent: "touch a" });
  expect(result).toEqual(await server.railyard.getRun(address(result)));
  expect(operations.getRun.output.parse(result)).toEqual(result);
  const delivery = await client.getDelivery({ projectId, deliveryId: result.deliveryId });
  expect(delivery).toMatchObject({
    decision: "on_review",
    implementationOutcome: "succeeded",
    runs: [{ commit: result.commit }],
  });
  await expect(client.getRun({ projectId, runId: "../x" })).rejects.toMatchObject({
    code: "runtime_run_not_found",
    status: 404,
  });
});

describe("events", () => {
  async function take(stream, amount) {
    const items = [];
    for await (const item of stream) if (items.push(item) === amount) break;
    return items;
  }

  it("resume from Last-Event-ID, and then follow", async () => {
    const { server, authorization, client, projectId } = await served();
    for (const title of ["One", "Two"]) await client.createSpec({ projectId, title });
    const [, one, two] = await take(client.events({ after: 0 }), 3);
    const response = await fetch(`${server.url}/api/events?after=0`, {
      headers: { authorization, "last-event-id": `${one.id}` },
    });
    await client.createSpec({ projectId, title: "Three" });
    let text = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream()))
      if ((text += chunk).includes(`id: ${two.id + 1}\n`)) break;
    expect(text.match(/^id: \d+|"specId":\d/gm).toSorted()).toEqual([
      '"specId":2',
      '"specId":3',
      `id: ${two.id}`,
      `id: ${two.id + 1}`,
    ]);
  });

  it("reach the client once each across a broken connection", async () => {
    const { server, token, client, projectId } = await served();
    const connections = [];
    const breakable = (sent) =>
      fetch(sent, { signal: connections[connections.push(new AbortController()) - 1].signal });
    const seen = [];
    for await (const { id } of connect({ url: server.url, token, fetch: breakable }).events({ after: 0 })) {
      if (seen.push(id) === 3) break;
      connections.at(-1).abort();
      await client.createSpec({ projectId, title: "Next" });
    }
    expect([seen, connections.length]).toEqual([[1, 2, 3], 3]);
  });
});

describe("rails", () => {
  async function withSpecs(amount) {
    const context = await served();
    const gate = context.box.gate();
    const command = `grep -q Slow && { echo waiting; ${gate.wait}; }; test $RAILYARD_SLOT = 1 && touch a`;
    await context.configure({
      "providers.command.command": command,
      checks: ["true"],
      provider: "command",
      loop: "freestyle",
    });
    for (let n = 1; n <= amount; n++) await context.call("POST", "/specs", { title: n === 1 ? "Slow" : `Spec ${n}` });
    return { ...context, gate };
  }

  it("start as three, reuse the lowest index, and keep to their limits", async () => {
    const { call, configure } = await withSpecs(0);
    await configure({ railLimit: 4 });
    expect(await call("POST", "/rails")).toMatchObject({ http: 201, railIndex: 3, availability: "free" });
    expect(await call("POST", "/rails")).toMatchObject({ http: 400, error: "rail_limit_reached" });
    for (const index of [1, 2, 3]) await call("DELETE", `/rails/${index}`);
    expect(await call("DELETE", "/rails/0")).toMatchObject({ http: 400, error: "cannot_delete_last_rail" });
    expect(await call("POST", "/rails")).toMatchObject({ railIndex: 1 });
    expect(await call("PUT", "/rails/1/name", { name: "x".repeat(61) })).toMatchObject({ http: 400 });
    expect(await call("PUT", "/rails/9/name", { name: "x" })).toMatchObject({ http: 404, error: "rail_not_found" });
  });

  it("refuse bad launches, and store nothing", async () => {
    const { call } = await withSpecs(21);
    const all = Array.from({ length: 21 }, (_, index) => index + 1);
    expect(await call("POST", "/rails/0/launch")).toMatchObject({ http: 400, error: "rail_empty" });
    expect(await call("PUT", "/rails/0/specs", { specIds: all })).toMatchObject({
      http: 400,
      error: "rail_ticket_cap_exceeded",
    });
    expect(await call("PUT", "/rails/0/specs", { specIds: [99] })).toMatchObject({
      http: 404,
      error: "spec_not_found",
    });
    await call("PUT", "/rails/0/specs", { specIds: [2] });
    for (const [body, http, error] of [
      [{ loopId: "nope" }, 404, "loop_not_found"],
      [{ aiEngine: "nope" }, 400, "unknown_provider"],
      [{ profileName: "nope" }, 400, "invalid_profile"],
      [{ model: "--help" }, 400, "invalid_model"],
      [{ reasoning_effort: "high" }, 400, "invalid_model"],
      [{ repositoryIds: [] }, 400, "repository_scope_incomplete"],
      [{ baseBranch: "nope" }, 400, "invalid_base_branch"],
      [{ originConversationId: "a b" }, 400, "invalid_request"],
    ])
      expect(await call("POST", "/rails/0/launch", body)).toMatchObject({ http, error });
    expect(await call("GET", "/agent-runtime/runs")).toMatchObject({ runs: [] });
  });

  it("take the older words, let one of several launches win, and guard a rail until its delivery is decided", async () => {
    const { call, gate, logged, settled } = await withSpecs(2);
    expect(await call("PUT", "/rails/0/tickets", { ticketIds: [1, 2] })).toMatchObject({ specIds: [1, 2] });
    expect(await call("PUT", "/rails/0/engine", { aiEngine: "command" })).toMatchObject({ provider: "command" });
    // It could not run, so the launch below succeeds only because null means no profile.
    await call("POST", "/profiles", { name: "odd", definition: { fallback: { provider: "claude" } } });
    expect(await call("PUT", "/rails/0/profile", { profileName: "odd" })).toMatchObject({ profile: "odd" });
    const launches = await Promise.all(
      [1, 2, 3].map(() => call("POST", "/rails/0/launch", { mode: "ultracode", profileName: null })),
    );
    expect(launches.map(({ http }) => http).toSorted((a, b) => a - b)).toEqual([202, 409, 409]);
    const { loopRunIds, deliveryId, ...launch } = launches.find(({ http }) => http === 202);
    expect(launch).toEqual({ http: 202, railIndex: 0, mode: "freestyle", isolated: true });

    await logged({ runId: loopRunIds[0] }, /waiting/);
    await call("PUT", "/rails/1/tickets", { ticketIds: [1] });
    expect(await call("POST", "/rails/1/launch", { loopId: "factory:freestyle" })).toMatchObject({
      error: "tickets_in_flight",
    });
    expect(await call("DELETE", "/rails/0")).toMatchObject({ http: 409, error: "rail_active" });
    await gate.open();
    await Promise.all(loopRunIds.map((runId) => settled({ runId })));

    expect(await call("GET", `/rails/pr-deliveries/${deliveryId}`)).toMatchObject({
      decision: "on_review",
      implementationOutcome: "partially_succeeded",
    });
    expect((await call("GET", "/specs")).specs.map(({ status }) => status)).toEqual(["on_review", "todo"]);
    expect((await call("GET", "/rails")).rails.map(({ availability }) => availability)).toEqual([
      "pending_decision",
      "on_review",
      "free",
    ]);
    expect(await call("POST", "/rails/0/launch")).toMatchObject({ http: 409, error: "pr_decision_pending" });
    expect(await call("DELETE", "/rails/0")).toMatchObject({ http: 409, error: "pr_decision_pending" });
  });

  it("stop their runs", async () => {
    const { call, logged } = await withSpecs(1);
    await call("PUT", "/rails/0/specs", { specIds: [1] });
    const { loopRunIds } = await call("POST", "/rails/0/launch");
    await logged({ runId: loopRunIds[0] }, /waiting/);
    expect(await call("POST", "/rails/0/stop")).toEqual({ http: 200, cancelledRunIds: loopRunIds });
    expect(await call("GET", `/agent-runtime/runs/${loopRunIds[0]}`)).toMatchObject({ status: "cancelled" });
  });

  it("admit a group of specs whole or not at all", async () => {
    const { call, configure, startAll } = await withSpecs(0);
    await configure({ railLimit: 3 });
    await expect(startAll({ specs: ["A", "B", "C", "D"] })).rejects.toMatchObject({ code: "rail_limit_reached" });
    expect(await call("GET", "/specs")).toMatchObject({ specs: [] });
  });
});

it("leaves by itself when it has had nothing to do", async () => {
  const box = scratch();
  const server = await serve({ env: box.env, port: 0, idleExitMs: 40 });
  await server.closed;
  expect(() => statSync(box.file("data/server.json"))).toThrow("ENOENT");
});
