import { z } from "zod";
import { attachmentIdsSchema } from "../attachments/attachment.ts";
import { diagnosisSchema } from "../recovery/diagnosis-schema.ts";
import { sandboxModeSchema } from "../sandbox/sandbox.ts";
import { variablesSchema } from "../settings/environment.ts";
import { settingsLayerSchema } from "../settings/settings.ts";
import { MAX_SPEC_CHARACTERS, MAX_TITLE_CHARACTERS, priorities } from "../specs/spec.ts";
import { levels } from "./level.ts";

export const MAX_MISSION_MESSAGE_CHARACTERS = 20_000;

const { provider, model, effort, loop, profile } = settingsLayerSchema.shape;

/** What is left out is chosen as a launch chooses its lead. */
export const assistantSchema = z.strictObject({ provider, model, effort });

/** What a caller's shell gives the work that it starts. Without it, the server's own is used. */
export const shellSchema = z.object({ env: variablesSchema.optional(), sandbox: sandboxModeSchema.optional() });
export type Shell = z.infer<typeof shellSchema>;

/** A spec in the making. Any of it may still be empty. */
export const sketchSchema = z.strictObject({
  title: z.string().max(MAX_TITLE_CHARACTERS),
  description: z.string().max(MAX_SPEC_CHARACTERS),
  criteria: z.array(z.string().max(MAX_SPEC_CHARACTERS)).max(200),
  labels: z.array(z.string().trim().min(1).max(100)).max(50),
  priority: z.enum(priorities),
  attachmentIds: attachmentIdsSchema,
});
export type Sketch = z.infer<typeof sketchSchema>;

export const explorationSchema = z.object({
  draft: sketchSchema,
  /** The spec that it was taken from or saved to, and its fields at that time. */
  specId: z.int().nullable(),
  saved: sketchSchema,
});
export type Exploration = z.infer<typeof explorationSchema>;

export const missionSchema = z.object({
  id: z.string(),
  projectId: z.string(),
  /** Empty until the first message. */
  title: z.string(),
  level: z.enum(levels),
  assistant: assistantSchema,
  /** Set for a chat that writes one spec, and has no tools. */
  exploration: explorationSchema.nullable(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type Mission = z.infer<typeof missionSchema>;

export const referenceSchema = z.object({
  type: z.enum(["spec", "run", "delivery", "rail", "file"]),
  id: z.string(),
  label: z.string(),
});
export type Reference = z.infer<typeof referenceSchema>;

export const launchWishSchema = z.strictObject({
  specIds: z.array(z.int().positive()).min(1).max(20),
  /** With it, the specs run in turn there as one delivery. Without it, each gets a free rail. */
  railIndex: z.int().min(0).optional(),
  loopId: loop,
  profile,
  provider,
  model,
  effort,
});
export type LaunchWish = z.infer<typeof launchWishSchema>;

const base = z.object({ id: z.string(), missionId: z.string(), at: z.string(), text: z.string() });

const said = base.extend({
  kind: z.literal("message"),
  /** `sent` is with a turn, and `read` is known to have reached its model. */
  state: z.enum(["queued", "sent", "read"]),
  /** It was given to a turn that had begun. */
  live: z.boolean(),
  clientId: z.string().nullable(),
  references: z.array(referenceSchema),
});

const turn = base.extend({
  kind: z.literal("turn"),
  state: z.enum(["running", "completed", "stopped", "failed", "interrupted"]),
  /** It tells of stopped runs, and was asked for by nobody. */
  isBriefing: z.boolean(),
  callIds: z.array(z.string()),
  /** Why it has failed, and what to do. */
  problem: z.string().nullable(),
  toolUses: z.int(),
  /** Of an exploration: the fields that it changed, whether it holds the draft to be finished, and likely replies. */
  changed: z.array(sketchSchema.keyof()),
  ready: z.boolean(),
  suggestions: z.array(z.string()),
});

const launch = base.extend({
  kind: z.literal("launch"),
  state: z.enum(["proposed", "launched", "dismissed"]),
  wish: launchWishSchema,
  /** The first generation of each delivery. */
  rootIds: z.array(z.string()),
});

const stop = base.extend({
  kind: z.literal("stop"),
  /** `passed`: the run went on before it had its briefing. */
  state: z.enum(["due", "briefed", "passed"]),
  runId: z.string(),
  attempt: z.int(),
  title: z.string(),
  diagnosis: diagnosisSchema.pick({ reason: true, recommendation: true, command: true, resumePhase: true }),
});

const process = base.extend({
  kind: z.literal("process"),
  state: z.enum(["proposed", "dismissed", "running", "exited", "stopped", "interrupted"]),
  command: z.string(),
  folder: z.string(),
  exitCode: z.int().nullable(),
});

export const entryKinds = { said, turn, launch, stop, process };

/** One thing in a mission's chat. */
export const entrySchema = z.discriminatedUnion("kind", [said, turn, launch, stop, process]);
export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Kind extends Entry["kind"]> = Extract<Entry, { kind: Kind }>;
