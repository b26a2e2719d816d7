// The adapters around stubs of their programs. test/real has the programs themselves.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { writeFiles } from "../../../test/support/scratch.ts";
import { rehearse } from "../../kernel/src/conformance/harness.ts";
import { providerPlugins } from "./index.ts";

async function stub(id, script, { files = {}, env = {}, options = {} } = {}) {
  const [provider] = providerPlugins.find((plugin) => plugin.id === id).setup().providers;
  function stage(_steps, { home }) {
    writeFiles(home, { ...files, ...(script && { program: `#!/bin/sh\n${script}\n` }) });
    return { home, env, options: { path: join(home, "program"), ...options } };
  }
  const rehearsal = await rehearse(provider, stage, []);
  onTestFinished(rehearsal.close);
  return rehearsal;
}

const printing = (...events) => `cat <<'END'\n${events.map((event) => JSON.stringify(event)).join("\n")}\nEND`;
const answers = {
  claude: (result) => printing({ type: "result", subtype: "success", is_error: false, result }),
  codex: (text) =>
    printing({ type: "item.completed", item: { type: "agent_message", text } }, { type: "turn.completed" }),
  gemini: (content) => printing({ type: "message", role: "assistant", content }, { type: "result", status: "success" }),
  kimi: (content) =>
    printing({ role: "assistant", content }, { role: "meta", type: "session.resume_hint", session_id: "s" }),
};
const ids = Object.keys(answers);

it.each(ids)("%s: a limit message with exit 0 is a spent quota, and talk of limits is an answer", async (id) => {
  const stopped = await stub(id, answers[id]("Claude AI usage limit reached|1798191699"));
  expect((await stopped.call({})).result.failure).toMatchObject({
    kind: "quota",
    resetsAt: "2026-12-25T09:41:39.000Z",
  });
  const talking = await stub(id, answers[id]("It now waits when the usage limit is reached."));
  expect((await talking.call({})).result.failure).toBeUndefined();
});

it.each(ids)("%s: a program that is missing, or that is a placeholder, is named with its remedy", async (id) => {
  for (const script of [null, "echo 'Not installed' >&2; exit 126"]) {
    const { detect, call } = await stub(id, script);
    expect(await detect()).toEqual({ ready: false, message: expect.stringContaining(`providers.${id}.path`) });
    expect((await call({})).result.failure.kind).toBe("not_found");
  }
});

const chatGpt = '[ "$1" = login ] && echo "Logged in using ChatGPT" >&2; true';
const subscription = { billing: "subscription" };
const google = { ".gemini/settings.json": '{"security":{"auth":{"selectedType":"oauth-personal"}}}' };
const kimiLogin = {
  ".kimi-code/config.toml":
    'default_model = "a"\nmodels.a = { provider = "p", model = "k3" }\nproviders.p.oauth = { key = "k" }',
};
const kimiKey = { KIMI_MODEL_NAME: "m", KIMI_MODEL_API_KEY: "k" };

it.each([
  ["codex", "subscription", {}],
  ["codex", "api", { env: { CODEX_API_KEY: "k" } }],
  ["codex", "subscription", { env: { CODEX_API_KEY: "k" }, options: subscription }],
  [
    "codex",
    /needs MY_KEY.*providerVariables/,
    { files: { ".codex/config.toml": 'model_provider = "p"\nmodel_providers.p.env_key = "MY_KEY"' } },
  ],
  ["codex", /config\.toml are not well formed/, { files: { ".codex/config.toml": "[" } }],
  ["gemini", /not logged in/, {}],
  ["gemini", "api", { env: { GEMINI_API_KEY: "k" } }],
  ["gemini", "api", { files: { ".gemini/.env": 'GEMINI_API_KEY="k"\n' } }],
  ["gemini", "subscription", { files: google, env: { GEMINI_API_KEY: "k" } }],
  ["gemini", "subscription", { env: { GEMINI_API_KEY: "k" }, options: subscription }],
  ["kimi", /kimi login/, {}],
  ["kimi", "api", { files: kimiLogin, env: kimiKey }],
  ["kimi", "subscription", { files: kimiLogin, env: kimiKey, options: subscription }],
])("%s is detected as %s, given %j", async (id, expected, given) => {
  const { billing, message } = await (await stub(id, chatGpt, given)).detect();
  expect(billing ?? message).toMatch(expected);
});

it("says which Node Kimi needs when it crashes", async () => {
  expect((await (await stub("kimi", "exit 1")).detect()).message).toContain("Node 22.19");
});

it("ends a Codex that waits for the network for ever", async () => {
  const waiting = { type: "error", message: "Reconnecting... waiting for network (Connection failed)" };
  const { call } = await stub("codex", `${printing(waiting, waiting, waiting)}\nsleep 600`);
  expect((await call({})).result.failure.kind).toBe("outage");
});

it.each([
  ["gemini", ".gemini/oauth_creds.json", "$GEMINI_CLI_HOME/.gemini/oauth_creds.json"],
  ["kimi", ".kimi-code/credentials/kimi-code.json", "$KIMI_CODE_HOME/credentials/kimi-code.json"],
])(
  "%s reads and refreshes the user's own login, and the run's folder keeps no way to it",
  async (id, login, seenAs) => {
    const { call, stage } = await stub(id, `echo refreshed >>"${seenAs}"`, { files: { [login]: "token\n" } });
    const { request } = await call({});
    expect(readFileSync(join(stage.home, login), "utf8")).toBe("token\nrefreshed\n");
    const left = readdirSync(request.runFolder, { recursive: true, withFileTypes: true });
    expect(left.filter((entry) => entry.isSymbolicLink() || /json|config/.test(entry.name))).toEqual([]);
  },
);
