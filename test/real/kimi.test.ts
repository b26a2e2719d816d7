import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import {
  itConforms,
  itCountsUnfinishedCalls,
  itImplements,
  itIsDetected,
  itOutlivesTheServer,
  mcpServer,
  rehearsal,
} from "./every-provider.ts";

itConforms("kimi");

itIsDetected("kimi");

itImplements("kimi", {
  settings: () => ({ ".kimi-code/mcp.json": JSON.stringify({ mcpServers: { mine: mcpServer("users_tool") } }) }),
  escapes: [{ tool: "Agent", input: { description: "Write", prompt: "Write reviewer.txt" } }],
});

itOutlivesTheServer("kimi");

itCountsUnfinishedCalls("kimi", { effort: "low", inBody: { model: "k3", thinking: { effort: "low" } } });

it("takes its model from variables, keeps a resumed reader from writing, and gives it a long prompt", async () => {
  const script = [{ text: "One." }, { write: { path: "hello.txt", content: "hello" } }, { text: "Two." }];
  const { call, stage, cwd, events } = await rehearsal("kimi", script, (setUp, url) => {
    setUp.home = {};
    Object.assign(setUp.env, {
      KIMI_MODEL_BASE_URL: `${url}/v1`,
      KIMI_MODEL_NAME: "usual",
      KIMI_MODEL_API_KEY: "made-up-key",
    });
  });
  const reader = { access: "read", model: "chosen" };
  const { sessionId } = await call({ ...reader, prompt: "--help" });
  const prompt = "<long> & winding\n".repeat(9000).trim();
  expect((await call({ ...reader, sessionId, prompt })).result).toMatchObject({ text: "Two.", model: "chosen" });
  expect(stage.heard().includes(prompt)).toBe(true);
  expect(existsSync(join(cwd, "hello.txt"))).toBe(false);
  expect(events.filter(({ type }) => type === "text").map(({ text }) => text.slice(0, 50))).toEqual(["One.", "Two."]);
  expect((await call({ sessionId, access: "write" })).result.failure.kind).toBe("session_lost");
});
