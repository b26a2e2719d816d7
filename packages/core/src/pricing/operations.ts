import { z } from "zod";
import { periods } from "../budgets/period.ts";
import { defineOperation } from "../operations/operation.ts";
import { callSchema } from "./call.ts";
import { costSchema } from "./cost.ts";
import { groupings, tallySchema } from "./report.ts";

const day = z.iso.date().refine((text) => text >= "2000" && text < "3000", "must be in this millennium");

/** Without a project, all of them. Both days are included. Without `from`, it is the last `days`. */
const range = {
  projectId: z.string().optional(),
  from: day.optional(),
  to: day.optional(),
  days: z.int().min(1).max(3660).default(30),
};

const costReportSchema = z
  .object({
    from: z.string(),
    to: z.string(),
    timeZone: z.string(),
    by: z.enum(groupings),
    rows: z.array(
      tallySchema.extend({
        key: z.string(),
        name: z.string(),
        /** With `daily`: the row again for each day that had a call. */
        days: z.array(tallySchema.extend({ day: z.string() })).optional(),
      }),
    ),
    total: tallySchema,
    /** Those of the specs that were worked on in these days that have been merged. */
    mergedSpecs: z.int(),
    /** All of these days' cost, with failed work and API equivalents, over `mergedSpecs`. */
    costPerMergedSpec: costSchema.nullable(),
    budgets: z.array(
      z.object({
        scope: z.enum(["project", "overall"]),
        period: z.enum(periods),
        limitUsd: z.number(),
        spent: costSchema,
        /** What is held against the limit, which includes a guess for models without a price. */
        countedUsd: z.number(),
        resetsAt: z.string(),
      }),
    ),
  })
  .meta({ id: "CostReport" });
export type CostReport = z.infer<typeof costReportSchema>;

export const costOperations = {
  getCost: defineOperation({
    summary: "Spend by day, provider, model, role, spec or project, the cost of a merged spec, and how budgets stand",
    tier: "read",
    method: "GET",
    path: "/cost",
    input: z.object({ ...range, by: z.enum(groupings).default("day"), daily: z.boolean().default(false) }),
    output: costReportSchema,
    errors: ["project_not_found"],
  }),
  getCall: defineOperation({
    summary: "One row of the ledger",
    tier: "read",
    method: "GET",
    path: "/projects/:projectId/calls/:callId",
    input: z.object({ projectId: z.string(), callId: z.string() }),
    output: callSchema,
    errors: ["call_not_found"],
  }),
  listCalls: defineOperation({
    summary: "A page of the ledger, oldest first",
    tier: "read",
    method: "GET",
    path: "/calls",
    input: z.object({ ...range, after: z.string().optional(), limit: z.int().min(1).max(5000).default(1000) }),
    output: z.object({
      calls: z.array(callSchema.extend({ specIds: z.array(z.int()) })),
      nextAfter: z.string().nullable(),
    }),
    errors: ["project_not_found"],
  }),
};
