import type { ProviderEvent } from "@railyard/kernel/plugin";
import { stateIn } from "../shared/home.ts";
import { journalReader } from "../shared/journal.ts";
import { launchOf, optionsSchema } from "../shared/program.ts";
import { settled } from "../shared/settle.ts";
import { detectCodex } from "./detect.ts";
import { argumentsFor, codex, homeOf, interactiveArguments } from "./invocation.ts";
import { codexJournal } from "./journal.ts";
import { prices } from "./prices.ts";
import { streamReader } from "./stream.ts";

export const codexProvider = settled({
  id: codex.id,
  name: codex.name,
  models: prices.map(({ model }) => model),
  defaultModel: "gpt-5.5",
  efforts: ["minimal", "low", "medium", "high", "xhigh", "max", "ultra"],
  prices,
  capabilities: {
    resume: true,
    // Codex sends a schema as strict, which OpenAI refuses if it has optional properties.
    structuredReply: false,
    reportsCost: false,
    reportsUsage: true,
    readOnly: true,
    mcp: true,
    reattach: true,
  },
  // Not all of CODEX_*: a Railyard started from within Codex would pass on that session's own variables.
  variables: ["CODEX_HOME", "CODEX_API_KEY", "CODEX_CA_CERTIFICATE", "OPENAI_*"],
  localFiles: ["AGENTS.md", "AGENTS.override.md", ".codex/config.toml", ".codex/rules", ".agents/skills"],
  state: (env) => ({
    ...stateIn(homeOf(env), ["config.toml", "hooks.json", "AGENTS.md", "rules", "prompts"]),
    paths: [homeOf(env)],
  }),
  options: optionsSchema,
  detect: detectCodex,

  interactive: (request) => ({ ...launchOf(codex, request), args: interactiveArguments(request) }),

  async call(request, context) {
    const emit = (event: ProviderEvent) => context.emit(event);
    const stream = streamReader(emit, request);
    const journal = journalReader(codexJournal(homeOf(request.env), stream.threadId), request, emit);
    const stop = new AbortController();
    // Codex has no limit of its own on turns.
    const isPastLimit = () => !stream.isOver() && journal.requests.length > request.maxTurns;
    const running = context.spawn({
      ...launchOf(codex, request),
      args: argumentsFor(request),
      stdin: request.prompt,
      signal: stop.signal,
      onLine(line) {
        stream.read(line);
        if (stream.isCutOff()) stop.abort();
      },
    });
    const exit = await journal.during(running, () => isPastLimit() && stop.abort());
    const result = stream.finish(exit, journal.requests);
    if (result.failure?.kind !== "error" || !isPastLimit()) return result;
    return { ...result, failure: { kind: "turns", message: `it went past its limit of ${request.maxTurns} turns.` } };
  },
});
