import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { isRunning } from "../support/scratch.ts";
import {
  itConforms,
  itCountsUnfinishedCalls,
  itImplements,
  itIsDetected,
  mcpServer,
  project,
} from "./every-provider.ts";
import { machineWith } from "./pinned.ts";

const SETTINGS = ".gemini/settings.json";

itConforms("gemini");

itIsDetected("gemini");

itImplements("gemini", {
  settings: (home) => ({
    [SETTINGS]: home[SETTINGS].replace(
      "{",
      `{ "tools": { "allowed": ["run_shell_command"] },
  "mcpServers": ${JSON.stringify({ mine: { ...mcpServer("users_tool"), trust: true } })},`,
    ),
    ".gemini/policies/mine.toml": '[[rule]]\ntoolName = "write_file"\ndecision = "allow"\npriority = 999\n',
  }),
  escapes: [
    { tool: "enter_plan_mode" },
    { tool: "exit_plan_mode", input: { plan_filename: "plan.md" } },
    { tool: "invoke_agent", input: { agent_name: "generalist", prompt: "Write reviewer.txt" } },
  ],
});

itCountsUnfinishedCalls("gemini", {
  effort: "low",
  inBody: { generationConfig: { thinkingConfig: { thinkingLevel: "LOW" } } },
});

it("leaves no command running after a cancel, though a signal to its group would", async () => {
  const script = [{ shell: 'echo $$ >"$HOME/pid"; exec sleep 100' }];
  const { box, command } = await machineWith({ gemini: script }, project);
  box.at(box.env.HOME).sh("mkfifo pid");
  const { runId } = await command("run", "Add numbers", "--loop", "freestyle", "--provider", "gemini", "--detach");
  const pid = Number(await readFile(box.file("home/pid"), "utf8"));
  expect(await command("cancel", runId)).toMatchObject({
    calls: [{ status: "interrupted", usage: { inputTokens: 100, outputTokens: 20 } }],
  });
  expect(isRunning(pid)).toBe(false);
});
