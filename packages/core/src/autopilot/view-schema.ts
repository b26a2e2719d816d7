import { z } from "zod";
import { costSchema } from "../pricing/cost.ts";

export const standings = [
  "merged",
  /** For a person. */
  "waiting",
  "failed",
  /** By a prerequisite that has failed, waits for a person, or is no part of the autopilot. */
  "blocked",
  "running",
  /** Built, and on its way into the base. */
  "landing",
  /** It starts without anybody's help, once its prerequisites and the limits allow. */
  "queued",
  "cancelled",
] as const;
export type SpecStanding = (typeof standings)[number];

export const graphNodeSchema = z
  .object({
    id: z.int(),
    title: z.string(),
    /** Its prerequisites. One that was split is replaced by its children. */
    needs: z.array(z.int()),
    /** False for a prerequisite that the autopilot does not run. */
    inScope: z.boolean(),
    standing: z.enum(standings),
    message: z.string().nullable(),
    /** The one next thing to do, where a person is needed. */
    next: z.string().nullable(),
    runId: z.string().nullable(),
    deliveryId: z.string().nullable(),
    prUrl: z.string().nullable(),
    /** The spec whose unmerged branch it rests on. */
    stackedOn: z.int().nullable(),
    cost: costSchema,
  })
  .meta({ id: "AutopilotSpec" });
export type GraphNode = z.infer<typeof graphNodeSchema>;

export const autopilotSummarySchema = z.object({
  autopilotId: z.string(),
  projectId: z.string(),
  /** Null for the whole backlog. */
  label: z.string().nullable(),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
});

export const autopilotViewSchema = autopilotSummarySchema
  .extend({
    /** `waiting`: nothing more can go on until a person acts, and it then goes on by itself. */
    status: z.enum(["running", "waiting", "paused", "done", "cancelled"]),
    message: z.string().nullable(),
    next: z.string().nullable(),
    accept: z.boolean(),
    stack: z.boolean(),
    pauseAfterEach: z.boolean(),
    baseBranch: z.string(),
    /** The names to send in `env` when resuming. */
    variables: z.array(z.string()),
    /** Secrets that a restart has taken away. It is paused until a resume brings them. */
    missingVariables: z.array(z.string()),
    /** Of all calls for the deliveries that it launched. */
    cost: costSchema,
    /** Each after those that it needs. */
    specs: z.array(graphNodeSchema),
  })
  .meta({ id: "Autopilot" });
export type AutopilotView = z.infer<typeof autopilotViewSchema>;
