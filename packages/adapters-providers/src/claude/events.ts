import { z } from "zod";
import { amount, optionalText } from "../shared/json.ts";

const blockSchema = z.object({
  type: z.string(),
  text: optionalText,
  name: optionalText,
  input: z
    .custom<Record<string, unknown>>((value) => value instanceof Object)
    .optional()
    .catch(undefined),
  content: z
    .union([z.string(), z.array(z.object({ text: optionalText }))])
    .optional()
    .catch(undefined),
});
export type Block = z.infer<typeof blockSchema>;

const blocks = z.array(blockSchema).catch([]);

export const apiUsageSchema = z
  .object({
    input_tokens: amount,
    output_tokens: amount,
    cache_read_input_tokens: amount,
    cache_creation_input_tokens: amount,
  })
  .transform((usage) => ({
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens,
    cacheReadTokens: usage.cache_read_input_tokens,
    cacheWriteTokens: usage.cache_creation_input_tokens,
  }))
  .optional()
  .catch(undefined);

const modelUsageSchema = z.record(
  z.string(),
  z.object({
    inputTokens: amount,
    outputTokens: amount,
    cacheReadInputTokens: amount,
    cacheCreationInputTokens: amount,
    costUSD: z.number().min(0).optional().catch(undefined),
  }),
);

const resultSchema = z.object({
  type: z.literal("result"),
  subtype: z.string(),
  is_error: z.boolean(),
  result: optionalText,
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  api_error: optionalText,
  api_error_status: z.number().nullish().catch(undefined),
  startup_failure_reason: optionalText,
  total_cost_usd: z.number().optional().catch(undefined),
  usage: apiUsageSchema,
  model_usage_since_last_result: modelUsageSchema.optional().catch(undefined),
});
export type ResultEvent = z.infer<typeof resultSchema>;

/** The events of `--output-format stream-json` that matter here. Only the fields that are read are described. */
export const eventSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("system"),
    subtype: z.string(),
    session_id: optionalText,
    apiKeySource: optionalText,
    error: optionalText,
    message: optionalText,
    mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })).catch([]),
  }),
  z.object({
    type: z.literal("assistant"),
    /** Each of a message's events repeats its `usage`, which is parsed once. */
    message: z.object({ id: optionalText, model: optionalText, content: blocks, usage: z.unknown().optional() }),
  }),
  z.object({
    type: z.literal("user"),
    uuid: optionalText,
    isReplay: z.boolean().catch(false),
    message: z.object({ content: blocks }),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    /** `resetsAt` is in seconds since 1970. */
    rate_limit_info: z.object({
      status: optionalText,
      rateLimitType: optionalText,
      utilization: z.number().min(0).optional().catch(undefined),
      isUsingOverage: z.boolean().catch(false),
      resetsAt: z.number().min(0).max(1e11).optional().catch(undefined),
    }),
  }),
  resultSchema,
]);
