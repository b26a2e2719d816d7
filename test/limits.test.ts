// The limits of docs/limits.md, at each and just past it. scenarios/limits.test.ts has those that start programs.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { describe, expect, it, onTestFinished } from "vitest";
import { connect, serve } from "../apps/server/src/index.ts";
import { parseLoopFile } from "../packages/core/src/loops/file.ts";
import { parseRepositoryFile } from "../packages/core/src/settings/repository-file.ts";
import { excessIn } from "../packages/core/src/text/bulk.ts";
import { readYaml } from "../packages/core/src/text/yaml.ts";
import { serveStreams } from "../packages/http/src/mcp/stdio.ts";
import { sent } from "./support/backlogs.ts";
import { fills, holds, many, MIB, text, TWO_SENTENCES } from "./support/limits.ts";
import { loopOf, shell } from "./support/loops.ts";
import { mcpOverHttp } from "./support/mcp.ts";
import { scratch } from "./support/scratch.ts";
import { yard } from "./support/yard.ts";

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

async function withOwner() {
  const made = await yard();
  const token = readFileSync(made.box.file("data/token"), "utf8");
  const request = (path, init = {}, bearer = token) =>
    made.railyard.fetch(
      new Request(`http://localhost/api${path}`, { headers: { authorization: `Bearer ${bearer}` }, ...init }),
    );
  return { ...made, token, request };
}

describe("a request", () => {
  it("may have 32 MiB, also where it does not say how long it is", async () => {
    const { request } = await withOwner();
    const post = (path, bytes) =>
      request(path, { method: "POST", body: new Blob(['{"text":"A"}'.padEnd(bytes)]).stream(), duplex: "half" });
    expect((await post("/spec-drafts", 32 * MIB)).status).toBe(200);
    for (const path of ["/spec-drafts", "/mcp"])
      expect(await (await post(path, 32 * MIB + 1)).json()).toEqual({
        error: "request_too_large",
        message: "This request may be at most 32 MiB. Send less at once.",
      });
  });

  it("is told that its address is too long, and not that the server is away", async () => {
    const box = scratch();
    const server = await serve({ env: box.env, port: 0 });
    onTestFinished(() => server.close());
    const client = connect({ url: server.url, token: readFileSync(box.file("data/token"), "utf8") });
    await expect(client.getProject({ projectId: text(15_000) })).rejects.toMatchObject({ code: "project_not_found" });
    await expect(client.getProject({ projectId: text(16_384) })).rejects.toMatchObject({ code: "request_too_large" });
  });

  it("may nest 64 levels, on every surface", async () => {
    const { railyard, request, token, projectId } = await withOwner();
    const limits = (depth) => ({ a: JSON.parse(nested(depth - 3)) });
    const check = (depth) =>
      railyard.checkLoop({ definition: { name: "A", steps: [], edges: [], limits: limits(depth) } });
    await holds(64, check, "request_too_large");
    const body = `{"definition":{"name":"A","steps":[],"edges":[],"limits":{"a":${nested(100_000)}}}}`;
    expect((await request("/loops", { method: "POST", body })).status).toBe(413);
    const { call } = await mcpOverHttp(railyard, token);
    expect(
      await call("specs", { action: "create", projectId, title: "A", labels: JSON.parse(nested(64)) }),
    ).toMatchObject({
      error: "request_too_large",
    });
  });

  it("may hold 1,000,000 values, and 100,000 in one list", async () => {
    const { railyard, projectId } = await yard();
    const list = (length) => Array.from({ length }).fill(0);
    const lists = (last) => [...many(9, () => list(100_000)), list(last)];
    expect([lists(99_990), lists(99_991)].map(excessIn)).toEqual([undefined, "holds more than 1,000,000 values"]);
    await expect(railyard.createSpec({ projectId, title: "A", labels: list(100_001) })).rejects.toMatchObject({
      code: "request_too_large",
      message: expect.stringContaining("100,000 entries"),
    });
  });

  it("is refused in a few lines, however many unknown fields it has", async () => {
    const { railyard, projectId } = await yard();
    const fields = Object.fromEntries(many(10_000, (number) => [`field${number}`, 1]));
    const { message } = await railyard.createSpec({ projectId, title: "A", ...fields }).catch((error) => error);
    expect([message.includes("field1"), message.length < 600]).toEqual([true, true]);
  });
});

it("answers an MCP message of 10 MiB on a stream, and closes after a longer one with the reason", async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  serveStreams(input, output, { version: "1", inMission: false });
  async function send(bytes) {
    const answer = once(output, "data");
    input.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }).padEnd(bytes - 1)}\n`);
    return JSON.parse((await answer)[0]);
  }
  expect(await send(10 * MIB)).toMatchObject({ id: 1, result: {} });
  const closed = Promise.all([once(input, "close"), once(output, "end")]);
  expect((await send(10 * MIB + 1)).error.message).toMatch(/at most 10 MiB\. Connect again/);
  await closed;
});

it("lets each caller have 1,000 streams, and counts none that has ended, was left or was refused", async () => {
  const { railyard, request } = await withOwner();
  const { secret } = await railyard.createToken({ name: "reader", tiers: ["read"] });
  const leaving = new AbortController();
  const open = (init, path = "/events") => request(path, init, secret);
  expect((await open({}, "/events?projectId=none")).status).toBe(404);
  const streams = await Promise.all([open({ signal: leaving.signal }), ...many(999, () => open())]);
  onTestFinished(() => Promise.all(streams.map(({ body }) => body.cancel())));
  expect(new Set(streams.map(({ status }) => status))).toEqual(new Set([200]));

  const refused = await open();
  expect([refused.status, await refused.json()]).toEqual([
    429,
    { error: "too_many_streams", message: expect.stringMatching(TWO_SENTENCES) },
  ]);
  expect((await open({}, "/projects")).status).toBe(200);

  leaving.abort();
  await streams[1].body.cancel();
  streams.push(await request("/events"), await open(), await open(), await open());
  expect(streams.slice(-4).map(({ status }) => status)).toEqual([200, 200, 200, 429]);
});

it("holds a spec to its limits", async () => {
  const { railyard, projectId } = await yard();
  const create = (fields) => railyard.createSpec({ projectId, title: "A", ...fields });
  await holds(200, (length) => create({ title: text(length) }), "invalid_request");
  await holds(200, (length) => create({ criteria: many(length, () => ({ text: "A" })) }), "invalid_request");
  await holds(50, (length) => create({ labels: many(length, String) }), "invalid_request");
  await holds(100, (length) => create({ labels: [text(length)] }), "invalid_request");
  await holds(100, (length) => create({ prerequisites: many(length, () => 1) }), "invalid_request");

  const criteria = [{ text: text(500_000) }];
  const halves = (length) => ({ description: text(length - 500_000), criteria });
  await holds(1_000_000, (length) => create(halves(length)), "invalid_spec");
  await holds(1_000_000, (length) => railyard.updateSpec({ projectId, specId: 1, ...halves(length) }), "invalid_spec");
  await holds(1_000_000, (length) => railyard.parseSpec({ text: text(length) }), "invalid_spec");
  await holds(32, (depth) => railyard.parseSpec({ text: `# A\n\n${"> ".repeat(depth)}a` }), "invalid_spec");

  const addendum = (specId, body) => railyard.addAddendum({ projectId, specId, title: "A", body });
  await holds(8000, (length) => addendum(1, text(length)), "invalid_request");
  await fills(50, () => addendum(2, "A"), "invalid_spec");

  const attach = (bytes) => railyard.addAttachment({ projectId, name: "a.txt", content: btoa(text(bytes)) });
  await holds(10 * MIB, attach, "invalid_attachment", "10 MiB");
  const ids = await Promise.all(many(11, async () => (await attach(1)).id));
  await holds(10, (length) => create({ attachmentIds: ids.slice(0, length) }), "invalid_request");
});

it("holds an import to its limits", async () => {
  const { railyard, projectId } = await yard();
  const take = (files) => railyard.importSpecs({ projectId, files: sent(files), dryRun: true });
  const one = { "a.csv": "Title\nA" };
  await holds(20 * MIB, (bytes) => take({ ...one, "b.bin": Buffer.alloc(bytes - 7) }), "invalid_import", "20 MiB");
  const changes = (length) => Object.fromEntries(many(length, (number) => [`changes/${number}/proposal.md`, "A"]));
  await holds(10_000, (length) => take(changes(length)), "invalid_request");
  await expect(take({ "a.csv": `Title${"\nA".repeat(10_001)}` })).rejects.toThrow("10,000 specs. Split the backlog");
  await holds(5000, (length) => take({ "a.csv": `Title${",a".repeat(length - 1)}\nA` }), "invalid_import");
  const deep = (depth) => `{"railyardSpecs":1,"specs":[{"id":1,"title":"A","fields":{"a":${nested(depth - 4)}}}]}`;
  await holds(64, (depth) => take({ "a.json": deep(depth) }), "invalid_import");

  const long = { id: 2, title: "B", description: text(500_001), criteria: [{ text: text(500_000) }] };
  const { skipped } = await take({
    "a.json": JSON.stringify({ railyardSpecs: 1, specs: [{ id: 1, title: "A" }, long] }),
  });
  expect(skipped).toEqual([{ where: "entry 2", reason: expect.stringContaining("1,000,000 characters") }]);
});

it("holds loops and constants to their limits", async () => {
  const { railyard } = await yard();
  let loops = 0;
  const create = (fields) =>
    railyard.createLoop({ id: `loop-${++loops}`, definition: { name: "A", steps: [], edges: [], ...fields } });
  await fills(500, () => create(), "invalid_request");
  const save = (fields) =>
    railyard.saveLoop({ loopId: "loop-1", definition: { name: "A", steps: [], edges: [], ...fields } });
  const steps = (length) => many(length, (number) => ({ id: `s${number}`, kind: "end" }));
  const edges = (length) => many(length, () => ({ from: "a", on: "b", to: "c" }));
  await holds(200, (length) => save({ steps: steps(length) }), "invalid_request");
  await holds(1000, (length) => save({ edges: edges(length) }), "invalid_request");
  const outline = JSON.stringify({ name: "A", description: "", limits: { a: "" }, steps: [], edges: [] }).length;
  await holds(1_000_000, (length) => save({ limits: { a: text(length - outline) } }), "invalid_request");
  const largest = JSON.stringify({ id: "a", steps: steps(200), edges: edges(1000) }, null, 2);
  expect(parseLoopFile(largest).definition.edges).toHaveLength(1000);

  const faults = async (step) => {
    const { errors } = await railyard.checkLoop({ definition: loopOf({ a: step }) });
    const fault = errors.find(({ code }) => code === "INVALID_CONFIG");
    if (fault) throw Object.assign(new Error(fault.message), fault);
  };
  await holds(
    100_000,
    (length) => faults(["agent", { role: "a", prompt: text(length) }, { done: "done" }]),
    "INVALID_CONFIG",
  );
  await holds(65_536, (length) => faults(shell(text(length))), "INVALID_CONFIG");
  await holds(100, (length) => faults(shell(`echo${" {{run.id}}".repeat(length)}`)), "INVALID_CONFIG");
  await holds(8, (length) => faults(["parallel", { branches: many(length, (n) => `b${n}`) }]), "INVALID_CONFIG");

  await fills(500, (number) => railyard.addConstant({ name: `C${number}`, value: "A" }), "invalid_request");
  await holds(30_000, (length) => railyard.setConstant({ name: "C1", value: text(length) }), "invalid_request");
});

it.each([
  [64, "levels deep", (depth) => nested(depth)],
  [64, "levels deep", (depth) => `${"- ".repeat(depth)}a`],
  [2000, "entries", (length) => many(length, (number) => `k${number}: a\n`).join("")],
  [2000, "entries", (length) => `[${many(length, () => "a").join(", ")},]`],
  [1000, "aliases", (length) => many(length, (number) => `- [&a${number} a, *a${number}]\n`).join("")],
  [200_000, "tokens", (length) => "[]".padEnd(length - 1, "\n")],
])("reads YAML of %i %s, and no more", (limit, words, make) => {
  expect(readYaml(make(limit)).data).toBeTypeOf("object");
  expect(() => readYaml(make(limit + 1))).toThrow(new RegExp(`${limit.toLocaleString("en")} ${words}`));
});

it("holds settings to their limits", async () => {
  const { configure } = await yard();
  await holds(100, (length) => configure({ checks: many(length, (number) => `echo ${number}`) }), "invalid_settings");
  await holds(6, (length) => configure({ writeScope: ["*/".repeat(length)] }), "invalid_settings");
  await holds(6, (length) => configure({ writeScope: ["{a,b}".repeat(length)] }), "invalid_settings");
  const file = (length) => parseRepositoryFile("checks: a #".padEnd(length), "main");
  expect(file(256 * 1024).checks).toHaveLength(1);
  expect(file(256 * 1024 + 1).message).toContain("larger than 256 KiB");
});

it("holds the counts of repositories, workers and an autopilot's specs", async () => {
  const { railyard, projectId, box } = await yard();
  const add = (number) =>
    railyard.addRepository({ projectId, path: box.repository(undefined, { name: `r${number}` }).path });
  await fills(20, (number) => (number === 1 ? undefined : add(number)), "invalid_request");
  await fills(100, (number) => railyard.addWorker({ name: `w${number}` }), "too_many_workers");

  await railyard.importSpecs({
    projectId,
    files: sent({ "a.csv": `Title\n${many(1000, (n) => `A${n}`).join("\n")}` }),
  });
  async function survey(length) {
    if (length > 1000) await railyard.createSpec({ projectId, title: "One more" });
    return railyard.getSpecGraph({ projectId });
  }
  await holds(1000, survey, "autopilot_too_large", "1000");
});
