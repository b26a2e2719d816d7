import { basename } from "node:path";
import type { InteractiveProgram, ProviderEvent } from "@railyard/kernel/plugin";
import { sessionLost } from "../shared/failure.ts";
import { freshHome, sessionHome, stateIn } from "../shared/home.ts";
import { asWritersCall } from "../shared/interactive.ts";
import { journalReader } from "../shared/journal.ts";
import { optionsSchema } from "../shared/program.ts";
import { settled } from "../shared/settle.ts";
import { detectKimi } from "./detect.ts";
import { interactiveInvocation, invocationOf, kimi, prepareHome, tidyHome } from "./invocation.ts";
import { kimiJournal, sessionIdIn } from "./journal.ts";
import { userHome } from "./settings.ts";
import { streamReader } from "./stream.ts";

const holds = (home: string, id: string) => sessionIdIn(home) === id;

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

  interactive(request): InteractiveProgram {
    const call = asWritersCall(request);
    const kept = sessionHome(call, holds);
    const home = kept ?? freshHome(call);
    prepareHome(home, call);
    const sessionId = kept ? request.sessionId : null;
    return { ...interactiveInvocation(home, { ...request, sessionId }), cleanUp: () => tidyHome(home) };
  },

  async call(request, context) {
    const home = sessionHome(request, holds);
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
