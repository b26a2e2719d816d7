import type { ProviderEvent } from "railyard/plugin";
import { z } from "zod";

/** A reply is read from its end. */
const MAX_REPLY_CHARACTERS = 1_000_000;
const MAX_RESULT_CHARACTERS = 2000;

const text = z.object({ type: z.literal("text"), text: z.string() });
const toolOutput = z.object({ content: text });

const notification = z.object({
  sessionId: z.string(),
  update: z.discriminatedUnion("sessionUpdate", [
    z.object({ sessionUpdate: z.literal("agent_message_chunk"), content: text }),
    z.object({
      sessionUpdate: z.enum(["tool_call", "tool_call_update"]),
      toolCallId: z.string(),
      title: z.string().nullish(),
      kind: z.string().nullish(),
      status: z.string().nullish(),
      content: z.array(z.unknown()).nullish(),
    }),
  ]),
});

/** Turns one turn's updates into events and a reply. Any other update, `usage_update` among them, is passed over. */
export function updateReader(emit: (event: ProviderEvent) => void) {
  const kinds = new Map<string, string>();
  let session: string | undefined;
  let message = "";
  let reply = "";

  function flush() {
    if (message.trim()) emit({ type: "text", text: (reply = message) });
    message = "";
  }

  return {
    /** What comes before this is a loaded session's history. */
    begin: (sessionId: string) => void (session = sessionId),
    /** A request for permission need not repeat the kind of its tool call. */
    kindOf: (toolCallId: string) => kinds.get(toolCallId),

    read(params: unknown) {
      const parsed = notification.safeParse(params).data;
      if (!parsed || parsed.sessionId !== session) return;
      const { update } = parsed;
      if (update.sessionUpdate === "agent_message_chunk") {
        message += update.content.text;
        if (message.length > 2 * MAX_REPLY_CHARACTERS) message = message.slice(-MAX_REPLY_CHARACTERS);
        return;
      }
      if (update.kind) kinds.set(update.toolCallId, update.kind);
      if (update.sessionUpdate === "tool_call") {
        flush();
        emit({ type: "tool_use", text: update.title ?? update.kind ?? "A tool" });
      }
      if (update.status !== "completed" && update.status !== "failed") return;
      const output = (update.content ?? []).flatMap((item) => toolOutput.safeParse(item).data?.content.text ?? []);
      emit({ type: "tool_result", text: output.join("\n").slice(0, MAX_RESULT_CHARACTERS) || update.status });
    },

    /** The agent's last message. */
    finish() {
      flush();
      return reply;
    },
  };
}
