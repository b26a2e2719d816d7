import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { schedulerStage } from "../../packages/kernel/src/conformance/scheduler-stage.ts";
import { schedulerConformance } from "../../packages/kernel/src/testing.ts";
import { freePort } from "../support/free-port.ts";
import { scratch } from "../support/scratch.ts";
import { loadTemporalPlugin, startTemporal } from "./temporal.ts";

const plugin = await loadTemporalPlugin();
const temporal = await startTemporal();
afterAll(() => temporal.stop().finally(plugin.remove));
const { kind } = plugin.kindWith({ address: temporal.address });

for (const { name, run } of schedulerConformance(kind)) it(`${name}`, () => expect(run()).resolves.toBeUndefined());

/** Every text in a history's payloads, keys aside. */
function textsOf(value, isPayload = false) {
  if (typeof value === "string") return isPayload ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  if (value.metadata?.encoding) return value.data ? textsOf(JSON.parse(atob(value.data)), true) : [];
  return Object.values(value).flatMap((inner) => textsOf(inner, isPayload));
}

it("continues a long run as new beside an open step, ends with the run, and records ids only", async () => {
  const stage = await schedulerStage(kind);
  onTestFinished(stage.close);
  stage.join("north");
  const chain = Array.from({ length: 50 }, (_, index) => ({ id: `s${index + 1}`, after: `s${index}` }));
  const open = [
    { id: "here", held: true },
    { id: "there", host: "north", held: true },
  ];
  stage.faults.add("start s0").add("start faulty on north");
  await stage.launch("run", { id: "s0" }, { id: "faulty", host: "north" }, ...open, ...chain);
  await stage.saw("throw at start s0", "throw at start faulty on north");
  stage.faults.clear();
  const woken = stage.scheduler.wake("run");
  stage.faults.add("ask run");
  await woken;
  await stage.saw("throw at ask run");
  stage.faults.clear();
  await stage.scheduler.wake("run");
  await stage.saw("end s50", "end faulty on north");
  stage.release("here", "there on north");
  await stage.saw("end here", "end there on north");
  expect(stage.lines("twice", "abort")).toEqual([]);
  expect(stage.lines("start")).toHaveLength(54);

  const workflow = ["--workflow-id", `railyard/${stage.cluster}/run`];
  expect(await temporal.ask("workflow", "result", ...workflow)).toMatchObject({ status: "COMPLETED" });
  const histories = [];
  for (let run = []; run;) {
    const { events } = await temporal.ask("workflow", "show", ...workflow, ...run);
    histories.push(events);
    const earlier = events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;
    run = earlier && ["--run-id", earlier];
  }
  expect(histories.length).toBeGreaterThan(1);
  expect(Math.max(...histories.map(({ length }) => length))).toBeLessThan(350);
  const texts = new Set(textsOf(histories));
  expect(texts).toContain("s50");
  const id = /^(run|s\d+|here|there|faulty|north|decide|\d+|[\da-f-]{36})$/;
  expect([...texts].filter((text) => !id.test(text))).toEqual([]);
  expect(JSON.stringify(histories)).not.toMatch(/made-up fault|stackTrace/);
});

it("keeps credentials out of the invitation, and lets a worker's own address and namespace win", async () => {
  const secure = plugin.kindWith({ apiKeyVariable: "KEY", tlsCaFile: "/ca.pem", namespace: "team" }).kind;
  const expected = { kind: "temporal", address: "127.0.0.1:7233", namespace: "team", cluster: "c" };
  expect(secure.open({ cluster: "c" }).invitation).toEqual(expected);

  const own = plugin.kindWith({ address: temporal.address, namespace: "default" }).kind;
  const wrong = { address: `127.0.0.1:${await freePort()}`, namespace: "missing" };
  const receive = (request) => own.receive({ ...request, invitation: { ...request.invitation, ...wrong } });
  const stage = await schedulerStage({ ...kind, receive });
  onTestFinished(stage.close);
  stage.join("north");
  await stage.pass("north");
});

it("works through mutual TLS", async () => {
  const box = scratch({ tools: ["openssl"] });
  for (const name of ["server", "client"])
    box.at(box.root).sh(`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}.test \
      -addext subjectAltName=DNS:${name}.test -addext basicConstraints=CA:FALSE -keyout ${name}.key -out ${name}.pem`);
  const [key, cert, ca] = ["server.key", "server.pem", "client.pem"].map((name) => readFileSync(box.file(name)));
  const front = createServer({ key, cert, ca, requestCert: true, ALPNProtocols: ["h2"] }, (socket) =>
    pipeline(socket, connect(Number(temporal.address.split(":")[1]), "127.0.0.1"), socket, () => {}),
  );
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void front.close());
  const { kind: secure, errors } = plugin.kindWith({
    address: `127.0.0.1:${front.address().port}`,
    tlsServerName: "server.test",
    tlsCaFile: box.file("server.pem"),
    tlsCertFile: box.file("client.pem"),
    tlsKeyFile: box.file("client.key"),
  });
  const stage = await schedulerStage(secure);
  onTestFinished(stage.close);
  await stage.pass();
  expect(errors).toEqual([]);
});

it.each([
  [{ namespace: "missing" }, "Namespace missing is not found"],
  [{ apiKeyVariable: "RAILYARD_UNSET_KEY" }, "The variable RAILYARD_UNSET_KEY, which apiKeyVariable names, is not set"],
  [{ tlsServerName: "temporal.test" }, "UNAVAILABLE"],
])("says why it cannot work with %j", async (settings, reason) => {
  const { kind: misled, errors } = plugin.kindWith({ address: temporal.address, ...settings });
  onTestFinished((await schedulerStage(misled)).close);
  await expect.poll(() => errors, { timeout: 30_000 }).toEqual([expect.stringContaining(reason)]);
});
