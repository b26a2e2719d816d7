import { basename, join } from "node:path";
import type { CallRequest } from "@railyard/kernel/plugin";
import { pathsIn, writePrivate } from "../shared/files.ts";
import { clearHome, linkInto } from "../shared/home.ts";
import { flags, type Options, type Program } from "../shared/program.ts";
import { settingsFor, userHome } from "./settings.ts";

export const gemini: Program = {
  id: "gemini",
  name: "Gemini CLI",
  npmPackage: "@google/gemini-cli",
  keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
};

const POLICY = "read-only.toml";

/** No approval mode keeps a reader from writing: it can enter plan mode, and leaving that allows everything. */
const READ_ONLY = `[[rule]]
toolName = ["enter_plan_mode", "exit_plan_mode", "write_file", "replace", "run_shell_command", "invoke_agent", "save_memory"]
decision = "deny"
priority = 999
`;

/** Without a terminal, a tool that would be asked about is not offered. */
const allowing = (server: string) => `
[[rule]]
mcpName = ${JSON.stringify(server)}
toolName = "*"
decision = "allow"
priority = 998
`;

/** What a session's home has for itself. */
const OWN = ["settings.json", "tmp", "history", "projects.json"];

export function prepareHome(home: string, request: CallRequest<Options>) {
  const [user, settings] = [userHome(request.env), settingsFor(request)];
  linkInto(home, [join(user, ".agents"), join(user, ".env")]);
  linkInto(
    join(home, ".gemini"),
    pathsIn(join(user, ".gemini")).filter((path) => !OWN.includes(basename(path))),
  );
  writePrivate(join(home, ".gemini/settings.json"), JSON.stringify(settings));
  writePrivate(join(home, POLICY), READ_ONLY + Object.keys(request.mcpServers).map(allowing).join(""));
}

export function tidyHome(home: string) {
  clearHome(home, []);
  clearHome(join(home, ".gemini"), ["settings.json"]);
}

/** `--policy` takes the place of the user's policies, so they are named too. An empty list of servers would allow all. */
const forReader = (home: string, servers: string[]) =>
  [
    ["--approval-mode", "default"],
    ["--policy", join(home, POLICY)],
    ["--policy", join(home, ".gemini/policies")],
    ...["railyard-allows-none", ...servers].map((name) => ["--allowed-mcp-server-names", name]),
  ].flat();

/** Without `--skip-trust` it refuses to work in a new folder. */
export const argumentsFor = (home: string, request: CallRequest<Options>) => [
  "--output-format",
  "stream-json",
  "--skip-trust",
  ...(request.access === "read" ? forReader(home, Object.keys(request.mcpServers)) : ["--approval-mode", "yolo"]),
  ...flags({ "--model": request.model, "--resume": request.sessionId }),
];
