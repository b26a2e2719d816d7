import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { request as forward } from "node:http";
import { createServer, request } from "node:https";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { cliIn } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const LINK = /(http:\S+)\/sign-in#(\w+)\n/;
const NAME = "yard.example";

function machine(options) {
  const box = scratch(options);
  return { box, cli: cliIn(box, box.root) };
}

const redeem = (url, code) => fetch(`${url}/api/session`, { method: "POST", body: JSON.stringify({ code }) });

it("serve opens its link where there is a display, and keeps links out of logs", async () => {
  const { box, cli } = machine();
  box.at(box.root).sh("mkfifo opened");
  for (const opener of ["xdg-open", "open"])
    writeFiles(box.bin, { [opener]: `#!/bin/sh\necho "$1" >${box.file("opened")}\nexit 1` });
  const server = cli.launch(["serve", "--port", "0"], { env: { DISPLAY: ":0" } });
  const [link, url, code] = await server.printed(LINK);
  expect(await readFile(box.file("opened"), "utf8")).toBe(link);
  expect((await redeem(url, code)).status).toBe(200);
  await cli(["stop"]);

  for (const [flags, env] of [
    [["--no-open"], {}],
    [[], { JOURNAL_STREAM: "8:1" }],
  ]) {
    const quiet = cli.launch(["serve", "--port", "0", ...flags], { env });
    await quiet.printed(/railyard open/);
    quiet.child.kill();
    expect(await quiet.finished).toMatchObject({ code: 0, stdout: expect.not.stringContaining("sign-in"), stderr: "" });
  }
});

it("open starts a server, a call without a command joins it, and tokens are made and revoked", async () => {
  const { box, cli } = machine();
  // There is a display, and no program to open it with.
  const opened = await cli(["open", "--json"], { env: { DISPLAY: ":0" } });
  const { url, pid } = cli.server();
  expect(opened).toMatchObject({
    code: 0,
    json: { url: expect.stringContaining(`${url}/sign-in#`), expiresAt: expect.any(String) },
  });
  const bare = await cli([]);
  expect(bare).toMatchObject({ code: 0, stderr: expect.stringContaining(`pid ${pid}`) });
  expect((await redeem(url, LINK.exec(bare.stdout)[2])).status).toBe(200);
  expect(readFileSync(box.file("data/server.log"), "utf8")).not.toContain("sign-in");

  const secret = (await cli(["token", "create", "ci", "--tier", "read", "--tier", "write"])).stdout.trim();
  const ask = () => fetch(`${url}/api/session`, { headers: { authorization: `Bearer ${secret}` } });
  const { id, tiers } = await (await ask()).json();
  expect(tiers).toEqual(["read", "write"]);
  expect((await cli(["token"])).stdout).toMatch(new RegExp(`session .*\\n${id} +token +read,write .* ci\\n`));
  expect((await cli(["token", "revoke", id, "--json"])).json).toEqual({ revoked: id });
  expect((await ask()).status).toBe(401);
});

it("a tier, an address or an allowed host that cannot work is a wrong call", async () => {
  const { box, cli } = machine();
  const calls = [
    ["token", "create", "ci", "--tier", "root"],
    ["open", "--url", `https://${NAME}/railyard`],
    ["serve", "--port", "0", "--allow-host", `https://${NAME}`],
  ];
  expect(await Promise.all(calls.map((args) => cli(args)))).toMatchObject(calls.map(() => ({ code: 64 })));
  expect(existsSync(box.file("data"))).toBe(false);
});

it("behind a TLS proxy, a browser signs in, writes and follows a stream until it is revoked", async () => {
  const { box, cli } = machine({ tools: ["openssl"] });
  box
    .at(box.root)
    .sh(
      `openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=${NAME} -addext subjectAltName=DNS:${NAME}`,
    );
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(box.file(name)));
  const proxy = createServer({ key, cert }, (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const relay = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(forward(cli.server().url + url, { method, headers }, relay));
  });
  onTestFinished(() => proxy.close().closeAllConnections());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const { port } = proxy.address();
  const host = `${NAME}:${port}`;
  const origin = `https://${host}`;
  async function send(method, path, headers, body) {
    const to = { host: "127.0.0.1", port, servername: NAME, ca: cert };
    const sent = request({ ...to, method, path, headers: { host, origin, ...headers } });
    return (await once(sent.end(body && JSON.stringify(body)), "response"))[0];
  }

  await cli.launch(["serve", "--port", "0", "--no-open", "--allow-host", host]).printed(/is serving/);
  const link = new URL((await cli(["open", "--no-open", "--url", origin, "--json"])).json.url);
  expect(link.origin).toBe(origin);
  const signedIn = await send("POST", "/api/session", {}, { code: link.hash.slice(1) });
  const [cookie, ...attributes] = signedIn.headers["set-cookie"][0].split("; ");
  expect(attributes).toEqual(expect.arrayContaining(["Secure", "HttpOnly", "SameSite=Strict"]));
  const session = { cookie, "x-railyard-key": (await json(signedIn)).key };
  for (const [headers, error] of [
    [{ host: `other.example:${port}` }, "forbidden_host"],
    [{ origin: `https://${NAME}` }, "forbidden_origin"],
  ])
    expect(await json(await send("GET", "/api/session", { ...session, ...headers }))).toMatchObject({ error });

  const stream = await send("GET", "/api/events", session);
  expect(stream.headers).toMatchObject({ "x-accel-buffering": "no", "cache-control": "no-store, no-transform" });
  const created = await json(await send("POST", "/api/tokens", session, { name: "ci", tiers: ["read"] }));
  const { id } = await json(await send("GET", "/api/session", session));
  let text = "";
  let revoking;
  for await (const chunk of stream.setEncoding("utf8"))
    if ((text += chunk).includes(created.id)) revoking ??= cli(["token", "revoke", id]);
  expect(text).toMatch(/event: error\ndata: .*"unauthorized".*\n\n$/);
  expect(await revoking).toMatchObject({ code: 0 });
});
