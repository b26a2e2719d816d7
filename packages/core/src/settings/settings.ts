import { z } from "zod";
import { commandInputSchema, commandSchema } from "../verification/command.ts";
import { thresholdsInputSchema } from "../verification/review.ts";

export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable")
  .refine((name) => !name.startsWith("RAILYARD_"), "Railyard's own variables cannot be passed on");

const names = z.array(variableName).max(100);
const commands = z.array(commandInputSchema).max(100);
const minutes = z.number().positive().max(1440);
const word = z.string().trim().min(1).max(200);
export const slots = z.int().min(1).max(256);
export const dollars = z.number().min(0.000001).max(1_000_000);

/** What `railyard.yaml` may set. */
const repositoryFields = {
  checks: commands,
  setup: commands,
  teardown: commands,
  variables: names,
  lfs: z.enum(["fetch", "skip"]),
  loop: word,
  maxAttempts: z.int().min(1).max(20),
  maxTurns: z.int().min(1).max(10_000),
  maxCostUsd: dollars,
  onLowConfidence: z.enum(["ask", "proceed"]),
  approvalBeforeArchive: z.boolean(),
  review: thresholdsInputSchema,
  checkSlots: slots,
  agentTimeoutMinutes: minutes,
  commandTimeoutMinutes: minutes,
  signingTimeoutMinutes: minutes,
};

/** What only the person who runs Railyard may set: a repository does not choose who is paid, or which program that is. */
const operatorFields = {
  baseBranch: word,
  provider: word,
  model: word,
  effort: word,
  providers: z.record(z.string(), z.record(z.string(), z.unknown())),
  agentVariables: names,
  agentSlots: slots,
  railLimit: z.int().min(1).max(1024),
};

export const repositoryLayerSchema = z.strictObject(repositoryFields).partial();

export const settingsLayerSchema = z
  .strictObject({ ...repositoryFields, ...operatorFields })
  .partial()
  .meta({ id: "SettingsLayer" });
export type SettingsLayer = z.infer<typeof settingsLayerSchema>;

/** All layers together. */
export const settingsSchema = z
  .object({
    ...repositoryFields,
    ...operatorFields,
    checks: z.array(commandSchema),
    setup: z.array(commandSchema),
    teardown: z.array(commandSchema),
    maxCostUsd: dollars.nullable(),
    baseBranch: word.nullable(),
    model: word.nullable(),
    effort: word.nullable(),
  })
  .meta({ id: "Settings" });
export type Settings = z.infer<typeof settingsSchema>;

export const defaultSettings: Settings = {
  checks: [],
  setup: [],
  teardown: [],
  variables: [],
  lfs: "fetch",
  loop: "implement",
  maxAttempts: 3,
  maxTurns: 100,
  maxCostUsd: null,
  onLowConfidence: "ask",
  approvalBeforeArchive: false,
  review: {},
  checkSlots: 1,
  agentTimeoutMinutes: 30,
  commandTimeoutMinutes: 15,
  signingTimeoutMinutes: 0.5,
  baseBranch: null,
  provider: "claude",
  model: null,
  effort: null,
  providers: {},
  agentVariables: [],
  agentSlots: 4,
  railLimit: 64,
};

/** Weakest first. */
export const settingSources = ["default", "detected", "global", "railyard.yaml", "project", "flag"] as const;
export type SettingSource = (typeof settingSources)[number];
export const sourcesSchema = z.record(z.string(), z.enum(settingSources));
