import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CallRequest, InteractiveRequest, McpServers, Variables } from "@railyard/kernel/plugin";
import { z } from "zod";
import { optionalText } from "../shared/json.ts";
import { flags, type Options, type Program } from "../shared/program.ts";
import { readSettings, table } from "../shared/settings.ts";

export const codex: Program = {
  id: "codex",
  name: "Codex",
  npmPackage: "@openai/codex",
  keys: ["CODEX_API_KEY", "OPENAI_API_KEY"],
};

export const homeOf = (env: Variables) => env.CODEX_HOME || join(env.HOME ?? "/", ".codex");

const configSchema = z.object({
  model_provider: optionalText,
  model_providers: z
    .record(z.string(), z.object({ env_key: optionalText, requires_openai_auth: z.boolean().optional() }))
    .catch({}),
  mcp_servers: table,
});

export const configOf = (env: Variables) => readSettings(join(homeOf(env), "config.toml"), configSchema);

/** JSON's strings and arrays are also TOML's. */
const setting = (key: string, value: unknown) => ["-c", `${key}=${JSON.stringify(value)}`];

const serverSettings = (mcpServers: McpServers, env: Variables) =>
  Object.entries(mcpServers).flatMap(([name, server]) =>
    Object.entries({
      ...server,
      enabled: true,
      env_vars: Object.keys(env),
      default_tools_approval_mode: "approve",
    }).flatMap(([key, value]) => setting(`mcp_servers.${name}.${key}`, value)),
  );

/** The sandbox holds neither the user's MCP servers nor commands that their rules allow, so a reader gets neither. */
function forReader(mcpServers: McpServers, env: Variables) {
  const off = Object.keys(configOf(env).mcp_servers).map((name) => `${JSON.stringify(name)}={enabled=false}`);
  return [
    "--ignore-rules",
    ...(off.length > 0 ? ["-c", `mcp_servers={${off.join(",")}}`] : []),
    ...serverSettings(mcpServers, env),
  ];
}

/** Without the network, the sandbox does not even let a test listen on loopback. */
const forWriter = (mcpServers: McpServers, env: Variables) => [
  ...setting("sandbox_workspace_write.network_access", true),
  ...serverSettings(mcpServers, env),
];

/** Its own sandbox cannot start inside the host's: every command then fails, and it still exits with 0. */
const sandboxFor = ({ sandboxed, access }: Pick<CallRequest<Options>, "sandboxed" | "access">) =>
  sandboxed ? "danger-full-access" : access === "read" ? "read-only" : "workspace-write";

/** A resumed thread keeps neither its sandbox nor its effort, and takes these flags only before `resume`. */
export const argumentsFor = (request: CallRequest<Options>) => [
  "exec",
  "--json",
  // The folder of a run over several repositories is in none of them.
  ...(existsSync(join(request.cwd, ".git")) ? [] : ["--skip-git-repo-check"]),
  "-s",
  sandboxFor(request),
  ...(request.access === "read" ? forReader : forWriter)(request.mcpServers, request.env),
  ...setting("approval_policy", "never"),
  ...setting("features.unbounded_connection_retries", false),
  ...(request.effort ? setting("model_reasoning_effort", request.effort) : []),
  ...flags({ "--model": request.model, resume: request.sessionId }),
  "-",
];

export const interactiveArguments = ({ sessionId, sandboxed, model, cwd }: InteractiveRequest<Options>) => [
  ...flags({ resume: sessionId, "--sandbox": sandboxFor({ sandboxed, access: "write" }), "--model": model }),
  // A shared background server would have other variables and no sandbox, and would work on after the terminal has closed.
  "--no-daemon",
  // It goes no further until it has saved the answer about trust, and the host's sandbox keeps its settings read-only.
  ...(sandboxed ? ["-c", `projects={${JSON.stringify(cwd)}={trust_level="trusted"}}`] : []),
];
