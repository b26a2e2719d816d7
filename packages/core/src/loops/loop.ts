import { z } from "zod";

/** Bounds every cycle whose steps name no limit of their own. */
export const DEFAULT_MAX_VISITS = 100;

const stepSchema = z.object({
  id: z.string(),
  /** A kind from the registry. It gives `config` its meaning and names the outcomes. */
  kind: z.string(),
  config: z.record(z.string(), z.unknown()).default({}),
  maxVisits: z.int().min(1).max(1000).optional(),
});
export type Step = z.infer<typeof stepSchema>;

export const loopSchema = z.object({
  id: z.string(),
  steps: z.array(stepSchema).max(200),
  /** One for each outcome of each step. */
  edges: z.array(z.object({ from: z.string(), on: z.string(), to: z.string() })).max(1000),
  /** A step outside the edges that runs before the run ends, however it ends. */
  finally: z.string().optional(),
});
export type Loop = z.infer<typeof loopSchema>;

/** The two kinds that the engine itself knows: where a graph begins, and where it stops. */
export const START = "start";
export const END = "end";

export const endConfigSchema = z.strictObject({ outcome: z.enum(["success", "failure"]) });

/** Edges, written as `{ from: { outcome: to } }`. */
export const edgesOf = (routes: Record<string, Record<string, string>>): Loop["edges"] =>
  Object.entries(routes).flatMap(([from, outcomes]) => Object.entries(outcomes).map(([on, to]) => ({ from, on, to })));
