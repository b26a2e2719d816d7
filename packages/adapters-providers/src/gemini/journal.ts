import { join } from "node:path";
import { z } from "zod";
import { pathsIn } from "../shared/files.ts";
import type { Journal } from "../shared/journal.ts";
import { amount, optionalText, parseJson } from "../shared/json.ts";
import { usageOf } from "./events.ts";

const lineSchema = z.object({
  id: z.string(),
  type: z.literal("gemini"),
  model: optionalText,
  tokens: z.object({ input: z.int().min(0), cached: amount, output: amount, total: amount }).transform(usageOf),
});

/** Subagents' chats lie in a folder beside the session's. */
export const chatsIn = (home: string) =>
  pathsIn(join(home, ".gemini/tmp"))
    .flatMap((project) => pathsIn(join(project, "chats")))
    .flatMap((path) => [path, ...pathsIn(path)])
    .filter((path) => path.endsWith(".jsonl"));

/** A message is written again, under its id, whenever it changes. */
export const geminiJournal = (home: string): Journal => ({
  files: () => chatsIn(home),
  entryIn(line) {
    const message = parseJson(lineSchema, line);
    return message && { id: message.id, request: { model: message.model, usage: message.tokens } };
  },
});
