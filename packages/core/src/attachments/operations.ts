import { z } from "zod";
import { defineOperation } from "../operations/operation.ts";
import { inProject } from "../projects/project.ts";
import { attachmentSchema } from "./attachment.ts";

const ATTACHMENTS = "/projects/:projectId/attachments";
const oneAttachment = z.object({ ...inProject, attachmentId: z.string() });
const content = z.string().describe("The file's bytes, in base64.");

export const attachmentOperations = {
  addAttachment: defineOperation({
    summary: "Store a picture, PDF, table or text of up to 10 MiB, for a spec to list in its attachmentIds",
    tier: "write",
    method: "POST",
    path: ATTACHMENTS,
    status: 201,
    input: z.strictObject({ ...inProject, name: z.string().max(1000), content }),
    output: attachmentSchema,
    errors: ["project_not_found", "invalid_attachment"],
  }),
  listAttachments: defineOperation({
    summary: "The project's attachments, without their contents",
    tier: "read",
    method: "GET",
    path: ATTACHMENTS,
    input: z.object(inProject),
    output: z.object({ attachments: z.array(attachmentSchema) }),
    errors: ["project_not_found"],
  }),
  getAttachment: defineOperation({
    summary: "An attachment with its content. It is only ever served inside JSON",
    tier: "read",
    method: "GET",
    path: `${ATTACHMENTS}/:attachmentId`,
    input: oneAttachment,
    output: attachmentSchema.extend({ content }),
    errors: ["attachment_not_found"],
  }),
  removeAttachment: defineOperation({
    summary: "Erase an attachment that no spec lists and no unfinished run has",
    tier: "destructive",
    method: "DELETE",
    path: `${ATTACHMENTS}/:attachmentId`,
    input: oneAttachment,
    output: attachmentSchema,
    errors: ["attachment_not_found", "attachment_in_use"],
  }),
};
