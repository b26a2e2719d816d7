import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { connect } from "../apps/server/src/index.ts";
import { systemClock } from "../packages/adapters-host/src/index.ts";
import { sqliteStore } from "../packages/adapters-sqlite/src/index.ts";
import { operations, tiers } from "../packages/core/src/api.ts";
import { chatIn, lastOf } from "./support/assistant.ts";
import { firstAnswer, leastInput } from "./support/least-input.ts";
import { scratch, writeFiles } from "./support/scratch.ts";
import { drive, openRailyard } from "./support/yard.ts";

const ORIGIN = "http://localhost:7245";
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

function movableClock() {
  let aheadMs = 0;
  return { ...systemClock, now: () => new Date(Date.now() + aheadMs).toISOString(), skip: (ms) => (aheadMs += ms) };
}

async function opened({ box = scratch(), clock = movableClock(), store } = {}) {
  const railyard = await openRailyard(box, { adapters: { clock, store }, uiFolder: box.file("ui") });
  const send = (method, path, headers = {}, body) =>
    railyard.fetch(new Request(ORIGIN + path, { method, headers, body: body && JSON.stringify(body) }));
  const newCode = async () => (await railyard.createSignInLink()).path.replace("/sign-in#", "");
  const redeem = (code, headers) => send("POST", "/api/session", { origin: ORIGIN, ...headers }, { code });
  return {
    box,
    clock,
    railyard,
    send,
    newCode,
    redeem,
    status: async (headers) => (await send("GET", "/api/session", headers)).status,
    /** The headers that the page then sends. */
    async signIn(headers) {
      const response = await redeem(await newCode(), { "user-agent": FIREFOX, ...headers });
      const cookie = response.headers.get("set-cookie").split(";")[0];
      return { cookie, "x-railyard-key": (await response.json()).key };
    },
    async tokenWith(given) {
      const token = await railyard.createToken({ name: "ci", tiers: given });
      const client = connect({ url: ORIGIN, token: token.secret, fetch: railyard.fetch });
      return { ...token, client, headers: { authorization: `Bearer ${token.secret}` } };
    },
  };
}

describe("a named token", () => {
  it("is refused every operation whose tier it lacks, though it has all the others", async () => {
    const { tokenWith } = await opened();
    for (const lacking of tiers) {
      const { client } = await tokenWith(tiers.filter((tier) => tier !== lacking));
      for (const [name, operation] of Object.entries(operations).filter(([, { tier }]) => tier === lacking))
        expect({
          operation: name,
          ...(await firstAnswer(client[name](leastInput(operation))).catch((error) => error)),
        }).toMatchObject({
          operation: name,
          status: 403,
          code: "tier_required",
          details: { tier: lacking },
        });
    }
  });

  it("is shown once, and like a session is stored only as a hash", async () => {
    const { box, railyard, send, signIn, tokenWith } = await opened();
    const { id, secret, headers, createdAt } = await tokenWith(["write", "read", "read"]);
    const identity = { id, name: "ci", tiers: ["read", "write"] };
    expect(await railyard.listTokens()).toEqual({
      tokens: [{ ...identity, kind: "token", createdAt, lastUsedAt: null }],
    });
    expect(await (await send("GET", "/api/session", headers)).json()).toEqual(identity);
    expect(await firstAnswer(railyard.events({ after: 0 }))).toMatchObject({
      type: "token.updated",
      data: { tokenId: id },
    });

    const session = await signIn();
    await railyard.close();
    const files = readdirSync(box.file("data")).filter((name) => /^railyard\.db(-wal)?$/.test(name));
    const stored = files.map((name) => readFileSync(box.file(`data/${name}`), "latin1")).join("");
    expect(stored).toContain(id);
    for (const text of [secret, session.cookie, session["x-railyard-key"]])
      expect(stored.includes(text.slice(-32))).toBe(false);
  });

  it("loses its streams and a request that it held back when it is revoked, and others keep theirs", async () => {
    const { railyard, status, tokenWith } = await opened();
    const [doomed, other] = [await tokenWith(tiers), await tokenWith(["read"])];
    const [ending, lasting] = [doomed, other].map(({ client }) => client.events({ after: 1 })[Symbol.asyncIterator]());
    await Promise.all([ending.next(), lasting.next()]);
    const body = new TransformStream();
    const init = { method: "POST", headers: doomed.headers, body: body.readable, duplex: "half" };
    const heldBack = railyard.fetch(new Request(`${ORIGIN}/api/sign-in-links`, init));

    await railyard.revokeToken({ tokenId: doomed.id });
    await body.writable.close();
    await expect(ending.next()).rejects.toMatchObject({ code: "unauthorized" });
    expect((await lasting.next()).value).toMatchObject({ data: { tokenId: doomed.id } });
    expect([(await heldBack).status, await status(doomed.headers), await status(other.headers)]).toEqual([
      401, 401, 200,
    ]);
    await expect(railyard.revokeToken({ tokenId: doomed.id })).rejects.toMatchObject({ code: "token_not_found" });
    await lasting.return();
  });

  it("has its last use shown at once, and written only now and then", async () => {
    const box = scratch();
    const store = sqliteStore(box.file("own.db"));
    const { railyard, clock, status, tokenWith } = await opened({ box, store });
    const { id, headers } = await tokenWith(["read"]);
    async function useAfter(ms) {
      clock.skip(ms);
      await status(headers);
      return (await railyard.listTokens()).tokens[0].lastUsedAt === store.read.tokens.get(id).lastUsedAt;
    }
    expect([await useAfter(0), await useAfter(MINUTE), await useAfter(10 * MINUTE)]).toEqual([true, false, true]);
  });

  it("below admin finds providers' options and MCP servers' command lines in no answer", async () => {
    const { box, railyard, tokenWith } = await opened();
    const { projectId, configure, run } = await drive(railyard, box.repository());
    await configure({
      "providers.command.command": "KEY=hunter2 touch a",
      mcpServers: { docs: { command: "docs-hunter2", args: ["--key=hunter2"] } },
    });
    const { runId, deliveryId, calls } = await run({ agent: "KEY=hunter2 touch b" });
    const { client } = await tokenWith(["read", "write"]);
    await client.createProfile({ projectId, name: "mine" });
    await client.createAgent({ projectId, name: "mine", markdown: "Be careful." });
    expect(JSON.stringify(await client.checkMcpServer({ projectId, name: "docs" }))).not.toContain("hunter2");
    const attachment = await client.addAttachment({ projectId, name: "a.txt", content: btoa("a") });
    const writing = await railyard.quickSpec({ projectId, idea: "Greet", provider: "command" });
    const chat = await chatIn(railyard, projectId, { explore: {}, assistant: { provider: "command" } });
    const withCommand = { provider: "command", providerOptions: { command: "KEY=hunter2 true" } };
    const known = {
      ...chat.here,
      entryId: lastOf(await chat.say("Greet"), "turn").id,
      projectId,
      attachmentId: attachment.id,
      writingId: writing.id,
      blueprintId: (await railyard.startBlueprint({ idea: "Greet", ...withCommand })).id,
      runId,
      deliveryId,
      callId: calls[0].id,
      prDeliveryId: deliveryId,
      specId: 1,
      name: "mine",
      loopId: "implement",
      autopilotId: (await railyard.startAutopilot({ projectId, ...withCommand })).autopilotId,
    };

    for (const [name, operation] of Object.entries(operations)) {
      if ((operation.tier !== "read" && name !== "planLaunch") || name === "events") continue;
      const given = Object.entries(known).filter(([field]) => field in operation.input.shape);
      const file = { readCodeFile: { path: "README.md" }, getFileChange: { path: "b" } }[name];
      const result = client[name]({ ...leastInput(operation), ...Object.fromEntries(given), ...file });
      const answers = [];
      if (operation.stream) for await (const item of result) answers.push(item);
      else
        answers.push(
          await result.catch((error) =>
            ["planResume", "proposeLaunch", "readProcessLog"].includes(name) ? error : Promise.reject(error),
          ),
        );
      expect(JSON.stringify([name, answers])).not.toContain("hunter2");
    }
    expect(await client.getSettings({ projectId })).toEqual({
      providers: { command: { command: "[hidden]" } },
      mcpServers: { docs: { command: "[hidden]", args: [] } },
    });
    expect(JSON.stringify(await railyard.getSettings({ projectId }))).toContain("hunter2");
  });
});

describe("signing in", () => {
  it("takes a code once and within five minutes, and a good one even after too many bad ones", async () => {
    const { clock, newCode, redeem } = await opened();
    const [used, late] = [await newCode(), await newCode()];
    expect((await redeem(used, { origin: "http://localhost:3000" })).status).toBe(403);
    expect((await redeem(used)).headers.get("set-cookie")).toMatch(
      /^railyard_\w+=\w+; Max-Age=\d+; Path=\/api; HttpOnly; SameSite=Strict$/,
    );
    const refused = [await redeem(used), await redeem("wrong")];
    clock.skip(5 * MINUTE);
    for (const response of [...refused, await redeem(late)])
      expect([response.status, await response.json()]).toEqual([
        401,
        { error: "invalid_sign_in_link", message: expect.stringContaining("`railyard open`") },
      ]);
    expect([(await redeem(7)).status, (await redeem("x".repeat(2000))).status]).toEqual([400, 413]);

    for (let n = 0; n < 20; n++) await redeem("wrong");
    expect([(await redeem("wrong")).status, (await redeem(await newCode())).status]).toEqual([429, 200]);
    clock.skip(MINUTE);
    expect((await redeem("wrong")).status).toBe(401);
  });

  it("gives a session that needs its cookie and its key together, and an Origin to write", async () => {
    const { send, signIn, status } = await opened();
    const [session, other] = [await signIn(), await signIn()];
    const { cookie, "x-railyard-key": key } = session;
    expect(await (await send("GET", "/api/session", session)).json()).toMatchObject({
      name: "Firefox on Linux",
      tiers,
    });
    expect(await status({ ...session, authorization: "Basic YTpi" })).toBe(200);
    for (const headers of [
      { cookie },
      { "x-railyard-key": key },
      { ...other, cookie },
      { authorization: `Bearer ${key}` },
      { authorization: `Bearer ${cookie.split("=")[1]}` },
    ])
      expect(await status(headers)).toBe(401);

    const write = async (headers) => (await send("POST", "/api/sign-in-links", { ...session, ...headers })).status;
    expect([
      await write({}),
      await write({ origin: "http://localhost:3000" }),
      await write({ origin: ORIGIN }),
    ]).toEqual([403, 403, 201]);

    const out = await send("DELETE", "/api/session", { ...session, origin: ORIGIN });
    expect(out.headers.get("set-cookie")).toContain("Max-Age=0");
    expect([await status(session), await status(other)]).toEqual([401, 200]);
  });

  it("again leaves a browser with one session", async () => {
    const { railyard, signIn, status } = await opened();
    const first = await signIn();
    expect(await signIn(first)).toEqual(first);
    const second = await signIn({ cookie: first.cookie });
    expect([await status(first), await status(second), (await railyard.listTokens()).tokens.length]).toEqual([
      401, 200, 1,
    ]);
  });

  it("lasts through a restart and until 30 days pass without use, under a cookie of the data folder's own", async () => {
    const before = await opened();
    const [session, token] = [await before.signIn(), await before.tokenWith(["read"])];
    await before.railyard.close();
    expect(await before.status(session)).toBe(503);

    const { railyard, clock, status } = await opened({ box: before.box });
    for (const [days, expected] of [
      [29, 200],
      [29, 200],
      [30, 401],
    ]) {
      clock.skip(days * DAY);
      expect([await status(session), await status(token.headers)]).toEqual([expected, 200]);
    }
    expect((await railyard.listTokens()).tokens.map(({ kind }) => kind)).toEqual(["token"]);
    const elsewhere = await (await opened()).signIn();
    expect(elsewhere.cookie.split("=")[0]).not.toBe(session.cookie.split("=")[0]);
  });
});

it("serves the web app to anyone on its own host, and nothing outside its folder", async () => {
  const { box, send } = await opened();
  const get = async (path, headers, method = "GET") => {
    const response = await send(method, path, headers);
    return { status: response.status, ...Object.fromEntries(response.headers), body: await response.text() };
  };
  expect(await get("/")).toMatchObject({ status: 503, body: expect.stringContaining("The web app is missing") });
  writeFiles(box.file("ui"), {
    "index.html": "page",
    "assets/app-1a.js": "script",
    "assets/a.woff2": "font",
    ".own": "x",
  });

  const guarded = {
    "content-security-policy": expect.stringContaining("default-src 'none'"),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
  };
  const page = {
    ...guarded,
    status: 200,
    "content-type": expect.stringContaining("text/html"),
    "cache-control": "no-cache",
  };
  for (const path of [
    "/",
    "/sign-in",
    "/runs/a.b",
    "/apis",
    "/assets",
    "/.own",
    "/index.html/x",
    "/..%2fdata%2ftoken",
    "/%2e%2e/data/token",
    "/%00",
    "/%",
    `/${"x".repeat(300)}`,
  ])
    expect({ path, ...(await get(path)) }).toMatchObject({ path, ...page, body: "page" });
  expect(await get("/runs", {}, "HEAD")).toMatchObject({ ...page, body: "" });
  expect(await get("/assets/app-1a.js", { "accept-encoding": "gzip;q=0" })).toMatchObject({
    "content-type": expect.stringContaining("javascript"),
    "cache-control": expect.stringContaining("immutable"),
    body: "script",
  });
  const packed = await send("GET", "/assets/app-1a.js", { "accept-encoding": "br, gzip;q=0.5" });
  expect(await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).text()).toBe("script");
  expect(await get("/assets/a.woff2", { "accept-encoding": "gzip" })).toMatchObject({ body: "font" });

  const refusals = [
    get("/assets/gone.js"),
    get("/", {}, "POST"),
    get("/", { host: "evil.example" }),
    get("/api"),
    get("/%61pi/tokens"),
  ];
  expect(await Promise.all(refusals)).toMatchObject(
    [404, 404, 403, 401, 401].map((status) => ({ ...guarded, status, "cache-control": "no-store" })),
  );
});
