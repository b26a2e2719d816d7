import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { oneSpec } from "../specs/operations.ts";
import { priorities, specStatuses } from "../specs/spec.ts";
import { skippedSchema } from "./importer.ts";
import { MAX_IMPORT_FILES } from "./limits.ts";
import { originSchema } from "./origin.ts";

const formatSchema = z.object({ id: z.string(), name: z.string() });

const meaningsSchema = z
  .strictObject({
    status: z.record(z.string(), z.enum(specStatuses)),
    priority: z.record(z.string(), z.enum(priorities)),
  })
  .partial();
export type Meanings = z.infer<typeof meaningsSchema>;

const reportSchema = z
  .object({
    format: formatSchema,
    dryRun: z.boolean(),
    imported: z.int(),
    specs: z.array(
      z.object({
        id: z.int(),
        title: z.string(),
        status: z.enum(specStatuses),
        priority: z.enum(priorities),
        criteria: z.int(),
        prerequisites: z.array(z.int()),
        where: z.string(),
        /** `changed` is one that the project has too, and that the source now says differently. It is left as it is. */
        outcome: z.enum(["new", "known", "changed"]),
        /** The number that it had, where it could not keep that. */
        renumberedFrom: z.number().nullable(),
      }),
    ),
    skipped: z.array(skippedSchema),
    /** Each with the entries that it is about. */
    notes: z.array(z.object({ message: z.string(), about: z.array(z.string()) })),
    /** How the source's own words for statuses and priorities were understood. */
    words: z.array(
      z.object({
        field: z.enum(["status", "priority"]),
        word: z.string(),
        meaning: z.string(),
        isGuess: z.boolean(),
        specs: z.int(),
      }),
    ),
    /** The attachments that were not sent, by their paths below a folder called `attachments`. */
    missingFiles: z.array(z.string()),
  })
  .meta({ id: "ImportReport" });
export type ImportReport = z.infer<typeof reportSchema>;

const filesSchema = z
  .array(z.strictObject({ path: z.string().max(4096), content: z.string().describe("The file's bytes, in base64.") }))
  .max(MAX_IMPORT_FILES);
export type SentFile = z.infer<typeof filesSchema>[number];

export const importOperations = {
  listImporters: defineOperation({
    summary: "The formats that a backlog can be imported from, and exported to",
    tier: "read",
    method: "GET",
    path: "/importers",
    input: z.object({}),
    output: z.object({
      importers: z.array(
        formatSchema.extend({ extensions: z.array(z.string()), exports: z.enum(["file", "folder"]).nullable() }),
      ),
    }),
    errors: [],
  }),
  importSpecs: defineOperation({
    summary: "Add the specs in these files to the backlog, all or none. Those imported before are left as they are",
    tier: "write",
    // It can mark specs as done, which is a person's decision.
    onlyFor: "people",
    method: "POST",
    path: "/projects/:projectId/imports",
    input: z.strictObject({
      ...inProject,
      files: filesSchema,
      attachments: filesSchema.optional().describe("Those that a dry run named as missingFiles."),
      format: z.string().optional().describe("Without it, the first that recognises any of the files."),
      meanings: meaningsSchema.optional().describe("What the source's own words stand for."),
      dryRun: z.boolean().default(false),
    }),
    output: reportSchema,
    errors: ["project_not_found", "invalid_import"],
  }),
  exportSpecs: defineOperation({
    summary: "The whole backlog as files that importSpecs reads",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/export",
    input: z.object({ ...inProject, format: z.string().default("json") }),
    output: z.object({
      specs: z.int(),
      files: z.array(z.object({ name: z.string(), text: z.string() })),
      notes: z.array(z.string()),
    }),
    errors: ["project_not_found", "invalid_import"],
  }),
  getSpecOrigin: defineOperation({
    summary: "Where a spec was imported from, with the fields that it had there",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/specs/:specId/origin",
    input: z.object(oneSpec),
    output: z.object({ origin: originSchema.nullable() }),
    errors: ["spec_not_found"],
  }),
};
