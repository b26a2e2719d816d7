import { basename } from "node:path";
import type { ProviderEvent } from "@railyard/kernel/plugin";
import { sessionLost } from "../shared/failure.ts";
import { sessionHome, stateIn } from "../shared/home.ts";
import { journalReader } from "../shared/journal.ts";
import { optionsSchema } from "../shared/program.ts";
import { settled } from "../shared/settle.ts";
import { detectKimi } from "./detect.ts";
import { invocationOf, kimi, prepareHome, tidyHome } from "./invocation.ts";
import { kimiJournal, sessionIdIn } from "./journal.ts";
import { userHome } from "./settings.ts";
import { streamReader } from "./stream.ts";

export const kimiProvider = settled({
  id: kimi.id,
  name: kimi.name,
  models: ["k3"],
  defaultModel: null,
  efforts: ["low", "high", "max"],
  capabilities: {
    resume: true,
    structuredReply: false,
    reportsCost: false,
    reportsUsage: true,
    readOnly: true,
    mcp: true,
    reattach: true,
  },
  variables: [
    "KIMI_API_KEY",
    "KIMI_BASE_URL",
    "KIMI_MODEL_*",
    "KIMI_LOOP_*",
    "KIMI_CODE_HOME",
    "KIMI_CODE_BASE_URL",
    "KIMI_CODE_OAUTH_HOST",
    "KIMI_CODE_CUSTOM_HEADERS",
    "KIMI_DISABLE_TELEMETRY",
  ],
  localFiles: ["AGENTS.md", ".kimi-code/AGENTS.md", ".kimi-code/skills", ".agents/skills"],
  state: (env) => stateIn(userHome(env), ["config.toml", "mcp.json", "AGENTS.md", "bin", "plugins", "skills"]),
  options: optionsSchema,
  detect: detectKimi,

  async call(request, context) {
    const home = sessionHome(request, (folder, id) => sessionIdIn(folder) === id);
    if (!home) return sessionLost(`the files of session ${request.sessionId} are gone.`);
    if (!basename(home).startsWith(request.access))
      return sessionLost("a session keeps the tools that it began with, so readers and writers cannot share one.");
    if (request.prompt) prepareHome(home, request);
    const emit = (event: ProviderEvent) => context.emit(event);
    const stream = streamReader(emit);
    const journal = journalReader(kimiJournal(home), request, emit);
    let sessionId: string | undefined;
    const lookForSession = () => {
      if (!sessionId && (sessionId = sessionIdIn(home))) emit({ type: "session", sessionId });
    };
    const running = context.spawn({ ...invocationOf(home, request), stdin: "", onLine: (line) => stream.read(line) });
    const exit = await journal.during(running, lookForSession).finally(() => tidyHome(home));
    return stream.finish(exit, journal.requests);
  },
});
