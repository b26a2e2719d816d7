import { z } from "zod";
import { errandOperation, errandOptions } from "../errands/operation.ts";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { entrySchema, MAX_FILE_BYTES, textFileSchema } from "./checkout.ts";
import { explanationSchema, fileChangeSchema } from "./record.ts";

const CODE = "/projects/:projectId/code";

const path = z.string().max(4096);
/** Its id or its name. */
const repositoryId = z.string().optional();
const oneFile = { ...inProject, repositoryId, path };
const offset = z.int().min(0).default(0);
const nextOffset = z.int().nullable();
const place = { repositoryId: z.string(), repositoryName: z.string() };

const placeErrors = ["project_not_found", "repository_not_found", "not_a_repository", "git_failed"] as const;
const pathErrors = [...placeErrors, "invalid_path", "file_withheld"] as const;
const fileErrors = [...pathErrors, "file_not_found", "file_not_text", "file_too_large"] as const;

const fileSchema = textFileSchema.extend({ ...place, path }).meta({ id: "CodeFile" });
export type CodeFile = z.infer<typeof fileSchema>;

const matchSchema = z.object({
  ...place,
  path,
  /** None in a search for names. `text` is the part of the line around the match, which is from `start` to `end` in it. */
  lines: z.array(z.object({ line: z.int(), text: z.string(), start: z.int(), end: z.int() })),
});
export type CodeMatch = z.infer<typeof matchSchema>;

const chapterSchema = fileChangeSchema
  .extend({
    ...place,
    runId: z.string(),
    title: z.string(),
    specs: z.array(z.object({ id: z.int(), title: z.string() })),
    /** An update is credited with what it did after git's own merge, which is mostly resolving conflicts. */
    kind: z.enum(["work", "revision", "update"]),
    /** `left_out`: the pull request was merged without the delivery's latest commits, and this may be among them. */
    outcome: z.enum(["merged", "left_out", "undecided", "discarded", "failed", "cancelled"]),
    /** The latest generation. */
    deliveryId: z.string(),
    prUrl: z.string().nullable(),
    provider: z.string(),
    at: z.string(),
  })
  .meta({ id: "Chapter" });
export type Chapter = z.infer<typeof chapterSchema>;

/** Sentences that say what the answer may lack. Empty if it is whole. */
const partial = z.array(z.string());

const oneChange = { repositoryId, path, runId: z.string() };

const changeSchema = z.object({
  chapter: chapterSchema,
  /** From the first `@@`, with likely credentials masked. Empty if there are no lines to show. */
  hunks: z.string(),
  partial,
  explanation: explanationSchema.nullable(),
  /** For this month. `unpriced` counts the explanations whose cost is not known in full. */
  budget: z.object({ limitUsd: z.number(), spentUsd: z.number(), unpriced: z.int() }),
});
export type ChangeView = z.infer<typeof changeSchema>;

export const codeOperations = {
  listFolder: defineOperation({
    summary: "List one folder of a checkout, without ignored files and those that may hold secrets",
    tier: "read",
    method: "GET",
    path: `${CODE}/tree`,
    input: z.strictObject({ ...oneFile, path: path.default(""), offset }),
    output: z.object({ entries: z.array(entrySchema), total: z.int(), nextOffset }),
    errors: [...pathErrors, "file_not_found"],
  }),
  searchCode: defineOperation({
    summary: "Find files by words of their paths, or a literal text in them, in one repository or in all",
    tier: "read",
    method: "GET",
    path: `${CODE}/search`,
    input: z.strictObject({
      ...inProject,
      repositoryId,
      text: z
        .string()
        .max(200)
        .regex(/^(?=.*\S)[^\0\r\n]+$/s, "must be some text on one line"),
      in: z.enum(["names", "text"]).default("text"),
      matchCase: z.boolean().default(false),
    }),
    output: z.object({ files: z.array(matchSchema), partial }),
    errors: placeErrors,
  }),
  readCodeFile: defineOperation({
    summary: "Read a text file of a checkout",
    tier: "read",
    method: "GET",
    path: `${CODE}/file`,
    input: z.strictObject(oneFile),
    output: fileSchema,
    errors: fileErrors,
  }),
  editCodeFile: defineOperation({
    summary: "Replace the text of an existing file in the user's own checkout. Nothing is committed or verified",
    // Any file may be one that is executed outside a sandbox: railyard.yaml, a hook, a Makefile, a test.
    tier: "admin",
    onlyFor: "people",
    method: "PUT",
    path: `${CODE}/file`,
    input: z.strictObject({
      ...oneFile,
      expectedHash: z.string().regex(/^[0-9a-f]{64}$/, "must be the hash that came with the file"),
      text: z.string().max(MAX_FILE_BYTES, "must be at most 2 MiB"),
    }),
    output: fileSchema,
    errors: [...fileErrors, "stale_file", "file_not_writable"],
  }),
  listChangedFiles: defineOperation({
    summary: "List the files that runs have changed, deleted ones too, each with its latest change, newest first",
    tier: "read",
    method: "GET",
    path: `${CODE}/changed`,
    input: z.strictObject({
      ...inProject,
      repositoryId,
      runId: z.string().optional(),
      specId: z.int().optional(),
      offset,
    }),
    output: z.object({ files: z.array(chapterSchema), nextOffset, partial }),
    errors: placeErrors,
  }),
  getFileStory: defineOperation({
    summary: "List the runs that changed a file, oldest first, with their specs and what became of the work",
    tier: "read",
    method: "GET",
    path: `${CODE}/story`,
    input: z.strictObject(oneFile),
    output: z.object({ chapters: z.array(chapterSchema), partial }),
    errors: pathErrors,
  }),
  getFileChange: defineOperation({
    summary: "Get what one run did to one file: the patch, and its explanation if one has been written",
    tier: "read",
    method: "GET",
    path: `${CODE}/change`,
    input: z.strictObject({ ...inProject, ...oneChange }),
    output: changeSchema,
    errors: [...pathErrors, "change_not_found"],
  }),
  explainFileChange: defineOperation({
    ...errandOperation,
    summary: "Have a model explain what one run did to one file. A patch is paid for once, also if the caller leaves",
    adminFields: [...errandOperation.adminFields, "overBudget"],
    path: `${CODE}/explanations`,
    input: errandOptions.extend({
      ...oneChange,
      /** Go past the month's budget for explanations. Other budgets still hold. */
      overBudget: z.literal(true).optional(),
    }),
    output: z.object({ explanation: explanationSchema, cached: z.boolean() }),
    errors: [
      ...new Set([...errandOperation.errors, ...pathErrors]),
      "change_not_found",
      "nothing_to_explain",
      "explanation_budget_exceeded",
      "invalid_reply",
    ],
  }),
};
