import type { Usage } from "@railyard/kernel/plugin";
import { z } from "zod";
import { amount, optionalText } from "../shared/json.ts";

/** Its input includes cache reads. Its output leaves out thinking, which only the total has. */
export const usageOf = (counts: { input: number; cached: number; output: number; total: number }): Usage => ({
  inputTokens: Math.max(0, counts.input - counts.cached),
  outputTokens: Math.max(counts.output, counts.total - counts.input),
  cacheReadTokens: counts.cached,
  cacheWriteTokens: 0,
});

const countsSchema = z
  .object({ input_tokens: z.int().min(0), cached: amount, output_tokens: amount, total_tokens: amount })
  .transform(({ input_tokens: input, cached, output_tokens: output, total_tokens: total }) =>
    usageOf({ input, cached, output, total }),
  );

const errorSchema = z.object({ type: optionalText, message: optionalText }).catch({});

const resultSchema = z.object({
  type: z.literal("result"),
  status: z.string(),
  error: errorSchema,
  stats: z.object({ models: z.record(z.string(), countsSchema) }).catch({ models: {} }),
});
export type ResultEvent = z.infer<typeof resultSchema>;

/** The events of `--output-format stream-json` that matter here. Only the fields that are read are described. */
export const eventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("init"), session_id: z.string() }),
  z.object({ type: z.literal("message"), role: z.string(), content: z.string() }),
  z.object({
    type: z.literal("tool_use"),
    tool_name: z.string(),
    parameters: z.record(z.string(), z.unknown()).catch({}),
  }),
  z.object({ type: z.literal("tool_result"), output: optionalText, error: errorSchema }),
  z.object({ type: z.literal("error"), message: z.string() }),
  resultSchema,
]);
