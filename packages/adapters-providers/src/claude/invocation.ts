import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CallRequest, Variables } from "@railyard/kernel/plugin";
import { flags, type Options, type Program } from "../shared/program.ts";

export const claude: Program = {
  id: "claude",
  name: "Claude Code",
  npmPackage: "@anthropic-ai/claude-code",
  keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
};

const SETTINGS = "settings.json settings.local.json CLAUDE.md agents commands hooks rules skills plugins local".split(
  " ",
);

export function stateOf(env: Variables) {
  const folder = env.CLAUDE_CONFIG_DIR || join(env.HOME ?? "/", ".claude");
  const file = join(env.HOME ?? "/", ".claude.json");
  return { paths: [folder, ...(existsSync(file) ? [file] : [])], settings: SETTINGS.map((name) => join(folder, name)) };
}

/** Without Bash a reader cannot write, whatever the user's own settings allow. */
const forReader = (servers: string[]) =>
  [
    ["--permission-mode", "dontAsk"],
    ["--tools", "Read,Grep,Glob"],
    servers.length > 0 ? ["--allowedTools", servers.map((name) => `mcp__${name}`).join()] : [],
    ["--strict-mcp-config"],
  ].flat();

/** `bypassPermissions` is refused for root, and `acceptEdits` alone denies running the tests. */
const forWriter = (servers: string[]) =>
  [
    ["--permission-mode", "acceptEdits"],
    ["--allowedTools", ["Bash", ...servers.map((name) => `mcp__${name}`)].join()],
    [
      "--disallowedTools",
      "Bash(git stash),Bash(git stash *),Bash(git push),Bash(git push *),EnterWorktree,ExitWorktree",
    ],
  ].flat();

/** The prompt is not among them: it goes by standard input. */
export function argumentsFor(request: CallRequest<Options>) {
  const { mcpServers } = request;
  const servers = Object.keys(mcpServers);
  const optional = {
    "--mcp-config": servers.length > 0 ? JSON.stringify({ mcpServers }) : null,
    "--model": request.model,
    "--effort": request.effort,
    "--resume": request.sessionId,
    "--max-turns": request.maxTurns,
    "--max-budget-usd": request.maxCostUsd?.toFixed(6),
    "--json-schema": request.replySchema && JSON.stringify(request.replySchema),
  };
  return [
    "-p",
    "--output-format",
    "stream-json",
    "--verbose",
    "--input-format",
    "stream-json",
    "--replay-user-messages",
    ...(request.access === "read" ? forReader(servers) : forWriter(servers)),
    ...flags(optional),
  ];
}
