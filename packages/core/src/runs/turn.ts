import { z } from "zod";
import { usageSchema } from "../pricing/call.ts";
import { agentSchema } from "../providers/cast.ts";
import { callFailures } from "../providers/failures.ts";

export const answerSchema = z.object({
  text: z.string(),
  reply: z.unknown().optional(),
  failure: z.object({ kind: z.enum(callFailures), message: z.string(), resetsAt: z.string().optional() }).optional(),
  sessionId: z.string().nullable(),
  /** The ids of the messages that the agent had by then, from its prompt or in mid-turn. */
  heard: z.array(z.string()),
});
export type Answer = z.infer<typeof answerSchema>;

/** A call's request and answer, kept until its step has acted on them, so that no interruption has it paid for twice. */
export const turnSchema = z.object({
  callId: z.string(),
  runId: z.string(),
  stepId: z.string(),
  /** Fingerprints what was asked. */
  input: z.string(),
  agent: agentSchema,
  request: z.object({
    role: z.string(),
    turn: z.int(),
    access: z.enum(["read", "write"]),
    sessionId: z.string().nullable(),
    sessionUsage: usageSchema.nullable(),
    replySchema: z.record(z.string(), z.unknown()).nullable(),
    /** The ids of the messages in its prompt. */
    messages: z.array(z.string()),
  }),
  /** Null while the call runs. */
  answer: answerSchema.nullable(),
});
export type Turn = z.infer<typeof turnSchema>;
