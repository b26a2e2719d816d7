import { basename, join } from "node:path";
import { z } from "zod";
import { pathsIn } from "../shared/files.ts";
import type { Journal } from "../shared/journal.ts";
import { amount, parseJson } from "../shared/json.ts";

const lineSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("llm.request"), model: z.string() }),
  z.object({
    type: z.literal("usage.record"),
    time: z.number(),
    usage: z
      .object({ inputOther: z.int().min(0), output: amount, inputCacheRead: amount, inputCacheCreation: amount })
      .transform((usage) => ({
        inputTokens: usage.inputOther,
        outputTokens: usage.output,
        cacheReadTokens: usage.inputCacheRead,
        cacheWriteTokens: usage.inputCacheCreation,
      })),
  }),
]);

const sessionsIn = (home: string) =>
  pathsIn(join(home, "sessions"))
    .filter((folder) => !basename(folder).startsWith("."))
    .flatMap(pathsIn)
    .filter((folder) => basename(folder).startsWith("session_"));

/** The stream names the session only at its end, and only after a success. */
export const sessionIdIn = (home: string) => sessionsIn(home).map((folder) => basename(folder))[0];

/** Each agent has a file. A usage record names only an alias; the request before it names the model. */
export function kimiJournal(home: string): Journal {
  const models = new Map<string, string>();
  return {
    files: () =>
      sessionsIn(home)
        .flatMap((session) => pathsIn(join(session, "agents")))
        .map((agent) => join(agent, "wire.jsonl")),
    entryIn(line, file) {
      const entry = parseJson(lineSchema, line);
      if (entry?.type === "llm.request") models.set(file, entry.model);
      if (entry?.type !== "usage.record") return undefined;
      return { id: `${file} ${entry.time}`, request: { model: models.get(file), usage: entry.usage } };
    },
  };
}
