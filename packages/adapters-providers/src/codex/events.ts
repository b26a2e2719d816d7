import { z } from "zod";
import { amount, optionalText } from "../shared/json.ts";

/** Its input includes what the cache gave and took, and its output includes reasoning. */
export const usageSchema = z
  .object({
    input_tokens: z.int().min(0),
    cached_input_tokens: amount,
    cache_write_input_tokens: amount,
    output_tokens: z.int().min(0),
  })
  .transform((usage) => ({
    inputTokens: Math.max(0, usage.input_tokens - usage.cached_input_tokens - usage.cache_write_input_tokens),
    outputTokens: usage.output_tokens,
    cacheReadTokens: usage.cached_input_tokens,
    cacheWriteTokens: usage.cache_write_input_tokens,
  }));

const itemSchema = z.object({
  type: z.string(),
  text: optionalText,
  message: optionalText,
  command: optionalText,
  aggregated_output: optionalText,
  changes: z.array(z.object({ path: z.string() })).catch([]),
  server: optionalText,
  tool: optionalText,
  arguments: z.record(z.string(), z.unknown()).catch({}),
  result: z.object({ content: z.array(z.object({ text: optionalText })) }).catch({ content: [] }),
  error: z.object({ message: optionalText }).catch({}),
});
export type Item = z.infer<typeof itemSchema>;

/** The events of `exec --json` that matter here. Only the fields that are read are described. */
export const eventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.literal("item.started"), item: itemSchema }),
  z.object({ type: z.literal("item.completed"), item: itemSchema }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("turn.completed"), usage: usageSchema.optional().catch(undefined) }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
]);
