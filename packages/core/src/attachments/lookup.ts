import { isRefusal, refuse } from "../errors.ts";
import type { Reader } from "../storage/store.ts";
import type { Attachment } from "./attachment.ts";

export function findAttachment(reader: Reader, projectId: string, id: string) {
  const attachment = reader.attachments.get(id);
  return attachment?.projectId === projectId
    ? attachment
    : refuse("attachment_not_found", `This project has no attachment ${id}. Attach the file again.`);
}

/** Each once, in the order given. */
export function findAttachments(reader: Reader, projectId: string, ids: readonly string[] = []) {
  const found = [...new Set(ids)].map((id) => findAttachment(reader, projectId, id));
  return found.find(isRefusal) ?? found.filter((one): one is Attachment => !isRefusal(one));
}
