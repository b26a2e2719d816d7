// An ACP agent that plays the script in $STAGE/script.json, and notes there what it is told and what it spends.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { agent, ndJsonStream, PROTOCOL_VERSION, RequestError } from "@agentclientprotocol/sdk";

const file = (name) => join(process.env.STAGE, name);
const { steps, traits = {} } = JSON.parse(readFileSync(file("script.json"), "utf8"));
const linesOf = (name) => (existsSync(file(name)) ? readFileSync(file(name), "utf8").trimEnd().split("\n") : []);
const note = (name, value) => appendFileSync(file(name), `${JSON.stringify(value)}\n`);
const sessionId = "the-session";
let loggedIn = !traits.needsLogin;

const update = (client, fields) => client.notify("session/update", { sessionId, update: fields });
const say = (client, text) => update(client, { sessionUpdate: "agent_message_chunk", content: { type: "text", text } });

async function useTool(client, kind) {
  const toolCallId = `call-${linesOf("played").length}`;
  await update(client, { sessionUpdate: "tool_call", toolCallId, title: `Use ${kind}`, kind });
  const options = ["allow_always", "allow_once", "reject_always", "reject_once"].map((id) => ({
    optionId: id,
    name: id,
    kind: id,
  }));
  const { outcome } = await client.request("session/request_permission", {
    sessionId,
    toolCall: { toolCallId },
    options,
  });
  note("permissions", outcome.optionId);
  const allowed = outcome.optionId?.startsWith("allow");
  await update(client, { sessionUpdate: "tool_call_update", toolCallId, status: allowed ? "completed" : "failed" });
  return allowed;
}

async function prompt({ params, client }) {
  note("history", params.prompt[0].text);
  for (const text of linesOf("history")) appendFileSync(file("heard"), JSON.parse(text));
  await update(client, { sessionUpdate: "usage_update", used: 987_654, size: 1_000_000 });
  await update(client, { sessionUpdate: "from_the_future" });
  for (let count = 1; ; count++) {
    const step = steps[linesOf("played").length];
    note("played", step);
    if (step.hang) return new Promise(() => {});
    if (step.error) throw step.error === "auth" ? RequestError.authRequired() : new RequestError(...step.error);
    if (step.exit) {
      process.stderr.write(step.exit);
      process.exit(3);
    }
    if (step.write && (await useTool(client, "edit"))) writeFileSync(step.write.path, step.write.content);
    if (step.kind) await useTool(client, step.kind);
    if (step.text === undefined) continue;
    for (const piece of step.text.split(/(?<=,)/)) await say(client, piece);
    const usage = { totalTokens: 1120 * count, inputTokens: 100 * count, outputTokens: 20 * count };
    return { stopReason: step.stop ?? "end_turn", usage: { ...usage, cachedReadTokens: 1000 * count } };
  }
}

const handlers = {
  initialize: () => ({
    protocolVersion: PROTOCOL_VERSION,
    agentCapabilities: traits.capabilities ?? { loadSession: true },
    authMethods: [{ id: "key", name: "A key" }],
  }),
  authenticate: () => ((loggedIn = true), {}),
  "session/new"() {
    if (!loggedIn) throw RequestError.authRequired();
    return { sessionId, ...traits.offer };
  },
  async "session/load"({ params, client }) {
    if (params.sessionId !== sessionId) throw RequestError.sessionNotFound(params.sessionId);
    await say(client, "Replayed from the history.");
    return {};
  },
  "session/resume": () => ({}),
  "session/set_mode": () => ({}),
  "session/set_config_option": () => ({ configOptions: [] }),
  "session/prompt": prompt,
};

const app = agent({ name: "scripted" });
const noted = (method, handle) => (context) => (note("requests", [method, context.params]), handle(context));
for (const [method, handle] of Object.entries(handlers)) app.onRequest(method, noted(method, handle));
app.onRequest(
  "session/set_model",
  (params) => params,
  noted("session/set_model", () => ({})),
);
app.onNotification("session/cancel", ({ params }) => {
  note("requests", ["session/cancel", params]);
  process.exit(0);
});
app.connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));

writeFileSync(file("pid"), `${process.pid}`);
if (traits.stays) setInterval(() => {}, 1000);
