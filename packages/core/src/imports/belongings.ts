import { z } from "zod";
import { MAX_ATTACHMENTS } from "../attachments/attachment.ts";
import { fromBase64 } from "../attachments/base64.ts";
import { judgeFile } from "../attachments/file-type.ts";
import { describeIssues, isRefusal } from "../errors.ts";
import { type Addendum, addendumFields, addendumSchema, MAX_ADDENDA } from "../specs/addendum.ts";
import type { Spec } from "../specs/spec.ts";
import type { Entry, Remark } from "./entry.ts";
import { isPlainPath } from "./limits.ts";

const givenAddendumSchema = z.object({ ...addendumFields, status: addendumSchema.shape.status.default("open") });

export function addendaOf(entry: Entry, { projectId, id: specId }: Spec, remark: Remark) {
  const addenda: Addendum[] = [];
  for (const [index, given] of (entry.record.addenda ?? []).entries()) {
    const parsed = givenAddendumSchema.safeParse(given);
    if (!parsed.success)
      remark(
        entry,
        `Addendum ${index + 1} is left out: ${describeIssues({ issues: parsed.error.issues.slice(0, 1) })}.`,
      );
    else if (addenda.length === MAX_ADDENDA)
      remark(entry, `A spec takes ${MAX_ADDENDA} addenda. The rest are left out.`);
    else {
      const status = parsed.data.status === "in_flight" ? "open" : parsed.data.status;
      if (status !== parsed.data.status) remark(entry, "An addendum that a run had taken is open again.");
      addenda.push({ ...parsed.data, status, projectId, specId, id: addenda.length + 1, runId: null });
    }
  }
  return addenda;
}

interface Enclosure {
  name: string;
  mediaType: string;
  content: Uint8Array;
}

/** The attachments that pass the same test as an upload, and the paths of those that were not sent. */
export function enclosuresOf(entry: Entry, sent: ReadonlyMap<string, Uint8Array>, remark: Remark) {
  const [enclosures, missing]: [Enclosure[], string[]] = [[], []];
  const given = entry.record.attachments ?? [];
  if (given.length > MAX_ATTACHMENTS)
    remark(entry, `A spec takes ${MAX_ATTACHMENTS} attachments. The rest are left out.`);
  for (const { name, path, content: encoded } of given.slice(0, MAX_ATTACHMENTS)) {
    if (path !== undefined && !isPlainPath(path)) {
      remark(entry, `The attachment ${name} is left out, because its path leads out of the attachments' folder.`);
      continue;
    }
    const content = path === undefined ? fromBase64(encoded ?? "") : sent.get(path);
    if (!content) {
      if (path !== undefined) missing.push(path);
      remark(entry, `The attachment ${name} is left out: it was not found, or is too large. Attach it by hand.`);
      continue;
    }
    const judged = judgeFile(name, content);
    if (isRefusal(judged)) remark(entry, `An attachment is left out: ${judged.message}`);
    else enclosures.push({ ...judged, content });
  }
  return { enclosures, missing };
}
