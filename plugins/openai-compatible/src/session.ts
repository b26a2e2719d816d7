import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Failure } from "./failure.ts";
import { parseJson } from "./json.ts";
import { type Message, messagesSchema } from "./messages.ts";

/** Ends a turn that was cut short. Servers refuse a tool call without a result, and some a turn without a reply. */
function closed(messages: Message[]): Message[] {
  const at = messages.findLastIndex(({ role }) => role !== "tool");
  const last = messages[at];
  if (!last || (last.role === "assistant" && !last.tool_calls)) return messages;
  const unanswered = (last.role === "assistant" ? (last.tool_calls ?? []) : []).slice(messages.length - at - 1);
  const content = "Error: this call was interrupted. It may or may not have taken effect.";
  return [
    ...messages,
    ...unanswered.map(({ id }): Message => ({ role: "tool", tool_call_id: id, content })),
    { role: "assistant", content: "I was interrupted." },
  ];
}

/** A conversation in a file that is replaced whole, so that a crash leaves the last good one. */
export async function openSession(folder: string, sessionId: string | null) {
  const id = sessionId ?? randomUUID();
  const file = join(folder, `${encodeURIComponent(id)}.json`);
  const stored = sessionId === null ? [] : parseJson(await readFile(file, "utf8").catch(() => ""));
  const parsed = messagesSchema.safeParse(stored);
  if (!parsed.success) throw new Failure("session_lost", `the session ${id} is missing or damaged`);
  await mkdir(folder, { recursive: true, mode: 0o700 });

  const session = {
    id,
    messages: closed(parsed.data),
    async add(message: Message) {
      session.messages.push(message);
      // A sandboxed command can write to the folder, and may have left a link there.
      await rm(`${file}.new`, { recursive: true, force: true });
      await writeFile(`${file}.new`, JSON.stringify(session.messages), { mode: 0o600, flag: "wx" });
      await rename(`${file}.new`, file);
    },
  };
  return session;
}
