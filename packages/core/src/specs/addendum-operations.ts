import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { addendumFields, addendumSchema } from "./addendum.ts";
import { oneSpec } from "./operations.ts";

const ADDENDA = "/projects/:projectId/specs/:specId/addenda";

export const addendumOperations = {
  listAddenda: defineOperation({
    summary: "A spec's addenda",
    tier: "read",
    method: "GET",
    path: ADDENDA,
    input: z.object(oneSpec),
    output: z.object({ addenda: z.array(addendumSchema) }),
    errors: ["spec_not_found"],
  }),
  addAddendum: defineOperation({
    summary: "Extend a spec without editing it. Its next run takes the addendum",
    tier: "write",
    method: "POST",
    path: ADDENDA,
    status: 201,
    input: z.strictObject({
      ...oneSpec,
      ...addendumFields,
      kind: addendumFields.kind.default("change-request"),
      body: addendumFields.body.default(""),
    }),
    output: addendumSchema,
    errors: ["spec_not_found", "invalid_spec", "spec_split"],
  }),
  updateAddendum: defineOperation({
    summary: "Edit, dismiss or reopen an addendum that no run has taken",
    tier: "write",
    method: "PATCH",
    path: `${ADDENDA}/:addendumId`,
    input: z
      .strictObject({ ...addendumFields, status: z.enum(["open", "dismissed"]) })
      .partial()
      .extend({ ...oneSpec, addendumId: z.int().positive() }),
    output: addendumSchema,
    errors: ["addendum_not_found", "addendum_in_flight", "addendum_applied"],
  }),
};
