import { z } from "zod";

export const billings = ["api", "subscription", "free", "unknown"] as const;
export type Billing = (typeof billings)[number];

export const billingWords: Record<Billing, string> = {
  api: "billed to an API account",
  subscription: "on a subscription",
  free: "free of charge",
  unknown: "billing unknown",
};

const tokens = z.int().min(0);

/** Input excludes what was read from or written to the cache. Output includes reasoning. */
export const usageSchema = z.object({
  inputTokens: tokens,
  outputTokens: tokens,
  cacheReadTokens: tokens,
  cacheWriteTokens: tokens,
});
export type Usage = z.infer<typeof usageSchema>;

export const addUsage = (parts: readonly Usage[]): Usage => ({
  inputTokens: parts.reduce((total, part) => total + part.inputTokens, 0),
  outputTokens: parts.reduce((total, part) => total + part.outputTokens, 0),
  cacheReadTokens: parts.reduce((total, part) => total + part.cacheReadTokens, 0),
  cacheWriteTokens: parts.reduce((total, part) => total + part.cacheWriteTokens, 0),
});

export const tokensIn = (usage: Usage | null) =>
  usage ? Object.values(usage).reduce((sum, some) => sum + some, 0) : 0;

/** A `partial` cost misses some of the call. */
export const costKinds = ["reported", "estimated", "partial"] as const;

/** One row of the ledger: one turn of a provider. It is written before the turn starts. */
export const callSchema = z
  .object({
    id: z.string(),
    projectId: z.string(),
    /** Null for a call outside any run. */
    runId: z.string().nullable(),
    attemptId: z.string().nullable(),
    role: z.string(),
    provider: z.string(),
    /** The model that answered, if the provider said; else the one asked for. */
    model: z.string().nullable(),
    billing: z.enum(billings),
    sessionId: z.string().nullable(),
    status: z.enum(["running", "completed", "failed", "interrupted"]),
    /** For an interrupted call, what was seen until then. */
    usage: usageSchema.nullable(),
    /** Fixed when the call ends. Null is unknown, never zero. */
    microUsd: z.int().min(0).nullable(),
    costKind: z.enum(costKinds).nullable(),
    /** What counts against limits: the cost, with any model that has no price taken at that of the one asked for. */
    countedMicroUsd: z.int().min(0),
    /** When it began, its cost could be expected to become known. */
    priced: z.boolean(),
    /** How long it was seen to work, without time asleep. */
    activeMs: z.int(),
    startedAt: z.string(),
    endedAt: z.string().nullable(),
  })
  .meta({ id: "Call" });
export type Call = z.infer<typeof callSchema>;

/** Calls that are alike, added up. `microUsd` is what is known of their cost. */
export type CallSum = Pick<Call, "projectId" | "billing" | "costKind"> & {
  calls: number;
  usage: Usage;
  microUsd: number;
};
