import { flags, launchOf, optionsSchema } from "../shared/program.ts";
import { settled } from "../shared/settle.ts";
import { detectClaude } from "./detect.ts";
import { RESULT_MARK, userLine, uuidOf } from "./input.ts";
import { argumentsFor, claude, stateOf } from "./invocation.ts";
import { prices } from "./prices.ts";
import { streamReader } from "./stream.ts";

export const claudeProvider = settled({
  id: claude.id,
  name: claude.name,
  models: ["sonnet", "opus", "haiku", "fable"],
  defaultModel: "sonnet",
  aliases: { opus: "claude-opus-5-5" },
  efforts: ["low", "medium", "high", "xhigh", "max"],
  prices,
  capabilities: {
    resume: true,
    structuredReply: true,
    reportsCost: true,
    reportsUsage: true,
    costCap: true,
    readOnly: true,
    mcp: true,
    reattach: true,
    steering: true,
  },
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
  state: stateOf,
  options: optionsSchema,
  detect: detectClaude,

  interactive: (request) => ({
    ...launchOf(claude, request),
    args: flags({ "--model": request.model, "--resume": request.sessionId }),
  }),

  async call(request, context) {
    const reader = streamReader((event) => context.emit(event), request.sessionId !== null);
    const subscribe = (send: (line: string) => void) =>
      context.onMessage?.(({ id, text }) => {
        reader.expect(uuidOf(id), id);
        send(userLine(text, uuidOf(id)));
      });
    const exit = await context.spawn({
      ...launchOf(claude, request),
      args: argumentsFor(request),
      stdin: `${userLine(request.prompt)}\n`,
      feed: { subscribe, until: RESULT_MARK },
      onLine: (line) => reader.read(line),
    });
    return reader.finish(exit);
  },
});
