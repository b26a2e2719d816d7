import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { oneRun, RUN } from "../runs/operations.ts";
import { MAX_MESSAGE_CHARACTERS, messageViewSchema, steeringViewSchema } from "./message.ts";

export const steeringOperations = {
  getSteering: defineOperation({
    summary: "The messages that were sent to a run, each with its state, and the step whose agent is at work",
    tier: "read",
    method: "GET",
    path: `${RUN}/messages`,
    input: z.object(oneRun),
    output: steeringViewSchema,
    errors: ["runtime_run_not_found"],
  }),
  sendMessage: defineOperation({
    summary: "Tell a run's agent something: in mid-turn where its provider allows, and otherwise at its next turn",
    tier: "spend",
    method: "POST",
    path: `${RUN}/messages`,
    status: 202,
    input: z.object({ ...oneRun, text: z.string().trim().min(1).max(MAX_MESSAGE_CHARACTERS) }),
    output: messageViewSchema,
    errors: ["runtime_run_not_found", "runtime_not_active", "too_many_messages"],
  }),
  finishStep: defineOperation({
    summary: "End the agent's step now. Its work is kept, and the loop goes on",
    tier: "write",
    method: "POST",
    path: `${RUN}/finalize`,
    status: 202,
    input: z.object({
      ...oneRun,
      /** Refuse unless this is the step that is running. */
      stepId: z.string().optional(),
    }),
    output: z.object({ stepId: z.string() }),
    errors: ["runtime_run_not_found", "runtime_not_active", "step_not_finishable"],
  }),
};
