import { z } from "zod";

export const MAX_MESSAGE_CHARACTERS = 8000;
/** Every later prompt of the run holds them all. */
export const MAX_MESSAGES = 50;

/** What a person has said to a run while it was under way. */
export const messageSchema = z.object({
  id: z.string(),
  runId: z.string(),
  text: z.string(),
  sentAt: z.string(),
  /** The first call that is known to have had it. `live` if it arrived while that call ran. */
  read: z.object({ at: z.string(), stepId: z.string(), callId: z.string(), live: z.boolean() }).nullable(),
});
export type Message = z.infer<typeof messageSchema>;

/** A person's word that an attempt's step is to end now. */
export interface FinishRequest {
  attemptId: string;
  runId: string;
  requestedAt: string;
}

/** What people have asked of a run, as one of its attempts needs to know it. */
export interface Steering {
  /** All of the run's, oldest first. */
  messages: Message[];
  finish: boolean;
}

export const messageViewSchema = messageSchema
  .omit({ runId: true })
  .extend({
    /** `unread` means that the run has ended without any agent having had it. */
    state: z.enum(["sent", "read", "unread"]),
  })
  .meta({ id: "Message" });
export type MessageView = z.infer<typeof messageViewSchema>;

export const steeringViewSchema = z.object({
  messages: z.array(messageViewSchema),
  /** The step whose agent is at work. `live` if a message reaches it in mid-turn. */
  listener: z
    .object({ stepId: z.string(), live: z.boolean(), finish: z.enum(["possible", "requested", "impossible"]) })
    .nullable(),
});
export type SteeringView = z.infer<typeof steeringViewSchema>;
