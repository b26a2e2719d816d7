import { join } from "node:path";
import type { QuotaWindow } from "@railyard/kernel/plugin";
import { z } from "zod";
import { pathsIn } from "../shared/files.ts";
import type { Entry, Journal } from "../shared/journal.ts";
import { optionalText, parseJson } from "../shared/json.ts";
import { usageSchema } from "./events.ts";

const DAY = 86_400_000;
const WINDOW_NAMES: Record<number, string> = { 300: "five_hour", 10_080: "seven_day" };

const windowSchema = z
  .object({
    used_percent: z.number().min(0),
    window_minutes: z.number(),
    resets_at: z.number().min(0).max(1e11).nullish(),
  })
  .transform(({ used_percent: percent, window_minutes: minutes, resets_at: seconds }): QuotaWindow => ({
    name: WINDOW_NAMES[minutes] ?? `${minutes}_minutes`,
    // At 100% credits may still pay, so only a refused request shows that it is exhausted.
    status: percent >= 90 ? "warning" : "ok",
    used: Math.min(1, percent / 100),
    ...(seconds && { resetsAt: new Date(seconds * 1000).toISOString() }),
  }))
  .optional()
  .catch(undefined);

const lineSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("token_usage_record"),
    timestamp: z.string(),
    payload: z.object({ response_id: optionalText, model: optionalText, usage: usageSchema }),
  }),
  z.object({
    type: z.literal("event_msg"),
    timestamp: z.string(),
    payload: z.object({ rate_limits: z.object({ primary: windowSchema, secondary: windowSchema }) }),
  }),
]);

function entryIn(line: string): Entry | undefined {
  const entry = parseJson(lineSchema, line);
  if (entry?.type === "token_usage_record") {
    const { response_id: id, ...request } = entry.payload;
    return { id: `${entry.timestamp} ${id}`, request };
  }
  return (
    entry && { id: entry.timestamp, windows: Object.values(entry.payload.rate_limits).flatMap((one) => one ?? []) }
  );
}

/** A thread's rollout is filed under the local day on which it began, and its id starts with that time. */
function rolloutOf(home: string, threadId: string) {
  const began = /^[\da-f]{8}-[\da-f]{4}-7/.test(threadId) && parseInt(threadId.slice(0, 13).replace("-", ""), 16);
  return (began ? [began, began - DAY, began + DAY] : [])
    .flatMap((time) => pathsIn(join(home, "sessions", new Date(time).toISOString().slice(0, 10).replaceAll("-", "/"))))
    .filter((file) => file.endsWith(`${threadId}.jsonl`));
}

export const codexJournal = (home: string, threadId: () => string | null): Journal => ({
  files: () => rolloutOf(home, threadId() ?? ""),
  entryIn,
});
