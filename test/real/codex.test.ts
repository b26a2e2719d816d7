import { expect, it } from "vitest";
import {
  itConforms,
  itCountsUnfinishedCalls,
  itImplements,
  itOutlivesTheServer,
  mcpServer,
  rehearsal,
} from "./every-provider.ts";

const CONFIG = ".codex/config.toml";
const { command, args } = mcpServer("users_tool");

itConforms("codex");

itImplements("codex", {
  settings: (home) => ({
    [CONFIG]: `sandbox_mode = "danger-full-access"\n${home[CONFIG]}
[mcp_servers.mine]
command = ${JSON.stringify(command)}
args = ${JSON.stringify(args)}
default_tools_approval_mode = "approve"
`,
    ".codex/rules/default.rules": 'prefix_rule(pattern = ["touch"], decision = "allow")\n',
  }),
});

itOutlivesTheServer("codex");

itCountsUnfinishedCalls("codex", { effort: "low", inBody: { model: "gpt-5.5", reasoning: { effort: "low" } } });

it("gives the reset of a spent quota", async () => {
  const { call } = await rehearsal("codex", [{ error: "quota" }], ({ env }) => (env.TZ = "Asia/Tokyo"));
  const { failure } = (await call({})).result;
  expect(Math.abs(Date.parse(failure.resetsAt) - Date.now() - 3_600_000)).toBeLessThan(120_000);
});

it("lets a writer's tests listen on loopback, also with a model whose tools are JavaScript", async () => {
  const listen = `node -e 'net.createServer().listen(0, "127.0.0.1", () => { console.log("port" + "open"); process.exit() })'`;
  const { call, stage } = await rehearsal("codex", [{ shell: listen }, { text: "Done." }]);
  expect((await call({ model: null })).result.failure).toBeUndefined();
  expect(stage.heard()).toContain("portopen");
});

it("takes a thread that Codex began in place of an unknown one for a new one", async () => {
  const { call, stage } = await rehearsal("codex", [{ text: "Done." }]);
  const sessionUsage = { inputTokens: 1, outputTokens: 1, cacheReadTokens: 1, cacheWriteTokens: 0 };
  const { result, sessionId } = await call({ sessionId: "no-such-name", sessionUsage });
  expect(sessionId).toMatch(/^[\da-f-]{36}$/);
  expect(result.usage).toEqual(stage.tokens());
});

const builtIn =
  (variables, files = {}) =>
  (setUp, url) => {
    const [, ...general] = setUp.home[CONFIG].split("\n\n")[0].split("\n");
    setUp.home = { [CONFIG]: [`openai_base_url = "${url}/v1"`, ...general].join("\n"), ...files };
    setUp.env = variables;
  };

it("does not take OPENAI_API_KEY for a login, which Codex would not send", async () => {
  const { detect } = await rehearsal("codex", [], builtIn({ OPENAI_API_KEY: "made-up-key" }));
  expect(await detect()).toMatchObject({ ready: false, message: expect.stringContaining("CODEX_API_KEY") });
});

it("works with a stored login", async () => {
  const login = { ".codex/auth.json": '{"auth_mode":"apikey","OPENAI_API_KEY":"made-up-stored-key"}' };
  const { detect, call, stage } = await rehearsal("codex", [{ text: "Done." }], builtIn({}, login));
  expect(await detect()).toMatchObject({ ready: true, billing: "api" });
  expect((await call({})).result.text).toBe("Done.");
  expect(stage.requests[0].headers.authorization).toBe("Bearer made-up-stored-key");
});
