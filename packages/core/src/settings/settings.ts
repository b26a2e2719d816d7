import { z } from "zod";
import { parseForgeHost } from "../forges/address.ts";
import { timeZoneSchema } from "../budgets/period.ts";
import { branchTemplateSchema, textTemplateSchema } from "../delivery/names.ts";
import { priceSchema } from "../pricing/price.ts";
import { agentWishSchema, roleName } from "../providers/cast.ts";
import { mcpServersSchema } from "../providers/mcp.ts";
import { globSchema } from "../text/glob-schema.ts";
import { commandInputSchema, commandSchema } from "../verification/command.ts";
import { thresholdsInputSchema } from "../verification/review.ts";
import { labelSchema } from "../workers/worker.ts";

export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable")
  .refine((name) => !name.startsWith("RAILYARD_"), "Railyard's own variables cannot be passed on");

const names = z.array(variableName).max(100);
const commands = z.array(commandInputSchema).max(100);
const minutes = z.number().positive().max(1440);
const word = z.string().trim().min(1).max(200);
export const slots = z.int().min(1).max(256);
const paths = z
  .array(
    z
      .string()
      .max(4096)
      .regex(/^~?\/[^\0]+$/, "must be a path that begins with / or ~/"),
  )
  .max(100);
const dollars = z.number().min(0.000001).max(1_000_000);

/** What `railyard.yaml` may set. */
const repositoryFields = {
  checks: commands,
  quickChecks: commands,
  setup: commands,
  teardown: commands,
  variables: names,
  lfs: z.enum(["fetch", "skip"]),
  cleanRoom: z.enum(["auto", "always", "never"]),
  baseline: z.boolean(),
  redGreen: z.boolean(),
  retryFailedChecks: z.boolean(),
  loop: word,
  writeScope: z.array(globSchema).max(100),
  maxAttempts: z.int().min(1).max(20),
  maxTurns: z.int().min(1).max(10_000),
  maxCostUsd: dollars,
  maxTokens: z.int().positive(),
  maxMinutes: z.number().positive().max(1_000_000),
  onLowConfidence: z.enum(["ask", "proceed"]),
  approvalBeforeArchive: z.boolean(),
  review: thresholdsInputSchema,
  checkSlots: slots,
  agentTimeoutMinutes: minutes,
  agentSilenceMinutes: minutes,
  onInterruption: z.enum(["continue", "ask"]),
  commandTimeoutMinutes: minutes,
  signingTimeoutMinutes: minutes,
  branchTemplate: branchTemplateSchema,
  commitTemplate: textTemplateSchema,
  titleTemplate: textTemplateSchema,
};

/** What only the person who runs Railyard may set: a repository does not choose who is paid, or which program that is. */
const operatorFields = {
  baseBranch: word,
  profile: word,
  provider: word,
  model: word,
  effort: word,
  providers: z.record(z.string(), z.record(z.string(), z.unknown())),
  roles: z.record(roleName, agentWishSchema),
  fallback: agentWishSchema,
  strongRepair: agentWishSchema,
  racePick: z.enum(["ask", "best"]),
  disabledProviders: z.array(word).max(100),
  prices: z.record(z.string(), z.array(priceSchema).max(1000)),
  /** A project's own, and in the settings of all projects one for all of them together. */
  budget: z.strictObject({ day: dollars, week: dollars, month: dollars, subscriptions: z.boolean() }).partial(),
  /** For each project and month. */
  explanationBudgetUsd: z.number().min(0).max(1_000_000),
  timeZone: timeZoneSchema,
  mcpServers: mcpServersSchema,
  mcpStartSeconds: z.number().positive().max(120),
  agentVariables: names,
  providerVariables: z.record(z.string(), names),
  sandboxWritable: paths,
  sandboxReadable: paths,
  sandboxHidden: paths,
  sandboxSockets: paths,
  sandboxNetwork: z.enum(["open", "agents-and-setup", "agents"]),
  sandboxSeatbelt: z.boolean(),
  agentSlots: slots,
  /** `auto` is on workers once any has joined. */
  runOn: z.enum(["auto", "workers", "coordinator"]),
  workerLabels: z.array(labelSchema).max(50),
  workerLostSeconds: z.int().min(3).max(86_400),
  railLimit: z.int().min(1).max(1024),
  minFreeDiskMb: z.int().min(0),
  keepAwake: z.boolean(),
  baseRemote: word,
  forgeHosts: z
    .array(
      z
        .string()
        .max(500)
        .refine(
          parseForgeHost,
          "must be FORGE:SERVER, such as gitlab:git.example.com or gitea:http://example.com:3000/git",
        ),
    )
    .max(100),
  openPullRequest: z.boolean(),
  pushReceipts: z.boolean(),
  autoMerge: z.boolean(),
  mergeMethod: z.enum(["merge", "squash", "rebase"]),
  watchIntervalSeconds: z.number().min(1).max(86_400),
  repairCi: z.boolean(),
  repairComments: z.boolean(),
  maxRepairs: z.int().min(0).max(20),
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
    quickChecks: z.array(commandSchema),
    setup: z.array(commandSchema),
    teardown: z.array(commandSchema),
    maxCostUsd: dollars.nullable(),
    maxTokens: repositoryFields.maxTokens.nullable(),
    maxMinutes: repositoryFields.maxMinutes.nullable(),
    fallback: agentWishSchema.nullable(),
    strongRepair: agentWishSchema.nullable(),
    baseBranch: word.nullable(),
    profile: word.nullable(),
    model: word.nullable(),
    effort: word.nullable(),
    baseRemote: word.nullable(),
    commitTemplate: textTemplateSchema.nullable(),
    titleTemplate: textTemplateSchema.nullable(),
    mergeMethod: operatorFields.mergeMethod.nullable(),
  })
  .meta({ id: "Settings" });
export type Settings = z.infer<typeof settingsSchema>;

export const defaultSettings: Settings = {
  checks: [],
  quickChecks: [],
  setup: [],
  teardown: [],
  variables: [],
  lfs: "fetch",
  cleanRoom: "auto",
  baseline: true,
  redGreen: true,
  retryFailedChecks: true,
  loop: "implement",
  writeScope: [],
  maxAttempts: 3,
  maxTurns: 100,
  maxCostUsd: null,
  maxTokens: null,
  maxMinutes: null,
  onLowConfidence: "ask",
  approvalBeforeArchive: false,
  review: {},
  checkSlots: 1,
  agentTimeoutMinutes: 30,
  agentSilenceMinutes: 15,
  onInterruption: "continue",
  commandTimeoutMinutes: 15,
  signingTimeoutMinutes: 0.5,
  branchTemplate: "{type}/{ref}-{slug}",
  commitTemplate: null,
  titleTemplate: null,
  baseBranch: null,
  profile: null,
  provider: "claude",
  model: null,
  effort: null,
  providers: {},
  roles: {},
  fallback: null,
  strongRepair: null,
  racePick: "ask",
  disabledProviders: [],
  prices: {},
  budget: {},
  explanationBudgetUsd: 5,
  timeZone: "UTC",
  mcpServers: {},
  mcpStartSeconds: 15,
  agentVariables: [],
  providerVariables: {},
  sandboxWritable: [],
  sandboxReadable: [],
  sandboxHidden: [],
  sandboxSockets: [],
  sandboxNetwork: "open",
  sandboxSeatbelt: false,
  agentSlots: 4,
  runOn: "auto",
  workerLabels: [],
  workerLostSeconds: 120,
  railLimit: 64,
  minFreeDiskMb: 256,
  keepAwake: true,
  baseRemote: null,
  forgeHosts: [],
  openPullRequest: false,
  pushReceipts: true,
  autoMerge: false,
  mergeMethod: null,
  watchIntervalSeconds: 60,
  repairCi: false,
  repairComments: false,
  maxRepairs: 3,
};

/** Weakest first. */
export const settingSources = ["default", "detected", "global", "railyard.yaml", "project", "profile", "flag"] as const;
export type SettingSource = (typeof settingSources)[number];
export const sourcesSchema = z.record(z.string(), z.enum(settingSources));
