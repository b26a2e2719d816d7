import { z } from "zod";
import { eventSchema } from "../events/event.ts";

export const MAX_CONNECTIONS = 100;

export const connectionRoles = ["observer", "tracker"] as const;
export const connectionConfigSchema = z.record(z.string(), z.unknown());

export const connectionSchema = z.object({
  id: z.string(),
  /** Its connector's id. */
  kind: z.string(),
  /** Null for all projects. */
  projectId: z.string().nullable(),
  target: z.string(),
  /** Without its secrets. */
  config: connectionConfigSchema,
  /** Sealed, by field. */
  secrets: z.record(z.string(), z.string()),
  paused: z.boolean(),
  /** Why it has paused by itself. */
  problem: z.string().nullable(),
  /** The service has asked for a rest until then. */
  notBefore: z.string().nullable(),
  /** The last event that has been looked at. */
  cursor: z.int(),
  createdAt: z.string(),
});
export type Connection = z.infer<typeof connectionSchema>;

/** `parked` has been given up, until a person asks for another try or drops it. */
export const parcelStates = ["pending", "sent", "parked"] as const;

/** A row of the outbox: an event that a service is to hear of. */
export const parcelSchema = z.object({
  id: z.string(),
  connectionId: z.string(),
  lane: z.string(),
  subject: z.string(),
  event: eventSchema,
  state: z.enum(parcelStates),
  /** Set before the first try, since that may arrive and never be answered. */
  begun: z.boolean(),
  /** Those that count towards parking it. */
  failures: z.int(),
  /** The latest ones. */
  tries: z.array(z.object({ at: z.string(), ok: z.boolean(), message: z.string() })),
  dueAt: z.string(),
  createdAt: z.string(),
});
export type Parcel = z.infer<typeof parcelSchema>;
