import { join } from "node:path";
import type { InteractiveProgram, ProviderEvent } from "@railyard/kernel/plugin";
import { sessionLost } from "../shared/failure.ts";
import { freshHome, sessionHome, stateIn } from "../shared/home.ts";
import { asWritersCall } from "../shared/interactive.ts";
import { journalReader } from "../shared/journal.ts";
import { flags, launchOf, optionsSchema } from "../shared/program.ts";
import { settled } from "../shared/settle.ts";
import { detectGemini } from "./detect.ts";
import { argumentsFor, gemini, prepareHome, tidyHome } from "./invocation.ts";
import { chatsIn, geminiJournal } from "./journal.ts";
import { prices } from "./prices.ts";
import { userHome } from "./settings.ts";
import { streamReader } from "./stream.ts";

const holds = (home: string, id: string) => chatsIn(home).some((file) => file.endsWith(`-${id.slice(0, 8)}.jsonl`));

export const geminiProvider = settled({
  id: gemini.id,
  name: gemini.name,
  models: prices.map(({ model }) => model),
  defaultModel: "gemini-3.5-flash",
  efforts: ["low", "high"],
  prices,
  capabilities: {
    resume: true,
    structuredReply: false,
    reportsCost: false,
    reportsUsage: true,
    readOnly: true,
    mcp: true,
    reattach: true,
  },
  // Not all of GEMINI_*: a Railyard started from within Gemini CLI would pass on that session's own variables.
  variables: [
    ...gemini.keys,
    "GEMINI_CLI_HOME",
    "GEMINI_CLI_CUSTOM_HEADERS",
    "GEMINI_CLI_SYSTEM_*",
    "GEMINI_TELEMETRY_*",
    "GOOGLE_GEMINI_BASE_URL",
    "GOOGLE_VERTEX_BASE_URL",
    "GOOGLE_GENAI_*",
    "GOOGLE_CLOUD_PROJECT*",
    "GOOGLE_CLOUD_LOCATION",
  ],
  localFiles: ["GEMINI.md", ".geminiignore", ".gemini/settings.json", ".gemini/agents", ".gemini/skills"],
  state: (env) =>
    stateIn(join(userHome(env), ".gemini"), [
      "settings.json",
      ".env",
      "GEMINI.md",
      "agents",
      "commands",
      "extensions",
      "policies",
      "skills",
    ]),
  options: optionsSchema,
  detect: detectGemini,

  interactive(request): InteractiveProgram {
    const call = asWritersCall(request);
    const kept = sessionHome(call, holds);
    const home = kept ?? freshHome(call);
    prepareHome(home, call);
    const { command, env } = launchOf(gemini, request);
    return {
      command,
      args: ["--skip-trust", ...flags({ "--model": request.model, "--resume": kept && request.sessionId })],
      env: { ...env, GEMINI_CLI_HOME: home },
      cleanUp: () => tidyHome(home),
    };
  },

  async call(request, context) {
    const home = sessionHome(request, holds);
    if (!home) return sessionLost(`the files of session ${request.sessionId} are gone.`);
    if (request.prompt) prepareHome(home, request);
    const emit = (event: ProviderEvent) => context.emit(event);
    const stream = streamReader(emit);
    const journal = journalReader(geminiJournal(home), request, emit);
    const { command, env } = launchOf(gemini, request);
    const running = context.spawn({
      command,
      args: argumentsFor(home, request),
      env: { ...env, GEMINI_CLI_HOME: home },
      stdin: request.prompt,
      onLine: (line) => stream.read(line),
    });
    const exit = await journal.during(running).finally(() => {
      stream.flush();
      tidyHome(home);
    });
    return stream.finish(exit, journal.requests);
  },
});
