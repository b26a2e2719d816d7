import { basename, join } from "node:path";
import type { CallRequest, InteractiveRequest } from "@railyard/kernel/plugin";
import { stringify } from "smol-toml";
import { pathsIn, writePrivate } from "../shared/files.ts";
import { clearHome, linkInto } from "../shared/home.ts";
import { flags, launchOf, type Options, type Program } from "../shared/program.ts";
import { aliasOf, configOf, mcpOf, userHome } from "./settings.ts";

export const kimi: Program = {
  id: "kimi",
  name: "Kimi Code",
  npmPackage: "@moonshot-ai/kimi-code",
  // With a name, the KIMI_MODEL_ variables take the place of the login's model.
  keys: ["KIMI_API_KEY", "KIMI_MODEL_API_KEY", "KIMI_MODEL_NAME"],
  needsNode: "22.19",
};

/** Linux refuses an argument of 128 KiB. */
const MAX_ARGUMENT_BYTES = 100_000;
const fitsArgument = (prompt: string) => Buffer.byteLength(prompt) <= MAX_ARGUMENT_BYTES && !prompt.includes("\0");

/** Kimi reads no prompt from standard input or a file, but a hook's message joins the prompt whole. */
const PROMPT_HOOK = { event: "UserPromptSubmit", command: 'cat "$KIMI_CODE_HOME/prompt.json"' };
const POINTER = "My message is the UserPromptSubmit hook result that comes with this one. Do what it says.";

const readerWith = (servers: string[]) => `---
name: railyard-reader
description: Reads, and changes nothing.
tools: ${["Read", "Grep", "Glob", ...servers.map((name) => `mcp__${name}__*`)].join(", ")}
---
\${base_prompt}
`;

const COPIES = ["config.toml", "mcp.json", "prompt.json"];
/** What a session's home has for itself. */
const OWN = [...COPIES, "sessions", "session_index.jsonl", "workspaces.json", "cache", "logs", "file-history"];

export function prepareHome(home: string, { env, prompt, access, mcpServers }: CallRequest<Options>) {
  const [config, mcp] = [configOf(env), mcpOf(env)];
  linkInto(
    home,
    pathsIn(userHome(env)).filter((path) => !OWN.includes(basename(path))),
  );
  if (!fitsArgument(prompt)) {
    config.hooks = [...(config.hooks ?? []), PROMPT_HOOK];
    writePrivate(join(home, "prompt.json"), JSON.stringify({ message: prompt }));
  }
  const servers = access === "read" ? mcpServers : { ...mcp.mcpServers, ...mcpServers };
  writePrivate(join(home, "config.toml"), stringify(config));
  writePrivate(join(home, "mcp.json"), JSON.stringify({ ...mcp, mcpServers: servers }));
  writePrivate(join(home, "reader.md"), readerWith(Object.keys(mcpServers)));
}

export const tidyHome = (home: string) => clearHome(home, COPIES);

function launchIn(home: string, request: InteractiveRequest<Options>) {
  const { model } = request;
  const { command, env } = launchOf(kimi, request);
  const alias = model && (aliasOf(model, env) ?? (env.KIMI_MODEL_NAME ? null : model));
  const own = {
    KIMI_CODE_HOME: home,
    KIMI_CODE_NO_AUTO_UPDATE: "1",
    ...(model && !alias && { KIMI_MODEL_NAME: model }),
  };
  return { command, alias, env: { ...env, ...own } };
}

export function interactiveInvocation(home: string, request: InteractiveRequest<Options>) {
  const { alias, ...launch } = launchIn(home, request);
  return { ...launch, args: flags({ "--model": alias, "--session": request.sessionId }) };
}

/** `--prompt` allows every tool, and refuses the flags that would say so. A session keeps the tools that it began with. */
export function invocationOf(home: string, request: CallRequest<Options>) {
  const { prompt, effort, sessionId, access, maxTurns } = request;
  const { command, alias, env } = launchIn(home, request);
  return {
    command,
    args: [
      `--prompt=${fitsArgument(prompt) ? prompt : POINTER}`,
      ...flags({
        "--output-format": "stream-json",
        "--model": alias,
        "--session": sessionId,
        "--agent-file": access === "read" && sessionId === null ? join(home, "reader.md") : null,
      }),
    ],
    env: {
      ...env,
      KIMI_LOOP_MAX_STEPS_PER_TURN: String(maxTurns),
      ...(effort && { KIMI_MODEL_THINKING_EFFORT: effort }),
    },
  };
}
