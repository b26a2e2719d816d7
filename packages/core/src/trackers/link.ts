import { z } from "zod";
import { priorities, specStatuses } from "../specs/spec.ts";
import { issueSchema, issueStatuses } from "./issue.ts";

/** What is kept in step, as a spec or an issue has it. */
const sideSchema = z.object({
  title: z.string(),
  /** A digest. */
  body: z.string(),
  labels: z.array(z.string()),
  priority: z.enum(priorities).nullable(),
  status: z.enum(issueStatuses),
});
export type Side = z.infer<typeof sideSchema>;

/** Ties a spec to an issue. It outlasts the connection. */
export const linkSchema = z.object({
  projectId: z.string(),
  specId: z.int(),
  place: z.string(),
  /** Null until it has been created. */
  issue: issueSchema.pick({ id: true, key: true, ref: true, url: true, statusName: true }).nullable(),
  /** Of an issue that Railyard creates. `triedAt` is set while a request may have arrived. */
  creation: z.object({ marker: z.string(), triedAt: z.string().nullable() }).nullable(),
  /** Each side is compared with its own past, so a conversion that loses something is no change. */
  ours: sideSchema,
  theirs: sideSchema,
  /** What may have arrived and was not confirmed. Its labels are those that were added or removed. */
  sent: sideSchema.partial(),
  /** A digest of the issue as it was last listed. */
  listed: z.string().nullable(),
  /** The markers of the comments that it has been given. */
  told: z.array(z.string()),
  /** What the tracker has done to the spec. It is shown for as long as the spec has that status. */
  note: z.object({ text: z.string(), status: z.enum(specStatuses) }).nullable(),
  isGone: z.boolean(),
});
export type Link = z.infer<typeof linkSchema>;

/** How far a connection has read. */
export const syncSchema = z.object({
  connectionId: z.string(),
  /** A digest of the settings that it was read with. */
  settings: z.string(),
  /** Specs that were written since then become issues. */
  createsSince: z.string().nullable(),
  /** The latest change that was seen, by the service's clock. */
  cursor: z.string().nullable(),
  syncedAt: z.string().nullable(),
  fullySyncedAt: z.string().nullable(),
  problem: z.string().nullable(),
});
export type Sync = z.infer<typeof syncSchema>;
