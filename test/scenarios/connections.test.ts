import { readdirSync, readFileSync, rmSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { Webhook } from "standardwebhooks";
import { expect, it } from "vitest";
import { cliIn, freestyle } from "../support/cli.ts";
import { desk } from "../support/deliveries.ts";
import { metered } from "../support/metered.ts";
import { receiver } from "../support/receiver.ts";

import { scratch } from "../support/scratch.ts";

const SECRET = `whsec_${Buffer.from("a made-up secret for a test").toString("base64")}`;
const PAYING = { provider: "paid", loopId: "freestyle" };

async function connected(kind, configFor, options) {
  const [d, service] = [await desk({ ...options, plugins: [metered("paid").plugin] }), await receiver()];
  const { connectionId } = await d.railyard.addConnection({
    kind,
    projectId: d.projectId,
    config: configFor(service.url),
  });
  const call = (operation, input) => d.railyard[operation]({ connectionId, ...input });
  const state = async () => (await d.railyard.listConnections()).connections[0];
  return { d, service, call, state };
}

const hook = (more) => (url) => ({ url: `${url}/hooks/T0KEN`, allowPrivate: true, ...more });

it("signs news of runs, deliveries and budgets, and loses none to an outage, a restart, a limit or a refused login", async () => {
  const { d, service, call, state } = await connected("webhook", hook({ secret: SECRET }), {
    settings: { "budget.day": 1 },
  });
  service.answer = () => undefined;
  const run = await d.run(PAYING);
  await d.pass(10);
  await d.restart();
  await d.decide(run, "merge-local");

  service.answer = () => [429, { "retry-after": "600" }];
  await d.pass(60);
  const asked = service.requests.length;
  service.answer = () => [401];
  await d.pass(590);
  expect(service.requests).toHaveLength(asked);
  await d.pass(10);
  expect(await state()).toMatchObject({
    paused: true,
    problem: expect.stringContaining("refused the login"),
    pending: 4,
  });

  service.answer = () => [200];
  await call("updateConnection", { paused: false });
  await d.pass(0);
  const news = service.taken().map(({ body, headers }) => new Webhook(SECRET).verify(body, headers));
  const types = news.map(({ type }) => type);
  expect(types.toSorted((a, b) => a.localeCompare(b))).toEqual([
    "budget.reached",
    "delivery.merged",
    "delivery.on_review",
    "run.succeeded",
  ]);
  expect(types.indexOf("delivery.on_review")).toBeLessThan(types.indexOf("delivery.merged"));
  expect(news[types.indexOf("budget.reached")].data).toMatchObject({ period: "day", limitUsd: 1, spentUsd: 2 });
  expect(news[types.indexOf("run.succeeded")]).toMatchObject({
    summary: '#1 "Add a greeting" has succeeded.',
    data: { runId: run.runId, verifiedTree: run.verifiedTree, cost: { usd: 2 } },
  });
  expect(new Set(service.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(4);
  const { messages } = await call("listOutbox");
  expect(
    messages
      .at(-1)
      .tries.map(({ message }) => message)
      .join("\n"),
  ).toMatch(/not be reached[^]*limiting[^]*refused the login[^]*200/);

  const stored = readdirSync(d.box.file("data")).filter((name) => name.startsWith("railyard.db"));
  const everything =
    JSON.stringify([await state(), messages]) +
    stored.map((name) => readFileSync(d.box.file(`data/${name}`), "latin1")).join("");
  expect(everything).not.toMatch(/T0KEN|whsec_/);

  rmSync(d.box.file("data/secret-key"));
  await d.restart();
  await d.pass(0);
  expect((await state()).problem).toContain("Give them again");
  await expect(call("updateConnection", { changes: hook()(service.url) })).rejects.toThrow("its secret. Give it again");
  expect(await call("updateConnection", { changes: hook({ secret: SECRET })(service.url) })).toMatchObject({
    paused: false,
  });
});

it("refuses private addresses unasked, keeps a title text for Slack, and sets aside what is refused", async () => {
  const { d, service, call, state } = await connected("webhook", hook({ format: "slack", events: ["run.failed"] }));
  const { port } = new URL(service.url);
  for (const host of ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"])
    await expect(
      d.railyard.addConnection({ kind: "webhook", config: { url: `http://${host}:${port}` } }),
    ).rejects.toThrow("set allowPrivate");
  await expect(call("updateConnection", { changes: { allowPrivate: null } })).rejects.toThrow("set allowPrivate");

  service.answer = ({ path }) => [404, {}, `No route ${path}`];
  await expect(call("testConnection")).rejects.toThrow("404: No route •••");

  service.answer = () => [302, { location: "/elsewhere" }];
  await d.run({ agent: "exit 3", specs: ["<!channel> & @all"] });
  await d.pass(3600);
  expect([(await state()).parked, service.requests.length]).toEqual([1, 2]);
  service.answer = () => [200];
  expect((await d.railyard.getInbox()).items.map(({ action }) => action)).toContain("mend_connection");
  await call("retryOutbox");
  await d.pass(0);
  expect(service.taken().map(({ json }) => json.text.split("\n")[0])).toEqual([
    'repo: #1 "&lt;!channel&gt; &amp; @\u200Ball" has failed.',
  ]);
});

it("drops what was set aside when asked, and nothing that is still to be sent", async () => {
  const { d, service, call, state } = await connected("webhook", hook({ format: "slack", events: ["run.failed"] }));
  for (const [status, title] of [
    [400, "Refused"],
    [503, "Put off"],
  ]) {
    service.answer = () => [status];
    await d.run({ agent: "exit 3", specs: [title] });
    await d.pass(0);
  }
  expect(await state()).toMatchObject({ parked: 1, pending: 1 });
  expect(await call("dropOutbox")).toMatchObject({ parked: 0, pending: 1 });
  expect((await d.railyard.getInbox()).items.map(({ action }) => action)).not.toContain("mend_connection");
  service.answer = () => [200];
  await call("retryOutbox");
  await d.pass(0);
  expect(service.taken().map(({ json }) => json.text.split("\n")[0])).toEqual(['repo: #2 "Put off" has failed.']);
});

it("exports a run as one trace of steps and calls, with an unknown cost left unknown", async () => {
  const { d, service, call } = await connected("otlp", (url) => ({ endpoint: ` ${url}`, headers: "x-key=made%20up" }));
  await d.run(PAYING);
  await d.run({ agent: "exit 3", specs: ["A secret plan"] });
  await d.pass(0);
  const sent = (path) => service.requests.filter((one) => one.path === path).map(({ json }) => json);
  const plain = ({ attributes }) =>
    Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
  const spans = sent("/v1/traces").flatMap(({ resourceSpans }) => resourceSpans[0].scopeSpans[0].spans);
  const lineOf = (span) =>
    span
      ? [
          ...lineOf(spans.find(({ spanId, traceId }) => spanId === span.parentSpanId && traceId === span.traceId)),
          span.name,
        ]
      : [];
  const [paid, failed] = spans.filter(({ name }) => name.startsWith("invoke_agent"));
  for (const span of [paid, failed])
    expect(lineOf(span)).toEqual(["invoke_workflow freestyle", "step developer", "invoke_agent developer"]);
  expect(plain(paid)).toMatchObject({
    "gen_ai.provider.name": "paid",
    "gen_ai.usage.input_tokens": "2000000",
    "railyard.cost.usd": 2,
  });
  expect([failed.status.code, plain(failed)["railyard.cost.kind"], plain(failed)["railyard.cost.usd"]]).toEqual([
    2,
    "unknown",
    undefined,
  ]);

  const metrics = sent("/v1/metrics").flatMap(({ resourceMetrics }) => resourceMetrics[0].scopeMetrics[0].metrics);
  const points = (name) => metrics.filter((one) => one.name === name).flatMap(({ sum }) => sum.dataPoints);
  expect(points("railyard.cost").map(({ asDouble }) => asDouble)).toEqual([2]);
  expect(points("railyard.runs").map((point) => plain(point)["railyard.run.status"])).toEqual(["succeeded", "failed"]);
  expect(service.requests[0].headers["x-key"]).toBe("made up");
  expect(JSON.stringify(service.requests)).not.toContain("secret plan");
  await expect(call("updateConnection", { changes: { endpoint: " http://localhost:1" } })).rejects.toThrow(
    "give its headers again",
  );
});

it("connects from the command line, and writes a bug report without secrets", async () => {
  const [box, service] = [scratch({ env: { HOOK_SECRET: "1234567890123456789" } }), await receiver()];
  const cli = cliIn(box, box.repository().path);
  const settings = ["--set", `url=${service.url}`, "--set", "allowPrivate=true", "--set", "events=run,budget"];
  const { json: added } = await cli([
    "connection",
    "add",
    "webhook",
    ...settings,
    "--from-env",
    "secret=HOOK_SECRET",
    "--json",
  ]);
  expect(added).toMatchObject({ secrets: ["url", "secret"], config: { events: ["run", "budget"] } });

  const token = `ghp_${"aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4"}`;
  const said = [
    `key ${token}`,
    "from $HOME/notes by me@corp.example",
    "git clone https://me:hunter2@corp.example/x",
    "1234567890123456789",
  ];
  const [{ runId }] = (await cli(["run", "Fail", ...freestyle(`echo "${said.join("; ")}"; exit 1`), "--json"])).json
    .runs;
  const { json: report } = await cli(["bug-report", runId, "--output", box.file("report.zip"), "--json"]);
  const files = unzipSync(readFileSync(report.path));
  expect(Object.keys(files)).toEqual(["server.json", "server.log", "run.json", "run-settings.json", "run.log"]);
  expect(strFromU8(files["run.log"])).toContain(
    "key [masked]; from ~/notes by [email]; git clone https://[masked]@corp.example/x; [masked]",
  );
  expect(
    Object.values(files)
      .map((bytes) => strFromU8(bytes))
      .join(""),
  ).not.toMatch(/ghp_|hunter2|me@corp|1234567890123456789/);
  expect((await cli(["connection", "log", added.connectionId])).stdout).toMatch(
    /sent +run.failed run_\w+\n.* answered 200/,
  );
});
