import { z } from "zod";
import { usageSchema } from "../pricing/call.ts";
import type { Spend } from "./provider.ts";

const orUnknown = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const model = orUnknown(z.string().min(1).max(200));

const { cacheReadTokens, cacheWriteTokens } = usageSchema.shape;
const usage = usageSchema.extend({
  cacheReadTokens: cacheReadTokens.default(0),
  cacheWriteTokens: cacheWriteTokens.default(0),
});

export const spendSchema = z.object({
  usage: orUnknown(usage),
  portions: orUnknown(z.array(z.object({ model, usage, oneRequest: z.boolean().optional() }))),
  model,
  costUsd: orUnknown(z.number().min(0).max(1e9)),
  incomplete: orUnknown(z.boolean()),
});

/** What a provider says that it has spent. A figure that makes no sense counts as unknown. */
export const spendIn = (report: Spend): Spend => spendSchema.parse(report);
