import { z } from "zod";
import { billings } from "../pricing/call.ts";

export const quotaWindowSchema = z.object({
  name: z.string().max(100),
  status: z.enum(["ok", "warning", "exhausted"]),
  used: z.number().min(0).optional(),
  resetsAt: z.iso.datetime({ offset: true }).optional(),
});

/** What is known of a provider's allowance. A subscription and an API account each have their own. */
export const quotaSchema = z.object({
  provider: z.string(),
  billing: z.enum(billings),
  /** No call starts before this time. */
  heldUntil: z.string().nullable(),
  /** What the provider said when it refused. */
  message: z.string(),
  windows: z.array(quotaWindowSchema),
});
export type Quota = z.infer<typeof quotaSchema>;
