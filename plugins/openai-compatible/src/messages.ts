import { z } from "zod";

const toolCallSchema = z.object({
  id: z.string(),
  type: z.literal("function"),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

/** A conversation without its system prompt, as it is sent and as it is stored. */
export const messagesSchema = z.array(
  z.discriminatedUnion("role", [
    z.object({ role: z.literal("user"), content: z.string() }),
    z.object({ role: z.literal("assistant"), content: z.string(), tool_calls: z.array(toolCallSchema).optional() }),
    z.object({ role: z.literal("tool"), content: z.string(), tool_call_id: z.string() }),
  ]),
);
export type Message = z.infer<typeof messagesSchema>[number];
