import { createHash } from "node:crypto";

/** A line of `--input-format stream-json`. */
export const userLine = (content: string, uuid?: string) =>
  JSON.stringify({ type: "user", uuid, message: { role: "user", content } });

/** Claude echoes a message under the UUID that it came with. A later server must arrive at the same one. */
export const uuidOf = (messageId: string) =>
  createHash("sha256")
    .update(messageId)
    .digest("hex")
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");

/** Once its input has closed, Claude still answers the messages that it has queued, and then exits. */
export const RESULT_MARK = '"type":"result"';
