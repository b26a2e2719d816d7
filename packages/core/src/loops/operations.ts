import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { jsonSchemaSchema } from "../text/json-schema.ts";
import { constantSchema } from "./constants.ts";
import { definitionSchema, loopErrorSchema, loopIdSchema } from "./definition.ts";

const LOOP = "/loops/:loopId";
const oneLoop = { loopId: z.string().max(200) };
/** The change is refused unless the loop still has this version. */
const expectedVersion = z.int().optional();

const summarySchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  builtIn: z.boolean(),
  /** `edited`: it is published, and its draft has changed since. Only a `draft` cannot be launched. */
  status: z.enum(["draft", "published", "edited"]),
  /** Of what a launch would run. Otherwise it runs without a spec. */
  takesSpec: z.boolean(),
  version: z.int(),
  updatedAt: z.string().nullable(),
});

const findingsSchema = z.object({
  errors: z.array(loopErrorSchema),
  /** For each step, in order, the outcomes that need an edge. */
  outcomes: z.array(z.array(z.string())),
});

const loopViewSchema = summarySchema
  .extend({ definition: definitionSchema, published: definitionSchema.nullable(), ...findingsSchema.shape })
  .meta({ id: "Loop" });
export type LoopView = z.infer<typeof loopViewSchema>;

const described = z.object({ name: z.string(), summary: z.string() });
const changeErrors = ["loop_not_found", "loop_read_only", "stale_version"] as const;

export const loopOperations = {
  listLoops: defineOperation({
    summary: "The built-in loops and the users' own, drafts included",
    tier: "read",
    method: "GET",
    path: "/loops",
    input: z.object({}),
    output: z.object({ loops: z.array(summarySchema) }),
    errors: [],
  }),
  getLoop: defineOperation({
    summary: "A loop's draft with its errors, and what is published of it",
    tier: "read",
    method: "GET",
    path: LOOP,
    input: z.object(oneLoop),
    output: loopViewSchema,
    errors: ["loop_not_found"],
  }),
  createLoop: defineOperation({
    summary: "Make a draft: from a definition, as a fork of another loop, or else with a start and an end",
    tier: "write",
    method: "POST",
    path: "/loops",
    status: 201,
    input: z.strictObject({
      id: loopIdSchema,
      name: definitionSchema.shape.name.optional(),
      definition: definitionSchema.optional(),
      forkOf: oneLoop.loopId.optional(),
    }),
    output: loopViewSchema,
    errors: ["name_taken", "loop_not_found"],
  }),
  saveLoop: defineOperation({
    summary: "Replace a loop's draft, valid or not. What is published stays as it is",
    tier: "write",
    method: "PUT",
    path: LOOP,
    input: z.strictObject({ ...oneLoop, definition: definitionSchema, expectedVersion }),
    output: loopViewSchema,
    errors: changeErrors,
  }),
  publishLoop: defineOperation({
    summary: "Let launches run a loop's draft, with its commands and limits. It must be valid",
    tier: "admin",
    method: "POST",
    path: `${LOOP}/publish`,
    input: z.strictObject({ ...oneLoop, expectedVersion }),
    output: loopViewSchema,
    errors: [...changeErrors, "invalid_loop"],
  }),
  unpublishLoop: defineOperation({
    summary: "Make a loop a draft again. Runs that have begun go on",
    tier: "admin",
    method: "POST",
    path: `${LOOP}/unpublish`,
    input: z.strictObject({ ...oneLoop, expectedVersion }),
    output: loopViewSchema,
    errors: changeErrors,
  }),
  deleteLoop: defineOperation({
    summary: "Delete a loop. Runs that have begun go on",
    tier: "destructive",
    method: "DELETE",
    path: LOOP,
    input: z.object({ ...oneLoop, expectedVersion }),
    output: z.object({ deleted: z.string() }),
    errors: changeErrors,
  }),
  checkLoop: defineOperation({
    summary: "All the errors of a definition or of a file's text, with nothing stored",
    tier: "read",
    method: "POST",
    path: "/loop-checks",
    input: z.strictObject({ definition: z.union([definitionSchema, z.string().max(2_000_000)]) }),
    output: findingsSchema.extend({ takesSpec: z.boolean() }),
    errors: ["invalid_loop"],
  }),
  importLoop: defineOperation({
    summary: "Store a YAML or JSON file as a draft",
    tier: "write",
    method: "POST",
    path: "/loop-imports",
    input: z.strictObject({
      text: z.string().max(2_000_000),
      /** In place of the file's own. */
      id: loopIdSchema.optional(),
      /** Replace the draft of a loop that has the id. */
      replace: z.boolean().optional(),
    }),
    output: loopViewSchema,
    errors: ["invalid_loop", "name_taken", "loop_read_only"],
  }),
  exportLoop: defineOperation({
    summary: "A loop's draft as YAML",
    tier: "read",
    method: "GET",
    path: `${LOOP}/export`,
    input: z.object(oneLoop),
    output: z.object({ fileName: z.string(), text: z.string() }),
    errors: ["loop_not_found"],
  }),
  getLoopSchema: defineOperation({
    summary: "The JSON Schema of a loop's file, with the installed plugins' steps",
    tier: "read",
    method: "GET",
    path: "/loop-schema",
    input: z.object({}),
    output: jsonSchemaSchema,
    errors: [],
  }),
  getLoopVocabulary: defineOperation({
    summary: "What a loop can name: kinds of step, tokens, commands and constants",
    tier: "read",
    method: "GET",
    path: "/loop-vocabulary",
    input: z.object({}),
    output: z.object({
      kinds: z.array(
        described.extend({
          kind: z.string(),
          configSchema: jsonSchemaSchema.nullable(),
          /** What a new step starts with. */
          example: z.record(z.string(), z.unknown()),
          /** The fields that are prose with tokens. */
          templates: z.array(z.string()),
        }),
      ),
      limitsSchema: jsonSchemaSchema.nullable(),
      /** Each name is written between `{{` and `}}`. */
      tokens: z.array(described),
      commands: z.array(described),
      constants: z.array(constantSchema.extend({ fixed: z.boolean() })),
    }),
    errors: [],
  }),
  addConstant: defineOperation({
    summary: "Add a text that every loop can name",
    tier: "admin",
    method: "POST",
    path: "/loop-constants",
    status: 201,
    input: z.strictObject({ name: z.string().max(1000), value: z.string().max(30_000).default("") }),
    output: constantSchema,
    errors: ["invalid_name", "reserved_name", "name_taken", "missing_value"],
  }),
  setConstant: defineOperation({
    summary: "Change a constant's value, for later launches",
    tier: "admin",
    method: "PUT",
    path: "/loop-constants/:name",
    input: z.strictObject({ name: z.string().max(1000), value: z.string().max(30_000).default("") }),
    output: constantSchema,
    errors: ["constant_not_found", "reserved_name", "missing_value"],
  }),
  removeConstant: defineOperation({
    summary: "Remove a constant that no published loop names",
    tier: "admin",
    method: "DELETE",
    path: "/loop-constants/:name",
    input: z.object({ name: z.string().max(1000) }),
    output: z.object({ removed: z.string() }),
    errors: ["constant_not_found", "reserved_name", "constant_in_use"],
  }),
};
