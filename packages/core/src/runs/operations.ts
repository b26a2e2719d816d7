import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { logEntrySchema } from "./transcripts.ts";
import { runDetailSchema, runViewSchema } from "./view-schema.ts";

export const oneRun = { ...inProject, runId: z.string() };
export const RUN = "/projects/:projectId/agent-runtime/runs/:runId";

export const runOperations = {
  listRuns: defineOperation({
    summary: "A page of a project's runs, newest first",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/agent-runtime/runs",
    input: z.object({
      ...inProject,
      /** Include those that were dismissed. */
      dismissed: z.boolean().default(false),
      before: z.string().optional(),
      limit: z.int().min(1).max(200).default(50),
    }),
    output: z.object({ runs: z.array(runViewSchema), nextBefore: z.string().nullable() }),
    errors: ["project_not_found"],
  }),
  findRun: defineOperation({
    summary: "A run, in whichever project it is",
    tier: "read",
    method: "GET",
    path: "/runs/:runId",
    input: z.object({ runId: z.string() }),
    output: runViewSchema,
    errors: ["runtime_run_not_found"],
  }),
  getRun: defineOperation({
    summary: "A run with its graph, the facts of each attempt, its plan, latest review, receipts and ledger",
    tier: "read",
    method: "GET",
    path: RUN,
    input: z.object(oneRun),
    output: runDetailSchema,
    errors: ["runtime_run_not_found"],
  }),
  watchRun: defineOperation({
    summary: "The run now and after each change, until it ends or waits for a person",
    tier: "read",
    method: "GET",
    path: `${RUN}/watch`,
    input: z.object(oneRun),
    output: runViewSchema,
    stream: true,
    errors: ["runtime_run_not_found"],
  }),
  readLog: defineOperation({
    summary: "A run's log; with follow, until the run ends or waits for a person",
    tier: "read",
    method: "GET",
    path: `${RUN}/log`,
    input: z.object({ ...oneRun, after: z.int().min(0).default(0), follow: z.boolean().default(false) }),
    output: logEntrySchema,
    stream: true,
    errors: ["runtime_run_not_found"],
  }),
  pageLog: defineOperation({
    summary: "The last entries of a run's log, or the last that hold a text, oldest first",
    tier: "read",
    method: "GET",
    path: `${RUN}/log-page`,
    input: z.object({
      ...oneRun,
      /** The id of the last entry to look at. */
      upTo: z.int().min(0).optional(),
      /** In any letter case. */
      search: z.string().min(1).max(200).optional(),
      type: logEntrySchema.shape.type.optional(),
      limit: z.int().min(1).max(1000).default(200),
    }),
    output: z.object({
      entries: z.array(logEntrySchema),
      /** The `upTo` of the page before. Null at the log's start. */
      earlier: z.int().nullable(),
    }),
    errors: ["runtime_run_not_found"],
  }),
  cancelRun: defineOperation({
    summary: "End a run and its processes. Its work is kept",
    tier: "write",
    method: "POST",
    path: `${RUN}/cancel`,
    input: z.object(oneRun),
    output: runViewSchema,
    errors: ["runtime_run_not_found", "runtime_not_active"],
  }),
};
