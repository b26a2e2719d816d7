import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { runSchema } from "../runs/run.ts";
import { labelSchema, offerSchema, presences } from "./worker.ts";

const workerViewSchema = z
  .object({
    name: z.string(),
    /** `invited` has a token and has not joined. `away` keeps its runs, and those of a `lost` one move to others. */
    state: z.enum(["invited", ...presences]),
    /** It is given no further runs. */
    draining: z.boolean(),
    /** Null if it has not been heard since the server started. */
    lastSeenAt: z.string().nullable(),
    freeDiskMb: z.number().nullable(),
    version: z.string().nullable(),
    slots: z.int(),
    /** How many of its slots are taken. */
    busy: z.int(),
    ...offerSchema.pick({ labels: true, sandbox: true }).shape,
    /** Those that are ready there without a launch's options. */
    providers: z.array(offerSchema.shape.providers.element.omit({ ready: true })),
    /** Its runs that have not ended. */
    runs: z.array(runSchema.pick({ projectId: true, title: true, status: true }).extend({ runId: z.string() })),
  })
  .meta({ id: "Worker" });
export type WorkerView = z.infer<typeof workerViewSchema>;

export const workerOperations = {
  listWorkers: defineOperation({
    summary: "The machines that take runs, and how each stands",
    tier: "read",
    method: "GET",
    path: "/workers",
    input: z.object({}),
    output: z.object({
      workers: z.array(workerViewSchema),
      /** What delivers the steps: `embedded`, or a plugin's scheduler. */
      scheduler: z.string(),
    }),
    errors: [],
  }),
  addWorker: defineOperation({
    summary: "Make the token with which one worker joins. Its secret is shown only here",
    tier: "admin",
    method: "POST",
    path: "/workers",
    status: 201,
    input: z.strictObject({ name: labelSchema }),
    output: workerViewSchema.extend({ secret: z.string() }),
    errors: ["name_taken", "too_many_workers"],
  }),
  drainWorker: defineOperation({
    summary: "Give a worker no further runs, or let it take them again. Those that it has go on there",
    tier: "admin",
    method: "PUT",
    path: "/workers/:name/draining",
    input: z.strictObject({ name: z.string(), draining: z.boolean() }),
    output: workerViewSchema,
    errors: ["worker_not_found"],
  }),
  removeWorker: defineOperation({
    summary: "Revoke a worker's token. Its runs go on elsewhere, from their last snapshots",
    tier: "admin",
    method: "DELETE",
    path: "/workers/:name",
    input: z.object({
      name: z.string(),
      /** Although it is at work. */
      force: z.boolean().default(false),
    }),
    output: z.object({ removed: z.string() }),
    errors: ["worker_not_found", "worker_busy"],
  }),
};
