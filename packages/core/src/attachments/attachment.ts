import { z } from "zod";

export const MAX_ATTACHMENT_BYTES = 10 * 1024 * 1024;
/** For one spec, or one message. */
export const MAX_ATTACHMENTS = 10;

/** A file that a user gave a project. It never changes, and whatever uses it lists its id. */
export const attachmentSchema = z
  .object({
    id: z.string(),
    projectId: z.string(),
    name: z.string(),
    mediaType: z.string(),
    bytes: z.int(),
    createdAt: z.string(),
  })
  .meta({ id: "Attachment" });
export type Attachment = z.infer<typeof attachmentSchema>;

export const attachmentIdsSchema = z
  .array(z.string().max(100))
  .max(MAX_ATTACHMENTS, `at most ${MAX_ATTACHMENTS} files can be attached. Leave some out`);

/** The contents of attachments, by id. */
export interface AttachmentFiles {
  /** The file is on the disk when it resolves. A full disk rejects with the refusal `disk_full`. */
  save(id: string, content: Uint8Array): Promise<void>;
  /** Null if the file is gone. */
  read(id: string): Promise<Uint8Array | null>;
  /** Safe to repeat. */
  remove(id: string): Promise<void>;
  /** For a workspace to copy from. */
  pathOf(id: string): string;
}
