import { z } from "zod";

export const DEFAULT_MAX_ITERATIONS = 10;
const MAX_DEFINITION_CHARACTERS = 1_000_000;

export const loopIdSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,63}$/, "must be at most 64 lower-case letters, digits and hyphens");

/** Step ids become parts of paths and of git refs. */
export const STEP_ID = /^[A-Za-z][\w-]{0,39}$/;

export const limitsSchema = z.strictObject({
  maxIterations: z.int().min(1).max(1000).optional().describe("How often deciders may be asked. By default 10."),
  timeoutMinutes: z.number().min(0).max(100_000).optional().describe("For all its steps together. 0 is no limit."),
  agentTimeoutMinutes: z.number().min(0).max(1440).optional().describe("For one call of an agent. 0 is a day."),
  maxCostUsd: z.number().min(0.000001).max(1_000_000).optional().describe("The run waits once it has spent this."),
});

const name = z.string().max(200);

export const stepDefinitionSchema = z.strictObject({
  id: name,
  kind: name,
  title: name.optional(),
  config: z.record(z.string(), z.unknown()).default({}),
  maxVisits: z.number().optional().describe("How often a run may finish this step. By default 100."),
  at: z.strictObject({ x: z.number(), y: z.number() }).optional().describe("Its place in the editor."),
});

export const definitionFields = {
  name: name.trim().min(1),
  description: z.string().trim().max(2000).default(""),
  limits: z.record(z.string(), z.unknown()).default({}),
  steps: z.array(stepDefinitionSchema).max(200),
  edges: z.array(z.strictObject({ from: name, on: name, to: name })).max(1000),
};

/** A loop as its author writes it. Only its outline is enforced, so that a draft can hold work that is not yet valid. */
export const definitionSchema = z
  .strictObject(definitionFields)
  .refine((definition) => JSON.stringify(definition).length <= MAX_DEFINITION_CHARACTERS, {
    error: "A loop may hold 1,000,000 characters. Move long texts into the repository",
  })
  .meta({ id: "LoopDefinition" });
export type Definition = z.infer<typeof definitionSchema>;

const loopErrorCodes = [
  "NO_START",
  "MULTIPLE_START",
  "NO_END",
  "INVALID_NODE",
  "DUPLICATE_NODE",
  "DUPLICATE_EDGE",
  "DANGLING_EDGE",
  "ORPHAN_NODE",
  "INVALID_BRANCH",
  "DEAD_END",
  "UNSUPPORTED_BRANCHING",
  "INVALID_CONFIG",
  "UNKNOWN_TOKEN",
] as const;

export const loopErrorSchema = z
  .object({
    code: z.enum(loopErrorCodes),
    message: z.string(),
    /** Null for an error of the whole loop. */
    stepId: z.string().nullable(),
    /** The index of the edge that it is about. */
    edge: z.int().optional(),
    /** The field of the step's `config`, or of the loop's `limits`. */
    field: z.string().optional(),
  })
  .meta({ id: "LoopError" });
export type LoopError = z.infer<typeof loopErrorSchema>;

export interface StoredLoop {
  id: string;
  draft: Definition;
  /** What a launch runs. Editing the draft leaves it as it is. */
  published: Definition | null;
  /** Raised by every change. */
  version: number;
  updatedAt: string;
}
