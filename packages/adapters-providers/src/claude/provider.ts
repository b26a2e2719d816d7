import { defineProvider } from "@railyard/kernel/plugin";
import { detectClaude } from "./detect.ts";
import { argumentsFor, environmentFor, optionsSchema, programOf } from "./invocation.ts";
import { streamReader } from "./stream.ts";

export const claudeProvider = defineProvider({
  id: "claude",
  name: "Claude Code",
  models: ["sonnet", "opus", "haiku", "fable"],
  defaultModel: "sonnet",
  efforts: ["low", "medium", "high", "xhigh", "max"],
  capabilities: { resume: true, structuredReply: true, reportsCost: true, reattach: true },
  // Not all of CLAUDE_CODE_*: a Railyard started from within Claude Code would pass on that session's own variables.
  variables: [
    "ANTHROPIC_*",
    "CLAUDE_CONFIG_DIR",
    "CLAUDE_CODE_OAUTH_TOKEN",
    "CLAUDE_CODE_USE_*",
    "CLAUDE_CODE_MAX_*",
    "CLAUDE_CODE_DISABLE_*",
    "DISABLE_TELEMETRY",
    "DISABLE_ERROR_REPORTING",
    "DISABLE_AUTOUPDATER",
    "DO_NOT_TRACK",
  ],
  localFiles: [
    "CLAUDE.md",
    "CLAUDE.local.md",
    ".mcp.json",
    ...["CLAUDE.md", "settings.json", "settings.local.json", "agents", "commands", "hooks", "rules", "skills"].map(
      (name) => `.claude/${name}`,
    ),
  ],
  options: optionsSchema,
  detect: detectClaude,

  async call(request, context) {
    const reader = streamReader((event) => context.emit(event), request.sessionId !== null);
    const exit = await context.spawn({
      command: programOf(request.options),
      args: argumentsFor(request),
      env: environmentFor(request.options, request.env),
      stdin: request.prompt,
      onLine: (line) => reader.read(line),
    });
    return reader.finish(exit);
  },
});
